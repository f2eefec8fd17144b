//! `[buildings]`, `[rooms]` and `[called]`: what stands in a castle, and the names of it all.

use std::collections::BTreeMap;
use std::sync::Arc;

use escalade_base::Result;
use escalade_castle::{BuildingUse, Material, RoomUse};
use escalade_rules::Fact;
use strum::{VariantArray, VariantNames};

use crate::fabric::{RoofForm, covering};
use crate::table::{Span, Table, list, name, one_or_more, span, word, word_among};

/// A room's name and use.
pub type Label = (Arc<str>, RoomUse);

/// The rooms that a building has, as far as there is space. Each list begins with the room that the others open off.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Programme {
    pub below: Vec<Label>,
    /// Empty if it is open to the roof.
    pub above: Vec<Label>,
}

/// One kind of building.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Design {
    /// In an inn's, `*` stands for the castle's.
    pub name: String,
    pub length_m: Span,
    pub depth_m: Span,
    pub storeys: u8,
    /// In place of the tradition's usual ones.
    pub roof: Option<RoofForm>,
    pub covering: Option<Material>,
    pub rooms: Programme,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Buildings {
    /// By priority, after the well.
    pub first: Vec<BuildingUse>,
    /// Over and over, while there is room.
    pub further: Vec<BuildingUse>,
    designs: BTreeMap<BuildingUse, Design>,
}

/// The rooms of all but buildings. Lists of storeys run from the ground up, and begin again when they run out.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rooms {
    /// A tower has one of these at its foot, and some of the next above it.
    pub tower_foot: Vec<Label>,
    pub tower: Vec<Label>,
    /// In a gatehouse's left tower, in its right, and between them.
    pub gatehouse: [Vec<Label>; 3],
    pub keep_hall: String,
    pub cellar: Vec<Label>,
    /// From the storey over the hall.
    pub keep: Vec<Label>,
    /// Off those, from the second.
    pub keep_closets: Vec<Label>,
    /// A castle's ranges take these in turn, wing by wing.
    pub ranges: Vec<Programme>,
    /// More side rooms, for a building that is longer than its own call for.
    pub spare: Programme,
    /// Each takes the place of a room that the castle has already. A poorer castle draws from less far down the list.
    pub rare: Vec<Label>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Called {
    pub keep: String,
    pub gatehouse: String,
    pub barbican: String,
    pub range: String,
    pub garderobe: String,
    pub tiltyard: String,
    pub garden: String,
    /// A lone ward.
    pub bailey: String,
    /// Each goes before "Tower".
    pub towers: Vec<String>,
}

/// `Name: use`, or just the name if that is the use.
fn label(fact: Fact) -> Result<Label> {
    use RoomUse::{Cell, Garden, KeepHall, Lists, Strongroom};
    let text = fact.text()?;
    let (called, purpose) = text.rsplit_once(':').unwrap_or((text, text));
    let [called, purpose] = [called, purpose].map(|part| Fact::new(&fact.name, part, &fact.place));
    // The builder places these itself.
    let mut uses = <RoomUse as VariantArray>::VARIANTS.to_vec();
    uses.retain(|purpose| ![Cell, Garden, KeepHall, Lists, Strongroom].contains(purpose));
    let purpose = word_among(&uses, &purpose).map_err(|mut fault| {
        fault.remedy.push_str(", as in `Bakehouse: kitchen`");
        fault
    })?;
    Ok((name(called)?.into(), purpose))
}

fn labels(fact: Fact) -> Result<Vec<Label>> {
    one_or_more(fact, label)
}

impl Programme {
    fn read(&mut self, table: &mut Table) -> Result<()> {
        table.set("below", &mut self.below, labels)?;
        table.set("above", &mut self.above, |fact| list(fact, label))
    }

    fn of_a_range(fact: Fact) -> Result<Programme> {
        let (mut range, bare) = (Programme::default(), fact.fault("this range has no rooms", "give it a `below`"));
        Table::read(fact.table()?, |table| range.read(table))?;
        if range.below.is_empty() { Err(bare) } else { Ok(range) }
    }
}

impl Design {
    fn read(&mut self, purpose: BuildingUse, table: &mut Table) -> Result<()> {
        table.set("name", &mut self.name, name)?;
        if purpose == BuildingUse::Well {
            return Ok(());
        }
        table.set("length", &mut self.length_m, |fact| span(fact, 6.0..=40.0))?;
        table.set("depth", &mut self.depth_m, |fact| span(fact, 4.0..=16.0))?;
        table.set("storeys", &mut self.storeys, |fact| fact.whole(1..=3))?;
        table.set("roof", &mut self.roof, |fact| word(fact).map(Some))?;
        table.set("covering", &mut self.covering, |fact| covering(fact).map(Some))?;
        self.rooms.read(table)
    }
}

impl Buildings {
    pub fn design(&self, purpose: BuildingUse) -> &Design {
        &self.designs[&purpose]
    }

    pub(crate) fn read(&mut self, table: &mut Table) -> Result<()> {
        use BuildingUse::{House, Inn, Well};
        let all = <BuildingUse as VariantArray>::VARIANTS;
        let within: Vec<_> = all.iter().copied().filter(|purpose| ![House, Inn, Well].contains(purpose)).collect();
        let purposes = |fact| one_or_more(fact, |purpose| word_among(&within, &purpose));
        table.set("first", &mut self.first, purposes)?;
        table.set("further", &mut self.further, purposes)?;
        all.iter().zip(<BuildingUse as VariantNames>::VARIANTS).try_for_each(|(&purpose, key)| {
            table.section(key, |table| self.designs.entry(purpose).or_default().read(purpose, table))
        })
    }
}

impl Rooms {
    pub(crate) fn read(&mut self, table: &mut Table) -> Result<()> {
        table.set("tower-foot", &mut self.tower_foot, labels)?;
        table.set("tower", &mut self.tower, labels)?;
        for (key, rooms) in ["gate-left", "gate-right", "gate-middle"].into_iter().zip(&mut self.gatehouse) {
            table.set(key, rooms, labels)?;
        }
        table.set("keep-hall", &mut self.keep_hall, name)?;
        table.set("cellar", &mut self.cellar, labels)?;
        table.set("keep", &mut self.keep, labels)?;
        table.set("keep-closets", &mut self.keep_closets, |fact| list(fact, label))?;
        table.set("range", &mut self.ranges, |fact| one_or_more(fact, Programme::of_a_range))?;
        table.section("spare", |table| self.spare.read(table))?;
        table.set("rare", &mut self.rare, |fact| list(fact, label))
    }
}

impl Called {
    pub(crate) fn read(&mut self, table: &mut Table) -> Result<()> {
        table.set("keep", &mut self.keep, name)?;
        table.set("gatehouse", &mut self.gatehouse, name)?;
        table.set("barbican", &mut self.barbican, name)?;
        table.set("range", &mut self.range, name)?;
        table.set("garderobe", &mut self.garderobe, name)?;
        table.set("tiltyard", &mut self.tiltyard, name)?;
        table.set("garden", &mut self.garden, name)?;
        table.set("bailey", &mut self.bailey, name)?;
        table.set("towers", &mut self.towers, |fact| list(fact, name))
    }
}
