//! The atlas: the map, the kingdoms, and a page for each castle.

use escalade_base::text::{capitalised, counted};
use escalade_castle::{Castle, Wealth};
use escalade_document::{Block, Document, Link, Picture, Section, Text};
use escalade_lore::{Lore, Notice};
use escalade_map::Options;
use escalade_realm::{Hold, HoldId, Kingdom, PlaceKind, Realm, WEALTH_REACH_M};

use crate::realm::map::{castle_bounds, map};

/// Plans are large, so in a great realm only this many of the wealthiest castles have theirs drawn.
const MOST_PLANS: usize = 40;

/// What the atlas holds and leaves out.
#[derive(Clone, Copy, Debug, Default)]
pub struct Edition {
    /// The map and the plans.
    pub pictures: bool,
    /// Leaves the secrets out.
    pub players: bool,
}

impl Edition {
    /// A seed would give back every secret.
    pub(crate) fn footer(self, seeds: &str) -> String {
        if self.players { "Made by Escalade.".into() } else { format!("Made by Escalade from {seeds}.") }
    }
}

/// `pages` are those of [`castle_page`], which can be made side by side.
pub fn atlas(realm: &Realm, pages: Vec<Block>, edition: Edition) -> Document {
    let mut blocks = Vec::new();
    if edition.pictures {
        blocks.push(Block::section("map", "Map", vec![linked_map(realm, &motto(realm), castle_id)]));
    }
    let kingdoms = realm.kingdoms.iter().map(|kingdom| kingdom_page(realm, kingdom)).collect();
    blocks.extend([
        Block::section("kingdoms", "Kingdoms", kingdoms),
        Block::section("towns", "Towns", vec![towns(realm)]),
        Block::section("castles", "Castles", pages),
    ]);
    let footer = edition.footer(&format!("seed {}", realm.seed));
    Document { title: realm.name.clone(), subtitle: gist(realm), emblem: None, blocks, footer }
}

/// What stands under the title of its map.
pub fn motto(realm: &Realm) -> String {
    format!("A realm of {}", counted(realm.castles.len() as u64, "castle", "castles"))
}

/// "A realm of 4 kingdoms, 34 castles, 30 towns and 350 villages".
pub fn gist(realm: &Realm) -> String {
    let places = |kind| realm.places_of(kind).count() as u64;
    format!(
        "A realm of {}, {}, {} and {}",
        counted(realm.kingdoms.len() as u64, "kingdom", "kingdoms"),
        counted(realm.castles.len() as u64, "castle", "castles"),
        counted(places(PlaceKind::Town), "town", "towns"),
        counted(places(PlaceKind::Village), "village", "villages"),
    )
}

/// Such as "rich, on a rock, above Ashford".
pub fn castle_gist(realm: &Realm, castle: &Hold) -> String {
    let rank = match (castle.ruin, castle.wealth) {
        (true, wealth) => format!("ruin, once {wealth}"),
        (_, Wealth::Richest) if castle.grand => "grand".to_owned(),
        (_, wealth) => wealth.to_string(),
    };
    let marks = [(castle.seat, "royal seat"), (castle.rock_levels > 0, "on a rock"), (castle.on_bank, "on a bank")];
    let marks = marks.into_iter().filter(|(holds, _)| *holds).map(|(_, words)| words.to_owned());
    let town = castle.town.map(|town| format!("above {}", realm.place(town).name));
    [rank].into_iter().chain(marks).chain(town).collect::<Vec<_>>().join(", ")
}

/// The wall map, on which each castle leads to the section that `target` names.
pub(crate) fn linked_map(realm: &Realm, subtitle: &str, target: fn(HoldId) -> String) -> Block {
    let sheet = map(realm, subtitle);
    let links = realm.castles.iter().flat_map(|castle| {
        let name = sheet.labels.iter().find(|label| label.text == castle.name).map(|label| label.bounds);
        [castle_bounds(castle, sheet.view)].into_iter().chain(name).map(|bounds| Link {
            to: target(castle.id),
            title: castle.name.clone(),
            corner: (bounds.min / sheet.size).into(),
            size: (bounds.size() / sheet.size).into(),
        })
    });
    Block::Figure(Picture::svg("Choose a castle to read of it", &sheet.svg).linked(links.collect()))
}

pub(crate) fn castle_id(id: HoldId) -> String {
    format!("castle-{id}")
}

pub(crate) fn castle_link(castle: &Hold) -> Text {
    Text::link(castle_id(castle.id), &castle.name)
}

fn kingdom_link(kingdom: &Kingdom) -> Text {
    Text::link(format!("kingdom-{}", kingdom.id), &kingdom.name)
}

