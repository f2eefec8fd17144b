//! The realm, and what men have made in it.

use escalade_base::saved::is_default;
use escalade_base::{Fault, Result, Seed, Stream, words};
use escalade_castle::{TraditionSource, Wealth};
use escalade_lore::{Arms, Sex, Tongue};
use escalade_terrain::{Bounds, Climate, DVec2, Region};
use escalade_tradition::{Titles, Tradition, titled};
use serde::{Deserialize, Serialize};

use crate::{HoldId, KingdomId, Peak, PlaceId, River, Stored, Survey, Tract, Waters};

/// Each id is the item's place in its list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Realm {
    pub name: String,
    pub seed: Seed,
    /// Whether this is the standard disc, and not an elevation file.
    pub round: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub climate: Climate,
    /// All that is mapped, wet or dry.
    pub extent: Vec<Region>,
    /// Largest first. Lakes lie on the land, and are not cut out of it.
    pub lands: Vec<Tract>,
    pub waters: Vec<Waters>,
    pub woods: Vec<Tract>,
    pub peaks: Vec<Peak>,
    /// Each comes after the river that it joins.
    pub rivers: Vec<River>,
    pub ways: Vec<Way>,
    pub crossings: Vec<Crossing>,
    pub places: Vec<Place>,
    /// The wealthiest first.
    pub castles: Vec<Hold>,
    pub kingdoms: Vec<Kingdom>,
    pub survey: Survey,
    /// Where the realm falls short of what was asked: lower-case clauses with no full stop.
    #[serde(default)]
    pub notes: Vec<String>,
}

/// A castle as the map knows it. [`Realm::in_full`] gives its plan and lore.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hold {
    pub id: HoldId,
    pub name: String,
    pub seed: Seed,
    pub at: DVec2,
    pub wealth: Wealth,
    pub grand: bool,
    pub seat: bool,
    pub ruin: bool,
    pub rock_levels: u8,
    /// It stands on the bank of a river or lake, which fills its moat.
    pub on_bank: bool,
    /// The side that its road comes from, in radians anticlockwise from east.
    pub road_bearing: f64,
    pub town: Option<PlaceId>,
    pub kingdom: KingdomId,
    /// A ruin has none.
    pub castellan: Option<Noble>,
    /// The castles whose claims border its own, nearest first. A ruin has no claim.
    pub marches: Vec<March>,
    #[serde(default, skip_serializing_if = "Stored::is_empty")]
    pub stored: Stored,
}

/// The way to a neighbouring castle.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct March {
    pub to: HoldId,
    /// On foot, by the quickest way.
    pub hours: f64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Noble {
    /// Without a title.
    pub name: String,
    pub sex: Sex,
    /// In place of the western one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Kingdom {
    pub id: KingdomId,
    pub name: String,
    /// Its castles were built in this one, and keep it whoever comes to hold them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tradition: TraditionSource,
    /// The people that its soldiers are. If none is given, they are men-at-arms, or vikings for the Norse.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub people: Option<String>,
    pub tongue: Tongue,
    pub monarch: Noble,
    pub arms: Arms,
    pub seat: HoldId,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub id: PlaceId,
    pub name: String,
    pub kind: PlaceKind,
    pub at: DVec2,
    pub people: u32,
    /// The standing castle from which it is soonest reached.
    pub claimed_by: HoldId,
    /// On foot from that castle.
    pub hours: f64,
    /// A town's walls.
    #[serde(default, skip_serializing_if = "Stored::is_empty")]
    pub stored: Stored,
}

words! {
    pub enum PlaceKind { Town, Village }
}

