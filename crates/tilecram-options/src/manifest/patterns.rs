//! Finds the files that a pattern such as `levels/*.tmx` stands for.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::ensure;
use glob::{MatchOptions, Pattern};
use tilecram_assets::FileSource;
use tilecram_assets::files::Entry;

use super::EarlierOutputs;

/// Windows ignores letter case, and a project must build the same everywhere.
const MATCHING: MatchOptions = MatchOptions {
    case_sensitive: false,
    require_literal_separator: true,
    require_literal_leading_dot: false,
};

/// A path with no wildcard, or one that names a file as it stands, is taken as it is. No pattern matches what
/// a build wrote, and no wildcard stands for the folder that it writes to.
pub fn expand(
    files: &dyn FileSource,
    folder: &Path,
    written: &Path,
    skipped: &EarlierOutputs,
) -> anyhow::Result<Vec<PathBuf>> {
    let is_file = |path: &Path| {
        let listing = files.list(path.parent().unwrap_or(path)).unwrap_or_default();
        listing
            .iter()
            .any(|entry| !entry.is_folder && Some(entry.name.as_os_str()) == path.file_name())
    };
    if is_plain(written) || is_file(&folder.join(written)) {
        return Ok(vec![folder.join(written)]);
    }
    let start = written.ancestors().find(|path| is_plain(path)).unwrap_or(Path::new(""));
    let names = Vec::from_iter(written.strip_prefix(start)?.iter().map(OsStr::to_string_lossy));
    let patterns = names.iter().map(|name| Pattern::new(name)).collect::<Result<Vec<_>, _>>()?;
    let mut found = Vec::new();
    search(files, &folder.join(start), &patterns, skipped, &mut found);
    ensure!(!found.is_empty(), "no file matches {}", written.display());
    found.sort_by_cached_key(|path| (natural_order(&path.to_string_lossy()), path.clone()));
    Ok(found)
}

/// Adds the files under `folder` whose paths from there match `patterns`, name by name.
fn search(
    files: &dyn FileSource,
    folder: &Path,
    patterns: &[Pattern],
    skipped: &EarlierOutputs,
    found: &mut Vec<PathBuf>,
) {
    let Some((pattern, rest)) = patterns.split_first() else { return };
    let is_any_depth = pattern.as_str() == "**";
    if pattern.as_str() == ".." {
        return search(files, &folder.join(".."), rest, skipped, found);
    } else if is_any_depth {
        search(files, folder, rest, skipped, found);
    }
    for Entry { name, is_folder } in files.list(folder).unwrap_or_default() {
        let path = folder.join(&name);
        if skipped.are_in(&path)
            || skipped.lists(&path)
            || !pattern.matches_path_with(&name, MATCHING)
        {
            continue;
        } else if is_folder {
            search(files, &path, if is_any_depth { patterns } else { rest }, skipped, found);
        } else if rest.is_empty() && !is_any_depth && !is_hidden(&path) {
            found.push(path);
        }
    }
}

fn is_plain(path: &Path) -> bool {
    !path.to_string_lossy().contains(['*', '?', '['])
}

/// Editors hide their spare files.
fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// Puts `level2` before `Level10`.
fn natural_order(name: &str) -> Vec<(usize, Vec<u8>)> {
    let name = name.replace('\\', "/").to_lowercase();
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
    let key = |run: &[u8]| match run[0] {
        b'0'..=b'9' => {
            let digits = Vec::from_iter(run.iter().copied().skip_while(|&digit| digit == b'0'));
            (1 + digits.len(), digits)
        }
        byte => (if byte < b'0' { 0 } else { usize::MAX }, vec![byte]),
    };
    runs.map(key).collect()
}
