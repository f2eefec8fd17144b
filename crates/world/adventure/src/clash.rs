//! A small fight in a d20 game's own terms, with no map. It sizes encounters, and plays those that a table leaves out.

use escalade_base::Stream;
use escalade_base::text::capitalised;
use escalade_lore::prose::spelt;
use escalade_rules::{Damage, Dice, StatLine};

use crate::party::{Health, Party};

const MOST_ROUNDS: u32 = 12;
/// An area attack catches no more than these, and is not spent on fewer than `WORTH_A_BLAST`.
const CAUGHT: usize = 4;
const WORTH_A_BLAST: usize = 3;

/// One enemy.
#[derive(Clone, Debug)]
pub(crate) struct Figure<'a> {
    /// If he has one of his own.
    pub name: Option<&'a str>,
    pub line: &'a StatLine,
    pub hp: u32,
    /// The round in which he comes.
    pub comes: u32,
}

pub(crate) struct Clash<'a> {
    pub party: &'a Party,
    pub health: &'a mut [Health],
    pub foes: Vec<Figure<'a>>,
    pub dice: &'a mut Stream,
    /// What is worth telling.
    pub log: Vec<String>,
    /// The hit points that the party has lost, whether or not they were healed.
    pub hurt: u32,
}

fn rolled(damage: Damage, dice: &mut Stream) -> u32 {
    (0..damage.dice).map(|_| u32::from(dice.roll(damage.sides as u8))).sum::<u32>() + damage.plus
}

fn blow(attacker: &StatLine, target: &StatLine, dice: &mut Stream) -> u32 {
    match u32::from(dice.roll(20)) {
        20 => rolled(Damage { dice: 2 * attacker.damage.dice, ..attacker.damage }, dice),
        face if face > 1 && face + attacker.to_hit >= target.ac => rolled(attacker.damage, dice),
        _ => 0,
    }
}

fn blasted(attacker: &StatLine, target: &StatLine, dice: &mut Stream) -> u32 {
    let whole = attacker.blast.as_ref().map_or(0, |blast| rolled(blast.damage, dice));
    if u32::from(dice.roll(20)) + target.save() >= attacker.dc() { whole / 2 } else { whole }
}

impl Clash<'_> {
    /// Whether the party wins. It does when the foes break, and it draws off when over half of it is down.
    pub fn fight(&mut self, has_surprise: bool) -> bool {
        let began = self.standing().len();
        for round in 1..=MOST_ROUNDS {
            if round > 1 && self.foes.iter().any(|foe| foe.comes == round) {
                self.log.push(format!("Help reaches the enemy in round {round}."));
            }
            (0..self.health.len()).for_each(|hero| self.hero_acts(hero, round));
            if self.are_broken(round) {
                self.log.push(format!("The enemy are beaten in round {round}."));
                return true;
            } else if round > 1 || !has_surprise {
                self.present(round).into_iter().for_each(|foe| self.foe_acts(foe, round));
            }
            if 2 * self.standing().len() < began.max(1) {
                break;
            }
        }
        self.log.push("The party draws off, carrying its wounded.".into());
        false
    }

    fn standing(&self) -> Vec<usize> {
        (0..self.health.len()).filter(|&hero| self.health[hero].hp > 0 && !self.health[hero].is_dead).collect()
    }

    fn present(&self, round: u32) -> Vec<usize> {
        (0..self.foes.len()).filter(|&foe| self.foes[foe].hp > 0 && self.foes[foe].comes <= round).collect()
    }

    fn are_broken(&self, round: u32) -> bool {
        let come = || self.foes.iter().filter(|foe| foe.comes <= round);
        let (left, whole): (u32, u32) = (come().map(|foe| foe.hp).sum(), come().map(|foe| foe.line.hp).sum());
        5 * left <= whole && come().all(|foe| foe.hp == 0 || !foe.line.is_fearless)
    }

    fn hero_acts(&mut self, nth: usize, round: u32) {
        let (hero, now, foes) = (&self.party.heroes[nth], self.health[nth], self.present(round));
        if now.hp == 0 || now.is_dead {
            return;
        }
        let fallen = self.health.iter().position(|other| other.hp == 0 && !other.is_dead);
        if let Some(fallen) = fallen.filter(|_| now.heals > 0) {
            let (friend, dice) = (&self.party.heroes[fallen], 1 + self.party.level / 3);
            self.health[fallen].hp = rolled(Damage { dice, sides: 8, plus: 4 }, self.dice).min(friend.line.hp);
            self.health[nth].heals -= 1;
            self.log.push(format!("{} gets {} up again.", hero.name, friend.name));
        } else if let Some(blast) = hero.line.blast.as_ref().filter(|_| now.blasts > 0 && foes.len() >= WORTH_A_BLAST) {
            self.health[nth].blasts -= 1;
            let caught = &foes[foes.len().saturating_sub(CAUGHT)..];
            for &foe in caught {
                let harm = blasted(&hero.line, self.foes[foe].line, self.dice);
                self.foes[foe].hp = self.foes[foe].hp.saturating_sub(harm);
            }
            let felled = caught.iter().filter(|&&foe| self.foes[foe].hp == 0).count() as u32;
            let felled = if felled == 0 { "none".into() } else { spelt(felled) };
            let caught = spelt(caught.len() as u32);
            self.log.push(format!("{}'s {} catches {caught}, and fells {felled}.", hero.name, blast.name));
        } else {
            for _ in 0..hero.line.attacks {
                let Some(foe) = self.present(round).into_iter().min_by_key(|&foe| self.foes[foe].hp) else { return };
                let foe = &mut self.foes[foe];
                foe.hp = foe.hp.saturating_sub(blow(&hero.line, foe.line, self.dice));
                self.log.extend(foe.name.filter(|_| foe.hp == 0).map(|name| format!("{} fells {name}.", hero.name)));
            }
        }
    }

    fn foe_acts(&mut self, nth: usize, round: u32) {
        const RECHARGE: u32 = 3;
        let Figure { name, line, .. } = self.foes[nth];
        if let Some(blast) = line.blast.as_ref().filter(|_| round % RECHARGE == 1) {
            let mut caught = self.standing();
            self.dice.shuffle(&mut caught);
            self.log.push(format!("{} uses its {}.", capitalised(name.unwrap_or("one of them")), blast.name));
            for hero in caught.into_iter().take(1 + blast.radius_ft as usize / 10) {
                let harm = blasted(line, &self.party.heroes[hero].line, self.dice);
                self.wound(hero, harm);
            }
            return;
        }
        for _ in 0..line.attacks {
            let standing = self.standing();
            let Some(&hero) = standing.get(self.dice.below(standing.len())) else { return };
            let harm = blow(line, &self.party.heroes[hero].line, self.dice);
            self.wound(hero, harm);
        }
    }

    fn wound(&mut self, hero: usize, harm: u32) {
        let now = &mut self.health[hero];
        self.hurt += harm.min(now.hp);
        now.hp = now.hp.saturating_sub(harm);
        if now.hp == 0 {
            now.is_wounded = true;
            self.log.push(format!("{} falls, wounded.", self.party.heroes[hero].name));
        }
    }
}
