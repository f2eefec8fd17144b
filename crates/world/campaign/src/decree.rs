//! What a game master may do between seasons.

use escalade_base::text::counted;
use escalade_base::{Fault, Result};
use escalade_lore::Sex;
use escalade_realm::{HoldId, KingdomId, MOST_GARRISON, Noble};
use serde::Deserialize;

use crate::{Campaign, Deed, War};

const LONGEST_NAME: usize = 80;

/// Castles and kingdoms go by their names.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Decree {
    Give {
        castle: String,
        kingdom: String,
    },
    /// The name may begin with "Sir" or "Lady".
    Appoint {
        castle: String,
        castellan: String,
    },
    /// The castle keeps to this strength for as long as it can pay.
    Garrison {
        castle: String,
        men: u32,
    },
    War {
        attacker: String,
        defender: String,
    },
    Peace {
        kingdoms: [String; 2],
    },
}

impl Campaign {
    /// Carries it out and enters it in the chronicle, or refuses it and changes nothing.
    pub fn decree(&mut self, decree: &Decree) -> Result<()> {
        match decree {
            Decree::Give { castle, kingdom } => {
                self.give(self.standing_named(castle)?, self.realm.kingdom_named(kingdom)?.id)
            }
            Decree::Appoint { castle, castellan } => self.install(self.standing_named(castle)?, castellan.trim()),
            Decree::Garrison { castle, men } => self.man(self.standing_named(castle)?, *men),
            Decree::War { attacker, defender } => self.start_war(self.rivals_named([attacker, defender])?),
            Decree::Peace { kingdoms } => self.end_war(self.rivals_named(kingdoms.each_ref())?),
        }
    }

    fn standing_named(&self, name: &str) -> Result<HoldId> {
        let hold = self.realm.castle_named(name)?;
        if hold.ruin {
            return Err(Fault::new(format!("{} is a ruin, which nobody holds", hold.name), "name a standing castle"));
        }
        Ok(hold.id)
    }

    fn rivals_named(&self, names: [&String; 2]) -> Result<[KingdomId; 2]> {
        let ids = [self.realm.kingdom_named(names[0])?.id, self.realm.kingdom_named(names[1])?.id];
        if let Some(&fallen) = ids.iter().find(|&&id| self.has_fallen(id)) {
            return Err(Fault::new(format!("{} has fallen", self.kingdom_name(fallen)), "give it a castle first"));
        } else if ids[0] == ids[1] {
            return Err(Fault::new(format!("{} is named twice", self.kingdom_name(ids[0])), "name two kingdoms"));
        }
        Ok(ids)
    }

    fn give(&mut self, castle: HoldId, kingdom: KingdomId) -> Result<()> {
        let (castle_name, kingdom_name) = (self.castle_name(castle), self.kingdom_name(kingdom));
        if self.fief(castle).kingdom == kingdom {
            return Err(Fault::new(format!("{kingdom_name} holds {castle_name} already"), "name another kingdom"));
        }
        let text = format!("{castle_name} passes to {kingdom_name}.");
        self.tell(Deed::Decree, Some(castle), text);
        self.transfer(castle, kingdom);
        Ok(())
    }

    fn install(&mut self, castle: HoldId, titled: &str) -> Result<()> {
        let (name, sex) = match titled.strip_prefix("Lady ") {
            Some(name) => (name, Sex::Woman),
            None => (titled.strip_prefix("Sir ").unwrap_or(titled), Sex::Man),
        };
        if name.is_empty() || name.chars().count() > LONGEST_NAME || name.contains(char::is_control) {
            let remedy = format!("give one line of 1 to {LONGEST_NAME} characters");
            return Err(Fault::new("this cannot be a castellan's name", remedy));
        }
        let castellan =
            self.fief_mut(castle).castellan.insert(Noble { name: name.to_owned(), sex, title: None }).titled();
        let text = format!("{castellan} is made castellan of {}.", self.castle_name(castle));
        self.tell(Deed::Decree, Some(castle), text);
        Ok(())
    }

    fn man(&mut self, castle: HoldId, men: u32) -> Result<()> {
        if !(1..=MOST_GARRISON).contains(&men) {
            return Err(Fault::new(format!("a garrison cannot be {men} men"), format!("give 1 to {MOST_GARRISON}")));
        }
        let fief = self.fief_mut(castle);
        (fief.garrison, fief.establishment) = (men, men);
        let text = format!("{} is garrisoned with {}.", self.castle_name(castle), counted(men, "man", "men"));
        self.tell(Deed::Decree, Some(castle), text);
        Ok(())
    }

    fn start_war(&mut self, kingdoms @ [attacker, defender]: [KingdomId; 2]) -> Result<()> {
        if self.are_at_war(attacker, defender) {
            return Err(Fault::new("these two are at war already", "leave this out, or make peace first"));
        }
        self.wars.push(War { kingdoms, began: self.date, ended: None });
        let text = format!("{} declares war on {}.", self.ruler_of(attacker), self.kingdom_name(defender));
        self.tell(Deed::Decree, None, text);
        Ok(())
    }

    fn end_war(&mut self, [a, b]: [KingdomId; 2]) -> Result<()> {
        let war = self.wars.iter_mut().find(|war| war.ended.is_none() && war.is_between(a, b));
        war.ok_or_else(|| Fault::new("these two are not at war", "leave this out"))?.ended = Some(self.date);
        let text = format!("{} and {} make peace.", self.kingdom_name(a), self.kingdom_name(b));
        self.tell(Deed::Decree, None, text);
        Ok(())
    }
}
