//! What still lies ahead of those who have got in.

use escalade_base::text::listed;
use escalade_castle::{BuildingUse, End, FloorKind, Ward};
use escalade_terrain::DVec2;

use super::{Scout, WayInKind};
use crate::Place;
use crate::place::buildings;
use crate::secrets::watch::wall_round_name;

const EARSHOT_M: f64 = 30.0;

impl Scout<'_> {
    pub(super) fn beyond(&self, kind: WayInKind, at: DVec2, leads_to: Place) -> String {
        let castle = self.castle;
        let (ward, at) = match (leads_to, leads_to.piece(castle).and_then(|piece| piece.ward)) {
            (Place::Ward(id), _) => (castle.ward(id), at),
            (place, ward) => (ward.map_or(&castle.wards[0], |id| castle.ward(id)), place.point(castle)),
        };
        let mut told = Vec::new();
        // The sentries of a gate that has been opened for the party are no danger to it.
        let is_passed = |place: Place| {
            matches!(kind, WayInKind::Porter | WayInKind::Postern)
                && place.piece(castle).is_some_and(|piece| piece.footprint.signed_distance(at) < 0.5)
        };
        let sentries = self.sentries(at).filter(|(post, _)| !is_passed(post.place));
        if let Some((post, metres)) = sentries.min_by(|a, b| a.1.total_cmp(&b.1)) {
            let distance = if metres < 1.0 { "close by".to_owned() } else { format!("{metres:.0} m off") };
            told.push(format!("Nearest night sentry: {distance}, at {}.", post.name(castle)));
        }
        if let Some(round) = self.patrols.iter().find(|patrol| patrol.name == wall_round_name(ward)) {
            told.push(format!("Patrol: every {} minutes.", round.every_minutes));
        }
        let kennels = buildings(castle, BuildingUse::Kennels).filter(|_| !castle.facts.ruin);
        let dogs = kennels
            .map(|piece| (piece, piece.footprint.signed_distance(at)))
            .find(|(_, off_m)| (1.0..EARSHOT_M).contains(off_m));
        told.extend(dogs.map(|(piece, off_m)| format!("Dogs: {off_m:.0} m off, in {}.", self.name(piece))));
        let (keep, gates) = (self.name(castle.refuge()), self.gates_to_keep(ward));
        told.push(match leads_to.piece(castle) {
            Some(piece) if piece.id == castle.refuge().id => format!("It leads straight into {keep}."),
            _ if gates.is_empty() => format!("Gates before {keep}: none."),
            _ => format!("Gates before {keep}: {}.", listed(&gates)),
        });
        if ward.id == castle.inner_ward().id && leads_to.piece(castle).is_some_and(|it| it.length().is_some()) {
            told.extend(
                self.room_off_the_walk()
                    .map(|room| format!("The wall walk ends at a door into {}.", room.name(castle))),
            );
        }
        told.join(" ")
    }

    /// The room of the keep that has a door on to the wall.
    fn room_off_the_walk(&self) -> Option<Place> {
        let castle = self.castle;
        castle.parts_of(castle.refuge().id).find_map(|part| match part.door()?.way.ends {
            [End::Floor(outer), End::Floor(inner)] if castle.part(outer).floor()?.kind == FloorKind::Walk => {
                Some(Place::Floor(inner))
            }
            _ => None,
        })
    }

    /// The gates on the shortest way from a ward's yard to the keep's.
    fn gates_to_keep(&self, from: &Ward) -> Vec<String> {
        let castle = self.castle;
        let mut reached = vec![(from.id, Vec::new())];
        let mut next = 0;
        while let Some((ward, gates)) = reached.get(next).cloned() {
            if ward == castle.inner_ward().id {
                return gates;
            }
            for (piece, gate) in castle.gates() {
                let step = (gate.axis[1] - gate.axis[0]).normalize_or_zero();
                let sides = [gate.axis[0] - step, gate.axis[1] + step].map(|end| castle.ward_at(end).map(|it| it.id));
                let other = if sides[0] == Some(ward) { sides[1] } else { sides[0].filter(|_| sides[1] == Some(ward)) };
                if let Some(other) = other.filter(|other| reached.iter().all(|(seen, _)| seen != other)) {
                    reached.push((other, [&gates[..], &[self.name(piece)]].concat()));
                }
            }
            next += 1;
        }
        Vec::new()
    }
}
