//! Who is met in a scene: men of the real armies, as many and as seasoned as will try this party.

use escalade_base::Stream;
use escalade_base::text::capitalised;
use escalade_lore::prose::spelt;
use escalade_rules::{Army, Quality, Rules, StatLine, Troop, Weapon, Weight};

use crate::clash::{Clash, Figure};
use crate::party::Party;
use crate::script::{Mix, Peril};

/// The fights that each size of encounter is tried in.
const TRIES: u32 = 24;
/// From 2 men up to 8, and then again with better men, of whom there are at least 4 since the tactics need so many.
const SIZES: u32 = 7;
const MOST_SEASONING: u32 = 24;
/// A figure that is worth this many soldiers is a beast.
const BEAST: f64 = 4.0;

/// Figures that are alike.
#[derive(Clone, Debug)]
pub struct Foe {
    /// A leader's own, or else what such men are called.
    pub name: String,
    /// The troops that they are drawn from.
    pub troops: String,
    pub is_named: bool,
    pub count: u32,
    pub line: StatLine,
}

#[derive(Clone, Debug)]
pub struct Encounter {
    /// Any leader is first.
    pub foes: Vec<Foe>,
    /// Those who come later.
    pub more: Foe,
    /// The hundredths of its hit points that a fresh party loses in a straight fight with the first of them.
    pub toll: u32,
}

/// The kinds of men that an army can send.
pub(crate) struct Muster {
    ranks: Troop,
    shooters: Option<Troop>,
    picked: Troop,
    pub beast: Option<(Troop, u32)>,
    heads: u32,
}

impl Muster {
    pub fn of(army: &Army, rules: &Rules) -> Muster {
        let mut kinds: Vec<(Troop, u32, f64)> = Vec::new();
        for unit in army.units.iter().filter(|unit| unit.heads() > 0) {
            let troop = unit.troop.dismounted();
            match kinds.iter_mut().find(|kind| kind.0 == troop) {
                Some(kind) => kind.1 += unit.heads(),
                None => kinds.push((troop.clone(), unit.heads(), rules.points(&troop))),
            }
        }
        let usual = rules.points(&Troop { shield: true, ..Troop::default() });
        kinds.sort_by(|a, b| a.2.total_cmp(&b.2));
        let beast = kinds.last().filter(|kind| kind.2 >= BEAST * usual).map(|kind| (kind.0.clone(), kind.1));
        // An army of nothing but beasts sends the least of them.
        kinds.truncate(kinds.iter().filter(|kind| kind.2 < BEAST * usual).count().max(1));
        let arm = |shoots: bool| kinds.iter().filter(move |kind| kind.0.missile.is_some() == shoots);
        let commonest = |shoots| arm(shoots).max_by_key(|kind| kind.1).map(|kind| kind.0.clone());
        let ranks = commonest(false).or(commonest(true)).unwrap_or_default();
        let picked = arm(false).next_back().map_or(ranks.clone(), |kind| kind.0.clone());
        Muster { shooters: commonest(true).filter(|it| *it != ranks), ranks, picked, beast, heads: army.heads() }
    }

    /// One of its rank and file, and one of its leaders.
    pub fn samples(&self, level: u32, rules: &Rules) -> [StatLine; 2] {
        [rules.stat_line(&self.ranks), rules.stat_line(&self.picked).seasoned(2 + level / 3)]
    }

