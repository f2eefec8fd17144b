//! What can be drawn with. The palette says how each pen paints.

use escalade_castle::PlotKind;
use escalade_scenery::Finish;
use strum::{Display, EnumString, VariantArray, VariantNames};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantArray, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Look {
    /// Ink and watercolour.
    #[default]
    Colour,
    /// Black ink on white, with hatching for shade.
    Print,
}

/// How brightly a face is lit, in a few steps so that like faces share a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tone(i8);

impl Tone {
    const STEPS: f64 = 4.0;

    /// From -1, in full shade, to 1, in full sun.
    pub fn of(light: f64) -> Tone {
        Tone((light.clamp(-1.0, 1.0) * Tone::STEPS).round() as i8)
    }

    pub fn is_dark(self) -> bool {
        self.0 < -1
    }

    pub fn is_marked(self) -> bool {
        self.0.abs() > 2
    }

    /// From 0, in full shade, to 1.
    pub(super) fn share(self) -> f64 {
        (f64::from(self.0) / Tone::STEPS + 1.0) / 2.0
    }
}

/// In the order of painting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[rustfmt::skip]
pub enum Pen {
    Paper,
    // The lie of the land.
    Meadow, Lush, Parched, WoodFloor, Sunlit, Shaded, Unsurveyed, Contour, IndexContour, RockTop, DitchBed, Lawn, Tufts,
    Field(PlotKind), Furrow, Scuffed, Trodden, Bank, Water, Shallows(u8), ShoreLine(u8), Ripples, Deep, Sheen, Shore,
    GroundShadow, Slant, Cleft, Crag(Tone), CragShade, Crack, Boulder, Hachure, Rim,
    RoadEdge, Road, Rut, Grit, Footpath, Veil,
    // What is built.
    Shadow, Heap, Pit, Outline, Ledge, Stone, Broken(Tone), Timber, Paving, Flags, Boards, Turf, Sand, Earth, Dust,
    Mottle(bool), Joint, Plank, Step, TimberStep, Gloom(u8), Tread, Newel, Arrow, Shade,
    Hoarding, HoardingPlank, Parapet, MerlonEdge, Merlon, Stake, StakeTip, Debris, Splinter, Scar, Ivy,
    Slope(Finish, Tone), Course, TileJoint, Straws, RoofShade, Hip, Ridge(Finish), Finial,
    // What stands on a floor. A thing's solids are painted from the lowest up.
    Fitting, Wood, Soot, Thing(u8, Finish), LeafShade, LeafEdge, Leaves, LeafLight, Needles, Sprig, Below,
    // What a floor plan cuts through.
    CutStone, CutTimber, CutScar, Opening, Glazing, Leaf, Bars, Ghost, Dark(bool), Glow, Grid,
    // Lettering, and the margin.
    Halo, ContourHalo, Plate, Disc, SecretDisc, Rule, HeavyRule, Gilt, Ink, Rubric, WaterInk, ContourInk, Reversed,
    // Within patterns.
    Blade, Speck, Ripple, Hatch,
}

impl Pen {
    /// How far from the shore each line that follows it lies, the furthest first.
    pub const SHORE_LINES: [f64; 4] = [21.0, 13.0, 7.2, 3.2];
}
