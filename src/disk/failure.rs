//! What a failure writes: the pictures that belong to its message, and a page in place of an old report.

use std::fs;
use std::path::Path;

use tilecram_assets::files::Stamps;
use tilecram_core::{Outputs, Usage, failure_page, is_report};

use super::write;

/// A message, and the pictures that show where the input is wrong.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Marked {
    pub message: String,
    pub marks: Outputs,
}

/// Writes the pictures that belong to an error, and gives the line that says so.
pub fn write_marks(marks: &Outputs, inputs: &Stamps) -> String {
    if marks.iter().next().is_none() {
        return String::new();
    }
    match write(marks, &[inputs]) {
        Ok(_) => format!("\n  the places are marked in {}", marks.names().join(", ")),
        Err(error) => format!("\n  the places could not be marked: {error}"),
    }
}

/// Any other file stays, and none is made where there was none. Wrong flags say nothing of the assets, so it stays then too.
pub fn replace_report(path: &Path, error: &anyhow::Error) {
    if !error.is::<Usage>() && path.is_file() && fs::read(path).is_ok_and(|old| is_report(&old)) {
        let (mut page, none) = (Outputs::default(), Outputs::default());
        let marks = error.downcast_ref::<Marked>().map_or(&none, |marked| &marked.marks);
        page.add(path, failure_page(&format!("{error:#}"), marks));
        // The first error is the one to tell of.
        let _ = write(&page, &[]);
    }
}
