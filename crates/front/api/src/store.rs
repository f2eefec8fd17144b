//! Where saved things are kept: a folder behind the server, and the browser's storage on the static site.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt;
use std::rc::Rc;

use escalade_base::{Fault, Result};
use serde::{Deserialize, Serialize};

/// A name that cannot lead out of a folder, on any system.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ts_rs::TS)]
#[serde(try_from = "String")]
pub struct FileName(String);

impl FileName {
    pub fn new(name: &str) -> Result<FileName> {
        const LONGEST: usize = 150;
        let is_unsafe = |letter: char| letter.is_control() || r#"/\:*?"<>|"#.contains(letter);
        let stem = name.split('.').next().unwrap_or_default().trim_end().to_ascii_lowercase();
        let is_device = matches!(stem.as_bytes(), b"con" | b"prn" | b"aux" | b"nul")
            || matches!(stem.as_bytes(), [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9']);
        if stem.is_empty()
            || is_device
            || name.len() > LONGEST
            || name.contains(is_unsafe)
            || name.ends_with(['.', ' '])
        {
            let shown: String = name.chars().take(LONGEST).collect();
            return Err(Fault::new(
                format!("{shown:?} cannot be a file's name"),
                "use a plain name, such as keep.json",
            ));
        }
        Ok(FileName(name.to_owned()))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// What to say if no file has this name.
    pub fn missing(&self) -> Fault {
        Fault::new("there is no such file", "pick one from the list of saved things").in_file(self)
    }

    /// What to say if the file is no longer as it was read.
    pub fn changed(&self) -> Fault {
        Fault::new("it was changed in another window", "look at it as it now stands, and try again").in_file(self)
    }

    pub(crate) fn stem(&self) -> &str {
        self.0.rsplit_once('.').map_or(&self.0, |(stem, _)| stem)
    }

    /// In lower case.
    pub(crate) fn extension(&self) -> String {
        self.0.rsplit_once('.').map(|(_, extension)| extension.to_ascii_lowercase()).unwrap_or_default()
    }
}

impl TryFrom<String> for FileName {
    type Error = String;

    fn try_from(name: String) -> std::result::Result<Self, String> {
        FileName::new(&name).map_err(|fault| fault.cause)
    }
}

impl fmt::Display for FileName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Changes whenever a file does, whoever wrote it. What was read from a file is good while its stamp holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    /// Since 1970.
    pub written_ns: u64,
    pub bytes: u64,
}

/// As text, since JavaScript's numbers are too short for it.
impl fmt::Display for Stamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.written_ns, self.bytes)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub name: FileName,
    pub stamp: Stamp,
    /// Its first [`Entry::OPENING`] bytes, which tell what kind of file it is.
    pub opening: Vec<u8>,
}

impl Entry {
    pub const OPENING: usize = 256;
}

pub trait Store {
    fn list(&self) -> Result<Vec<Entry>>;
    /// None if there is no such file.
    fn stamp(&self, name: &FileName) -> Option<Stamp>;
    fn read(&self, name: &FileName) -> Result<Vec<u8>>;
    /// Writes the whole file or none of it.
    fn write(&self, name: &FileName, bytes: &[u8]) -> Result<()>;
    fn remove(&self, name: &FileName) -> Result<()>;

    /// A store that others write to during a call keeps them out until this is dropped.
    fn lock(&self) -> Box<dyn std::any::Any> {
        Box::new(())
    }
}

impl dyn Store {
    /// Writes the file only if it still has the stamp `over`, or with None if there is no such file. Returns its new
    /// stamp.
    pub(crate) fn replace(&self, name: &FileName, over: Option<Stamp>, bytes: &[u8]) -> Result<Stamp> {
        let _lock = self.lock();
        if self.stamp(name) != over {
            return Err(name.changed());
        }
        self.write(name, bytes)?;
        self.find(name)
    }

    /// The stamp of a file that must be there.
    pub(crate) fn find(&self, name: &FileName) -> Result<Stamp> {
        self.stamp(name).ok_or_else(|| name.missing())
    }

    /// Hands a file's bytes to `parse`, and names the file in any fault.
    pub(crate) fn open<T>(&self, name: &FileName, parse: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
        parse(&self.read(name)?).map_err(|fault| fault.in_file(name))
    }

