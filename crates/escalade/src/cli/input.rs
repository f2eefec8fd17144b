//! Reading users' files.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use escalade_api::spec::Size;
use escalade_base::{Fault, Result};

/// The most bytes that a kind of file may hold, so that a wrong file is refused before it fills the memory.
fn limit(size: Size) -> u64 {
    match size {
        Size::Typed => 64 << 20,
        Size::Data => 1024 << 20,
    }
}

/// Opens a call's inputs. One that comes from [`Outputs::reader`](super::Outputs::reader) refuses a file that the
/// call would write over; the default is for commands that write none.
#[derive(Default)]
pub struct Reader {
    pub(super) to_be_written: Vec<PathBuf>,
}

impl Reader {
    /// Hands the file's bytes to `parse`, and names the file in any fault. `-` is standard input.
    pub fn read<T>(&self, path: &Path, size: Size, parse: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
        if path == Path::new("-") {
            let bytes = read_within(io::stdin(), limit(size));
            return bytes.and_then(|bytes| parse(&bytes)).map_err(|fault| fault.in_file("standard input"));
        }
        self.bytes(path, limit(size)).and_then(|bytes| parse(&bytes)).map_err(|fault| fault.in_file(path.display()))
    }

    fn bytes(&self, path: &Path, limit: u64) -> Result<Vec<u8>> {
        if path.is_dir() {
            return Err(Fault::new("this is a folder", "name a file within it"));
        }
        if path.canonicalize().is_ok_and(|real| self.to_be_written.contains(&real)) {
            return Err(Fault::new(
                "this file is both read and written by the call",
                "give `-o` another name, or add --force",
            ));
        }
        let file = File::open(path).map_err(unreadable)?;
        if file.metadata().map_err(unreadable)?.len() > limit {
            return Err(too_large(limit));
        }
        read_within(file, limit)
    }
}

/// A pipe has no length to ask for, so the limit is held while reading too.
fn read_within(source: impl Read, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(limit + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > limit { Err(too_large(limit)) } else { Ok(bytes) }
}

fn too_large(limit: u64) -> Fault {
    Fault::new(
        format!("the file is larger than the {} MB that one of its kind may be", limit >> 20),
        "check that it is the file you meant, or cut it down",
    )
}

fn unreadable(error: io::Error) -> Fault {
    match error.kind() {
        io::ErrorKind::NotFound => Fault::new("there is no such file", "check its name and its folder"),
        _ => Fault::new(format!("the file cannot be read: {error}"), "check that you may read it"),
    }
}
