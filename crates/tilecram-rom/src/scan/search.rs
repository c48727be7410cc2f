//! What a scan looks for and where, which follows from the machine, the file's size and the flags.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;
use tilecram_codec::stream::{Format, LengthOf, Lzss, Rle, Unit};
use tilecram_core::Progress;
use tilecram_gfx::{Mode, PixelLayout};
use tilecram_target::Chip;

use super::find::LENGTHS;
use super::model::Model;
use super::references::References;
use super::{ScanOptions, guess};
use crate::error::Error;
use crate::header::{Header, Width};
use crate::stream::SlotFormat;

/// A larger file is a disc, where trying every format at every offset would take half an hour.
pub const THOROUGH: usize = 64 << 20;

pub struct Search<'a> {
    pub file: &'a [u8],
    pub header: Option<&'a Header>,
    pub formats: Vec<Format>,
    pub layouts: Vec<PixelLayout>,
    /// For those of the layouts that are in tiles.
    pub models: Vec<Model>,
    pub references: References,
    /// What every stream's offset is a multiple of.
    pub alignment: usize,
    pub wants_raw: bool,
    pub is_disc: bool,
    /// Only TIM pictures, streams with a header, and those that start a sector are looked for.
    pub is_hasty: bool,
    progress: Progress<'a>,
}

impl<'a> Search<'a> {
    pub fn new(
        file: &'a [u8],
        header: Option<&'a Header>,
        options: &ScanOptions,
        progress: Progress<'a>,
    ) -> Result<Self, Error> {
        let (chip, is_large) = (header.map(|header| header.chip), file.len() > THOROUGH);
        let layouts =
            if options.pixels.is_empty() { layouts(chip) } else { options.pixels.clone() };
        let (is_narrowed, mapping) =
            (!options.codec.is_empty(), header.and_then(|it| it.mapping.as_ref()));
        Ok(Self {
            file,
            header,
            formats: formats(&options.codec, chip)?,
            models: layouts
                .iter()
                .filter(|it| it.is_tiled())
                .map(|&layout| Model::new(layout))
                .collect(),
            layouts,
            references: References::new(file, header.filter(|_| !is_large)),
            alignment: mapping.map_or(1, |mapping| mapping.alignment()),
            wants_raw: if is_narrowed {
                options.codec.iter().any(|it| it.format.is_none())
            } else {
                !is_large
            },
            is_disc: false,
            is_hasty: is_large && !is_narrowed,
            progress,
        })
    }

    /// The most that a stream may unpack to. A CPU with 16-bit addresses has no room for more than half of them.
    pub fn longest(&self) -> usize {
        let mapping = self.header.and_then(|header| header.mapping.as_ref());
        if mapping.is_some_and(|it| it.width == Width::Le16) { 0x8000 } else { LENGTHS.end - 1 }
    }

    /// Does `work` on each chunk of the file in parallel, as one step of the progress.
    pub fn in_chunks<T: Send>(
        &self,
        step: &'static str,
        chunk: usize,
        work: impl Fn(Range<usize>) -> Vec<T> + Sync,
    ) -> Vec<T> {
        let (length, done) = (self.file.len(), AtomicUsize::new(0));
        let one = |number: usize| {
            let range = number * chunk..length.min((number + 1) * chunk);
            let found = work(range.clone());
            (self.progress)(
                step,
                done.fetch_add(range.len(), Ordering::Relaxed) + range.len(),
                length,
            );
            found
        };
        (0..length.div_ceil(chunk)).into_par_iter().flat_map_iter(one).collect()
    }
}

fn layouts(chip: Option<Chip>) -> Vec<PixelLayout> {
    // Many games keep a font in one bit a pixel, whatever their machine.
    let others: &[_] = match chip {
        None | Some(Chip::None) => return guess::USUAL.into(),
        Some(chip @ (Chip::Ps1 | Chip::Cpc)) => return chip.layouts(Mode::Bitmap).into(),
        Some(Chip::Gba) => &[PixelLayout::LINEAR_8, PixelLayout::LINEAR_15],
        Some(Chip::Spectrum) => &[PixelLayout::ZX_SCREEN],
        Some(Chip::Tms9918) => &[PixelLayout::LINEAR_4],
        Some(_) => &[PixelLayout::MSX],
    };
    chip.iter().flat_map(|chip| chip.layouts(Mode::Tiles)).chain(others).copied().collect()
}

/// Whether games for a machine have been known to use a format.
fn is_used_on(format: Format, chip: Chip) -> bool {
    match format {
        Format::Kosinski | Format::Nemesis => chip == Chip::Md,
        Format::PsGaiden => chip == Chip::Sms,
        Format::Lz2 => chip == Chip::Snes,
        Format::Lz77(_) => matches!(chip, Chip::Gba | Chip::Ps1 | Chip::Snes),
        Format::Pb16 => matches!(chip, Chip::Gb | Chip::Gbc | Chip::Snes),
        Format::Konami => matches!(chip, Chip::Nes | Chip::Gb | Chip::Gbc | Chip::Tms9918),
        Format::Pletter => matches!(chip, Chip::Tms9918 | Chip::Sms | Chip::Spectrum | Chip::Cpc),
        _ => true,
    }
}

/// Each option that the user leaves open is tried both ways: a run's unit, and the header of `lzss`.
fn formats(codecs: &[SlotFormat], chip: Option<Chip>) -> Result<Vec<Format>, Error> {
    let has_bounds =
        |format: &Format| !matches!(format, Format::Rle(Rle::Escape(_) | Rle::Triple, _));
    let usual = Format::ALL
        .into_iter()
        .filter(|&it| has_bounds(&it) && chip.is_none_or(|chip| is_used_on(it, chip)));
    let (usual, mut formats) = (Vec::from_iter(usual.map(SlotFormat::of)), Vec::new());
    for &codec in if codecs.is_empty() { &usual } else { codecs } {
        match codec.format {
            Some(format) if !has_bounds(&format) => return Err(Error::Unfindable(codec)),
            Some(Format::Lzss(options)) => {
                let headers = [None, Some(LengthOf::Unpacked), Some(LengthOf::Packed)];
                // Pictures start with zeros far more often than with spaces.
                let fill = options.fill.or(Some(0));
                formats.extend(headers.map(|it| {
                    Format::Lzss(Lzss { header: options.header.or(it), fill, ..options })
                }));
            }
            _ => formats.extend(
                [Unit::Byte, Unit::Word].iter().flat_map(|&unit| codec.for_pixels_of(unit).format),
            ),
        }
    }
    formats.sort_unstable();
    formats.dedup();
    Ok(formats)
}
