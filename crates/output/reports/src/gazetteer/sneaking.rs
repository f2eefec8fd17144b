//! For the game master: the ways in, the watch, the locks and the treasure.

use escalade_base::text::{capitalised, counted};
use escalade_lore::prose::figures;
use escalade_lore::{FindKind, Hours, Lock, Patrol, Place, Secrets, Treasure, WayIn, WayInKind};

use super::Gazetteer;
use escalade_document::{Block, Section, Text};

/// A version 1 file has no headings of its own.
pub(super) fn title(way: &WayIn) -> &str {
    way.called.as_deref().unwrap_or(match way.kind {
        WayInKind::Breach => "Through a breach",
        WayInKind::Garderobe => "Up the garderobe chute",
        WayInKind::Cliff => "Up the cliff",
        WayInKind::Water => "Across the water",
        WayInKind::Path => "By the rock path",
        WayInKind::Postern => "By the back gate",
        WayInKind::Stakes => "Under the rotten stakes",
        WayInKind::Unwatched => "Over the unwatched wall",
        WayInKind::Porter => "Past the porter",
        WayInKind::Cart => "In the carrier's cart",
        WayInKind::Tunnel => "By the sally tunnel",
        WayInKind::Window => "In at a window",
        WayInKind::Drain => "Up a drain",
        WayInKind::Guise => "On a pretext",
    })
}

fn letter(place: usize) -> char {
    ('A'..='Z').nth(place).unwrap_or('Z')
}

pub(super) fn link(place: usize, way: &WayIn) -> Text {
    Text::link(format!("way-{place}"), format!("{}\u{a0}({})", title(way), letter(place)))
}

impl Gazetteer<'_> {
    pub(super) fn sneaking(&self, secrets: &Secrets) -> Vec<Block> {
        let ways = secrets.ways_in.iter().enumerate().map(|(place, way)| {
            let facts = [("Clue", &way.clue), ("Snag", &way.snag), ("Inside", &way.beyond)];
            let facts = Block::Facts(facts.map(|(label, words)| (label, self.told(words))).into());
            let (id, badge) = (format!("way-{place}"), Some(letter(place).into()));
            let blocks = vec![Block::Paragraph(self.told(&way.how)), facts];
            Block::Section(Section { id, badge, title: title(way).into(), note: None, blocks })
        });
        vec![
            Block::section("ways-in", "Ways in", ways.collect()),
            Block::section("watch", "The watch", self.watch(secrets)),
            Block::section(
                "locks",
                if secrets.locks.is_empty() { "Treasure" } else { "Locks and treasure" },
                self.locks(secrets),
            ),
        ]
    }

    fn watch(&self, secrets: &Secrets) -> Vec<Block> {
        let mut blocks = Vec::new();
        if let Some(watchword) = &secrets.watchword {
            blocks.push(Block::paragraph(format!(
                "The gates are shut at dusk and opened at dawn. Tonight's challenge is {watchword}. A sentry who gets \
                 no answer sounds his horn: the nearest patrol comes at a run, and within five minutes the garrison is \
                 at its alarm posts. Where the walk is broken, a round of the walls goes down to the yard and up again."
            )));
        }
        let posts = secrets.posts.iter().map(|post| {
            [self.heading(&post.name(self.castle)), post.by_day.to_string().into(), post.by_night.to_string().into()]
        });
        blocks.push(Block::table(["Guard post", "By day", "By night"], posts));
        blocks
            .push(Block::Cards(secrets.patrols.iter().enumerate().map(|(place, it)| self.patrol(place, it)).collect()));
        blocks
    }

    fn heading(&self, name: &str) -> Text {
        self.told(&capitalised(name))
    }

    fn patrol(&self, place: usize, patrol: &Patrol) -> Section {
        let stops = patrol
            .stops
            .iter()
            .map(|stop| [stop.minute.to_string().into(), self.heading(&stop.place.name(self.castle))]);
        let note = format!(
            "by {}; {} every {} minutes",
            patrol.watch,
            counted(patrol.men, "guard", "guards"),
            patrol.every_minutes
        );
        let blocks = vec![Block::table(["Minute", "Passes"], stops)];
        Section { id: format!("patrol-{place}"), badge: None, title: patrol.name.clone(), note: Some(note), blocks }
    }

    fn locks(&self, secrets: &Secrets) -> Vec<Block> {
        let treasure = &secrets.treasure;
        let mut blocks = vec![Block::Paragraph(
            Text::from("The treasure is in ") + self.place(treasure.place) + ". " + self.told(&treasure.safeguard),
        )];
        blocks.extend(self.way_to(treasure.place).map(Block::paragraph));
        blocks.push(Block::List(self.hoard(treasure).collect()));
        if !secrets.locks.is_empty() {
            let is_alike = |a: &Lock, b: &Lock| (a.grade, a.hours, &a.holders) == (b.grade, b.hours, &b.holders);
            let locks = secrets.locks.chunk_by(is_alike).map(|alike| {
                let (lock, doors) = (&alike[0], alike.iter().map(|lock| lock.place.name(self.castle)));
                let doors = self.heading(&doors.collect::<Vec<_>>().join("; "));
                let (grade, hours) = (capitalised(&lock.grade.to_string()), capitalised(hours(lock)));
                [doors, grade.into(), hours.into(), self.holders(lock)]
            });
            blocks.push(Block::table(["Doors", "Lock", "Locked", "Keys"], locks));
            blocks.push(Block::paragraph("Keys are worn on the belt by day, and are under the pillow by night. Other doors have only a latch, or a bar on the inside."));
        }
        blocks
    }

    fn hoard(&self, treasure: &Treasure) -> impl Iterator<Item = Text> {
        let silver = format!("{} silver pennies", figures(treasure.silver));
        [silver.into()].into_iter().chain(treasure.things.iter().map(Text::from))
    }

    fn holders(&self, lock: &Lock) -> Text {
        Text::joined(lock.holders.iter().map(|holder| self.person(holder.index())), ", ")
    }

    /// All that the game master alone knows of one place.
    pub(super) fn asides(&self, place: Place) -> Vec<Block> {
        let Some(secrets) = self.secrets else { return Vec::new() };
        let mut blocks = Vec::from_iter(self.present(place));
        for lock in secrets.locks.iter().filter(|lock| lock.place == place) {
            let about = format!("{}, locked {}. Keys: ", capitalised(&lock.grade.to_string()), hours(lock));
            blocks.push(Block::Aside("Lock", Text::from(about) + self.holders(lock) + "."));
        }
        if secrets.treasure.place == place {
            let hoard = Text::joined(self.hoard(&secrets.treasure), ". ");
            blocks.push(Block::Aside("Treasure", hoard + ". " + self.told(&secrets.treasure.safeguard)));
        }
        let finds = secrets.finds.iter().filter(|find| find.place == place && find.kind != FindKind::Sign);
        blocks.extend(finds.map(|find| Block::Aside("Hidden", self.told(&find.what))));
        if let Place::Piece(id) = place {
            let footprint = &self.castle.piece(id).footprint;
            let ways = secrets.ways_in.iter().enumerate();
            let here = ways.filter(|(_, way)| way.leads_to == place || footprint.signed_distance(way.at) < 0.1);
            blocks.extend(here.map(|(place, way)| Block::Aside("Way in", link(place, way) + ".")));
        }
        blocks
    }
}

fn hours(lock: &Lock) -> &'static str {
    match lock.hours {
        Hours::Always => "always",
        Hours::Night => "at night",
    }
}
