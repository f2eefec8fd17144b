//! The record of one fight in turns, from deployment to its end.

use escalade_battle::{Event, Order, Scribe, Setup, Side, TableRoll};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bout {
    pub setup: Setup,
    pub steps: Vec<Step>,
}

/// An order, and all that followed from it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    pub side: Side,
    pub order: Order,
    /// The giver's reason.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub why: String,
    /// The dice that were rolled at the table.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub table: Vec<TableRoll>,
    pub events: Vec<Event>,
}

impl Step {
    pub(crate) fn new(side: Side, order: &Order, why: impl ToString, events: &[Event]) -> Step {
        Step { side, order: order.clone(), why: why.to_string(), table: Vec::new(), events: events.into() }
    }
}

/// Keeps the steps that he hears of.
#[derive(Default)]
pub struct Notes(pub Vec<Step>);

impl Scribe for Notes {
    fn note(&mut self, side: Side, order: &Order, why: std::fmt::Arguments<'_>, events: &[Event]) {
        self.0.push(Step::new(side, order, why, events));
    }
}

impl Bout {
    pub fn events(&self) -> impl Iterator<Item = &Event> {
        self.steps.iter().flat_map(|step| &step.events)
    }
}
