//! A people: its drill, its establishment and the troops that it raises (R9).

use std::collections::BTreeMap;

use escalade_base::saved::is_default;
use escalade_base::{Fault, Result};
use serde::{Deserialize, Serialize};

use crate::facts::Fact;
use crate::word::akin;
use crate::{Drill, Formation, Kit, Men, Pikemen, Role, Troop, Weight};

#[serde_with::skip_serializing_none]
#[serde_with::apply(bool => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct People {
    pub name: String,
    /// Those beyond the ones that anyone can take.
    #[serde(skip_serializing_if = "is_default")]
    pub formations: Vec<Formation>,
    pub joins_wedges: bool,
    pub pikemen: Option<Pikemen>,
    /// They are sent in first.
    pub expendable: bool,
    /// Leaderless, they fall back whatever their weight.
    pub falls_back: bool,
    /// A full unit, with its sub-commander.
    pub unit: u32,
    /// Units under a commander.
    pub company: Option<Tier>,
    /// Companies under a chief.
    pub host: Option<Tier>,
    /// Never empty. The first is the backbone of the army.
    pub troops: Vec<Levy>,
}

/// One level of command above the unit.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tier {
    /// "ship".
    pub name: String,
    /// Its officer's: "jarl".
    pub title: String,
    /// The fewest and the most bodies that it is made of.
    pub of: (u32, u32),
    /// The officer and those about him.
    pub staff: Men,
    /// Which of the people's troops the staff are.
    pub troop: usize,
    /// Which of them its unit of police are, if it has one.
    #[serde(skip_serializing_if = "is_default")]
    pub police: Option<usize>,
}

/// One kind of troops, and how many of them a people raises.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Levy {
    pub troop: Troop,
    /// In proportion to the other kinds' shares.
    pub share: f64,
    /// The percentage of the line below which R9 is breached.
    #[serde(skip_serializing_if = "is_default")]
    pub least: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub kit: Kit,
}

impl People {
    pub fn drill(&self) -> Drill {
        Drill::new(&self.formations, self.pikemen)
    }

    /// Whether these troops of theirs fall back when leaderless (R8).
    pub(crate) fn gives_way(&self, troop: &Troop) -> bool {
        !troop.traits.fearless && (self.falls_back || troop.weight == Weight::Light)
    }

    /// Its troops of this type, singular or plural.
    pub fn levy(&self, name: &str) -> Option<&Levy> {
        self.troops.iter().find(|levy| akin(&levy.troop.name, name))
    }

    /// Its only type, if it is a kind of creature such as trolls.
    pub(crate) fn creature(&self) -> Option<&Levy> {
        self.troops.first().filter(|levy| self.troops.len() == 1 && !is_default(&levy.troop.traits))
    }

    pub fn tiers(&self) -> impl Iterator<Item = &Tier> {
        self.company.iter().chain(&self.host)
    }

    /// Whether a people from a saved record holds together as one that was read would.
    pub(crate) fn can_be_raised(&self) -> bool {
        let is_sound = |tier: &Tier| {
            tier.of.0 > 0 && tier.staff.heads() > 0 && tier.troop.max(tier.police.unwrap_or(0)) < self.troops.len()
        };
        self.unit > 0 && self.troops.iter().any(|levy| levy.share > 0.0) && self.tiers().all(is_sound)
    }

