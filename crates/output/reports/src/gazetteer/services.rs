//! The tabs of the buildings that offer something.

use escalade_base::text::{capitalised, counted};
use escalade_castle::{BuildingUse, FurnishingKind, Piece};
use escalade_lore::prose::{figures, spelt};
use escalade_lore::{Bout, Notice, Office, Shop, Stores, Tournament};

use super::Gazetteer;
use crate::troops;
use escalade_document::{Block, Picture, Section, Text};

enum Service<'a> {
    Garrison,
    Notices(&'a [Notice]),
    Tournament(&'a Tournament),
    Shop(&'a Shop, Office),
}

impl<'a> Gazetteer<'a> {
    fn offered(&self, piece: &Piece) -> Vec<(&'static str, Service<'a>)> {
        let (castle, services) = (self.castle, &self.lore.services);
        let keep = castle.refuge();
        let barracks = castle.pieces.iter().find(|it| it.is_building(BuildingUse::Barracks)).unwrap_or(keep);
        let notices = |list: &'a [Notice]| (piece.id == keep.id && !list.is_empty()).then_some(Service::Notices(list));
        let shop = |shop: &'a Option<Shop>, keeper| {
            Some(Service::Shop(shop.as_ref().filter(|it| it.piece == piece.id)?, keeper))
        };
        let tabs = [
            ("Garrison", (piece.id == barracks.id && self.shows_people()).then_some(Service::Garrison)),
            ("Jobs", notices(&services.jobs)),
            ("Heads", notices(&services.heads)),
            ("Tournament", services.tournament.as_ref().filter(|it| it.piece == piece.id).map(Service::Tournament)),
            ("Armourer", shop(&services.armourer, Office::Smith)),
            ("Weaponsmith", shop(&services.weaponsmith, Office::Smith)),
            ("Stables", shop(&services.stables, Office::Marshal)),
        ];
        tabs.into_iter().filter_map(|(title, service)| Some((title, service?))).collect()
    }

    pub(super) fn service_titles(&self, piece: &Piece) -> Vec<&'static str> {
        self.offered(piece).into_iter().map(|(title, _)| title).collect()
    }

    pub(super) fn services(&self, piece: &Piece) -> Option<Block> {
        let tabs = self.offered(piece).into_iter().map(|(title, service)| {
            let blocks = match service {
                Service::Garrison => self.garrison(),
                Service::Notices(notices) => self.notices(title, notices),
                Service::Tournament(lists) => self.tournament(lists),
                Service::Shop(shop, keeper) => self.shop(shop, keeper),
            };
            (title.to_owned(), blocks)
        });
        let tabs: Vec<_> = tabs.collect();
        (!tabs.is_empty()).then_some(Block::Tabs(tabs))
    }

    fn garrison(&self) -> Vec<Block> {
        let (garrison, stores) = (&self.lore.garrison, &self.lore.stores);
        let roster = garrison.army.units.iter().zip(&garrison.stations).map(|(unit, station)| {
            let (men, arms) = (unit.heads().to_string(), capitalised(&troops::arms(&unit.troop)));
            ([Text::strong(&unit.name), men.into(), arms.into(), (&station.leader).into()], station)
        });
        if self.secrets.is_none() {
            return vec![Block::table(["Unit", "Men", "Troops", "Led by"], roster.map(|(row, _)| row))];
        }
        let posted =
            roster.map(|([name, men, arms, leader], station)| [name, men, arms, leader, self.place(station.post)]);
        let wells = if stores.wells == 0 { "no well".into() } else { counted(stores.wells, "well", "wells") };
        let Stores { food_kg, mouths, water_litres, fodder_kg, horses, missiles, .. } = *stores;
        let floors = self.castle.parts.iter().filter(|part| part.stands()).filter_map(|part| part.floor());
        let things = floors.flat_map(|floor| &floor.room).flat_map(|room| &room.furnishings);
        let kept = match things.filter(|thing| thing.kind == FurnishingKind::Stall).count() {
            stalls if stalls >= horses as usize => String::new(),
            0 => ", picketed or at grass".to_owned(),
            stalls => format!(": {stalls} in the stalls, and the rest picketed or at grass"),
        };
        let laid_in = Block::facts([
            ("Food", format!("{} kg: {} days for {mouths} mouths", figures(food_kg), stores.days_of_food())),
            (
                "Water",
                format!("{} litres in butts, or {} days; {wells}", figures(water_litres), stores.days_of_water()),
            ),
            ("Fodder", format!("{} kg, for {}{kept}", figures(fodder_kg), counted(horses, "mount", "mounts"))),
            ("Missiles", format!("{}, besides those carried", figures(missiles))),
        ]);
        vec![Block::table(["Unit", "Men", "Troops", "Led by", "Alarm post"], posted), laid_in]
    }

    fn notices(&self, tab: &str, notices: &[Notice]) -> Vec<Block> {
        let cards = notices.iter().enumerate().map(|(place, notice)| {
            let mut blocks = vec![Block::Paragraph(self.told(&notice.text))];
            blocks.extend(self.secret("In truth", &notice.secret));
            let (id, note) = (format!("{}-{place}", tab.to_lowercase()), format!("{} silver", figures(notice.reward)));
            Section { id, badge: None, title: notice.title.clone(), note: Some(note), blocks }
        });
        vec![Block::Cards(cards.collect())]
    }

    fn shop(&self, shop: &Shop, keeper: Office) -> Vec<Block> {
        let keeper = self.lore.household.iter().position(|person| person.office == keeper);
        let mut blocks =
            Vec::from_iter(keeper.map(|keeper| Block::Paragraph(Text::from("Ask for ") + self.person(keeper) + ".")));
        let wares = shop.wares.iter().map(|ware| {
            [(&ware.name).into(), (&ware.note).into(), ware.stock.to_string().into(), figures(ware.price).into()]
        });
        blocks.push(Block::table(["For sale", "Note", "Stock", "Silver"], wares));
        blocks.push(Block::Paragraph(Text::strong("At half price:") + " " + self.told(&shop.bargain)));
        blocks
    }

    fn tournament(&self, lists: &Tournament) -> Vec<Block> {
        let mut blocks = vec![Block::paragraph(format!(
            "The prize is {}. Each course is a shock attack both ways between charging heavy lancers, on the combat \
             rules. A hit breaks a lance, and a hit that is not saved unhorses. A bout goes to a fall, or else to the \
             most lances in three courses, with more ridden to break a tie.",
            lists.prize
        ))];
        let shields = lists.entrants.iter().map(|entrant| Picture::svg(&entrant.name, &entrant.arms.svg()));
        blocks.extend(self.maps.map(|_| Block::Gallery(shields.collect())));
        let entrants = lists.entrants.iter().map(|entrant| {
            let (quality, repute) = (entrant.quality.to_string(), capitalised(&entrant.repute));
            [Text::strong(&entrant.name), quality.into(), Text::emphasis(entrant.arms.blazon()), repute.into()]
        });
        blocks.push(Block::table(["Entrant", "Quality", "Arms", "Repute"], entrants));
        let rounds = lists.rounds.iter().zip(1..).flat_map(|(bouts, number)| {
            let round = if number == lists.rounds.len() { "Final".to_owned() } else { format!("Round {number}") };
            bouts.iter().map(move |bout| [(&round).into(), bout_result(lists, bout)])
        });
        blocks.push(Block::table(["Last joust", "Result"], rounds));
        blocks
    }
}

/// One sentence.
pub fn bout_result(lists: &Tournament, bout: &Bout) -> Text {
    let [winner, loser] = bout.riders.map(|rider| &lists.entrants[rider].name);
    let [won, lost] = bout.lances;
    let courses = format!("{} course{}", spelt(bout.courses), if bout.courses == 1 { "" } else { "s" });
    Text::strong(winner)
        + match (bout.unhorsed, won == lost) {
            (true, _) => format!(" unhorsed {loser} in {courses}."),
            (false, true) => format!(" was preferred by the judges to {loser}, after {courses}."),
            (false, false) => format!(" beat {loser} on lances, {won} to {lost}, in {courses}."),
        }
}
