//! How a sentence follows the people and places that it names.
//!
//! Saved text is plain, and [`Lore::mentions`] says which of its words stand for whom. While lore is made or changed,
//! those words are blanks that hold an id. [`Lore::fill_blanks`] then puts in the names as they are by that time.

use std::collections::BTreeMap;

use escalade_base::text::capitalised;
use escalade_castle::Castle;

use crate::prose::the;
use crate::texts::TextKind;
use crate::{Lore, Named, saved};

/// Stands on each side of a blank's id. No name or text may hold it.
pub(crate) const MARK: char = '\u{1}';

saved! {
    /// The words of a text that name a person or a place.
    pub struct Mention {
        /// Where they begin, in bytes of UTF-8.
        pub at: usize,
        pub words: String,
        pub of: Named,
    }
}

pub(crate) fn blank(named: Named) -> String {
    format!("{MARK}{named}{MARK}")
}

/// A run of plain text, or a blank and whether it takes "the".
enum Run<'a> {
    Words(&'a str),
    Blank(Named, bool),
}

fn runs(text: &str) -> impl Iterator<Item = Run<'_>> {
    text.split(MARK).enumerate().map(|(nth, run)| {
        let id = run.trim_start_matches("the ");
        id.parse().ok().filter(|_| nth % 2 == 1).map_or(Run::Words(run), |named| Run::Blank(named, id != run))
    })
}

fn blank_with(named: Named, has_article: bool) -> String {
    if has_article { format!("{MARK}the {named}{MARK}") } else { blank(named) }
}

/// Whom a text's blanks stand for.
pub(crate) fn named_in(text: &str) -> impl Iterator<Item = Named> {
    runs(text).filter_map(|run| if let Run::Blank(named, _) = run { Some(named) } else { None })
}

/// A text's own words, which no new name changes.
pub(crate) fn without_blanks(text: &str) -> String {
    runs(text).map(|run| if let Run::Words(words) = run { words } else { "" }).collect()
}

/// Makes a text's blanks stand for others.
pub(crate) fn redirect(text: &mut String, to: impl Fn(Named) -> Named) {
    let redirected = runs(text).map(|run| match run {
        Run::Words(words) => words.to_owned(),
        Run::Blank(named, has_article) => blank_with(to(named), has_article && to(named).is_built()),
    });
    *text = redirected.collect();
}

/// `mentions` are in order. None if they do not fit the text, which has then been edited in its file.
fn blanked(text: &str, mentions: &[Mention]) -> Option<String> {
    let (mut blanked, mut done) = (String::new(), 0);
    for Mention { at, words, of } in mentions {
        // A name that heads a line, before a colon, stands bare even if it begins with "The".
        let is_heading = text.get(*at..)?.strip_prefix(words)?.starts_with(':') && *at == 0;
        let has_article = of.is_built() && !is_heading && (words.starts_with("the ") || words.starts_with("The "));
        blanked += text.get(done..*at)?;
        blanked += &blank_with(*of, has_article);
        done = at + words.len();
    }
    Some(blanked + &text[done..])
}

fn with_article(name: &str, before: &str) -> String {
    let begins_a_sentence = before.is_empty() || [". ", "! ", "? "].iter().any(|stop| before.ends_with(stop));
    if begins_a_sentence { capitalised(&the(name)) } else { the(name) }
}

/// Finds names by their spelling, in text that has no mentions recorded.
pub(crate) struct Finder {
    /// By their first byte, and the longest first.
    names: Vec<Vec<(Named, String)>>,
}

impl Finder {
    pub fn new(lore: &Lore, castle: &Castle, is_sought: impl Fn(Named, &str) -> bool) -> Finder {
        let sought = lore.names(castle).filter(|&(named, name)| !name.is_empty() && is_sought(named, name));
        let mut names = vec![Vec::new(); 256];
        sought.for_each(|(named, name)| names[usize::from(name.as_bytes()[0])].push((named, name.to_owned())));
        // "Inner Ward Gate" is not the Inner Ward.
        names.iter_mut().for_each(|alike| alike.sort_by_key(|(_, name)| std::cmp::Reverse(name.len())));
        Finder { names }
    }

    /// For dealt text, where a lone given name is some stranger's.
    fn usual(lore: &Lore, castle: &Castle) -> Finder {
        Finder::new(lore, castle, |named, name| !matches!(named, Named::Person(_)) || name.contains(' '))
    }

