//! Fights over a generated castle: ladders, gates, passages and stairs, and the faults that siege games are known for.

use escalade_battle::{
    Battlefield, Cause, Event, Gear, Goal, Kind, Load, Order, Outcome, Refusal, Ruling, Setup, Site, Toppled, UnitId,
};
use escalade_castle::{Castle, FloorKind, Form, GateKind, Layout, Moat, PartId, StairKind, Wealth};
use escalade_navgraph::{Foothold, Lane, LaneKind, SpotId};
use escalade_planner::Brief;
use escalade_rules::{self as rules, Caltrops, Missile, Role};
use escalade_terrain::{DVec2, Ground};

use crate::table::{DEADLY, HARMLESS, STEADY, Table, foot, house, modifiers, setup, unled, with};

const STORMERS: UnitId = UnitId(0);
const GARRISON: UnitId = UnitId(1);

/// A middling castle with a gatehouse and spiral stairs, every one with a trip step.
fn castle(moat: Moat, rules: &[&str]) -> &'static Battlefield {
    let build = |seed: u64| {
        let pins = Brief { wealth: Some(Wealth::Middling), layout: Some(Layout::Single), ..Brief::new(seed, "Test") };
        let pins =
            Brief { rock_levels: Some(0), moat: Some(moat), hoardings: Some(false), spiral_stairs: Some(true), ..pins };
        escalade_planner::build_on(Ground::level(400.0, 0.0), &Brief { barbican: Some(false), ..pins }).unwrap()
    };
    let mut castle = (0..).map(build).find(|castle| castle.main_gate().unwrap().1.kind == GateKind::Gatehouse).unwrap();
    for part in &mut castle.parts {
        if let Form::Stair(stair) = &mut part.form {
            stair.trip_step = true;
        }
    }
    let rules = house(&[&["\"deploy.from-walls\" = 12\n"], rules].concat());
    Box::leak(Box::new(Battlefield::new(Site::Castle(Box::new(castle)), rules)))
}

fn works(site: &Battlefield) -> &Castle {
    site.castle().unwrap()
}

fn gates(site: &Battlefield) -> Vec<PartId> {
    let parts = works(site).parts_of(works(site).entrance().0.id);
    parts.filter(|part| part.door().is_some() && site.is_barrier(part.id)).map(|part| part.id).collect()
}

fn yard(site: &Battlefield) -> SpotId {
    site.field.square_at(works(site).wards[0].muster)
}

fn wall(site: &Battlefield) -> Foothold {
    let gate = works(site).entrance().1[0];
    let far = |wall: &&Foothold| site.field.spot(wall.foot).plan().distance(gate) as u32;
    *site.field.footholds().iter().max_by_key(far).unwrap()
}

/// The garrison at a spot, and the attacker as near as he may be to a point.
fn assault(site: &'static Battlefield, setup: Setup, garrison: SpotId, near: DVec2) -> Table {
    let gear = setup.gear;
    let mut table = Table::new(site, setup, 1);
    table.give(Order::Deploy { unit: GARRISON, at: garrison, facing: DVec2::Y });
    let may = |spot| site.is_beyond_bowshot(spot);
    let at = site.field.nearest_ground(near, 80.0, may).unwrap();
    table.give(Order::Deploy { unit: STORMERS, at, facing: near - site.field.spot(at).plan() });
    for load in [Load::Ladder, Load::Ram, Load::Tower].into_iter().filter(|&load| gear.count(load) > 0) {
        table.give(Order::Equip { unit: STORMERS, load });
    }
    table.begin()
}

fn at_the_gate(site: &'static Battlefield, change: impl FnOnce(&mut Setup), garrison: SpotId) -> Table {
    let mut setup = setup(Kind::Assault, &[foot("saxons", 6)], &[foot("saxons", 12)]);
    change(&mut setup);
    assault(site, setup, garrison, works(site).entrance().1[0])
}

