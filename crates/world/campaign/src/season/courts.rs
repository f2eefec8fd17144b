//! War and peace, deaths and revolts.

use escalade_base::Stream;
use escalade_base::text::counted;
use escalade_realm::{HoldId, KingdomId};
use escalade_rules::Rule;

use crate::sums::Sums;
use crate::{Campaign, Deed, War};

impl Campaign {
    pub(super) fn take_counsel(&mut self, stream: &mut Stream) {
        for index in 0..self.wars.len() {
            let War { kingdoms: [a, b], began, ended } = self.wars[index];
            let years = self.date.years_since(began);
            let is_weary = ended.is_none() && years >= self.rules.count_of(Rule::CampaignWarLeast);
            if is_weary && stream.chance(self.rules.number(Rule::CampaignPeace)) {
                self.wars[index].ended = Some(self.date);
                let text = format!(
                    "{} and {} make peace, after {} of war.",
                    self.kingdom_name(a),
                    self.kingdom_name(b),
                    counted(years, "year", "years")
                );
                self.tell(Deed::Peace, None, text);
            }
        }
        for kingdom in (0..self.crowns.len()).map(KingdomId::at) {
            let foes = self.quarrels(kingdom);
            let is_free = !self.open_wars().any(|war| war.kingdoms.contains(&kingdom));
            if is_free && !foes.is_empty() && stream.chance(self.rules.number(Rule::CampaignWarChance)) {
                let (foe, castle) = *stream.weighted(&foes);
                self.wars.push(War { kingdoms: [kingdom, foe], began: self.date, ended: None });
                let why = if self.realm.castle(castle).kingdom == kingdom { "to win back" } else { "laying claim to" };
                let (ruler, name) = (self.ruler_of(kingdom), self.castle_name(castle));
                let text = format!("{ruler} declares war on {}, {why} {name}.", self.kingdom_name(foe));
                self.tell(Deed::War, None, text);
            }
        }
    }

    /// The castles over a kingdom's borders that no truce protects. A lost one, or an overmighty neighbour's, weighs most.
    fn quarrels(&self, kingdom: KingdomId) -> Vec<((KingdomId, HoldId), f64)> {
        let truce_years = self.rules.count_of(Rule::CampaignTruce);
        let in_truce = |foe| {
            let mut wars = self.wars.iter().filter(|war| war.is_between(kingdom, foe));
            wars.any(|war| war.ended.is_none_or(|ended| self.date.years_since(ended) < truce_years))
        };
        let over = self
            .castles_of(kingdom)
            .flat_map(|hold| &hold.marches)
            .map(|march| (self.fief(march.to).kingdom, march.to));
        let weigh = |(foe, castle): (KingdomId, HoldId)| {
            let was_own = self.realm.castle(castle).kingdom == kingdom;
            ((foe, castle), self.share_of(foe) * if was_own { self.rules.number(Rule::CampaignWarGrudge) } else { 1.0 })
        };
        over.filter(|&(foe, _)| foe != kingdom && !in_truce(foe)).map(weigh).collect()
    }

    fn share_of(&self, kingdom: KingdomId) -> f64 {
        self.castles_of(kingdom).count() as f64 / self.realm.standing().count() as f64
    }

    pub(super) fn pass_the_winter(&mut self, stream: &mut Stream) {
        let [death, revolt] = [Rule::CampaignDeath, Rule::CampaignRevolt].map(|rule| self.rules.number(rule));
        for kingdom in (0..self.crowns.len()).map(KingdomId::at) {
            if stream.chance(death) && !self.has_fallen(kingdom) {
                let heir = self.realm.kingdom(kingdom).new_monarch(stream);
                let text = format!("{} dies, and {} is crowned.", self.ruler_of(kingdom), heir.crowned());
                self.crowns[kingdom.index()].monarch = heir;
                self.tell(Deed::Succession, None, text);
            }
        }
        let standing: Vec<(HoldId, KingdomId)> = self.realm.standing().map(|hold| (hold.id, hold.kingdom)).collect();
        for (castle, first) in standing {
            // What the game master has settled is left alone.
            let mut own = self.chronicle.iter().rev().filter(|entry| entry.castle == Some(castle));
            let last = own.find(|entry| matches!(entry.deed, Deed::Decree | Deed::CastleTaken));
            if last.is_some_and(|entry| entry.deed == Deed::Decree) {
                continue;
            }
            let holder = self.fief(castle).kingdom;
            if stream.chance(death) {
                let text = format!("{} dies, and {} succeeds.", self.lord_of(castle), self.appoint(castle, stream));
                self.tell(Deed::Succession, Some(castle), text);
            } else if holder != first && stream.chance(revolt * self.share_of(holder).powi(2)) {
                let (name, old, new) = (self.castle_name(castle), self.kingdom_name(holder), self.kingdom_name(first));
                let text = format!("{name} rises against {old}, and returns to {new}.");
                self.tell(Deed::Revolt, Some(castle), text);
                self.transfer(castle, first);
                self.appoint(castle, stream);
            }
        }
    }
}
