//! Who is to fight whom, where, and with what.

use std::path::PathBuf;
use std::sync::Arc;

use escalade_adventure::Goal;
use escalade_base::{Fault, Result, Seed};
use escalade_battle::{Battlefield, BySide, Site};
use escalade_battle_ai::Level;
use escalade_game::{Leader, Means, Plan, Preparation, Record, Relief, Scenario, Season, Temper, Terms, Undertaking};
use escalade_game::{RaidPlan, usual_armies, usual_relief, usual_stores};
use escalade_lore::{Lore, Tongue};
use escalade_rules::Rules;
use serde::{Deserialize, Serialize};

use super::adventure::{self, AdventureSpec};
use super::army::ArmySpec;
use super::castle::CastleSpec;
use super::files::{Files, Size};
use super::table::TableSpec;
use super::values::HouseRules;
use super::{idle, within};
use crate::folio::{Folio, checked_name};

const USUAL_RELIEF_DAY: u32 = 40;
const MOST_DAYS: u32 = 2000;

/// Whatever is left out has its usual value.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ts_rs::TS)]
#[serde(default, deny_unknown_fields)]
pub struct FightSpec {
    /// Of a field battle, only its ground.
    pub castle: CastleSpec,
    #[ts(as = "Option<String>")]
    pub kind: Option<Undertaking>,
    /// Of the armies and the dice. This and the castle's each stand in for the other.
    #[ts(as = "Option<String>")]
    pub seed: Option<Seed>,
    pub attacker: Option<ArmySpec>,
    pub defender: Option<ArmySpec>,
    /// What the attacker has to get in with.
    #[ts(as = "Option<Vec<String>>")]
    pub with: Option<Vec<Means>>,
    /// What the defender has made ready.
    #[ts(as = "Option<Vec<String>>")]
    pub prepared: Option<Vec<Preparation>>,
    #[ts(as = "Option<String>")]
    pub attacker_ai: Option<Level>,
    #[ts(as = "Option<String>")]
    pub defender_ai: Option<Level>,
    /// What the accounts call each side's commander, and the tongue in which they name its officers.
    pub attacker_name: Option<String>,
    pub defender_name: Option<String>,
    #[ts(as = "Option<String>")]
    pub attacker_tongue: Option<Tongue>,
    #[ts(as = "Option<String>")]
    pub defender_tongue: Option<Tongue>,
    /// Later ones go over earlier ones.
    pub rules: Vec<HouseRules>,
    /// Days of food. This and the rest are for a whole siege.
    pub stores: Option<u32>,
    /// The most that the besiegers have at once.
    pub engines: Option<u32>,
    pub relief: Option<ArmySpec>,
    pub relief_day: Option<u32>,
    #[ts(as = "Option<String>")]
    pub season: Option<Season>,
    #[ts(as = "Option<String>")]
    pub terms: Option<Terms>,
    /// The day after which the besiegers must leave.
    pub deadline: Option<u32>,
    pub attacker_resolve: Option<u32>,
    pub defender_resolve: Option<u32>,
    #[ts(as = "Option<String>")]
    pub attacker_temper: Option<Temper>,
    #[ts(as = "Option<String>")]
    pub defender_temper: Option<Temper>,
    /// The days of pay that the besiegers have, for when their term of service is over.
    pub purse: Option<u32>,
    /// The relief's day and the deadline are off by up to so many days, by the dice.
    pub leeway: Option<u32>,
    /// With this it is a game on a real table, at table pace.
    pub table: Option<TableSpec>,
    /// With this it is an adventure for a party.
    pub adventure: Option<AdventureSpec>,
    /// The party's scenes in a siege, and how some of them went: `ID=won` or `ID=lost`.
    #[ts(type = "object[]")]
    pub mission: Vec<escalade_siege::Mission>,
    pub played: Vec<String>,
}

