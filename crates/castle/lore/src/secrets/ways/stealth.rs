//! Ways in that go over, under or round the wall.

use escalade_base::{Stream, least, most};
use escalade_castle::{BuildingUse, Guard, Length, Part, Piece, PieceKind, RoadKind, RoomUse};
use escalade_terrain::DVec2;
use escalade_terrain::geometry::{along, path_length};

use super::{Chance, Scout, WayInKind, metres};
use crate::Place;
use crate::place::{nearest, stands};
use crate::prose::{Compass, the};
use crate::walls::{self, Outside};

/// From a wall's centre line to clear ground outside it.
const TO_THE_FOOT_M: f64 = 2.5;

impl Scout<'_> {
    /// The candidate that is farthest from any sentry.
    fn loneliest<T>(&self, candidates: impl Iterator<Item = T>, point: impl Fn(&T) -> DVec2) -> Option<T> {
        most(candidates, |it| self.sentries(point(it)).map(|(_, off_m)| off_m).fold(f64::MAX, f64::min))
    }

    /// The loneliest of the outer lengths that pass a test, with what lies outside it.
    fn length(&self, wanted: impl Fn(&Piece) -> bool) -> Option<(&Piece, DVec2, Outside)> {
        let lengths = walls::outer_lengths(self.castle).filter(|(piece, _)| wanted(piece));
        let (piece, length) = self.loneliest(lengths, |(_, length)| walls::middle(length))?;
        Some((piece, walls::middle(length), self.outside(length)))
    }

    fn outside(&self, length: &Length) -> Outside {
        Outside::of(self.castle, walls::middle(length) + length.outward() * TO_THE_FOOT_M, length.outward())
    }

    pub(super) fn garderobe(&self) -> Option<Chance> {
        let castle = self.castle;
        let (piece, walk) = castle.pieces.iter().find_map(|piece| match piece.kind {
            PieceKind::Garderobe { walk } => Some((piece, castle.piece(walk))),
            _ => None,
        })?;
        let (at, outward) = (piece.footprint.centroid(), walk.length()?.outward());
        let foot = at + outward * TO_THE_FOOT_M;
        let outside = Outside::of(castle, foot, outward);
        let slots = vec![("place", self.name(piece)), ("height", metres(walk.top_m() - outside.foot_m))];
        let is_a_way_in = castle.ward_at(foot).is_none() && stands(castle, piece) && stands(castle, walk);
        let leads_to = Place::Piece(walk.id);
        is_a_way_in.then(|| Chance { kind: WayInKind::Garderobe, at, leads_to, slots, measured: outside.told() })
    }

    /// From a building that has slops to be rid of, under an outer wall that is near it.
    pub(super) fn drain(&self, stream: &mut Stream) -> Option<Chance> {
        use BuildingUse::{GreatStable, Kennels, Kitchens, Menagerie, Stables};
        const LONGEST_M: f64 = 25.0;
        let castle = self.castle;
        let is_wet = |piece: &&Piece| {
            [Kitchens, Stables, GreatStable, Kennels, Menagerie].iter().any(|&it| piece.is_building(it))
        };
        let runs = castle.pieces.iter().filter(is_wet).flat_map(|building| {
            let walls =
                walls::outer_lengths(castle).filter(|(wall, _)| wall.ward == building.ward && stands(castle, wall));
            walls.map(move |(_, length)| {
                (building, length, building.footprint.centroid().distance(walls::middle(length)))
            })
        });
        let mut runs: Vec<_> = runs.filter(|run| run.2 < LONGEST_M).collect();
        stream.shuffle(&mut runs);
        let (building, length, run_m) = runs.pop()?;
        Some(Chance {
            kind: WayInKind::Drain,
            at: walls::middle(length),
            leads_to: Place::Piece(building.id),
            slots: vec![("length", metres(run_m + TO_THE_FOOT_M))],
            measured: self.outside(length).told(),
        })
    }

    /// An opening of an upper room that looks out over the foot of the walls.
    pub(super) fn slit(&self, stream: &mut Stream) -> Option<Chance> {
        const LOWEST_M: f64 = 3.0;
        let castle = self.castle;
        let walls = castle.parts.iter().filter(|part| part.stands()).filter_map(Part::wall);
        let mut slits: Vec<_> = walls.flat_map(|wall| &wall.slits).collect();
        stream.shuffle(&mut slits);
        slits.into_iter().find_map(|slit| {
            let (at, leads_to) = (slit.mouth.truncate(), Place::Floor(slit.floor));
            let (foot, piece) = (at + slit.outward * TO_THE_FOOT_M, leads_to.piece(castle)?);
            leads_to.room(castle).filter(|room| ![RoomUse::Strongroom, RoomUse::Cell].contains(&room.purpose))?;
            let is_a_defence = matches!(piece.kind, PieceKind::Tower { .. } | PieceKind::Keep { .. });
            let is_open =
                || castle.ward_at(foot).is_none() && castle.pieces.iter().all(|it| !it.footprint.contains(foot));
            let outside = (is_a_defence && is_open()).then(|| Outside::of(castle, foot, slit.outward))?;
            let slots = vec![
                ("side", Compass::of(slit.outward).to_string()),
                ("height", metres(slit.mouth.z - outside.foot_m)),
            ];
            let chance = Chance { kind: WayInKind::Window, at, leads_to, slots, measured: outside.told() };
            (slit.mouth.z - outside.foot_m > LOWEST_M).then_some(chance)
        })
    }

    pub(super) fn unbuilt(&self, guard: Guard) -> Option<Chance> {
        let castle = self.castle;
        let middles = castle.unbuilt.iter().filter(|gap| gap.guarded_by == guard).map(|gap| {
            let (ward, (at, direction)) = (castle.ward(gap.ward), along(&gap.line, path_length(&gap.line) / 2.0));
            let outward =
                if ward.outline.contains(at + direction.perp()) { -direction.perp() } else { direction.perp() };
            (ward, at, outward)
        });
        let (ward, at, outward) = self.loneliest(middles, |middle| middle.1)?;
        let outside = Outside::of(castle, at - outward, outward);
        let mut slots = vec![("place", walls::whereabouts(castle, ward, at))];
        let (kind, measured) = match guard {
            Guard::Cliff => {
                let lowest = (1..15).map(|step| castle.terrain.height_at(at + outward * f64::from(step)));
                slots.push(("height", metres(ward.level_m - lowest.fold(ward.level_m, f64::min))));
                (WayInKind::Cliff, (outside.water_m > 0.0).then(|| "The climb starts from a boat.".to_owned()))
            }
            Guard::Water => {
                let lowest = (1..8).map(|step| Outside::of(castle, at + outward * f64::from(step), outward).foot_m);
                let height_m = ward.level_m - lowest.fold(ward.level_m, f64::min);
                let climb = format!("A climb of {} leads from the water to {}.", metres(height_m), the(&ward.name));
                (WayInKind::Water, (height_m > 1.0).then_some(climb))
            }
        };
        Some(Chance { kind, at, leads_to: Place::Ward(ward.id), slots, measured: measured.unwrap_or_default() })
    }

    pub(super) fn path(&self) -> Option<Chance> {
        let castle = self.castle;
        let paths = castle.roads.iter().filter(|road| road.kind == RoadKind::Path);
        let (foot, head) =
            self.loneliest(paths.filter_map(|road| Some((*road.path.first()?, *road.path.last()?))), |ends| ends.1)?;
        let (kind, slots) = (WayInKind::Path, vec![("side", self.side(foot).to_string())]);
        if let Some(ward) = castle.ward_at(head) {
            let measured = format!("It comes out in {}.", the(&ward.name));
            return Some(Chance { kind, at: head, leads_to: Place::Ward(ward.id), slots, measured });
        }
        let lengths = walls::outer_lengths(castle).filter(|(piece, _)| stands(castle, piece));
        let wall = nearest(castle, lengths.map(|(piece, _)| Place::Piece(piece.id)), head)?;
        let measured = format!(
            "From its head it is {} to {}, whose top is {} higher.",
            metres(wall.point(castle).distance(head)),
            wall.name(castle),
            metres(wall.piece(castle)?.top_m() - castle.terrain.height_at(head)),
        );
        Some(Chance { kind, at: wall.point(castle), leads_to: wall, slots, measured })
    }

    pub(super) fn stakes(&self, stream: &mut Stream) -> Option<Chance> {
        let castle = self.castle;
        let share = stream.below(3) as u32;
        let (piece, at, outside) = self.length(|piece| {
            matches!(piece.kind, PieceKind::Palisade(_)) && piece.id.0 % 3 == share && stands(castle, piece)
        })?;
        let (leads_to, slots) = (Place::Ward(piece.ward?), vec![("place", self.name(piece))]);
        Some(Chance { kind: WayInKind::Stakes, at, leads_to, slots, measured: outside.told() })
    }

    pub(super) fn unwatched(&self) -> Option<Chance> {
        let (piece, at, outside) = self.length(|piece| stands(self.castle, piece))?;
        let slots = vec![("place", self.name(piece)), ("height", metres(piece.top_m() - outside.foot_m))];
        Some(Chance {
            kind: WayInKind::Unwatched,
            at,
            leads_to: Place::Piece(piece.id),
            slots,
            measured: outside.told(),
        })
    }

    /// Where there is no wall to get over: into the refuge itself, on the side that is farthest from its door.
    pub(super) fn window(&self) -> Chance {
        let (refuge, [door, _]) = (self.castle.refuge(), self.castle.entrance().1);
        let middles = refuge.footprint.edges().map(|(a, b)| a.midpoint(b));
        let at = most(middles, |middle| middle.distance(door)).unwrap_or(door);
        let side = Compass::of(at - refuge.footprint.centroid());
        let slots = vec![("side", side.to_string()), ("height", metres((refuge.height_m / 2.0).max(2.0)))];
        Chance { kind: WayInKind::Window, at, leads_to: Place::Piece(refuge.id), slots, measured: String::new() }
    }

    /// The gap that is easiest to reach, and the one that is farthest from it.
    pub(super) fn breaches(&self) -> Vec<Chance> {
        let castle = self.castle;
        let gaps: Vec<_> = walls::outer_lengths(castle).filter(|(piece, _)| !stands(castle, piece)).collect();
        let toil = |outside: Outside| outside.rock_m + outside.water_m;
        let Some(&easiest) = least(&gaps, |gap| toil(self.outside(gap.1))) else { return Vec::new() };
        let apart = |gap: &(&Piece, &Length)| walls::middle(gap.1).distance(walls::middle(easiest.1));
        let farthest = most(gaps, apart).unwrap_or(easiest);
        let chances = [easiest, farthest].into_iter().filter_map(|(piece, length)| {
            let (at, leads_to) = (walls::middle(length), Place::Ward(piece.ward?));
            let (slots, measured) = (vec![("place", self.name(piece))], self.outside(length).told());
            Some(Chance { kind: WayInKind::Breach, at, leads_to, slots, measured })
        });
        chances.collect()
    }
}

impl Outside {
    /// A sentence, or nothing if the ground is open.
    fn told(&self) -> String {
        const WIDE_M: f64 = 40.0;
        let mut steps = Vec::new();
        match self.water_m {
            WIDE_M.. => steps.push("a boat or a long swim".to_owned()),
            1.0.. => steps.push(format!("a swim of {:.0} m", self.water_m)),
            _ => {}
        }
        steps.extend(self.ditch.then(|| "a scramble through the dry ditch".to_owned()));
        steps.extend((self.rock_m > 0.0).then(|| format!("{:.0} m of sheer climbing", self.rock_m)));
        if steps.is_empty() { String::new() } else { format!("Getting there takes {}.", steps.join(", then ")) }
    }
}
