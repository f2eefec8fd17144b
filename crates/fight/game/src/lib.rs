//! Running fights, and keeping their records.
//!
//! A [`Scenario`] on a battlefield is a [`Stage`], from which any number of games begin. A [`Game`] plays on by itself
//! until a person must decide, takes his [`Action`], and writes all that happens in a [`Record`]. Forecasts, campaigns,
//! the command line, the page and the library all drive that one type.

mod burglary;
mod forecast;
mod game;
mod improvements;
mod record;
mod scenario;
mod search;
pub mod table;
mod undertaking;
mod usual;
mod variant;

pub use burglary::RaidPlan;
pub use escalade_siege::{Entry, Means, Plan, Preparation, Relief, Season, Stores, Temper, Terms, Weight};
pub use forecast::{Forecast, Spread, Summary, TrialRunner, interval};
pub use game::{
    Action, Duty, Game, Journal, OpenBout, Overruling, Recording, Seats, Stay, Verification, has_a_run_at, is_ready,
    standing,
};
pub use improvements::{Improvement, improvements};
pub use record::{
    Atlas, Bout, DayStep, Days, FORMAT, Leader, Losses, Mark, Notes, Place, Record, Step, Tale, Verdict, timeline,
};
pub use scenario::{Scenario, Stage};
pub use search::{Attempt, Search};
pub use undertaking::Undertaking;
pub use usual::{usual_armies, usual_relief, usual_stores};
pub use variant::{Runner, Variant};
