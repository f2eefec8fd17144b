//! The public items. Each wraps or mirrors an inner type, which leaves the inner crates free to change.

/// Declares a public enum with the variants of an inner one.
macro_rules! mirror {
    ($(#[$about:meta])* $name:ident of $inner:ty { $($(#[$note:meta])* $variant:ident,)+ }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $name { $($(#[$note])* $variant,)+ }

        impl $name {
            pub(super) fn inner(self) -> $inner {
                match self { $(Self::$variant => <$inner>::$variant,)+ }
            }
        }
    };
}

mod army;
mod assault;
mod castle;
mod day;
mod error;
mod fight;
mod fight_options;
mod files;
mod options;
mod order;
mod part;
mod record;
mod seat;
mod side;
mod table;

pub use army::Army;
pub use assault::Assault;
pub use castle::{Castle, Format};
pub use day::{Day, DayOrder};
pub use error::Error;
pub use fight::{Fight, Forecast, Trial};
pub use fight_options::{FightKind, FightOptions, Forces, Means, Preparation, Season, Skill, Temper, Terms};
pub use options::{CastleOptions, Climate, Country, Voice, Wealth};
pub use order::{Order, UnitId};
pub use part::{Part, PartId, PartKind};
pub use record::Record;
pub use seat::{Captain, Commander, Phase, Seat, Unit};
pub use side::Side;
pub use table::{TableGame, TableKind};
