//! The reference sheet and the solo chart, with only the rules that can arise in one game.

use escalade_battle::{Side, TableGame};
use escalade_document::{Block, Text};
use escalade_navgraph::{Footing, LaneId, LaneKind, Woods};
use escalade_rules::{GRID_FIGURES, Missile, Mount, Troop, Weapon, Word};
use escalade_terrain::EarthworkKind;

use super::attacks::edges;
use super::terms::Game;
use crate::prose;
use crate::rulebook::tables;

pub(super) fn reference(game: Game<'_>) -> Vec<Block> {
    let rules = &game.site.rules;
    let supply = |name: &str| match name {
        "attack" => prose::blocks(include_str!("attack.txt"), rules, &|_| true, &|_| Vec::new()),
        "going" => vec![going(game)],
        _ => vec![ranges(game)],
    };
    let words = prose::blocks(include_str!("reference.txt"), rules, &|tag| applies(game, tag), &supply);
    let strikers = game.units().map(|unit| unit.heads() * u32::from(unit.troop.traits.attacks.unwrap_or(1)));
    let grid = tables::grid(rules, strikers.max().unwrap_or(1).min(GRID_FIGURES));
    let edges = |kinds, across| edges(rules, kinds, across, &|id| can_arise(game, id));
    [vec![Block::Columns([words, edges([true, false], 1)].concat()), grid], edges([false, true], 2)].concat()
}

pub(super) fn solo_chart(game: Game<'_>) -> Vec<Block> {
    prose::blocks(include_str!("solo.txt"), &game.site.rules, &|tag| applies(game, tag), &|_| Vec::new())
}

fn has_footing(game: Game<'_>, is_meant: impl Fn(Footing) -> bool) -> bool {
    game.site.field.spots().iter().any(|spot| is_meant(spot.footing))
}

fn has_lane(game: Game<'_>, is_meant: impl Fn(LaneKind) -> bool) -> bool {
    has_footing(game, |it| matches!(it, Footing::Lane(lane) if is_meant(game.site.field.lane(lane).kind)))
}

fn applies(game: Game<'_>, tag: &str) -> bool {
    let (gear, kind, walls) = (game.setup.gear, game.kind(), game.site.field.footholds());
    let kits = || game.setup.armies.defender.units.iter().map(|unit| unit.kit);
    let shoots = |side: Side| game.setup.armies[side].units.iter().any(|unit| unit.troop.missile.is_some());
    let is_climbed = gear.ladders + gear.grapples + gear.towers > 0;
    match tag {
        "caltrops" => kits().any(|kit| kit.caltrops.is_some()),
        "spikes" => kits().any(|kit| kit.spikes),
        "missiles" => shoots(Side::Attacker) || shoots(Side::Defender),
        "wall-missiles" => kind.is_for_the_wall() && shoots(Side::Attacker),
        "night" => game.setup.before.night,
        "climbing" => is_climbed,
        "grapples" => gear.grapples > 0,
        "tower" => gear.towers > 0,
        "oil" => gear.pots > 0,
        "ledge" => is_climbed && walls.iter().any(|wall| game.site.is_on_a_ledge(wall.id)),
        "hoarding" => is_climbed && walls.iter().any(|wall| wall.hoarding.is_some()),
        "gate" => kind == TableGame::Gate,
        "engine" => kind == TableGame::Sally,
        "held" => kind != TableGame::Sally,
        "keep" => kind == TableGame::LastStand,
        "wall" => kind.is_for_the_wall(),
        "top" => matches!(kind, TableGame::Escalade | TableGame::Raid),
        "gap" => matches!(kind, TableGame::Breach | TableGame::Gate),
        _ => true,
    }
}

