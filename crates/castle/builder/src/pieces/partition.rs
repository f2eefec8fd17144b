//! Dividing one storey of a long building into rooms.

use escalade_castle::RoomUse;
use escalade_tradition::Label;

use crate::shell::Storey;

const SHORTEST_SIDE_ROOM_M: f64 = 2.7;
const LONGEST_SIDE_ROOM_M: f64 = 5.0;
const SHORTEST_MAIN_ROOM_M: f64 = 4.8;
/// Enough for a dais, a hearth and a board.
const SHORTEST_HALL_M: f64 = 7.5;
/// A main room that is longer than this gives up its ends to spare rooms.
const LONGEST_MAIN_ROOM_M: f64 = 18.0;
/// From the middle of a partition to the nearest door or stair.
const CLEAR_M: f64 = 0.3;

/// Takes side rooms off the ends of `span`, each time from the end that is further from the way in.
///
/// `labels` begins with the main room. `ways` gives the middle and the half width of each door or stair along the
/// span; the first stays in the main room.
pub fn divide((mut from_m, mut to_m): (f64, f64), labels: &[Label], spare: &[Label], ways: &[(f64, f64)]) -> Storey {
    let (length_m, mut partitions, mut main) = (to_m - from_m, Vec::new(), 0);
    let usual_m = (length_m / (labels.len() as f64 + 2.0)).clamp(SHORTEST_SIDE_ROOM_M, LONGEST_SIDE_ROOM_M);
    let shortest_m = if labels[0].1 == RoomUse::Hall { SHORTEST_HALL_M } else { SHORTEST_MAIN_ROOM_M };
    let least_main_m = (0.4 * length_m).clamp(shortest_m, LONGEST_MAIN_ROOM_M - LONGEST_SIDE_ROOM_M);
    let way_in = ways.first().map_or(from_m.midpoint(to_m), |way| way.0);
    let is_clear = |at_m: f64| ways.iter().all(|(middle_m, half_m)| (middle_m - at_m).abs() > half_m + CLEAR_M);
    while partitions.len() + 1 < labels.len()
        || (to_m - from_m > LONGEST_MAIN_ROOM_M && partitions.len() + 1 < labels.len() + spare.len())
    {
        let sizes = [usual_m, usual_m + 1.1, usual_m - 1.1, usual_m + 2.2];
        let sizes = || {
            sizes.into_iter().filter(|&size_m| size_m >= SHORTEST_SIDE_ROOM_M && to_m - from_m - size_m >= least_main_m)
        };
        let low = sizes().map(|size_m| from_m + size_m).find(|&at_m| at_m < way_in && is_clear(at_m));
        let high = sizes().map(|size_m| to_m - size_m).find(|&at_m| at_m > way_in && is_clear(at_m));
        match (low, high) {
            (Some(at_m), _) if high.is_none() || way_in - from_m > to_m - way_in => {
                partitions.insert(main, at_m);
                (from_m, main) = (at_m, main + 1);
            }
            (_, Some(at_m)) => {
                partitions.insert(main, at_m);
                to_m = at_m;
            }
            _ => break,
        }
    }
    let mut rooms: Vec<Label> = labels[1..].iter().chain(spare).take(partitions.len()).cloned().collect();
    rooms.insert(main, labels[0].clone());
    Storey { rooms, partitions, main }
}