    /// Writes under this name, or under a numbered one if a different file has it. The same bytes are kept only once.
    pub(crate) fn keep(&self, name: &FileName, bytes: &[u8]) -> Result<FileName> {
        self.keep_among([name.clone()].into_iter().chain(numbered(name.stem(), &name.extension()).skip(1)), bytes)
    }

    /// As `keep`, under a name made from `title`.
    pub(crate) fn keep_as(&self, title: &str, bytes: &[u8]) -> Result<FileName> {
        self.keep_among(numbered(title, "json"), bytes)
    }

    fn keep_among(&self, names: impl Iterator<Item = FileName>, bytes: &[u8]) -> Result<FileName> {
        for name in names {
            match self.stamp(&name) {
                None => return self.replace(&name, None, bytes).map(|_| name),
                Some(stamp) if stamp.bytes == bytes.len() as u64 && self.read(&name)? == bytes => return Ok(name),
                Some(_) => {}
            }
        }
        Err(no_free_name())
    }

    /// A name made from `title` that no file has yet.
    pub(crate) fn unused_name(&self, title: &str, extension: &str) -> Result<FileName> {
        numbered(title, extension).find(|name| self.stamp(name).is_none()).ok_or_else(no_free_name)
    }
}

/// `keep.json`, `keep-2.json` and so on.
fn numbered(title: &str, extension: &str) -> impl Iterator<Item = FileName> + use<> {
    let (stem, extension) = (slug(title), extension.to_owned());
    let name =
        move |number| if number == 1 { format!("{stem}.{extension}") } else { format!("{stem}-{number}.{extension}") };
    (1..10_000).filter_map(move |number| FileName::new(&name(number)).ok())
}

fn no_free_name() -> Fault {
    Fault::new("too many files have this name", "delete some of them, or choose another name")
}

/// Lower-case words, in any script, joined by hyphens.
pub(crate) fn slug(title: &str) -> String {
    const MOST_BYTES: usize = 90;
    // Many scripts' vowels and accents are not letters to Unicode, so it is the gaps that are listed.
    let is_gap = |letter: char| match letter {
        '\0'..='¿' => !letter.is_ascii_alphanumeric(),
        _ => letter.is_whitespace() || ('\u{2000}'..='\u{206f}').contains(&letter),
    };
    let title = title.to_lowercase().replace(['\'', '’'], "");
    let short: String = title.char_indices().take_while(|(at, _)| *at < MOST_BYTES).map(|(_, letter)| letter).collect();
    let words: Vec<&str> = short.split(is_gap).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "untitled".into() } else { words.join("-") }
}

/// A store in memory. Its clones share their files.
#[derive(Clone, Debug, Default)]
pub struct Memory(Rc<RefCell<Shelf>>);

#[derive(Debug, Default)]
struct Shelf {
    files: BTreeMap<FileName, (Stamp, Vec<u8>)>,
    writes: u64,
}

impl Store for Memory {
    fn list(&self) -> Result<Vec<Entry>> {
        let entry = |(name, (stamp, bytes)): (&FileName, &(Stamp, Vec<u8>))| Entry {
            name: name.clone(),
            stamp: *stamp,
            opening: bytes[..bytes.len().min(Entry::OPENING)].to_vec(),
        };
        Ok(self.0.borrow().files.iter().map(entry).collect())
    }

    fn stamp(&self, name: &FileName) -> Option<Stamp> {
        self.0.borrow().files.get(name).map(|(stamp, _)| *stamp)
    }

    fn read(&self, name: &FileName) -> Result<Vec<u8>> {
        self.0.borrow().files.get(name).map(|(_, bytes)| bytes.clone()).ok_or_else(|| name.missing())
    }

    fn write(&self, name: &FileName, bytes: &[u8]) -> Result<()> {
        let mut shelf = self.0.borrow_mut();
        shelf.writes += 1;
        let stamp = Stamp { written_ns: shelf.writes, bytes: bytes.len() as u64 };
        shelf.files.insert(name.clone(), (stamp, bytes.to_vec()));
        Ok(())
    }

    fn remove(&self, name: &FileName) -> Result<()> {
        self.0.borrow_mut().files.remove(name).map(drop).ok_or_else(|| name.missing())
    }
}
