//! `[people]`, `[titles]` and `[names]`: who holds a castle, and what they are called.

use std::collections::{BTreeMap, BTreeSet};

use escalade_base::{Fault, Result, Seed, Stream, words};
use escalade_castle::Wealth;
use escalade_rules::{Fact, Rules};
use strum::{VariantArray, VariantNames};

use crate::table::{ByWealth, Span, Table, flag, list, name, one_or_more, pair, span, word, word_among};
use crate::{Sex, Tongue};

words! {
    pub enum Office {
        Castellan, Consort, Heir,
        /// A relation of the castellan's, whom the household's make-up brings.
        Kin,
        /// A stranger, whom the situation brings.
        Guest,
        Steward, Captain, Chaplain, Marshal, Herald, Physician, Clerk, Porter, Cook, Butler, Smith, Carpenter, Falconer,
        Huntsman, Gardener, BeastKeeper, Laundress, Page,
        /// The holder of a post that few castles have.
        Retainer,
        Innkeeper, Prisoner,
        /// Of those who lurk in a ruin.
        Leader,
    }
}

impl Office {
    /// Whether it has no name or work of its own, but only what a tale or a card gives it.
    pub fn is_extra(self) -> bool {
        matches!(self, Office::Kin | Office::Guest | Office::Retainer)
    }
}

/// Each people is one of the rule book's.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct People {
    /// The first is the commonest.
    pub tongues: Vec<Tongue>,
    pub soldiers: String,
    /// They hold half of the poorest castles.
    pub militia: Option<String>,
    /// Norse and Gaelic lords keep soldiers of their own peoples.
    pub native: bool,
    pub garrison: ByWealth<Span>,
    /// Times the usual store of water.
    pub water: f64,
    pub tournaments: bool,
    /// A castle has one of these kinds of lord, if there are any.
    pub lords: Vec<Lord>,
    /// Where an office has a name of its own.
    pub offices: BTreeMap<Office, String>,
    /// Offices that nobody holds.
    pub vacant: Vec<Office>,
    names: BTreeMap<&'static str, Vec<String>>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lord {
    /// In place of "castellan".
    pub called: String,
    /// A man's and a woman's, in place of the tradition's.
    pub titles: Option<[String; 2]>,
    pub soldiers: Option<String>,
    /// A few of these serve beside the soldiers.
    pub creatures: Option<String>,
}

/// Each is a man's and a woman's. An empty one is no title.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Titles {
    pub lord: [String; 2],
    /// Of a rich castle's lord.
    pub great: [String; 2],
    pub monarch: [String; 2],
    pub knight: String,
    pub priest: String,
}

/// The id of a people in the rule book.
pub(crate) fn people(fact: Fact) -> Result<String> {
    let found = Rules::standard().people(fact.text()?).map(|people| people.name.clone());
    found.map_err(|fault| fault.at(&fact.place))
}

fn people_or_none(fact: Fact) -> Result<Option<String>> {
    if fact.flag() == Ok(false) { Ok(None) } else { people(fact).map(Some) }
}

fn title(fact: Fact) -> Result<String> {
    if fact.text()?.is_empty() { Ok(String::new()) } else { name(fact) }
}

fn titles(fact: Fact) -> Result<[String; 2]> {
    pair(fact, "a man's title and a woman's, as in [\"Lord\", \"Lady\"]", title)
}

impl Lord {
    fn read(fact: Fact) -> Result<Lord> {
        let (mut lord, nameless) =
            (Lord::default(), fact.fault("this lord has no `called`", "add `called = \"baron\"`"));
        Table::read(fact.table()?, |table| {
            table.set("called", &mut lord.called, name)?;
            table.set("titles", &mut lord.titles, |fact| titles(fact).map(Some))?;
            table.set("soldiers", &mut lord.soldiers, people_or_none)?;
            table.set("creatures", &mut lord.creatures, people_or_none)
        })?;
        if lord.called.is_empty() { Err(nameless) } else { Ok(lord) }
    }
}

impl Titles {
    pub(crate) fn read(&mut self, table: &mut Table) -> Result<()> {
        table.set("lord", &mut self.lord, titles)?;
        table.set("great", &mut self.great, titles)?;
        table.set("monarch", &mut self.monarch, titles)?;
        table.set("knight", &mut self.knight, title)?;
        table.set("priest", &mut self.priest, title)
    }

    pub fn of_a_lord(&self, wealth: Wealth) -> &[String; 2] {
        if wealth >= Wealth::Rich { &self.great } else { &self.lord }
    }
}

fn office_but(left_out: &[Office], fact: &Fact) -> Result<Office> {
    let all = <Office as VariantArray>::VARIANTS.iter().copied();
    word_among(&all.filter(|it| *it != Office::Leader && !left_out.contains(it)).collect::<Vec<_>>(), fact)
}