    /// Each step is a little stronger than the last.
    fn sent(&self, mix: Mix, step: u32, leader: &str, level: u32, rules: &Rules) -> (Vec<Foe>, Foe) {
        let seasoning = step / SIZES;
        let men = (2 + step % SIZES).max(4 * seasoning.min(1)).min((self.heads / 3).max(1));
        let some = |troop: &Troop, count, seasoning| Foe::some(troop, count, seasoning, rules);
        let named = |troop, seasoning| Foe { name: leader.into(), is_named: true, ..some(troop, 1, seasoning) };
        let led = named(&self.picked, 1 + seasoning + level / 3);
        let lightly = |name: &str| Troop {
            name: name.into(),
            weight: Weight::Light,
            weapon: Weapon::Piercing,
            ..Troop::default()
        };
        let mixed = |other: Option<&Troop>| {
            let others = other.filter(|other| **other != self.ranks).map(|other| some(other, men / 3, seasoning));
            let ranks = some(&self.ranks, men - others.as_ref().map_or(0, |it| it.count), seasoning);
            [led.clone(), ranks].into_iter().chain(others).collect()
        };
        let help = some(&self.ranks, (men / 2).max(2), seasoning);
        let (mut foes, more): (Vec<Foe>, _) = match (mix, &self.beast) {
            (Mix::Beast, Some((beast, heads))) => {
                // When there are no more to send, they are older and worse.
                let (count, name) = ((1 + seasoning).min(*heads), beast.name.clone());
                (vec![Foe { name, ..some(beast, count, 1 + seasoning - count) }], some(&self.ranks, 4, level / 4))
            }
            (Mix::Champion | Mix::Beast, _) => {
                (vec![named(&self.picked, step + 2), some(&self.picked, 2, step / 4)], some(&self.ranks, 3, step / 4))
            }
            (Mix::Guard | Mix::Own, _) => (mixed(self.shooters.as_ref()), help),
            (Mix::Stormers, _) => (mixed(Some(&self.picked)), help),
            (Mix::Diggers | Mix::OffDuty, _) => (vec![led, some(&self.ranks, men.min(5), seasoning)], help),
            (Mix::Sentries, _) => (vec![some(&self.ranks, 2, level / 4)], some(&self.ranks, 4, level / 4)),
            (Mix::Hounds, _) => {
                let mut pack = some(&Troop { quality: Quality::D, ..lightly("hounds") }, 4, level / 4);
                (pack.name, pack.line.weapon, pack.line.speed_ft) = ("hounds".into(), "bite", 40);
                (vec![pack], some(&self.ranks, 2, level / 4))
            }
            (Mix::Thieves, _) => {
                let band = lightly("burglars");
                let foes = vec![named(&band, 2 + seasoning + level / 3), some(&band, men.min(4), seasoning + 1)];
                (foes, some(&band, 2, seasoning + 1))
            }
        };
        foes.retain(|foe| foe.count > 0);
        (foes, more)
    }

    /// The encounter that comes nearest to taking the peril's share of the party's hit points.
    pub fn encounter(
        &self,
        mix: Mix,
        peril: Peril,
        leader: &str,
        party: &Party,
        rules: &Rules,
        dice: &Stream,
    ) -> Encounter {
        let wanted = match peril {
            _ if matches!(mix, Mix::Sentries | Mix::Hounds) => 0,
            Peril::Light => 8,
            Peril::Fair => 18,
            Peril::Hard => 30,
            Peril::Deadly => 45,
        };
        let sized = |step| {
            let (foes, more) = self.sent(mix, step, leader, party.level, rules);
            Encounter { toll: toll(&foes, party, dice), foes, more }
        };
        let last = SIZES * if mix == Mix::Beast { 4 } else { MOST_SEASONING };
        let mut best = sized(0);
        for step in 1..=last {
            if best.toll >= wanted {
                break;
            }
            let next = sized(step);
            if next.toll > wanted && next.toll - wanted > wanted - best.toll {
                break;
            } else if next.toll >= best.toll {
                best = next;
            }
        }
        best
    }
}

fn toll(foes: &[Foe], party: &Party, dice: &Stream) -> u32 {
    let hurt = |nth: u32| {
        let (health, dice) = (&mut party.fresh(), &mut dice.fork_nth(nth.into()));
        let foes = foes.iter().flat_map(|foe| foe.figures(1)).collect();
        let mut clash = Clash { party, health, foes, dice, log: Vec::new(), hurt: 0 };
        let whole: u32 = party.heroes.iter().map(|hero| hero.line.hp).sum();
        if clash.fight(false) { (100 * clash.hurt / whole.max(1)).min(100) } else { 100 }
    };
    (0..TRIES).map(hurt).sum::<u32>() / TRIES
}

impl Foe {
    fn some(troop: &Troop, count: u32, seasoning: u32, rules: &Rules) -> Foe {
        let grade = match seasoning {
            0 => "",
            1 | 2 => "seasoned ",
            _ => "veteran ",
        };
        let (name, line) = (format!("{grade}{}", troop.name), rules.stat_line(troop).seasoned(seasoning));
        Foe { name, troops: troop.name.clone(), is_named: false, count, line }
    }

    /// "Three axemen", "One of the axemen", or a leader's name.
    pub fn counted(&self) -> String {
        match self.count {
            _ if self.is_named => self.name.clone(),
            1 if self.name.ends_with('s') || self.name.ends_with("men") => format!("One of the {}", self.name),
            1 => format!("The {}", self.name),
            count => capitalised(&format!("{} {}", spelt(count), self.name)),
        }
    }

    pub(crate) fn figures(&self, comes: u32) -> impl Iterator<Item = Figure<'_>> {
        let figure = Figure { name: self.is_named.then_some(&self.name), line: &self.line, hp: self.line.hp, comes };
        std::iter::repeat_n(figure, self.count as usize)
    }
}
