//! The progress bar of a long search.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A callback taking `(done, total)` that draws a bar until it is dropped, if standard error is a terminal.
pub fn bar(label: &str) -> impl Fn(usize, usize) + Sync + use<> {
    let style =
        ProgressStyle::with_template("{msg} [{bar:30}] {percent}%").expect("the template is valid");
    let bar = ProgressBar::no_length()
        .with_style(style.progress_chars("=> "))
        .with_message(label.to_owned())
        .with_finish(ProgressFinish::AndClear);
    move |done, total| {
        bar.set_length(total as u64);
        bar.set_position(done as u64);
    }
}
