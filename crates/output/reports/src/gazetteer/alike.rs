//! Rooms that are alike, and share one entry.

use escalade_base::text::counted;
use escalade_castle::Part;
use escalade_document::{Block, Section, Text};
use escalade_lore::{Place, Sight, kind_of_room};

use super::Gazetteer;

fn anchor(sight: usize) -> String {
    format!("like-{sight}")
}

impl Gazetteer<'_> {
    /// Each shared sight, with its place among the sights and the name of its rooms.
    fn shared(&self) -> impl Iterator<Item = (usize, &Sight, &str)> {
        let shared = self.lore.sights.iter().enumerate().filter(|(_, sight)| sight.shared);
        shared.filter_map(|(nth, sight)| Some((nth, sight, kind_of_room(sight.place.room(self.castle)?))))
    }

    /// The place among the sights of the one that this room shares, if it has none of its own.
    fn shared_by(&self, part: &Part) -> Option<usize> {
        let room = part.floor()?.room.as_ref().filter(|_| part.stands())?;
        let (nth, ..) = self.shared().find(|(.., kind)| *kind == kind_of_room(room))?;
        self.sight(Place::Floor(part.id)).is_none().then_some(nth)
    }

    /// A room's name as a link to the entry that it shares, if it shares one.
    pub(super) fn link_to_its_like(&self, part: &Part) -> Option<Text> {
        Some(Text::link(anchor(self.shared_by(part)?), &part.floor()?.room.as_ref()?.name))
    }

    pub(super) fn like_rooms(&self) -> Option<Block> {
        let is_keyed = |part: &&Part| self.castle.piece(part.piece).name.is_some();
        let sharers: Vec<usize> =
            self.castle.parts.iter().filter(is_keyed).filter_map(|it| self.shared_by(it)).collect();
        let mut cards = Vec::new();
        for (nth, sight, kind) in self.shared().filter(|(nth, ..)| sharers.contains(nth)) {
            let note = Some(counted(sharers.iter().filter(|&&shared| shared == nth).count() as u64, "room", "rooms"));
            let blocks = vec![Block::Paragraph(self.told(&sight.seen))];
            cards.push(Section { id: anchor(nth), badge: None, title: kind.into(), note, blocks });
        }
        cards.sort_by(|a, b| a.title.cmp(&b.title));
        (!cards.is_empty()).then(|| Block::section("like-rooms", "Like rooms", vec![Block::Cards(cards)]))
    }
}
