//! `[prose]`, `[decks]` and the tales: all that a castle's lore is dealt from.

use std::collections::{BTreeMap, BTreeSet};

use escalade_base::{Fault, Result};
use escalade_castle::{RoomUse, Wealth};
use escalade_rules::{Fact, alike};
use escalade_terrain::Climate;
use strum::VariantNames;

use crate::card::{self, Card, reworded, uses_any};
use crate::people::people;
use crate::table::{Table, chance, key_of, list, name};
use crate::tale::{HOUSEHOLD, SITUATION};
use crate::{Household, Office, Situation, Tale};

/// What a file calls the two kinds of tale.
const SITUATIONS: &str = "situation";
const HOUSEHOLDS: &str = "household";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Prose {
    /// None is empty.
    decks: BTreeMap<String, Vec<Card>>,
    /// There is at least one.
    pub situations: Vec<Situation>,
    pub households: Vec<Household>,
    /// The share of a deck that one castle may be dealt, where it could do without.
    pub hand: f64,
    /// The same, of the cards in a tradition's own file.
    pub own_hand: f64,
    /// For each climate, the words that do not suit it.
    unlike: [BTreeSet<String>; 3],
}

/// The file that is being read.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub text: &'a str,
    /// It is a tradition's, and not one of the decks that all share.
    pub is_own: bool,
}

