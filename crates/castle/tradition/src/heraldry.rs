//! `[arms]`: what a people paints on its shields and banners.

use escalade_base::{Fault, Result, words};

use crate::table::{Shares, Table, chance, flag, list, one_or_more, shares, word};

words! {
    pub enum Tincture { Or, Argent, Gules, Azure, Sable, Vert, Purpure }

    pub enum Charge {
        Mullet, Crescent, Roundel, Annulet, Lozenge, Cinquefoil, CrossPaty, FleurDeLis, Escallop, Martlet, Crown,
        Tower, Key, Sword, Eagle, Garb, Raven, Axe, Hammer, Ship, Knot, Cup, Bow, PoloSticks, Sun, Skull, Eye, Hand,
        Flame, Bat,
    }

    /// The outline that arms are painted within.
    #[derive(Default)]
    pub enum Escutcheon { #[default] Shield, Round, Pointed, Ragged }

    /// How the charges lie.
    pub enum Arrangement {
        /// There are none, on a field of stripes or checks.
        Striped,
        /// On a field of two tinctures.
        Parted,
        Plain,
        /// Within a border.
        Bordered,
        /// On a level band.
        Banded,
        /// On any ordinary.
        OnOrdinary,
        BesideOrdinary,
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Heraldry {
    pub escutcheon: Escutcheon,
    /// Arms are told in the heralds' words, and not in plain ones.
    pub blazoned: bool,
    /// That the field is light.
    pub light_field: f64,
    /// Whatever lies on one of these is of the other. Each has two or more, and none is in both.
    pub light: Shares<Tincture>,
    pub dark: Shares<Tincture>,
    pub arrangements: Shares<Arrangement>,
    /// What is borne alone. There is at least one.
    pub emblems: Vec<Charge>,
    /// What is borne only in numbers. With none, an emblem is borne alone wherever it can be.
    pub charges: Vec<Charge>,
}

impl Heraldry {
    pub(crate) fn read(&mut self, table: &mut Table) -> Result<()> {
        table.set("shape", &mut self.escutcheon, word)?;
        table.set("blazoned", &mut self.blazoned, flag)?;
        table.set("light-field", &mut self.light_field, chance)?;
        let mut last = None;
        for (key, tinctures) in [("light", &mut self.light), ("dark", &mut self.dark)] {
            table.set(key, tinctures, |fact| {
                last = Some(fact.place.clone());
                let few = fact.fault(format!("`{key}` has only one tincture"), "give two or more");
                let given: Shares<Tincture> = shares(fact, word)?;
                if given.iter().all(|(it, _)| *it == given[0].0) { Err(few) } else { Ok(given) }
            })?;
        }
        let both = self.light.iter().find(|(light, _)| self.dark.iter().any(|(dark, _)| dark == light));
        if let Some(((both, _), place)) = both.zip(last) {
            return Err(Fault::new(
                format!("`{both}` is both light and dark"),
                "give `light` and `dark` with it in one",
            )
            .at(place));
        }
        table.set("arrangements", &mut self.arrangements, |fact| shares(fact, word))?;
        table.set("emblems", &mut self.emblems, |fact| one_or_more(fact, word))?;
        table.set("charges", &mut self.charges, |fact| list(fact, word))
    }
}
