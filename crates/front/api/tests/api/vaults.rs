//! The vaults: that they can be walked, have loops, and keep their secrets from players.

use escalade_api::spec::CastleSpec;
use escalade_castle::{Castle, End, PassageKind};
use escalade_reports::gazetteer;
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
    let (mut looped, mut tunnels) = (0, 0);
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
        looped += usize::from(loops(castle) >= 2);
        tunnels += usize::from(vaults.passages.iter().any(|it| it.kind == PassageKind::Tunnel));
        let told = gazetteer::text(castle, &dug.lore, true).plain();
        assert!(
            ["Secret door", "Trap", "sally tunnel", "alled-up room"].iter().all(|it| !told.contains(it)),
            "seed {seed}"
        );
    }
    assert!(looped >= 12 && tunnels >= 8, "{looped} with loops, and {tunnels} with tunnels");
}
