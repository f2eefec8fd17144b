//! The vaults: that they can be walked, have loops, and keep their secrets from players; and raids through them.

use escalade_api::folio::{Depiction, Folio, Format, Presentation, Table};
use escalade_api::spec::{CastleSpec, Fight, FightSpec};
use escalade_battle::{Event, Goal, Order, Pending, Phase, Ruling, Side, Theft};
use escalade_castle::{Castle, End, FloorKind, Form, Part, PassageKind, PieceKind, Trap};
use escalade_reports::gazetteer;
use escalade_rules::Rules;
use escalade_terrain::Polygon;
use serde_json::json;

use crate::adventure::NoFiles;

/// Its passages and stairs, less the fewest that would join its rooms to the yard.
fn loops(castle: &Castle) -> usize {
    let (piece, vaults) = castle.vaults().unwrap();
    let parts = || castle.parts_of(piece.id);
    let is_above = |end: &End| matches!(end, End::Floor(id) if castle.part(*id).piece != piece.id);
    let stairs = parts().flat_map(|part| part.ways()).filter(|way| way.ends.iter().any(is_above)).count();
    let rooms = parts().filter(|part| part.floor().is_some_and(|floor| floor.room.is_some())).count();
    stairs + vaults.passages.iter().filter(|it| it.kind != PassageKind::Tunnel).count() - rooms
}

#[test]
fn vaults_can_be_walked_in_loops_and_change_nothing_above() {
    let (mut looped, mut tunnels, mut galleries) = (0, 0, 0);
    for seed in 1..=16_usize {
        let wealth = ["poorest", "middling", "rich", "middling"][seed % 4];
        let [plain, dug] = ["no-vaults", "vaults"].map(|style| {
            let spec = json!({ "seed": seed.to_string(), "wealth": wealth, "style": [style] });
            serde_json::from_value::<CastleSpec>(spec).unwrap().build(&mut NoFiles).unwrap()
        });
        let castle = &dug.castle;
        assert!(plain.castle.vaults().is_none() && castle.pieces.starts_with(&plain.castle.pieces), "seed {seed}");
        assert_eq!(escalade_navgraph::flaws(castle), escalade_navgraph::flaws(&plain.castle), "seed {seed}");
        let Some((piece, vaults)) = castle.vaults() else { continue };
        for floor in castle.parts_of(piece.id).filter_map(|part| part.floor()) {
            assert!(castle.terrain.height_at(floor.outline.centroid()) > floor.level_m + 2.4, "seed {seed}");
        }
        let is_in_a_wall = |part: &Part| {
            castle.piece(part.piece).length().is_some() && part.floor().is_some_and(|it| it.kind == FloorKind::Passage)
        };
        galleries += usize::from(castle.parts.iter().any(is_in_a_wall));
        assert_secrets_are_unbuilt(castle);
        looped += usize::from(loops(castle) >= 2);
        tunnels += usize::from(vaults.passages.iter().any(|it| it.kind == PassageKind::Tunnel));
        let told = gazetteer::text(castle, &dug.lore, true).plain();
        assert!(
            ["Secret door", "Trap", "sally tunnel", "alled-up room"].iter().all(|it| !told.contains(it)),
            "seed {seed}"
        );
    }
    assert!(looped >= 12 && tunnels >= 8, "{looped} with loops, and {tunnels} with tunnels");
    assert!(galleries >= 6, "{galleries} with passages in their walls");
}

/// In the players' castle there is a floor under each open passage, and none under a hidden one.
fn assert_secrets_are_unbuilt(castle: &Castle) {
    let (shown, (piece, vaults), seed) = (castle.as_shown(true), castle.vaults().unwrap(), &castle.seed);
    shown.check().unwrap();
    let floors: Vec<_> = shown.parts_of(piece.id).filter_map(Part::floor).collect();
    for passage in &vaults.passages {
        let is_there = floors.iter().any(|floor| floor.outline.signed_distance(passage.middle()) < 0.1);
        assert_eq!(is_there, matches!(passage.kind, PassageKind::Plain | PassageKind::Drain), "seed {seed}");
    }
    assert!(floors.iter().flat_map(|it| &it.room).all(|room| room.name != "Walled-up room"), "seed {seed}");
    assert!(!shown.parts.iter().any(Part::is_secret_door), "seed {seed}");
}