impl Prose {
    /// Empty if there is no such deck.
    pub fn deck(&self, name: &str) -> &[Card] {
        self.decks.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn decks(&self) -> impl Iterator<Item = (&str, &[Card])> {
        self.decks.iter().map(|(name, cards)| (name.as_str(), cards.as_slice()))
    }

    pub fn suits(&self, text: &str, climate: Climate) -> bool {
        !uses_any(text, &self.unlike[climate as usize])
    }

    /// What `[prose]` drops, avoids or rewords is only what the file inherits.
    pub(crate) fn read(&mut self, file: &mut Table, source: Source<'_>) -> Result<()> {
        let mut dropped = Vec::new();
        file.section("prose", |table| {
            table.set("drop", &mut dropped, |fact| list(fact, Ok))?;
            table.set("hand", &mut self.hand, chance)?;
            table.set("own-hand", &mut self.own_hand, chance)?;
            self.adapt(table)
        })?;
        for fact in &dropped {
            match fact.text()? {
                name if alike(name.trim_end_matches('s'), SITUATIONS) => self.situations.clear(),
                name if alike(name.trim_end_matches('s'), HOUSEHOLDS) => self.households.clear(),
                _ => self.decks.entry(self.known(fact)?).or_default().clear(),
            }
        }
        for fact in file.take("decks")?.map(Fact::table).transpose()?.unwrap_or_default().left {
            let name = if source.is_own { self.known(&key_of(&fact))? } else { fact.name.clone() };
            let cards = cards(&name, fact, source)?;
            if !cards.is_empty() {
                self.decks.entry(name).or_default().extend(cards);
            }
        }
        for fact in file.take(SITUATIONS)?.map(Fact::list).unwrap_or_default() {
            self.situations.push(Tale::read(fact, SITUATION, source.is_own)?);
        }
        for fact in file.take(HOUSEHOLDS)?.map(Fact::list).unwrap_or_default() {
            self.households.push(Tale::read(fact, HOUSEHOLD, source.is_own)?);
        }
        let emptied = self.decks.iter().find(|(_, cards)| cards.is_empty()).map(|(name, _)| name.as_str());
        match (dropped.first(), emptied.or(self.situations.is_empty().then_some(SITUATIONS))) {
            (Some(fact), Some(name)) => {
                Err(fact.fault(format!("nothing is left of `{name}`"), "give it some of your own, or do not drop it"))
            }
            _ => Ok(()),
        }
    }

    fn adapt(&mut self, table: &mut Table) -> Result<()> {
        let lone_word = |fact: Fact| match fact.text()? {
            word if word.chars().all(char::is_alphabetic) => Ok(word.to_lowercase()),
            word => Err(fact.fault(format!("`{word}` is not a single word"), "give words of letters alone")),
        };
        let words = |fact| Ok(list(fact, lone_word)?.into_iter().collect::<BTreeSet<_>>());
        let (mut avoided, mut changes) = (BTreeSet::new(), BTreeMap::new());
        table.set("avoid", &mut avoided, words)?;
        table.set("words", &mut changes, |fact| {
            let change = |fact: Fact| {
                let (old, place, new) = (lone_word(key_of(&fact))?, fact.place.clone(), name(fact)?);
                if new.contains(['{', '}', '[', ']', '|', ':']) {
                    return Err(Fault::new(format!("`{new}` has a card's marks in it"), "give plain words").at(place));
                }
                Ok((old, new))
            };
            fact.table()?.left.into_iter().map(change).collect()
        })?;
        table.section("unlike", |table| {
            Climate::VARIANTS.iter().zip(&mut self.unlike).try_for_each(|(key, unlike)| table.set(key, unlike, words))
        })?;
        // A deck that would be left with nothing is kept whole, since every castle must be dealt something.
        for (name, cards) in &mut self.decks {
            if !cards.iter().all(|card| uses_any(&card.text, &avoided)) || is_optional(name) {
                cards.retain(|card| !uses_any(&card.text, &avoided));
            }
        }
        self.decks.retain(|_, cards| !cards.is_empty());
        avoid(&mut self.situations, &avoided);
        avoid(&mut self.households, &avoided);
        if !changes.is_empty() {
            self.reword(&changes);
        }
        Ok(())
    }

    /// The decks that hold ids and prices are left alone.
    fn reword(&mut self, changes: &BTreeMap<String, String>) {
        let is_prose = |name: &str| !["wares", "things", "lurkers"].contains(&family(name));
        let cards = self.decks.iter_mut().filter(|(name, _)| is_prose(name)).flat_map(|(_, cards)| cards);
        cards.for_each(|card| card.text = reworded(&card.text, changes).into());
        let situations = self.situations.iter_mut().flat_map(Tale::texts_mut);
        let tales = situations.chain(self.households.iter_mut().flat_map(Tale::texts_mut));
        tales.for_each(|text| *text = reworded(text, changes));
    }

    /// The name of a deck that can be dealt.
    fn known(&self, fact: &Fact) -> Result<String> {
        let typed = fact.text()?.to_lowercase().replace(['_', ' '], "-");
        if self.decks.contains_key(&typed)
            || ["named", "with", "hiding", "manner-lord", "want-lord", "tenure-lord"]
                .iter()
                .any(|open| typed.strip_prefix(open).is_some_and(|rest| rest.starts_with('-')))
        {
            return Ok(typed);
        }
        let each = |families: &'static [&str], words: &'static [&str]| {
            families.iter().flat_map(move |family| words.iter().map(move |word| format!("{family}-{word}")))
        };
        let possible =
            each(&["room", "like", "from"], RoomUse::VARIANTS).chain(each(&["want", "doing"], Office::VARIANTS));
        let known: BTreeSet<String> = self.decks.keys().cloned().chain(possible).collect();
        let found = known.iter().find(|name| alike(name, &typed)).cloned();
        found.ok_or_else(|| Fault::unknown("deck", &typed, &known).at(&fact.place))
    }
}

/// Leaves out the tales that use these words, unless all do, and any want or sign that uses one.
fn avoid<const TEXTS: usize>(tales: &mut Vec<Tale<TEXTS>>, words: &BTreeSet<String>) {
    let is_avoided = |tale: &Tale<TEXTS>| tale.story().any(|text| uses_any(text, words));
    if !tales.iter().all(is_avoided) {
        tales.retain(|tale| !is_avoided(tale));
    }
    for tale in tales {
        tale.wants.retain(|(_, text)| !uses_any(text, words));
        tale.signs.retain(|(_, text)| !uses_any(text, words));
    }
}

/// The use of the room that one end of a thread is in, and what is seen there.
pub fn thread_end(field: &str) -> Option<(RoomUse, &str)> {
    let (purpose, seen) = field.strip_prefix('{')?.split_once("} ")?;
    Some((purpose.parse().ok()?, seen.trim()))
}

fn family(deck: &str) -> &str {
    deck.split('-').next().unwrap_or_default()
}

/// Whether a castle can do without a card of this deck.
fn is_optional(deck: &str) -> bool {
    deck.contains('-') && ["named", "with", "hiding", "room", "like", "from", "want", "doing"].contains(&family(deck))
}

/// The fewest and the most fields that a deck's cards have, and the slots that only they may use.
fn shape(deck: &str) -> (usize, usize, &'static [&'static str]) {
    match family(deck) {
        "job" => (3, 3, &[]),
        "head" => (2, 2, &[]),
        "lurkers" => (5, 5, &[]),
        "wares" => (4, 4, &[]),
        "founding" | "site" | "event" | "tenure" | "fall" => (1, 1, &["founder", "ago", "age"]),
        "retainer" => (4, 4, &[]),
        "way" => (2, 4, &["side", "place", "inside", "height", "length", "price", "opens"]),
        "clue" | "snag" => (1, 1, &["side"]),
        "view" => (1, 2, &["opening", "seen"]),
        "from" => (1, 2, &["from"]),
        "mark" => (1, 2, &["thing"]),
        "doing" | "want" => (1, 2, &["who"]),
        "thread" => (3, 3, RoomUse::VARIANTS),
        "piece" | "ruined" | "room" | "named" | "with" | "air" => (1, 2, &[]),
        _ => (1, 1, &[]),
    }
}

