//! Each room of a piece: what is seen, what stands in it, and where it leads.

use std::collections::{BTreeMap, VecDeque};

use escalade_base::text::{capitalised, listed};
use escalade_castle::{Castle, DoorKind, End, Floor, FloorKind, Form, Part, PartId, Piece, Room, RoomUse, StairKind};
use escalade_lore::Place;
use escalade_terrain::DVec2;

use super::{Gazetteer, fabric};
use escalade_document::{Block, Section};

/// The ways off each floor.
pub(super) struct Exits<'a>(BTreeMap<PartId, Vec<Exit<'a>>>);

struct Exit<'a> {
    /// The stair or door; or a floor, for a way that has neither.
    by: &'a Part,
    to: End,
    is_up: bool,
}

impl<'a> Exits<'a> {
    pub fn of(castle: &'a Castle) -> Self {
        let mut exits: BTreeMap<PartId, Vec<Exit<'a>>> = BTreeMap::new();
        for by in castle.parts.iter().filter(|part| part.stands() || part.door().is_some()) {
            let joins = by.floor().into_iter().flat_map(|floor| &floor.joins);
            let joins = joins.map(|&other| [End::Floor(by.id), End::Floor(other)]);
            for [lower, upper] in by.ways().iter().map(|way| way.ends).chain(joins) {
                for (from, to, is_up) in [(lower, upper, true), (upper, lower, false)] {
                    if let End::Floor(from) = from {
                        exits.entry(from).or_default().push(Exit { by, to, is_up });
                    }
                }
            }
        }
        Exits(exits)
    }

    /// Where each door and stair of a floor is met with, and which it is.
    pub fn landmarks(&self, floor: PartId) -> impl Iterator<Item = (DVec2, &'static str)> {
        self.from(floor).iter().filter_map(|exit| {
            let (way, word) = match &exit.by.form {
                Form::Stair(stair) => (&stair.way, "stair"),
                Form::Door(door) if !door.secret => (&door.way, "door"),
                _ => return None,
            };
            Some((if exit.is_up { way.path.first()? } else { way.path.last()? }.truncate(), word))
        })
    }

    fn from(&self, floor: PartId) -> &[Exit<'a>] {
        self.0.get(&floor).map_or(&[], Vec::as_slice)
    }
}

