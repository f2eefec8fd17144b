//! The height that each ward is levelled to.

use escalade_castle::{Layout, STOREY_M, WardId};
use escalade_terrain::geometry::mm;
use escalade_terrain::{Ground, Polygon};

use super::rock;
use crate::draft::{Draft, Fit, Misfit};
use crate::shapes::{compass, grid_within, paces, span};

/// The deepest cut or fill that a ward may need without a rock.
pub const GREATEST_FILL_M: f64 = 8.0;
/// Country whose heights differ by more than this, within sight of the castle, is hill country.
const HILLY_M: f64 = 35.0;

/// The natural ground of one ward.
struct Lie {
    /// The least level at which the wall still stands well above the ground outside.
    floor_m: f64,
    low_m: f64,
    high_m: f64,
    wanted_m: f64,
}

impl Lie {
    fn of(ground: &Ground, outline: &Polygon, wall_height_m: f64) -> Lie {
        let along =
            |line: &Polygon| span(line.edges().flat_map(|(a, b)| paces(a, b, 6.0)).map(|p| ground.height_at(p)));
        let yard: Vec<f64> = grid_within(outline, 8).map(|point| ground.height_at(point)).collect();
        let mean_m = yard.iter().sum::<f64>() / yard.len().max(1) as f64;
        // Measured well inside the wall, which may stand on a brink or a bank.
        let low_m = along(&outline.offset(-6.0)).0;
        let floor_m = along(&outline.offset(3.0)).1 - wall_height_m / 4.0;
        Lie { floor_m, low_m, high_m: span(yard).1, wanted_m: mean_m.min(low_m + GREATEST_FILL_M / 2.0).max(floor_m) }
    }
}

pub fn settle(draft: &mut Draft, greatest_fill_m: f64) -> Fit<()> {
    let ground = &draft.terrain.ground;
    let (low_m, high_m) = span(compass(12).flat_map(|way| [0.0, 180.0].map(|out_m| ground.height_at(way * out_m))));
    draft.rise_m = if high_m - low_m > HILLY_M { 8.0 } else { 6.0 };
    let lies: Vec<_> = draft.wards.iter().map(|w| Lie::of(ground, &w.outline, draft.choices.wall_height_m)).collect();
    let ringed = matches!(draft.layout, Layout::Rings | Layout::Enclosed);
    let tier = |i: usize| draft.tier(WardId::at(i));

    // Wards at the foot step up by whole storeys, so that their walks meet floors.
    let mut levels = vec![if tier(0) == 0 { lies[0].wanted_m } else { rock_top_m(draft, &lies) }];
    for (i, lie) in lies.iter().enumerate().skip(1) {
        let storeys = if ringed { 0.0 } else { ((lie.wanted_m - levels[i - 1]) / STOREY_M).round().clamp(0.0, 2.0) };
        let rise_m = if draft.steps_up(WardId::at(i)) { draft.rise_m } else { 0.0 };
        levels.push(levels[i - 1] + if tier(i) > 0 { rise_m } else { storeys * STOREY_M });
    }
    let on_field = lies.iter().zip(&levels).enumerate().take(if ringed { 1 } else { usize::MAX });
    let short_m = on_field.map(|(i, (lie, level_m))| lie.floor_m + if tier(i) > 0 { 4.0 } else { 0.0 } - level_m);
    let lift_m = span(short_m).1.max(0.0);
    for (i, lie) in lies.iter().enumerate() {
        let level_m = levels[i] + lift_m;
        if draft.tier(WardId::at(i)) == 0 && (level_m - lie.low_m).max(lie.high_m - level_m) > greatest_fill_m {
            return Err(Misfit::Steep);
        }
        draft.wards[i].level_m = mm(level_m);
    }
    Ok(())
}

/// The level of the outermost ward, where that is on the rock: every rim shows some face, even on the uphill side.
fn rock_top_m(draft: &Draft, lies: &[Lie]) -> f64 {
    let tier = f64::from(draft.tier(WardId(0)));
    let hull = Polygon::hull_of(draft.wards.iter().map(|ward| &ward.outline));
    let foot = hull.offset(rock::apron_m(draft) + (tier - 1.0) * rock::TERRACE_M);
    let high_m = span(foot.edges().flat_map(|(a, b)| paces(a, b, 10.0)).map(|p| draft.terrain.ground.height_at(p))).1;
    (high_m + tier * draft.rise_m).max(lies[0].high_m + 1.0) - ((high_m - lies[0].low_m) / 2.0).clamp(0.0, 3.0)
}
