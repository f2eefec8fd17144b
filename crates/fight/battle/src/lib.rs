//! A fight in turns: orders in, events out.
//!
//! A [`Battlefield`] is what never changes, and many fights can share one. A [`Battle`] waits for one side's
//! [`Order`]s. [`Battle::check`] says whether an order can be carried out; [`Battle::give`] rolls the dice for it and
//! emits [`Event`]s; and [`State::apply`] alone changes the state. Those who give orders do so from a [`Seat`], which
//! hides what their side cannot see.

mod access;
mod battle;
mod battle_rules;
mod battlefield;
mod burglary;
mod check;
mod dice;
mod ending;
mod event;
mod fight;
mod fixture;
mod healing;
mod imagine;
mod leaders;
mod morale;
mod moves;
mod neighbours;
mod obstacles;
mod order;
mod presence;
mod profile;
mod quarter;
mod ruling;
mod seat;
mod setup;
mod side;
mod spotting;
mod state;
mod stealth;
mod table;
mod traps;
mod turn;
mod umpire;
mod zones;

pub use access::Gait;
pub use battle::Battle;
pub use battle_rules::BattleRules;
pub use battlefield::{Battlefield, MOST_FIGURES, Site};
pub use burglary::{Burglary, Entry, Lock, Progress as BurglaryProgress, Stash, Theft};
pub use event::{Event, Shock, Strike, Toppled, is_credible};
pub use fight::Blow;
pub use fixture::{Artillery, EngineKind, Fixture, FixtureId, FixtureKind};
pub use moves::ranks::abreast;
pub use order::{Goal, Order, Refusal, TableRoll};
pub use presence::Extent;
pub use profile::Profile;
pub use ruling::Ruling;
pub use seat::{Scribe, Seat, Unrecorded};
pub use setup::{Arrival, Before, Cause, Ending, Gear, Kind, Load, Objective, Outcome, Setup};
pub use side::{BySide, Side};
pub use state::{
    Causeway, Climb, Doings, Fate, Favour, Figure, FigureId, Fixtures, Ladder, Nerve, Obstacle, ObstacleId,
    ObstacleKind, PartState, Pending, Phase, Placed, State, Tally, Unit, UnitId,
};
pub use table::{Blows, Deed, Described, Frame, Stand, Surveyor, TableGame, TableGround, TableTerms, Tabletop};

use escalade_navgraph::{INCH_M, Tenths};

/// A length on the ground, as movement.
#[inline]
pub fn tenths(metres: f64) -> Tenths {
    (metres * (10.0 / INCH_M)) as Tenths
}
