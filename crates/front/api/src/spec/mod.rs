//! What a user asks for. Flags, scenario files, routes and the library all fill a [`CastleSpec`] or a [`FightSpec`],
//! and give it the [`Files`] that it names. A field that is given either takes effect or is refused.

/// Empties these fields, and lists those that held anything.
macro_rules! emptied {
    ($spec:expr => $($field:ident),+) => {
        $crate::spec::given(&[$((stringify!($field), $crate::spec::empty(&mut $spec.$field))),+])
    };
}

/// Fills those of these fields that are left open from another spec.
macro_rules! filled {
    ($spec:expr, $under:expr => $($field:ident),+) => { $($spec.$field = $spec.$field.or($under.$field);)+ };
}

mod adventure;
mod army;
mod castle;
mod fight;
mod files;
mod lenient;
mod questions;
mod rename;
mod scenario;
mod table;
mod values;

use std::fmt::Display;
use std::ops::RangeInclusive;

use escalade_base::{Fault, Result};

pub use adventure::AdventureSpec;
pub use army::{ArmySpec, Contingent};
pub use castle::CastleSpec;
pub use fight::{Fight, FightSpec};
pub use files::{Files, Size, read_land, read_tradition};
pub use questions::{Findings, Questions};
pub use scenario::{SHIPPED, ScenarioFile};
pub use table::TableSpec;
pub use values::{Bearing, Ground, HouseRules, PlanSource, Rank};

fn empty<T: Default + PartialEq>(field: &mut T) -> bool {
    std::mem::take(field) != T::default()
}

fn given(fields: &[(&'static str, bool)]) -> Vec<&'static str> {
    fields.iter().filter(|(_, is_given)| *is_given).map(|(name, _)| *name).collect()
}

/// Refuses fields that would have no effect, if there are any. `why` follows their names.
fn idle(fields: &[&'static str], why: &str, remedy: &str) -> Result<()> {
    let called = |&name: &&str| match name {
        "file" => "a saved castle".into(),
        "hold" => "a realm's castle".into(),
        _ => format!("`{}`", name.replace('_', "-")),
    };
    let names: Vec<String> = fields.iter().map(called).collect();
    let fault = Fault::new(format!("{} cannot be used {why}", escalade_base::text::listed(&names)), remedy);
    if fields.is_empty() { Ok(()) } else { Err(fields.iter().fold(fault, |fault, name| fault.field(name))) }
}

pub(crate) fn within<T: PartialOrd + Display>(
    name: &'static str,
    value: Option<T>,
    range: RangeInclusive<T>,
) -> Result<()> {
    let Some(value) = value.filter(|value| !range.contains(value)) else { return Ok(()) };
    let cause = format!("`{}` cannot be {value}", name.replace('_', "-"));
    Err(Fault::new(cause, format!("give from {} to {}", range.start(), range.end())).field(name))
}