fn at_the_wall(site: &'static Battlefield, gear: Gear, men: [rules::Unit; 2], garrison: SpotId) -> Table {
    let [attacker, defender] = men.map(|unit| [unit]);
    assault(
        site,
        Setup { gear, ..setup(Kind::Assault, &attacker, &defender) },
        garrison,
        site.field.spot(wall(site).foot).plan(),
    )
}

/// Presses on until something holds, and says whether it did.
fn press(table: &mut Table, goal: SpotId, by: Option<&Foothold>, turns: u32, done: impl Fn(&Table) -> bool) -> bool {
    (0..turns).any(|_| {
        table.give(Order::Move { unit: STORMERS, goal: Goal::Spot(goal), by: by.map(|wall| wall.id) });
        done(table) || {
            table.end_turn();
            done(table)
        }
    })
}

fn inside(table: &Table) -> usize {
    let field = &table.battle.site().field;
    table.spots(0).into_iter().filter(|&spot| field.spot(spot).ward.is_some() && field.spot(spot).is_ground()).count()
}

fn broken(site: &Battlefield, parts: &[PartId]) -> Vec<(PartId, u32)> {
    let fallen = parts.iter().flat_map(|&part| works(site).brought_down_by(part, |_| true));
    fallen.map(|part| (part, site.part(part).hit_points)).collect()
}

#[test]
fn nobody_walks_through_a_shut_gate_and_axes_tell_slowly() {
    let site = castle(Moat::None, &[]);
    let mut table = at_the_gate(site, |_| {}, site.keep_top().unwrap());
    assert!(!press(&mut table, yard(site), None, 15, |table| inside(table) > 0));
    assert!(table.count(|event| matches!(event, Event::Battered { ram: false, .. })) > 8);
    assert_eq!(table.battle.state().parts_broken, 0);
}

#[test]
fn a_ram_breaks_each_gate_in_turn_and_men_go_straight_through_what_is_broken() {
    let site = castle(Moat::None, &[]);
    let mut table = at_the_gate(site, |setup| setup.gear.rams = 1, site.keep_top().unwrap());
    assert!(press(&mut table, yard(site), None, 90, |table| inside(table) == 6));
    assert!(gates(site).into_iter().all(|gate| table.has(&Event::Broke(gate))));

    let mut table =
        at_the_gate(site, |setup| setup.before.damage = broken(site, &gates(site)), site.keep_top().unwrap());
    assert!(press(&mut table, yard(site), None, 6, |table| inside(table) == 6));
}

#[test]
fn nobody_sticks_on_a_drawbridge_or_in_a_breach() {
    let site = castle(Moat::Wet, &[]);
    let mut table = at_the_gate(site, |setup| setup.before.open = gates(site), site.keep_top().unwrap());
    assert!(press(&mut table, yard(site), None, 8, |table| inside(table) == 6));

    let site = castle(Moat::None, &[]);
    let length = works(site).parts_of(wall(site).wall).find(|part| site.lane_of(part.id).is_some()).unwrap();
    let mut setup = setup(Kind::Assault, &[foot("saxons", 6)], &[foot("saxons", 12)]);
    setup.before.damage = broken(site, &[length.id]);
    let mut table = assault(site, setup, site.keep_top().unwrap(), site.field.spot(wall(site).foot).plan());
    assert!(press(&mut table, yard(site), None, 12, |table| inside(table) == 6));
}

#[test]
fn a_raised_drawbridge_must_be_bridged_by_labour() {
    let site = castle(Moat::Wet, &[]);
    let mut table = at_the_gate(site, |_| {}, site.keep_top().unwrap());
    let is_done = |table: &Table| table.count(|event| matches!(event, Event::Filling { done: true, .. })) > 0;
    assert!(press(&mut table, yard(site), None, 40, is_done));
    assert!(table.count(|event| matches!(event, Event::Filling { .. })) >= 180 / 6);
}

