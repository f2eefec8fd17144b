//! What the besiegers try in a single day or night: a mine sprung, a fire set, a party sent in by stealth.

use escalade_battle::Side;
use escalade_castle::PartId;
use escalade_rules::{Cover, Fighters, Height, Kind, Rule, Situation};

use crate::{Bane, Event, Hazard, Siege, WayIn, WorkId};

impl Siege<'_> {
    pub(crate) fn spring(&mut self, mine: WorkId) {
        let fell = self.befalls(Hazard::Mine, self.number(Rule::MineWorks));
        self.emit(Event::Sprung { mine, fell });
        if let Some(part) = self.state.work(mine).target {
            let share = if fell { 1.0 } else { self.number(Rule::MineSettles) };
            self.harm(part, (f64::from(self.state.points_left(part)) * share) as u32);
        }
    }

    pub(crate) fn burn(&mut self, part: PartId) {
        let hides = if self.state.doused { self.number(Rule::FireDoused) } else { 1.0 };
        let caught = self.befalls(Hazard::Fire, self.number(Rule::FireCatches) * self.weather().fire * hides);
        self.emit(Event::Kindled { part, caught });
        self.shoot_at_party();
        if caught {
            self.harm(part, u32::MAX);
            self.spread_from(self.lines.castle().part(part).piece);
        }
    }

    pub(crate) fn creep(&mut self, way: WayIn) {
        // A watch that has caught one party is the sharper for it.
        let chance = self.number(Rule::StealthChance) * self.vigilance() / (1 + self.state.stealths.len()) as f64;
        let unseen = self.befalls(Hazard::Stealth, chance.min(1.0));
        self.emit(Event::Crept { way, unseen });
        if unseen {
            self.surprise(self.lines.gate_for(way).map(|gate| gate.id));
        } else {
            let party = (self.number(Rule::StealthParty) as u32).min(self.state.heads(Side::Attacker) / 2);
            self.lose(Side::Attacker, Bane::Capture, party);
        }
    }

    /// The garrison's archers have a day's shooting at men who work under the walls.
    pub(crate) fn shoot_at_party(&mut self) {
        let rules = self.lines.rules();
        let bows = self.state.armies.defender.units.iter().filter(|unit| unit.troop.missile.is_some());
        let Some(archers) = bows.max_by_key(|unit| unit.heads()) else { return };
        let figures =
            archers.heads().min(self.number(Rule::PartyArchers) as u32) * self.number(Rule::PartyVolleys) as u32;
        let attacker = Fighters { figures, ..rules.fighters(&archers.troop) };
        let cover = if self.has(crate::Means::Mantelets) { Cover::Mantelet } else { Cover::None };
        let target = Fighters { cover, ..self.rank_and_file(Side::Attacker) };
        let range = archers.troop.missile.map_or(0.0, |missile| rules.range(missile) / 2.0);
        let shot = Situation { range, height: Height::Above, ..Situation::new(Kind::Missile, attacker, target) };
        if let Ok(attack) = rules.attack(&shot) {
            let lost = rules.roll(&attack, &mut self.dice).losses(&attack);
            self.strike_down(Side::Attacker, Bane::Shot, lost);
        }
    }
}
