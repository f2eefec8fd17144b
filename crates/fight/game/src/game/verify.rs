//! Checking that a record's orders and dice give its events.

use std::fmt;
use std::sync::Arc;

use escalade_base::text::counted;
use escalade_base::{Fault, Result};
use escalade_battle::Order;
use escalade_siege::Order as DayOrder;

use super::retrace::Retracer;
use crate::Record;
use crate::record::{ENGINE, damaged};

/// How far a record could be checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verification {
    /// Each order was given again, and had the same side, day, dice and events.
    Whole {
        orders: usize,
        /// What people decided, which a record can only assert.
        rulings: usize,
        table_rolls: usize,
    },
    /// Another engine fought it. This says what could be checked.
    Partial(Fault),
}

impl Record {
    /// Gives every order again with the same dice. Fails if this engine fought it, and anything differs.
    pub fn verify(&self) -> Result<Verification> {
        let site = Arc::new(self.battlefield());
        let (days, steps) =
            (self.siege.iter().flat_map(|days| &days.steps), self.bouts.iter().flat_map(|it| &it.steps));
        let orders = days.clone().count() + steps.clone().count();
        let mut retracer = Retracer::new(self, &site, false);
        let is_same_field = self.atlas.agrees_with(&site.field);
        let is_retraced = is_same_field
            && (0..self.bouts.len()).all(|nth| retracer.bout(nth).is_some())
            && (self.siege.is_none() || retracer.days().is_some());
        if self.engine != ENGINE {
            let checked = match orders.saturating_sub(retracer.differences.len()) {
                same if is_retraced => format!("and {same} of its {orders} orders give the same events again"),
                _ => "but its orders could not be given again".into(),
            };
            let cause = format!(
                "not verified: it was fought by engine {}, and this is engine {ENGINE}. Its events lead to its result, {checked}",
                self.engine
            );
            return Ok(Verification::Partial(Fault::new(cause, "verify it with the release that fought it")));
        }
        match retracer.differences.into_iter().next() {
            Some(difference) => Err(difference),
            None if !is_same_field => Err(damaged("its places are not where the site has them").at("atlas")),
            None if !is_retraced => Err(damaged("its armies or crossings do not fit its site").at("bouts")),
            None => Ok(Verification::Whole {
                orders,
                rulings: days.filter(|step| matches!(step.order, DayOrder::Umpire(_))).count()
                    + steps.clone().filter(|step| matches!(step.order, Order::Umpire(_))).count(),
                table_rolls: steps.map(|it| it.table.len()).chain(self.siege.iter().map(|it| it.table.len())).sum(),
            }),
        }
    }
}

impl fmt::Display for Verification {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Verification::Partial(ref fault) => fault.fmt(f),
            Verification::Whole { orders, rulings, table_rolls } => {
                write!(f, "verified: all {orders} orders gave the same events")?;
                if rulings + table_rolls == 0 {
                    return Ok(());
                }
                let [rulings, rolls] = [(rulings, "ruling", "rulings"), (table_rolls, "roll", "rolls")]
                    .map(|(count, one, many)| counted(count as u64, one, many));
                write!(f, ", with {rulings} by the umpire and {rolls} entered at the table")
            }
        }
    }
}
