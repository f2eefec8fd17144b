use std::collections::BTreeSet;

use escalade_castle::{GateRole, Guard, PieceKind, RoadKind, RoomUse};
use escalade_lore::{Office, Place, Watch, WayInKind};
use escalade_terrain::DVec2;
use escalade_terrain::geometry::distance_to_path;

use crate::castles::{all, lived_in};

#[test]
fn each_way_in_is_one_that_the_plan_offers() {
    let mut kinds = BTreeSet::new();
    for (castle, lore) in all() {
        for way in &lore.secrets.ways_in {
            let mut here = castle.pieces.iter().filter(|piece| piece.footprint.signed_distance(way.at) < 0.1);
            let gap = |guard| {
                castle.unbuilt.iter().any(|gap| gap.guarded_by == guard && distance_to_path(way.at, &gap.line) < 0.1)
            };
            let is_real = match way.kind {
                WayInKind::Cliff => gap(Guard::Cliff),
                WayInKind::Water => gap(Guard::Water),
                WayInKind::Path => castle.roads.iter().any(|road| road.kind == RoadKind::Path),
                WayInKind::Garderobe => here.any(|piece| matches!(piece.kind, PieceKind::Garderobe { .. })),
                WayInKind::Stakes => here.any(|piece| matches!(piece.kind, PieceKind::Palisade(_))),
                WayInKind::Unwatched => here.any(|piece| piece.length().is_some()),
                WayInKind::Breach => here.any(|piece| castle.parts_of(piece.id).any(|part| !part.stands())),
                WayInKind::Postern => {
                    here.any(|it| matches!(&it.kind, PieceKind::Gate(gate) if gate.role != GateRole::Main))
                }
                WayInKind::Window => here.any(|piece| Some(piece) == way.leads_to.piece(castle)),
                WayInKind::Drain => {
                    here.any(|piece| piece.length().is_some()) && way.leads_to.point(castle).distance(way.at) < 25.0
                }
                WayInKind::Tunnel => castle.vaults().is_some() && castle.ward_at(way.at).is_none(),
                WayInKind::Porter | WayInKind::Cart | WayInKind::Guise => {
                    here.any(|piece| piece == castle.entrance().0)
                }
            };
            assert!(is_real && !way.how.contains(" 0 m") && !way.how.contains(" -"), "seed {}: {way:?}", castle.seed);
            kinds.insert(way.kind);
        }
    }
    assert!(kinds.len() >= 11, "{kinds:?}");
}

#[test]
fn the_watch_is_a_third_of_the_garrison_and_patrols_come_home() {
    for (castle, lore) in lived_in() {
        let secrets = &lore.secrets;
        for watch in [Watch::Day, Watch::Night] {
            let patrols: Vec<_> = secrets.patrols.iter().filter(|patrol| patrol.watch == watch).collect();
            let posted = secrets.posts.iter().map(|post| if watch == Watch::Day { post.by_day } else { post.by_night });
            let men: u32 = posted.chain(patrols.iter().map(|patrol| patrol.men)).sum();
            assert!(!patrols.is_empty() && men <= lore.garrison.army.heads().div_ceil(3), "seed {}", castle.seed);
        }
        for patrol in &secrets.patrols {
            let (first, last) = (&patrol.stops[0], patrol.stops.last().unwrap());
            assert!(patrol.stops.is_sorted_by_key(|stop| stop.minute));
            assert!(first.place == last.place && last.minute < patrol.every_minutes, "seed {}", castle.seed);
        }
    }
}

#[test]
fn the_treasure_is_in_the_strongroom_and_the_castellan_has_the_key() {
    for (castle, lore) in lived_in() {
        let place = lore.secrets.treasure.place;
        assert_eq!(place.room(castle).map(|room| room.purpose), Some(RoomUse::Strongroom), "seed {}", castle.seed);
        let lock = |place| lore.secrets.locks.iter().find(|lock| lock.place == place);
        let holders = &lock(place).unwrap_or_else(|| panic!("seed {}", castle.seed)).holders;
        assert_eq!(lore.person(holders[0]).office, Office::Castellan);
        assert!(lock(Place::Piece(castle.entrance().0.id)).is_some(), "seed {}", castle.seed);
    }
}

#[test]
fn nobody_is_told_to_walk_up_a_quay() {
    let mut landings = 0;
    for (castle, lore) in all() {
        for way in lore.secrets.ways_in.iter().filter(|way| way.kind == WayInKind::Water) {
            let Place::Ward(ward) = way.leads_to else { panic!("{way:?}") };
            let about = (0..16).map(|nth| way.at + DVec2::from_angle(f64::from(nth) * 0.4) * 5.0);
            let waters = about.filter_map(|point| castle.terrain.ground.water_at(point));
            let is_sheer = waters.into_iter().any(|water| castle.ward(ward).level_m - water.level_m > 1.5);
            assert!(!is_sheer || way.how.contains("A climb of"), "seed {}: {}", castle.seed, way.how);
            landings += 1;
        }
    }
    assert!(landings > 0);
}
