//! Finds TIM files: as they are, at the start of a stream in any format, and anywhere in a stream that has been found.

use tilecram_assets::Size;
use tilecram_codec::Effort;
use tilecram_codec::map::entropy::FINE_BIT;
use tilecram_codec::stream::{Extent, Format, Lzss, MAX_INPUT, Rle};
use tilecram_gfx::PixelLayout;
use tilecram_gfx::tim::{Outline, TimError};
use tilecram_target::Chip;

use super::find::{CERTAIN, CONVINCING, Find};
use super::guess::Guess;
use super::search::Search;
use crate::disc::PAYLOAD;
use crate::slot::Layout;

const CHUNK: usize = 1 << 20;
const ID: u8 = 0x10;
/// The most bytes that a format puts before its first literal.
const LONGEST_LEAD: usize = 5;
/// The id, the flags and a block's header.
const OPENING: usize = 20;
/// The bytes of a doubtful picture that are looked at.
const SAMPLE: usize = 1 << 14;
/// Runs and literals can hide a header whole, so it may be read both ways. A stream that wastes more than this many bytes
/// in a thousand is the less likely reading.
const WASTE: i64 = 30;

pub fn find(search: &Search) -> Vec<Find> {
    let file = search.file;
    if search.header.is_some_and(|header| !matches!(header.chip, Chip::Ps1 | Chip::None)) {
        return Vec::new();
    }
    search.in_chunks("TIM pictures", CHUNK, |chunk| {
        // A packer leaves the zero after the id as a literal too, or as the value of a run.
        let ids = chunk
            .filter(|&at| file[at] == ID && file[at + 1..].iter().take(3).any(|&byte| byte == 0));
        let mut finds = Vec::new();
        for id in ids {
            finds.extend(raw(file, id));
            for start in
                (id.saturating_sub(LONGEST_LEAD)..=id).filter(|start| start % search.alignment == 0)
            {
                let formats = search
                    .formats
                    .iter()
                    .filter(|&&format| id - start == lead(format, &file[start..]));
                finds.extend(formats.filter_map(|&format| packed(file, start, format)));
            }
        }
        finds
    })
}

/// How many bytes of a stream come before its first literal.
fn lead(format: Format, stream: &[u8]) -> usize {
    match format {
        Format::Aplib | Format::Zx7 | Format::Rle(Rle::Pairs, _) => 0,
        Format::Kosinski => 2,
        Format::Lz77(_) | Format::Lzss(Lzss { header: Some(_), .. }) => LONGEST_LEAD,
        Format::Lzo1x => 1 + usize::from(stream[0] == 0),
        _ => 1,
    }
}

fn raw(file: &[u8], start: usize) -> Option<Find> {
    let outline = whole(&file[start..])?;
    let mut find = pictured(&outline, 0, None);
    (find.at, find.length, find.skip) = (start + outline.pixels.start, outline.pixels.len(), 0);
    find.palette = find.palette.map(|(at, count)| (start + at, count));
    (find.extent, find.room) = (start..start + outline.pixels.end, find.length);
    find.evidence = CERTAIN - WASTE;
    // Tables of small numbers pass for a header whose lengths are wrong, but seldom start a file.
    if !outline.has_right_lengths && !start.is_multiple_of(PAYLOAD) {
        (find.evidence, find.interest) = (CONVINCING, gain(&outline, &file[start..]));
    }
    Some(find)
}

/// The stream at `start`, if it opens with a TIM file.
fn packed(file: &[u8], start: usize, format: Format) -> Option<Find> {
    let stream = &file[start..];
    let outline = match Outline::parse(&format.preview(stream, OPENING).bytes) {
        Err(TimError::CutShort(at)) if at > 8 => {
            Outline::parse(&format.preview(stream, at + OPENING).bytes)
        }
        outline => outline,
    };
    let end = outline.ok()?.pixels.end;
    // A file may have been padded to a word.
    let extents = match format.has_end_marker() {
        true => [Extent::AtMost(MAX_INPUT); 2],
        false => [end, end.next_multiple_of(4)].map(Extent::Exactly),
    };
    let unpacked = extents.into_iter().find_map(|extent| format.decompress(stream, extent).ok())?;
    let (outline, bytes) = (whole(&unpacked.bytes)?, unpacked.consumed);
    let mut find = pictured(&outline, 0, Some(format));
    (find.at, find.extent, find.length) = (start, start..start + bytes, unpacked.bytes.len());
    if !format.has_end_marker() {
        let wasted =
            bytes.saturating_sub(format.compress(&unpacked.bytes, Effort::LEAST).ok()?.len());
        find.evidence -= 1 + (1000 * wasted / bytes) as i64;
    }
    Some(find).filter(|find| find.evidence > CERTAIN - 10 * WASTE)
}

/// The TIM files in the `data` of a stream.
pub fn within(stream: &Find, data: &[u8]) -> Vec<Find> {
    let (mut finds, mut at) = (Vec::new(), 0);
    while let Some(start) = (at..data.len()).find(|&start| data[start] == ID) {
        let outline =
            whole(&data[start..]).filter(|outline| outline.has_right_lengths || start == 0);
        at = start + outline.as_ref().map_or(1, |outline| outline.pixels.end);
        finds.extend(outline.map(|outline| {
            let Find { at, length, .. } = *stream;
            Find {
                at,
                length,
                extent: stream.extent.clone(),
                ..pictured(&outline, start, stream.format)
            }
        }));
    }
    finds
}

/// The file at the start of `bytes`, if all of it is there. If its lengths are wrong, its pixels must make a picture.
fn whole(bytes: &[u8]) -> Option<Outline> {
    let outline = Outline::parse(bytes).ok().filter(|outline| outline.pixels.end <= bytes.len())?;
    (outline.has_right_lengths || gain(&outline, bytes) > 0).then_some(outline)
}

/// The bits by which the first rows are more like a picture than like noise.
fn gain(outline: &Outline, bytes: &[u8]) -> i64 {
    let row = outline.pixels.len() / outline.size.height;
    let sample = &bytes[outline.pixels.start..][..outline.pixels.len().min(SAMPLE / row * row)];
    let layout = outline.layout.unwrap_or(PixelLayout::PS1_8);
    let guess = Guess { layout, size: Size::new(8 * row / layout.bits, outline.size.height) };
    let cost = guess.cost(sample).filter(|_| outline.size.height >= 8 && row >= 8);
    cost.map_or(0, |cost| 7 * FINE_BIT * sample.len() as i64 - cost)
}

/// A find for the file that is at `start` in some unpacked bytes, whose own place is left to fill in.
fn pictured(outline: &Outline, start: usize, format: Option<Format>) -> Find {
    // Rows of 24-bit pixels may end with a spare halfword, and can then be edited only as halfwords.
    let is_rgb = outline.layout.is_none()
        && Layout::Ps1Rgb.byte_length(outline.size) == Ok(outline.pixels.len());
    let layout = outline.layout.unwrap_or(PixelLayout::PS1_15);
    let width = 8 * outline.pixels.len() / outline.size.height / layout.bits;
    let guess = Guess { layout, size: Size::new(width, outline.size.height) };
    let find = Find::new(format, 0..0, CERTAIN, outline.pixels.end, guess);
    let palette = outline.palette.clone().filter(|_| !layout.is_direct());
    Find {
        layout: if is_rgb { Layout::Ps1Rgb } else { find.layout },
        size: if is_rgb { outline.size } else { find.size },
        skip: start + outline.pixels.start,
        is_tim: true,
        palette: palette
            .map(|range| (start + range.start, (range.len() / 2).min(1 << layout.bits))),
        ..find
    }
}
