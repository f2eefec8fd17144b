//! Furniture and props on paper: the outlines of their larger solids, from above.

use escalade_scenery::{Palette, Shape, Solid, Standing};
use escalade_terrain::{DVec2, dvec2};

use crate::draw::{Layers, Pen, SHADOW};

/// Anything smaller on the paper is left out.
const LEAST_UNITS: f64 = 3.2;

pub fn draw(layers: &mut Layers, standing: &Standing, palette: &Palette) {
    let (thing, least_m) = (&standing.thing, layers.view.metres(LEAST_UNITS));
    if thing.kind.is_trifle() || thing.width_m.max(thing.depth_m) < least_m {
        return;
    }
    let mut solids = standing.solids(palette);
    solids.retain(|solid| {
        let size = solid.size.truncate();
        solid.shape != Shape::Stain && size.max_element() > least_m && size.element_product() > least_m * least_m * 0.7
    });
    for (nth, solid) in solids.iter().enumerate() {
        let is_under = |other: &Solid| other.top_m() > solid.top_m() && covers(other, solid);
        if solids[nth + 1..].iter().any(is_under) {
            continue;
        }
        let (height_m, outline) = (solid.top_m() - standing.level_m, outline(solid));
        if height_m > 0.4 && solid.size.truncate().min_element() > 2.0 * least_m {
            let shift = SHADOW * height_m.min(2.5) * 0.6;
            layers.pen(Pen::Shade).polygon(&outline.iter().map(|&corner| corner + shift).collect::<Vec<_>>());
        }
        let path = layers.pen(Pen::Thing((height_m * 50.0).clamp(0.0, 255.0) as u8, solid.finish));
        match solid.shape {
            Shape::Box | Shape::Pad | Shape::Rod | Shape::Ridge | Shape::Lens => path.polygon(&outline),
            _ if (solid.size.x - solid.size.y).abs() < 0.05 => path.circle(solid.foot.truncate(), solid.size.x / 2.0),
            _ => path.blob(&outline),
        };
        if solid.shape == Shape::Ridge {
            path.segment(outline[0].midpoint(outline[3]), outline[1].midpoint(outline[2]));
        }
    }
}

fn outline(solid: &Solid) -> Vec<DVec2> {
    let corners: &[[f64; 2]] = match solid.shape {
        Shape::Lens => &[[-1.0, 0.0], [-0.45, -0.9], [0.45, -0.9], [1.0, 0.0], [0.45, 0.9], [-0.45, 0.9]],
        Shape::Box | Shape::Pad | Shape::Rod | Shape::Ridge => &[[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]],
        _ => &[[-1.1, 0.0], [-0.55, -1.0], [0.55, -1.0], [1.1, 0.0], [0.55, 1.0], [-0.55, 1.0]],
    };
    let placed =
        |&[x, y]: &[f64; 2]| solid.foot.truncate() + solid.axis.rotate(dvec2(x, y) * solid.size.truncate() / 2.0);
    corners.iter().map(placed).collect()
}

/// Whether one solid's box holds the other's.
fn covers(upper: &Solid, lower: &Solid) -> bool {
    let within = |corner: DVec2| {
        let from = corner - upper.foot.truncate();
        dvec2(upper.axis.dot(from), upper.axis.perp_dot(from)).abs().cmple(upper.size.truncate() / 2.0 + 0.01).all()
    };
    matches!(upper.shape, Shape::Box | Shape::Pad | Shape::Ridge) && outline(lower).into_iter().all(within)
}
