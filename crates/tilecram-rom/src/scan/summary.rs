//! A scan's finds as a table, as JSON and as a slot list.

use std::fmt;
use std::path::Path;

use serde::Serialize;
use tilecram_assets::Size;

use super::Find;
use crate::list::VERSION;

#[derive(Debug, Serialize)]
pub struct Summary {
    /// The likeliest first.
    finds: Vec<Row>,
    /// With those that `--top` left out.
    found: usize,
    #[serde(skip)]
    files: String,
}

#[derive(Debug, Serialize)]
struct Row {
    at: usize,
    bytes: usize,
    unpacked: usize,
    codec: String,
    tim: bool,
    size: Size,
    pixels: &'static str,
}

impl Row {
    fn new(find: &Find) -> Self {
        Self {
            at: find.at,
            bytes: find.extent.end - find.at,
            unpacked: find.length,
            codec: find.settings().codec.unwrap_or_default().to_string(),
            tim: find.format.is_none(),
            size: find.size,
            pixels: find.layout.name,
        }
    }
}

impl Summary {
    pub(super) fn new(finds: &[Find], found: usize, sheet: &Path, list: &Path) -> Self {
        let files = format!(
            "The contact sheet is {}, and the slot list {}.",
            sheet.display(),
            list.display()
        );
        Self { finds: finds.iter().map(Row::new).collect(), found, files }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.finds.is_empty() {
            return writeln!(
                f,
                "Nothing was found. Raw pixels, rle-escape and rle-triple do not show in a scan."
            );
        }
        writeln!(
            f,
            "rank {:>10} {:>8} {:>8}  {:18} {:>9}  pixels",
            "at", "bytes", "unpacked", "codec", "size"
        )?;
        for (rank, Row { at, bytes, unpacked, codec, tim, size, pixels }) in (1..).zip(&self.finds)
        {
            let (codec, size) = (if *tim { "raw, in a TIM" } else { codec }, size.to_string());
            writeln!(
                f,
                "{rank:4} {at:#10X} {bytes:8} {unpacked:8}  {codec:18} {size:>9}  {pixels}"
            )?;
        }
        if self.found > self.finds.len() {
            writeln!(f, "These are the best of {}; --top keeps more.", self.found)?;
        }
        writeln!(f, "{}", self.files)
    }
}

pub(super) fn slot_list(finds: &[Find]) -> String {
    let mut text = format!(
        "# From `tilecram rom scan`, the likeliest first. Outside a TIM, sizes and layouts are guesses.\n\
         version = {VERSION}\n"
    );
    for (rank, find) in (1..).zip(finds) {
        let (Row { at, bytes, codec, size, pixels, .. }, settings) =
            (Row::new(find), find.settings());
        text += &format!(
            "\n[[slot]] # {rank}: {bytes} bytes\npicture = \"{at:06X}.png\"\nat = 0x{at:X}\n\
             size = \"{size}\"\npixels = \"{pixels}\"\ncodec = \"{codec}\"\n"
        );
        text.extend(settings.length.map(|length| format!("length = {length}\n")));
        text.extend(settings.palette_at.map(|at| format!("palette-at = 0x{at:X}\n")));
        text.extend(settings.palette_size.map(|count| format!("palette-size = {count}\n")));
    }
    text
}
