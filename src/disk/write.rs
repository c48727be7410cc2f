//! Writes files together or not at all, and never over one that the user would lose.

use std::collections::HashSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;
use tilecram_assets::files::Stamps;
use tilecram_core::{Existing, Outputs};

use super::lock::{FolderLocks, TEMPORARY, folder_of, place_of};

#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {cause}", path.display())]
pub struct WriteError {
    path: PathBuf,
    cause: io::Error,
}

/// Writes every file beside its place, and only then moves them all in, so that a full disk changes nothing. A file
/// that already holds the right bytes keeps its date, so that Make has nothing to do. The result is the others.
///
/// `inputs` is all that the command read, none of which may be lost.
pub fn write<'a>(files: &'a Outputs, inputs: &[&Stamps]) -> Result<Vec<&'a Path>, WriteError> {
    write_locked(files, inputs, &FolderLocks::wait_for(files))
}

pub fn write_locked<'a>(
    files: &'a Outputs,
    inputs: &[&Stamps],
    _: &FolderLocks,
) -> Result<Vec<&'a Path>, WriteError> {
    let requests = inputs.iter().flat_map(|stamps| stamps.requests());
    let inputs = HashSet::<PathBuf>::from_iter(
        requests.flat_map(|(request, _)| fs::canonicalize(request.path())),
    );
    let (mut staged, mut seen) = (Vec::new(), HashSet::new());
    for (path, contents, existing) in files.with_policies() {
        let failed = |cause| WriteError { path: path.into(), cause };
        let place = place_of(path);
        if !seen.insert(path) {
            return Err(failed(io::Error::other(
                "two outputs have this name; give one of them another",
            )));
        }
        check(&place, contents, existing, &inputs)
            .map_err(|refusal| failed(io::Error::other(refusal)))?;
        staged.extend(
            stage(&place, contents).map_err(failed)?.map(|temporary| (temporary, place, path)),
        );
    }
    let persist = |(temporary, place, path): (TempPath, PathBuf, &'a Path)| {
        temporary
            .persist(place)
            .map(|()| path)
            .map_err(|failure| WriteError { path: path.into(), cause: failure.error })
    };
    staged.into_iter().map(persist).collect()
}

/// Says why a file that is there already must stay.
fn check(
    place: &Path,
    contents: &[u8],
    existing: &Existing,
    inputs: &HashSet<PathBuf>,
) -> Result<(), &'static str> {
    let differs = || place.is_file() && fs::read(place).ok().is_none_or(|old| old != contents);
    match existing {
        Existing::ReplaceInput(input)
            if fs::canonicalize(input).is_ok_and(|input| input == place) =>
        {
            Ok(())
        }
        _ if place.is_file() && inputs.contains(place) => {
            Err("it is an input, and would be overwritten; choose another name")
        }
        Existing::KeepEdits if differs() => {
            Err("it is there already, and may hold your edits; move it, or replace it with --force")
        }
        Existing::KeepUsers if differs() => Err(
            "it is there already, and no build wrote it; move it, or choose another `output` folder",
        ),
        _ => Ok(()),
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
        // Renaming would take no notice.
        Some(old) if old.permissions().readonly() => {
            return Err(io::Error::other(
                "it is read-only; make it writable, or choose another name",
            ));
        }
        _ => {}
    }
    let folder = folder_of(path);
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
        assert!(write(&outputs, &[]).unwrap_err().to_string().contains("a.bin"));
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
        write(&outputs, &[]).unwrap();
        assert_eq!(fs::metadata(path).unwrap().modified().unwrap(), std::time::UNIX_EPOCH);
    }
}
