//! Who may deploy where.

use escalade_castle::{Castle, Ward};
use escalade_navgraph::{Field, SpotId};
use escalade_terrain::Terrain;

use crate::{BattleRules, Kind, Setup, Side};

/// Nobody is deployed on the ground's very edge, so that a unit has room to form there.
const MARGIN_M: f64 = 3.0;
/// The ground this near to the keep is the garrison's to the last.
const BY_THE_KEEP_M: f64 = 4.5;
/// An attacker who holds a ward forms up no nearer than this to the next wall or to the keep.
const FROM_THE_NEXT_M: f64 = 10.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Zone {
    Nobody,
    /// A side's end of a field, or for the attacker all that is far from the walls.
    Of(Side),
    /// Between the walls and the attacker's ground, where the garrison joins a relief.
    BeforeTheWalls,
    /// Behind so many walls, counting the keep's as the last. In a `yard`, there is room to form up against the next.
    Within {
        walls: u8,
        yard: bool,
    },
}

/// For each spot.
#[derive(Debug)]
pub(crate) struct Zones(Vec<Zone>);

impl Zones {
    pub fn new(castle: Option<&Castle>, terrain: &Terrain, field: &Field, rules: &BattleRules) -> Zones {
        let inside = field.bounds().grown(-MARGIN_M);
        let muster =
            |ward: &Ward| field.nearest_ground(ward.muster, FROM_THE_NEXT_M, |it| field.spot(it).ward == Some(ward.id));
        let musters: Vec<_> = castle.iter().flat_map(|castle| &castle.wards).map(muster).collect();
        let zone = |id: SpotId| {
            let (spot, at) = (field.spot(id), field.spot(id).plan());
            let is_open = spot.is_ground() && inside.contains(at);
            let is_beyond = |ward: &Ward, metres: f64| {
                !ward.outline.bounds().grown(metres).contains(at) || ward.outline.signed_distance(at) >= metres
            };
            let Some(castle) = castle else {
                let north_m = at.y - inside.centre().y;
                // Nobody forms up in a ford or on a bridge.
                let is_back = north_m.abs() >= (rules.apart_m / 2.0).min(inside.size().y / 3.0);
                return (is_open && is_back && terrain.earthwork_at(at).is_none())
                    .then_some(Zone::Of(if north_m < 0.0 { Side::Attacker } else { Side::Defender }));
            };
            let Some(ward) = spot.ward else {
                let is_far = || castle.wards.iter().all(|ward| is_beyond(ward, rules.from_walls_m));
                return is_open.then(|| if is_far() { Zone::Of(Side::Attacker) } else { Zone::BeforeTheWalls });
            };
            let (keep, is_last) = (castle.refuge(), ward.index() + 1 == castle.wards.len());
            let keep_m = if spot.is_ground() && is_last { keep.footprint.signed_distance(at) } else { f64::MAX };
            let is_keeps = spot.piece == Some(keep.id) || keep_m <= BY_THE_KEEP_M;
            let yard = musters[ward.index()].is_some_and(|muster| field.share_ground(id, muster))
                && keep_m >= FROM_THE_NEXT_M
                && castle.wards[ward.index() + 1..].iter().all(|next| is_beyond(next, FROM_THE_NEXT_M));
            let walls = 1 + if is_keeps { castle.wards.len() } else { ward.index() } as u8;
            (spot.is_ground() || spot.floor_kind().is_some()).then_some(Zone::Within { walls, yard })
        };
        Zones((0..field.spots().len()).map(|spot| zone(SpotId::at(spot)).unwrap_or(Zone::Nobody)).collect())
    }

    pub fn is_ground_of(&self, side: Side, spot: SpotId) -> bool {
        self.0.get(spot.index()) == Some(&Zone::Of(side))
    }

    #[inline]
    pub fn admit(&self, setup: &Setup, side: Side, spot: SpotId) -> bool {
        let (held, is_out) = (setup.before.held_wards, setup.kind == Kind::Sally && setup.before.objective.is_none());
        match (self.0.get(spot.index()).copied().unwrap_or(Zone::Nobody), side) {
            (Zone::Of(owner), _) => side == owner,
            (Zone::BeforeTheWalls, Side::Defender) => is_out,
            (Zone::Within { walls, .. }, Side::Defender) => !is_out && u32::from(walls) > held,
            (Zone::Within { walls, yard }, Side::Attacker) => yard && u32::from(walls) <= held,
            (Zone::BeforeTheWalls | Zone::Nobody, _) => false,
        }
    }
}
