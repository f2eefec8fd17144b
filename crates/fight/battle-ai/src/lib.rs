//! Computer commanders. Each gives orders from a [`Seat`], and so knows only what his side can see.

mod burglary;
mod captain;
mod field;
mod hold;
mod marshal;
mod random;
mod sally;
mod sense;
mod storm;
mod table;

use escalade_base::{Stream, words};
use escalade_battle::{Battle, Order, Scribe, Seat};

/// Whoever gives one side's orders.
pub trait Commander {
    /// Gives the orders of the pending phase. The caller ends the phase.
    fn command(&mut self, seat: &mut Seat<'_, '_>);
}

/// Has the side whose decision is pending give its orders, and ends its phase.
pub fn play_phase(battle: &mut Battle<'_>, commander: &mut dyn Commander, scribe: &mut dyn Scribe) {
    let before = (battle.state().turn, battle.state().pending);
    commander.command(&mut Seat::pending(battle, scribe));
    // He may have ended the phase or the fight himself.
    if before == (battle.state().turn, battle.state().pending) {
        let _ = Seat::pending(battle, scribe).give(&Order::Done, format_args!(""));
    }
}

words! {
    /// How well a computer commander plays.
    #[derive(Default)]
    pub enum Level {
        /// Legal orders, by chance.
        Random,
        #[default]
        Captain,
        /// A captain who tries his plans in simulation first.
        Marshal,
    }
}

impl Level {
    /// A commander for one side of one fight. `stream` settles what his judgement leaves open.
    pub fn commander(self, stream: Stream) -> Box<dyn Commander> {
        match self {
            Level::Random => Box::new(random::Random { stream }),
            Level::Captain => Box::new(captain::Captain::Summoned(stream)),
            Level::Marshal => Box::new(marshal::Marshal::new(stream)),
        }
    }
}