/// Whether a modifier can come up, by its id.
fn can_arise(game: Game<'_>, id: &str) -> bool {
    let any = |is_meant: &dyn Fn(&Troop) -> bool| game.units().any(|unit| is_meant(&unit.troop));
    let shoots = |missile| any(&|troop| troop.missile == Some(missile));
    let (gear, has) = (game.setup.gear, |word: &str| id.contains(word));
    let has_woods = || has_footing(game, |it| matches!(it, Footing::Ground(Woods::Light | Woods::Dense)));
    match id.rsplit('.').next().unwrap_or(id) {
        grade if grade.len() == 1 => any(&|troop| troop.quality.word() == grade),
        _ if has("mounted") || has("lance") || has("cavalry") || has("stakes") => {
            any(&|troop| troop.mount != Mount::Foot)
        }
        _ if has("pike") => any(&|troop| troop.weapon == Weapon::Pike),
        _ if has("spear") => any(&|troop| matches!(troop.weapon, Weapon::Spear | Weapon::Polearm)),
        _ if has("heavy-crossbow") => shoots(Missile::HeavyCrossbow),
        _ if has("fired") => applies(game, "missiles"),
        _ if has("formation") || has("shield-wall") || has("open-order") => game.kind() != TableGame::Raid,
        "polearm" => any(&|troop| troop.weapon == Weapon::Polearm),
        "long-bow" => shoots(Missile::LongBow),
        "crossbow" => shoots(Missile::Crossbow),
        "troll" => any(&|troop| troop.traits.troll),
        "battlements" | "against-tower" => gear.towers > 0,
        "natural-cover" => game.kind() == TableGame::Breach || game.castle.rubble().next().is_some(),
        "screened" => gear.mantelets + gear.rams + gear.towers > 0 || has_woods(),
        "spiral" => has_lane(game, |it| matches!(it, LaneKind::Stair { kind: escalade_castle::StairKind::Spiral, .. })),
        "trip-step" => has_lane(game, |it| matches!(it, LaneKind::Stair { trip_step: true, .. })),
        "armour" => {
            let is_passage = |it| matches!(it, Footing::Floor(_, escalade_castle::FloorKind::KillingPassage));
            game.kind() == TableGame::Gate && has_footing(game, is_passage)
        }
        _ => true,
    }
}

fn going(game: Game<'_>) -> Block {
    let (field, frame) = (&game.site.field, game.terms.top.frame);
    let has_woods = |woods| has_footing(game, |it| it == Footing::Ground(woods));
    let mut links = (0..field.spots().len()).flat_map(|spot| field.links(escalade_navgraph::SpotId::at(spot)));
    let fords = game.castle.terrain.earthworks.iter().filter(|work| work.kind == EarthworkKind::Ford);
    let costs = [
        (
            game.setup.gear.ladders + game.setup.gear.mantelets > 0,
            "Ladders and mantelets take {load.burden} from a move.",
        ),
        (game.setup.gear.rams > 0, "The ram moves {ram.move}."),
        (game.setup.gear.towers > 0, "The tower moves {tower.move}."),
        (true, "An inch of stairs costs {going.stairs}."),
        (has_woods(Woods::Light), "An inch of light woods costs {going.light-woods}."),
        (has_woods(Woods::Dense), "An inch of dense woods costs {going.dense-woods}."),
        (game.kind() == TableGame::Breach, "An inch of rubble costs {going.rough}."),
        (links.any(|link| link.crossing.lane() == LaneId::SCRAMBLE), "Each side of the ditch costs {going.rough}."),
        (
            fords.into_iter().any(|ford| frame.holds(ford.shape.outline.centroid())),
            "An inch of ford costs {going.ford}.",
        ),
    ];
    let costs: Vec<&str> = costs.into_iter().filter(|cost| cost.0).map(|cost| cost.1).collect();
    Block::Paragraph(prose::text(&game.site.rules, &costs.join(" ")))
}

fn ranges(game: Game<'_>) -> Block {
    let rules = &game.site.rules;
    let carried = Missile::ALL.iter().filter(|&&it| game.units().any(|unit| unit.troop.missile == Some(it)));
    let bands = carried.map(|&missile| {
        let [short, medium, long] =
            [1.0, 2.0, 3.0].map(|thirds| (rules.range(missile) * thirds / 3.0 * 10.0).floor() / 10.0);
        let name = escalade_base::text::capitalised(&missile.word().replace('-', " "));
        Text::strong(format!("{name}:")) + format!(" short {short}″, medium {medium}″, long {long}″.")
    });
    Block::Paragraph(
        Text::joined(bands, " ") + prose::text(rules, " Point blank is {range.point-blank}. All roll a {die.missile}."),
    )
}
