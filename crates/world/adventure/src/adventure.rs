//! A whole adventure, to be written down.

use escalade_base::Result;
use escalade_game::{Record, TrialRunner, Weight};
use escalade_lore::{Office, Person, Watch};

use crate::handouts::{Letter, RoughPlan};
use crate::kind::Kind;
use crate::odds::Odds;
use crate::scene::Scene;
use crate::setting::Setting;
use crate::slots::{Slots, office};

pub struct Adventure {
    pub title: String,
    /// To be read aloud.
    pub hook: String,
    pub situation: Vec<String>,
    pub cast: Vec<Character>,
    /// What happens if the party does nothing, each with its day or hour.
    pub timeline: Vec<[String; 2]>,
    /// A break-in's: the name and effect of each step.
    pub alarm: Vec<[String; 2]>,
    pub scenes: Vec<Scene>,
    /// If the party's side wins, and if it loses.
    pub endings: [String; 2],
    pub letter: Letter,
    pub rough_plan: RoughPlan,
    /// The siege of the timeline.
    pub record: Option<Record>,
}

pub struct Character {
    pub name: String,
    pub role: String,
    pub manner: String,
    pub wants: String,
}

impl Character {
    fn of(person: &Person) -> Character {
        let role = format!("{}, {}", office(person), person.age);
        Character { name: person.name.clone(), role, manner: person.manner.clone(), wants: person.secret.clone() }
    }
}

impl Setting {
    /// Deals a siege's scenes, unless it has them already, and measures what each scene is worth.
    pub fn measure(&mut self, trials: Option<u32>, run: TrialRunner) -> Result<Odds> {
        const NIGHTS: u32 = 200;
        if self.kind == Kind::BreakIn {
            return Ok(self.night_odds(trials.unwrap_or(NIGHTS)));
        }
        let is_new = self.missions().is_empty();
        if is_new {
            self.deal_missions(run)?;
        }
        let trials = trials.map_or_else(|| self.affordable_trials(run), Ok)?;
        self.siege_odds(trials, is_new, run)
    }

    /// The script's text for this goal, or else for any.
    fn text(&self, key: &str, slots: &Slots) -> String {
        let texts = &self.script().texts;
        texts.get(&format!("{key}-{}", self.goal)).or(texts.get(key)).map(|text| slots.fill(text)).unwrap_or_default()
    }

    pub fn title(&self) -> String {
        self.text("title", &self.slots())
    }

    pub(crate) fn ending(&self, is_won: bool) -> String {
        self.text(if is_won { "won" } else { "lost" }, &self.slots())
    }

    pub fn adventure(&self) -> Result<Adventure> {
        let slots = self.slots();
        let (record, scenes) = match self.kind {
            Kind::BreakIn => (None, self.night_scenes()),
            _ => self.siege_scenes().map(|(record, scenes)| (Some(record), scenes))?,
        };
        let situation = match &self.scenario.siege {
            None => vec![
                slots.fill(&self.script().texts["situation"]),
                self.text("situation", &slots),
                self.text("twist", &slots),
            ],
            Some(plan) => {
                let clock = plan.relief.as_ref().map(|_| "relief").or(plan.deadline.map(|_| "deadline"));
                vec![self.text("situation", &slots), self.text(clock.unwrap_or("open"), &slots)]
            }
        };
        Ok(Adventure {
            title: self.text("title", &slots),
            hook: self.text("hook", &slots),
            situation: [situation, vec![self.text("reward", &slots)]].concat(),
            cast: self.cast(&scenes, &slots),
            timeline: record.as_ref().map_or_else(|| self.hours(&slots), days),
            alarm: self.script().alarm.iter().map(|step| [step.name.clone(), step.effect.clone()]).collect(),
            endings: [true, false].map(|is_won| self.ending(is_won)),
            letter: self.letter(&slots, scenes.iter().any(|scene| scene.id == "traitor")),
            rough_plan: self.rough_plan(&slots),
            scenes,
            record,
        })
    }

    /// Whoever is behind it all, and those of the household whom a scene names.
    fn cast(&self, scenes: &[Scene], slots: &Slots) -> Vec<Character> {
        let keys = match self.kind {
            Kind::BreakIn => ["patron", "patron-manner", "patron-want"],
            _ => ["besieger", "besieger-manner", "besieger-want"],
        };
        let [role, manner, wants] = keys.map(|key| self.text(key, slots));
        let name = if self.kind == Kind::BreakIn { slots.get("patron") } else { &self.commanders.attacker }.to_owned();
        let is_met = |person: &&Person| {
            let names = |scene: &Scene| {
                [&scene.brief, &scene.aloud, &scene.ground].iter().any(|text| text.contains(&person.name))
            };
            matches!(person.office, Office::Castellan | Office::Captain | Office::Leader) || scenes.iter().any(names)
        };
        let household = self.lore.household.iter().filter(is_met).map(Character::of);
        [Character { name, role, manner, wants }].into_iter().chain(household).collect()
    }

    fn hours(&self, slots: &Slots) -> Vec<[String; 2]> {
        let line = |when: &str, key| [when.to_owned(), self.text(key, slots)];
        let rounds = self.lore.secrets.patrols.iter().filter(|patrol| patrol.watch == Watch::Night).map(|patrol| {
            let lasts = patrol.stops.last().map_or(0, |stop| stop.minute);
            let men = escalade_base::text::counted(patrol.men, "soldier", "soldiers");
            [
                format!("Every {} minutes", patrol.every_minutes),
                format!("{}. It has {men}, and takes {lasts} minutes.", patrol.name),
            ]
        });
        let evening = [line("Dusk", "dusk"), line("Nine", "curfew")].into_iter();
        evening
            .chain(rounds)
            .chain([line("Midnight", "midnight"), line("Dawn", "dawn"), line("The third day", "end")])
            .collect()
    }
}

fn days(record: &Record) -> Vec<[String; 2]> {
    let mut diary = record.diary();
    diary.retain(|entry| entry.weight > Weight::Routine);
    let day = |entries: &[escalade_game::Entry]| {
        [format!("Day {}", entries[0].day), entries.iter().map(|it| &it.words[..]).collect::<Vec<_>>().join(" ")]
    };
    diary.chunk_by(|a, b| a.day == b.day).map(day).collect()
}
