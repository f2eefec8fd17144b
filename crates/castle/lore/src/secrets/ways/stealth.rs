//! Ways in that go over, under or round the wall.

use escalade_base::text::capitalised;
use escalade_base::{Stream, least, most};
use escalade_castle::{Guard, Length, Piece, PieceKind, RoadKind};
use escalade_terrain::DVec2;
use escalade_terrain::geometry::{along, path_length};

use super::{Chance, Scout, WayInKind};
use crate::Place;
use crate::place::{nearest, stands};
use crate::prose::{Compass, the};
use crate::walls::{self, Outside};

/// From a wall's centre line to clear ground outside it.
const TO_THE_FOOT_M: f64 = 2.5;

impl Scout<'_> {
    /// The candidate that is farthest from any sentry.
    fn loneliest<T>(&self, candidates: impl Iterator<Item = T>, point: impl Fn(&T) -> DVec2) -> Option<T> {
        most(candidates, |it| self.sentries(point(it)).map(|(_, metres)| metres).fold(f64::MAX, f64::min))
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
        let how = format!(
            "The chute of {} opens at the foot of the {} wall. {}Inside it is a climb of {:.0} m, with back and knees \
             against the sides and no room for armour. The seat lifts, and the door gives on to {}.",
            self.name(piece),
            self.side(at),
            outside.told(),
            walk.top_m() - outside.foot_m,
            self.name(walk),
        );
        let is_a_way_in = castle.ward_at(foot).is_none() && stands(castle, piece) && stands(castle, walk);
        is_a_way_in.then_some(Chance { kind: WayInKind::Garderobe, at, leads_to: Place::Piece(walk.id), how })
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
        let gap = format!("There is no wall {}", walls::whereabouts(castle, ward, at));
        let yard = the(&ward.name);
        let (kind, how) = match guard {
            Guard::Cliff => {
                let lowest = (1..15).map(|metres| castle.terrain.height_at(at + outward * f64::from(metres)));
                let height_m = ward.level_m - lowest.fold(ward.level_m, f64::min);
                let swim = if outside.water_m > 0.0 { ", starting from a boat" } else { "" };
                let how = format!(
                    "{gap}, where the cliff is trusted to serve. It is {height_m:.0} m high, and a crack runs up it that \
                     one good climber could follow{swim}. A rope let down brings the rest straight into {yard}."
                );
                (WayInKind::Cliff, how)
            }
            Guard::Water => {
                let lowest = (1..8).map(|metres| Outside::of(castle, at + outward * f64::from(metres), outward).foot_m);
                let height_m = ward.level_m - lowest.fold(ward.level_m, f64::min);
                let ashore = match height_m > 1.0 {
                    true => format!("lie under the bank. A climb of {height_m:.0} m leads"),
                    false => "land there and walk".to_owned(),
                };
                let how = format!(
                    "{gap}, where the water is trusted to serve. A swimmer, or a boat with muffled oars, can {ashore} \
                     straight into {yard}."
                );
                (WayInKind::Water, how)
            }
        };
        Some(Chance { kind, at, leads_to: Place::Ward(ward.id), how })
    }

    pub(super) fn path(&self) -> Option<Chance> {
        let castle = self.castle;
        let paths = castle.roads.iter().filter(|road| road.kind == RoadKind::Path);
        let (foot, head) =
            self.loneliest(paths.filter_map(|road| Some((*road.path.first()?, *road.path.last()?))), |ends| ends.1)?;
        let start = format!("A footpath climbs the {} side of the rock, well away from the road.", self.side(foot));
        if let Some(ward) = castle.ward_at(head) {
            let how = format!("{start} It comes out in {}.", the(&ward.name));
            return Some(Chance { kind: WayInKind::Path, at: head, leads_to: Place::Ward(ward.id), how });
        }
        let lengths = walls::outer_lengths(castle).filter(|(piece, _)| stands(castle, piece));
        let wall = nearest(castle, lengths.map(|(piece, _)| Place::Piece(piece.id)), head)?;
        let how = format!(
            "{start} From its head it is {:.0} m to {}, whose top is {:.0} m higher: a long throw for a grapple.",
            wall.point(castle).distance(head),
            wall.name(castle),
            wall.piece(castle)?.top_m() - castle.terrain.height_at(head),
        );
        Some(Chance { kind: WayInKind::Path, at: wall.point(castle), leads_to: wall, how })
    }

    pub(super) fn stakes(&self, stream: &mut Stream) -> Option<Chance> {
        let castle = self.castle;
        let share = stream.below(3) as u32;
        let (piece, at, outside) = self.length(|piece| {
            matches!(piece.kind, PieceKind::Palisade(_)) && piece.id.0 % 3 == share && stands(castle, piece)
        })?;
        let how = format!(
            "Three stakes of {} have rotted through at the ground, and swing aside like a curtain. {}The gap takes one \
             person at a time, on hands and knees.",
            self.name(piece),
            outside.told(),
        );
        Some(Chance { kind: WayInKind::Stakes, at, leads_to: Place::Ward(piece.ward?), how })
    }

    pub(super) fn unwatched(&self) -> Option<Chance> {
        let (piece, at, outside) = self.length(|piece| stands(self.castle, piece))?;
        let how = format!(
            "No part of the outer wall is farther from a night sentry than {}, on the {} side. {}From its foot to the \
             walk is {:.0} m, by rope and grapple.",
            self.name(piece).replacen("the wall", "the stretch", 1),
            self.side(at),
            outside.told(),
            piece.top_m() - outside.foot_m,
        );
        Some(Chance { kind: WayInKind::Unwatched, at, leads_to: Place::Piece(piece.id), how })
    }

    /// Where there is no wall to get over: into the refuge itself, on the side that is farthest from its door.
    pub(super) fn window(&self) -> Chance {
        let (refuge, [door, _]) = (self.castle.refuge(), self.castle.entrance().1);
        let middles = refuge.footprint.edges().map(|(a, b)| a.midpoint(b));
        let at = most(middles, |middle| middle.distance(door)).unwrap_or(door);
        let how = format!(
            "On the {} side of {}, out of sight of the way in, a window {:.0} m up has lost its bars. A rope and grapple \
             will reach it, and anyone without armour can squeeze through.",
            Compass::of(at - refuge.footprint.centroid()),
            self.name(refuge),
            (refuge.height_m / 2.0).max(2.0),
        );
        Chance { kind: WayInKind::Window, at, leads_to: Place::Piece(refuge.id), how }
    }

    /// The gap that is easiest to reach, and the one that is farthest from it.
    pub(super) fn breaches(&self) -> Vec<Chance> {
        let castle = self.castle;
        let gaps: Vec<_> = walls::outer_lengths(castle).filter(|(piece, _)| !stands(castle, piece)).collect();
        let toil = |outside: Outside| outside.rock_m + outside.water_m;
        let Some(&easiest) = least(&gaps, |gap| toil(self.outside(gap.1))) else { return Vec::new() };
        let apart = |gap: &(&Piece, &Length)| walls::middle(gap.1).distance(walls::middle(easiest.1));
        let farthest = most(gaps, apart).unwrap_or(easiest);
        let manners = [
            "The rubble is grown over with grass, and is quiet underfoot.",
            "The rubble is loose, and anyone who hurries on it will be heard.",
        ];
        let ends = [easiest, farthest].into_iter().zip(manners);
        let chances = ends.filter_map(|((piece, length), manner)| {
            let how = format!("{} is down. {}{manner}", capitalised(&self.name(piece)), self.outside(length).told());
            Some(Chance { kind: WayInKind::Breach, at: walls::middle(length), leads_to: Place::Ward(piece.ward?), how })
        });
        chances.collect()
    }
}

impl Outside {
    /// A sentence and a space, or nothing if the ground is open.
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
        if steps.is_empty() { String::new() } else { format!("Getting there takes {}. ", steps.join(", then ")) }
    }
}
