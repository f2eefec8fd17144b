//! The files named by `-o`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use escalade_base::{Fault, Result};

use super::replacing::Occupant;
use super::staging::Staging;
use super::{Outcome, Reader};

#[derive(clap::Args)]
pub struct ForceFlag {
    /// Replace a file even if it is another kind of saved thing, is read by this call, or was not named with -o
    #[arg(long)]
    pub force: bool,
}

/// One file to write, in one of a command's formats `F`.
pub struct Output<F> {
    /// As the user typed it.
    pub name: PathBuf,
    /// With links followed, so that two names for one file are alike.
    pub real: PathBuf,
    pub format: F,
    /// What is there now, if it is to be guarded.
    occupant: Option<Occupant>,
}

/// A call's files, checked before any work is done.
pub struct Outputs<F> {
    files: Vec<Output<F>>,
    /// The real paths of those, and of the files that have been staged beside them.
    taken: Mutex<BTreeSet<PathBuf>>,
    staging: Staging,
    force: bool,
}

impl<F: Copy> Outputs<F> {
    /// `formats` pairs each extension, without its first dot, with a format. The longest that fits a name is taken.
    pub fn check(names: &[PathBuf], formats: &[(&str, F)], &ForceFlag { force }: &ForceFlag) -> Result<Self> {
        let mut outputs = Outputs { files: Vec::new(), taken: Mutex::default(), staging: Staging::default(), force };
        for name in names {
            let named = |fault: Fault| fault.in_file(name.display());
            let format = format_of(name, formats).map_err(named)?;
            let real = real_path(name).map_err(named)?;
            outputs.take(&real).map_err(named)?;
            outputs.staging.prepare(&real).map_err(named)?;
            let occupant = if force { None } else { Occupant::of(&real) };
            outputs.files.push(Output { name: name.clone(), real, format, occupant });
        }
        Ok(outputs)
    }

    /// The same, for formats that are named after their extensions.
    pub fn of(names: &[PathBuf], force: &ForceFlag) -> Result<Self>
    where
        F: strum::VariantNames + std::str::FromStr,
    {
        let formats = F::VARIANTS.iter().filter_map(|&extension| Some((extension, extension.parse().ok()?)));
        Outputs::check(names, &formats.collect::<Vec<_>>(), force)
    }

    /// A reader for the call's inputs, which sees that none of them is written over, unless it is one that is carried on.
    pub fn reader(&self) -> Reader {
        let is_guarded = |file: &&Output<F>| file.occupant.as_ref().is_some_and(|it| !it.is_carried_on());
        Reader { to_be_written: self.files.iter().filter(is_guarded).map(|file| file.real.clone()).collect() }
    }

    /// Writes every file, or none. Do this before printing the result, since printing may end the call.
    pub fn write(self, mut contents: impl FnMut(F) -> Result<Vec<u8>>) -> Outcome {
        for file in &self.files {
            self.stage(file, &contents(file.format)?)?;
        }
        self.commit()
    }

    /// In the order of their names.
    pub fn files(&self) -> &[Output<F>] {
        &self.files
    }

    /// Holds one file's bytes on disk until [`Outputs::commit`]. Several threads may do this at once.
    pub fn stage(&self, file: &Output<F>, bytes: &[u8]) -> Outcome {
        if let Some(occupant) = &file.occupant {
            occupant.gives_way_to(bytes).map_err(|fault| fault.in_file(file.name.display()))?;
        }
        self.staging.hold(&file.real, bytes)
    }

    /// Holds a further file that belongs with one, such as a scene's picture, and returns its name for the user.
    pub fn stage_beside(&self, file: &Output<F>, name: &str, bytes: &[u8]) -> Outcome<PathBuf> {
        let (shown, real) = (file.name.with_file_name(name), file.real.with_file_name(name));
        real_path(&real).and_then(|_| self.take(&real)).map_err(|fault| fault.in_file(shown.display()))?;
        let is_same = || std::fs::read(&real).is_ok_and(|there| there == bytes);
        // A scene that is being replaced takes with it the picture that it names.
        let is_its_own = || {
            let old = std::fs::read_to_string(&file.real).unwrap_or_default();
            [format!("\"{name}\""), format!("/{name}\"")].iter().any(|quoted| old.contains(quoted))
        };
        if !self.force && real.exists() && !is_same() && !is_its_own() {
            let cause = format!("this file would be replaced by one that goes with `{}`", file.name.display());
            let remedy = "give `-o` another name, or add --force to replace it";
            return Err(Fault::new(cause, remedy).in_file(shown.display()).into());
        }
        self.staging.hold(&real, bytes).map(|()| shown)
    }

    fn take(&self, real: &Path) -> Result<()> {
        let is_new = self.taken.lock().expect("nothing panics while it holds the lock").insert(real.to_owned());
        is_new
            .then_some(())
            .ok_or_else(|| Fault::new("this file would be written twice", "give each output its own name"))
    }

    /// Puts the files, all of which have been staged, in their places.
    pub fn commit(self) -> Outcome {
        let taken = self.taken.into_inner().expect("nothing panics while it holds the lock");
        let _locks = self.staging.lock();
        if let Some(file) =
            self.files.iter().find(|it| it.occupant.as_ref().is_some_and(|was| was.has_changed(&it.real)))
        {
            let cause = "another program saved this file while the call ran, so it is left as it is";
            return Err(Fault::new(cause, "run the call again").in_file(file.name.display()).into());
        }
        self.staging.commit(taken.iter().map(PathBuf::as_path))
    }
}

fn format_of<F: Copy>(name: &Path, formats: &[(&str, F)]) -> Result<F> {
    let file_name = name.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let fitting = formats.iter().filter(|(extension, _)| file_name.ends_with(&format!(".{extension}")));
    fitting.max_by_key(|(extension, _)| extension.len()).map(|&(_, format)| format).ok_or_else(|| {
        let known: Vec<String> = formats.iter().map(|(extension, _)| format!(".{extension}")).collect();
        match name.extension() {
            Some(extension) => Fault::unknown("kind of output", &format!(".{}", extension.display()), known),
            None => Fault::new(
                "the name has no extension to pick the format",
                format!("end it with one of: {}", known.join(", ")),
            ),
        }
    })
}

fn real_path(name: &Path) -> Result<PathBuf> {
    if let Ok(real) = name.canonicalize() {
        let about = real.metadata().ok().filter(|about| about.is_file());
        return match about {
            None => Err(Fault::new("a folder or a device has this name", "give the output another name")),
            Some(about) if about.permissions().readonly() => {
                Err(Fault::new("the file is read-only", "give the output another name, or make the file writable"))
            }
            Some(_) => Ok(real),
        };
    }
    let folder = name.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let real_folder = folder.canonicalize().ok().filter(|folder| folder.is_dir()).ok_or_else(|| {
        Fault::new(format!("there is no folder `{}`", folder.display()), "make the folder first, or name another")
    })?;
    Ok(real_folder.join(name.file_name().unwrap_or_default()))
}
