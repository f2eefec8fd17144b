//! How every pen paints in each look.

use std::sync::LazyLock;

use escalade_castle::PlotKind;
use escalade_scenery::{Finish, Palette, rgb};
use escalade_terrain::Climate;
use glam::Vec3;

use super::paint::{Fill, Paint, Pattern, Rgb, fill, line, mix, pattern, seamless};
use super::{Look, Pen, Tone};

const INK: Rgb = 0x2b2118;
const PAPER: Rgb = 0xf4ecd6;
const RED: Rgb = 0x8f2a1e;
const SHADE: Rgb = 0x1d2140;
const WATER: Rgb = 0x7fb0bd;
const BLACK: Rgb = 0x000000;
const WHITE: Rgb = 0xffffff;

fn hex(colour: Vec3) -> Rgb {
    let [red, green, blue] = (colour * 255.0).round().to_array().map(|channel| channel as u8);
    Rgb::from_be_bytes([0, red, green, blue])
}

/// A roof's colour, in shade or in sun.
fn slope(colour: Vec3, tone: Tone) -> Rgb {
    mix(hex(colour * 0.7), hex((colour * 1.12).lerp(Vec3::ONE, 0.14)), tone.share())
}

impl Pen {
    pub(super) fn paint(self, look: Look, palette: &Palette) -> Option<Paint> {
        let paint = match self {
            Pen::Slope(finish, tone) => seamless(slope(palette.seen(finish), tone)),
            Pen::Ridge(finish) => fill(slope(palette.seen(finish), Tone::of(0.75))).edged(INK, 0.7),
            Pen::Thing(_, finish) => fill(hex(palette.seen(finish).lerp(Vec3::ONE, 0.08))).edged(INK, 0.55),
            _ => self.shifted(self.in_colour(), palette),
        };
        if look == Look::Colour { Some(paint) } else { self.in_print(paint) }
    }

    /// The washes below are those of a temperate summer and pale stone. Each follows a finish of the palette away from
    /// that, wholly or in part.
    fn shifted(self, paint: Paint, palette: &Palette) -> Paint {
        static USUAL: LazyLock<Palette> = LazyLock::new(|| Palette::wild(Climate::Temperate));
        let (finish, share) = match self {
            Pen::Meadow | Pen::Lawn | Pen::RockTop | Pen::DitchBed | Pen::Turf | Pen::ContourHalo => {
                (Finish::Grass, 0.62)
            }
            Pen::Lush | Pen::WoodFloor | Pen::Blade => (Finish::Grass, 0.9),
            Pen::Field(PlotKind::Corn) => (Finish::Corn, 0.8),
            Pen::Field(_) => (Finish::Tilth, 0.8),
            Pen::Road | Pen::Trodden | Pen::Scuffed | Pen::Bank | Pen::Earth => (Finish::Road, 0.8),
            Pen::Water | Pen::Shallows(_) | Pen::ShoreLine(_) | Pen::Deep => (Finish::Water, 0.8),
            Pen::Leaves | Pen::LeafShade | Pen::LeafLight => (Finish::Leaves, 0.9),
            Pen::Crag(_) | Pen::Boulder => (Finish::Rock, 0.8),
            Pen::Merlon | Pen::Broken(_) | Pen::Debris | Pen::Fitting | Pen::Paving | Pen::Heap => {
                (Finish::Masonry, 0.7)
            }
            Pen::Stone | Pen::Parapet => (Finish::Masonry, 0.4),
            Pen::Timber | Pen::Hoarding | Pen::Stake | Pen::Wood | Pen::Splinter => (Finish::Planks, 0.8),
            _ => return paint,
        };
        let shifted = |colour: Rgb| hex(rgb(colour) + (palette.seen(finish) - USUAL.seen(finish)) * share);
        let fill = if let Fill::Colour(colour) = paint.fill { Fill::Colour(shifted(colour)) } else { paint.fill };
        Paint { fill, stroke: paint.stroke.map(|it| if it == INK { it } else { shifted(it) }), ..paint }
    }

