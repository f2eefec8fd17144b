//! Reading one table of a tradition's file over the values that it inherits.

use std::fmt::Display;
use std::ops::{Index, RangeInclusive};

use escalade_base::{Fault, Result};
use escalade_castle::Wealth;
use escalade_rules::{Fact, Facts, Value, alike};
use strum::{VariantArray, VariantNames};

/// A value for each wealth.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ByWealth<T>([T; 4]);

impl<T> Index<Wealth> for ByWealth<T> {
    type Output = T;

    fn index(&self, wealth: Wealth) -> &T {
        &self.0[wealth as usize]
    }
}

/// Choices, each with a weight above 0. There is at least one.
pub type Shares<T> = Vec<(T, f64)>;

/// The least and the greatest.
pub type Span = (f64, f64);

pub(crate) struct Table {
    facts: Facts,
    keys: Vec<&'static str>,
}

impl Table {
    /// Whatever `read` does not ask for is a slip.
    pub fn read<T>(facts: Facts, read: impl FnOnce(&mut Table) -> Result<T>) -> Result<T> {
        let mut table = Table { facts, keys: Vec::new() };
        let read = read(&mut table)?;
        match table.facts.left.first() {
            Some(fact) => Err(Fault::unknown("key", &fact.name, table.keys).at(&fact.place)),
            None => Ok(read),
        }
    }

    pub fn take(&mut self, key: &'static str) -> Result<Option<Fact>> {
        self.keys.push(key);
        self.facts.take(key)
    }

    pub fn set<T>(&mut self, key: &'static str, field: &mut T, how: impl FnOnce(Fact) -> Result<T>) -> Result<()> {
        self.take(key)?.map_or(Ok(()), |fact| how(fact).map(|value| *field = value))
    }

    /// One value for every wealth, or a table of values for some.
    pub fn by_wealth<T>(
        &mut self,
        key: &'static str,
        field: &mut ByWealth<T>,
        how: impl Fn(Fact) -> Result<T>,
    ) -> Result<()> {
        self.for_each_wealth(key, field, |_, fact| how(fact))
    }

    /// The same, where what may be given depends on the wealth.
    pub fn for_each_wealth<T>(
        &mut self,
        key: &'static str,
        field: &mut ByWealth<T>,
        how: impl Fn(Wealth, Fact) -> Result<T>,
    ) -> Result<()> {
        let Some(fact) = self.take(key)? else { return Ok(()) };
        let mut each =
            <Wealth as VariantArray>::VARIANTS.iter().zip(<Wealth as VariantNames>::VARIANTS).zip(&mut field.0);
        if !matches!(fact.value, Value::Table(_)) {
            return each.try_for_each(|((&wealth, _), field)| how(wealth, fact.clone()).map(|value| *field = value));
        }
        Table::read(fact.table()?, |table| {
            each.try_for_each(|((&wealth, key), field)| table.set(key, field, |fact| how(wealth, fact)))
        })
    }

    pub fn section(&mut self, key: &'static str, read: impl FnOnce(&mut Table) -> Result<()>) -> Result<()> {
        self.take(key)?.map_or(Ok(()), |fact| Table::read(fact.table()?, read))
    }
}

/// A table's key as a value, on the same line.
pub(crate) fn key_of(fact: &Fact) -> Fact {
    Fact::new(&fact.name, &fact.name, &fact.place)
}

pub(crate) fn word<T: VariantArray + Display + Copy>(fact: Fact) -> Result<T> {
    word_among(T::VARIANTS, &fact)
}

pub(crate) fn word_among<T: Display + Copy>(allowed: &[T], fact: &Fact) -> Result<T> {
    let (text, words) = (fact.text()?, allowed.iter().map(T::to_string));
    let found = words.clone().position(|word| alike(&word, text));
    found.map(|nth| allowed[nth]).ok_or_else(|| Fault::unknown("word", text, words).at(&fact.place))
}

pub(crate) fn flag(fact: Fact) -> Result<bool> {
    fact.flag()
}

pub(crate) fn chance(fact: Fact) -> Result<f64> {
    fact.number(0.0..=1.0)
}

/// A name to show.
pub(crate) fn name(fact: Fact) -> Result<String> {
    const LONGEST: usize = 40;
    let name = fact.label()?;
    if !(1..=LONGEST).contains(&name.chars().count()) {
        return Err(fact.fault(format!("`{name}` cannot be a name"), format!("give 1 to {LONGEST} letters")));
    }
    Ok(name)
}

/// A list, which may be empty. Commas part the items of a single text.
pub(crate) fn list<T>(fact: Fact, how: impl FnMut(Fact) -> Result<T>) -> Result<Vec<T>> {
    match &fact.value {
        Value::Text(text) => {
            let items = text.split([',', '\n']).filter(|item| !item.trim().is_empty());
            items.map(|item| Fact::new(&fact.name, item, &fact.place)).map(how).collect()
        }
        _ => fact.list().into_iter().map(how).collect(),
    }
}

pub(crate) fn one_or_more<T>(fact: Fact, how: impl FnMut(Fact) -> Result<T>) -> Result<Vec<T>> {
    let empty = fact.fault(format!("`{}` is empty", fact.name), "give one or more, or leave the line out");
    Some(list(fact, how)?).filter(|items| !items.is_empty()).ok_or(empty)
}

pub(crate) fn pair<T>(fact: Fact, what: &str, how: impl FnMut(Fact) -> Result<T>) -> Result<[T; 2]> {
    let wrong = fact.fault(format!("`{}` is not a list of two", fact.name), format!("give {what}"));
    list(fact, how)?.try_into().map_err(|_| wrong)
}

/// `[least, greatest]`, or one number for both.
pub(crate) fn span(fact: Fact, within: RangeInclusive<f64>) -> Result<Span> {
    let wrong = fact.fault(format!("`{}` is not a range", fact.name), "give one number, or [least, greatest]");
    match fact.list().iter().map(|end| end.number(within.clone())).collect::<Result<Vec<_>>>()?[..] {
        [only] => Ok((only, only)),
        [least, most] if least <= most => Ok((least, most)),
        _ => Err(wrong),
    }
}

/// A table of weights, or a list of choices that are all as likely.
pub(crate) fn shares<T>(fact: Fact, how: impl Fn(Fact) -> Result<T>) -> Result<Shares<T>> {
    let Value::Table(weights) = &fact.value else { return one_or_more(fact, |item| Ok((how(item)?, 1.0))) };
    let share = |weight: &Fact| Ok((how(key_of(weight))?, weight.number(0.0..=1000.0)?));
    let mut shares = weights.iter().map(share).collect::<Result<Shares<T>>>()?;
    shares.retain(|(_, weight)| *weight > 0.0);
    if shares.is_empty() {
        return Err(fact.fault(format!("nothing in `{}` has a share", fact.name), "give one a weight above 0"));
    }
    Ok(shares)
}
