//! Computer commanders for the days. Each decides from a [`Knowledge`], and so knows only what his side can.

mod besieger;
mod castellan;
mod herald;
mod random;
mod starving;
mod storming;
mod treating;

use escalade_base::Stream;
use escalade_battle::Side;
use escalade_battle_ai::Level;

use crate::{Knowledge, Order};

/// An order, and the reason for it in a line.
type Decision = (Order, String);

/// Whoever gives one side's orders for the days.
pub trait Commander {
    /// The next order of the day, with its reason; None when he has no more.
    fn decide(&mut self, view: &Knowledge<'_, '_>) -> Option<Decision>;
}

/// `stream` settles what his judgement leaves open. A marshal's days are a captain's.
pub fn commander(level: Level, side: Side, stream: Stream) -> Box<dyn Commander> {
    match side {
        _ if level == Level::Random => Box::new(random::Random(stream)),
        Side::Attacker => Box::new(besieger::Besieger::new(stream)),
        Side::Defender => Box::new(castellan::Castellan::new(stream)),
    }
}

/// The order with its reason, if it can be given.
fn propose(view: &Knowledge<'_, '_>, order: Order, why: impl Into<String>) -> Option<Decision> {
    view.check(order).ok().map(|()| (order, why.into()))
}

/// Whether the besieger has no need of tricks. A gap that is still behind water will serve when the ditch is filled.
fn has_a_way_in(view: &Knowledge<'_, '_>) -> bool {
    view.prospect().is_open || view.targets().any(|wall| view.points_left(wall.part) == 0)
}
