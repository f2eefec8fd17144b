//! Where a game writes what happens: in a record, or nowhere.

use std::fmt;
use std::sync::Arc;

use escalade_battle::{Battlefield, Event, Order, Scribe, Setup, Side};
use escalade_siege::Order as DayOrder;

use super::save_cache::SaveCache;
use crate::{Bout, DayStep, Record, Step};

pub trait Journal {
    /// Who hears the orders of the bout that is under way.
    fn scribe(&mut self) -> &mut dyn Scribe;

    /// An order of a siege's days has begun a bout. Its step comes when that is over.
    fn begin_bout(&mut self, _order: DayOrder, _why: &str, _setup: &Setup) {}

    fn add_day_step(&mut self, _step: DayStep) {}
}

/// For a trial, of which only the end matters.
impl Journal for &mut dyn Scribe {
    fn scribe(&mut self) -> &mut dyn Scribe {
        &mut **self
    }
}

/// A record that is still growing.
pub struct Recording {
    pub(super) record: Record,
    pub(super) cache: SaveCache,
    pub(super) site: Arc<Battlefield>,
}

impl Journal for Recording {
    fn scribe(&mut self) -> &mut dyn Scribe {
        self
    }

    fn begin_bout(&mut self, order: DayOrder, why: &str, setup: &Setup) {
        self.record.siege.iter_mut().for_each(|days| days.under_way = Some((order, why.into())));
        self.record.bouts.push(Bout { setup: setup.clone(), steps: Vec::new() });
    }

    fn add_day_step(&mut self, step: DayStep) {
        if let Some(days) = &mut self.record.siege {
            days.under_way = None;
            days.steps.push(step);
        }
    }
}

impl Scribe for Recording {
    fn note(&mut self, side: Side, order: &Order, why: fmt::Arguments<'_>, events: &[Event]) {
        // An order that came to nothing changed nothing, and rolled no die.
        let Some(bout) = self.record.bouts.last_mut().filter(|_| !events.is_empty()) else { return };
        events.iter().for_each(|event| self.record.atlas.add(&self.site.field, event));
        bout.steps.push(Step::new(side, order, why, events));
    }
}
