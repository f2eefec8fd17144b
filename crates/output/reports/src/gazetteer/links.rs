//! Finds the names of keyed pieces in prose, and gives each its number and a link to its entry.

use escalade_base::text::capitalised;
use escalade_castle::{Castle, PieceId};
use escalade_lore::prose::the;

use escalade_document::Text;

pub(super) fn anchor(piece: PieceId) -> String {
    format!("piece-{piece}")
}

pub(crate) struct Links {
    /// The longest first, so that "the Keep Gate" is not taken for "the Keep".
    names: Vec<(String, PieceId, usize)>,
}

impl Links {
    pub fn of(castle: &Castle) -> Links {
        let mut names = Vec::new();
        for entry in castle.key().into_iter().filter(|entry| !entry.name.trim().is_empty()) {
            let name = the(entry.name);
            names.extend([capitalised(&name), name].map(|name| (name, entry.piece.id, entry.number)));
        }
        names.sort_by_key(|(name, ..)| std::cmp::Reverse(name.len()));
        Links { names }
    }

    pub fn within(&self, words: &str) -> Text {
        let (mut text, mut done) = (Text::default(), 0);
        let starts = words.match_indices(' ').map(|(space, _)| space + 1);
        for start in [0].into_iter().chain(starts) {
            let is_here = |name: &str| words[start..].strip_prefix(name).is_some_and(|after| !runs_on(after));
            if start >= done
                && let Some((name, piece, number)) = self.names.iter().find(|(name, ..)| is_here(name))
            {
                let article = if name.starts_with("the ") { "the ".len() } else { 0 };
                let link = Text::link(anchor(*piece), format!("{}\u{a0}({number})", &name[article..]));
                text = text + &words[done..start + article] + link;
                done = start + name.len();
            }
        }
        text + &words[done..]
    }
}

/// Whether what follows a name shows it to be part of a longer word or name, as "the Keep" is of "the Keep Ward".
fn runs_on(after: &str) -> bool {
    after.starts_with(char::is_alphanumeric)
        || after.strip_prefix(' ').is_some_and(|word| word.starts_with(char::is_uppercase))
}
