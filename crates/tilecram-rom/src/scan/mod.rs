//! `tilecram rom scan`: finds what may be pictures, and ranks them by the evidence for each.

mod guess;
mod lz;
mod rle;
mod sheet;
mod summary;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::ensure;
use rayon::prelude::*;
use tilecram_assets::{FileSource, Size};
use tilecram_codec::map::entropy::FINE_BIT;
use tilecram_codec::stream::{Format, Rle, Unit};
use tilecram_gfx::PixelLayout;
use tilecram_gfx::tim::Tim;

use self::summary::Summary;
use super::binary;
use super::list::MAX_SLOTS;
use super::settings::Settings;
use super::slot::Slot;
use super::stream::SlotFormat;
use tilecram_core::Usage;
use tilecram_core::{Artifacts, Existing, Outputs, with_ending};

const MAX_BYTES: usize = 64 << 20;
/// A stream is looked for only if it unpacks to this many bytes.
const LENGTHS: Range<usize> = 256..(1 << 20) + 1;
/// The fewest bytes in a stream.
const SHORTEST: usize = 48;
/// The least evidence worth showing. Chance alone gives about as many bits as an offset has.
const CONVINCING: i64 = 40 * FINE_BIT;

/// Each field is the flag of the same name.
#[derive(Debug)]
pub struct ScanOptions {
    pub output: Option<PathBuf>,
    pub codec: Vec<SlotFormat>,
    pub pixels: Vec<PixelLayout>,
    pub top: usize,
    pub force: bool,
}

/// A picture that may be in the file.
#[derive(Clone, Debug)]
struct Find {
    /// All that it takes of the file, with any header.
    extent: Range<usize>,
    /// How much likelier it is than chance, as a logarithm in [`FINE_BIT`]s.
    evidence: i64,
    /// Where the stream or the raw pixels start.
    at: usize,
    /// Nothing for a TIM picture.
    format: Option<Format>,
    /// Unpacked.
    length: usize,
    layout: PixelLayout,
    size: Size,
    /// Its offset, and how many colours it has.
    palette: Option<(usize, usize)>,
}

impl Find {
    fn packed(
        format: Format,
        extent: Range<usize>,
        evidence: i64,
        length: usize,
        guess: guess::Guess,
    ) -> Self {
        let (at, guess::Guess { layout, size }) = (extent.start, guess);
        Self { extent, evidence, at, format: Some(format), length, layout, size, palette: None }
    }

    fn settings(&self) -> Settings {
        // A run's unit is the one that was found, whatever the layout would suggest.
        let fixed_unit =
            self.layout.is_direct() || matches!(self.format, Some(Format::Rle(_, Unit::Word)));
        let unmarked = self.format.is_some_and(|format| !format.has_end_marker());
        let is_whole = self.layout.byte_length(self.size) == Ok(self.length);
        Settings {
            at: Some(self.at),
            size: Some(self.size),
            pixels: Some(self.layout),
            codec: Some(SlotFormat { format: self.format, fixed_unit }),
            length: (unmarked && !is_whole).then_some(self.length),
            palette_at: self.palette.map(|(at, _)| at),
            palette_size: self
                .palette
                .map(|(_, count)| count)
                .filter(|&count| count < 1 << self.layout.bits),
            ..Settings::default()
        }
    }
}

pub fn scan(
    source: &dyn FileSource,
    path: &Path,
    options: &ScanOptions,
) -> anyhow::Result<Artifacts> {
    ensure!(
        (1..=MAX_SLOTS).contains(&options.top),
        Usage(format!("--top runs from 1 to {MAX_SLOTS}"))
    );
    let formats = formats(&options.codec)?;
    let layouts = if options.pixels.is_empty() { guess::USUAL } else { &options.pixels };
    let file = binary::read(source, path, MAX_BYTES)?;

    let mut finds = tims(&file);
    finds.extend(lz::find(&file, &formats, layouts));
    finds.extend(rle::find(&file, &formats, layouts));
    let mut finds = best_apart(finds, |find| (find.evidence, find.extent.clone()));
    let found = finds.len();
    finds.truncate(options.top);

    let stem = path.file_stem().unwrap_or_default().display();
    let prefix = options.output.clone().unwrap_or_else(|| format!("{stem}-scan").into());
    let (sheet, list) = (with_ending(&prefix, "png"), with_ending(&prefix, "toml"));
    let mut files = Outputs::default();
    if !finds.is_empty() {
        let thumbnail = |find: &Find| {
            let slot = Slot::new(source, &find.settings())?;
            anyhow::Ok((find.at, sheet::thumbnail(&slot.picture(&slot.read(&file)?, &file)?)))
        };
        let thumbnails: Vec<_> = finds.par_iter().map(thumbnail).collect::<Result<_, _>>()?;
        let existing = if options.force { Existing::Replace } else { Existing::KeepEdits };
        files.add_as(existing, &list, summary::slot_list(&finds));
        files.add(&sheet, sheet::draw(&thumbnails).to_png());
    }
    Ok(Artifacts::new(files, &Summary::new(&finds, found, &sheet, &list), Vec::new()))
}

/// Unless the user names a unit, runs of both bytes and words are looked for.
fn formats(codecs: &[SlotFormat]) -> Result<Vec<Format>, Usage> {
    let has_bounds =
        |format: &Format| !matches!(format, Format::Rle(Rle::Escape(_) | Rle::Triple, _));
    let usual =
        Vec::from_iter(Format::ALL[..12].iter().copied().filter(has_bounds).map(SlotFormat::of));
    let mut formats = Vec::new();
    for codec in if codecs.is_empty() { &usual } else { codecs } {
        if !codec.format.as_ref().is_some_and(has_bounds) {
            return Err(Usage(format!(
                "nothing shows where {codec} starts, so a scan cannot find it"
            )));
        }
        formats.extend(
            [Unit::Byte, Unit::Word].map(|unit| codec.for_pixels_of(unit).format).iter().flatten(),
        );
    }
    formats.sort_unstable();
    formats.dedup();
    Ok(formats)
}

fn tims(file: &[u8]) -> Vec<Find> {
    let find = |start| {
        let tim = Tim::parse(&file[start..]).ok()?;
        let (pixels, layout) = (tim.pixel_range(), tim.layout);
        let palette = tim.palette_range().filter(|_| !layout.is_direct());
        Some(Find {
            extent: start..start + pixels.end,
            // Its header leaves no doubt, so it outranks every stream.
            evidence: i64::MAX,
            at: start + pixels.start,
            format: None,
            length: pixels.len(),
            layout,
            size: tim.size(),
            palette: palette
                .map(|range| (start + range.start, (range.len() / 2).min(1 << layout.bits))),
        })
    };
    (0..file.len()).filter(|&start| file[start] == 0x10).filter_map(find).collect()
}

/// By falling evidence, leaving out each that overlaps a better one.
fn best_apart<T>(mut items: Vec<T>, describe: impl Fn(&T) -> (i64, Range<usize>)) -> Vec<T> {
    items.sort_by_key(|item| Reverse(describe(item).0));
    // Each end with its start.
    let mut taken = BTreeMap::new();
    items.retain(|item| {
        let extent = describe(item).1;
        let is_free =
            taken.range(extent.start + 1..).next().is_none_or(|(_, &start)| start >= extent.end);
        taken.extend(is_free.then_some((extent.end, extent.start)));
        is_free
    });
    items
}

/// Pictures are whole tiles or rows, so their lengths are round, and those of accidents are not.
fn roundness(length: usize) -> i64 {
    2 * FINE_BIT * i64::from(length.trailing_zeros().min(9))
}
