//! A picture that may be in the file.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use tilecram_assets::Size;
use tilecram_codec::map::entropy::FINE_BIT;
use tilecram_codec::stream::{Format, Unit};

use super::guess::Guess;
use crate::pointer::Pointer;
use crate::slot::{Layout, Settings};
use crate::stream::SlotFormat;

/// A stream is looked for only if it unpacks to this many bytes.
pub const LENGTHS: Range<usize> = 256..(1 << 20) + 1;
/// The fewest bytes in a stream.
pub const SHORTEST: usize = 48;
/// The least evidence worth showing. Chance alone gives about as many bits as an offset has.
pub const CONVINCING: i64 = 40 * FINE_BIT;
/// For a header that leaves no doubt.
pub const CERTAIN: i64 = i64::MAX / 2;

#[derive(Clone, Debug)]
pub struct Find {
    /// All that it takes of the file, with any header.
    pub extent: Range<usize>,
    /// How much likelier it is than chance, as a logarithm in [`FINE_BIT`]s. Of two that overlap, this chooses.
    pub evidence: i64,
    /// How much of a picture it is, in the same units. This ranks them.
    pub interest: i64,
    /// Where the stream or the raw pixels start.
    pub at: usize,
    /// Nothing for raw pixels.
    pub format: Option<Format>,
    /// Unpacked.
    pub length: usize,
    pub layout: Layout,
    pub size: Size,
    /// The unpacked bytes before the pixels.
    pub skip: usize,
    pub is_tim: bool,
    /// Its offset in the file if the pixels are raw, or else in the stream; and how many colours it has.
    pub palette: Option<(usize, usize)>,
    pub room: usize,
    pub pointers: Vec<Pointer>,
}

impl Find {
    pub fn new(
        format: Option<Format>,
        extent: Range<usize>,
        evidence: i64,
        length: usize,
        guess: Guess,
    ) -> Self {
        Self {
            at: extent.start,
            room: extent.len(),
            extent,
            evidence,
            interest: evidence,
            format,
            length,
            layout: Layout::Coded(guess.layout),
            size: guess.size,
            skip: 0,
            is_tim: false,
            palette: None,
            pointers: Vec::new(),
        }
    }

    pub fn bytes(&self) -> usize {
        self.extent.end - self.at
    }

    pub fn is_raw_tiles(&self) -> bool {
        self.format.is_none() && !self.is_tim
    }

    pub fn codec(&self) -> SlotFormat {
        // A run's unit is the one that was found, whatever the layout would suggest.
        let is_direct = self.layout.coded().is_some_and(|layout| layout.is_direct());
        SlotFormat {
            format: self.format,
            fixed_unit: is_direct || matches!(self.format, Some(Format::Rle(_, Unit::Word))),
        }
    }

    pub fn settings(&self) -> Settings {
        let is_whole = self.layout.byte_length(self.size) == Ok(self.length - self.skip);
        let (palette, entries) =
            (self.palette.map(|(at, _)| at), self.layout.indexed().map(|it| 1 << it.bits));
        Settings {
            at: Some(self.at),
            size: Some(self.size),
            pixels: Some(self.layout),
            codec: Some(self.codec()),
            skip: Some(self.skip).filter(|&skip| skip > 0),
            length: Some(self.length)
                .filter(|_| !is_whole && !self.format.is_some_and(Format::has_end_marker)),
            palette_at: palette.filter(|_| self.format.is_none()),
            palette_skip: palette.filter(|_| self.format.is_some()),
            palette_size: self
                .palette
                .map(|(_, count)| count)
                .filter(|&count| Some(count) < entries),
            ..Settings::default()
        }
    }
}

/// By falling evidence, leaving out each that overlaps a better one.
pub fn best_apart<T>(mut items: Vec<T>, describe: impl Fn(&T) -> (i64, Range<usize>)) -> Vec<T> {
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
pub fn roundness(length: usize) -> i64 {
    2 * FINE_BIT * i64::from(length.trailing_zeros().min(9))
}
