//! How a siege opens and closes, and what becomes of the garrison, in sentences.

use escalade_base::text::figures;
use escalade_battle::{BySide, Cause, Ending, Outcome, Side};

use super::teller::Weight::Frame;
use super::teller::{Teller, Told, several};
use crate::beaten::count;
use crate::{Bane, Event, State, Temper, Terms};

fn repute(temper: Temper) -> &'static str {
    match temper {
        Temper::Wary => ", who is known for caution,",
        Temper::Steady => "",
        Temper::Bold => ", who is known for daring,",
        Temper::Stubborn => ", who has never given up anything,",
    }
}

impl Teller<'_> {
    pub(super) fn ends(&self, event: &Event, state: &State) -> Told {
        let (besieger, is_over) = (&self.leaders.attacker, state.ending.is_some());
        let is_sworn = state.parley.is_to_the_death && state.ending.is_some_and(|it| it.outcome == Outcome::Stormed);
        let words = match *event {
            Event::Invested { .. } => {
                let [host, garrison] = Side::BOTH.map(|side| figures(state.heads(side)));
                let [his, theirs] = Side::BOTH.map(|side| repute(state.tempers[side]));
                let (theirs, castle) = (
                    if his == theirs && !his.is_empty() { ", who has the same repute," } else { theirs },
                    &self.castle.name,
                );
                let BySide { attacker: besieger, defender: castellan } = &self.titles;
                format!(
                    "{besieger}{his} sits down before {castle} with an army of {host}. {castellan}{theirs} holds it with {garrison}"
                )
            }
            Event::Ended(ending) => self.end(ending, state),
            Event::Lost { bane: Bane::Flight, ref men, .. } if is_over => {
                format!("{} away in the confusion", several(count(men), "man gets", "men get"))
            }
            Event::Lost { bane: Bane::Capture, ref men, .. } if is_sworn => {
                several(count(men), "man is hunted down", "men are hunted down")
            }
            Event::Lost { bane: Bane::Capture, ref men, .. } if is_over => {
                several(count(men), "man is led out a prisoner", "men are led out as prisoners")
            }
            Event::Slain { ref men, .. } if is_over => {
                format!(
                    "{besieger} gives no quarter, and {} put to the sword",
                    several(count(men), "man is", "men are")
                )
            }
            Event::Ransomed { knights, marks, .. } if is_over => {
                let (though, held) =
                    (if is_sworn { "oath or no oath, " } else { "" }, several(knights, "knight is", "knights are"));
                format!("{though}{held} held to ransom, for {} marks", figures(marks))
            }
            _ => return None,
        };
        Some((Frame, words))
    }

    fn end(&self, Ending { outcome, cause }: Ending, state: &State) -> String {
        let BySide { attacker: besieger, defender: castellan } = &self.leaders;
        let terms = state.parley.truce.map(|truce| truce.terms).or(state.parley.offer);
        let yields = match terms {
            Some(Terms::Honours) => format!("{castellan} marches out with arms and baggage"),
            Some(Terms::Ransom) => format!("{castellan} yields, on a promise of their lives"),
            _ => format!("{castellan} yields, at the mercy of {besieger}"),
        };
        let is_in_fight = state.storms().next_back().is_some_and(|(day, how)| day == state.day && how == outcome);
        match (outcome, cause) {
            (_, Cause::Umpire) => "the umpire gives the castle to the besiegers".into(),
            (Outcome::Stormed, _) => "the castle is taken by storm".into(),
            (Outcome::Surrendered, _) if is_in_fight => {
                format!("those who are left throw down their arms, and the castle falls to {besieger}")
            }
            (_, Cause::Treachery) => {
                let way =
                    if state.lost_wards as usize >= self.castle.wards.len() { "the keep's door" } else { "a gate" };
                format!("{way} is unbarred by night, and the garrison wakes to find the enemy within")
            }
            (Outcome::Surrendered, Cause::Destroyed) => "nobody is left to hold the castle".into(),
            (Outcome::Starved, Cause::Thirst) => format!("thirst opens the gates: {yields}"),
            (Outcome::Starved, Cause::Respite) => {
                format!("the day comes, with no help and the last of the food gone: {yields}")
            }
            (Outcome::Starved, _) => format!("hunger opens the gates: {yields}"),
            (_, Cause::Respite) if state.relief_beaten => format!("the day comes, and the relief has failed: {yields}"),
            (_, Cause::Respite) => format!("the day comes, and no help with it: {yields}"),
            (Outcome::Surrendered, Cause::Weariness) => format!("the garrison will hold out no longer: {yields}"),
            (Outcome::Surrendered, Cause::Terms) if state.parley.truce.is_none() && terms == Some(Terms::Honours) => {
                format!("{castellan} takes the terms, and marches out with arms and baggage")
            }
            (Outcome::Surrendered, _) => yields,
            (Outcome::Relieved, _) if state.has_met_relief => "the castle is relieved".into(),
            (Outcome::Relieved, _) => {
                format!("{besieger} burns the camp and marches off before the relief, and the castle is saved")
            }
            (Outcome::Repulsed, _) => {
                format!("after that repulse the army will not stay, and {besieger} raises the siege")
            }
            (_, Cause::Time) => format!("the army's time is up, and {besieger} marches away"),
            (_, Cause::Purse) => format!("the unpaid army melts away, and {besieger} goes with what is left"),
            (_, Cause::Weariness) => format!("the besiegers have had enough, and {besieger} cannot keep them"),
            _ => format!("{besieger} raises the siege"),
        }
    }
}
