//! The household.

use escalade_base::text::capitalised;
use escalade_lore::{Office, Person, Place, Sex};

use super::Gazetteer;
use escalade_document::{Block, Section, Text};

/// `lord` is the first of the household.
fn office(person: &Person, lord: &Person) -> String {
    if let Some(called) = &person.called {
        return called.clone();
    }
    let lord = lord.called.as_deref().unwrap_or("castellan");
    match (person.office, person.sex) {
        (Office::Consort, Sex::Man) => format!("{lord}'s husband"),
        (Office::Consort, Sex::Woman) => format!("{lord}'s wife"),
        (Office::Captain, _) => "captain of the guard".into(),
        (Office::Marshal, _) => "marshal of the stables".into(),
        (Office::BeastKeeper, _) => "keeper of the beasts".into(),
        (office, _) => office.to_string(),
    }
}

impl Gazetteer<'_> {
    pub(super) fn household(&self) -> Option<Block> {
        let known = self
            .lore
            .household
            .iter()
            .enumerate()
            .filter(|(_, it)| self.secrets.is_some() || it.office != Office::Prisoner);
        let people = known.map(|(place, person)| {
            let when =
                if self.secrets.is_some() && person.by_day == person.by_night { "Day and night: " } else { "By day: " };
            let mut about = Text::from(&person.manner) + " " + when + self.place(person.by_day);
            if self.secrets.is_some() && person.by_day != person.by_night {
                about = about + ". By night: " + self.place(person.by_night);
            }
            let mut blocks = vec![Block::Paragraph(about + ".")];
            blocks.extend(self.secret("Wants", &person.secret));
            let note = Some(format!("{}, {}", office(person, &self.lore.household[0]), person.age));
            Section { id: anchor(place), badge: None, title: person.name.clone(), note, blocks }
        });
        let title = if self.castle.facts.ruin { "Who is here" } else { "Household" };
        let house = (!self.lore.house.is_empty()).then(|| Block::Paragraph(self.told(&self.lore.house)));
        let blocks = house.into_iter().chain([Block::Cards(people.collect())]);
        self.shows_people().then(|| Block::section("household", title, blocks.collect()))
    }

    /// "Agnes Pye, the cook", as a link.
    pub(super) fn person(&self, place: usize) -> Text {
        let person = &self.lore.household[place];
        Text::link(anchor(place), &person.name) + format!(" ({})", office(person, &self.lore.household[0]))
    }

    /// Who is at a place by day and by night, if anyone is and the reader may know.
    pub(super) fn present(&self, place: Place) -> Option<Block> {
        let secrets = self.secrets?;
        let who = |is_day: bool| {
            let people = self.lore.household.iter().enumerate();
            let here = people.filter(|(_, person)| place == if is_day { person.by_day } else { person.by_night });
            let mut who: Vec<Text> = here.map(|(place, _)| self.person(place)).collect();
            let posts = secrets.posts.iter().filter(|post| post.place == place);
            let sentries =
                posts.map(|post| if is_day { post.by_day } else { post.by_night }).fold(0, u32::saturating_add);
            who.extend((sentries > 0).then(|| escalade_base::text::counted(sentries, "sentry", "sentries").into()));
            who
        };
        let (day, night) = (who(true), who(false));
        let garrison = &self.lore.garrison;
        let lodged =
            garrison.army.units.iter().zip(&garrison.stations).filter(|(_, station)| station.quarters == place);
        let lodged: u32 = lodged.map(|(unit, _)| unit.heads()).sum();
        let shifts =
            if day == night { vec![("day and night", day)] } else { vec![("by day", day), ("by night", night)] };
        let shifts = shifts.into_iter().filter(|(_, who)| !who.is_empty());
        let mut lines: Vec<Text> =
            shifts.map(|(when, who)| Text::from(capitalised(when)) + ": " + Text::joined(who, ", ") + ".").collect();
        lines.extend((lodged > 0).then(|| format!("Quarters for {lodged}, of whom a third are on watch.").into()));
        (!lines.is_empty()).then(|| Block::Aside("Here", Text::joined(lines, " ")))
    }
}

fn anchor(place: usize) -> String {
    format!("person-{place}")
}
