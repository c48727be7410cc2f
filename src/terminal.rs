//! What the program shows: progress, warnings and summaries.

use std::fmt::Display;
use std::io::{self, Write};

use anyhow::Context;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::summary::Summary;

/// A [`Progress`](tilecram_core::Progress) that draws a bar until it is dropped, if standard error is a terminal.
pub fn progress() -> impl Fn(&'static str, usize, usize) + Sync {
    let style =
        ProgressStyle::with_template("{msg} [{bar:30}] {percent}%").expect("the template is valid");
    let bar = ProgressBar::no_length()
        .with_style(style.progress_chars("=> "))
        .with_finish(ProgressFinish::AndClear);
    move |step, done, total| {
        bar.set_message(step);
        bar.set_length(total as u64);
        bar.set_position(done as u64);
    }
}

/// Prints a command's warnings, and then its summary.
pub fn show(summary: &Summary, as_json: bool) -> anyhow::Result<()> {
    summary.warnings().for_each(|warning| complain("warning", warning));
    let text = if as_json { format!("{:#}\n", summary.value()) } else { summary.to_string() };
    let mut stdout = io::stdout().lock();
    match summary.piped() {
        // Standard output carries the data, so the summary steps aside.
        Some(bytes) => {
            stdout.write_all(bytes).and_then(|()| io::stderr().write_all(text.as_bytes()))
        }
        None => stdout.write_all(text.as_bytes()),
    }
    .and_then(|()| stdout.flush())
    .context("cannot write to standard output")
}

pub fn complain(kind: &str, message: impl Display) {
    // With standard error closed there is nobody left to tell, and `eprintln!` would panic.
    let _ = writeln!(io::stderr(), "{kind}: {message}");
}
