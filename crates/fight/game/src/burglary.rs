//! A party's raid, from the castle's own ways in, watch and locks.

use escalade_base::least;
use escalade_battle::{Arrival, Battlefield, Burglary, Entry, Gear, Lock, Setup, Side, Stash};
use escalade_castle::{Castle, STOREY_M};
use escalade_lore::{LockGrade, Lore, Place, Watch, WayIn, WayInKind};
use escalade_navgraph::Footing;
use escalade_rules::{Men, Role, Unit};
use escalade_terrain::{DVec2, DVec3};

/// What a raid needs of a castle's lore.
#[derive(Clone, Debug)]
pub struct RaidPlan {
    prize: (String, DVec3),
    /// Each with whether it comes out on a floor, and not in a yard.
    ways: Vec<(Entry, bool)>,
    /// Each without its keys, and then the beds that those are by.
    locks: Vec<(Lock, Vec<DVec3>)>,
    watch: Vec<Round>,
    /// Where those who are asleep come out.
    quarters: Vec<DVec2>,
}

/// A patrol, or sentries, who have one stop.
#[derive(Clone, Debug)]
struct Round {
    name: String,
    men: u32,
    stops: Vec<DVec3>,
}

fn point(castle: &Castle, place: Place) -> DVec3 {
    let level_m = place.floor(castle).map(|floor| floor.level_m).or(place.piece(castle).map(|piece| piece.base_m));
    let at = place.point(castle);
    at.extend(level_m.unwrap_or_else(|| castle.terrain.height_at(at)))
}

fn way_words(kind: WayInKind) -> &'static str {
    match kind {
        WayInKind::Breach => "through a breach",
        WayInKind::Garderobe => "up the garderobe chute",
        WayInKind::Cliff => "up the cliff",
        WayInKind::Water => "across the water",
        WayInKind::Path => "by the rock path",
        WayInKind::Postern => "by the back gate",
        WayInKind::Stakes => "under the rotten stakes",
        WayInKind::Porter => "past the porter",
        WayInKind::Cart => "under the carrier's load",
        WayInKind::Tunnel => "by the sally tunnel",
        WayInKind::Window => "by a window",
        WayInKind::Drain => "up a drain",
        WayInKind::Guise => "by the gate, on a pretext",
        WayInKind::Unwatched => "over the unwatched wall",
    }
}

fn entry(castle: &Castle, way: &WayIn) -> (Entry, bool) {
    /// From a tunnel's mouth to where a party has room behind it.
    const WITHIN_M: f64 = 3.0;
    let (inside, piece) = (point(castle, way.leads_to), way.leads_to.piece(castle));
    let (at, is_on_a_floor) = match (way.kind, piece, way.leads_to) {
        (WayInKind::Tunnel, ..) => (way.at.move_towards(inside.truncate(), WITHIN_M).extend(inside.z), true),
        (_, Some(wall), _) if wall.length().is_some() => (way.at.extend(wall.top_m()), true),
        (WayInKind::Window, _, Place::Floor(_)) => (inside, true),
        (WayInKind::Window, ..) => (way.at.extend(inside.z + STOREY_M), true),
        (_, None, _) => (way.at.extend(inside.z), false),
        _ => (inside, false),
    };
    (Entry { how: way_words(way.kind).into(), at }, is_on_a_floor)
}

impl RaidPlan {
    /// For the `prize` at a place. None if there is no way in.
    pub fn of(castle: &Castle, lore: &Lore, (prize, place): (String, Place)) -> Option<RaidPlan> {
        let secrets = &lore.secrets;
        let posts = secrets.posts.iter().filter(|post| post.by_night > 0).map(|post| Round {
            name: format!("Watch at {}", post.name(castle)),
            men: post.by_night,
            stops: vec![post.point(castle).extend(point(castle, post.place).z)],
        });
        let door = |place: Place| {
            let door = place.piece(castle).and_then(|piece| Some(piece.door()?.extend(piece.base_m)));
            door.unwrap_or_else(|| point(castle, place))
        };
        let patrols = secrets.patrols.iter().filter(|patrol| patrol.watch == Watch::Night).map(|patrol| Round {
            name: patrol.name.clone(),
            men: patrol.men,
            stops: patrol.stops.iter().map(|stop| door(stop.place)).collect(),
        });
        let locks = secrets.locks.iter().map(|lock| {
            let turns = match lock.grade {
                LockGrade::Simple => 2,
                LockGrade::Good => 5,
                LockGrade::Masterly => 12,
            };
            let beds = lock.holders.iter().map(|&holder| point(castle, lore.person(holder).by_night));
            (Lock { doors: lock.doors.clone(), turns, keys: Vec::new() }, beds.collect())
        });
        (!secrets.ways_in.is_empty()).then(|| RaidPlan {
            prize: (prize, point(castle, place)),
            ways: secrets.ways_in.iter().map(|way| entry(castle, way)).collect(),
            locks: locks.collect(),
            watch: posts.chain(patrols).collect(),
            quarters: lore.garrison.stations.iter().map(|it| door(it.quarters).truncate()).collect(),
        })
    }

