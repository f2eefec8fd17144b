//! The colour of each finish, for one castle, climate and season. Channels are sRGB, from 0 to 1.

use escalade_castle::{Castle, Colour, Look, PropSet, Wealth};
use escalade_terrain::Climate;
use glam::Vec3;
use strum::{Display, EnumString, VariantArray, VariantNames};

use crate::Finish;

pub const fn rgb(hex: u32) -> Vec3 {
    Vec3::new((hex >> 16) as f32 / 255.0, ((hex >> 8) & 255) as f32 / 255.0, (hex & 255) as f32 / 255.0)
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Light {
    #[default]
    Day,
    Dusk,
    Night,
}

impl Light {
    /// What the open sky gives, and what the sun or the moon adds to that.
    pub fn sky_and_sun(self) -> [Vec3; 2] {
        match self {
            Light::Day => [Vec3::new(0.63, 0.66, 0.75), Vec3::new(0.5, 0.45, 0.33)],
            Light::Dusk => [Vec3::new(0.44, 0.42, 0.58), Vec3::new(0.66, 0.36, 0.08)],
            Light::Night => [Vec3::new(0.2, 0.25, 0.43), Vec3::new(0.11, 0.14, 0.18)],
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Season {
    Spring,
    #[default]
    Summer,
    Autumn,
    Winter,
}

/// What a picture needs to know that the castle does not say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ambience {
    pub light: Light,
    pub season: Season,
    /// The two colours of the holder's banner.
    pub livery: [Colour; 2],
}

impl Default for Ambience {
    fn default() -> Self {
        Ambience { light: Light::Day, season: Season::Summer, livery: [0xb5271f, 0xe9b934].map(Colour::from_hex) }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Palette {
    pub ambience: Ambience,
    pub climate: Climate,
    pub wealth: Wealth,
    /// By finish.
    pairs: Vec<[Vec3; 2]>,
}

impl Palette {
    pub fn of(castle: &Castle, ambience: Ambience) -> Palette {
        Palette { wealth: castle.facts.wealth, ..Palette::new(&castle.look, castle.terrain.ground.climate, ambience) }
    }

    /// For ground with no castle.
    pub fn wild(climate: Climate) -> Palette {
        Palette::new(&Look::default(), climate, Ambience::default())
    }

    fn new(look: &Look, climate: Climate, ambience: Ambience) -> Palette {
        let is_blighted = look.props.contains(&PropSet::Grim);
        let pair = |&finish: &Finish| {
            let natural = natural(finish, climate, ambience.season);
            let blighted = |colour: Vec3| colour.lerp(rgb(0x77705f) * colour.element_sum() / 1.4, 0.62) * 0.9;
            let natural = natural.map(|pair| if is_blighted { pair.map(blighted) } else { pair });
            natural.unwrap_or_else(|| made(finish, look, ambience.livery))
        };
        Palette { ambience, climate, wealth: Wealth::Middling, pairs: Finish::VARIANTS.iter().map(pair).collect() }
    }

    #[inline]
    pub fn colour(&self, finish: Finish) -> Vec3 {
        self.pairs[finish as usize][0]
    }

    /// Its colour, and the one that it varies toward from stone to stone or from place to place.
    #[inline]
    pub fn pair(&self, finish: Finish) -> [Vec3; 2] {
        self.pairs[finish as usize]
    }

    /// Whether snow lies, water is frozen and broad leaves have fallen.
    pub fn is_frozen(&self) -> bool {
        self.ambience.season == Season::Winter && self.climate != Climate::Arid
    }

    /// Its colour from afar, with any snow that would lie on it.
    pub fn seen(&self, finish: Finish) -> Vec3 {
        use Finish::*;
        let share = match finish {
            Grass | Turf | Ditch | Corn | Tilth | Greens => 0.94,
            Thatch | Slate | Tile | Shingle => 0.75,
            Yard | Road | Needles => 0.4,
            _ => 0.0,
        };
        self.colour(finish).lerp(self.colour(Snow), if self.is_frozen() { share } else { 0.0 })
    }
}

/// Ground, plants and water.
fn natural(finish: Finish, climate: Climate, season: Season) -> Option<[Vec3; 2]> {
    use Climate::{Arid, Boreal, Temperate};
    use Finish::*;
    use Season::{Autumn, Spring, Summer, Winter};
    let pair = match (finish, climate, season) {
        (Grass, Arid, Spring) => [0xd6bf8c, 0xb3b078],
        (Grass, Arid, _) => [0xdec391, 0xcba674],
        (Grass, Boreal, Spring | Summer) => [0x6d8557, 0x969866],
        (Grass, Boreal, _) => [0x84825a, 0xa37c52],
        (Grass, Temperate, Spring) => [0x7ea355, 0xa5b862],
        (Grass, Temperate, Summer) => [0x7f9958, 0xa9ab6c],
        (Grass, Temperate, _) => [0x95965a, 0xb99e62],
        (Ditch, Arid, _) => [0xbfa274, 0xa88d64],
        (Ditch, ..) => [0x7a7c4c, 0x857a50],
        (Earth, Arid, _) => [0xc09d70, 0xb08a60],
        (Earth, Boreal, _) => [0x85745c, 0x776c5c],
        (Earth, ..) => [0xa08764, 0x917a5c],
        (Yard | Road, Arid, _) => [0xcfad80, 0xbe9a70],
        (Yard | Road, Boreal, _) => [0xa4957c, 0x8f8470],
        (Yard, ..) => [0xbba47e, 0xa88f6c],
        (Road, ..) => [0xcdb994, 0xbba47e],
        (Corn, _, Spring) => [0x9bb264, 0x8ca45c],
        (Corn, _, Summer) => [0xd6bc6c, 0xc9a95c],
        (Corn, ..) => [0xbfa772, 0xab9468],
        (Tilth, Arid, _) => [0xb8946a, 0xa8865e],
        (Tilth, ..) => [0x9c8160, 0x8c7256],
        (Water, Temperate | Boreal, Winter) => [0x9dbccb, 0xcfe2e8],
        (Water, Arid, _) => [0x4596a0, 0x86c2b0],
        (Water, Boreal, _) => [0x3d5a68, 0x657f78],
        (Water, ..) => [0x4c7880, 0x7a9a84],
        (Leaves, Arid, _) => [0x7c8c54, 0x9ca064],
        (Leaves, _, Spring) => [0x6c9a44, 0xa8c05a],
        (Leaves, _, Autumn) => [0xbb6a30, 0xd8b040],
        (Leaves, ..) => [0x527e3e, 0x90a848],
        (Needles, ..) => [0x3c6648, 0x5a8050],
        (Fronds, ..) => [0x5c8844, 0x94a850],
        (Ivy, ..) => [0x4c763e, 0x6e9048],
        (Greens, ..) => [0x6c9850, 0x8ba45c],
        (Sprouts, ..) => [0xa2c070, 0x8cb464],
        _ => return None,
    };
    Some(pair.map(rgb))
}

fn made(finish: Finish, look: &Look, livery: [Colour; 2]) -> [Vec3; 2] {
    use Finish::*;
    let of = |colour: Colour| rgb(colour.hex());
    let (colours, stone, timber) = (&look.colours, of(look.colours.stone), of(look.colours.timber));
    let colour = match finish {
        Cloth => return [of(livery[0]), if of(livery[0]).min_element() > 0.8 { of(livery[1]) } else { rgb(0xf0e8d4) }],
        Chequer => return [stone.lerp(rgb(0xe6dcc4), 0.6), stone.lerp(rgb(0x84503e), 0.8)],
        Masonry | Stone => stone,
        // Floors of black stone would hide what stands on them, and black furniture could not be told apart.
        Paving => (stone.lerp(rgb(0xbdb4a2), 0.4) * 0.96).max(rgb(0x9a948a)),
        Oak => (timber * Vec3::new(0.8, 0.73, 0.69)).max(rgb(0x70523a)),
        Rubble => stone * 0.86,
        Cobbles => stone.lerp(rgb(0x9d9990), 0.6),
        Marble => stone.lerp(rgb(0xf0ece0), 0.6),
        Rock => stone.lerp(rgb(0x9a968c), 0.68),
        Planks => timber.max(rgb(0x7a6048)),
        Logs | Beam => timber * 0.9,
        Deal => timber.lerp(rgb(0xe8cc98), 0.65),
        Shingle => timber.lerp(rgb(0x7c6a58), 0.4),
        HalfTimber | Plaster => of(colours.plaster),
        Thatch => of(colours.thatch),
        Slate => of(colours.slate),
        Tile => of(colours.tile),
        Turf => of(colours.turf),
        Banner => of(livery[0]),
        Charge => of(livery[1]),
        _ => rgb(fixed(finish)),
    };
    let is_warm = colour.x > colour.z;
    [colour, colour * if is_warm { Vec3::new(0.84, 0.86, 0.9) } else { Vec3::new(0.95, 0.9, 0.84) }]
}

#[rustfmt::skip]
fn fixed(finish: Finish) -> u32 {
    use Finish::*;
    match finish {
        Bark => 0x8a7054, Wicker => 0xbe9c62, Gloom => 0x1c1815, Iron => 0x585a5e, Steel => 0xb0b6bc, Gold => 0xe4b848,
        Copper => 0xc47c48, Glass => 0x8fb4ac, Clay => 0xc07e54, Homespun => 0x8a6c4c, Linen => 0xf0e8d4,
        Sacking => 0xc4ae84, Madder => 0xb0483a, Woad => 0x4c6e9c, Weld => 0xdcb850, Sage => 0x6c8c5c, Plum => 0x7c5080,
        Skin => 0xe4b09a, Wool => 0xeee6d2, Fur => 0x806450, Leather => 0x9a6640, Bone => 0xe6dcbe, Meat => 0xc0645a,
        Bread => 0xcc9450, Blood => 0x7c2a26, Soot => 0x35302e, Ash => 0xa29e98, Fire => 0xf07820, Flame => 0xffe070,
        Soil => 0x7c644a, Dung => 0x756044, Straw => 0xdcc070, Flowers => 0xdc6078,
        _ => 0xf2f5fa,
    }
}
