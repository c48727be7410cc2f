//! Pictures to a bank's entries and back.

use rustc_hash::FxHashMap;
use serde::Serialize;
use tilecram_assets::picture::{Picture, Rgba};
use tilecram_assets::{Grid, Size};
use tilecram_codec::Effort;
use tilecram_codec::stream::{Extent, Format, MAX_INPUT, PackError, Rle, Unit, UnpackError};

use super::bank::{Bitmap, BitmapError};

const RLE: Format = Format::Rle(Rle::Triple, Unit::Byte);

#[derive(Debug, thiserror::Error)]
pub enum Damage {
    #[error(transparent)]
    Headers(#[from] BitmapError),
    #[error(
        "{size} pixels take {length} bytes, and its {found} are neither those nor a stream that unpacks to them"
    )]
    Rows { size: Size, length: usize, found: usize },
    #[error(transparent)]
    Stream(#[from] UnpackError),
}

/// Why a picture cannot be an entry.
#[derive(Debug, thiserror::Error)]
pub enum EntryError {
    #[error("pixel ({x}, {y}) is a 257th colour; reduce the picture to 256")]
    TooManyColours { x: usize, y: usize },
    #[error(transparent)]
    Pack(#[from] PackError),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Storage {
    Plain,
    Rle,
}

/// Nothing marks an entry as packed, so it is if it holds a stream that unpacks to exactly its rows.
pub fn storage(bitmap: &Bitmap) -> Result<Storage, Damage> {
    let length = bitmap.plain_length();
    let packed = bitmap.stream().is_some_and(|stream| {
        RLE.measure(stream, Extent::AtMost(length)).is_ok_and(|measured| measured.length == length)
    });
    if packed {
        Ok(Storage::Rle)
    } else if bitmap.body.len() == length {
        Ok(Storage::Plain)
    } else {
        Err(Damage::Rows { size: bitmap.size, length, found: bitmap.body.len() })
    }
}

pub fn unpack(bitmap: &Bitmap, storage: Storage) -> Result<Picture, Damage> {
    Ok(match (storage, bitmap.stream()) {
        (Storage::Rle, Some(stream)) => {
            bitmap.picture(&RLE.decompress(stream, Extent::Exactly(bitmap.plain_length()))?.bytes)
        }
        _ => bitmap.picture(bitmap.body),
    })
}

/// The entry's bytes, and how they are stored: plain rows that would pass for a stream have to be packed.
pub fn pack(
    pixels: &Grid<u8>,
    palette: Vec<Rgba>,
    wanted: Storage,
) -> Result<(Vec<u8>, Storage), EntryError> {
    let rows = Bitmap::rows(pixels);
    let plain = Bitmap { size: pixels.size(), palette, body: &rows };
    if wanted == Storage::Plain && matches!(storage(&plain), Ok(Storage::Plain)) {
        return Ok((plain.to_bytes(), Storage::Plain));
    }
    let body = Bitmap::packed_body(&pack_rows(&rows)?);
    Ok((Bitmap { body: &body, ..plain }.to_bytes(), Storage::Rle))
}

/// Rows may be longer than the packer takes at once. Cut where it would start a new run, they give the same stream.
fn pack_rows(mut rows: &[u8]) -> Result<Vec<u8>, PackError> {
    let mut stream = Vec::new();
    while rows.len() > MAX_INPUT {
        // If this is all one run, it is a whole number of the longest runs.
        let cut = (1..=MAX_INPUT).rfind(|&at| rows[at - 1] != rows[at]).unwrap_or(MAX_INPUT);
        stream.extend(RLE.compress(&rows[..cut], Effort::default())?);
        rows = &rows[cut..];
    }
    stream.extend(RLE.compress(rows, Effort::default())?);
    Ok(stream)
}

/// An indexed picture's own indices and palette. The colours of any other are numbered as first seen.
pub fn indexed(picture: Picture) -> Result<(Grid<u8>, Vec<Rgba>), EntryError> {
    let pixels = match picture {
        Picture::Indexed { pixels, palette } => return Ok((pixels, palette)),
        Picture::Direct(pixels) => pixels,
    };
    let (mut palette, mut known) = (Vec::new(), FxHashMap::<u32, u8>::default());
    let mut indices = Vec::with_capacity(pixels.cells().len());
    for (at, &pixel) in pixels.cells().iter().enumerate() {
        let key = u32::from_le_bytes([pixel.r, pixel.g, pixel.b, 0]);
        let index = match known.get(&key) {
            Some(&index) => index,
            None => {
                let (x, y) = (at % pixels.width(), at / pixels.width());
                let index =
                    u8::try_from(palette.len()).or(Err(EntryError::TooManyColours { x, y }))?;
                palette.push(pixel);
                known.insert(key, index);
                index
            }
        };
        indices.push(index);
    }
    Ok((Grid::new(pixels.size(), indices), palette))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plain_rows_that_would_pass_for_a_stream_are_packed() {
        let pixels = Grid::new(Size::new(8, 1), vec![3, 0, 0, 0, 7, 7, 7, 5]);
        let (bytes, stored) = pack(&pixels, vec![Rgba::BLACK; 8], Storage::Plain).unwrap();
        let bitmap = Bitmap::parse(&bytes).unwrap();
        assert_eq!((stored, storage(&bitmap).unwrap()), (Storage::Rle, Storage::Rle));
        assert_eq!(indexed(unpack(&bitmap, stored).unwrap()).unwrap().0, pixels);
    }

    #[test]
    fn a_run_across_the_packers_limit_stays_one_run() {
        let mut rows = vec![0; MAX_INPUT + 2];
        rows[MAX_INPUT - 2..].fill(1);
        assert!(pack_rows(&rows).unwrap().ends_with(&[0, 0, 0, 251, 1, 1, 1, 1]));
    }
}