impl Gazetteer<'_> {
    /// A line for each room that shares its entry. Then the rest from the lowest up, with the game master's notes on
    /// floors that are not rooms.
    pub(super) fn rooms(&self, piece: &Piece) -> Vec<Block> {
        let floors = self.castle.parts.iter().filter_map(|part| Some((part, part.floor()?)));
        let mut floors: Vec<_> = floors
            .filter(|(part, _)| Place::Floor(part.id).piece(self.castle).is_some_and(|it| it.id == piece.id))
            .collect();
        floors.sort_by_key(|(_, floor)| floor.storey);
        let mut lines = Vec::new();
        let cards = floors.into_iter().filter_map(|(part, floor)| {
            let place = Place::Floor(part.id);
            if let Some(link) = self.link_to_its_like(part).filter(|_| !piece.is_vaults()) {
                let ways = self.told(&self.ways_out(part).unwrap_or_default());
                lines.push(Block::Detail(link + format!(" ({}). ", whereabouts(floor)) + ways));
                lines.extend(self.trip_step(part).into_iter().chain(self.asides(place)));
                return None;
            }
            let mut blocks = match &floor.room {
                Some(room) if part.stands() => self.room(part, room),
                Some(_) if !self.castle.facts.ruin => vec![Block::paragraph("Its floor has fallen.")],
                _ => Vec::from_iter(self.sight(place).map(|seen| Block::Paragraph(self.told(&seen)))),
            };
            blocks.extend(self.asides(place));
            // What is hidden often speaks of what is seen, and so comes straight after it.
            blocks.sort_by_key(|block| match block {
                Block::Paragraph(_) => 0,
                Block::Aside("Hidden", _) => 1,
                _ => 2,
            });
            if blocks.is_empty() {
                return None;
            }
            let title = capitalised(&self.floor_name(floor));
            Some(Section {
                id: format!("room-{}", part.id),
                badge: None,
                title,
                note: Some(whereabouts(floor)),
                blocks,
            })
        });
        let cards: Vec<Section> = cards.collect();
        // In Markdown, whatever followed the last card would seem to be part of it.
        lines.extend((!cards.is_empty()).then_some(Block::Cards(cards)));
        lines
    }

    fn is_hidden(&self, room: &Room) -> bool {
        room.purpose == RoomUse::Strongroom && self.secrets.is_none()
    }

    fn floor_name(&self, floor: &Floor) -> String {
        match (&floor.room, floor.kind) {
            (Some(room), _) if self.is_hidden(room) => "Locked room",
            (Some(room), _) => &room.name,
            (None, FloorKind::Walk) => "wall walk",
            (None, FloorKind::Deck) => "roof",
            (None, FloorKind::Room) if self.castle.facts.ruin => "inside",
            (None, FloorKind::Room) => "landing",
            (None, FloorKind::Passage) if floor.storey < 0 => "passage through the keep's footing",
            (None, FloorKind::Passage) if floor.storey > 0 => "wall walk",
            (None, FloorKind::Passage | FloorKind::KillingPassage) => "passage",
            (None, FloorKind::Court) => "court",
        }
        .into()
    }

    fn room(&self, part: &Part, room: &Room) -> Vec<Block> {
        let mut blocks = Vec::new();
        let mut details = Vec::new();
        if !self.is_hidden(room) {
            blocks.extend(self.sight(Place::Floor(part.id)).map(|seen| Block::Paragraph(self.told(&seen))));
            details.extend(self.arrangement(part, room));
        }
        details.extend(self.ways_out(part));
        blocks.push(Block::Detail(self.told(&details.join(" "))));
        blocks.extend(self.trip_step(part));
        if let Some(floor) = part.floor().filter(|_| self.castle.piece(part.piece).is_vaults()) {
            blocks.extend(self.passages(floor));
        }
        blocks
    }

    fn trip_step(&self, part: &Part) -> Option<Block> {
        let trips = |exit: &Exit<'_>| exit.is_up && matches!(&exit.by.form, Form::Stair(stair) if stair.trip_step);
        let warning = "One step of the stair up is uneven, and throws a stranger who is in a hurry.";
        self.secret("Trip step", warning).filter(|_| self.exits.from(part.id).iter().any(trips))
    }

    /// The fewest rooms that lie between the yard and this one, as a sentence.
    pub(super) fn way_to(&self, place: Place) -> Option<String> {
        let Place::Floor(goal) = place else { return None };
        // Each floor that has been reached, with the one that leads on from it toward the goal.
        let mut onward = BTreeMap::from([(goal, None)]);
        let mut queue = VecDeque::from([goal]);
        let entrance = loop {
            let floor = queue.pop_front()?;
            if self.exits.from(floor).iter().any(|exit| exit.to == End::Ground) {
                break floor;
            }
            for exit in self.exits.from(floor) {
                if let End::Floor(next) = exit.to
                    && !onward.contains_key(&next)
                {
                    onward.insert(next, Some(floor));
                    queue.push_back(next);
                }
            }
        };
        let route = std::iter::successors(Some(entrance), |floor| onward[floor]).take_while(|&floor| floor != goal);
        let rooms = route.filter_map(|floor| Place::Floor(floor).room(self.castle));
        let rooms: Vec<String> = rooms.map(|room| format!("the {}", room.name.to_lowercase())).collect();
        (!rooms.is_empty()).then(|| format!("From the yard, the way to it lies through {}.", listed(&rooms)))
    }

    /// "Door to the yard; spiral stair up to the solar."
    fn ways_out(&self, part: &Part) -> Option<String> {
        let mut ways: Vec<(&str, String)> = Vec::new();
        let is_dug = |id: PartId| self.castle.piece(self.castle.part(id).piece).is_vaults();
        // The vaults' passages are told apart, with where they lead.
        let is_told = |exit: &&Exit<'_>| !matches!(exit.to, End::Floor(id) if is_dug(id) && is_dug(part.id) && self.exits.from(id).iter().all(|it| matches!(it.to, End::Floor(far) if is_dug(far))));
        for exit in self.exits.from(part.id).iter().filter(is_told) {
            let to = match exit.to {
                End::Ground if self.castle.piece(part.piece).ward.is_some() => "the yard".to_owned(),
                End::Ground => "the road".to_owned(),
                End::Floor(id) if let Some(gallery) = self.gallery(part, id) => gallery,
                End::Floor(id) => match self.castle.part(id) {
                    other @ Part { form: Form::Floor(floor), .. } if other.stands() => {
                        let piece_of =
                            |part: &Part| Place::Floor(part.id).piece(self.castle).filter(|piece| piece.name.is_some());
                        let elsewhere = piece_of(other).filter(|&piece| Some(piece) != piece_of(part));
                        let whose = elsewhere.map(|piece| format!(" of {}", Place::Piece(piece.id).name(self.castle)));
                        format!("the {}{}", self.floor_name(floor).to_lowercase(), whose.unwrap_or_default())
                    }
                    _ => "a drop".to_owned(),
                },
            };
            let by = match &exit.by.form {
                Form::Stair(stair) => match (stair.kind, exit.is_up) {
                    (StairKind::Spiral, true) => "spiral stair up",
                    (StairKind::Spiral, false) => "spiral stair down",
                    (StairKind::Straight, true) => "stair up",
                    (StairKind::Straight, false) => "stair down",
                },
                Form::Door(_) if !exit.by.stands() => "broken door",
                Form::Door(door) if door.kind == DoorKind::Bars => "barred gate",
                Form::Door(_) => "door",
                _ => "open",
            };
            ways.push((by, to));
        }
        ways.sort();
        ways.dedup();
        let ways = ways
            .chunk_by(|a, b| a.0 == b.0)
            .map(|alike| format!("{} to {}", alike[0].0, listed(&alike.iter().map(|way| &way.1).collect::<Vec<_>>())));
        let ways = ways.collect::<Vec<_>>().join("; ");
        (!ways.is_empty()).then(|| capitalised(&ways) + ".")
    }
}

/// "first floor, 6 × 4 m".
fn whereabouts(floor: &Floor) -> String {
    let size = fabric::size(&floor.outline);
    match floor.storey {
        _ if floor.kind == FloorKind::Deck => size,
        ..0 => format!("below ground, {size}"),
        storey => format!("{}, {size}", escalade_map::storey_name(storey).to_lowercase()),
    }
}