#[test]
fn a_gate_cannot_shut_on_a_unit() {
    let site = castle(Moat::None, &[HARMLESS]);
    let lane = |gate: PartId| site.field.lane(site.lane_of(gate).unwrap());
    let inner = gates(site).into_iter().find(|&gate| site.field.spot(lane(gate).middle()[1]).is_ground()).unwrap();
    let mut table = at_the_gate(site, |setup| setup.before.open = gates(site), lane(inner).middle()[1]);
    let shut = Order::Shut { unit: GARRISON, door: inner };
    assert_eq!(table.refusal(shut.clone()), None);
    assert!(press(&mut table, yard(site), None, 8, |table| table.strikes().count() > 0));
    assert_eq!(table.refusal(shut), Some(Refusal::Obstructed));
}

#[test]
fn a_killing_passage_weakens_armour_and_morale_and_its_slits_cannot_be_shot_at() {
    let site = castle(Moat::None, &["\"base.missile\" = 4\n"]);
    let field = &site.field;
    let passage = field.built_spots().filter(|&spot| field.spot(spot).floor_kind() == Some(FloorKind::KillingPassage));
    let passage: Vec<_> = passage.collect();
    let is_solid = |part| !gates(site).contains(&part);
    let marks = |spot| {
        passage
            .iter()
            .filter(|&&at| field.sight(spot, at, true, is_solid) == escalade_navgraph::Sight::FromSlit)
            .count()
    };
    let gatehouse = field.built_spots().filter(|&spot| field.spot(spot).piece == Some(works(site).entrance().0.id));
    let slit = gatehouse.max_by_key(|&spot| marks(spot)).unwrap();
    let bows = |men| with(foot("saxons", men), |unit| unit.troop.missile = Some(Missile::ShortBow));
    let mut setup = setup(Kind::Assault, &[bows(18)], &[bows(1)]);
    setup.before.open = gates(site);
    let mut table = assault(site, setup, slit, works(site).entrance().1[0]);
    let goal = field.nearest(field.spot(slit).plan(), passage.iter().copied()).unwrap();
    press(&mut table, goal, None, 6, |_| false);
    while table.count(|event| matches!(event, Event::Morale { .. })) == 0 {
        table.give(Order::Shoot { unit: GARRISON, target: STORMERS });
        table.end_turn();
    }
    assert!(modifiers(table.strike_at(0)).contains(&"passage.armour"));
    assert_eq!(table.count(|event| matches!(event, Event::Morale { morale: 10, .. })), 1);
    let reply = Order::Shoot { unit: STORMERS, target: GARRISON };
    if table.refusal(reply.clone()).is_none() {
        table.give(reply);
    }
    assert!(table.spots(0).iter().any(|spot| passage.contains(spot)));
    assert!(table.strikes().all(|strike| !passage.contains(&strike.from)), "only those still outside can shoot back");
}

#[test]
fn a_spiral_stair_and_its_trip_step_tell_against_those_who_climb_it() {
    let site = castle(Moat::None, &[HARMLESS]);
    let is_spiral = |lane: &&Lane| matches!(lane.kind, LaneKind::Stair { kind: StairKind::Spiral, .. });
    let stairhead = site.keep_stairhead().unwrap();
    assert!(
        site.field.lanes().map(|(_, lane)| lane).filter(is_spiral).any(|lane| lane.exits().any(|top| top == stairhead))
    );
    let keep_doors = works(site)
        .parts_of(works(site).refuge().id)
        .filter(|part| part.door().is_some_and(|door| door.sill_m < works(site).refuge().base_m + 1.0));
    let open = gates(site).into_iter().chain(keep_doors.map(|part| part.id)).collect();
    let mut setup = setup(Kind::Assault, &[foot("saxons", 1)], &[foot("saxons", 1)]);
    setup.before.open = open;
    let mut table = assault(site, setup, stairhead, works(site).entrance().1[0]);
    assert!(press(&mut table, stairhead, None, 40, |table| table.strikes().count() > 0));
    press(&mut table, stairhead, None, 2, |_| false);
    assert_eq!(modifiers(table.strike_at(1)), ["melee.below", "stair.spiral"]);
    assert!(["stair.trip-step", "melee.above"].iter().all(|id| modifiers(table.strike_at(0)).contains(id)));
    assert!(!modifiers(table.strike_at(0)).contains(&"stair.spiral"));
    assert_eq!(table.count(|event| matches!(event, Event::Tripped { unit: STORMERS, .. })), 1);
}