    /// Takes the watch out of the garrison, and leaves the rest in bed until the alarm calls them.
    pub(crate) fn lay(&self, site: &Battlefield, setup: &mut Setup) {
        const ASTRAY_M: f64 = 60.0;
        let (Some(castle), field) = (site.castle(), &site.field) else { return };
        let yards: Vec<_> =
            castle.wards.iter().filter_map(|ward| field.nearest_ground(ward.muster, ASTRAY_M, |_| true)).collect();
        let in_a_yard = |at: DVec2| {
            let is_yard =
                |spot| field.spot(spot).ward.is_some() && yards.iter().any(|&yard| field.share_ground(yard, spot));
            let usual = castle.inner_ward().muster.extend(castle.inner_ward().level_m);
            field.nearest_ground(at, ASTRAY_M, is_yard).map_or(usual, |spot| field.spot(spot).at)
        };
        let floors = field.built_spots().map(|spot| field.spot(spot)).filter(|spot| spot.ward.is_some());
        let floors = floors.filter_map(|spot| match spot.footing {
            Footing::Floor(floor, _) if castle.part(floor).stands() => Some(Stash { floor, at: spot.at }),
            _ => None,
        });
        let floors: Vec<Stash> = floors.collect();
        let on_a_floor = |&at: &DVec3| least(floors.iter().copied(), |it| it.at.distance_squared(at));
        let Some(prize_at) = on_a_floor(&self.prize.1) else { return };
        let ways = self.ways.iter().map(|(way, is_on_a_floor)| {
            let floor = on_a_floor(&way.at).filter(|_| *is_on_a_floor);
            Entry { at: floor.map_or_else(|| in_a_yard(way.at.truncate()), |floor| floor.at), ..way.clone() }
        });
        let keyed = |(lock, beds): &(Lock, Vec<DVec3>)| Lock {
            keys: beds.iter().filter_map(on_a_floor).collect(),
            ..lock.clone()
        };

        let (garrison, mut watch, mut rounds) = (&mut setup.armies.defender.units, Vec::new(), Vec::new());
        for Round { name, men, stops } in &self.watch {
            let largest = garrison.iter_mut().max_by_key(|unit| unit.men.of(Role::Soldier));
            if let Some(unit) = largest.filter(|unit| unit.men.of(Role::Soldier) >= *men && unit.heads() > *men) {
                unit.men.set(Role::Soldier, unit.men.of(Role::Soldier) - men);
                watch.push(Unit { name: name.clone(), men: Men::led(*men), superior: None, ..unit.clone() });
                rounds.push(stops.clone());
            }
        }
        let sleepers = (0..garrison.len()).map(|nth| {
            let step = [Burglary::HORN, Burglary::ROUSED][nth % 2];
            let quarters = self.quarters.get(nth % self.quarters.len().max(1)).copied();
            let at = in_a_yard(quarters.unwrap_or(castle.inner_ward().muster)).truncate();
            Arrival { side: Side::Defender, units: nth..nth + 1, turn: 1 + step, at, facing: DVec2::Y }
        });
        setup.before.arrivals = sleepers.collect();
        garrison.extend(watch);
        setup.gear = Gear::default();
        setup.before.burglary = Some(Burglary {
            prize: self.prize.0.clone(),
            prize_at,
            ways: ways.collect(),
            watch: rounds,
            locks: self.locks.iter().map(keyed).collect(),
        });
    }
}
