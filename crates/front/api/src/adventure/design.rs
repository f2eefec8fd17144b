//! From a request for an adventure to one that is in doubt, with its scenes, its scenario and its booklet.

use escalade_adventure::{Adventure, Kind, Odds, Party, Scene, Setting, Unsettled};
use escalade_base::{Fault, Result, Seed};
use escalade_battle::{Side, Site};
use escalade_castle::{Castle, Wealth};
use escalade_document::Document;
use escalade_game::{Record, Temper, TrialRunner};
use escalade_lore::NeighbourKind;
use escalade_pdf::Paper;
use escalade_reports::adventure::Booklet;
use escalade_rules::Rules;
use serde::Serialize;
use ts_rs::TS;

use crate::folio::{Folio, Presentation};
use crate::spec::{ArmySpec, CastleSpec, Contingent, Fight, FightSpec, Files, Rank};

const MOST_TRIALS: u32 = 10_000;
/// Each side's, so that a point of it is worth the same under any commander.
const RESOLVE: u32 = 6;
/// Those who besiege a castle when nobody is named, with any creatures that they bring.
const BESIEGERS: [(&str, Option<&str>); 6] = [
    ("men-at-arms", None),
    ("men-at-arms", None),
    ("vikings", None),
    ("saxons", None),
    ("orcs", Some("trolls")),
    ("orcs", Some("ogres")),
];

/// Reads a spec's files, builds its castle and raises its armies.
pub type Gatherer<'a, F> = &'a dyn Fn(&mut F, &FightSpec) -> Result<Fight<(Site, Rules)>>;

pub struct Design {
    /// With nothing left open.
    pub spec: FightSpec,
    pub setting: Setting,
    pub adventure: Adventure,
    pub odds: Odds,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::VariantNames, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Format {
    Html,
    Md,
    Pdf,
    Toml,
}

/// What `escalade adventure --json` prints.
#[derive(Serialize, TS)]
pub struct AdventureFigures {
    title: String,
    kind: Kind,
    level: u32,
    missions: Vec<MissionFigures>,
    odds: Odds,
}

#[derive(Serialize, TS)]
struct MissionFigures {
    id: String,
    title: String,
    place: String,
    day: Option<u32>,
}

fn raised(people: &str, men: u32) -> Contingent {
    Contingent::Raised { people: people.into(), men: Some(men) }
}

fn setting_of(spec: &FightSpec, fight: Fight, files: &mut impl Files) -> Result<Setting> {
    let Fight { site, scenario, lore, seed } = fight;
    let asked = spec.adventure.clone().unwrap_or_default();
    let party = Party::of(&asked.heroes(&site.rules, files)?, asked.level, &site.rules)?;
    let lore = lore.ok_or_else(|| Fault::new("an adventure needs a castle", "give one"))?;
    let seeds = [asked.muster.unwrap_or_else(|| seed.clone()), seed];
    Setting::new((asked.kind.unwrap_or_default(), asked.goal), site, lore, scenario, party, seeds)
}

impl Design {
    /// A spec that has its missions keeps them, and is only measured again.
    pub fn of<F: Files>(
        spec: &FightSpec,
        trials: Option<u32>,
        files: &mut F,
        gather: Gatherer<'_, F>,
        run: TrialRunner,
    ) -> Result<Design> {
        crate::spec::within("trials", trials, 1..=MOST_TRIALS)?;
        let mut spec = spec.clone();
        let seed = spec.seed.clone().unwrap_or_else(|| spec.castle.seed());
        if spec.castle.is_new() && spec.mission.is_empty() && !spec.castle.style.iter().any(|it| it.ends_with("vaults"))
        {
            spec.castle.style.push("vaults".into());
        }
        let asked = spec.adventure.get_or_insert_default();
        let (kind, muster) = (*asked.kind.get_or_insert_default(), asked.muster.get_or_insert(seed.clone()).clone());
        // A people with no number is one whose number is to be found.
        let is_unnumbered = |army: &mut ArmySpec| matches!(army.0[..], [Contingent::Raised { men: None, .. }]);
        let people = spec.attacker.take_if(|army| kind != Kind::BreakIn && is_unnumbered(army));
        let mut fight = gather(files, &spec)?;
        let is_free = kind != Kind::BreakIn && spec.mission.is_empty() && spec.castle.is_new();
        let is_greatest = fight.site.0.castle().is_some_and(|castle| castle.facts.wealth == Wealth::Richest);
        if is_free && is_greatest && spec.castle.wealth.is_none() && spec.castle.plan.is_none() {
            // A party counts for little among a thousand men, whose sieges are slow to measure. Pins may forbid less.
            let lesser =
                FightSpec { castle: CastleSpec { wealth: Some(Rank::Rich), ..spec.castle.clone() }, ..spec.clone() };
            (fight, spec) = gather(files, &lesser).map_or((fight, spec), |fight| (fight, lesser));
        }
        let mut fight = fight.surveyed();
        if spec.castle.file.is_none() && spec.castle.seed.is_none() {
            let own = fight.site.castle().filter(|_| spec.castle.is_new()).map(|castle| castle.seed.clone());
            spec.castle.seed = own.or(Some(seed.clone()));
        }
        spec.seed = Some(seed);
        if kind != Kind::BreakIn && spec.mission.is_empty() {
            settle(&mut spec, &mut fight, people, (kind, &muster, trials), run)?;
            fight = Fight { site: fight.site, scenario: gather(files, &spec)?.scenario, ..fight };
        }
        let mut setting = setting_of(&spec, fight, files)?;
        if kind != Kind::BreakIn && spec.attacker_name.is_none() {
            // Other dice would give him another.
            spec.attacker_name = Some(setting.commander(Side::Attacker).to_owned());
            setting.scenario.leaders.attacker.name.clone_from(&spec.attacker_name);
        }
        let odds = setting.measure(trials, run)?;
        spec.adventure.iter_mut().filter(|_| kind == Kind::BreakIn).for_each(|it| it.goal = Some(setting.goal()));
        spec.seed = Some(setting.dice.clone());
        spec.mission = setting.scenario.siege.iter().flat_map(|plan| plan.missions.clone()).collect();
        Ok(Design { adventure: setting.adventure()?, spec, setting, odds })
    }

