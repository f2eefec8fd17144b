//! What a game master needs when the party leaves the scenes: the watch, the locks, the goal's floors and the vaults.

use escalade_adventure::{Adventure, Kind, Setting, in_feet, lock_dc};
use escalade_base::Result;
use escalade_base::text::{capitalised, listed};
use escalade_castle::{Castle, End, Passage, PassageKind, Piece, Way};
use escalade_document::{Block, Picture, Text};
use escalade_lore::{Lock, Lore, PersonId, Place};
use escalade_map::Options;
use escalade_terrain::geometry::path_length;

use crate::d20::NOTICE_DC;
use crate::gazetteer::vaults::{room_at, trap};

pub(super) fn all(setting: &Setting, adventure: &Adventure, options: &Options) -> Result<Vec<Block>> {
    let (castle, lore, is_break_in) = (setting.castle(), &setting.lore, setting.kind == Kind::BreakIn);
    let mut sections =
        Vec::from_iter(is_break_in.then(|| Block::section("watch", "Sentries and locks", watch(castle, lore))));
    let goal = setting.goal_place().piece(castle).filter(|piece| is_break_in && !piece.is_vaults());
    if let Some((piece, floors)) = goal.and_then(|it| Some((it, escalade_map::floors_of(castle, it.id, options)?))) {
        let title = format!("Inside {}", Place::Piece(piece.id).name(castle));
        sections.push(Block::section("floors", &title, vec![Block::Figure(Picture::svg("", &floors.svg))]));
    }
    let is_visited = is_break_in || adventure.scenes.iter().any(|scene| scene.arena.storey < 0);
    if let Some((piece, vaults)) = castle.vaults().filter(|_| is_visited) {
        let mut blocks =
            vec![Block::Figure(Picture::svg("The vaults", &escalade_map::floor(castle, -1, options)?.svg))];
        blocks.push(Block::paragraph(format!("They are entered from {}.", listed(&entrances(castle, piece)))));
        blocks.push(Block::paragraph(format!(
            "It is dark there. It is DC {NOTICE_DC} to notice a secret door, and to notice, jam or dodge a trap. A pit, deadfall, crossbow or sluice does 3d6 damage, a grille is DC 20 to lift, and a bell brings four soldiers in 5 rounds."
        )));
        let (hidden, silver) = (castle.hidden_floors(), lore.secrets.treasure.silver / 4);
        let finds = lore.secrets.finds.iter().filter(|it| matches!(it.place, Place::Floor(id) if hidden.contains(&id)));
        let finds: Vec<_> = finds.collect();
        let all = finds.iter().map(|find| &find.what[..]).collect::<Vec<_>>().join(" ");
        let finds = finds.first().map(|find| {
            Text::strong(format!("In {}.", find.place.name(castle)))
                + in_feet(&format!(" {all} What can be carried off is worth {silver} silver."))
        });
        let passages = vaults.passages.iter().filter_map(|it| passage(castle, it));
        blocks.push(Block::List(passages.chain(finds).collect()));
        sections.push(Block::section("vaults", "The vaults", blocks));
    }
    Ok(sections)
}

/// Each place above that leads down, with the room that it leads to if that is at the stair's foot.
fn entrances(castle: &Castle, vaults: &Piece) -> Vec<String> {
    let entrance = |way: &Way| {
        let [End::Floor(one), End::Floor(other)] = way.ends else { return None };
        let above = [one, other].into_iter().find(|&id| castle.part(id).piece != vaults.id)?;
        let room = room_at(castle, way.path[0].truncate()).map(|room| format!(" (into the {})", room.to_lowercase()));
        Some(Place::Floor(above).name(castle) + &room.unwrap_or_default())
    };
    castle.parts_of(vaults.id).flat_map(|part| part.ways()).filter_map(entrance).collect()
}

fn watch(castle: &Castle, lore: &Lore) -> Vec<Block> {
    let posts = lore.secrets.posts.iter().filter(|post| post.by_night > 0);
    let posts: Vec<String> = posts.map(|post| format!("{} at {}", post.by_night, post.name(castle))).collect();
    let holder =
        |&id: &PersonId| format!("{}, asleep in {}", lore.person(id).name, lore.person(id).by_night.name(castle));
    let row = |alike: &[Lock]| {
        let places: Vec<String> = alike.iter().map(|lock| lock.place.name(castle)).collect();
        let holders: Vec<String> = alike[0].holders.iter().map(holder).collect();
        [capitalised(&listed(&places)), lock_dc(alike[0].grade).to_string(), holders.join("; ")].map(Text::from)
    };
    let locks = lore.secrets.locks.chunk_by(|a, b| (a.grade, &a.holders) == (b.grade, &b.holders));
    let sentries =
        (!posts.is_empty()).then(|| Block::paragraph(format!("By night the sentries are {}.", listed(&posts))));
    let locks = (!lore.secrets.locks.is_empty()).then(|| Block::table(["Locked", "DC", "Keys"], locks.map(row)));
    sentries.into_iter().chain(locks).collect()
}

fn passage(castle: &Castle, Passage { kind, path, trap: set }: &Passage) -> Option<Text> {
    let (from, to) = (room_at(castle, path[0])?, room_at(castle, *path.last()?).unwrap_or("open air"));
    let what = match kind {
        PassageKind::Plain => "A passage",
        PassageKind::Drain => "A drain with a grating",
        PassageKind::Hidden => "A passage with a secret door at each end",
        PassageKind::Tunnel => "The sally tunnel, behind a secret door",
    };
    let set = set.map(|set| format!(" Half way along is a trap. {}", trap(set))).unwrap_or_default();
    let told = in_feet(&format!(" {what}, of {:.0} m.{set}", path_length(path)));
    Some(Text::strong(format!("{from} to {}.", to.to_lowercase())) + told)
}
