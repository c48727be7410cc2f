//! A scan's finds as a table, as JSON and as a slot list.

use std::fmt;
use std::path::Path;

use serde::Serialize;
use tilecram_assets::Size;
use tilecram_target::Target;

use super::find::Find;
use super::group::Group;
use crate::disc::Directory;
use crate::header::Header;
use crate::list::VERSION;

#[derive(Debug, Serialize)]
pub struct Summary {
    /// From the header, or from `--target`.
    target: Option<Target>,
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
    room: usize,
    unpacked: usize,
    codec: String,
    tim: bool,
    size: Size,
    pixels: &'static str,
    pointers: Vec<String>,
    /// On a disc.
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<String>,
    /// If it is several runs of raw tiles.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    parts: Vec<Row>,
}

impl Row {
    fn new(find: &Find, directory: &Directory) -> Self {
        Self {
            at: find.at,
            bytes: find.bytes(),
            room: find.room,
            unpacked: find.length,
            codec: find.codec().to_string(),
            tim: find.is_tim,
            size: find.size,
            pixels: find.layout.name(),
            pointers: find.pointers.iter().map(ToString::to_string).collect(),
            file: directory.file_at(find.at).map(String::from),
            parts: Vec::new(),
        }
    }

    fn of_group(group: &Group, directory: &Directory) -> Self {
        let (first, bytes) = (Self::new(group.first(), directory), group.bytes());
        let Some(layout) = group.first().layout.tiled().filter(|_| group.0.len() > 1) else {
            return first;
        };
        let size = Size::new(128, 8 * bytes.div_ceil(16 * layout.tile_bytes()));
        let parts = group.0.iter().map(|part| Self::new(part, directory)).collect();
        Self { bytes, room: bytes, unpacked: bytes, size, parts, ..first }
    }

    fn notes(&self) -> String {
        let notes = [
            self.tim.then(|| "a TIM".into()),
            (!self.parts.is_empty()).then(|| format!("{} parts", self.parts.len())),
            self.pointers.first().map(|pointer| format!("pointer at {pointer}")),
            self.file.as_ref().map(|file| format!("in {file}")),
        ];
        Vec::from_iter(notes.into_iter().flatten()).join(", ")
    }
}

impl Summary {
    pub fn new(
        groups: &[Group],
        found: usize,
        header: Option<&Header>,
        directory: &Directory,
        sheet: &Path,
        list: &Path,
    ) -> Self {
        let files = format!(
            "The contact sheet is {}, and the slot list {}.",
            sheet.display(),
            list.display()
        );
        let target = header
            .and_then(|header| Target::ALL.iter().copied().find(|it| it.video.chip == header.chip));
        Self {
            target,
            finds: groups.iter().map(|group| Row::of_group(group, directory)).collect(),
            found,
            files,
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.target {
            Some(target) => writeln!(f, "The machine is {target}."),
            None => {
                writeln!(f, "No header names a machine; --target makes a scan quicker and surer.")
            }
        }?;
        if self.finds.is_empty() {
            return writeln!(
                f,
                "Nothing was found. `tilecram rom sheet` shows the whole file as tiles."
            );
        }
        writeln!(
            f,
            "rank {:>10} {:>7} {:>7} {:>8}  {:14} {:>9}  pixels",
            "at", "bytes", "room", "unpacked", "codec", "size"
        )?;
        for (rank, row @ Row { at, bytes, room, unpacked, codec, size, pixels, .. }) in
            (1..).zip(&self.finds)
        {
            let (size, notes) = (size.to_string(), row.notes());
            let line = format!(
                "{rank:4} {at:#10X} {bytes:7} {room:7} {unpacked:8}  {codec:14} {size:>9}  {pixels:7} {notes}"
            );
            writeln!(f, "{}", line.trim_end())?;
        }
        if self.found > self.finds.len() {
            writeln!(f, "These are the best of {}; --top keeps more.", self.found)?;
        }
        writeln!(f, "{}", self.files)
    }
}

pub fn slot_list(groups: &[Group], directory: &Directory) -> String {
    let mut text = format!(
        "# From `tilecram rom scan`, the likeliest first. Outside a TIM, sizes, layouts and pointers are guesses.\n\
         version = {VERSION}\n"
    );
    for (rank, find) in
        (1..).zip(groups).flat_map(|(rank, group)| group.0.iter().map(move |find| (rank, find)))
    {
        let (Row { at, bytes, room, codec, size, pixels, pointers, file, .. }, settings) =
            (Row::new(find, directory), find.settings());
        let file = file.map_or(String::new(), |file| format!(" in {file}"));
        let skip = settings.skip.map_or(String::new(), |skip| format!("-{skip:X}"));
        text += &format!(
            "\n[[slot]] # {rank}: {bytes} bytes{file}\npicture = \"{at:06X}{skip}.png\"\nat = 0x{at:X}\n\
             size = \"{size}\"\npixels = \"{pixels}\"\ncodec = \"{codec}\"\nroom = {room}\n"
        );
        let counts = [
            ("skip", settings.skip),
            ("length", settings.length),
            ("palette-skip", settings.palette_skip),
        ];
        for (key, count) in counts.into_iter().chain([("palette-size", settings.palette_size)]) {
            text.extend(count.map(|count| format!("{key} = {count}\n")));
        }
        text.extend(settings.palette_at.map(|at| format!("palette-at = 0x{at:X}\n")));
        text.extend((!pointers.is_empty()).then(|| format!("pointer = {pointers:?}\n")));
    }
    text
}
