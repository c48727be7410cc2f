//! The page that takes a report's place when a run fails, so that old figures do not pass for new ones.

use minijinja::context;

use super::{html, picture};
use crate::artifacts::Outputs;

/// Every page has this within its first [`OPENING_BYTES`].
const MARK: &str = r#"<meta name="generator" content="tilecram">"#;
const OPENING_BYTES: usize = 256;

/// Whether a file is a page that tilecram wrote.
pub fn is_report(file: &[u8]) -> bool {
    String::from_utf8_lossy(&file[..file.len().min(OPENING_BYTES)]).contains(MARK)
}

/// `marks` are the PNG files that belong to the message.
pub fn failure_page(message: &str, marks: &Outputs) -> String {
    let marks = marks.iter().map(|(path, png)| (path.display().to_string(), picture::of_png(png)));
    html::render("failure.html", context! { message, marks => marks.collect::<Vec<_>>() })
}
