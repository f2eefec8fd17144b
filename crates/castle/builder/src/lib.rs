//! Builds each planned piece of a castle out of parts, with its floors, doors and stairs.
//!
//! All that has an inside is a `shell`: a convex ring of wall with floors in it. Each module of `pieces` draws up the
//! shells and solids of one kind of piece, and `furnish` then fills their rooms. Every shape is convex, so the only
//! cut ever needed is along a straight line.

mod berth;
mod flight;
mod furnish;
mod mason;
mod outworks;
mod pieces;
mod rare;
mod roof;
mod ruin;
mod shell;
mod solid;
mod strength;
mod vaults;

use escalade_castle::Castle;
use escalade_tradition::Tradition;

pub use flight::ON_TO_WALK_M;
use mason::Mason;
pub use pieces::steps_to_m;

/// Makes the parts of every piece as its tradition builds them, and the scenery, in place of any that the castle had.
///
/// It also moves each dungeon to a corner of its keep that the door and the stair leave free, and lowers a ruin.
pub fn build(castle: &mut Castle) {
    let tradition = Tradition::of(&castle.tradition);
    castle.pieces.pop_if(|piece| piece.is_vaults());
    let mut mason = Mason::new(castle, &tradition);
    pieces::build_all(&mut mason);
    outworks::add_talus(&mut mason);
    let Mason { parts, cells, .. } = mason;
    castle.parts = parts;
    for (dungeon, cell) in cells {
        castle.pieces[dungeon.index()].footprint = cell;
    }
    if castle.facts.vaults {
        vaults::add(castle, &tradition);
    }
    flight::clear_headroom(castle);
    furnish::all_rooms(castle);
    if castle.facts.ruin {
        ruin::weather(castle);
    }
    escalade_scenery::dress(castle);
}
