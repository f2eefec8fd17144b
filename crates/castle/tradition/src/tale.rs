//! `[[situation]]` and `[[household]]`: tales that run through a castle's people and rooms.

use std::collections::BTreeSet;

use escalade_base::{Fault, Result};
use escalade_castle::{RoomUse, Voice};
use escalade_rules::{Fact, alike};
use strum::VariantNames;

use crate::card::{self, Run, runs};
use crate::people::{office, spare_office};
use crate::table::{Table, key_of, list, name, word};
use crate::{Office, Sex};

/// A castle's trouble. Its texts are what anyone will tell, the truth, what happens if nobody acts, the thing that
/// would settle it, and the title and words of the job that it gives rise to.
pub type Situation = Tale<6>;
pub(crate) const SITUATION: [&str; 6] = ["said", "truth", "next", "proof", "title", "job"];

/// How a household is made up. Its text is what anyone can see of that.
pub type Household = Tale<1>;
pub(crate) const HOUSEHOLD: [&str; 1] = ["told"];

/// Each text is written as a card is, and a slot means the same in all of them.
#[derive(Clone, Debug, PartialEq)]
pub struct Tale<const TEXTS: usize> {
    pub voice: Voice,
    /// It comes from a tradition's file, and not from the decks that all share.
    pub is_own: bool,
    pub texts: [String; TEXTS],
    /// Whom a situation's proof tells against, if anyone is to blame.
    pub culprit: Option<Office>,
    /// The proof is in the first of these that the castle has.
    pub hidden: Vec<Site>,
    pub vacant: Vec<Office>,
    pub roles: Vec<(Office, Role)>,
    /// What those who are caught up in it want.
    pub wants: Vec<(Office, String)>,
    /// What shows of it.
    pub signs: Vec<(Site, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Site {
    /// Any room of this use.
    Room(RoomUse),
    /// Where the holder of this office sleeps.
    Bed(Office),
}

/// What a tale settles about someone. The rest is dealt as usual.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Role {
    pub called: Option<String>,
    pub sex: Option<Sex>,
    pub age: Option<u32>,
    /// Where the day is spent.
    pub at: Option<RoomUse>,
    pub manner: Option<String>,
}

fn text(fact: Fact) -> Result<String> {
    let text = fact.text()?.split_whitespace().collect::<Vec<_>>().join(" ");
    card::check(&text, &["hidden"]).map_err(|fault| fault.at(&fact.place))?;
    if text.contains("::") {
        return Err(fact.fault("this text has no fields", "take out the `::`"));
    }
    Ok(text)
}

fn site(fact: Fact) -> Result<Site> {
    let typed = fact.text()?;
    let words = || RoomUse::VARIANTS.iter().chain(Office::VARIANTS);
    let known = words().find(|word| alike(word, typed));
    let site = known.and_then(|word| word.parse().map(Site::Room).or_else(|_| word.parse().map(Site::Bed)).ok());
    site.ok_or_else(|| Fault::unknown("room or office", typed, words()).at(&fact.place))
}

fn role(fact: Fact) -> Result<Role> {
    let mut role = Role::default();
    Table::read(fact.table()?, |table| {
        table.set("called", &mut role.called, |fact| name(fact).map(Some))?;
        table.set("sex", &mut role.sex, |fact| word(fact).map(Some))?;
        table.set("age", &mut role.age, |fact| fact.whole(0..=1000).map(Some))?;
        table.set("at", &mut role.at, |fact| word(fact).map(Some))?;
        table.set("manner", &mut role.manner, |fact| text(fact).map(Some))
    })?;
    Ok(role)
}

fn keyed<K, V>(fact: Fact, key: fn(Fact) -> Result<K>, value: fn(Fact) -> Result<V>) -> Result<Vec<(K, V)>> {
    fact.table()?.left.into_iter().map(|fact| Ok((key(key_of(&fact))?, value(fact)?))).collect()
}

fn offices_in(text: &str) -> impl Iterator<Item = Office> {
    runs(text).filter_map(|run| if let Run::Slot(slot) = run { slot.parse().ok() } else { None })
}

impl<const TEXTS: usize> Tale<TEXTS> {
    /// `keys` are those of its texts.
    pub(crate) fn read(fact: Fact, keys: [&'static str; TEXTS], is_own: bool) -> Result<Self> {
        let place = fact.place.clone();
        let mut tale = Tale {
            voice: Voice::Plain,
            is_own,
            texts: keys.map(|_| String::new()),
            culprit: None,
            hidden: Vec::new(),
            vacant: Vec::new(),
            roles: Vec::new(),
            wants: Vec::new(),
            signs: Vec::new(),
        };
        Table::read(fact.table()?, |table| {
            keys.into_iter().zip(&mut tale.texts).try_for_each(|(key, own)| table.set(key, own, text))?;
            if keys.contains(&"proof") {
                table.set("culprit", &mut tale.culprit, |fact| office(fact).map(Some))?;
                table.set("hidden", &mut tale.hidden, |fact| list(fact, site))?;
            }
            table.set("voice", &mut tale.voice, word)?;
            table.set("vacant", &mut tale.vacant, |fact| list(fact, spare_office))?;
            table.set("who", &mut tale.roles, |fact| keyed(fact, office, role))?;
            table.set("wants", &mut tale.wants, |fact| keyed(fact, office, text))?;
            table.set("signs", &mut tale.signs, |fact| keyed(fact, site, text))
        })?;
        if let Some((key, _)) = keys.iter().zip(&tale.texts).find(|(_, text)| text.is_empty()) {
            return Err(Fault::new(format!("this has no `{key}`"), "add it").at(place));
        }
        let is_unknown = |office: Office| office.is_extra() && tale.role(office).is_none_or(|it| it.called.is_none());
        match tale.concerns().into_iter().find(|&office| is_unknown(office)) {
            Some(extra) => {
                let remedy = format!("add `who.{extra} = {{ called = \"pedlar\" }}`");
                Err(Fault::new(format!("nothing says who the `{extra}` is"), remedy).at(place))
            }
            None => Ok(tale),
        }
    }

    pub fn role(&self, office: Office) -> Option<&Role> {
        self.roles.iter().find(|(own, _)| *own == office).map(|(_, role)| role)
    }

    /// The texts that it cannot do without.
    pub fn story(&self) -> impl Iterator<Item = &str> {
        let of_roles = self.roles.iter().flat_map(|(_, role)| role.called.iter().chain(&role.manner));
        self.texts.iter().chain(of_roles).map(String::as_str)
    }

    /// The people whom it cannot do without.
    pub fn needs(&self) -> BTreeSet<Office> {
        let cast = self.roles.iter().map(|(office, _)| *office).chain(self.culprit);
        self.story().flat_map(offices_in).chain(cast).collect()
    }

    /// Those, and all others that it says anything of.
    pub fn concerns(&self) -> BTreeSet<Office> {
        let wanting = self.wants.iter().flat_map(|(office, want)| offices_in(want).chain([*office]));
        let named = self.signs.iter().flat_map(|(_, sign)| offices_in(sign));
        self.needs().into_iter().chain(wanting).chain(named).chain(self.vacant.iter().copied()).collect()
    }

    pub(crate) fn texts_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let of_roles = self.roles.iter_mut().flat_map(|(_, role)| role.called.iter_mut().chain(&mut role.manner));
        let (wants, signs) = (self.wants.iter_mut(), self.signs.iter_mut());
        self.texts.iter_mut().chain(of_roles).chain(wants.map(|(_, text)| text)).chain(signs.map(|(_, text)| text))
    }
}
