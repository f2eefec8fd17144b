//! The server's folder. Only the plain files directly in it are seen: no link is followed out.

use std::fs::{self, File, Metadata};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, UNIX_EPOCH};

use escalade_api::spec::Size;
use escalade_api::{Entry, FileName, Stamp, Store};
use escalade_base::{Fault, Result};
use tempfile::NamedTempFile;

use crate::cli::lock::FolderLock;
use crate::cli::{Reader, interrupt};

/// How the name of a file starts while it is being written.
const DRAFT: &str = ".escalade-";

#[derive(Clone)]
pub struct Folder(PathBuf);

impl Folder {
    pub fn make(path: &Path) -> Result<Folder> {
        let made = fs::create_dir_all(path).and_then(|()| path.canonicalize()).map(Folder);
        made.and_then(|folder| folder.sweep().map(|()| folder)).map_err(|error| {
            Fault::new(
                format!("nothing can be saved here: {}", error.kind()),
                "give --dir a folder that you may write to",
            )
            .in_file(path.display())
        })
    }

    /// Removes the drafts of servers that were killed, and shows that the folder can be written to.
    fn sweep(&self) -> io::Result<()> {
        // A living server has a draft only while it holds the lock.
        let _lock = FolderLock::wait_for(&self.0);
        for file in fs::read_dir(&self.0)?.flatten() {
            if file.file_name().to_string_lossy().starts_with(DRAFT) && file.file_type()?.is_file() {
                fs::remove_file(file.path())?;
            }
        }
        self.draft().map(drop)
    }

    /// A hidden file, which goes when dropped.
    fn draft(&self) -> io::Result<NamedTempFile> {
        tempfile::Builder::new().prefix(DRAFT).make_in(&self.0, |path| File::create_new(path))
    }

    fn path(&self, name: &FileName) -> PathBuf {
        self.0.join(name.as_str())
    }

    fn plain_file(&self, name: &FileName) -> Option<Metadata> {
        self.path(name).symlink_metadata().ok().filter(Metadata::is_file)
    }

    fn found(&self, name: &FileName) -> Result<PathBuf> {
        self.plain_file(name).map(|_| self.path(name)).ok_or_else(|| name.missing())
    }

    fn entry(&self, name: FileName) -> Option<Entry> {
        let (stamp, mut opening) = (self.stamp(&name)?, Vec::new());
        File::open(self.path(&name)).ok()?.take(Entry::OPENING as u64).read_to_end(&mut opening).ok()?;
        Some(Entry { name, stamp, opening })
    }
}

impl Store for Folder {
    fn list(&self) -> Result<Vec<Entry>> {
        let files = fs::read_dir(&self.0).map_err(|error| failed("the folder cannot be read", &error))?;
        let names = files.flatten().filter_map(|file| FileName::new(file.file_name().to_str()?).ok());
        Ok(names.filter_map(|name| self.entry(name)).collect())
    }

    fn stamp(&self, name: &FileName) -> Option<Stamp> {
        let file = self.plain_file(name)?;
        let written = file.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok()).unwrap_or_default();
        Some(Stamp { written_ns: written.as_nanos() as u64, bytes: file.len() })
    }

    fn read(&self, name: &FileName) -> Result<Vec<u8>> {
        Reader::default().read(&self.found(name)?, Size::Data, |bytes| Ok(bytes.to_vec()))
    }

    /// The folder must be locked.
    fn write(&self, name: &FileName, bytes: &[u8]) -> Result<()> {
        let write = || {
            let mut draft = self.draft()?;
            draft.write_all(bytes)?;
            // Two saves within one tick of the disk's clock must not have one stamp.
            if let Some(last) = self.plain_file(name).and_then(|file| file.modified().ok()) {
                let written = draft.as_file().metadata()?.modified()?;
                draft.as_file().set_modified(written.max(last + Duration::from_millis(1)))?;
            }
            draft.as_file().sync_data()?;
            draft.persist(self.path(name)).map(drop).map_err(|refused| refused.error)
        };
        interrupt::put_off(write).map_err(|error| failed("this could not be saved", &error).in_file(name))
    }

    fn lock(&self) -> Box<dyn std::any::Any> {
        Box::new(FolderLock::wait_for(&self.0))
    }

    fn remove(&self, name: &FileName) -> Result<()> {
        let _lock = FolderLock::wait_for(&self.0);
        fs::remove_file(self.found(name)?).map_err(|error| failed("this could not be removed", &error).in_file(name))
    }
}

fn failed(what: &str, error: &io::Error) -> Fault {
    let remedy = "check that the server's folder is there and its disk has room; nothing was changed";
    Fault::new(format!("{what}: {}", error.kind()), remedy)
}
