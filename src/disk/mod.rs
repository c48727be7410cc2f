//! The disk. Every command reads through [`Disk`], and writes through [`write()`].

mod failure;
mod lock;
mod stale;
mod write;

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use tilecram_assets::FileSource;
use tilecram_assets::files::{Entry, Recorder};
use tilecram_core::compress::PIPE;
use tilecram_core::{Artifacts, Existing, Usage};

pub use self::failure::{Marked, replace_report, write_marks};
use self::lock::FolderLocks;
pub use self::stale::remove_stale;
pub use self::write::write;
use crate::summary::Summary;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Disk {
    Files,
    /// `-` is standard input or output.
    WithPipes,
}

impl FileSource for Disk {
    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        // A pipe states no length, so one byte more than the limit is asked for.
        let (mut bytes, enough) = (Vec::new(), limit as u64 + 1);
        if *self == Self::WithPipes && path.as_os_str() == PIPE {
            io::stdin().take(enough).read_to_end(&mut bytes)?;
        } else {
            let about = fs::metadata(path)?;
            if about.is_dir() {
                return Err(ErrorKind::IsADirectory.into());
            } else if about.len() >= enough {
                return Err(ErrorKind::FileTooLarge.into());
            }
            bytes.reserve(about.len() as usize);
            File::open(path)?.take(enough).read_to_end(&mut bytes)?;
        }
        if bytes.len() > limit { Err(ErrorKind::FileTooLarge.into()) } else { Ok(bytes) }
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<Entry>> {
        let entry = |found: fs::DirEntry| Entry {
            is_folder: found.path().is_dir(),
            name: found.file_name().into(),
        };
        fs::read_dir(Path::new(".").join(folder))?.map(|found| found.map(entry)).collect()
    }
}

impl Disk {
    /// Runs a command on the disk's files, and writes what it makes.
    pub fn run(
        self,
        command: impl Fn(&Recorder) -> anyhow::Result<Artifacts>,
    ) -> anyhow::Result<Summary> {
        let mut files = Recorder::new(&self);
        let mut artifacts = command(&files)?;
        let piped =
            (self == Self::WithPipes).then(|| artifacts.files.remove(PIPE.as_ref())).flatten();
        // Under `make -j`, several commands may change one file at once. They take turns to write, and one whose input
        // has changed meanwhile starts again from the new one.
        let locks = FolderLocks::wait_for(&artifacts.files);
        let changes_input = artifacts.files.with_policies().any(
            |(path, _, existing)| matches!(existing, Existing::ReplaceInput(input) if input == path),
        );
        if changes_input && self == Self::Files && !files.stamps().are_current(&self) {
            files = Recorder::new(&self);
            artifacts = command(&files)?;
        }
        write::write_locked(&artifacts.files, &[&files.stamps()], &locks)?;
        Ok(Summary::new(artifacts, piped))
    }

    /// The same for the compiler, whose errors may come with pictures.
    pub fn compile(
        self,
        command: impl Fn(&dyn FileSource) -> Result<Artifacts, tilecram_core::Error>,
    ) -> anyhow::Result<Summary> {
        self.run(|files| {
            command(files).map_err(|error| match error.is_usage() {
                true => Usage(error.to_string()).into(),
                false => {
                    let marks = error.marks().cloned().unwrap_or_default();
                    let message = format!("{error}{}", write_marks(&marks, &files.stamps()));
                    Marked { message, marks }.into()
                }
            })
        })
    }
}