/// One on each line of a text, or of each text of a list.
fn cards(deck: &str, fact: Fact, source: Source<'_>) -> Result<Vec<Card>> {
    let mut cards = Vec::new();
    for item in fact.list() {
        for line in item.text()?.lines().map(str::trim).filter(|line| !line.is_empty()) {
            let placed = |fault: Fault| {
                let nth = source.text.lines().position(|other| other.contains(line));
                Fault { place: Some(nth.map_or(item.place.clone(), |nth| format!("line {}", nth + 1))), ..fault }
            };
            cards.push(Card::read(line, source.is_own).and_then(|card| checked(deck, card)).map_err(placed)?);
        }
    }
    Ok(cards)
}

fn checked(deck: &str, card: Card) -> Result<Card> {
    let (fewest, most, slots) = shape(deck);
    let count = card.text.split("::").count();
    if !(fewest..=most).contains(&count) {
        let wanted = if count < fewest { fewest } else { most };
        let cause =
            format!("a card of `{deck}` cannot have {}", escalade_base::text::counted(count as u64, "field", "fields"));
        return Err(Fault::new(cause, format!("give {wanted}, with ` :: ` between")));
    }
    card::check(&card.text, slots)?;
    let [first, second, third] = card.fields();
    match family(deck) {
        "lurkers" => _ = people(Fact::new("people", first, ""))?,
        "retainer" if second.parse::<RoomUse>().is_err() => {
            return Err(Fault::unknown("use of a room", second, RoomUse::VARIANTS));
        }
        "thread" if thread_end(first).zip(thread_end(second)).is_none_or(|(one, other)| one.0 == other.0) => {
            let remedy = "begin its first two fields with different uses, as in `{kitchen} A ladle is missing.`";
            return Err(Fault::new("this thread does not join two rooms", remedy));
        }
        "wares" => {
            let priced = second.parse().is_ok_and(|price: u32| (1..=1_000_000).contains(&price));
            if !priced {
                return Err(Fault::new(format!("`{second}` is not a price"), "give 1 to 1000000 pennies, in digits"));
            }
            if third.parse::<Wealth>().is_err() {
                return Err(Fault::unknown("wealth", third, Wealth::VARIANTS));
            }
        }
        _ => {}
    }
    Ok(card)
}