/// A road from one junction or place to the next.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Way {
    pub kind: WayKind,
    pub path: Vec<DVec2>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum WayKind {
    /// Between towns.
    Highway,
    /// To a castle.
    Road,
    /// To a village.
    Lane,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Crossing {
    pub kind: CrossingKind,
    pub at: DVec2,
    pub way: WayKind,
    /// The unit vector along the road.
    pub along: DVec2,
}

words! {
    pub enum CrossingKind { Ford, Bridge }
}

impl Realm {
    pub fn castle(&self, id: HoldId) -> &Hold {
        &self.castles[id.index()]
    }

    pub fn place(&self, id: PlaceId) -> &Place {
        &self.places[id.index()]
    }

    pub fn kingdom(&self, id: KingdomId) -> &Kingdom {
        &self.kingdoms[id.index()]
    }

    pub fn places_of(&self, kind: PlaceKind) -> impl Iterator<Item = &Place> {
        self.places.iter().filter(move |place| place.kind == kind)
    }

    /// The towns that lie under no castle.
    pub fn free_towns(&self) -> impl Iterator<Item = &Place> {
        self.places_of(PlaceKind::Town).filter(|town| self.castles.iter().all(|castle| castle.town != Some(town.id)))
    }

    /// The towns that one kingdom holds in the midst of another's land, with the holder.
    pub fn towns_cut_off(&self) -> impl Iterator<Item = (&Place, KingdomId)> {
        let held = self.free_towns().map(|town| (town, self.castle(town.claimed_by).kingdom));
        held.filter(|&(town, kingdom)| kingdom != self.castle(self.survey.holder_at(town.at)).kingdom)
    }

    pub fn villages_within(&self, at: DVec2, reach_m: f64) -> usize {
        self.places_of(PlaceKind::Village).filter(|village| village.at.distance(at) <= reach_m).count()
    }

    pub fn standing(&self) -> impl Iterator<Item = &Hold> {
        self.castles.iter().filter(|castle| !castle.ruin)
    }

    pub fn standing_in(&self, kingdom: KingdomId) -> impl Iterator<Item = &Hold> {
        self.standing().filter(move |castle| castle.kingdom == kingdom)
    }

    /// The castle of this name, in any case.
    pub fn castle_named(&self, name: &str) -> Result<&Hold> {
        named("castle", name, &self.castles, |castle| &castle.name)
    }

    /// The kingdom of this name, in any case.
    pub fn kingdom_named(&self, name: &str) -> Result<&Kingdom> {
        named("kingdom", name, &self.kingdoms, |kingdom| &kingdom.name)
    }

    pub fn bounds(&self) -> Bounds {
        self.extent.iter().fold(Bounds::EMPTY, |bounds, region| bounds.with(region.outline.bounds()))
    }

    /// The dry land that some castles claim between them.
    pub fn land_of(&self, is_theirs: impl Fn(HoldId) -> bool) -> Vec<Region> {
        let lands: Vec<Region> = self.lands.iter().map(|land| land.shape.clone()).collect();
        Region::intersection(&self.survey.claimed_by(is_theirs), &lands)
    }
}

impl Kingdom {
    pub fn crown(&self) -> String {
        self.monarch.crowned()
    }

    pub fn new_castellan(&self, stream: &mut Stream) -> Noble {
        self.new_noble(|titles| &titles.lord, stream)
    }

    pub fn new_monarch(&self, stream: &mut Stream) -> Noble {
        self.new_noble(|titles| &titles.monarch, stream)
    }

    fn new_noble(&self, rank: fn(&Titles) -> &[String; 2], stream: &mut Stream) -> Noble {
        const WOMEN: f64 = 0.22;
        let (sex, tradition) = (Sex::pick(WOMEN, stream), Tradition::of(&self.tradition));
        let own = Some(rank(&tradition.titles)).filter(|&own| own != rank(&Tradition::western().titles));
        Noble { name: self.tongue.noble(sex, stream), sex, title: own.map(|titles| titles[sex as usize].clone()) }
    }
}

impl Noble {
    /// As a castellan: "Sir Hugh de Ashford".
    pub fn titled(&self) -> String {
        titled(self.title.as_deref().unwrap_or(self.sex.either("Sir", "Lady")), &self.name)
    }

    /// As a monarch: "Queen Maud Fitzalan".
    pub fn crowned(&self) -> String {
        titled(self.title.as_deref().unwrap_or(self.sex.either("King", "Queen")), &self.name)
    }
}

fn named<'a, T>(what: &str, name: &str, items: &'a [T], name_of: fn(&T) -> &String) -> Result<&'a T> {
    let wanted = name.trim().to_lowercase();
    let found = items.iter().find(|item| name_of(item).to_lowercase() == wanted);
    found.ok_or_else(|| Fault::unknown(what, name, items.iter().map(name_of)))
}
