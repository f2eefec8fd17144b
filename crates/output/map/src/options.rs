//! What a caller may choose.

use escalade_castle::Castle;
use escalade_scenery::{Ambience, Palette};
use escalade_terrain::{DVec2, Terrain};

use crate::Look;
use crate::draw::Svg;

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub look: Look,
    pub ambience: Ambience,
    /// Rules squares of 1.5 m over the map, counted from 0, 0.
    pub grid: bool,
    /// Leaves the secrets out: trip steps, secret doors and all behind them, traps, the strongroom's name and contents,
    /// the marks and the seed.
    pub players: bool,
    /// Stands under the title, in place of a line made from the castle's facts.
    pub subtitle: Option<String>,
    /// A whole `<svg>` element with a `viewBox` and no size of its own. It is trusted, and copied in as it is.
    pub arms: Option<String>,
    pub marks: Vec<Mark>,
    /// Gives all that is drawn for a part `data-part="ID"`, and adds the heap that each standing wall would leave,
    /// with `data-rubble="ID"` and `display="none"`. A page can then show the castle falling.
    pub part_ids: bool,
    /// Leaves the title, key and scale out, for a viewer that has its own. Their room is left.
    pub blank_margin: bool,
}

impl Options {
    /// A blank drawing in the colours of this ground and castle.
    pub(crate) fn svg(&self, terrain: &Terrain, castle: Option<&Castle>) -> Svg {
        let palette = castle.map_or_else(|| Palette::wild(terrain.ground.climate), |it| Palette::of(it, self.ambience));
        Svg::in_colours(self.look, palette)
    }
}

/// A secret that the castle's parts do not show.
#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    pub kind: MarkKind,
    pub at: DVec2,
    /// The floor plan that shows it, or none for all of them. The map from above shows every mark.
    pub storey: Option<i8>,
    pub name: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MarkKind {
    /// Lettered from A in the order given, and named in the key.
    CovertWay,
    GuardPost,
}

/// The side of a square, which stands for 5 ft.
pub const SQUARE_M: f64 = 1.5;
