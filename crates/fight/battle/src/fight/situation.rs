//! The facts of an attack, read off the field.

use escalade_castle::{FloorKind, StairKind};
use escalade_navgraph::{Footing, LaneKind, SpotId};
use escalade_rules::{Cover, Face, Fighters, Fired, Formation, Height, Place, Role, Woods};
use escalade_terrain::DVec2;

use crate::{Battle, FixtureKind, Kind, Load, Nerve, Unit};

/// A man this much higher than another is on another level, unless both stand on the ground.
const LEVEL_M: f64 = 0.6;
/// On a stair, one step up is enough.
const STEP_M: f64 = 0.15;

impl Battle<'_> {
    /// What is true of all of a unit's men, wherever each stands.
    pub(crate) fn fighters(&self, unit: &Unit) -> Fighters {
        let profile = self.profile(unit);
        let doings = unit.doings;
        let command = match self.state.officers(unit).next() {
            _ if profile.listed.hero => profile.listed.command,
            Some(senior) if Some(senior) == profile.listed.men.senior() => profile.listed.command,
            Some(Role::SubCommander) | None => 0,
            Some(_) => profile.listed.command.saturating_sub(1),
        };
        Fighters {
            formation: unit.formation,
            ranks: unit.ranks(),
            led: unit.led,
            command,
            fired: match (doings.shot, doings.point_blank) {
                (false, _) => Fired::No,
                (true, false) => Fired::Yes,
                (true, true) => Fired::PointBlank,
            },
            disorganised: unit.is_disorganised(),
            moved: doings.moved,
            retiring: doings.retiring,
            routing: unit.nerve == Nerve::Routing,
            cover: match unit.load {
                Some(Load::Ram | Load::Tower) => Cover::Engine,
                Some(Load::Mantelets) => Cover::Mantelet,
                _ => Cover::None,
            },
            ..profile.fighters
        }
    }

    /// One of those men, where he stands.
    pub(super) fn standing(&self, mut man: Fighters, spot: SpotId) -> Fighters {
        let field = &self.site.field;
        man.place = match field.spot(spot).footing {
            Footing::Ground(woods) => {
                man.woods = [Woods::None, Woods::Light, Woods::Dense][woods as usize];
                let is_by_a_fixture = self.state.fixtures.at(spot).is_some_and(|it| it.kind <= FixtureKind::Tent);
                if man.cover == Cover::None && (is_by_a_fixture || self.site.is_sheltered(spot)) {
                    man.cover = Cover::Natural;
                }
                Place::Open
            }
            Footing::Floor(_, FloorKind::Walk | FloorKind::Deck) => Place::WallWalk,
            Footing::Floor(_, FloorKind::KillingPassage) => Place::KillingPassage,
            Footing::Floor(_, FloorKind::Room | FloorKind::Passage) => Place::Indoors,
            Footing::Floor(_, FloorKind::Court) | Footing::None => Place::Open,
            Footing::Lane(lane) => match field.lane(lane).kind {
                LaneKind::Climb(at) if self.has_tower(at) => Place::SiegeTower,
                LaneKind::Climb(_) => Place::Ladder,
                LaneKind::Stair { kind, trip_step, .. } => {
                    man.trip_step = trip_step;
                    if kind == StairKind::Spiral { Place::SpiralStair } else { Place::Stair }
                }
                LaneKind::Doorway => Place::Indoors,
                LaneKind::Breach(_) => {
                    man.cover = Cover::Natural;
                    Place::Open
                }
                _ => Place::Open,
            },
        };
        if !field.spot(spot).is_ground() || self.state.kind == Kind::Raid {
            (man.formation, man.ranks) = (Formation::Loose, 1);
        }
        man
    }

    /// How a man on one spot strikes one on another.
    pub(super) fn height(&self, from: SpotId, at: SpotId) -> Height {
        let (from, at) = (self.site.field.spot(from), self.site.field.spot(at));
        let drop_m = from.at.z - at.at.z;
        let (least_m, higher, lower) = if from.is_ground() && at.is_ground() {
            (self.site.battle_rules.slope * from.plan().distance(at.plan()), Height::Downhill, Height::Uphill)
        } else {
            let is_stair = |lane| matches!(self.site.field.lane(lane).kind, LaneKind::Stair { .. });
            let on_a_stair =
                [from, at].iter().any(|spot| matches!(spot.footing, Footing::Lane(lane) if is_stair(lane)));
            (if on_a_stair { STEP_M } else { LEVEL_M }, Height::Above, Height::Below)
        };
        match drop_m {
            _ if drop_m.abs() <= least_m => Height::Level,
            0.0.. => higher,
            _ => lower,
        }
    }
}

/// The side of a unit that is struck from a direction. Men on walls and indoors face whoever comes.
pub(super) fn face_struck(target: &Unit, in_the_open: bool, toward_attacker: DVec2) -> Face {
    // Ranks are broader than they are deep, so the front takes in more than a quarter of the circle.
    const FRONT: f64 = 0.35;
    const REAR: f64 = -0.7;
    let way = toward_attacker.normalize_or(target.facing);
    match way.dot(target.facing) {
        ahead if ahead >= FRONT || !in_the_open => Face::Front,
        ahead if ahead <= REAR => Face::Rear,
        _ if target.facing.perp_dot(way) > 0.0 => Face::Left,
        _ => Face::Right,
    }
}
