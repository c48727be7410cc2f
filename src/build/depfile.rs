//! Tells Make what a build reads and writes.

use std::collections::BTreeSet;
use std::path::Path;

use tilecram_assets::files::Stamps;
use tilecram_core::Outputs;
use tilecram_core::build::Project;

use crate::manifest::{DEPFILE, EarlierOutputs};

/// Paths start as the manifest's did on the command line.
pub fn text(project: &Project, outputs: &Outputs, inputs: &[&Stamps]) -> String {
    let list = EarlierOutputs::comment(outputs);
    let found = inputs.iter().flat_map(|stamps| stamps.requests()).filter(|&(_, exists)| exists);
    let inputs = found.map(|(request, _)| request.path()).chain([&*project.lock]);
    let (inputs, own) =
        (BTreeSet::from_iter(inputs.filter_map(word)), project.output.join(DEPFILE));
    let outputs = outputs.iter().map(|(path, _)| path).filter(|&path| path != project.lock);
    let outputs = Vec::from_iter(outputs.chain([&*own]).filter_map(word));
    let mut text = format!("# Made by `tilecram build`.\n{list}{}:", outputs.join(" \\\n"));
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