/// A fight that is ready to be staged; or with another `Place`, one whose ground is not yet surveyed.
#[derive(Clone, Debug)]
pub struct Fight<Place = Arc<Battlefield>> {
    pub site: Place,
    pub scenario: Scenario,
    pub lore: Option<Lore>,
    pub seed: Seed,
}

impl Fight<(Site, Rules)> {
    /// This takes longer than most fights.
    pub fn surveyed(self) -> Fight {
        let Fight { site: (site, rules), scenario, lore, seed } = self;
        Fight { site: Arc::new(scenario.battlefield(site, rules)), scenario, lore, seed }
    }
}

impl Fight {
    /// Has the computer fight a forecast's `nth` trial. Trial 0 is the fight itself.
    pub fn record(&self, nth: u32) -> Result<Record> {
        let mut record = self.scenario.stage(&self.site)?.record(&self.seed.nth(nth.into()));
        record.lore = self.lore.clone();
        Ok(record)
    }
}

impl FightSpec {
    /// All but the survey, under other rules than the standard, and with a way to the castle that may remember it.
    pub fn gather<F: Files>(
        &self,
        rules: Rules,
        files: &mut F,
        build: impl FnOnce(&CastleSpec, &mut F) -> Result<Folio>,
    ) -> Result<Fight<(Site, Rules)>> {
        self.check()?;
        let rules =
            HouseRules::apply(&self.rules, if self.table.is_some() { rules.at_table_pace() } else { rules }, files)?;
        let (kind, seed) = (self.undertaking(), self.seed.clone().unwrap_or_else(|| self.castle.seed()));
        let mut castle = self.castle.clone();
        if castle.file.is_none() {
            castle = castle.with_plan_read(files)?;
            castle.seed.get_or_insert_with(|| seed.clone());
        }
        let (mut site, lore) = if kind == Undertaking::Field {
            (Site::Ground(castle.commission(files)?.open_ground(&castle.seed())?), None)
        } else {
            let Folio { mut castle, lore } = build(&castle, files)?;
            escalade_scenery::strike_camp(&mut castle);
            (Site::Castle(Box::new(castle)), Some(lore))
        };
        let table = self.table.as_ref().map(|table| table.plan(&mut site)).transpose()?;
        let muster = self.table.as_ref().and_then(|table| table.muster.as_ref());
        let muster = muster.or(self.adventure.as_ref().and_then(|it| it.muster.as_ref())).unwrap_or(&seed);
        let raiders = self.adventure.as_ref().filter(|_| kind == Undertaking::Raid);
        let raiders = raiders.map(|adventure| adventure.heroes(&rules, files)).transpose()?;
        let missions = adventure::settled(&self.mission, &self.played)?;
        let mut raise = |army: &Option<ArmySpec>, field| {
            let raised = army.as_ref().map(|army| army.raise_checked(&rules, muster, lore.as_ref(), files));
            raised.transpose().map_err(|fault| fault.field(field))
        };
        let given = BySide {
            attacker: raise(&self.attacker, "attacker")?.or(raiders),
            defender: raise(&self.defender, "defender")?,
        };
        let relief = raise(&self.relief, "relief")?;
        let relief = relief.map(|army| Relief { day: self.relief_day.unwrap_or(USUAL_RELIEF_DAY), army });
        let place = site.castle().zip(lore.as_ref());
        let armies = usual_armies(given, kind, place, &rules, muster)?;
        let siege = place.filter(|_| kind == Undertaking::Siege).map(|(castle, lore)| Plan {
            stores: usual_stores(lore, self.stores),
            engines: self.engines,
            relief: relief.or_else(|| self.attacker.is_none().then(|| usual_relief(&armies, castle, &rules, &seed))?),
            season: self.season.unwrap_or_default(),
            terms: self.terms.unwrap_or_default(),
            deadline: self.deadline,
            resolve: BySide { attacker: self.attacker_resolve, defender: self.defender_resolve },
            tempers: BySide { attacker: self.attacker_temper, defender: self.defender_temper },
            purse: self.purse,
            leeway: self.leeway.unwrap_or(0),
            missions,
        });
        let leaders = BySide {
            attacker: leader(self.attacker_name.as_deref(), self.attacker_tongue, "attacker_name")?,
            defender: leader(self.defender_name.as_deref(), self.defender_tongue, "defender_name")?,
        };
        let [attacker, defender] = [self.attacker_ai, self.defender_ai].map(Option::unwrap_or_default);
        // A party of heroes goes in by stealth.
        let is_party = self.adventure.is_some() || armies.attacker.units.iter().all(|unit| unit.hero);
        let raid =
            place.filter(|_| kind == Undertaking::Raid && table.is_none() && is_party).and_then(|(castle, lore)| {
                let goals = self.adventure.iter().filter_map(|it| it.goal).chain([Goal::Prisoner, Goal::Strongroom]);
                RaidPlan::of(castle, lore, goals.filter_map(|goal| goal.prize(lore)).next()?)
            });
        let scenario = Scenario {
            raid,
            means: self.with.clone(),
            prepared: self.prepared.clone(),
            siege,
            table,
            commanders: BySide { attacker, defender },
            leaders,
            ..Scenario::new(kind.kind(), armies)
        };
        Ok(Fight { site: (site, rules), scenario, lore, seed })
    }