#[test]
fn the_players_copies_are_the_same_wherever_the_secret_passages_run() {
    let spec = json!({ "seed": "5", "wealth": "poorest", "ground": "flat", "style": ["vaults"] });
    let folio = serde_json::from_value::<CastleSpec>(spec).unwrap().build(&mut NoFiles).unwrap();
    let (mut castle, hidden) = (folio.castle.clone(), folio.castle.hidden_floors());
    for part in &mut castle.parts {
        match &mut part.form {
            Form::Floor(floor) if hidden.contains(&part.id) => {
                floor.outline = Polygon::new(floor.outline.points().iter().map(|&corner| corner + 3.0));
            }
            Form::Door(door) if door.secret => door.leaf = door.leaf.map(|jamb| jamb + 3.0),
            _ => {}
        }
    }
    if let PieceKind::Vaults(vaults) = &mut castle.pieces.last_mut().unwrap().kind {
        vaults.passages.iter_mut().for_each(|passage| passage.trap = Some(Trap::Pit));
    }
    let moved = Folio { castle, lore: folio.lore.clone() };
    for format in [Format::Svg, Format::Jpeg, Format::UniversalVtt, Format::Foundry, Format::Glb] {
        let are_alike = |players| {
            let table = Table { pixels_per_square: Some(20), ..Table::default() };
            let shown = Presentation { players, view: Depiction::Floor(-1), table, ..Presentation::default() };
            folio.export(format, &shown).unwrap() == moved.export(format, &shown).unwrap()
        };
        assert!(are_alike(true) && !are_alike(false), "{format:?}");
    }
}

/// The stock party's, on a middling castle.
fn raid(seed: u32, goal: &str) -> Fight {
    let castle = json!({ "seed": seed.to_string(), "wealth": "middling", "style": ["vaults"] });
    let spec = json!({ "castle": castle, "adventure": { "kind": "break-in", "goal": goal } });
    let spec: FightSpec = serde_json::from_value(spec).unwrap();
    spec.gather(Rules::standard(), &mut NoFiles, |castle, files| castle.build(files)).unwrap().surveyed()
}

#[test]
fn the_computers_party_has_a_fair_chance_by_stealth() {
    let (mut wins, mut events) = (0, Vec::new());
    for (seed, goal) in [(11, "strongroom"), (12, "proof"), (13, "strongroom"), (14, "proof")] {
        let Fight { site, scenario, seed, .. } = raid(seed, goal);
        let stage = scenario.stage(&site).unwrap();
        for record in (0..5).map(|nth| stage.record(&seed.nth(nth))) {
            wins += u32::from(record.verdict.winner == Some(Side::Attacker));
            events.extend(record.bouts[0].steps.iter().flat_map(|step| step.events.clone()));
        }
    }
    assert!((5..=18).contains(&wins), "{wins} of 20");
    assert!(events.iter().any(|it| matches!(it, Event::Spied { roll, needs, .. } if roll > needs)));
    assert!(events.iter().any(|it| matches!(it, Event::Alarmed { step: 2, .. })));
    assert!(events.iter().any(|it| matches!(it, Event::Burgled { theft: Theft::Pick(_), .. })));
}

#[test]
fn a_trap_acts_once_on_the_first_raider_to_come_to_it() {
    let Fight { site, scenario, seed, .. } = raid(5, "strongroom");
    let (piece, vaults) = site.castle().unwrap().vaults().unwrap();
    let middle = vaults.passages.iter().find(|it| it.trap.is_some()).unwrap().middle();
    let spots = || site.field.built_spots().filter(|&spot| site.field.spot(spot).piece == Some(piece.id));
    let trap = site.field.nearest(middle, spots()).unwrap();
    let before = site.field.links(trap)[0].to;
    let game = scenario.stage(&site).unwrap().game(&seed);
    let mut battle = game.battle().unwrap();
    while battle.state().pending != (Pending { side: Side::Attacker, phase: Phase::Move }) {
        battle.give(&Order::Done).unwrap();
    }
    let heroes: Vec<_> = battle.state().units_of(Side::Attacker).map(|unit| unit.id).take(2).collect();
    let met = heroes.into_iter().map(|unit| {
        let home = battle.state().spots(battle.state().unit(unit)).next().unwrap();
        battle.give(&Order::Umpire(Ruling::Place { unit, at: before })).unwrap();
        let events = battle.give(&Order::Move { unit, goal: Goal::Spot(trap), by: None }).unwrap();
        let met = events.iter().filter(|event| matches!(event, Event::Trapped { .. })).count();
        battle.give(&Order::Umpire(Ruling::Place { unit, at: home })).unwrap();
        met
    });
    assert_eq!(met.collect::<Vec<_>>(), [1, 0]);
}
