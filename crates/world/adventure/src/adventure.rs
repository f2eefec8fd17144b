//! A whole adventure, to be written down.

use escalade_base::Result;
use escalade_battle::Side;
use escalade_game::{Record, TrialRunner, Weight};
use escalade_lore::{Office, Person, Watch};

use crate::handouts::{Letter, RoughPlan};
use crate::kind::Kind;
use crate::measures::in_feet;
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
    /// The figures of those whom no scene gives any, each with who that is.
    pub extras: Vec<[String; 2]>,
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
        Character { name: person.name.clone(), role, manner: person.manner.clone(), wants: in_feet(&person.secret) }
    }
}

impl Setting {
    /// Deals a siege's scenes, unless it has them already, and measures what each scene is worth.
    pub fn measure(&mut self, trials: Option<u32>, run: TrialRunner) -> Result<Odds> {
        const NIGHTS: u32 = 200;
        if self.kind == Kind::BreakIn {
            return Ok(self.night_odds(trials.unwrap_or(NIGHTS)));
        }
        let idle = self.idle_trials(trials, run)?;
        let trials = trials.unwrap_or(idle.len() as u32);
        if self.missions().is_empty() {
            self.deal_missions(&idle)?;
            self.sift_missions(trials, run)?;
        }
        self.siege_odds(&idle[..trials as usize], run)
    }

    pub fn title(&self) -> String {
        self.text("title", &self.slots())
    }

    pub(crate) fn ending(&self, is_won: bool) -> String {
        let (keys, slots) = (if is_won { &["won", "price"][..] } else { &["lost"] }, self.slots());
        keys.iter().map(|key| self.text(key, &slots)).collect::<Vec<_>>().join(" ").trim_end().into()
    }

    pub fn adventure(&self) -> Result<Adventure> {
        let slots = self.slots();
        let (record, scenes) = match self.kind {
            Kind::BreakIn => (None, self.night_scenes()),
            _ => self.siege_scenes().map(|(record, scenes)| (Some(record), scenes))?,
        };
        let situation = match &self.scenario.siege {
            None => vec![
                self.text(if self.castle().facts.ruin { "ruin" } else { "peace" }, &slots),
                self.text("situation", &slots),
                self.text("twist", &slots),
            ],
            Some(plan) => {
                let clock = plan.relief.as_ref().map(|_| "relief").or(plan.deadline.map(|_| "deadline"));
                ["situation", "twist", clock.unwrap_or("open")].map(|key| self.text(key, &slots)).into()
            }
        };
        let fearless = (!self.is_mortal(self.kind.side().other())).then(|| self.text("fearless", &slots));
        let rest = ["house", "afoot", "reward"].map(|key| self.text(key, &slots));
        let situation: Vec<String> =
            situation.into_iter().chain(fearless).chain(rest).filter(|words| !words.is_empty()).collect();
        Ok(Adventure {
            title: self.text("title", &slots),
            hook: self.text("hook", &slots),
            cast: self.cast(&situation, &scenes, &slots),
            situation,
            extras: self.extras(),
            timeline: record.as_ref().map_or_else(|| self.hours(&slots), |record| days(record, &scenes)),
            alarm: self.script().alarm.iter().map(|step| [step.name.clone(), step.effect.clone()]).collect(),
            endings: [true, false].map(|is_won| self.ending(is_won)),
            letter: self.letter(&slots, scenes.iter().any(|scene| scene.id == "traitor")),
            rough_plan: self.rough_plan(&slots),
            scenes,
            record,
        })
    }

    /// Whoever is behind it all, and those of the household whom the situation, a scene or another's want names.
    fn cast(&self, situation: &[String], scenes: &[Scene], slots: &Slots) -> Vec<Character> {
        let keys = match self.kind {
            Kind::BreakIn => ["patron", "patron-manner", "patron-want"],
            _ => ["besieger", "besieger-manner", "besieger-want"],
        };
        let [role, manner, wants] = keys.map(|key| self.text(key, slots));
        let name = if self.kind == Kind::BreakIn { slots.get("patron") } else { &self.commanders.attacker }.to_owned();
        let endings = [true, false].map(|is_won| self.ending(is_won));
        let mut told: Vec<&String> = situation.iter().chain(&endings).collect();
        for scene in scenes {
            told.extend([&scene.brief, &scene.aloud, &scene.ground, &scene.tactics, &scene.find]);
            told.extend(scene.ways.iter().flatten());
        }
        let is_met = |person: &Person, told: &[&String]| {
            matches!(person.office, Office::Castellan | Office::Captain | Office::Leader)
                || told.iter().any(|text| text.contains(&person.name))
        };
        let household = &self.lore.household;
        while let Some(next) = household.iter().find(|it| is_met(it, &told) && !told.contains(&&it.secret)) {
            told.push(&next.secret);
        }
        let household = household.iter().filter(|it| is_met(it, &told)).map(Character::of);
        [Character { name, role, manner, wants }].into_iter().chain(household).collect()
    }

    fn extras(&self) -> Vec<[String; 2]> {
        let sides = [(Side::Defender, "garrison"), (Side::Attacker, "besiegers")];
        let armed = sides.into_iter().take(if self.kind == Kind::BreakIn { 1 } else { 2 }).flat_map(|(side, whose)| {
            let [soldier, leader] = self.musters[side].samples(self.party.level, &self.site.rules);
            [("A soldier", soldier), ("A leader", leader)]
                .map(|(who, line)| [format!("{who} of the {whose}"), line.to_string()])
        });
        armed.chain([["Anyone else".into(), "AC 10, 9 hp, 30 ft. Knife +2 (1d4).".into()]]).collect()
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

/// What is worth telling of each day, and the scenes that come on it.
fn days(record: &Record, scenes: &[Scene]) -> Vec<[String; 2]> {
    let cues = (1..)
        .zip(scenes)
        .filter_map(|(nth, it)| Some((it.day?, format!("(Scene {nth} comes on this day: {}.)", it.title))));
    let diary = record.diary().into_iter().filter(|entry| entry.weight > Weight::Routine);
    let mut lines: Vec<(u32, String)> = diary.map(|entry| (entry.day, entry.words)).chain(cues).collect();
    lines.sort_by_key(|line| line.0);
    let day = |lines: &[(u32, String)]| {
        [format!("Day {}", lines[0].0), lines.iter().map(|it| &it.1[..]).collect::<Vec<_>>().join(" ")]
    };
    lines.chunk_by(|a, b| a.0 == b.0).map(day).collect()
}