    /// This spec, and whatever `under` says of what it leaves open.
    #[must_use]
    pub fn over(mut self, under: FightSpec) -> FightSpec {
        self.castle = self.castle.over(under.castle);
        self.rules.splice(..0, under.rules);
        self.table = self.table.into_iter().chain(under.table).reduce(TableSpec::over);
        self.adventure = self.adventure.into_iter().chain(under.adventure).reduce(AdventureSpec::over);
        self.mission.splice(..0, under.mission);
        self.played.splice(..0, under.played);
        filled!(self, under => kind, seed, attacker, defender, with, prepared, attacker_ai, defender_ai, stores);
        filled!(self, under => engines, relief, relief_day, season, terms, deadline, attacker_resolve, defender_resolve);
        filled!(self, under => attacker_name, defender_name, attacker_tongue, defender_tongue);
        filled!(self, under => attacker_temper, defender_temper, purse, leeway);
        self
    }

    /// The files that it names.
    pub fn files(&mut self) -> Vec<&mut PathBuf> {
        let armies = [&mut self.attacker, &mut self.defender, &mut self.relief].into_iter();
        let armies = armies.chain(self.adventure.as_mut().map(|it| &mut it.party)).flatten();
        let rules =
            self.rules.iter_mut().filter_map(|it| if let HouseRules::File(file) = it { Some(file) } else { None });
        self.castle.files().into_iter().chain(armies.flat_map(ArmySpec::files)).chain(rules).collect()
    }

    /// A table's game is one fight. To ask for a whole siege on one is to ask for three such games.
    fn undertaking(&self) -> Undertaking {
        match (self.kind, &self.table) {
            (None | Some(Undertaking::Siege), Some(table)) => table.undertaking(),
            (kind, _) => kind.or(self.adventure.as_ref().map(AdventureSpec::undertaking)).unwrap_or_default(),
        }
    }

    /// Takes out all that this kind of fight has no use for, and gives the fault that each would have been.
    pub(super) fn fit_kind(&mut self) -> Vec<Fault> {
        let kind = self.undertaking();
        let mut faults = Vec::new();
        let mut note = |unused: Result<()>| faults.extend(unused.err().map(|it| it.suggest("kind", Some("siege"))));
        if kind == Undertaking::Field {
            let fields = [self.castle.empty_all_but_ground(), emptied!(self => with)].concat();
            note(idle(&fields, "in a field battle, which has no castle", "leave that out, or fight for the castle"));
            let for_walls = taken(&mut self.prepared, |&it| it == Preparation::Oil);
            note(refuse(&for_walls, "needs walls, and this is a field battle", "prepared"));
        }
        if kind != Undertaking::Siege {
            let fields = emptied!(self => stores, engines, relief, relief_day, season, terms, deadline, attacker_resolve, defender_resolve);
            let fields = [fields, emptied!(self => attacker_temper, defender_temper, purse, leeway, mission)].concat();
            note(idle(&fields, "except in a whole siege", "leave that out, or make it a siege"));
            let (slow, why) =
                (taken(&mut self.with, |it| !it.serves_an_assault()), "takes days, and this is one fight");
            note(refuse(&slow, why, "with"));
            note(refuse(&taken(&mut self.prepared, |&it| it == Preparation::Engines), why, "prepared"));
        }
        if self.prepared.iter().flatten().any(|&it| it != Preparation::Nothing) {
            let contradicted = !taken(&mut self.prepared, |&it| it == Preparation::Nothing).is_empty();
            let fault =
                Fault::new("`nothing` cannot be prepared beside other things", "give it alone, or leave it out");
            faults.extend(contradicted.then(|| fault.field("prepared")));
        }
        faults
    }