    /// One that has been made and measured already.
    pub fn open<F: Files>(spec: &FightSpec, odds: Odds, files: &mut F, gather: Gatherer<'_, F>) -> Result<Design> {
        if spec.adventure.as_ref().is_none_or(|it| it.kind != Some(Kind::BreakIn) && spec.mission.is_empty()) {
            return Err(Fault::new("this is no adventure", "give the `fight` that `adventure/design` returned"));
        }
        let setting = setting_of(spec, gather(files, spec)?.surveyed(), files)?;
        Ok(Design { adventure: setting.adventure()?, spec: spec.clone(), setting, odds })
    }

    fn folio(&self) -> Folio {
        Folio { castle: self.setting.castle().clone(), lore: self.setting.lore.clone() }
    }

    pub fn booklet(&self) -> Booklet<'_> {
        let options = self.folio().map_options(&Presentation::default());
        Booklet { setting: &self.setting, adventure: &self.adventure, odds: &self.odds, options }
    }

    /// As it stands when a scene of this siege begins, or else in time of peace.
    pub fn castle_at(&self, scene: &Scene, record: Option<&Record>) -> Result<Castle> {
        let then = record.zip(scene.map_day).map(|(record, day)| Folio::on_day(record, day));
        Ok(then.transpose()?.map_or_else(|| self.setting.castle().clone(), |folio| folio.castle))
    }

    pub fn document(&self) -> Result<Document> {
        self.booklet().document(&|scene| self.castle_at(scene, self.adventure.record.as_ref()))
    }

    /// With `players`, the handouts alone. The scenario is one that `escalade siege` and `escalade forecast` take.
    pub fn export(&self, format: Format, players: bool, paper: Paper) -> Result<Vec<u8>> {
        let document = || if players { Ok(self.booklet().players_copy()) } else { self.document() };
        match format {
            Format::Html => Ok(document()?.html().into_bytes()),
            Format::Md => Ok(document()?.markdown().into_bytes()),
            Format::Pdf => escalade_pdf::sheets(&document()?, paper),
            Format::Toml => {
                let scenario = self.spec.scenario_file(&self.adventure.title, &self.adventure.situation[0])?;
                Presentation { players, ..Presentation::default() }.whole(|| scenario.into_bytes())
            }
        }
    }

