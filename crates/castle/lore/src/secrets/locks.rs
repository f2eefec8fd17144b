//! Which of the castle's real doors are locked, and who has the keys.

use escalade_base::words;
use escalade_castle::{BuildingUse, Castle, Door, DoorKind, End, Part, PartId, PieceKind, RoomUse, Wealth};

use crate::household::holder;
use crate::{Office, Person, PersonId, Place, saved};

saved! {
    /// The doors of one place, which one key opens.
    pub struct Lock {
        pub place: Place,
        pub doors: Vec<PartId>,
        pub grade: LockGrade,
        pub hours: Hours,
        /// Each has a key.
        pub holders: Vec<PersonId>,
    }
}

words! {
    /// How hard a lock is to pick.
    pub enum LockGrade { Simple, Good, Masterly }

    /// When a door is locked.
    pub enum Hours { Always, Night }
}

pub(crate) fn fit(castle: &Castle, household: &[Person]) -> Vec<Lock> {
    let mut locks: Vec<Lock> = Vec::new();
    for (part, door) in castle.parts.iter().filter_map(|part| Some((part, part.door().filter(|door| !door.secret)?))) {
        let Some((place, grade, hours, offices)) = need(castle, part, door) else { continue };
        // Whoever is lodged behind a lock, by a tale or an odd post, is trusted with a key to it.
        let is_behind =
            |room: Place| room == place || room.piece(castle).is_some_and(|it| Place::Piece(it.id) == place);
        let is_trusted =
            grade == LockGrade::Simple || place.room(castle).is_some_and(|room| room.purpose != RoomUse::Cell);
        let lodgers = household.iter().filter(|it| is_trusted && it.office.is_extra() && is_behind(it.by_day));
        let offices = offices.iter().copied().chain(lodgers.map(|it| it.office));
        let holders: Vec<_> = offices.filter_map(|office| holder(household, office)).collect();
        match locks.iter_mut().find(|lock| lock.place == place) {
            Some(lock) => lock.doors.push(part.id),
            None if holders.is_empty() => {}
            None => locks.push(Lock { place, doors: vec![part.id], grade, hours, holders }),
        }
    }
    locks.sort_by_key(|lock| (std::cmp::Reverse(lock.grade), lock.hours, lock.holders.clone()));
    locks
}

/// What a door guards, if it guards anything.
fn need(castle: &Castle, part: &Part, door: &Door) -> Option<(Place, LockGrade, Hours, &'static [Office])> {
    use Hours::*;
    use LockGrade::*;
    use Office::*;
    let piece = castle.piece(part.piece);
    let best = if castle.facts.wealth == Wealth::Poorest { Good } else { Masterly };
    let by_room = door.way.ends.iter().rev().filter_map(|&end| {
        let End::Floor(id) = end else { return None };
        let place = Place::Floor(id);
        Some(match place.room(castle)?.purpose {
            RoomUse::Strongroom => (place, best, Always, &[Castellan, Steward][..]),
            RoomUse::Cell => (place, Good, Always, &[Captain][..]),
            RoomUse::Cellar => (place, Good, Always, &[Castellan][..]),
            _ => return None,
        })
    });
    if let Some(need) = by_room.max_by_key(|need| need.1) {
        return Some(need);
    }
    let whole = Place::Piece(piece.id);
    let is_entrance = door.way.ends.contains(&End::Ground);
    let purpose = match &piece.kind {
        PieceKind::Gate(_) | PieceKind::Barbican { .. } if door.kind == DoorKind::Gate => {
            return Some((whole, Good, Night, &[Porter, Captain]));
        }
        kind if piece.name.is_some() && (matches!(kind, PieceKind::Keep { .. }) || piece.id == castle.refuge().id) => {
            let leads_out = |end: &End| !matches!(end, End::Floor(id) if castle.part(*id).piece == piece.id);
            return door.way.ends.iter().any(leads_out).then_some((whole, Good, Night, &[Castellan, Captain]));
        }
        PieceKind::Building(building) if is_entrance => Some(building.purpose),
        _ => None,
    };
    // A room that people must pass through cannot be kept locked.
    let has_no_other_way =
        |end: End| castle.parts_of(piece.id).flat_map(Part::ways).filter(|way| way.ends.contains(&end)).count() == 1;
    let closet = door.way.ends.into_iter().find_map(|end| match end {
        End::Floor(id) if castle.part(id).piece == piece.id && has_no_other_way(end) => Some(Place::Floor(id)),
        _ => None,
    });
    let room = closet.unwrap_or(whole);
    Some(match (purpose, room.room(castle).map(|room| room.purpose)) {
        (Some(BuildingUse::Storehouse), _) => (whole, Simple, Always, &[Steward, Cook]),
        (Some(BuildingUse::Smithy), _) => (whole, Good, Night, &[Smith]),
        (Some(BuildingUse::Menagerie), _) => (whole, Simple, Always, &[BeastKeeper]),
        (Some(BuildingUse::Mews), _) => (whole, Simple, Night, &[Falconer]),
        (_, Some(RoomUse::Armoury)) if piece.is_building(BuildingUse::Smithy) => (room, Simple, Night, &[Smith]),
        (_, Some(RoomUse::Armoury)) => (room, Good, Always, &[Captain]),
        (_, Some(RoomUse::Library)) => (room, Simple, Night, &[Clerk, Steward]),
        (_, Some(RoomUse::Vestry)) => (room, Simple, Always, &[Chaplain]),
        (_, Some(RoomUse::Pantry)) => (room, Simple, Night, &[Cook, Butler]),
        _ => return None,
    })
}
