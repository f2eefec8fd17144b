//! One unit or hero of an army file.

use escalade_base::Result;
use escalade_base::text::capitalised;
use serde_json::{Map, Value};

use crate::facts::{self, Fact, Facts};
use crate::pattern::fields;
use crate::{Kit, Levy, MOST_MEN, Men, People, Role, Rules, Troop, Unit, Word};

/// A hero whose name or type has one of these words heals so often, unless he says otherwise.
const HEALERS: [&str; 5] = ["cleric", "druid", "healer", "paladin", "priest"];
const USUAL_HEALS: u8 = 3;

pub(super) struct Entry {
    pub unit: Unit,
    /// How many such units there are.
    pub times: u32,
    /// The name of its superior.
    pub under: Option<Fact>,
}

impl Entry {
    pub fn read(rules: &Rules, fact: Fact, is_hero: bool) -> Result<Entry> {
        let whole = Fact::new(&fact.name, "", &fact.place);
        let mut facts = fact.table()?;
        let name = facts.text("name")?.filter(|name| !name.is_empty());
        let hero = facts.flag("hero")? || is_hero;
        let people = facts.people(rules)?;
        let d20 = facts.convert_d20()?;
        let kind = facts.peek("type").and_then(|kind| kind.text().ok());
        if hero && is_healer(&[name.as_deref(), kind].map(Option::unwrap_or_default)) {
            facts.inherit(Map::from_iter([("heals".into(), USUAL_HEALS.into())]));
        }
        if let Some(levy) = pattern(rules, &facts, people, name.as_deref())? {
            facts.inherit(description(&levy.troop, levy.kit));
        }
        let mut troop = Troop { people: people.map(|people| people.name.clone()), ..Troop::read(&mut facts)? };
        troop.traits.d20 = d20;
        if troop.name.is_empty() {
            troop.name = if hero { "hero" } else { "soldiers" }.into();
        }
        let men = men(&mut facts, &whole, hero)?;
        let usual = Unit::usual(rules, troop, men.clone().unwrap_or_default(), hero);
        let unit = Unit {
            name: name.unwrap_or_else(|| capitalised(&usual.troop.name)),
            command: facts.whole("command", 0..=100)?.unwrap_or(usual.command),
            police: facts.read("police", Fact::flag)?.unwrap_or(usual.police),
            expendable: facts.read("expendable", Fact::flag)?.unwrap_or(usual.expendable),
            falls_back: facts.read("falls-back", Fact::flag)?.unwrap_or(usual.falls_back),
            kit: Kit::read(&mut facts)?,
            notes: facts.take("notes")?.map(notes).unwrap_or_default(),
            ..usual
        };
        let entry =
            Entry { unit, times: facts.whole("times", 1..=MOST_MEN)?.unwrap_or(1), under: facts.take("under")? };
        // A misspelt `men` is better told as that than as a unit with none.
        facts.finish()?;
        men.map(|_| entry).ok_or_else(|| whole.fault("this unit has no `men`", "say how many there are, from 1 up"))
    }
}

pub(super) fn is_healer(names: &[&str]) -> bool {
    let mut words = names.iter().flat_map(|name| name.split_whitespace());
    words.any(|word| HEALERS.iter().any(|healer| word.eq_ignore_ascii_case(healer)))
}

/// Notes may be anything. A list or table becomes a line for each item.
fn notes(fact: Fact) -> String {
    let named = |fact: Fact| format!("{}: {}", fact.name.clone(), notes(fact));
    match fact.value {
        facts::Value::Text(text) => text,
        facts::Value::List(items) => items.into_iter().map(notes).collect::<Vec<_>>().join("\n"),
        facts::Value::Table(items) => items.into_iter().map(named).collect::<Vec<_>>().join("\n"),
    }
}

/// The troops that give a unit whatever it does not say: those of its type, or of its name, or its people's first.
fn pattern<'a>(
    rules: &'a Rules,
    facts: &Facts,
    people: Option<&'a People>,
    name: Option<&str>,
) -> Result<Option<&'a Levy>> {
    let unnumbered = name.unwrap_or_default().trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == ' ');
    let untyped = people.filter(|_| facts.peek("type").is_none());
    let named = untyped.and_then(|people| people.levy(unnumbered));
    let backbone = untyped.filter(|_| !facts.describes_troops()).map(|people| &people.troops[0]);
    Ok(facts.typed_levy(rules, people)?.or(named).or(backbone))
}

pub(super) fn description(troop: &Troop, kit: Kit) -> Map<String, Value> {
    fields(troop).into_iter().chain(fields(&kit)).collect()
}

/// `men` counts everyone. Those with no other role are soldiers, and one leads them unless officers are counted out.
fn men(facts: &mut Facts, whole: &Fact, hero: bool) -> Result<Option<Men>> {
    let counts_officers = Role::OFFICERS.iter().any(|role| facts.peek(role.word()).is_some());
    let counts_soldiers = facts.peek(Role::Soldier.word()).is_some();
    let (heads, leader) = (facts.whole("men", 1..=MOST_MEN)?, facts.read("role", Fact::word::<Role>)?);
    let mut men = Men::read(facts, MOST_MEN)?;
    let heads = heads.or((men.heads() == 0 && (hero || leader.is_some())).then_some(1));
    let has_room = heads.is_some_and(|heads| heads > men.heads());
    if let Some(leader) = leader.or((has_room && !counts_officers).then_some(Role::SubCommander)) {
        men.set(leader, men.of(leader).max(1));
    }
    match heads {
        Some(heads) if heads > men.heads() && !counts_soldiers => {
            men.set(Role::Soldier, men.of(Role::Soldier) + heads - men.heads());
        }
        Some(heads) if heads != men.heads() => {
            let cause = format!("`men` is {heads}, but the roles add up to {}", men.heads());
            return Err(whole.fault(cause, "make them agree, or leave `men` out"));
        }
        _ => {}
    }
    Ok((men.heads() > 0).then_some(men))
}

impl Unit {
    /// A unit with the command and habits that follow from its people and its officers.
    pub(super) fn usual(rules: &Rules, troop: Troop, men: Men, hero: bool) -> Unit {
        let people = troop.people.as_deref().and_then(|name| rules.people(name).ok()).filter(|_| !hero);
        let is_police = |people: &People| {
            people.tiers().filter_map(|tier| tier.police).any(|police| people.troops[police].troop.name == troop.name)
        };
        Unit {
            command: rules.command_level(&men),
            police: people.is_some_and(is_police),
            expendable: people.is_some_and(|people| people.expendable) && men.senior() <= Some(Role::SubCommander),
            falls_back: !hero && people.unwrap_or(&People::default()).gives_way(&troop),
            hero,
            troop,
            men,
            ..Unit::default()
        }
    }
}
