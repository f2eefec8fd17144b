//! The record itself: saving it, opening it, and applying its events again.

use escalade_base::saved::Format;
use escalade_base::{Fault, Result, Seed};
use escalade_battle::{Battlefield, BySide, Event, MOST_FIGURES, Side, Site, State};
use escalade_battle_ai::Level;
use escalade_lore::Lore;
use escalade_rules::{Army, Rules};
use escalade_siege as siege;
use serde::{Deserialize, Serialize};

use super::{Atlas, Bout, DayStep, Days, Leader, Step, Verdict, upgrade};

pub const FORMAT: Format =
    Format { name: "escalade-record", upgrades: &[upgrade::name_endings], made_by: "escalade siege -o FILE.json" };

/// Raised by any change that makes the same orders and dice give other events.
pub(crate) const ENGINE: u32 = 7;
/// Far more spots than the largest ground has, so that an edited id cannot use up memory.
const MOST_SPOTS: usize = 8_000_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub engine: u32,
    pub seed: Seed,
    pub commanders: BySide<Level>,
    pub verdict: Verdict,
    pub rules: Rules,
    /// As it was before the fight.
    pub site: Site,
    /// The castle's, which names those who hold it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lore: Option<Lore>,
    #[serde(default, skip_serializing_if = "super::leader::are_unnamed")]
    pub leaders: BySide<Leader>,
    pub atlas: Atlas,
    /// A siege may have none.
    pub bouts: Vec<Bout>,
    /// The days between the bouts, if it is a whole siege.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub siege: Option<Days>,
}

pub(crate) fn damaged(cause: impl Into<String>) -> Fault {
    Fault::new(cause, "undo any edit to the record, or fight again with `escalade siege`")
}

fn check_heads(armies: &BySide<Army>) -> Result<()> {
    let heads = |side: Side| armies[side].units.iter().flat_map(|it| it.men.iter()).map(|(_, men)| u64::from(men));
    let fits = Side::BOTH.into_iter().all(|side| heads(side).sum::<u64>() <= MOST_FIGURES.into());
    if fits { Ok(()) } else { Err(damaged(format!("an army has more than {MOST_FIGURES} men"))) }
}

impl Record {
    pub fn save(&self) -> Vec<u8> {
        FORMAT.write(self)
    }

    /// Reads a record, and checks that its events can be applied and lead to its result.
    pub fn open(bytes: &[u8]) -> Result<Record> {
        let mut record: Record = FORMAT.read(bytes)?;
        record.site.check().map_err(|fault| fault.at("site"))?;
        if let Site::Castle(castle) = &mut record.site {
            escalade_scenery::complete(castle);
        }
        if let Some((lore, castle)) = record.lore.as_ref().zip(record.site.castle()) {
            lore.check(castle).map_err(|fault| fault.at("lore"))?;
        }
        let (mut bouts, mut last) = (Vec::new(), None);
        for (index, bout) in record.bouts.iter().enumerate() {
            let state = record.check_bout(bout).map_err(|fault| fault.at(format!("bouts[{index}]")))?;
            bouts.push(Verdict::of(last.insert(state)));
        }
        let verdict = match &record.siege {
            Some(days) => Some(Verdict::of_siege(&record.check_days(days).map_err(|fault| fault.at("siege"))?, &bouts)),
            None => bouts.pop().filter(|_| bouts.is_empty()),
        };
        // The earliest records count all who were struck down in a lone bout as killed.
        let tended = record.bouts.first().filter(|_| record.siege.is_none()).zip(last.as_ref());
        let tended = tended.map(|(bout, last)| Verdict::of_bout(last, &bout.setup, &record.rules));
        if verdict.is_none() || ![verdict, tended].contains(&Some(record.verdict)) {
            return Err(damaged("its events do not lead to this result").at("verdict"));
        }
        Ok(record)
    }

    fn check_bout(&self, bout: &Bout) -> Result<State> {
        check_heads(&bout.setup.armies).map_err(|fault| fault.at("setup"))?;
        let mut state = self.start_of(bout);
        for (index, step) in bout.steps.iter().enumerate() {
            for event in &step.events {
                if !state.admits(event, MOST_SPOTS) || !self.atlas.covers(event) {
                    let cause = "an event names a man, unit, part or place that is not there";
                    return Err(damaged(cause).at(format!("steps[{index}]")));
                }
                state.apply(event);
            }
        }
        Ok(state)
    }

    /// Surveys the ground that it was fought over.
    pub fn battlefield(&self) -> Battlefield {
        let (site, rules) = (self.site.clone(), self.rules.clone());
        match self.bouts.first().and_then(|bout| bout.setup.before.table.as_ref()) {
            Some(terms) => Battlefield::on_table(site, rules, terms.top.clone()),
            None => Battlefield::new(site, rules),
        }
    }

    /// As they were at the start.
    pub fn armies(&self) -> &BySide<Army> {
        self.siege.as_ref().map_or_else(|| &self.bouts[0].setup.armies, |days| &days.outset.armies)
    }

    /// The state before a bout's first event.
    pub fn start_of(&self, bout: &Bout) -> State {
        State::new(&bout.setup, self.site.parts())
    }

    /// Applies a bout's events, showing each to `watch` with the state just before it. Returns the last state.
    pub fn replay(&self, bout: &Bout, mut watch: impl FnMut(&State, &Step, &Event)) -> State {
        let mut state = self.start_of(bout);
        for step in &bout.steps {
            for event in &step.events {
                watch(&state, step, event);
                state.apply(event);
            }
        }
        state
    }

    /// Applies a siege's events, showing each to `watch` with the state just before it. Returns the last state, or None
    /// if this is no siege.
    pub fn replay_days(&self, mut watch: impl FnMut(&siege::State, &DayStep, &siege::Event)) -> Option<siege::State> {
        let days = self.siege.as_ref()?;
        let mut state = siege::State::new(&days.outset, self.site.castle()?);
        for step in &days.steps {
            for event in &step.events {
                watch(&state, step, event);
                state.apply(event);
            }
        }
        Some(state)
    }

    /// The last state, if the events can be applied and match the bouts.
    fn check_days(&self, days: &Days) -> Result<siege::State> {
        let castle = self.site.castle().ok_or_else(|| damaged("a siege has no castle"))?;
        check_heads(&days.outset.armies).map_err(|fault| fault.at("outset"))?;
        let mut state = siege::State::new(&days.outset, castle);
        for (index, step) in days.steps.iter().enumerate() {
            for event in &step.events {
                if !state.admits(event) {
                    let cause = "an event names men, a work or a part that is not there";
                    return Err(damaged(cause).at(format!("steps[{index}]")));
                }
                state.apply(event);
            }
        }
        let fought = days.steps.iter().filter(|step| step.has_fight()).count();
        if state.fights.len() == fought && fought + usize::from(days.under_way.is_some()) == self.bouts.len() {
            Ok(state)
        } else {
            Err(damaged("its fights are not those in `bouts`"))
        }
    }
}
