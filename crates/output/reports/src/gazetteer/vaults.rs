//! The passages of the vaults, told from the rooms at their ends.

use escalade_base::text::capitalised;
use escalade_castle::{Castle, Floor, FloorKind, Part, PartId, Passage, PassageKind, Trap};
use escalade_document::Block;
use escalade_lore::Place;
use escalade_lore::prose::Compass;
use escalade_terrain::DVec2;
use escalade_terrain::geometry::path_length;

use super::Gazetteer;

/// How it gives itself away, and what it does.
pub(crate) fn trap(trap: Trap) -> &'static str {
    match trap {
        Trap::Pit => "One flagstone has no dust on it. It turns on a pin, over a shaft 6 m deep.",
        Trap::Deadfall => "A prop leans across the way at knee height. It is all that holds up a cartload of rubble.",
        Trap::Bell => "A wire crosses at the shin, and runs up a pipe to a bell over the captain's bed.",
        Trap::Grille => {
            "There are two slots in the roof, and a sill that sinks. A grille drops from each, and takes three men to lift."
        }
        Trap::Crossbow => {
            "The wall is chipped at chest height. A crossbow in the niche opposite is tied to the next step."
        }
        Trap::Sluice => {
            "Weed hangs from the roof. A chain that looks like a handrail opens a sluice, and fills the drain for a minute."
        }
    }
}

pub(crate) fn room_at(castle: &Castle, point: DVec2) -> Option<&str> {
    let (piece, _) = castle.vaults()?;
    let floors = castle.parts_of(piece.id).filter_map(|part| part.floor());
    floors
        .filter(|floor| floor.outline.signed_distance(point) < 0.1)
        .find_map(|floor| Some(&floor.room.as_ref()?.name[..]))
}

impl Gazetteer<'_> {
    /// Words for a floor that is seen from this room, if it is a passage in the wall.
    pub(super) fn gallery(&self, room: &Part, floor: PartId) -> Option<String> {
        let (castle, part) = (self.castle, self.castle.part(floor));
        let first = Some(castle.piece(part.piece)).filter(|_| part.stands());
        let length = first?.length().filter(|_| part.floor().is_some_and(|it| it.kind == FloorKind::Passage))?;
        let onward = usize::from(length.meets[0] == Some(room.piece));
        let run = std::iter::successors(first, |piece| Some(castle.piece(piece.length()?.meets[onward]?)));
        let tower = run.take(castle.pieces.len()).last()?;
        Some(format!("a passage in the wall, which runs to {}", Place::Piece(tower.id).name(castle)))
    }

    /// The passages off a room of the vaults. A trap is told with the room at its passage's first end.
    pub(super) fn passages(&self, floor: &Floor) -> Vec<Block> {
        let mut blocks = Vec::new();
        for passage @ Passage { kind, path, .. } in self.castle.vaults().iter().flat_map(|it| &it.1.passages) {
            let last = path.len() - 1;
            let Some([near, next, far]) = [[0, 1, last], [last, last - 1, 0]]
                .into_iter()
                .find(|it| floor.outline.signed_distance(path[it[0]]) < 0.1)
            else {
                continue;
            };
            let to = room_at(self.castle, path[far])
                .map_or("a shaft with iron rungs, under a slab outside the walls".into(), |name| {
                    format!("the {}", name.to_lowercase())
                });
            let (side, long_m) = (Compass::of(path[next] - path[near]), path_length(path));
            let told = |what: &str| capitalised(&format!("in the {side} wall, {what} leads {long_m:.0} m to {to}."));
            let open = |what| Some(Block::Detail(told(what).into()));
            blocks.extend(match kind {
                PassageKind::Plain if near == 0 => open("a passage with a door at its far end"),
                PassageKind::Plain => open("behind a door, a passage"),
                PassageKind::Drain if near == 0 => open("behind a grating, a drain"),
                PassageKind::Drain => open("a drain with a grating at its far end"),
                PassageKind::Hidden => self.secret("Secret door", &told("a block turns on a pivot, and a passage")),
                PassageKind::Tunnel => {
                    self.secret("Secret door", &told("a false buttress swings aside, and the sally tunnel"))
                }
            });
            blocks.extend(passage.trap.and_then(|it| match near {
                0 => self.secret("Trap", &format!("Half way along that. {}", trap(it))),
                _ => self.secret(
                    "Beware",
                    &format!("That way has a trap: see the {}.", room_at(self.castle, path[0])?.to_lowercase()),
                ),
            }));
        }
        blocks
    }
}
