//! A fight in a tunnel, which needs no map. The rule function settles it round by round.

use escalade_battle::{BySide, Side};
use escalade_rules::{Fighters, Formation, Kind, Place, Rule, Situation};

use crate::{Bane, Event, Ground, Siege, Undoing, WorkId};

/// If neither side has broken by now, the one that has lost the greater share draws off.
const MOST_ROUNDS: u32 = 200;

impl Siege<'_> {
    /// The commonest troops that a side has left, loose in the open.
    pub(crate) fn rank_and_file(&self, side: Side) -> Fighters {
        let mut kinds: Vec<Fighters> = Vec::new();
        for unit in self.state.armies[side].units.iter().filter(|unit| unit.heads() > 0) {
            let one = Fighters { formation: Formation::Line, ranks: 2, ..self.lines.rules().fighters(&unit.troop) };
            match kinds.iter_mut().find(|kind| Fighters { figures: 1, ..**kind } == one) {
                Some(kind) => kind.figures += unit.heads(),
                None => kinds.push(Fighters { figures: unit.heads(), ..one }),
            }
        }
        let commonest = kinds.into_iter().max_by_key(|kind| kind.figures);
        Fighters { formation: Formation::Loose, ranks: 1, ..commonest.unwrap_or_default() }
    }

    /// The countermine breaks into the mine. Whoever loses the gallery loses his work.
    pub(crate) fn fight_underground(&mut self, works: BySide<WorkId>) {
        let party = |side| {
            let figures = self.state.heads(side).min(self.number(Rule::TunnelParty) as u32);
            Fighters { figures, place: Place::Indoors, ..self.rank_and_file(side) }
        };
        let (winner, fallen) = self.skirmish(BySide::new(party), self.number(Rule::TunnelFront) as u32);
        self.emit(Event::Skirmished { ground: Ground::Tunnel, winner, fallen });
        Side::BOTH.into_iter().for_each(|side| self.strike_down(side, Bane::Battle, fallen[side]));
        self.emit(Event::Wrecked { work: works[winner.other()], by: Undoing::Tunnel });
        if winner == Side::Defender {
            self.emit(Event::Wrecked { work: works.defender, by: Undoing::Abandonment });
        }
    }

    /// Rounds of melee, with at most `front` of each side striking, until a side has lost too many.
    fn skirmish(&mut self, mut men: BySide<Fighters>, front: u32) -> (Side, BySide<u32>) {
        let (rules, began) = (self.lines.rules(), BySide::new(|side| men[side].figures));
        let wastage =
            |men: &BySide<Fighters>, side: Side| 1.0 - f64::from(men[side].figures) / f64::from(began[side].max(1));
        for _ in 0..MOST_ROUNDS {
            if Side::BOTH.into_iter().any(|side| wastage(&men, side) >= self.number(Rule::EndLosses).min(1.0)) {
                break;
            }
            let before = men;
            for side in Side::BOTH {
                let attacker = Fighters { figures: self.about(before[side].figures.min(front).into()), ..before[side] };
                let Ok(attack) = rules.attack(&Situation::new(Kind::Melee, attacker, before[side.other()])) else {
                    continue;
                };
                let unsaved = rules.roll(&attack, &mut self.dice).unsaved;
                let lost = self.about(f64::from(unsaved) / f64::from(attack.wounds));
                men[side.other()].figures = before[side.other()].figures.saturating_sub(lost);
            }
        }
        let held = wastage(&men, Side::Defender) <= wastage(&men, Side::Attacker);
        (if held { Side::Defender } else { Side::Attacker }, BySide::new(|side| began[side] - men[side].figures))
    }
}
