//! The engine's words, in a call's arguments.

use std::str::FromStr;

use escalade_base::Fault;
use serde::de::Error;
use serde::{Deserialize, Deserializer};
use strum::VariantNames;

/// Reads an enum that the command line reads by the same words.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Word<T>(pub T);

impl<'de, T: FromStr + VariantNames> Deserialize<'de> for Word<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let word = String::deserialize(deserializer)?;
        word.parse().map(Word).map_err(|_| {
            let Fault { cause, remedy, .. } = Fault::unknown("value", &word, T::VARIANTS);
            D::Error::custom(format!("{cause}: {remedy}"))
        })
    }
}

/// What a word stands for in a list.
pub(crate) fn look_up<T: Copy>(what: &str, word: &str, known: &[(&str, T)]) -> Result<T, Fault> {
    let found = known.iter().find(|(name, _)| *name == word).map(|&(_, meaning)| meaning);
    found.ok_or_else(|| Fault::unknown(what, word, known.iter().map(|(name, _)| name)))
}
