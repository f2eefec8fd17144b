//! The kit: a castle at a wargaming scale, cut up to be printed and set out on a table.

mod cavity;
mod cutting;
mod guide;
mod label;
mod plates;
mod relief;
mod section;
mod walk;

use escalade_base::{Fault, Result};
use escalade_castle::{Castle, Piece};
use escalade_terrain::Polygon;
use strum::VariantArray;

use super::casting::{Hollow, Mould, prism};
use super::solid::Solid;
use super::{Bed, Item, Print};
use section::Section;

/// The thinnest thing that will print, and stand being played with.
const LEAST_MM: f64 = 0.8;
/// No walk is widened by more than this.
const WIDEST_LEDGE_M: f64 = 3.0;
const MOST_ITEMS: usize = 999;

/// The height of the figures, in millimetres.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display, strum::EnumString, strum::VariantArray,
)]
pub enum Scale {
    #[strum(serialize = "6")]
    Mm6,
    #[strum(serialize = "10")]
    Mm10,
    #[strum(serialize = "15")]
    Mm15,
    #[strum(serialize = "28")]
    Mm28,
}

impl Scale {
    /// How many times larger the castle is than the kit.
    pub fn ratio(self) -> f64 {
        [285.0, 160.0, 100.0, 56.0][self as usize]
    }

    pub fn usual_base_mm(self) -> f64 {
        [10.0, 15.0, 20.0, 25.0][self as usize]
    }

    fn mm_per_m(self) -> f64 {
        1000.0 / self.ratio()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Kit {
    pub scale: Scale,
    pub bed: Bed,
    /// The width of a figure's base, which every wall walk is made to take. None is the scale's usual one.
    pub base_mm: Option<f64>,
    /// In place of the scale's own, as a table game has.
    pub ratio: Option<f64>,
}

/// Where an item goes, for the guide.
struct Place {
    /// Items that stand one on another share it.
    section: usize,
    outline: Polygon,
    /// Of its underside, as the castle's heights are counted.
    level_m: f64,
}

impl Kit {
    /// For the usual bed and bases.
    pub fn at(scale: Scale) -> Kit {
        Kit { scale, bed: Bed::default(), base_mm: None, ratio: None }
    }

    pub fn of(self, castle: &Castle) -> Result<Print> {
        self.of_some(castle, &|_| true)
    }

    /// Of the pieces that are `wanted`.
    pub fn of_some(self, castle: &Castle, wanted: &dyn Fn(&Piece) -> bool) -> Result<Print> {
        let mm_per_m = self.mm_per_m();
        let hollow = if self.scale >= Scale::Mm15 { Hollow::All } else { Hollow::UnderRoofs };
        let mould = Mould { castle, least_m: LEAST_MM / mm_per_m, hollow };
        let sections = Section::all(mould, self, self.walk_m(castle)?, wanted);
        let (mut rough, mut places) = (Vec::new(), Vec::new());
        for (place, section) in sections.iter().enumerate() {
            for layer in section.layers(mould, &sections[..place], mm_per_m) {
                let cuts = cutting::to_fit(&layer, self);
                let count = cuts.len();
                for (cut, nth) in cuts.into_iter().zip(1..) {
                    let number = rough.len() + 1;
                    let share = if count > 1 { format!(" ({nth} of {count})") } else { String::new() };
                    let name = format!("{number:03} {}{share}", layer.title);
                    rough.push((name, cut.solid_mm, cut.cavities_mm, number));
                    places.push(Place { section: place, outline: cut.outline, level_m: cut.level_m });
                }
            }
            if rough.len() > MOST_ITEMS {
                return Err(self.too_many());
            }
        }
        let finish =
            |(name, solid, cavities, number): (_, _, Vec<_>, _)| Item::new(name, &finished(solid, &cavities, number));
        let items: Vec<Item> = rough.into_iter().map(finish).collect();
        if items.is_empty() {
            return Err(Fault::new("there is nothing here to print", "pick something that stands above the ground")
                .field("building"));
        }
        let (guide, plates) = (Some(guide::svg(&castle.name, self, &items, &places)), plates::of(&items, self.bed));
        Ok(Print { title: castle.name.clone(), ratio: self.ratio(), items, plates, guide })
    }

    fn ratio(self) -> f64 {
        self.ratio.unwrap_or(self.scale.ratio())
    }

    fn mm_per_m(self) -> f64 {
        1000.0 / self.ratio()
    }

    fn base_mm(self) -> f64 {
        self.base_mm.unwrap_or(self.scale.usual_base_mm())
    }

    /// The clear width that every walk must have.
    fn walk_m(self, castle: &Castle) -> Result<f64> {
        let base_mm = self.base_mm();
        if !base_mm.is_finite() || base_mm <= 0.0 {
            return Err(Fault::new(format!("a base cannot be {base_mm} mm wide"), "give millimetres, such as 25"));
        }
        let walks = castle.parts.iter().filter_map(|part| walk::Walk::of(castle, part));
        let widest_m = walks.map(|walk| walk.clear_m()).fold(f64::MAX, f64::min) + WIDEST_LEDGE_M;
        let most_mm = |scale: Scale| (widest_m * scale.mm_per_m()).floor();
        if base_mm <= most_mm(self.scale) {
            return Ok(base_mm / self.mm_per_m());
        }
        let larger = Scale::VARIANTS.iter().find(|&&scale| base_mm <= most_mm(scale));
        Err(Fault::new(
            format!("at {} mm scale the walks cannot be widened to take bases of {base_mm} mm", self.scale),
            format!(
                "ask for bases of {} mm or less{}",
                most_mm(self.scale),
                larger.map(|scale| format!(", or for a kit of {scale} mm scale")).unwrap_or_default()
            ),
        )
        .suggest("base", Some(most_mm(self.scale)))
        .suggest("kit", larger))
    }

    fn too_many(self) -> Fault {
        let smaller = Scale::VARIANTS.iter().rfind(|&&scale| scale < self.scale);
        Fault::new(
            format!("at {} mm scale, on a bed of {} mm, the kit has over {MOST_ITEMS} items", self.scale, self.bed),
            format!(
                "give a larger bed{}",
                smaller.map(|scale| format!(", or try {scale} mm scale")).unwrap_or_default()
            ),
        )
        .field("bed")
        .suggest("kit", smaller)
    }
}

/// Numbered, and hollow but for a pillar over the number. It stays solid if the hollows would cut it in two.
fn finished(solid: Solid, cavities: &[cavity::Cavity], number: usize) -> Solid {
    let (solid, pad) = label::engraved(solid, number);
    if cavities.is_empty() {
        return solid;
    }
    let pillar = pad.map(|pad| Solid::of(&prism(&pad, -50.0, solid.extent().1.z + 50.0)));
    let hollows = Solid::sum(cavities.iter().map(|it| Solid::round(it.iter().copied()))).less(&Solid::sum(pillar));
    let mut lumps = solid.clone().less(&hollows).lumps(1.0);
    lumps.pop().filter(|_| lumps.is_empty()).unwrap_or(solid)
}
