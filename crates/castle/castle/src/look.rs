//! What a castle's tradition settles that its parts do not show.

use std::fmt;
use std::str::FromStr;

use escalade_base::words;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::{DeserializeFromStr, SerializeDisplay};

/// The tradition that a castle was built in, so that it can be altered in the same one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct TraditionSource {
    pub name: String,
    /// The whole of a user's own file. A built-in tradition has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// What its lore is told in, unless that is the tradition's own voice.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub voice: Option<Voice>,
}

impl Default for TraditionSource {
    fn default() -> Self {
        TraditionSource { name: "western".into(), text: None, voice: None }
    }
}

/// All that a picture needs to know of a tradition.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Look {
    pub colours: Colours,
    pub merlons: Merlons,
    pub arches: Arches,
    pub timbering: Timbering,
    pub props: Vec<PropSet>,
}

/// For a castle that was saved with no look.
impl Default for Look {
    fn default() -> Self {
        let [stone, slate, tile, timber, plaster, thatch, turf] =
            [0xd9cfb8, 0x6f7f92, 0xbc7450, 0xa98458, 0xf2e8d0, 0xc7ab6e, 0x778f52].map(Colour::from_hex);
        Look {
            colours: Colours { stone, slate, tile, timber, plaster, thatch, turf },
            merlons: Merlons::Square,
            arches: Arches::Round,
            timbering: Timbering::HalfTimber,
            props: vec![PropSet::Farmyard, PropSet::Chivalry],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Colours {
    pub stone: Colour,
    pub slate: Colour,
    pub tile: Colour,
    pub timber: Colour,
    /// Of daubed walls, and of flat roofs and domes.
    pub plaster: Colour,
    pub thatch: Colour,
    /// Of roofs and ramparts of earth.
    pub turf: Colour,
}

/// In sRGB. It is written as `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, SerializeDisplay, DeserializeFromStr, JsonSchema)]
#[schemars(with = "String")]
pub struct Colour(pub [u8; 3]);

impl Colour {
    pub const fn from_hex(hex: u32) -> Colour {
        let [_, red, green, blue] = hex.to_be_bytes();
        Colour([red, green, blue])
    }

    pub const fn hex(self) -> u32 {
        u32::from_be_bytes([0, self.0[0], self.0[1], self.0[2]])
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:06x}", self.hex())
    }
}

impl FromStr for Colour {
    type Err = String;

    fn from_str(text: &str) -> Result<Colour, String> {
        let digits = text.strip_prefix('#').filter(|it| it.len() == 6 && it.bytes().all(|it| it.is_ascii_hexdigit()));
        let hex = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        hex.map(Colour::from_hex).ok_or_else(|| format!("`{text}` is not a colour such as `#d9cfb8`"))
    }
}

words! {
    #[derive(Default)]
    pub enum Voice {
        #[default]
        Plain,
        Grim,
        Wry,
    }

    /// The shape of a merlon's top. All give the same cover.
    pub enum Merlons { Square, Stepped, Rounded, Spiked }

    pub enum Arches { Round, Pointed, Flat }

    /// How the walls of a timber building are made.
    pub enum Timbering {
        HalfTimber,
        Logs,
        Planks,
        /// Plain mud plaster.
        Daub,
    }

    /// Props and beasts that go together.
    pub enum PropSet { Farmyard, Chivalry, Seafaring, Caravan, Grim }
}