#[test]
fn one_man_fights_at_a_ladders_top_and_the_wall_counts_once_against_him() {
    let site = castle(Moat::None, &[HARMLESS]);
    let men = [foot("saxons", 10), unled(foot("saxons", 3))];
    let mut table = at_the_wall(site, Gear { ladders: 1, ..Gear::default() }, men, wall(site).head);
    assert!(press(&mut table, yard(site), Some(&wall(site)), 8, |table| table.strikes().count() > 0));
    assert!(modifiers(table.strike_at(0)).contains(&"shock.downhill"));
    table.end_turn();
    let blow = table.strike_at(1);
    assert_eq!((blow.figures, modifiers(blow)), (1, vec!["melee.below", "melee.position", "command.difference"]));
    assert!(table.unit(1).led, "men on the walls fight on with no leader");
    assert_eq!(
        table.refusal(Order::Form { unit: GARRISON, formation: rules::Formation::Line, frontage: 2 }),
        Some(Refusal::BadFormation)
    );
}

#[test]
fn a_ladder_that_is_thrown_down_drops_its_men() {
    let site = castle(Moat::None, &[HARMLESS, "\"topple.score\" = 0\n\"topple.weight\" = 0\n"]);
    let mut table = at_the_wall(
        site,
        Gear { ladders: 1, ..Gear::default() },
        [foot("saxons", 10), foot("saxons", 3)],
        wall(site).head,
    );
    let climbers =
        |table: &Table| table.spots(0).into_iter().filter(|&spot| site.foothold_under(spot).is_some()).count();
    assert!(press(&mut table, yard(site), Some(&wall(site)), 8, |table| climbers(table) > 0));
    let on_it = climbers(&table);
    table.give(Order::Topple { unit: GARRISON, foothold: wall(site).id });
    assert_eq!(
        table.count(|event| matches!(event, Event::Toppling { result: Toppled::Down | Toppled::Broken, .. })),
        1
    );
    assert_eq!((table.count(|event| matches!(event, Event::Fall { .. })), climbers(&table)), (on_it, 0));
}

#[test]
fn men_come_over_an_empty_wall_by_ladder_tower_or_claw() {
    let site = castle(Moat::None, &[]);
    let climbers = with(foot("saxons", 6), |unit| unit.troop.traits.climbing = true);
    let (ladder, tower) = (Gear { ladders: 1, ..Gear::default() }, Gear { towers: 1, ..Gear::default() });
    for (gear, men) in [(ladder, foot("saxons", 6)), (tower, foot("saxons", 6)), (Gear::default(), climbers)] {
        let mut table = at_the_wall(site, gear, [men, foot("saxons", 12)], site.keep_top().unwrap());
        assert!(press(&mut table, yard(site), Some(&wall(site)), 30, |table| inside(table) == 6), "{gear:?}");
    }
}

#[test]
fn caltrops_are_thrown_along_the_foot_of_the_wall_and_oil_scalds_all_below() {
    let site = castle(Moat::None, &[HARMLESS, STEADY]);
    let sowers = with(foot("saxons", 4), |unit| unit.kit.caltrops = Some(Caltrops::Infantry));
    let mut table = at_the_wall(
        site,
        Gear { ladders: 1, pots: 1, ..Gear::default() },
        [foot("saxons", 10), sowers],
        wall(site).head,
    );
    table.give(Order::Throw { unit: GARRISON, foothold: wall(site).id });
    let strip = &table.battle.state().obstacles[0].spots;
    assert!(strip.contains(&wall(site).foot) && (2..=6).contains(&strip.len()), "{} squares", strip.len());
    assert!(press(&mut table, yard(site), Some(&wall(site)), 10, |table| table.unit(0).rounds_engaged > 0));
    let pour = Order::Pour { unit: GARRISON, foothold: wall(site).id };
    table.give(pour.clone());
    assert!(table.strike_at(0).attack.resolved_as == rules::Kind::Area && table.strike_at(0).attack.dice >= 300);
    assert_eq!(table.refusal(pour), Some(Refusal::NoGear));
}

