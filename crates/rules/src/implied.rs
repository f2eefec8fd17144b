//! What a ladder or a siege tower implies in a quick question. A situation in a file implies nothing.

use escalade_base::Result;

use crate::facts::{Fact, Facts};
use crate::{Place, Rules, Situation, phrase};

impl Situation {
    /// As [`Situation::from_flags`], with the wall that a ladder or a tower leans on filled in. It also gives each fact
    /// that was added, in words. A fact that is given is never changed.
    pub fn from_quick_question(rules: &Rules, flags: &[(&str, &str)]) -> Result<(Situation, Vec<&'static str>)> {
        let given = |name: &str| flags.iter().find(|flag| flag.0 == name).map(|flag| flag.1);
        let read = |name| phrase::facts(rules, &Fact::new(name, given(name).unwrap_or_default(), name));
        let (attacker, target) = (read("attacker")?, read("target")?);
        let place = |side: &Facts| side.peek("place").and_then(|fact| fact.word::<Place>().ok());
        let is_climbing = |side| matches!(place(side), Some(Place::Ladder | Place::SiegeTower));
        let is_at_the_top = |side| matches!(place(side), None | Some(Place::WallWalk));
        let attacks_the_wall = is_climbing(&attacker) && is_at_the_top(&target);
        let holds_the_wall = is_climbing(&target) && is_at_the_top(&attacker) && given("range").is_none();

        let mut flags: Vec<(&str, String)> = flags.iter().map(|&(name, value)| (name, value.into())).collect();
        let mut added = Vec::new();
        let mut imply = |holds: bool, name, value: &str, words| {
            match flags.iter_mut().find(|flag| flag.0 == name) {
                _ if !holds => return,
                Some((_, phrase)) => *phrase += &format!(" {value}"),
                None => flags.push((name, value.into())),
            }
            added.push(words);
        };
        let (lacks, is_level) = (|side: &Facts, fact| side.peek(fact).is_none(), given("height").is_none());
        imply(attacks_the_wall && given("target").is_none(), "target", "1", "the target is one medium soldier");
        imply(attacks_the_wall && lacks(&target, "place"), "target", "wall-walk", "the target is on the wall walk");
        imply(attacks_the_wall && lacks(&target, "cover"), "target", "battlements", "it is behind battlements");
        let climbs = attacks_the_wall && place(&attacker) == Some(Place::Ladder);
        imply(climbs && is_level, "height", "below", "the attacker strikes from below");
        imply(holds_the_wall && given("attacker").is_none(), "attacker", "1", "the attacker is one medium soldier");
        imply(holds_the_wall && lacks(&attacker, "place"), "attacker", "wall-walk", "the attacker is on the wall walk");
        let is_climbed = holds_the_wall && place(&target) == Some(Place::Ladder);
        imply(is_climbed && is_level, "height", "above", "the attacker strikes from above");
        let flags: Vec<_> = flags.iter().map(|(name, value)| (*name, value.as_str())).collect();
        Ok((Situation::from_flags(rules, &flags)?, added))
    }
}
