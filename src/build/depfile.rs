//! Tells Make what a build reads and writes.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::manifest::Manifest;
use crate::outputs::Outputs;

pub const NAME: &str = "tilecram.d";

/// Paths start as the manifest's did on the command line.
pub fn text(manifest: &Manifest, outputs: &Outputs, inputs: &[PathBuf]) -> String {
    let inputs = inputs.iter().filter(|path| path.exists()).chain(&manifest.folders).cloned();
    let inputs =
        BTreeSet::from_iter(inputs.chain([manifest.lock()]).filter_map(|path| word(&path)));
    let own = manifest.output.join(NAME);
    let outputs =
        Vec::from_iter(outputs.iter().map(|(path, _)| path).chain([&*own]).filter_map(word));
    let mut text = format!("# Made by `tilecram build`.\n{}:", outputs.join(" \\\n"));
    text.extend(inputs.iter().flat_map(|input| [" \\\n  ", input]));
    // With a rule of its own, an input that has been deleted does not stop Make.
    text.extend(["\n\n"].into_iter().chain(inputs.iter().flat_map(|input| [input, ":\n"])));
    text
}

/// None for a name that Make has no way to spell.
fn word(path: &Path) -> Option<String> {
    let text = path.to_str()?.replace(std::path::MAIN_SEPARATOR, "/");
    let mut word = String::from(if text.is_empty() { "." } else { "" });
    for (at, character) in text.char_indices() {
        match character {
            ':' if cfg!(windows) && at == 1 => {}
            ' ' | '#' | ':' | '*' | '?' | '[' | ']' => word.push('\\'),
            '$' => word.push('$'),
            ';' | '=' | '%' | '|' | '\\' | '\0'..' ' => return None,
            _ => {}
        }
        word.push(character);
    }
    Some(word)
}