    #[allow(clippy::too_many_lines, reason = "it is a table of colours")]
    fn in_colour(self) -> Paint {
        match self {
            Pen::Paper | Pen::Reversed => fill(PAPER),
            Pen::Meadow => fill(0xbcc58a),
            Pen::Lush => fill(0x6f9655).faint(0.06),
            Pen::Parched => fill(0xefe2a2).faint(0.1),
            Pen::WoodFloor => fill(0x5c7a45).faint(0.3),
            Pen::Sunlit => fill(0xfff8cf).faint(0.07),
            Pen::Shaded => fill(0x2c4038).faint(0.04),
            Pen::Unsurveyed => fill(PAPER).faint(0.6),
            Pen::Contour => line(0x7b5c2e, 0.6).faint(0.45),
            Pen::IndexContour => line(0x7b5c2e, 1.1).faint(0.6),
            Pen::RockTop => fill(0xc2c493),
            Pen::DitchBed => fill(0x9ba472),
            Pen::Lawn => fill(0xc3cd90),
            Pen::Tufts => pattern(Pattern::Tufts),
            Pen::Field(PlotKind::Corn) => fill(0xe6cf7c).faint(0.62),
            Pen::Field(PlotKind::Beans) => fill(0x8aa85a).faint(0.5),
            Pen::Field(_) => fill(0xb89868).faint(0.55),
            Pen::Furrow => line(0x6e5a38, 0.6).faint(0.4),
            Pen::Deep => fill(0x3f7f9f).faint(0.06),
            Pen::Sheen => fill(0xdcefe8).faint(0.06),
            Pen::Cleft => fill(0x63563f),
            Pen::Scuffed => line(0xd8cfa0, 7.0).faint(0.55),
            Pen::Trodden => fill(0xe6d6aa),
            Pen::Bank => line(0xd9d0a2, 7.0),
            Pen::Water => fill(WATER),
            Pen::Shallows(step) => line(mix(WATER, 0xc2dcd6, f64::from(step + 1) / 4.5), shore_width(step)),
            Pen::ShoreLine(step) => line(mix(WATER, 0x47788c, f64::from(step + 2) / 8.0), shore_width(step) + 1.2),
            Pen::Ripples => pattern(Pattern::Ripples),
            Pen::Shore => line(0x2f4750, 1.2),
            Pen::GroundShadow => fill(SHADE).faint(0.26),
            Pen::Slant => fill(0x5d5a2a).faint(0.2),
            Pen::Veil => fill(PAPER).faint(0.42),
            Pen::Boulder => fill(0xc8bb9c).edged(INK, 0.7),
            Pen::Crag(tone) => seamless(mix(0x786a58, 0xe3d3ae, tone.share())),
            Pen::CragShade => line(0x44341f, 0.5).faint(0.5),
            Pen::Crack => line(0x44341f, 0.8).faint(0.8),
            Pen::Hachure => fill(0x45391f).faint(0.8),
            Pen::Rim => line(INK, 1.4),
            Pen::RoadEdge => line(0x6e5a38, 1.5).faint(0.75),
            Pen::Road => fill(0xebdcb2),
            Pen::Rut => line(0x9c8252, 0.7).faint(0.5).dashed("23 5 9 7 41 4"),
            Pen::Grit => pattern(Pattern::Grit),
            Pen::Footpath => line(0x5d4728, 1.2).dashed("4 3"),
            Pen::Shadow => fill(SHADE).faint(0.34),
            Pen::Heap => fill(0xb3ab8e),
            Pen::Outline => line(INK, 3.5),
            Pen::Ledge => line(INK, 1.0).faint(0.55),
            Pen::Broken(tone) => seamless(mix(0x8d867a, 0xd6cebc, tone.share())),
            Pen::Ivy => fill(0x66864a).edged(0x34492a, 0.5),
            Pen::Arrow => line(INK, 0.9),
            Pen::Stone => seamless(0x8f887e),
            Pen::Timber => seamless(0x84603a),
            Pen::Paving => seamless(0xcac3b4),
            Pen::Flags => seamless(0xe6dfcd),
            Pen::Boards => seamless(0xdcbf8f),
            Pen::Turf => seamless(0xa9c07c),
            Pen::Sand => seamless(0xecd9a4),
            Pen::Joint => line(INK, 0.5).faint(0.24),
            Pen::Plank => line(0x5a3a18, 0.5).faint(0.36),
            Pen::Earth => seamless(0xcdb98e),
            Pen::Dust => pattern(Pattern::Grit),
            Pen::Pit => fill(0x1f2b30),
            Pen::Below => fill(PAPER).faint(0.42),
            Pen::Mottle(true) => fill(0x4a3820).faint(0.09),
            Pen::Mottle(false) => fill(WHITE).faint(0.16),
            Pen::Gloom(_) => fill(SHADE).faint(0.12),
            Pen::TimberStep => fill(0xd3ab74).edged(INK, 0.8),
            Pen::Newel | Pen::Finial => fill(0xd8cfb8).edged(INK, 0.8),
            Pen::Step => fill(0xe3dccb).edged(INK, 0.8),
            Pen::Tread => line(INK, 0.6),
            Pen::Shade => fill(SHADE).faint(0.26),
            Pen::RoofShade => fill(SHADE).faint(0.08),
            Pen::Hoarding => seamless(0xa87a48),
            Pen::HoardingPlank => line(INK, 0.5).faint(0.6),
            Pen::Parapet => fill(0x5f574e),
            Pen::MerlonEdge => line(INK, 1.2),
            Pen::Merlon => fill(0xece6d8).edged(0xece6d8, 0.15),
            Pen::StakeTip => fill(0xe6c894),
            Pen::Stake => fill(0xb98c56).edged(INK, 0.8),
            Pen::Debris => fill(0xd5cebf).edged(INK, 0.7),
            Pen::Splinter => fill(0x84603a).edged(INK, 0.6),
            Pen::Scar => line(INK, 1.1),
            Pen::Course => line(INK, 0.5).faint(0.36),
            Pen::TileJoint => line(INK, 3.0).faint(0.26).dashed(".5 3.7"),
            Pen::Straws => line(0x4f3814, 0.55).faint(0.45),
            Pen::Hip => line(INK, 0.95),
            Pen::Fitting => fill(0xbab3a6).edged(INK, 0.7),
            Pen::Wood => fill(0xb4824c).edged(INK, 0.7),
            Pen::Soot => fill(0x3d352f),
            Pen::Leaves => fill(0x7a9a52),
            Pen::LeafEdge => line(0x27361d, 0.9),
            Pen::Needles => fill(0x567f58).edged(0x27361d, 0.8),
            Pen::Sprig => line(0x27361d, 0.6).faint(0.7),
            Pen::LeafShade => fill(0x54763f),
            Pen::LeafLight => fill(0xd0dc8c).faint(0.5),
            Pen::CutStone => seamless(0x3b342e),
            Pen::CutTimber => seamless(0x6b4725),
            Pen::Opening => fill(0xd9d1be).edged(0x3b342e, 0.5),
            Pen::CutScar => line(PAPER, 0.9),
            Pen::Glazing => line(INK, 0.9),
            Pen::Leaf => fill(0xa9622c).edged(INK, 0.7),
            Pen::Ghost => line(INK, 0.9).faint(0.6).dashed("5 3"),
            Pen::Dark(true) => fill(0x101a48).faint(0.52),
            Pen::Dark(false) => fill(0x5a2848).faint(0.26),
            Pen::Glow => fill(0xffc868).faint(0.15),
            Pen::Grid => line(INK, 0.5).faint(0.28),
            // It is scaled with the letters, whose outlines are 40 units high.
            Pen::Halo => line(PAPER, 8.0).faint(0.75),
            Pen::ContourHalo => line(0xc3ca92, 12.0),
            Pen::Plate => fill(0xfbf6e6).edged(INK, 1.0),
            Pen::Disc => fill(0xfdf8e9).edged(INK, 1.1),
            Pen::SecretDisc => fill(RED).edged(PAPER, 1.2),
            Pen::Rule => line(INK, 0.8),
            Pen::HeavyRule => line(INK, 2.6),
            Pen::Gilt => fill(0xc9a24a).edged(INK, 0.7),
            Pen::Rubric => fill(RED),
            Pen::WaterInk => fill(0x21485c),
            Pen::ContourInk => fill(0x64481f),
            Pen::Blade => line(0x4c6132, 0.7).faint(0.5),
            Pen::Speck => line(0x6e5a38, 0.8).faint(0.4),
            Pen::Ripple => line(0xe4f1ee, 0.8).faint(0.6),
            Pen::Hatch => line(BLACK, 0.55),
            _ => fill(INK),
        }
    }

