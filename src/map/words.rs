//! How messages name things.

use tilecram_assets::level::Level;

/// A level by its file, and by its own name where the file has several.
pub fn level_name(level: &Level) -> String {
    if level.file.file_stem().is_some_and(|stem| *stem == *level.name) {
        level.file.display().to_string()
    } else {
        format!("{}, level {:?}", level.file.display(), level.name)
    }
}

/// As in `"Walls", "Floor"`.
pub fn listed(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let quoted: Vec<_> = names.into_iter().map(|name| format!("{:?}", name.as_ref())).collect();
    if quoted.is_empty() { "none".into() } else { quoted.join(", ") }
}
