//! A castle generator and siege wargame.
//!
//! ```
//! use escalade::{Castle, CastleOptions, Country, Format, Wealth};
//!
//! let options = CastleOptions::new().wealth(Wealth::Middling).country(Country::Hills).name("Ravenmoor");
//! let castle = Castle::generate("any text", &options)?;
//! let map = castle.export(Format::Svg)?;
//! assert!(map.starts_with(b"<svg"));
//!
//! let saved = castle.save();
//! assert_eq!(Castle::open(&saved)?.name(), "Ravenmoor");
//! # Ok::<(), escalade::Error>(())
//! ```
//!
//! [`Castle::damage`] breaks a castle's parts, and an [`Assault`] fights for it with a [`Commander`] of your own. A
//! [`Fight`] is a whole siege or any other battle, under house rules if you like, to be fought once or forecast. A
//! [`TableGame`] is a fair one for miniatures on a real table.
//!
//! The library takes and gives bytes: it opens no file, starts no thread and reads no clock. Turn off the default
//! feature, `cli`, to leave out what only the `escalade` program needs.

#![warn(missing_docs)]

mod library;

pub use library::{
    Army, Assault, Captain, Castle, CastleOptions, Climate, Commander, Country, Day, DayOrder, Error, Fight, FightKind,
    FightOptions, Forces, Forecast, Format, Means, Order, Part, PartId, PartKind, Phase, Preparation, Record, Season,
    Seat, Side, Skill, TableGame, TableKind, Temper, Terms, Trial, Unit, UnitId, Voice, Wealth,
};

/// Runs the manual's examples as tests.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/for-developers.md")]
struct Manual;
