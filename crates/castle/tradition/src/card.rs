//! One card of prose: `{slot}` is a name or a figure, `[a|b]` is a choice, and ` :: ` parts its fields.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use escalade_base::text::capitalised;
use escalade_base::{Fault, Result};
use escalade_castle::Voice;
use strum::VariantNames;

use crate::Office;

/// What any card may name, besides the offices.
const SLOTS: [&str; 14] = [
    "castle", "keep", "realm", "liege", "town", "village", "friend", "foe", "foe_lord", "man", "woman", "few", "coins",
    "sum",
];

#[derive(Clone, Debug, PartialEq)]
pub struct Card {
    pub text: Arc<str>,
    /// A plain card suits every voice.
    pub voice: Voice,
    /// It comes from a tradition's file, and not from the decks that all share.
    pub is_own: bool,
}

pub enum Run<'a> {
    Words(&'a str),
    Slot(&'a str),
}

pub fn runs(text: &str) -> impl Iterator<Item = Run<'_>> {
    text.split(['{', '}']).enumerate().map(|(place, run)| if place % 2 == 1 { Run::Slot(run) } else { Run::Words(run) })
}

impl Card {
    /// A line of a deck, which may begin with its voice.
    pub(crate) fn read(line: &str, is_own: bool) -> Result<Card> {
        let is_tag = |(tag, _): &(&str, &str)| {
            tag.parse::<Voice>().is_ok()
                || (2..=6).contains(&tag.len()) && tag.bytes().all(|it| it.is_ascii_lowercase())
        };
        let (voice, text) = match line.split_once(": ").filter(is_tag) {
            Some((tag, text)) => (tag.parse().map_err(|_| Fault::unknown("voice", tag, Voice::VARIANTS))?, text),
            None => (Voice::Plain, line),
        };
        Ok(Card { text: text.trim().into(), voice, is_own })
    }

    /// A field that the card lacks is empty.
    pub fn fields<const FIELDS: usize>(&self) -> [&str; FIELDS] {
        let mut fields = self.text.split("::");
        std::array::from_fn(|_| fields.next().unwrap_or_default().trim())
    }
}

/// `slots` are those that this text may have besides the usual ones.
pub(crate) fn check(text: &str, slots: &[&str]) -> Result<()> {
    const LONGEST: usize = 600;
    if text.chars().count() > LONGEST || text.contains(char::is_control) {
        return Err(Fault::new("this is not one short line", format!("keep it to one line of {LONGEST} letters")));
    }
    for field in text.split("::") {
        check_marks(field)?;
    }
    let known = || SLOTS.iter().chain(slots).chain(Office::VARIANTS);
    runs(text).try_for_each(|run| match run {
        Run::Slot(slot) if known().all(|known| *known != slot) => Err(Fault::unknown("slot", slot, known())),
        _ => Ok(()),
    })
}

/// A choice may hold slots, and a slot nothing.
fn check_marks(field: &str) -> Result<()> {
    let unpaired = || Fault::new("a bracket or brace has no partner", "write a slot as {town} and a choice as [a|b]");
    let (mut in_choice, mut in_slot) = (false, false);
    for mark in field.bytes() {
        match mark {
            b'{' if !in_slot => in_slot = true,
            b'}' if in_slot => in_slot = false,
            b'[' if !in_slot && !in_choice => in_choice = true,
            b']' if !in_slot && in_choice => in_choice = false,
            b'{' | b'}' | b'[' | b']' => return Err(unpaired()),
            _ => {}
        }
    }
    if field.trim().is_empty() {
        return Err(Fault::new("a text or one of its fields is empty", "write something there, or take out the `::`"));
    }
    if in_choice || in_slot { Err(unpaired()) } else { Ok(()) }
}

/// Whether any word of a text, or its singular, is one of these, which are in lower case.
pub(crate) fn uses_any(text: &str, words: &BTreeSet<String>) -> bool {
    let is_one = |word: &str| words.contains(word) || word.strip_suffix('s').is_some_and(|one| words.contains(one));
    !words.is_empty() && text.to_lowercase().split(|letter: char| !letter.is_alphabetic()).any(is_one)
}

/// The text with some of its words changed for others. Slots are left alone.
pub(crate) fn reworded(text: &str, words: &BTreeMap<String, String>) -> String {
    let mut new = String::with_capacity(text.len());
    for token in text.split_inclusive(|letter: char| !letter.is_alphabetic()) {
        let word = token.trim_end_matches(|letter: char| !letter.is_alphabetic());
        match words.get(&word.to_lowercase()).filter(|_| !new.ends_with(['{', '_']) && !token.ends_with('}')) {
            Some(other) if word.starts_with(char::is_uppercase) => new += &capitalised(other),
            Some(other) => {
                match_article(&mut new, other);
                new += other;
            }
            None => new += word,
        }
        new += &token[word.len()..];
    }
    new
}

/// Makes a last "a" or "an" suit the word that is to follow.
fn match_article(text: &mut String, word: &str) {
    let Some(article) = text.strip_suffix(' ').and_then(|text| text.rsplit(' ').next()) else { return };
    if ["a", "an", "A", "An"].contains(&article) {
        text.truncate(text.len() - article.len());
        text.push_str(if word.starts_with(['a', 'e', 'i', 'o', 'u']) { "n " } else { " " });
    }
}
