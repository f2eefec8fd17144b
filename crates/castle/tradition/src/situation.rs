//! `[[situation]]`: one trouble, which runs through a castle's people, rooms and secrets.

use escalade_base::{Fault, Result};
use escalade_castle::{RoomUse, Voice};
use escalade_rules::Fact;

use crate::people::ALWAYS_HELD;
use crate::table::{Table, key_of, word, word_among};
use crate::{Office, card};

/// Each text is written as a card is, and a slot means the same in all of them.
#[derive(Clone, Debug, PartialEq)]
pub struct Situation {
    pub voice: Voice,
    /// It comes from a tradition's file, and not from the decks that all share.
    pub is_own: bool,
    /// What anyone in the neighbourhood will tell.
    pub said: String,
    pub truth: String,
    /// What will happen if nobody acts.
    pub next: String,
    /// Whose bedroom holds the proof.
    pub culprit: Office,
    pub proof: String,
    /// The job that it gives rise to.
    pub title: String,
    pub job: String,
    /// What those who are caught up in it want.
    pub wants: Vec<(Office, String)>,
    /// What shows of it in a room of each use.
    pub signs: Vec<(RoomUse, String)>,
}

fn text(fact: &Fact) -> Result<String> {
    let text = fact.text()?.split_whitespace().collect::<Vec<_>>().join(" ");
    card::check(&text, &[]).map_err(|fault| fault.at(&fact.place))?;
    if text.contains("::") {
        return Err(fact.fault("a situation's texts have no fields", "take out the `::`"));
    }
    Ok(text)
}

fn texts<T>(fact: Option<Fact>, key: impl Fn(Fact) -> Result<T>) -> Result<Vec<(T, String)>> {
    let facts = fact.map(Fact::table).transpose()?.unwrap_or_default().left;
    facts.iter().map(|fact| Ok((key(key_of(fact))?, text(fact)?))).collect()
}

impl Situation {
    pub(crate) fn read(fact: Fact, is_own: bool) -> Result<Situation> {
        const NEEDED: [&str; 7] = ["said", "truth", "next", "proof", "title", "job", "culprit"];
        let place = fact.place.clone();
        // All is taken first, so that a misspelt key is not reported as a missing one.
        let (needed, [voice, wants, signs]) = Table::read(fact.table()?, |table| {
            let needed = NEEDED.into_iter().map(|key| table.take(key)).collect::<Result<Vec<_>>>()?;
            Ok((needed, [table.take("voice")?, table.take("wants")?, table.take("signs")?]))
        })?;
        let given = |nth: usize| {
            let missing = || Fault::new(format!("this situation has no `{}`", NEEDED[nth]), "add it").at(&place);
            needed[nth].as_ref().ok_or_else(missing)
        };
        Ok(Situation {
            voice: voice.map_or(Ok(Voice::Plain), word)?,
            is_own,
            said: text(given(0)?)?,
            truth: text(given(1)?)?,
            next: text(given(2)?)?,
            proof: text(given(3)?)?,
            title: text(given(4)?)?,
            job: text(given(5)?)?,
            culprit: word_among(&ALWAYS_HELD, given(6)?)?,
            wants: texts(wants, word)?,
            signs: texts(signs, word)?,
        })
    }

    /// The texts that it cannot do without.
    pub fn story(&self) -> [&str; 6] {
        [&self.said, &self.truth, &self.next, &self.proof, &self.title, &self.job].map(String::as_str)
    }

    pub(crate) fn texts_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let own = [&mut self.said, &mut self.truth, &mut self.next, &mut self.proof, &mut self.title, &mut self.job];
        let (wants, signs) = (self.wants.iter_mut(), self.signs.iter_mut());
        own.into_iter().chain(wants.map(|(_, text)| text)).chain(signs.map(|(_, text)| text))
    }
}