    pub fn figures(&self) -> AdventureFigures {
        let mission = |it: &Scene| MissionFigures {
            id: it.id.clone(),
            title: it.title.clone(),
            place: it.place.clone(),
            day: it.day,
        };
        AdventureFigures {
            title: self.adventure.title.clone(),
            kind: self.setting.kind,
            level: self.setting.party.level,
            missions: self.adventure.scenes.iter().map(mission).collect(),
            odds: self.odds.clone(),
        }
    }
}

/// Gives a siege whatever it lacks to be the same story on any dice, and to be in doubt.
fn settle(
    spec: &mut FightSpec,
    fight: &mut Fight,
    asked: Option<ArmySpec>,
    (kind, muster, trials): (Kind, &Seed, Option<u32>),
    run: TrialRunner,
) -> Result<()> {
    let stream = &mut muster.stream("adventure").fork(&kind.to_string());
    let garrison = fight.scenario.armies.defender.units.iter().find_map(|unit| unit.troop.people.clone());
    let is_human = garrison.as_deref().is_none_or(|people| !["orcs", "goblins", "undead"].contains(&people));
    // A party takes service with men.
    let usual = *stream.pick(&BESIEGERS[..if kind == Kind::Defend && is_human { BESIEGERS.len() } else { 4 }]);
    let (people, creatures) = match asked.as_ref().map(|army| &army.0[0]) {
        Some(Contingent::Raised { people, .. }) => {
            (fight.site.rules.people(people).map_err(|it| it.field("attacker"))?.name.clone(), None)
        }
        _ => (usual.0.to_owned(), usual.1.map(|people| (people.to_owned(), 2))),
    };
    let lore = fight.lore.as_ref().filter(|_| people == "men-at-arms" && spec.attacker.is_none());
    spec.attacker_tongue = spec.attacker_tongue.or(lore.map(|lore| lore.tongue));
    let has_friend = fight.lore.iter().flat_map(|lore| &lore.neighbours).any(|it| it.kind == NeighbourKind::Friend);
    let is_relieved = stream.chance(0.6) && has_friend && fight.site.castle().is_some_and(|castle| !castle.facts.ruin);
    let open = Unsettled {
        people: spec.attacker.is_none().then_some(people),
        creatures: creatures.filter(|_| spec.attacker.is_none()),
        has_clock: spec.relief.is_none() && spec.deadline.is_none(),
        // No army is added to those that were given.
        relief: garrison.filter(|_| is_relieved && spec.attacker.is_none()),
    };
    // Commanders who treat at the first crack leave a party nothing to do.
    spec.attacker_temper.get_or_insert(*stream.pick(&[Temper::Bold, Temper::Stubborn, Temper::Steady]));
    spec.defender_temper.get_or_insert(Temper::Stubborn);
    spec.attacker_resolve.get_or_insert(RESOLVE);
    spec.defender_resolve.get_or_insert(RESOLVE);
    spec.purse.get_or_insert(stream.whole(15, 35));
    if let Some(plan) = &mut fight.scenario.siege {
        (plan.tempers.attacker, plan.tempers.defender) = (spec.attacker_temper, spec.defender_temper);
        (plan.resolve.attacker, plan.resolve.defender, plan.purse) =
            (spec.attacker_resolve, spec.defender_resolve, spec.purse);
        plan.relief = plan.relief.take().filter(|_| spec.relief.is_some());
    }
    let balance = open.settle(kind, &fight.site, &fight.scenario, (muster, trials), run)?;
    if let Some((people, men)) = open.people.zip(balance.men) {
        let creatures = open.creatures.map(|(people, count)| raised(&people, count));
        spec.attacker = Some(ArmySpec([raised(&people, men)].into_iter().chain(creatures).collect()));
    }
    spec.leeway = spec.leeway.or(balance.day.map(escalade_adventure::leeway));
    match open.relief.zip(balance.relief_men) {
        Some((people, men)) => {
            (spec.relief, spec.relief_day) = (Some(ArmySpec(vec![raised(&people, men)])), balance.day)
        }
        None => spec.deadline = spec.deadline.or(balance.day),
    }
    Ok(())
}
