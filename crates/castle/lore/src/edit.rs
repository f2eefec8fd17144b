//! Changing lore by hand: any person, name or text. A new name reaches every sentence.

use escalade_base::text::capitalised;
use escalade_base::{Fault, Result, Seed};
use escalade_castle::{Castle, PieceId};

use crate::mention::{Finder, without_blanks};
use crate::texts::TextKind;
use crate::{Find, FindKind, Lore, Place, Sex, kind_of_room};

const LONGEST_NAME: usize = 80;
const LONGEST_TEXT: usize = 2000;
const OLDEST: u32 = 1000;

/// One thing that can be changed.
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    /// Its path in the saved lore. In place of an index it has a person's office, or a mark made from a text's words,
    /// so that it stands for the same thing after the castle has been altered.
    pub id: String,
    /// What it is listed under: a person, a building, or a heading such as "Jobs".
    pub group: String,
    pub label: String,
    pub value: String,
    pub kind: FieldKind,
    /// The piece that it describes.
    pub piece: Option<PieceId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum FieldKind {
    Name,
    Text,
    Age,
    /// `man` or `woman`.
    Sex,
}

/// One line, with no space at its ends.
pub(crate) fn checked(what: &str, typed: &str, kind: FieldKind) -> Result<String> {
    let most = if kind == FieldKind::Text { LONGEST_TEXT } else { LONGEST_NAME };
    let line = typed.split_whitespace().collect::<Vec<_>>().join(" ");
    if line.is_empty() || line.chars().count() > most || line.contains(char::is_control) {
        return Err(Fault::new(format!("this cannot be {what}"), format!("give 1 to {most} characters")));
    }
    Ok(line)
}

impl Lore {
    /// Brings every sentence up to date with the names of the castle, its wards and its pieces. `old` is the castle
    /// as the lore was last told of it.
    pub fn follow_names(&mut self, old: &Castle, new: &Castle) {
        self.make_blanks(old);
        self.fill_blanks(new);
    }

    pub fn fields(&self, castle: &Castle) -> Vec<Field> {
        let mut fields = Vec::new();
        let mut add = |id: String, group: &str, label: &str, value: &str, kind| {
            fields.push(Field { id, group: group.into(), label: label.into(), value: value.into(), kind, piece: None });
        };
        for person in &self.household {
            let (id, group) = (|field| format!("household.{}.{field}", person.office), person.heading());
            add(id("name"), &group, "Name", &person.name, FieldKind::Name);
            add(id("sex"), &group, "Sex", person.sex.either("man", "woman"), FieldKind::Sex);
            add(id("age"), &group, "Age", &person.age.to_string(), FieldKind::Age);
        }
        add("realm".into(), "Neighbours", "Realm", &self.realm, FieldKind::Name);
        add("liege".into(), "Neighbours", "Liege", &self.liege, FieldKind::Name);
        for (nth, neighbour) in self.neighbours.iter().enumerate() {
            let label =
                format!("{}, {} km {}", capitalised(&neighbour.kind.to_string()), neighbour.km, neighbour.bearing);
            add(format!("neighbours.{nth}.name"), "Neighbours", &label, &neighbour.name, FieldKind::Name);
            if let Some(lord) = &neighbour.lord {
                let label = format!("Who holds {}", neighbour.name);
                add(format!("neighbours.{nth}.lord"), "Neighbours", &label, lord, FieldKind::Name);
            }
        }
        let (mut plain, mut blanked) = (self.clone(), self.clone());
        blanked.make_blanks(castle);
        for ((path, kind, text), id) in plain.texts_mut().into_iter().zip(blanked.text_ids()) {
            if let Some((group, label, piece)) = self.describe(castle, &path) {
                let kind = if kind == TextKind::Name { FieldKind::Name } else { FieldKind::Text };
                fields.push(Field { id, group, label, value: std::mem::take(text), kind, piece });
            }
        }
        fields
    }

    /// Makes each edit in turn: a [`Field::id`], as it was before any of them, and its new value. Returns the places of
    /// those that have nothing to change in this castle. After a fault the lore is as it was.
    pub fn edit(&mut self, castle: &Castle, edits: &[(String, String)]) -> Result<Vec<usize>> {
        let (mut lore, mut idle) = (self.clone(), Vec::new());
        lore.make_blanks(castle);
        let texts = lore.text_ids();
        for (nth, (id, value)) in edits.iter().enumerate() {
            let is_made = lore.edit_one(castle, &texts, id, value).map_err(|fault| fault.at(id))?;
            idle.extend((!is_made).then_some(nth));
        }
        lore.fill_blanks(castle);
        *self = lore;
        Ok(idle)
    }