    /// Washes are left out, lines are black, and all else is white within its outline, but for these.
    fn in_print(self, colour: Paint) -> Option<Paint> {
        Some(match self {
            Pen::Lush | Pen::Parched | Pen::WoodFloor | Pen::Sunlit | Pen::Shaded | Pen::Bank => return None,
            Pen::Field(_) | Pen::Below | Pen::Dark(_) | Pen::Glow | Pen::Deep | Pen::Sheen => return None,
            Pen::LeafLight | Pen::TileJoint | Pen::Gloom(_) | Pen::Mottle(_) | Pen::Slant | Pen::Veil => return None,
            Pen::Shadow | Pen::Shade | Pen::RoofShade | Pen::GroundShadow | Pen::Unsurveyed | Pen::Pit => {
                pattern(Pattern::Hatching)
            }
            Pen::Scuffed => line(BLACK, 1.1).dashed("1 2.5"),
            Pen::Contour | Pen::Joint | Pen::Plank | Pen::Grid | Pen::Furrow => line(BLACK, 0.25),
            Pen::IndexContour | Pen::RoadEdge => line(BLACK, colour.width * 0.7),
            Pen::Course | Pen::Straws | Pen::Rut | Pen::Blade => Paint { dashes: colour.dashes, ..line(BLACK, 0.4) },
            Pen::Shallows(_) | Pen::Halo | Pen::ContourHalo | Pen::CutScar => line(WHITE, colour.width),
            Pen::ShoreLine(step) => line(BLACK, shore_width(step) + 0.5 + 0.2 * f64::from(step)),
            Pen::Stone | Pen::Timber | Pen::Cleft | Pen::CutStone | Pen::CutTimber => seamless(BLACK),
            Pen::Hachure | Pen::Parapet | Pen::Soot | Pen::Bars => fill(BLACK),
            Pen::Ink | Pen::Rubric | Pen::WaterInk | Pen::ContourInk => fill(BLACK),
            Pen::SecretDisc => fill(BLACK).edged(WHITE, colour.width),
            _ => {
                let is_seamless = colour.stroke.map(Fill::Colour) == Some(colour.fill);
                let fill = if let Fill::Colour(_) = colour.fill { Fill::Colour(WHITE) } else { colour.fill };
                let stroke = colour.stroke.map(|_| if is_seamless { WHITE } else { BLACK });
                Paint { fill, stroke, opacity: 1.0, ..colour }
            }
        })
    }
}

/// A stroke along the shore lies half on the land, where it is clipped away.
fn shore_width(step: u8) -> f64 {
    2.0 * Pen::SHORE_LINES[usize::from(step)]
}