fn kingdom_page(realm: &Realm, kingdom: &Kingdom) -> Block {
    let own = || realm.places.iter().filter(|place| realm.castle(place.claimed_by).kingdom == kingdom.id);
    let rows = realm.castles.iter().filter(|castle| castle.kingdom == kingdom.id).map(|castle| {
        let claimed = realm.places.iter().filter(|place| place.claimed_by == castle.id).count();
        let castellan = castle.castellan.as_ref().map(|castellan| castellan.titled()).unwrap_or_default();
        [castle_link(castle), castle_gist(realm, castle).into(), castellan.into(), claimed.to_string().into()]
    });
    let people: u64 = own().map(|place| u64::from(place.people)).sum();
    let facts = Block::Glance(vec![
        ("Ruler", kingdom.crown().into()),
        ("Seat", castle_link(realm.castle(kingdom.seat))),
        ("Tradition", capitalised(&kingdom.tradition.name).into()),
        (kingdom.arms.called(), kingdom.arms.blazon().into()),
        ("People", format!("{people}, in {}", counted(own().count() as u64, "place", "towns and villages")).into()),
    ]);
    let castles = Block::table(["Castle", "What it is", "Castellan", "Places claimed"], rows);
    Block::section(format!("kingdom-{}", kingdom.id), &kingdom.name, vec![facts, castles])
}

fn towns(realm: &Realm) -> Block {
    let mut towns: Vec<_> = realm.places_of(PlaceKind::Town).collect();
    towns.sort_by_key(|town| &town.name);
    let rows = towns.into_iter().map(|town| {
        let lord = realm.castle(town.claimed_by);
        let (people, hours) = (town.people.to_string().into(), format!("{:.1}", town.hours).into());
        [(&town.name).into(), kingdom_link(realm.kingdom(lord.kingdom)), castle_link(lord), hours, people]
    });
    Block::table(["Town", "Kingdom", "Claimed by", "Hours from it", "People"], rows)
}

/// What a traveller would learn of a castle.
pub fn castle_page(realm: &Realm, hold: &Hold, (castle, lore): &(Castle, Lore), edition: Edition) -> Block {
    let mut blocks = vec![Block::paragraph(&lore.history), glance(realm, hold, lore)];
    if edition.pictures && hold.id.index() < MOST_PLANS {
        let options = Options { players: true, arms: Some(lore.arms.svg()), ..Options::default() };
        blocks.push(Block::Figure(Picture::svg(&hold.name, &escalade_map::plan(castle, &options).svg)));
    }
    let villages = realm.places.iter().filter(|place| place.claimed_by == hold.id).map(|place| Text::from(&place.name));
    let marches = hold.marches.iter().map(|march| {
        let other = realm.castle(march.to);
        castle_link(other)
            + format!(" ({:.1} h{})", march.hours, if other.kingdom == hold.kingdom { "" } else { ", over the border" })
    });
    blocks.push(Block::facts([("Claims", Text::joined(villages, ", ")), ("Borders on", Text::joined(marches, ", "))]));
    blocks.push(Block::Quote(Text::from(&lore.rumour.said)));
    if !edition.players {
        blocks.push(Block::Aside("The truth", (&lore.rumour.secret).into()));
    }
    let notice = |notice: &Notice| Text::strong(&notice.title) + " " + &notice.text;
    let notices: Vec<Text> = lore.services.jobs.iter().chain(&lore.services.heads).map(notice).collect();
    blocks.extend((!notices.is_empty()).then_some(Block::List(notices)));
    let note = Some(capitalised(&castle_gist(realm, hold)));
    Block::Section(Section { id: castle_id(hold.id), title: hold.name.clone(), note, blocks, badge: None })
}

fn glance(realm: &Realm, hold: &Hold, lore: &Lore) -> Block {
    let villages = counted(realm.villages_within(hold.at, WEALTH_REACH_M) as u64, "village", "villages");
    let held_by = lore.castellan().map(|castellan| {
        ("Held by", format!("{}, with {}", castellan.name, counted(lore.garrison.army.heads(), "man", "men")).into())
    });
    let facts = [
        ("Kingdom", kingdom_link(realm.kingdom(hold.kingdom))),
        ("Site", format!("{:.0} m up, with {villages} within 5 km", realm.survey.height_at(hold.at)).into()),
        ("In full", Text::code("escalade realm REALM.json -o castle.html --castle") + format!(" \"{}\"", hold.name)),
    ];
    Block::Glance(held_by.into_iter().chain(facts).collect())
}