/// One that a castle which is lived in may have.
pub(crate) fn office(fact: Fact) -> Result<Office> {
    office_but(&[], &fact)
}

/// One that may be left empty. Cards count on the others.
pub(crate) fn spare_office(fact: Fact) -> Result<Office> {
    office_but(&[Office::Castellan, Office::Steward, Office::Captain, Office::Porter, Office::Cook], &fact)
}

impl People {
    pub(crate) fn read(&mut self, table: &mut Table) -> Result<()> {
        table.set("tongues", &mut self.tongues, |fact| one_or_more(fact, word))?;
        table.set("soldiers", &mut self.soldiers, people)?;
        table.set("militia", &mut self.militia, people_or_none)?;
        table.set("native", &mut self.native, flag)?;
        table.by_wealth("garrison", &mut self.garrison, |fact| span(fact, 5.0..=700.0))?;
        table.set("water", &mut self.water, |fact| fact.number(0.0..=20.0))?;
        table.set("tournaments", &mut self.tournaments, flag)?;
        table.set("lord", &mut self.lords, |fact| list(fact, Lord::read))?;
        let all = <Office as VariantArray>::VARIANTS;
        table.set("vacant", &mut self.vacant, |fact| list(fact, spare_office))?;
        table.section("offices", |table| {
            for (&office, key) in all.iter().zip(<Office as VariantNames>::VARIANTS) {
                self.offices.extend(table.take(key)?.map(name).transpose()?.map(|called| (office, called)));
            }
            Ok(())
        })
    }

    pub(crate) fn read_names(&mut self, table: &mut Table) -> Result<()> {
        /// A castle needs several neighbours and eight riders, and no two may be alike.
        const FEWEST: usize = 10;
        for key in ["castle", "place", "man", "woman", "noble", "common"] {
            let Some(fact) = table.take(key)? else { continue };
            let (place, names) = (fact.place.clone(), list(fact, name)?);
            if names.iter().collect::<BTreeSet<_>>().len() < FEWEST {
                let remedy = format!("give {FEWEST} or more different ones, with commas between");
                return Err(Fault::new(format!("`{key}` has too few names"), remedy).at(place));
            }
            self.names.insert(key, names);
        }
        Ok(())
    }

    /// The tongue of a lone castle.
    pub fn tongue(&self, seed: &Seed) -> Tongue {
        let mut stream = seed.stream("tongue");
        if stream.chance(0.3) { self.tongues[0] } else { *stream.pick(&self.tongues) }
    }

    pub fn names(&self, tongue: Tongue) -> Names<'_> {
        Names { tongue, own: &self.names }
    }

    /// The name of the lone castle that this seed makes.
    pub fn castle_name(&self, seed: &Seed) -> String {
        self.names(self.tongue(seed)).castle(&mut seed.stream("name"))
    }

    /// The people of a lord who speaks this tongue, and who can afford soldiers.
    pub fn soldiers_of(&self, tongue: Tongue) -> &str {
        if self.native && tongue == Tongue::Norse { "vikings" } else { &self.soldiers }
    }
}

/// A tongue, with any lists of a tradition's own in place of the tongue's.
#[derive(Clone, Copy)]
pub struct Names<'a> {
    pub tongue: Tongue,
    own: &'a BTreeMap<&'static str, Vec<String>>,
}

impl Names<'_> {
    pub fn castle(self, stream: &mut Stream) -> String {
        self.draw("castle", stream)
    }

    pub fn place(self, stream: &mut Stream) -> String {
        self.draw("place", stream)
    }

    pub fn given_name(self, sex: Sex, stream: &mut Stream) -> String {
        self.draw(sex.either("man", "woman"), stream)
    }

    /// What follows a noble's given name, such as "de Montfaucon".
    pub fn house(self, stream: &mut Stream) -> String {
        self.draw("noble", stream)
    }

    /// What follows a commoner's given name.
    pub fn byname(self, stream: &mut Stream) -> String {
        self.draw("common", stream)
    }

    /// A whole name, without a title.
    pub fn noble(self, sex: Sex, stream: &mut Stream) -> String {
        format!("{} {}", self.given_name(sex, stream), self.house(stream))
    }

    pub fn commoner(self, sex: Sex, stream: &mut Stream) -> String {
        format!("{} {}", self.given_name(sex, stream), self.byname(stream))
    }

    fn draw(self, key: &str, stream: &mut Stream) -> String {
        match self.own.get(key) {
            Some(names) => stream.pick(names).clone(),
            None => self.tongue.draw(key, stream),
        }
    }
}

/// A name after a title, which may be empty.
pub fn titled(title: &str, name: &str) -> String {
    if title.is_empty() { name.to_owned() } else { format!("{title} {name}") }
}