    fn find(&self, text: &str, kind: TextKind) -> Vec<Mention> {
        let (mut found, mut done) = (Vec::new(), 0);
        for (at, &byte) in text.as_bytes().iter().enumerate() {
            let names = &self.names[usize::from(byte)];
            if names.is_empty() || at < done || text[..at].ends_with(char::is_alphanumeric) {
                continue;
            }
            let mention = |(of, name): &(Named, String)| {
                let after = text[at..].strip_prefix(name).filter(|after| !after.starts_with(char::is_alphanumeric))?;
                let to = at + name.len();
                let article = at.checked_sub("the ".len()).filter(|&from| {
                    let is_worded = |lead: &str| text[from..to] == with_article(name, lead);
                    of.is_built() && from >= done && text.get(..from).is_some_and(is_worded)
                });
                // Alone, "Keep" and "Well" are plain words.
                let is_plain = of.is_built() && article.is_none() && !name.contains(' ') && !after.starts_with(':');
                let at = article.unwrap_or(at);
                (!is_plain && (kind != TextKind::Name || text == name)).then(|| Mention {
                    at,
                    words: text[at..to].to_owned(),
                    of: *of,
                })
            };
            if let Some(mention) = names.iter().find_map(mention) {
                done = mention.at + mention.words.len();
                found.push(mention);
            }
        }
        found
    }

    /// Makes a blank of each name. The text may have some blanks already.
    pub fn blank_out(&self, text: &mut String, kind: TextKind) {
        let mut mentions = self.find(text, kind);
        mentions.retain(|mention| text[..mention.at].matches(MARK).count().is_multiple_of(2));
        *text = blanked(text, &mentions).expect("they were found in this text");
    }
}

impl Lore {
    /// Makes a blank of every mention. `castle` is the one that the lore was last told of.
    pub(crate) fn make_blanks(&mut self, castle: &Castle) {
        let (finder, mentions) = (Finder::usual(self, castle), std::mem::take(&mut self.mentions));
        for (id, kind, text) in self.texts_mut() {
            text.retain(|letter| letter != MARK);
            match mentions.get(&id).and_then(|mentions| blanked(text, mentions)) {
                Some(blanked) => *text = blanked,
                None => finder.blank_out(text, kind),
            }
        }
    }

    /// What is measured from the plan is worded with its places' names, which this makes blanks of.
    /// After a watch has been set afresh, only the measured texts are wanted: a user's own are left alone.
    pub(crate) fn blank_places(&mut self, castle: &Castle, is_wanted: impl Fn(TextKind) -> bool) {
        let finder = Finder::new(self, castle, |named, _| named.is_built());
        let texts = self.texts_mut().into_iter().filter(|(_, kind, _)| is_wanted(*kind));
        texts.for_each(|(_, kind, text)| finder.blank_out(text, kind));
    }

    /// Whether a name has been changed in its file, and the sentences have not.
    pub(crate) fn has_stale_names(&self, castle: &Castle) -> bool {
        let is_stale = |mention: &Mention| {
            let name = self.name_of(castle, mention.of).unwrap_or_default();
            ![name.to_owned(), the(name), capitalised(&the(name))].contains(&mention.words)
        };
        self.mentions.values().flatten().any(is_stale)
    }

    pub(crate) fn fill_blanks(&mut self, castle: &Castle) {
        let names: BTreeMap<Named, String> = self.names(castle).map(|(named, name)| (named, name.to_owned())).collect();
        let (finder, mut all) = (Finder::usual(self, castle), BTreeMap::new());
        for (id, kind, text) in self.texts_mut() {
            let (mut filled, mut mentions) = (String::new(), Vec::new());
            for run in runs(text) {
                match run {
                    Run::Words(words) => filled += words,
                    Run::Blank(of, has_article) => {
                        let Some(name) = names.get(&of) else { continue };
                        let words = if has_article { with_article(name, &filled) } else { name.to_owned() };
                        let at = filled.len();
                        filled += &words;
                        mentions.push(Mention { at, words, of });
                    }
                }
            }
            // An empty list says that what looks like a name here is none.
            if !mentions.is_empty() || !finder.find(&filled, kind).is_empty() {
                all.insert(id, mentions);
            }
            *text = filled;
        }
        self.mentions = all;
    }
}
