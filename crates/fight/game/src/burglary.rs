//! A party's raid, from the castle's own ways in, watch and locks.

use escalade_base::Seed;
use escalade_battle::{Arrival, Battlefield, Burglary, Gear, Lock, Setup, Side};
use escalade_castle::Castle;
use escalade_lore::{LockGrade, Lore, Place, Watch, WayInKind};
use escalade_rules::{Men, Role, Unit};
use escalade_terrain::{DVec2, DVec3};

/// What a raid needs of a castle's lore.
#[derive(Clone, Debug)]
pub struct RaidPlan {
    burglary: Burglary,
    /// For each round of the watch, its name and its men.
    watch: Vec<(String, u32)>,
    /// Where those who are asleep come out.
    quarters: Vec<DVec2>,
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
        WayInKind::Tunnel => "by the sally tunnel, and up through the vaults",
        WayInKind::Window => "by a window",
        _ => "over the unwatched wall",
    }
}

impl RaidPlan {
    /// The raiders take one of the ways in, by the seed, to the `prize` at a place. None if there is no way in.
    pub fn of(castle: &Castle, lore: &Lore, (prize, place): (String, Place), seed: &Seed) -> Option<RaidPlan> {
        let secrets = &lore.secrets;
        let way = secrets.ways_in.get(seed.stream("raid").below(secrets.ways_in.len()))?;
        let is_at_the_wall = way.leads_to.piece(castle).is_none_or(|piece| piece.length().is_some());
        let posts = secrets.posts.iter().filter(|post| post.by_night > 0).map(|post| {
            let stop = post.point(castle).extend(point(castle, post.place).z);
            ((format!("Watch at {}", post.name(castle)), post.by_night), vec![stop])
        });
        let rounds = secrets.patrols.iter().filter(|patrol| patrol.watch == Watch::Night).map(|patrol| {
            let door = |place: Place| place.piece(castle).and_then(|piece| Some(piece.door()?.extend(piece.base_m)));
            let stops = patrol.stops.iter().map(|stop| door(stop.place).unwrap_or_else(|| point(castle, stop.place)));
            ((patrol.name.clone(), patrol.men), stops.collect())
        });
        let (watch, stops) = posts.chain(rounds).unzip();
        let locks = secrets.locks.iter().map(|lock| Lock {
            doors: lock.doors.clone(),
            turns: match lock.grade {
                LockGrade::Simple => 2,
                LockGrade::Good => 4,
                LockGrade::Masterly => 8,
            },
            keys: lock.holders.iter().map(|&holder| point(castle, lore.person(holder).by_night)).collect(),
        });
        let burglary = Burglary {
            prize,
            way: way_words(way.kind).into(),
            prize_at: point(castle, place),
            way_at: if is_at_the_wall { way.at } else { way.leads_to.point(castle) },
            watch: stops,
            locks: locks.collect(),
        };
        let door = |place: Place| place.piece(castle).and_then(|piece| piece.door()).unwrap_or(place.point(castle));
        Some(RaidPlan {
            burglary,
            watch,
            quarters: lore.garrison.stations.iter().map(|it| door(it.quarters)).collect(),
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
            field
                .nearest_ground(at, ASTRAY_M, is_yard)
                .map_or(castle.inner_ward().muster, |spot| field.spot(spot).plan())
        };
        let mut burglary = Burglary { way_at: in_a_yard(self.burglary.way_at), ..self.burglary.clone() };
        let floors: Vec<DVec3> = field
            .built_spots()
            .filter(|&spot| field.spot(spot).floor_kind().is_some())
            .map(|spot| field.spot(spot).at)
            .collect();
        let stood_at =
            |at: DVec3| escalade_base::least(floors.iter().copied(), |spot| spot.distance_squared(at)).unwrap_or(at);
        burglary.prize_at = stood_at(burglary.prize_at);
        burglary.locks.iter_mut().flat_map(|lock| &mut lock.keys).for_each(|key| *key = stood_at(*key));

        let (garrison, mut watch) = (&mut setup.armies.defender.units, Vec::new());
        for ((name, men), stops) in self.watch.iter().zip(std::mem::take(&mut burglary.watch)) {
            let largest = garrison.iter_mut().max_by_key(|unit| unit.men.of(Role::Soldier));
            if let Some(unit) = largest.filter(|unit| unit.men.of(Role::Soldier) >= *men && unit.heads() > *men) {
                unit.men.set(Role::Soldier, unit.men.of(Role::Soldier) - men);
                watch.push(Unit { name: name.clone(), men: Men::led(*men), superior: None, ..unit.clone() });
                burglary.watch.push(stops);
            }
        }
        let arrival = |side, nth: usize, turn, at| Arrival { side, units: nth..nth + 1, turn, at, facing: DVec2::Y };
        let sleepers = (0..garrison.len()).map(|nth| {
            let step = 2 + nth as u32 % (Burglary::ROUSED - 1);
            let quarters = self.quarters.get(nth % self.quarters.len().max(1)).copied();
            arrival(Side::Defender, nth, 1 + step, in_a_yard(quarters.unwrap_or(castle.inner_ward().muster)))
        });
        let raiders =
            (0..setup.armies.attacker.units.len()).map(|nth| arrival(Side::Attacker, nth, 1, burglary.way_at));
        setup.before.arrivals = sleepers.chain(raiders).collect();
        garrison.extend(watch);
        (setup.gear, setup.before.burglary) = (Gear::default(), Some(burglary));
    }
}
