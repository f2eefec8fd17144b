//! The scripts in `data/`: every scene that an adventure may have, with blanks for its own people and places.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use escalade_siege::{Consequence, Cue};
use serde::Deserialize;

use crate::kind::Kind;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Script {
    pub texts: BTreeMap<String, String>,
    /// A break-in's, from the lowest step.
    #[serde(default)]
    pub alarm: Vec<Alarm>,
    pub scene: Vec<Draft>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Alarm {
    pub name: String,
    pub effect: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Draft {
    pub id: String,
    pub title: String,
    /// In a siege: its cue; or with none, how far through the siege it comes.
    #[serde(default)]
    pub when: Cue,
    #[serde(default)]
    pub at: f64,
    /// In a break-in.
    pub step: Option<Step>,
    #[serde(default)]
    pub needs: Vec<Need>,
    pub site: Site,
    /// What the map marks there, in a row.
    #[serde(default)]
    pub things: Vec<String>,
    #[serde(default)]
    pub night: bool,
    pub foes: Mix,
    pub manner: Manner,
    pub peril: Peril,
    /// Until more of them come.
    pub rounds: u32,
    pub brief: String,
    pub aloud: String,
    pub ground: String,
    pub tactics: String,
    pub clock: String,
    /// Each with its name. The scene of the way in takes the gazetteer's.
    #[serde(default)]
    pub ways: Vec<[String; 2]>,
    #[serde(default)]
    pub find: String,
    pub won: Sequel,
    pub lost: Sequel,
}

#[derive(Deserialize)]
pub(crate) struct Sequel {
    #[serde(default)]
    pub alarm: i32,
    pub eases: Option<Step>,
    #[serde(flatten)]
    pub siege: Consequence,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, strum::VariantArray)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Step {
    Look,
    In,
    Across,
    Snag,
    Key,
    Goal,
    Out,
}

/// What a castle or its armies must have.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Need {
    Beast,
    NoBeast,
    Defences,
    Household,
    Inn,
    InnerGate,
    Kennels,
    Key,
    /// Its walls are all of stone.
    Masonry,
    MortalEnemy,
    MortalFriend,
    Patrol,
    Prisoner,
    Proof,
    Relief,
    Stores,
    Strongroom,
    Tunnel,
    Walls,
    WayIn,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Site {
    BeforeGate,
    Breach,
    Camp,
    Engine,
    /// Of the wall, outside.
    Foot,
    Gate,
    Goal,
    Hall,
    Inn,
    InnerGate,
    KeepDoor,
    Kennels,
    Key,
    Mine,
    Pickets,
    Road,
    Stores,
    /// Of the tower that has the castle's engine.
    Top,
    /// The room of the vaults where the sally tunnel comes in.
    Vault,
    Wakeful,
    Walk,
    WayIn,
    /// A siege tower or a ram.
    Wheeled,
    Yard,
}

/// Who is met.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Mix {
    Beast,
    Champion,
    Diggers,
    Guard,
    Hounds,
    OffDuty,
    /// Men of the party's own side.
    Own,
    Sentries,
    Stormers,
    Thieves,
}

/// What the scene is most likely to come to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Manner {
    Fight,
    Stealth,
    Talk,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Peril {
    Light,
    Fair,
    Hard,
    Deadly,
}

impl Script {
    pub fn of(kind: Kind) -> &'static Script {
        fn read(text: &str) -> Script {
            toml::from_str(text).expect("the scripts are tested")
        }
        static BREAK_IN: LazyLock<Script> = LazyLock::new(|| read(include_str!("../data/break-in.toml")));
        static STORM: LazyLock<Script> = LazyLock::new(|| read(include_str!("../data/storm.toml")));
        static DEFEND: LazyLock<Script> = LazyLock::new(|| read(include_str!("../data/defend.toml")));
        match kind {
            Kind::BreakIn => &BREAK_IN,
            Kind::Storm => &STORM,
            Kind::Defend => &DEFEND,
        }
    }

    pub fn draft(&self, id: &str) -> Option<&Draft> {
        self.scene.iter().find(|draft| draft.id == id)
    }
}
