//! Enums that users name by a word.

use escalade_base::{Fault, Result};

/// One of a fixed list of words.
pub trait Word: Copy + 'static {
    /// What the list is of, for faults.
    const WHAT: &'static str;
    const ALL: &'static [Self];

    fn word(self) -> &'static str;

    /// Reads the word in any case, with or without its hyphens.
    fn parse(text: &str) -> Result<Self> {
        let all = || Self::ALL.iter().copied();
        let found = all().find(|one| one.word() == text).or_else(|| all().find(|one| alike(one.word(), text)));
        found.ok_or_else(|| Fault::unknown(Self::WHAT, text, all().map(Self::word)))
    }
}

/// Whether two names differ only in case, spaces, hyphens and underscores.
#[inline]
pub fn alike(a: &str, b: &str) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = char> {
        text.chars().filter(|c| !c.is_whitespace() && !matches!(c, '-' | '_' | '–')).flat_map(char::to_lowercase)
    }
    // Each name in a file is compared with dozens, and nearly always the first byte that differs settles it.
    match a.bytes().zip(b.bytes()).find(|(a, b)| a != b) {
        Some((a, b)) if a.is_ascii_lowercase() && b.is_ascii_lowercase() => false,
        _ => a == b || letters(a).eq(letters(b)),
    }
}

/// Whether two names are [`alike`] but for one being plural.
pub(crate) fn akin(a: &str, b: &str) -> bool {
    let singular = |name: &str| name.to_lowercase().trim_end_matches('s').replace("men", "man");
    alike(&singular(a), &singular(b))
}

/// Declares enums that are each a [`Word`], and are shown and saved as that word.
macro_rules! words {
    ($($(#[$meta:meta])* $name:ident, $what:literal: $($(#[$note:meta])* $variant:ident = $word:literal),+ $(,)?);+) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        #[derive(schemars::JsonSchema)]
        pub enum $name {
            $($(#[$note])* #[serde(rename = $word)] $variant),+
        }

        impl $crate::Word for $name {
            const WHAT: &'static str = $what;
            const ALL: &'static [Self] = &[$(Self::$variant),+];

            fn word(self) -> &'static str {
                const WORDS: &[&str] = &[$($word),+];
                WORDS[self as usize]
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad($crate::Word::word(*self))
            }
        }
    )+};
}
pub(crate) use words;
