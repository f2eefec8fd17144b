//! The keyed entries, ward by ward, numbered as on the maps.

use escalade_castle::KeyEntry;
use escalade_lore::{FindKind, Place};

use super::{Gazetteer, fabric, links};
use escalade_document::{Block, Picture, Section};

/// At this size a floor plan's lettering matches the text beside it.
const PIXELS_A_UNIT: f64 = 0.75;

impl Gazetteer<'_> {
    pub(super) fn key(&self) -> Vec<Block> {
        let key = self.castle.key();
        let wards = key.chunk_by(|a, b| a.piece.ward == b.piece.ward).map(|entries| {
            let keyed = entries.iter().map(|entry| self.entry(entry));
            let Some(ward) = entries[0].piece.ward.map(|id| self.castle.ward(id)) else {
                return Block::section("outside", "Outside the walls", keyed.collect());
            };
            let yard = Block::Paragraph(self.told(&fabric::ward(self.castle, ward)));
            let blocks = [yard].into_iter().chain(self.asides(Place::Ward(ward.id))).chain(keyed);
            Block::section(format!("ward-{}", ward.id), &ward.name, blocks.collect())
        });
        wards.collect()
    }

    fn entry(&self, entry: &KeyEntry<'_>) -> Block {
        let (piece, place) = (entry.piece, Place::Piece(entry.piece.id));
        let mut about = self.told(&fabric::piece(self.castle, piece));
        if let Some(seen) = self.sight(place) {
            about = about + " " + self.told(&seen);
        }
        let mut blocks = vec![Block::Paragraph(about)];
        blocks.extend(self.asides(place));
        // Players have to find their own way about down there.
        let is_told = self.secrets.is_some() || !piece.is_vaults();
        if let Some(options) = self.maps.filter(|_| is_told)
            && let Some(floors) = escalade_map::floors_of(self.castle, piece.id, options)
        {
            let picture = Picture::svg(format!("{}: floor plans", entry.name), &floors.svg);
            blocks.push(Block::Plan(picture, floors.size.x * PIXELS_A_UNIT));
        }
        blocks.extend(self.rooms(piece).into_iter().filter(|_| is_told));
        blocks.extend(self.services(piece));
        Block::Section(Section {
            id: links::anchor(piece.id),
            badge: Some(entry.number.to_string()),
            title: entry.name.into(),
            note: (!piece.is_vaults()).then(|| fabric::measures(piece)),
            blocks,
        })
    }

    /// What is seen there. Only the game master is told the signs, which would give secrets away.
    pub(super) fn sight(&self, place: Place) -> Option<String> {
        // Players are not told who is in the cell.
        let mut prisoners =
            self.lore.household.iter().filter(|person| person.office == escalade_lore::Office::Prisoner);
        if self.secrets.is_none() && prisoners.any(|prisoner| prisoner.by_day == place) {
            return None;
        }
        let seen = self.lore.sights.iter().filter(|it| it.place == place && !it.shared).map(|sight| &sight.seen[..]);
        let finds = self.secrets.into_iter().flat_map(|secrets| &secrets.finds);
        let signs = finds.filter(|find| find.place == place && find.kind == FindKind::Sign).map(|sign| &sign.what[..]);
        Some(seen.chain(signs).collect::<Vec<_>>().join(" ")).filter(|told| !told.is_empty())
    }
}
