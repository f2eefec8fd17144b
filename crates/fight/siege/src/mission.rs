//! Scenes that a party plays away from the engine, and what their winning or losing does to the siege.

use escalade_base::saved::is_default;
use escalade_base::words;
use escalade_battle::Side;
use serde::{Deserialize, Serialize};

#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Mission {
    pub id: String,
    pub title: String,
    /// It comes once: at the first dawn, from `day` on, that its cue is given.
    pub when: Cue,
    pub day: u32,
    /// With none, its moment comes and goes.
    pub result: Option<Fortune>,
    pub won: Consequence,
    pub lost: Consequence,
}

words! {
    #[derive(Default)]
    pub enum Cue {
        #[default]
        Day,
        /// The garrison still holds every ward.
        Walls,
        /// An engine that throws stones is ready.
        Engine,
        /// A siege tower or a ram is ready.
        Tower,
        /// A mine is heard, or is all but finished.
        Mine,
        /// A wall has lost half its strength.
        Tottering,
        Breach,
        /// The besiegers are about to storm walls that have no breach.
        Assault,
        /// The garrison is on short rations.
        Hunger,
        /// It holds nothing but the keep.
        Keep,
    }

    #[derive(ts_rs::TS)]
    pub enum Fortune { Won, Lost }

    /// The works that a scene puts an end to.
    pub enum Wreckage {
        /// The besiegers' greatest that is ready.
        Engine,
        /// Their siege towers and rams.
        Towers,
        Mines,
        /// The castle's engines.
        Defences,
    }
}

#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Consequence {
    /// What the diary says of it.
    pub told: String,
    pub wrecks: Option<Wreckage>,
    /// Hundredths of the threatened wall's strength: mended if above 0, and lost if below.
    pub wall: i32,
    /// Hundredths of each side that are struck down.
    pub attacker_men: u32,
    pub defender_men: u32,
    /// No side is left with less than 1.
    pub attacker_resolve: i32,
    pub defender_resolve: i32,
    pub food_days: i32,
    pub pay_days: i32,
    /// The relief, and the besiegers' last day, come so much later.
    pub clock_days: i32,
    /// The besiegers neither work nor storm for so long.
    pub pause_days: u32,
    /// This side's mightiest figure is killed.
    pub slays: Option<Side>,
    /// This side's commander is wary from now on.
    pub cows: Option<Side>,
    /// The garrison is driven from its outermost ward.
    pub ward: bool,
    /// The main gate is opened by night, and the besiegers rush it.
    pub gate: bool,
}

impl Mission {
    pub fn consequence(&self, fortune: Fortune) -> &Consequence {
        match fortune {
            Fortune::Won => &self.won,
            Fortune::Lost => &self.lost,
        }
    }
}
