//! Kings gather hosts, and lay siege to castles and towns.

use escalade_base::Stream;
use escalade_base::text::counted;
use escalade_battle::{BySide, Cause, Outcome, Side};
use escalade_realm::{HoldId, KingdomId, PlaceId, TOWNSFOLK};
use escalade_rules::Rule;

use crate::sums::{Sums, earn};
use crate::{Aftermath, Campaign, Deed, Fight, Force, Season, Target};

/// Something that a host could besiege.
#[derive(Clone)]
struct Prize {
    target: Target,
    /// The attacker's nearest castle.
    base: HoldId,
    defenders: Force,
    /// What the defenders count as, behind those walls.
    strength: f64,
}

impl Campaign {
    pub(super) fn gather_hosts(&mut self, stream: &mut Stream) {
        let (rules, is_summer) = (self.rules.clone(), self.date.season() == Season::Summer);
        let chance =
            rules.number(if is_summer { Rule::CampaignHostSummerChance } else { Rule::CampaignHostAutumnChance });
        let [least_odds, most_odds] =
            [Rule::CampaignHostOddsLeast, Rule::CampaignHostOddsMost].map(|it| rules.number(it));
        let mut kingdoms: Vec<KingdomId> = self.realm.kingdoms.iter().map(|kingdom| kingdom.id).collect();
        stream.shuffle(&mut kingdoms);
        for kingdom in kingdoms {
            let most = self.greatest_host(kingdom);
            // A king who has won a battle goes on to a siege.
            let chance = if self.battle_this_year(kingdom) == Some(true) { 1.0 } else { chance };
            let prizes =
                self.prizes(kingdom).into_iter().filter(|(prize, _)| prize.strength * least_odds <= f64::from(most));
            let prizes: Vec<(Prize, f64)> = prizes.collect();
            if prizes.is_empty() || self.is_afield(kingdom) || !stream.chance(chance) {
                continue;
            }
            let Prize { target, base, defenders, strength } = stream.weighted(&prizes).clone();
            let men = most.min(self.men_owed(kingdom).max((strength * stream.between(least_odds, most_odds)) as u32));
            let host = self.raise_host(base, men.max(rules.count_of(Rule::CampaignHostLeast)).max(1));
            let help = self.help_for(defenders.castle, host.men, stream);
            let field =
                self.field_near(defenders.castle).filter(|_| stream.chance(rules.number(Rule::CampaignBattleChance)));
            if let Some((field, help)) = field.zip(help.clone()) {
                self.engage(Target::Field(field), BySide { attacker: host, defender: help }, 0);
                continue;
            }
            let [soonest, latest] =
                [Rule::CampaignReliefSoonest, Rule::CampaignReliefLatest].map(|it| rules.count_of(it).max(1));
            let relief = help.map(|help| (help, stream.whole(soonest.min(latest), latest)));
            let defenders =
                Force { men: defenders.men + self.reinforcement(&defenders, host.men, stream), ..defenders };
            let stores_days = match target {
                Target::Town(_) => rules.count_of(Rule::CampaignStoresTown),
                _ => self.fief(defenders.castle).stores_days,
            };
            self.engage(target, BySide { attacker: host, defender: defenders }, stores_days).relief = relief;
        }
    }

    /// The enemy's castles that border on the kingdom and the towns that they claim, each with how much it is wanted.
    fn prizes(&self, kingdom: KingdomId) -> Vec<(Prize, f64)> {
        let (realm, rules) = (&self.realm, &self.rules);
        let mut prizes = Vec::new();
        let foes = realm.standing().filter(|hold| self.are_at_war(kingdom, self.fief(hold.id).kingdom));
        for hold in foes.filter(|hold| !self.is_engaged(hold.id)) {
            let mut marches = hold.marches.iter();
            let Some(march) =
                marches.find(|march| self.fief(march.to).kingdom == kingdom && !self.is_engaged(march.to))
            else {
                continue;
            };
            // What was once his own, and what is near, a king wants most.
            let want = |first: KingdomId| if first == kingdom { rules.number(Rule::CampaignPrizeLost) } else { 1.0 } / (1.0 + march.hours);
            let garrison = self.fief(hold.id).garrison.max(1);
            let strength =
                f64::from(garrison) * (1.0 + rules.number(Rule::CampaignStrengthRock) * f64::from(hold.rock_levels));
            let prize = Prize {
                target: Target::Castle(hold.id),
                base: march.to,
                defenders: self.force(hold.id, garrison),
                strength,
            };
            prizes.push((prize, want(hold.kingdom)));
            for town in realm.free_towns().filter(|town| self.townships[town.id.index()].claimed_by == hold.id) {
                let men = town.militia(rules);
                let defenders = Force { people: TOWNSFOLK.to_owned(), ..self.force(hold.id, men) };
                let strength = rules.number(Rule::CampaignStrengthMilitia) * f64::from(men);
                let prize = Prize { target: Target::Town(town.id), base: march.to, defenders, strength };
                prizes
                    .push((prize, rules.number(Rule::CampaignPrizeTown) * want(realm.castle(town.claimed_by).kingdom)));
            }
        }
        prizes
    }

