//! From a request for a game on a table to a fair one, with its scenario and its sheets.

use escalade_base::{Fault, Result};
use escalade_battle::{BySide, Side, Site, State};
use escalade_castle::Part;
use escalade_document::Document;
use escalade_game::table::{Balanced, CourseRunner, Fairness, balance};
use escalade_game::{Record, Undertaking};
use escalade_reports::table::Sheets;
use escalade_rules::Rules;
use serde::Serialize;
use ts_rs::TS;

use crate::spec::{ArmySpec, Contingent, Fight, FightSpec, TableSpec};

/// The figures of a player who does not say: about what one box holds.
const USUAL_ATTACKER: (&str, u32) = ("vikings", 60);
const USUAL_DEFENDER: (&str, u32) = ("saxons", 20);
pub const LINKED_GAMES: u32 = 3;

/// Reads a spec's files, builds its castle and raises its armies.
pub type Gatherer<'a> = &'a mut dyn FnMut(&FightSpec) -> Result<Fight<(Site, Rules)>>;

#[derive(Clone, Debug)]
pub struct Design {
    /// With nothing left open, so that other dice give the same game.
    pub spec: FightSpec,
    pub fight: Fight,
    pub fairness: Fairness,
}

/// What `escalade table --json` prints.
#[derive(Serialize, TS)]
pub struct TableFigures {
    #[serde(flatten)]
    fairness: Fairness,
    table: Option<TableSpec>,
}

/// What one of three linked games hands on to the next.
#[derive(Clone, Debug)]
pub struct Carried {
    /// The figures that were lost or ran.
    down: BySide<u32>,
    damage: Vec<(u32, u32)>,
}

impl Carried {
    /// `parts` are the castle's, as the game found them.
    pub fn of(state: &State, parts: &[Part]) -> Carried {
        let harm = parts.iter().zip(&state.parts).map(|(part, now)| {
            (part.id.0, if now.fallen { part.hit_points } else { now.damage }.saturating_sub(part.damage))
        });
        let down = BySide::new(|side| state.tally(side).men() - state.tally(side).fighting);
        Carried { down, damage: harm.filter(|&(_, points)| points > 0).collect() }
    }
}

/// How the last of some linked games went.
pub enum Outcome<'a> {
    Recorded(&'a Record),
    Noted(Carried),
    /// As players count them who kept no record. The damage is then what the game began with.
    Lost(BySide<u32>),
}

impl Design {
    pub fn of(spec: &FightSpec, gather: Gatherer<'_>, run: CourseRunner<'_>) -> Result<Design> {
        let mut spec = spec.clone();
        let usual =
            |(people, men): (&str, u32)| ArmySpec(vec![Contingent::Raised { people: people.into(), men: Some(men) }]);
        if spec.attacker.is_none() && spec.defender.is_none() {
            (spec.attacker, spec.defender) = (Some(usual(USUAL_ATTACKER)), Some(usual(USUAL_DEFENDER)));
        }
        let mut table = spec.table.take().unwrap_or_default();
        if spec.kind.take_if(|kind| *kind == Undertaking::Siege).is_some() {
            table.round.get_or_insert(1);
        }
        spec.table = Some(table.clone());
        let Fight { site: (site, rules), scenario, lore, seed } = gather(&spec)?;
        if spec.castle.file.is_none() && spec.castle.seed.is_none() {
            let own = site.castle().filter(|_| spec.castle.is_new()).map(|castle| castle.seed.clone());
            spec.castle.seed = own.or(Some(seed.clone()));
        }
        table.muster.get_or_insert_with(|| seed.clone());
        let Balanced { site, scenario, fairness } = balance(site, rules, &scenario, &seed, run)?;
        let table = scenario.table.as_ref().map(|plan| table.settled(plan));
        let (with, prepared) = (scenario.means.clone(), scenario.prepared.clone());
        let spec = FightSpec { kind: None, seed: Some(seed.clone()), with, prepared, table, ..spec };
        Ok(Design { spec, fight: Fight { site, scenario, lore, seed }, fairness })
    }

    /// The game after the one that `spec` gives. It is balanced for the usual losses and played with the real ones, so
    /// that the earlier game counts. Half of those who were lost or ran come back.
    pub fn next(spec: &FightSpec, outcome: Outcome<'_>, gather: Gatherer<'_>, run: CourseRunner<'_>) -> Result<Design> {
        let table = spec.table.clone().unwrap_or_default();
        let round = table.round.filter(|&round| round < LINKED_GAMES).ok_or_else(|| {
            Fault::new("no game follows this one", "give the first or second of three linked games")
                .suggest("kind", Some("siege"))
        })?;
        let last = gather(spec)?.surveyed();
        let stage = last.scenario.stage(&last.site)?;
        let carried = match outcome {
            Outcome::Noted(carried) => carried,
            Outcome::Lost(down) => {
                Carried { down, ..Carried::of(&State::new(stage.setup(), last.site.parts()), last.site.parts()) }
            }
            Outcome::Recorded(record) => match &record.bouts[..] {
                [bout] if bout.setup == *stage.setup() => {
                    Carried::of(&record.replay(bout, |_, _, _| {}), record.site.parts())
                }
                _ => {
                    return Err(Fault::new(
                        "that record is not of this game",
                        "give the one that was fought from this scenario",
                    ));
                }
            },
        };
        if let Some(side) = Side::BOTH.into_iter().find(|&it| carried.down[it] > stage.setup().armies[it].heads()) {
            let (lost, had) = (carried.down[side], stage.setup().armies[side].heads());
            return Err(Fault::new(format!("the {side} cannot have lost {lost} figures"), format!("give up to {had}"))
                .field("lost"));
        }
        let (attacker, defender) = table.absent.unwrap_or_default();
        let absent = |down: BySide<u32>| Some((attacker + down.attacker / 2, defender + down.defender / 2));
        let usual = TableSpec {
            round: Some(round + 1),
            absent: absent(Fairness::of(&stage, &last.seed, run).down),
            damage: [table.damage.clone(), carried.damage].concat(),
            ..table.unsettled()
        };
        let open = FightSpec { kind: None, with: None, prepared: None, table: Some(usual), ..spec.clone() };
        let Design { mut spec, mut fight, .. } = Design::of(&open, gather, run)?;
        spec.table.iter_mut().for_each(|table| table.absent = absent(carried.down));
        let (attacker, defender) = absent(carried.down).unwrap_or_default();
        fight.scenario.table.iter_mut().for_each(|plan| plan.absent = BySide { attacker, defender });
        Ok(Design { fairness: Fairness::of(&fight.scenario.stage(&fight.site)?, &fight.seed, run), spec, fight })
    }

    pub fn sheets<T>(&self, read: impl FnOnce(&Sheets<'_>) -> T) -> Result<T> {
        let stage = self.fight.scenario.stage(&self.fight.site)?;
        Ok(read(&Sheets::of(&self.fight.site, stage.setup(), Some(&self.fairness))?))
    }

    pub fn document(&self) -> Result<Document> {
        self.sheets(|sheets| sheets.document())
    }

    /// The scenario, which `escalade siege` and `escalade forecast` take.
    pub fn scenario(&self) -> Result<String> {
        self.sheets(|sheets| self.spec.scenario_file(&sheets.title(), &sheets.verdict()))?
    }

    pub fn figures(&self) -> TableFigures {
        TableFigures { fairness: self.fairness.clone(), table: self.spec.table.clone() }
    }
}
