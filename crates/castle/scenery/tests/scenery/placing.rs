//! Where things stand.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use escalade_castle::{Castle, End, Furnishing, FurnishingKind, Wealth};
use escalade_planner::plan::{Plan, edit};
use escalade_planner::{Brief, build_best};
use escalade_scenery::{Siege, besiege, dress, siege_ground, strike_camp};
use escalade_terrain::{Country, DVec2, Land};
use strum::VariantArray;

fn castle(seed: u64, wealth: Wealth, ruin: bool) -> Castle {
    let brief = Brief { wealth: Some(wealth), ruin, ..Brief::new(seed, "Wenlow") };
    let country = Country::VARIANTS[seed as usize % Country::VARIANTS.len()];
    build_best(&Land::generate(country, &brief.seed), &brief).unwrap()
}

/// Twelve middling castles, and then three of each wealth.
static CASTLES: LazyLock<Vec<Castle>> = LazyLock::new(|| {
    let wealth = |seed: u64| if seed < 12 { Wealth::Middling } else { Wealth::VARIANTS[seed as usize % 4] };
    (0..24).map(|seed| castle(seed, wealth(seed), false)).collect()
});

fn on_the_ground(castle: &Castle) -> impl Iterator<Item = &Furnishing> {
    castle.scenery().props.iter().filter(|prop| prop.floor.is_none()).map(|prop| &prop.thing)
}

#[test]
fn a_middling_yard_has_a_prop_to_100_square_metres_of_15_kinds() {
    for castle in &CASTLES[..12] {
        let props: Vec<_> = on_the_ground(castle).filter(|thing| castle.ward_at(thing.centre).is_some()).collect();
        let kinds: BTreeSet<_> = props.iter().map(|thing| thing.kind).collect();
        let area: f64 = castle.wards.iter().map(|ward| ward.outline.area()).sum();
        println!("seed {}: {} props of {} kinds on {area:.0} square metres", castle.seed, props.len(), kinds.len());
        assert!(props.len() as f64 >= area / 100.0 && kinds.len() >= 15);
    }
}

#[test]
fn ways_doors_and_the_mustering_ground_are_clear() {
    for castle in CASTLES.iter() {
        assert!(siege_ground(castle).is_empty());
        let ways = castle.roads.iter().map(|road| &road.path).chain(&castle.scenery().trails);
        let legs: Vec<_> = ways.flat_map(|path| path.windows(2)).collect();
        let ways = castle.parts.iter().filter_map(|part| part.door()).map(|door| &door.way);
        let doorsteps: Vec<_> = ways.filter(|way| way.ends[0] == End::Ground).map(|it| it.path[0].truncate()).collect();
        for thing in on_the_ground(castle) {
            let what = format!("seed {}: {thing:?}", castle.seed);
            // A tree's crown may hang over a door.
            let outline = thing.shelter().unwrap_or_else(|| thing.outline());
            assert!(doorsteps.iter().all(|&step| outline.signed_distance(step) > 0.5), "{what} is at a door");
            let Some(shelter) = thing.shelter() else { continue };
            assert!(!legs.iter().any(|leg| shelter.meets_segment(leg[0], leg[1])), "{what} is on a way");
            assert!(castle.wards.iter().all(|ward| shelter.signed_distance(ward.muster) > 2.0), "{what} is on parade");
        }
    }
}

#[test]
fn castles_between_them_use_120_kinds_of_thing() {
    let mut kinds = BTreeSet::new();
    for castle in CASTLES.iter() {
        let rooms = castle.parts.iter().filter_map(|part| part.floor()?.room.as_ref());
        kinds.extend(rooms.flat_map(|room| &room.furnishings).chain(on_the_ground(castle)).map(|thing| thing.kind));
    }
    println!("{} kinds", kinds.len());
    assert!(kinds.len() >= 120);
}

#[test]
fn a_ruin_has_saplings_and_fallen_vaults_and_no_beasts() {
    use FurnishingKind::{Cart, FallenVault, Footings, Hen, Horse, Sapling};
    let kinds: BTreeSet<_> = castle(3, Wealth::Rich, true).scenery().props.iter().map(|prop| prop.thing.kind).collect();
    assert!([Sapling, FallenVault, Footings].iter().all(|kind| kinds.contains(kind)), "{kinds:?}");
    assert!([Cart, Hen, Horse].iter().all(|kind| !kinds.contains(kind)), "{kinds:?}");
}

#[test]
fn scenery_is_the_same_each_time_and_an_edit_keeps_what_was_moved_by_hand() {
    let mut castle = CASTLES[1].clone();
    dress(&mut castle);
    assert!(castle.scenery == CASTLES[1].scenery);

    let muster = castle.wards[0].muster;
    let props = &mut castle.scenery.as_mut().unwrap().props;
    let prop = props.iter_mut().find(|prop| prop.floor.is_none()).unwrap();
    let was = prop.clone();
    prop.thing.centre = muster;
    let is = prop.clone();
    let edited = edit(&castle, &Plan { name: Some("Harlow".into()), ..Plan::of(&castle) }).unwrap();
    assert!(edited.scenery().props.contains(&is) && !edited.scenery().props.contains(&was));
}

#[test]
fn a_camp_keeps_to_the_ground_and_off_the_crops_and_is_struck_whole() {
    for peaceful in &CASTLES[..4] {
        let (mut castle, ground) = (peaceful.clone(), peaceful.terrain.ground.bounds());
        let camp = castle.approach().path[0].move_towards(DVec2::ZERO, 15.0);
        let works = vec![("trebuchet", camp * 0.7, DVec2::ZERO)];
        besiege(&mut castle, &Siege { camp, besiegers: 400, ring: None, works, alight: vec![peaceful.refuge().id] });
        let held = siege_ground(&castle);
        assert!(!held.is_empty() && held.iter().all(|&point| ground.grown(-9.0).contains(point)));
        let mut fields = castle.scenery().plots.iter().filter(|plot| plot.kind.is_field());
        let tents = || on_the_ground(&castle).filter(|thing| thing.kind == FurnishingKind::Tent);
        assert!(tents().count() > 3 && fields.all(|field| !tents().any(|tent| field.outline.contains(tent.centre))));

        strike_camp(&mut castle);
        assert!(castle.scenery().props.iter().all(|prop| peaceful.scenery().props.contains(prop)));
        assert!(castle.scenery().props.len() + 40 > peaceful.scenery().props.len());
    }
}
