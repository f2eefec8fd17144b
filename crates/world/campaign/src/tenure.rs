//! Who holds what, and how it passes.

use escalade_base::{Fault, Result, Stream};
use escalade_realm::{HoldId, KingdomId, Realm};

use crate::{Campaign, Deed, Tenure};

impl Campaign {
    /// As it is now.
    pub fn tenure(&self) -> Tenure {
        let claims = self.realm.places.iter().zip(&self.townships);
        Tenure {
            castles: self.fiefs.iter().map(|fief| (fief.kingdom, fief.castellan.clone())).collect(),
            crowns: self.crowns.iter().map(|crown| (crown.monarch.clone(), crown.seat)).collect(),
            towns: claims
                .filter(|(was, is)| was.claimed_by != is.claimed_by)
                .map(|(was, is)| (was.id, is.claimed_by))
                .collect(),
        }
    }

    /// As it was at the end of a year, or at the start for year 0.
    pub fn tenure_in(&self, year: u32) -> Result<&Tenure> {
        self.tenures.get(year as usize).ok_or_else(|| {
            let remedy = format!("give a year from 0, for the start, to {}", self.tenures.len() - 1);
            Fault::new(format!("year {year} is not over yet"), remedy)
        })
    }

    /// The realm with these holders, for maps and lists. A castle in full comes from [`Campaign::castle`].
    pub fn realm_under(&self, tenure: &Tenure) -> Realm {
        let mut realm = self.realm.clone();
        for (kingdom, (monarch, seat)) in realm.kingdoms.iter_mut().zip(&tenure.crowns) {
            (kingdom.monarch, kingdom.seat) = (monarch.clone(), *seat);
        }
        for (castle, (kingdom, castellan)) in realm.castles.iter_mut().zip(&tenure.castles) {
            (castle.kingdom, castle.castellan) = (*kingdom, castellan.clone());
            castle.seat = tenure.crowns[kingdom.index()].1 == castle.id;
        }
        for &(town, castle) in &tenure.towns {
            realm.places[town.index()].claimed_by = castle;
        }
        realm
    }

    /// Puts a castle in another kingdom, with its claim and the ruins in it, and follows the consequences.
    pub(crate) fn transfer(&mut self, castle: HoldId, to: KingdomId) {
        let (from, is_restored) = (self.fief(castle).kingdom, self.has_fallen(to));
        for hold in &self.realm.castles {
            if hold.id == castle || (hold.ruin && self.realm.survey.holder_at(hold.at) == castle) {
                self.fiefs[hold.id.index()].kingdom = to;
            }
        }
        self.settle_claims();
        if is_restored {
            self.crowns[to.index()].seat = castle;
            let text = format!(
                "{} is a kingdom again, under {}.",
                self.kingdom_name(to),
                self.crowns[to.index()].monarch.crowned()
            );
            self.tell(Deed::Upheaval, Some(castle), text);
        }
        let greatest = self.castles_of(from).next().map(|hold| hold.id);
        match greatest {
            None => {
                let date = self.date;
                let own = self.wars.iter_mut().filter(|war| war.kingdoms.contains(&from));
                own.for_each(|war| war.ended = war.ended.or(Some(date)));
                self.crowns[from.index()].treasury = 0;
                let text = format!(
                    "{} has lost its last castle, and its royal house goes into exile.",
                    self.kingdom_name(from)
                );
                self.tell(Deed::Upheaval, None, text);
            }
            Some(seat) if self.crowns[from.index()].seat == castle => {
                self.crowns[from.index()].seat = seat;
                let text = format!("{} moves the court to {}.", self.ruler_of(from), self.castle_name(seat));
                self.tell(Deed::Upheaval, Some(seat), text);
            }
            Some(_) => {}
        }
    }

    /// A town that was taken goes back to its own castle once one kingdom holds both.
    pub(crate) fn settle_claims(&mut self) {
        for (place, township) in self.realm.places.iter().zip(&mut self.townships) {
            if self.fiefs[place.claimed_by.index()].kingdom == self.fiefs[township.claimed_by.index()].kingdom {
                township.claimed_by = place.claimed_by;
            }
        }
    }

    /// Gives a castle a new castellan of its kingdom's tongue, and returns the name with its title.
    pub(crate) fn appoint(&mut self, castle: HoldId, stream: &mut Stream) -> String {
        let castellan = self.realm.kingdom(self.fief(castle).kingdom).new_castellan(stream);
        self.fief_mut(castle).castellan.insert(castellan).titled()
    }
}