#[test]
fn men_behind_battlements_can_be_shot_only_when_they_show_themselves_and_men_in_the_yard_never() {
    let site = castle(Moat::None, &[HARMLESS]);
    let bows = || with(foot("saxons", 3), |unit| unit.troop.missile = Some(Missile::ShortBow));
    let shoot = Order::Shoot { unit: STORMERS, target: GARRISON };
    assert!(at_the_wall(site, Gear::default(), [bows(), bows()], yard(site)).refusal(shoot.clone()).is_some());
    let mut table = at_the_wall(site, Gear::default(), [bows(), bows()], wall(site).head);
    assert_eq!(table.refusal(shoot.clone()), Some(Refusal::NoShot));
    table.give(Order::Shoot { unit: GARRISON, target: STORMERS });
    table.give(shoot);
    assert_eq!(
        modifiers(table.strike_at(1)),
        ["missile.short", "missile.below", "missile.defences", "missile.fleeting"]
    );
}

#[test]
fn an_assault_is_called_off_when_its_chief_falls() {
    let site = castle(Moat::None, &[DEADLY, STEADY, "\"base.missile\" = 4\n"]);
    let chief = with(foot("saxons", 1), |unit| unit.men = [(Role::Chief, 1)].into_iter().collect());
    let bows = with(foot("saxons", 3), |unit| unit.troop.missile = Some(Missile::ShortBow));
    let mut table = Table::new(site, setup(Kind::Assault, &[chief, foot("saxons", 20)], &[bows]), 1);
    table.give(Order::Deploy { unit: UnitId(2), at: wall(site).head, facing: DVec2::Y });
    let at = site.field.square_at(site.field.spot(wall(site).foot).plan() + wall(site).outward * 24.0);
    table.give(Order::Deploy { unit: STORMERS, at, facing: DVec2::Y });
    table.give(Order::Shoot { unit: UnitId(2), target: STORMERS });
    table.end_turn();
    assert_eq!(
        table.battle.state().ending.map(|end| (end.outcome, end.cause)),
        Some((Outcome::Repulsed, Cause::ChiefLost))
    );
}

#[test]
fn what_looks_like_cover_in_the_yard_is_cover() {
    let site = castle(Moat::None, &[HARMLESS, STEADY]);
    let (field, muster) = (&site.field, works(site).wards[0].muster);
    let props = works(site).scenery().props.iter().filter(|prop| prop.floor.is_none() && prop.thing.kind.is_bulky());
    let nearest = props.min_by_key(|prop| prop.thing.centre.distance(muster) as u32).unwrap();
    let behind = field.nearest_ground(nearest.thing.centre, 3.0, |_| true).unwrap();
    let shot_at = |target: SpotId| {
        let bows = || with(foot("saxons", 1), |unit| unit.troop.missile = Some(Missile::ShortBow));
        let mut table = at_the_wall(site, Gear::default(), [bows(), bows()], yard(site));
        let from = field.square_at(muster + (nearest.thing.centre - muster).normalize() * 4.0);
        table.give(Order::Umpire(Ruling::Place { unit: STORMERS, at: from }));
        table.give(Order::Umpire(Ruling::Place { unit: GARRISON, at: target }));
        table.give(Order::Shoot { unit: STORMERS, target: GARRISON });
        table.end_turn();
        modifiers(table.strike_at(1))
    };
    assert!(shot_at(behind).contains(&"missile.natural-cover"));
    assert!(!shot_at(yard(site)).contains(&"missile.natural-cover"));
}
