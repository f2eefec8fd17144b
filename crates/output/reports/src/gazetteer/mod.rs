//! The gazetteer: all that a game master needs to run a castle, or all that players may know of it.

mod alike;
mod arrangement;
mod fabric;
mod key;
pub(crate) mod links;
mod overview;
mod people;
mod rooms;
mod services;
mod sneaking;
pub(crate) mod vaults;

use escalade_castle::Castle;
use escalade_lore::{Lore, Place, Secrets};
use escalade_map::{Mark, MarkKind, Options};

use arrangement::Survey;
use escalade_document::{Block, Document, Picture, Text};
use links::Links;
use rooms::Exits;
pub use services::bout_result;

/// One self-contained page, with the map and a plan of each building's floors.
///
/// The lore must have passed [`Lore::check`] for this castle. With `options.players`, the secrets are left out.
pub fn html(castle: &Castle, lore: &Lore, options: &Options) -> String {
    document(castle, lore, options).html()
}

/// What [`html`] writes, for other kinds of page.
pub fn document(castle: &Castle, lore: &Lore, options: &Options) -> Document {
    written(castle, lore, options.players, Some(options))
}

/// The same text with no pictures, for notes and wikis.
pub fn markdown(castle: &Castle, lore: &Lore, options: &Options) -> String {
    text(castle, lore, options.players).markdown()
}

/// The document with no pictures, which is quick to make.
pub fn text(castle: &Castle, lore: &Lore, players: bool) -> Document {
    written(castle, lore, players, None)
}

/// The secrets that a game master's map shows. The ways in are in the order that the gazetteer letters them.
pub fn marks(castle: &Castle, lore: &Lore) -> Vec<Mark> {
    let ways = lore.secrets.ways_in.iter().map(|way| Mark {
        kind: MarkKind::CovertWay,
        at: way.at,
        storey: None,
        name: sneaking::title(way).into(),
    });
    let posts = lore.secrets.posts.iter().map(|post| Mark {
        kind: MarkKind::GuardPost,
        at: post.point(castle),
        storey: Some(post.place.floor(castle).map_or(0, |floor| floor.storey)),
        name: "Guard post".into(),
    });
    ways.chain(posts).collect()
}

struct Gazetteer<'a> {
    castle: &'a Castle,
    lore: &'a Lore,
    /// None for players. Nothing reads `lore.secrets` but through this.
    secrets: Option<&'a Secrets>,
    /// None if there are to be no pictures.
    maps: Option<&'a Options>,
    links: Links,
    exits: Exits<'a>,
    survey: Survey<'a>,
}

fn written(castle: &Castle, lore: &Lore, players: bool, maps: Option<&Options>) -> Document {
    let (links, exits, survey) = (Links::of(castle), Exits::of(castle), Survey::of(castle));
    Gazetteer { castle, lore, secrets: (!players).then_some(&lore.secrets), maps, links, exits, survey }.document()
}

impl Gazetteer<'_> {
    fn document(&self) -> Document {
        let mut blocks = self.overview();
        blocks.push(self.story());
        blocks.extend(self.household());
        blocks.extend(self.secrets.into_iter().flat_map(|secrets| self.sneaking(secrets)));
        blocks.extend(self.key());
        blocks.extend(self.like_rooms());
        let source = match self.secrets {
            Some(_) => format!("The game master's copy. Made by Escalade from seed {}.", self.castle.seed),
            None => "The players' copy. Made by Escalade.".into(),
        };
        Document {
            title: self.castle.name.clone(),
            subtitle: self.subtitle(),
            emblem: self.maps.map(|_| Picture::svg(self.lore.arms.blazon(), &self.lore.arms.svg())),
            blocks,
            footer: format!("{source} Money is in silver pennies."),
        }
    }

    /// Prose, with each keyed name made a link.
    fn told(&self, words: &str) -> Text {
        self.links.within(words)
    }

    fn place(&self, place: Place) -> Text {
        self.told(&place.name(self.castle))
    }

    /// An aside for the game master, and nothing for players.
    fn secret(&self, label: &'static str, words: &str) -> Option<Block> {
        self.secrets.map(|_| Block::Aside(label, self.told(words)))
    }

    /// Who lives in a ruin is itself a secret.
    fn shows_people(&self) -> bool {
        self.secrets.is_some() || !self.castle.facts.ruin
    }
}
