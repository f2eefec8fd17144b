//! What a surface is made of.

use escalade_castle::Material;
use strum::{Display, EnumString, VariantArray};

use crate::Pattern;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumString, VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[rustfmt::skip]
pub enum Finish {
    // Stone. `Stone` is one dressed block, and `Rubble` is loose or roughly laid.
    Masonry, Paving, Rubble, Cobbles, Stone, Marble, Chequer, Rock,
    // Wood. `Logs` are trunks side by side, and `Deal` is pale and newly cut.
    Planks, Logs, Beam, Oak, Deal, Bark, Wicker,
    // Walls and roofs. `Gloom` is the dark within a slit or a pit.
    HalfTimber, Plaster, Thatch, Slate, Tile, Shingle, Turf, Gloom,
    Iron, Steel, Gold, Copper, Glass, Clay,
    // `Banner` and `Charge` are the lord's two colours, and `Cloth` is striped with the first.
    Cloth, Banner, Charge, Homespun, Linen, Sacking, Madder, Woad, Weld, Sage, Plum,
    Skin, Wool, Fur, Leather, Bone, Meat, Bread, Blood,
    Soot, Ash, Fire, Flame,
    // Ground. `Ditch` is the rank bottom of a dry one.
    Earth, Soil, Dung, Straw, Grass, Yard, Road, Ditch, Corn, Tilth, Greens, Water, Snow,
    Leaves, Needles, Fronds, Ivy, Sprouts, Flowers,
}

impl Finish {
    /// A roof of earth is turfed, and one of stone is a plastered terrace or dome.
    pub fn of_roof(material: Material) -> Finish {
        match material {
            Material::Tile => Finish::Tile,
            Material::Thatch => Finish::Thatch,
            Material::Timber => Finish::Shingle,
            Material::Earth => Finish::Turf,
            Material::Stone => Finish::Plaster,
            Material::Slate | Material::Iron => Finish::Slate,
        }
    }

    /// Its pattern, and the metres in which that repeats.
    pub fn pattern(self) -> (Pattern, f32) {
        use Finish::*;
        const WHOLE: f32 = Pattern::REPEAT_M;
        match self {
            Masonry => (Pattern::Ashlar, WHOLE),
            Paving => (Pattern::Flags, WHOLE),
            Rubble => (Pattern::Rubble, WHOLE),
            Cobbles => (Pattern::Cobbles, WHOLE),
            Chequer => (Pattern::Chequer, WHOLE),
            Stone | Marble | Iron | Steel | Copper | Gold | Clay | Bone | Bread | Meat => (Pattern::Pitted, WHOLE),
            Rock => (Pattern::Crag, WHOLE),
            Planks | Oak => (Pattern::Boards, WHOLE),
            Logs => (Pattern::Boards, 1.6 * WHOLE),
            Beam | Deal => (Pattern::Grain, WHOLE),
            Bark => (Pattern::Fibres, WHOLE),
            Wicker => (Pattern::Weave, WHOLE / 3.0),
            HalfTimber => (Pattern::Frame, 6.0),
            Thatch => (Pattern::Thatch, WHOLE),
            Slate | Tile | Shingle => (Pattern::Tiles, WHOLE),
            Cloth => (Pattern::Stripes, WHOLE),
            Banner | Charge | Homespun | Linen | Sacking | Madder | Woad | Weld | Sage | Plum => {
                (Pattern::Folds, WHOLE)
            }
            Wool | Fur | Needles | Fronds => (Pattern::Fibres, WHOLE / 2.0),
            Earth | Soil | Dung | Yard | Road | Soot | Ash => (Pattern::Soil, WHOLE),
            Straw => (Pattern::Straw, WHOLE),
            Grass | Turf | Ditch => (Pattern::Grass, WHOLE),
            Corn | Tilth => (Pattern::Furrows, WHOLE),
            Water => (Pattern::Ripples, WHOLE),
            Leaves | Ivy | Greens | Sprouts | Flowers => (Pattern::Foliage, WHOLE),
            Plaster | Gloom | Glass | Skin | Leather | Blood | Fire | Flame | Snow => (Pattern::Mottle, WHOLE),
        }
    }

    pub fn glows(self) -> bool {
        matches!(self, Finish::Fire | Finish::Flame)
    }

    /// How strong its highlights are, from 0 to 1.
    pub fn gloss(self) -> f32 {
        match self {
            Finish::Steel | Finish::Gold | Finish::Glass | Finish::Copper => 1.0,
            Finish::Iron | Finish::Clay | Finish::Marble | Finish::Meat => 0.4,
            _ => 0.0,
        }
    }
}