    pub(crate) fn among<'a>(peoples: &'a BTreeMap<String, People>, name: &str) -> Result<&'a People> {
        let found = peoples.get(name).or_else(|| peoples.values().find(|people| akin(&people.name, name)));
        found.ok_or_else(|| Fault::unknown("people", name, peoples.keys()))
    }

    /// Whatever is left out stays as it is in the people that this one is `like`, or in the one of its own name.
    pub(crate) fn read(name: &str, fact: Fact, known: &BTreeMap<String, People>) -> Result<People> {
        let no_troops = fact.fault(
            format!("`{name}` has no troops to raise"),
            "add `troops = [{ type = \"warriors\", weight = \"medium\" }]`, with a `share` above 0",
        );
        let mut facts = fact.table()?;
        let like =
            facts.read("like", |like| People::among(known, like.text()?).map_err(|fault| fault.at(&like.place)))?;
        let old = like.or(known.get(name)).cloned().unwrap_or(People { unit: 10, ..People::default() });
        let mut people = People {
            name: name.into(),
            formations: facts.list("formations", |word| word.word())?.unwrap_or(old.formations),
            joins_wedges: facts.read("joins-wedges", Fact::flag)?.unwrap_or(old.joins_wedges),
            pikemen: facts.read("pikemen", Fact::word_or_none)?.unwrap_or(old.pikemen),
            expendable: facts.read("expendable", Fact::flag)?.unwrap_or(old.expendable),
            falls_back: facts.read("falls-back", Fact::flag)?.unwrap_or(old.falls_back),
            unit: facts.whole("unit", 1..=100)?.unwrap_or(old.unit),
            troops: facts.list("troops", |levy| Levy::read(name, levy))?.unwrap_or_else(|| old.troops.clone()),
            ..People::default()
        };
        let (company, host) = (facts.take("company")?, facts.take("host")?);
        facts.finish()?;
        people.troops.iter_mut().for_each(|levy| levy.troop.people = Some(name.into()));
        if people.troops.iter().all(|levy| levy.share == 0.0) {
            return Err(no_troops);
        }
        let tier = |given: Option<Fact>, kept: Option<Tier>, officer| match given {
            Some(fact) if fact.flag() == Ok(false) => Ok(None),
            Some(fact) => Tier::read(fact, officer, &people.troops).map(Some),
            None => Ok(kept.map(|tier| tier.restaffed(&old.troops, &people.troops))),
        };
        let company = tier(company, old.company, Role::Commander)?;
        if let (Some(host), None) = (host.as_ref().filter(|host| host.flag() != Ok(false)), &company) {
            return Err(host.fault("a host is made of companies", "add a `company`, or rename this one"));
        }
        let host = tier(host, old.host, Role::Chief)?.filter(|_| company.is_some());
        Ok(People { company, host, ..people })
    }
}

impl Levy {
    fn read(people: &str, fact: Fact) -> Result<Levy> {
        let mut facts = fact.table()?;
        facts.convert_d20()?;
        let mut levy = Levy {
            troop: Troop::read(&mut facts)?,
            share: facts.number("share", 0.0..=1000.0)?.unwrap_or(100.0),
            least: facts.whole("least", 0..=100)?.unwrap_or(0),
            kit: Kit::read(&mut facts)?,
        };
        if levy.troop.name.is_empty() {
            levy.troop.name = people.into();
        }
        facts.finish().map(|()| levy)
    }
}

impl Tier {
    /// How many such commands this many bodies call for. Odd bodies join the others.
    pub(crate) fn needed(&self, bodies: u32) -> u32 {
        let (fewest, most) = self.of;
        let commands = bodies.div_ceil(most.max(1));
        if commands * fewest <= bodies { commands } else { commands - 1 }
    }

    /// The same tier in a people whose troops have been replaced.
    fn restaffed(self, old: &[Levy], new: &[Levy]) -> Tier {
        let now = |was: usize| new.iter().position(|levy| levy.troop.name == old[was].troop.name).unwrap_or(0);
        Tier { troop: now(self.troop), police: self.police.map(now), ..self }
    }

    fn read(fact: Fact, officer: Role, troops: &[Levy]) -> Result<Tier> {
        let name = fact.name.clone();
        let mut facts = fact.table()?;
        let of: Vec<u32> = facts.list("of", |bound| bound.whole(2..=100))?.unwrap_or_default();
        let which = |fact: &Fact| {
            let (name, names) = (fact.text()?, troops.iter().map(|levy| &levy.troop.name));
            let found = names.clone().position(|other| akin(other, name));
            found.ok_or_else(|| Fault::unknown("type of troops", name, names).at(&fact.place))
        };
        let mut tier = Tier {
            name: facts.text("name")?.unwrap_or(name),
            title: facts.text("title")?.unwrap_or_else(|| officer.to_string()),
            of: (of.iter().copied().min().unwrap_or(3), of.iter().copied().max().unwrap_or(3)),
            staff: Men::read(&mut facts, 100)?,
            troop: facts.read("troop", which)?.unwrap_or(0),
            police: facts.read("police", which)?,
        };
        tier.staff.set(officer, 1);
        facts.finish().map(|()| tier)
    }
}