    fn edit_one(&mut self, castle: &Castle, texts: &[String], id: &str, value: &str) -> Result<bool> {
        let neighbour = |nth: &str| nth.parse::<usize>().ok().filter(|&nth| nth < self.neighbours.len());
        let holder = |office: &str| self.household.iter().position(|person| person.office.to_string() == office);
        let name = match id.split('.').collect::<Vec<_>>()[..] {
            ["realm"] => Some(&mut self.realm),
            ["liege"] => Some(&mut self.liege),
            ["neighbours", nth, "name"] => neighbour(nth).map(|nth| &mut self.neighbours[nth].name),
            ["neighbours", nth, "lord"] => neighbour(nth).and_then(|nth| self.neighbours[nth].lord.as_mut()),
            ["household", office, "name"] => holder(office).map(|nth| &mut self.household[nth].name),
            ["household", office, field @ ("sex" | "age")] => {
                let Some(person) = holder(office).map(|nth| &mut self.household[nth]) else { return Ok(false) };
                match (field, value.trim(), value.trim().parse()) {
                    ("sex", "man", _) => person.sex = Sex::Man,
                    ("sex", "woman", _) => person.sex = Sex::Woman,
                    ("sex", ..) => return Err(Fault::unknown("sex", value, ["man", "woman"])),
                    (.., Ok(age @ 0..=OLDEST)) => person.age = age,
                    _ => return Err(Fault::new(format!("`{value}` is not an age"), format!("give 0 to {OLDEST}"))),
                }
                return Ok(true);
            }
            _ => return self.reword(castle, texts.iter().position(|own| own == id), value),
        };
        let new = checked("a name", value, FieldKind::Name)?;
        Ok(name.map(|name| *name = new).is_some())
    }

    /// Any name in the new words is a mention of its bearer.
    fn reword(&mut self, castle: &Castle, place: Option<usize>, words: &str) -> Result<bool> {
        let finder = Finder::new(self, castle, |_, _| true);
        let found = place.map(|place| self.texts_mut().swap_remove(place));
        let Some((_, kind, text)) = found.filter(|(_, kind, _)| *kind != TextKind::Measured) else { return Ok(false) };
        *text = match kind {
            TextKind::Name => checked("a name", words, FieldKind::Name)?,
            _ => checked("a text", words, FieldKind::Text)?,
        };
        finder.blank_out(text, kind);
        Ok(true)
    }

    /// One for each text. The lore must have its blanks, so that no new name changes an id.
    fn text_ids(&mut self) -> Vec<String> {
        let offices: Vec<String> = self.household.iter().map(|person| person.office.to_string()).collect();
        let (mut ids, mut taken) = (Vec::new(), std::collections::BTreeSet::new());
        for (path, _, text) in self.texts_mut() {
            let mut marks = Seed::from(&without_blanks(text)[..]).stream("field");
            // Of texts that would share an id, the later take later marks.
            let mut tried = (0..).map(|tries: u32| {
                let step = |step: &str| match step.parse::<usize>() {
                    Ok(nth) if tries == 0 && path.starts_with("household.") => offices[nth].clone(),
                    Ok(_) => format!("{:08x}", marks.bits()),
                    Err(_) => step.to_owned(),
                };
                path.split('.').map(step).collect::<Vec<_>>().join(".")
            });
            ids.extend(tried.find(|id| taken.insert(id.clone())));
        }
        ids
    }

    /// A text's group and label, and the piece that it is of. None if it is not for editing.
    fn describe(&self, castle: &Castle, path: &str) -> Option<(String, String, Option<PieceId>)> {
        let steps: Vec<&str> = path.split('.').collect();
        let nth = steps.iter().find_map(|step| step.parse::<usize>().ok()).unwrap_or(0);
        let within = |place: Place, label: String| {
            let piece = place.piece(castle).map(|piece| piece.id);
            Some((capitalised(&piece.map_or(place, Place::Piece).name(castle)), label, piece))
        };
        let (field, number) = (steps[steps.len() - 1], nth + 1);
        let word = if field == "secret" { "the twist" } else { field };
        let (group, label) = match steps[..] {
            ["history"] => ("Story", "History".to_owned()),
            ["rumour", "said"] => ("Story", "What people say".to_owned()),
            ["rumour", _] => ("Story", "The truth".to_owned()),
            ["house"] => ("Story", "The household".to_owned()),
            ["household", ..] => {
                let label = if field == "secret" { "Wants" } else { "Manner" };
                return Some((self.household[nth].heading(), label.to_owned(), None));
            }
            ["sights", ..] => {
                let sight = &self.sights[nth];
                let alike = sight.place.room(castle).filter(|_| sight.shared).map(kind_of_room);
                let label = alike.map_or_else(|| sight.place.name(castle), |kind| format!("{kind}, and its like"));
                return within(sight.place, capitalised(&label));
            }
            ["secrets", "finds", ..] => {
                let Find { place, kind, .. } = self.secrets.finds[nth];
                let how = if kind == FindKind::Sign { "A sign" } else { "Hidden" };
                return within(place, format!("{how} in {}", place.name(castle)));
            }
            ["garrison", "army", _] => ("Garrison", "Its name".to_owned()),
            ["garrison", ..] => ("Garrison", format!("Who leads {}", self.garrison.army.units[nth].name)),
            ["secrets", "watchword"] => ("Garrison", "Watchword".to_owned()),
            ["secrets", "ways_in", _, "how" | "clue" | "snag"] => {
                ("Ways in", format!("{}: {field}", capitalised(&self.secrets.ways_in[nth].kind.to_string())))
            }
            ["secrets", "treasure", "safeguard"] => ("Treasure", "Safeguard".to_owned()),
            ["secrets", "treasure", ..] => ("Treasure", format!("Thing {number}")),
            ["services", "jobs", ..] => ("Jobs", format!("Job {number}: {word}")),
            ["services", "heads", ..] => ("Heads", format!("Head {number}: {}", word.replace("title", "name"))),
            ["services", "tournament", "prize"] => ("Tournament", "Prize".to_owned()),
            ["services", "tournament", ..] => ("Tournament", format!("Rider {number}: {field}")),
            ["services", trade, _] => ("Bargains", capitalised(trade)),
            _ => return None,
        };
        Some((group.to_owned(), label, None))
    }
}
