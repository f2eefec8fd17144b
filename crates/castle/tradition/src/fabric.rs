//! `[build]` and `[look]`: materials, forms and colours.

use escalade_base::{Result, Seed, words};
use escalade_castle::{Colour, Colours, Look, Material};
use escalade_rules::Fact;

use crate::table::{ByWealth, Shares, Table, chance, flag, list, one_or_more, shares, word, word_among};

words! {
    /// What roofs a tower or a turret.
    #[derive(Default)]
    pub enum Cap { #[default] Cone, Dome }

    /// What roofs a building.
    #[derive(Default)]
    pub enum RoofForm {
        #[default]
        Gabled,
        Hipped,
        Flat,
        /// Flat, with a dome on it.
        Domed,
    }
}

/// A bare `f64` is a chance, and a pitch is rise over run.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Fabric {
    /// Walls are ramparts of earth, and towers, gates and keeps are of timber.
    pub earthen: bool,
    /// The height of the slope at the foot of the outer walls; 0 for none.
    pub talus_m: f64,
    pub machicolations: bool,
    /// The way through a barbican turns twice.
    pub bent_entrance: bool,
    /// Along the yard side of each range.
    pub arcades: bool,
    pub cap: Cap,
    pub cap_pitch: f64,
    /// In place of the castle's covering.
    pub cap_covering: Option<Material>,
    /// The keep is roofed when the towers are.
    pub keep_roof: bool,
    /// Turrets are roofed even when the towers are not.
    pub turret_roofs: bool,
    pub roof: RoofForm,
    pub pitch: f64,
    /// A castle takes one for all its better roofs.
    pub coverings: ByWealth<Vec<Material>>,
    /// That a building is of stone: one that is holy, noble or full of fire; any other; and one outside the walls.
    pub stone_if_worthy: ByWealth<f64>,
    pub stone: ByWealth<f64>,
    pub stone_outside: ByWealth<f64>,
    /// That a timber building is thatched, within the walls and outside them.
    pub thatch: ByWealth<f64>,
    pub thatch_outside: ByWealth<f64>,
}

pub(crate) fn covering(fact: Fact) -> Result<Material> {
    const COVERINGS: [&str; 7] = ["slate", "tile", "shingle", "thatch", "turf", "iron", "plaster"];
    Ok(match word_among(&COVERINGS, &fact)? {
        "slate" => Material::Slate,
        "tile" => Material::Tile,
        "shingle" => Material::Timber,
        "thatch" => Material::Thatch,
        "turf" => Material::Earth,
        "iron" => Material::Iron,
        _ => Material::Stone,
    })
}

impl Fabric {
    pub(crate) fn read(&mut self, table: &mut Table) -> Result<()> {
        table.set("defences", &mut self.earthen, |fact| Ok(word_among(&["stone", "earth"], &fact)? == "earth"))?;
        table.set("talus", &mut self.talus_m, |fact| fact.number(0.0..=12.0))?;
        table.set("machicolations", &mut self.machicolations, flag)?;
        table.set("bent-entrance", &mut self.bent_entrance, flag)?;
        table.set("arcades", &mut self.arcades, flag)?;
        table.set("cap", &mut self.cap, word)?;
        table.set("cap-pitch", &mut self.cap_pitch, |fact| fact.number(0.3..=4.0))?;
        table.set("cap-covering", &mut self.cap_covering, |fact| covering(fact).map(Some))?;
        table.set("keep-roof", &mut self.keep_roof, flag)?;
        table.set("turret-roofs", &mut self.turret_roofs, flag)?;
        table.set("roof", &mut self.roof, word)?;
        table.set("pitch", &mut self.pitch, |fact| fact.number(0.3..=2.0))?;
        table.by_wealth("coverings", &mut self.coverings, |fact| one_or_more(fact, covering))?;
        table.by_wealth("stone-if-worthy", &mut self.stone_if_worthy, chance)?;
        table.by_wealth("stone", &mut self.stone, chance)?;
        table.by_wealth("stone-outside", &mut self.stone_outside, chance)?;
        table.by_wealth("thatch", &mut self.thatch, chance)?;
        table.by_wealth("thatch-outside", &mut self.thatch_outside, chance)
    }
}

/// The looks that a tradition's castles may have.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Looks {
    /// All but the colours.
    forms: Look,
    colours: [Shares<Colour>; 7],
}

impl Looks {
    pub fn read(&mut self, table: &mut Table) -> Result<()> {
        let colour = |fact: Fact| {
            let wrong = |cause| fact.fault(cause, "write a hash and six hexadecimal digits, in quotes");
            fact.text()?.parse().map_err(wrong)
        };
        let keys = ["stone", "slate", "tile", "timber", "plaster", "thatch", "turf"];
        for (key, colours) in keys.into_iter().zip(&mut self.colours) {
            table.set(key, colours, |fact| shares(fact, colour))?;
        }
        table.set("merlons", &mut self.forms.merlons, word)?;
        table.set("arches", &mut self.forms.arches, word)?;
        table.set("timbering", &mut self.forms.timbering, word)?;
        table.set("props", &mut self.forms.props, |fact| list(fact, word))
    }

    pub fn of(&self, seed: &Seed) -> Look {
        let mut stream = seed.stream("colours");
        let [stone, slate, tile, timber, plaster, thatch, turf] =
            self.colours.each_ref().map(|it| *stream.weighted(it));
        Look { colours: Colours { stone, slate, tile, timber, plaster, thatch, turf }, ..self.forms.clone() }
    }
}
