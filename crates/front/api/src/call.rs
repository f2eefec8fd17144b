//! A call's arguments, and its reply.

use std::collections::BTreeMap;

use escalade_base::{Fault, Field, Result};
use serde::Serialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use ts_rs::TS;

use crate::FileName;

#[derive(Clone, Copy, Debug, Default)]
pub struct Call<'a> {
    /// A JSON object. None at all counts as an empty one.
    pub arguments: &'a [u8],
    /// The contents of a file that is being sent.
    pub upload: &'a [u8],
}

impl Call<'_> {
    /// Refuses any other argument, for a route that reads its own into a struct that has more, or into several.
    pub(crate) fn only(&self, names: &[&str]) -> Result<&Self> {
        let given: BTreeMap<String, IgnoredAny> = self.read()?;
        let other = given.keys().find(|name| !names.contains(&name.as_str()));
        other.map_or(Ok(self), |name| Err(Fault::unknown("argument", name, names)))
    }

    /// The argument of a route that has only one, or its default.
    pub(crate) fn sole<T: DeserializeOwned + Default>(&self, name: &str) -> Result<T> {
        Ok(self.only(&[name])?.read::<BTreeMap<String, T>>()?.remove(name).unwrap_or_default())
    }

    pub(crate) fn read<T: DeserializeOwned>(&self) -> Result<T> {
        let json = if self.arguments.is_empty() { b"{}" } else { self.arguments };
        serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_slice(json)).map_err(|error| {
            // The user filled in a form, and never saw the JSON that the line and column refer to.
            let cause = error.inner().to_string();
            let fault = fault_of(cause.split(" at line ").next().unwrap_or_default());
            if error.path().iter().next().is_some() { fault.at(error.path()) } else { fault }
        })
    }
}

/// Serde's errors are only words, which may be those of a fault, or a remedy alone.
pub(crate) fn fault_of(words: &str) -> Fault {
    let plain =
        if words.starts_with("give ") { ("this value cannot be used", words) } else { (words, "change that value") };
    let (cause, remedy) = words.split_once("\n  help: ").unwrap_or(plain);
    Fault::new(cause, remedy)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    Json(Vec<u8>),
    /// A download or a model. Its name could be a [`FileName`].
    File {
        name: String,
        bytes: Vec<u8>,
    },
}

impl Reply {
    /// The page takes the reply's type from `TS`, which loose JSON does not have.
    pub(crate) fn json(value: &(impl Serialize + TS)) -> Result<Reply> {
        Ok(Reply::Json(serde_json::to_vec(value).expect("replies are plain data with text keys")))
    }

    /// A file that is named after `title`, which may be any text.
    pub(crate) fn file(title: &str, extension: &str, bytes: Vec<u8>) -> Result<Reply> {
        Ok(Reply::File { name: format!("{}.{extension}", crate::store::slug(title)), bytes })
    }

    pub(crate) fn saved(file: FileName) -> Result<Reply> {
        Reply::json(&SavedAs { file })
    }
}

#[derive(Serialize, TS)]
pub(crate) struct SavedAs {
    file: FileName,
}

#[derive(Serialize, TS)]
pub(crate) struct Refusal {
    error: Explanation,
}

#[derive(Serialize, TS)]
#[ts(optional_fields = nullable)]
struct Explanation {
    file: Option<String>,
    place: Option<String>,
    cause: String,
    remedy: String,
    #[ts(optional, type = "{ name: string, value: string | null }[]")]
    fields: Option<Vec<Field>>,
}

/// A fault as the JSON that the page shows.
pub fn explained(fault: &Fault) -> Vec<u8> {
    let Fault { file, place, cause, remedy, fields } = fault.clone();
    serde_json::to_vec(&Refusal { error: Explanation { file, place, cause, remedy, fields: Some(fields) } })
        .expect("a fault is plain text")
}