    pub(super) fn settle_siege(
        &mut self,
        fight: &Fight,
        Aftermath { verdict, damage, relief_lost, .. }: Aftermath,
        stream: &mut Stream,
    ) {
        let (host, defenders) = (&fight.forces.attacker, &fight.forces.defender);
        let [lost, lost_within] = Side::BOTH.map(|side| verdict.sides[side].lost);
        self.bear_losses(host, lost);
        fight.relief.iter().for_each(|(help, _)| self.bear_losses(help, relief_lost));

        let lasted =
            if verdict.days > 0 { format!(" after {}", counted(verdict.days, "day", "days")) } else { String::new() };
        let (name, ruler) = (self.name_of(fight.target).to_owned(), self.ruler_of(host.kingdom));
        let is_taken = verdict.winner == Some(Side::Attacker);
        let end = match (&fight.relief, verdict.outcome) {
            _ if verdict.cause == Cause::Treachery => "it is betrayed".into(),
            (Some((help, _)), Outcome::Relieved) => {
                format!("it is relieved by {} with {}", self.ruler_of(help.kingdom), help.men)
            }
            (Some((help, day)), outcome) if *day <= verdict.days && is_taken => {
                format!(
                    "beats off {}, who comes to its help with {}; {}",
                    self.ruler_of(help.kingdom),
                    help.men,
                    fate(outcome)
                )
            }
            (_, outcome) => fate(outcome).into(),
        };
        let kind = if matches!(fight.target, Target::Town(_)) { "the town of " } else { "" };
        let text = format!(
            "{ruler} besieges {kind}{name} with {} men against {}, and {end}{lasted}. The host loses {lost} and the defenders {lost_within}.",
            host.men, defenders.men
        );
        let deed = match fight.target {
            _ if !is_taken => Deed::Siege,
            Target::Castle(_) => Deed::CastleTaken,
            _ => Deed::TownTaken,
        };
        let entry = self.chronicle.len();
        self.tell(deed, Some(defenders.castle), text).fight = Some(fight.number);

        if let Target::Town(town) = fight.target {
            self.townships[town.index()].damage = damage;
            if is_taken {
                self.sack(town, host);
            }
            return;
        }
        let (rules, fief) = (&self.rules, &mut self.fiefs[defenders.castle.index()]);
        (fief.damage, fief.stores_days) = (damage, fief.stores_days.saturating_sub(verdict.days));
        if is_taken {
            let staying = rules.times(host.men - lost, Rule::CampaignTakenHost);
            fief.garrison = staying.min(rules.times(fief.establishment, Rule::CampaignTakenMost)).max(1);
            let spoils = rules.times(std::mem::take(&mut fief.silver), Rule::CampaignSpoils);
            earn(&mut self.crowns[host.kingdom.index()].treasury, spoils);
            self.transfer(defenders.castle, host.kingdom);
            let castellan = self.appoint(defenders.castle, stream);
            self.chronicle[entry].text += &format!(" {castellan} is made castellan.");
        } else {
            // Those who were thrown in bear their share.
            let own = fief.garrison.min(defenders.men);
            self.lose_men(defenders.castle, (lost_within * own).div_ceil(defenders.men.max(1)));
        }
    }

    fn sack(&mut self, town: PlaceId, host: &Force) {
        let spoils = self.rules.times(self.plunder_in(town), Rule::CampaignSpoils);
        earn(&mut self.crowns[host.kingdom.index()].treasury, spoils);
        let township = &mut self.townships[town.index()];
        township.claimed_by = host.castle;
        township.prosperity = self.rules.times(township.prosperity, Rule::CampaignSacked);
        self.settle_claims();
    }
}

fn fate(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Stormed | Outcome::Won => "it is stormed",
        Outcome::Surrendered => "it surrenders",
        Outcome::Starved => "it is starved out",
        Outcome::Repulsed | Outcome::Lost => "is beaten off",
        Outcome::Relieved => "it is relieved",
        Outcome::Lifted | Outcome::Drawn | Outcome::Timeout | Outcome::Unfinished => "gives up the siege",
    }
}
