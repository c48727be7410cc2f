//! Files that are written together or not at all.

use std::ffi::OsString;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

/// How the name of a file starts while it is being written.
pub const TEMPORARY: &str = ".tilecram-";

#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {cause}", path.display())]
pub struct WriteError {
    path: PathBuf,
    cause: io::Error,
}

/// `PREFIX.ending`. Unlike `with_extension`, it keeps a dot in the prefix, as in `level.1`.
pub fn with_ending(prefix: &Path, ending: &str) -> PathBuf {
    let mut name = OsString::from(prefix);
    name.push(".");
    name.push(ending);
    name.into()
}

#[derive(Clone, Debug, Default)]
pub struct Outputs {
    files: Vec<(PathBuf, Vec<u8>)>,
}

impl Outputs {
    pub fn add(&mut self, path: impl Into<PathBuf>, contents: impl Into<Vec<u8>>) {
        self.files.push((path.into(), contents.into()));
    }

    pub fn append(&mut self, other: Self) {
        self.files.extend(other.files);
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Path, &[u8])> {
        self.files.iter().map(|(path, contents)| (path.as_path(), contents.as_slice()))
    }

    /// `level.bin -o level` is an easy slip, and would lose the user's file.
    pub fn spare<'a>(
        &self,
        inputs: impl IntoIterator<Item = &'a PathBuf>,
    ) -> Result<(), WriteError> {
        let inputs: Vec<_> = inputs.into_iter().flat_map(fs::canonicalize).collect();
        let is_input = |path: &&Path| fs::canonicalize(path).is_ok_and(|it| inputs.contains(&it));
        self.iter().map(|(path, _)| path).find(is_input).map_or(Ok(()), |path| {
            let cause = "it is an input, and would be overwritten; choose another name";
            Err(WriteError { path: path.into(), cause: io::Error::other(cause) })
        })
    }

    /// Writes every file beside its place, and only then moves them all in, so that a full disk changes nothing.
    /// A file that already holds the right bytes keeps its date, so that Make has nothing to do.
    pub fn write(&self) -> Result<(), WriteError> {
        let mut staged = Vec::new();
        let mut seen = std::collections::HashSet::new();
        for (path, contents) in self.iter() {
            let failed = |cause| WriteError { path: path.into(), cause };
            if !seen.insert(path) {
                return Err(failed(io::Error::other(
                    "two outputs have this name; give one of them another",
                )));
            }
            // Renaming over a link would replace the link, and leave the file that it names stale.
            let place = fs::canonicalize(path).unwrap_or_else(|_| path.into());
            if let Some(temporary) = stage(&place, contents).map_err(failed)? {
                staged.push((temporary, place));
            }
        }
        staged.into_iter().try_for_each(|(temporary, path)| {
            temporary.persist(&path).map_err(|failure| WriteError { path, cause: failure.error })
        })
    }
}

/// The temporary file to move over `path`, unless there is nothing to move.
fn stage(path: &Path, contents: &[u8]) -> io::Result<Option<TempPath>> {
    let old = fs::metadata(path).ok();
    match &old {
        Some(old) if old.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
        // A device or a named pipe cannot be replaced, only written to.
        Some(old) if !old.is_file() => return fs::write(path, contents).map(|()| None),
        Some(old) if old.len() == contents.len() as u64 && fs::read(path)? == contents => {
            return Ok(None);
        }
        _ => {}
    }
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    // `File::create_new` gives the usual permissions, where a temporary file would be private.
    let mut file = tempfile::Builder::new()
        .prefix(TEMPORARY)
        .make_in(folder, |path| fs::File::create_new(path))?;
    file.write_all(contents)?;
    if let Some(old) = old {
        file.as_file().set_permissions(old.permissions())?;
    }
    Ok(Some(file.into_temp_path()))
}

#[cfg(test)]
mod tests {
    use tilecram_testkit::Scratch;

    use super::*;

    #[test]
    fn one_bad_path_leaves_the_other_files_as_they_were() {
        let scratch = Scratch::default();
        let mut outputs = Outputs::default();
        outputs.add(scratch.write("a.asm", "old"), "new");
        outputs.add(scratch.write("file", "").join("a.bin"), "new");
        assert!(outputs.write().unwrap_err().to_string().contains("a.bin"));
        assert_eq!(scratch.text("a.asm"), "old");
        assert_eq!(fs::read_dir(scratch.path("")).unwrap().count(), 2);
    }

    #[test]
    fn an_unchanged_file_keeps_its_date() {
        let scratch = Scratch::default();
        let path = scratch.write("a.asm", "same");
        fs::File::options()
            .write(true)
            .open(&path)
            .unwrap()
            .set_modified(std::time::UNIX_EPOCH)
            .unwrap();
        let mut outputs = Outputs::default();
        outputs.add(&path, "same");
        outputs.write().unwrap();
        assert_eq!(fs::metadata(path).unwrap().modified().unwrap(), std::time::UNIX_EPOCH);
    }

    #[test]
    fn a_dot_in_the_prefix_stays() {
        assert_eq!(with_ending(Path::new("out/level.1"), "asm"), Path::new("out/level.1.asm"));
    }
}
