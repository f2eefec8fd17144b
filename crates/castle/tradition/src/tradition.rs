//! A whole tradition, the built-in ones, and the reading of a file.

use std::sync::{Arc, OnceLock};

use escalade_base::{Fault, Result, Seed, saved, text};
use escalade_castle::{Look, TraditionSource, Voice};
use escalade_rules::{Facts, alike};
use escalade_terrain::Climate;

use crate::fabric::Looks;
use crate::prose::Source;
use crate::table::{Table, name, word};
use crate::{Buildings, Called, Fabric, Heraldry, People, Planning, Prose, Rooms, Titles};

const FORMAT: saved::Format =
    saved::Format { name: "escalade-tradition", upgrades: &[], made_by: "escalade tradition western -o mine.toml" };

/// Each one's name and file. The first is the default, and the others are read over it.
pub const BUILT_IN: [(&str, &str); 4] = [
    ("western", include_str!("../data/western.toml")),
    ("northern", include_str!("../data/northern.toml")),
    ("levantine", include_str!("../data/levantine.toml")),
    ("dread", include_str!("../data/dread.toml")),
];

const SHARED_PROSE: [&str; 11] = [
    include_str!("../data/prose/affairs.toml"),
    include_str!("../data/prose/households.toml"),
    include_str!("../data/prose/people.toml"),
    include_str!("../data/prose/rooms.toml"),
    include_str!("../data/prose/sights.toml"),
    include_str!("../data/prose/situations.toml"),
    include_str!("../data/prose/story.toml"),
    include_str!("../data/prose/things.toml"),
    include_str!("../data/prose/threads.toml"),
    include_str!("../data/prose/wares.toml"),
    include_str!("../data/prose/ways.toml"),
];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tradition {
    pub name: String,
    /// The file, unless it is built in.
    text: Option<String>,
    /// What a castle has unless another is asked for.
    pub climate: Climate,
    pub voice: Voice,
    pub plan: Planning,
    pub build: Fabric,
    looks: Looks,
    pub buildings: Buildings,
    pub rooms: Rooms,
    pub called: Called,
    pub people: People,
    pub titles: Titles,
    pub heraldry: Heraldry,
    pub prose: Prose,
}

impl Tradition {
    pub fn western() -> &'static Arc<Tradition> {
        Tradition::built_in(0)
    }

    pub fn named(name: &str) -> Result<Arc<Tradition>> {
        let nth = BUILT_IN.iter().position(|(own, _)| alike(own, name));
        let unknown = || Fault::unknown("tradition", name, BUILT_IN.map(|(name, _)| name));
        nth.map(|nth| Tradition::built_in(nth).clone()).ok_or_else(unknown)
    }

    /// A user's file.
    pub fn read(bytes: &[u8]) -> Result<Arc<Tradition>> {
        Tradition::parse(&text::decode(bytes))
    }

    fn parse(text: &str) -> Result<Arc<Tradition>> {
        /// It is saved in every castle.
        const MOST_BYTES: usize = 500_000;
        if text.len() > MOST_BYTES {
            return Err(Fault::new("this is too long for a tradition", "keep it to 500 kB"));
        }
        let mut facts = Facts::from_toml(text)?;
        if facts.left.is_empty() {
            return Err(Fault::new("the tradition is empty", format!("start from `{}`", FORMAT.made_by)));
        }
        let like = facts.read("like", |fact| Tradition::named(fact.text()?).map_err(|fault| fault.at(&fact.place)))?;
        let mut tradition =
            Tradition { name: "own".into(), ..Tradition::clone(like.as_ref().unwrap_or(Tradition::western())) };
        tradition.take_in(facts, Source { text, is_own: true })?;
        Ok(Arc::new(Tradition { text: Some(text.into()), ..tradition }))
    }

    /// What a castle or a kingdom has saved.
    pub fn open(source: &TraditionSource) -> Result<Arc<Tradition>> {
        source.text.as_deref().map_or_else(|| Tradition::named(&source.name), Tradition::parse)
    }

    /// The same, for a file that has been checked. One that has not may have been spoilt, and is then taken as western.
    pub fn of(source: &TraditionSource) -> Arc<Tradition> {
        Tradition::open(source).unwrap_or_else(|_| Tradition::western().clone())
    }

    /// What to save of it, for a castle that is told in this voice or else in the tradition's own.
    pub fn source(&self, voice: Option<Voice>) -> TraditionSource {
        TraditionSource {
            name: self.name.clone(),
            text: self.text.clone(),
            voice: voice.filter(|&it| it != self.voice),
        }
    }

    pub fn look(&self, seed: &Seed) -> Look {
        self.looks.of(seed)
    }

    fn built_in(nth: usize) -> &'static Arc<Tradition> {
        static READ: [OnceLock<Arc<Tradition>>; BUILT_IN.len()] = [const { OnceLock::new() }; BUILT_IN.len()];
        READ[nth].get_or_init(|| {
            let (mut tradition, shared) = match nth {
                0 => (Tradition::default(), &SHARED_PROSE[..]),
                _ => (Tradition::clone(Tradition::western()), &[][..]),
            };
            let shared = shared.iter().map(|text| Source { text, is_own: false });
            for source in shared.chain([Source { text: BUILT_IN[nth].1, is_own: true }]) {
                let read = Facts::from_toml(source.text).and_then(|facts| tradition.take_in(facts, source));
                read.unwrap_or_else(|fault| panic!("`{}` and the shared decks are sound: {fault}", BUILT_IN[nth].0));
            }
            Arc::new(tradition)
        })
    }

    fn take_in(&mut self, mut facts: Facts, source: Source<'_>) -> Result<()> {
        facts.check_label(&FORMAT)?;
        Table::read(facts, |file| {
            // It has been read, and is asked for so that a slip for it is answered.
            file.take("like")?;
            file.set("name", &mut self.name, name)?;
            file.set("climate", &mut self.climate, word)?;
            file.set("voice", &mut self.voice, word)?;
            file.section("plan", |table| self.plan.read(table))?;
            file.section("build", |table| self.build.read(table))?;
            file.section("look", |table| self.looks.read(table))?;
            file.section("buildings", |table| self.buildings.read(table))?;
            file.section("rooms", |table| self.rooms.read(table))?;
            file.section("called", |table| self.called.read(table))?;
            file.section("people", |table| self.people.read(table))?;
            file.section("titles", |table| self.titles.read(table))?;
            file.section("arms", |table| self.heraldry.read(table))?;
            file.section("names", |table| self.people.read_names(table))?;
            self.prose.read(file, source)
        })
    }
}
