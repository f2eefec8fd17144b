use escalade_castle::Wealth;
use escalade_realm::{Charter, LEAST_APART_M, PlaceKind, Realm, WEALTH_REACH_M, WayKind};
use escalade_terrain::{DVec2, Polygon, dvec2};

use crate::REALMS;

pub fn check_castles(realm: &Realm) {
    let count = |is_so: fn(&escalade_realm::Hold) -> bool| realm.castles.iter().filter(|castle| is_so(castle)).count();
    assert_eq!((realm.castles.len(), realm.notes.len()), (34, 0));
    assert!((1..=3).contains(&count(|castle| castle.ruin)) && count(|castle| castle.town.is_some()) > 0);
    assert!((15..=18).contains(&count(|castle| castle.rock_levels > 0)));
    assert!((5..=6).contains(&count(|castle| castle.wealth == Wealth::Richest)));
    assert!((8..=9).contains(&count(|castle| castle.wealth == Wealth::Poorest)));
    for castle in &realm.castles {
        let others = realm.castles.iter().filter(|other| other.id != castle.id).map(|other| other.at);
        let towns = realm.places_of(PlaceKind::Town).filter(|town| castle.town != Some(town.id)).map(|town| town.at);
        assert!(others.chain(towns).all(|other| other.distance(castle.at) >= LEAST_APART_M));
        assert!(castle.town.is_none() || castle.rock_levels > 0, "a castle above a town gets its rock first");
    }
    for kingdom in &realm.kingdoms {
        let own: Vec<_> = realm.standing().filter(|castle| castle.kingdom == kingdom.id).collect();
        assert!(own.iter().all(|castle| castle.seat == (castle.id == kingdom.seat)));
        assert!(own.iter().all(|castle| castle.wealth <= realm.castle(kingdom.seat).wealth));
    }
}

#[test]
fn castles_keep_their_distance_their_shares_and_their_seats() {
    REALMS.iter().for_each(check_castles);
}

pub fn check_isles(realm: &Realm) {
    for isle in realm.lands[1..].iter().take(2).filter(|isle| (4e6..90e6).contains(&isle.shape.area())) {
        let castles = realm.castles.iter().filter(|castle| isle.shape.contains(castle.at)).count();
        assert!((1..=2).contains(&castles), "seed {}: {castles} castles on {:?}", realm.seed, isle.name);
    }
}

#[test]
fn the_largest_isles_have_their_castles() {
    assert!(REALMS.iter().all(|realm| realm.lands[1].shape.area() > 4e6));
    REALMS.iter().for_each(check_isles);
}

pub fn check_claims(realm: &Realm) {
    for castle in realm.standing() {
        assert_eq!(realm.survey.holder_at(castle.at), castle.id);
        let is_mutual = |to| realm.castle(to).marches.iter().any(|back| back.to == castle.id);
        assert!(!castle.marches.is_empty() && castle.marches.iter().all(|march| is_mutual(march.to)));
    }
    let nearest =
        |at: DVec2| realm.standing().min_by(|a, b| a.at.distance(at).total_cmp(&b.at.distance(at))).unwrap().id;
    let by_nearest = realm.places.iter().filter(|place| nearest(place.at) == place.claimed_by).count();
    let share = by_nearest as f64 / realm.places.len() as f64;
    assert!((0.6..0.97).contains(&share), "hills, rivers and roads should move some claims, not {share}");
}

#[test]
fn claims_go_by_travel_time() {
    REALMS.iter().for_each(check_claims);
}

#[test]
fn wealth_follows_the_villages() {
    let mean = |wealth| {
        let own = REALMS.iter().flat_map(|realm| realm.castles.iter().map(move |castle| (realm, castle)));
        let near = own.filter(|(_, castle)| castle.wealth == wealth);
        let counts: Vec<usize> = near.map(|(realm, castle)| realm.villages_within(castle.at, WEALTH_REACH_M)).collect();
        counts.iter().sum::<usize>() as f64 / counts.len() as f64
    };
    let means = [Wealth::Poorest, Wealth::Middling, Wealth::Rich, Wealth::Richest].map(mean);
    assert!(means.is_sorted_by(|a, b| a + 1.0 < *b), "{means:?}");
}

/// A site's height over the land round it, and its distances to a highway's crossing and to a point midway between a
/// town and one of its two nearest.
fn merits(realm: &Realm, at: DVec2) -> [f64; 3] {
    let ring = Polygon::regular(at, 800.0, 12, 0.0);
    let around_m = ring.points().iter().map(|&point| realm.survey.height_at(point)).sum::<f64>() / 12.0;
    let nearest =
        |points: &mut dyn Iterator<Item = DVec2>| points.map(|point| point.distance(at)).fold(f64::MAX, f64::min);
    let mut crossings =
        realm.crossings.iter().filter(|crossing| crossing.way == WayKind::Highway).map(|crossing| crossing.at);
    let towns: Vec<DVec2> = realm.free_towns().map(|town| town.at).collect();
    let mut midpoints = towns.iter().flat_map(|&town| {
        let mut others = towns.clone();
        others.sort_by(|a, b| a.distance(town).total_cmp(&b.distance(town)));
        [1, 2].map(|nth| town.midpoint(others[nth]))
    });
    [realm.survey.height_at(at) - around_m, nearest(&mut crossings), nearest(&mut midpoints)]
}

#[test]
fn sites_are_higher_and_nearer_to_crossings_and_midpoints_than_random_legal_ones() {
    let (mut chosen, mut random) = (Vec::new(), Vec::new());
    for realm in REALMS.iter() {
        let is_on_mainland = |at: &DVec2| realm.lands[0].shape.contains(*at);
        let is_legal = |at: &DVec2| realm.free_towns().all(|town| town.at.distance(*at) >= LEAST_APART_M);
        let mut stream = realm.seed.stream("darts");
        let darts = std::iter::repeat_with(|| dvec2(stream.unit(), stream.unit()) * 60_000.0);
        random.extend(darts.filter(is_on_mainland).filter(is_legal).take(150).map(|at| merits(realm, at)));
        chosen.extend(realm.castles.iter().map(|castle| castle.at).filter(is_on_mainland).map(|at| merits(realm, at)));
    }
    let means =
        |all: &[[f64; 3]]| [0, 1, 2].map(|nth| all.iter().map(|site| site[nth]).sum::<f64>() / all.len() as f64);
    let (chosen, random) = (means(&chosen), means(&random));
    let is_better = chosen[0] > random[0] + 8.0 && chosen[1] < 0.85 * random[1] && chosen[2] < 0.85 * random[2];
    assert!(is_better, "{chosen:?} against {random:?}");
}

#[test]
fn land_too_small_gets_as_many_as_fit_and_says_so() {
    let realm = Charter { castles: Some(300), kingdoms: Some(8), ..Charter::default() }.make(&1.into()).unwrap();
    assert!((60..300).contains(&realm.castles.len()) && realm.kingdoms.len() == 8);
    assert!(realm.notes[0].contains(&format!("only {} castles of the 300", realm.castles.len())), "{:?}", realm.notes);
    realm.check().unwrap();
}

#[test]
fn one_castle_makes_one_kingdom_and_none_is_refused() {
    let realm = Charter { castles: Some(1), kingdoms: Some(3), ..Charter::default() }.make(&1.into()).unwrap();
    assert!(realm.castles[0].seat && realm.notes[0].contains("only 1 of the 3 kingdoms"));
    let fault = Charter { castles: Some(0), ..Charter::default() }.make(&1.into()).unwrap_err();
    assert!(fault.to_string().contains("`castles`") && fault.remedy.contains("1 to 500"));
}
