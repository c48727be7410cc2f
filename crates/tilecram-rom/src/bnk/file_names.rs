//! File names for entries. A bank may come from anyone, so a name is never taken as a path.

use std::collections::HashMap;

/// In characters, of up to three bytes each.
const LONGEST: usize = 80;

/// The names given out in one folder, which may ignore case, each with how often it was asked for.
#[derive(Debug, Default)]
pub struct FileNames(HashMap<String, usize>);

impl FileNames {
    /// A name without an ending that is legal on every system, and unlike those before it.
    pub fn claim(&mut self, name: &str) -> String {
        let legal = |c: char| if c.is_control() || r#"/\:*?"<>|."#.contains(c) { '_' } else { c };
        let mut stem = String::from_iter(name.chars().take(LONGEST).map(legal));
        if stem.is_empty() || is_device(&stem) {
            stem.insert(0, '_');
        }
        let uses = self.0.entry(stem.to_lowercase()).or_default();
        *uses += 1;
        // No stem has a dot, so these cannot be taken. Adding the file to a bank gives the name back.
        if *uses > 1 { format!("{stem}.{uses}") } else { stem }
    }
}

/// Windows opens a device for these, in any folder and with any ending.
fn is_device(stem: &str) -> bool {
    let stem = stem.trim_end().to_ascii_uppercase();
    let port = stem.strip_prefix("COM").or(stem.strip_prefix("LPT"));
    ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"].contains(&stem.as_str())
        || port.is_some_and(|port| port.chars().count() == 1 && port.chars().all(char::is_numeric))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_legal_and_distinct() {
        let mut names = FileNames::default();
        let claimed = ["Sea", "SEA", "../a", r"C:\b", "", "nul", "com1", "comb"]
            .map(|name| names.claim(name));
        assert_eq!(claimed, ["Sea", "SEA.2", "___a", "C__b", "_", "_nul", "_com1", "comb"]);
    }
}