    fn check(&self) -> Result<()> {
        self.clone().fit_kind().into_iter().next().map_or(Ok(()), Err)?;
        self.table
            .iter()
            .try_for_each(|table| table.check(self.kind, self.with.as_deref(), self.prepared.as_deref()))?;
        if let Some(adventure) = &self.adventure {
            adventure.check()?;
            let has_other_raiders = adventure.undertaking() == Undertaking::Raid && self.attacker.is_some();
            idle(
                if has_other_raiders { &["attacker"] } else { &[] },
                "in a break-in",
                "give those who break in as the party",
            )?;
        }
        if self.relief_day.is_some() && self.relief.is_none() {
            let fault = Fault::new("there is a day for the relief, but no army", "name the army that comes");
            return Err(fault.field("relief_day").field("relief"));
        }
        within("stores", self.stores, 0..=MOST_DAYS)?;
        within("leeway", self.leeway, 0..=MOST_DAYS)?;
        within("purse", self.purse, 0..=MOST_DAYS)?;
        within("engines", self.engines, 0..=40)?;
        within("relief_day", self.relief_day, 1..=MOST_DAYS)?;
        within("deadline", self.deadline, 1..=MOST_DAYS)?;
        within("attacker_resolve", self.attacker_resolve, 1..=100)?;
        within("defender_resolve", self.defender_resolve, 1..=100)
    }
}

impl HouseRules {
    /// `rules`, with each of these over them in turn.
    pub fn apply(all: &[HouseRules], rules: Rules, files: &impl Files) -> Result<Rules> {
        all.iter().try_fold(rules, |rules, house| match house {
            HouseRules::File(name) if name.as_os_str() == Rules::TABLE_PACE && !files.has(name) => {
                Ok(rules.at_table_pace())
            }
            HouseRules::File(file) => files.open(file, Size::Typed, |toml| rules.with_house_rules(toml)),
            HouseRules::Text { name, toml } => rules.with_house_rules(toml.as_bytes()).map_err(|it| it.in_file(name)),
        })
    }
}

fn leader(name: Option<&str>, tongue: Option<Tongue>, field: &'static str) -> Result<Leader> {
    let refused = |fault: Fault| Fault::new("this cannot be a commander's name", fault.remedy).field(field);
    Ok(Leader { name: name.map(checked_name).transpose().map_err(refused)?, tongue })
}

/// Takes some items out of a list, and gives their words.
fn taken<T: ToString>(list: &mut Option<Vec<T>>, is_meant: impl Fn(&T) -> bool) -> Vec<String> {
    let mut words = Vec::new();
    list.iter_mut().for_each(|list| words.extend(list.extract_if(.., |it| is_meant(it)).map(|it| it.to_string())));
    words
}

fn refuse(words: &[String], why: &str, field: &'static str) -> Result<()> {
    let cause = match words {
        [] => return Ok(()),
        [only] => format!("`{only}` {why}"),
        _ => format!("each of `{}` {why}", words.join("`, `")),
    };
    Err(Fault::new(cause, "leave that out, or make it a siege").field(field))
}
