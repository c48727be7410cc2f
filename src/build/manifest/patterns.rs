//! Finds the files that a pattern such as `levels/*.tmx` stands for.

use std::path::{Path, PathBuf};

use anyhow::ensure;
use glob::{MatchOptions, Pattern};

/// Windows ignores letter case, and a project must build the same everywhere.
const MATCHING: MatchOptions = MatchOptions {
    case_sensitive: false,
    require_literal_separator: true,
    require_literal_leading_dot: false,
};

#[derive(Debug, Default)]
pub struct Found {
    pub files: Vec<PathBuf>,
    /// Where a new file might match.
    pub folders: Vec<PathBuf>,
}

/// A path with no wildcard, or one that names a file as it stands, is taken as it is. No pattern matches in `skipped`.
pub fn expand(folder: &Path, written: &Path, skipped: &Path) -> anyhow::Result<Found> {
    let (text, path) = (written.to_string_lossy(), folder.join(written));
    if is_plain(written) || path.is_file() {
        return Ok(Found { files: vec![path], folders: Vec::new() });
    }
    let matches = |pattern: &Path| -> anyhow::Result<Vec<PathBuf>> {
        let pattern = Path::new(&Pattern::escape(&folder.to_string_lossy())).join(pattern);
        let paths = glob::glob_with(&pattern.to_string_lossy(), MATCHING)?.flatten();
        Ok(paths.filter(|path| !is_hidden(path) && !path.starts_with(skipped)).collect())
    };
    let mut files = matches(written)?;
    files.retain(|path| path.is_file());
    ensure!(!files.is_empty(), "no file matches {text}");
    files.sort_by_cached_key(|path| (natural_order(&path.to_string_lossy()), path.clone()));

    let mut folders = Vec::new();
    for parent in written.ancestors().skip(1) {
        if is_plain(parent) {
            folders.push(folder.join(parent));
            break;
        }
        folders.extend(matches(parent)?.into_iter().filter(|path| path.is_dir()));
    }
    Ok(Found { files, folders })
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
