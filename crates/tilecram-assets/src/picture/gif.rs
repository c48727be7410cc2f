//! GIF.

use std::num::NonZeroU64;
use std::time::Duration;

use gif::{DecodeOptions, Decoder, DisposalMethod, MemoryLimit};

use super::canvas::{Canvas, Disposal, Patch};
use super::{Frame, MAX_FRAMES, MAX_PIXELS, Picture, Problem, Rgba, checked_size};
use crate::{Grid, Size};

/// The first frame, with its indices.
pub fn decode(bytes: &[u8]) -> Result<Picture, Problem> {
    let (mut decoder, size) = open(bytes, DecodeOptions::new())?;
    let (header, picture) = next_image(&mut decoder)?;
    if (header.left, header.top, picture.size()) == (0, 0, size) {
        return Ok(picture);
    }
    let (Picture::Indexed { pixels, palette }, Some(clear)) = (&picture, header.transparent) else {
        return Ok(Picture::Direct(Canvas::new(size).show(&patch(&header, picture))));
    };
    let index = |x: usize, y: usize| {
        pixels.get(x.checked_sub(header.left.into())?, y.checked_sub(header.top.into())?).copied()
    };
    Picture::indexed(Grid::from_fn(size, |x, y| index(x, y).unwrap_or(clear)), palette.clone())
}

/// The canvas's size and the number of frames, counted to just past the limit.
pub fn measure(bytes: &[u8]) -> Result<(Size, usize), Problem> {
    let mut options = DecodeOptions::new();
    options.skip_frame_decoding(true);
    let (mut decoder, size) = open(bytes, options)?;
    let mut count = 0;
    while count <= MAX_FRAMES && decoder.read_next_frame().map_err(damaged)?.is_some() {
        count += 1;
    }
    Ok((size, count))
}

pub fn frames(bytes: &[u8]) -> Result<impl FnMut() -> Result<Frame, Problem>, Problem> {
    let (mut decoder, size) = open(bytes, DecodeOptions::new())?;
    let mut canvas = Canvas::new(size);
    Ok(move || {
        let (header, picture) = next_image(&mut decoder)?;
        // Editors write 0 when they have no delay to state.
        let delay = (header.delay > 0).then(|| Duration::from_millis(10) * header.delay.into());
        Ok(Frame { picture: Picture::Direct(canvas.show(&patch(&header, picture))), delay })
    })
}

fn damaged(error: impl std::fmt::Display) -> Problem {
    Problem::damaged("GIF", error)
}

fn open(bytes: &[u8], mut options: DecodeOptions) -> Result<(Decoder<&[u8]>, Size), Problem> {
    const LIMIT: NonZeroU64 = NonZeroU64::new(MAX_PIXELS as u64).unwrap();
    options.set_memory_limit(MemoryLimit::Bytes(LIMIT));
    let decoder = options.read_info(bytes).map_err(damaged)?;
    let size = checked_size(decoder.width(), decoder.height())?;
    Ok((decoder, size))
}

fn next_image(decoder: &mut Decoder<&[u8]>) -> Result<(gif::Frame<'static>, Picture), Problem> {
    let header = decoder.next_frame_info().map_err(damaged)?.cloned();
    let header = header.ok_or_else(|| damaged("it has no picture"))?;
    let size = checked_size(header.width, header.height)?;
    let colours = decoder.palette().map_err(damaged)?.as_chunks().0;
    let mut palette: Vec<_> = colours.iter().map(|&[r, g, b]| Rgba::opaque(r, g, b)).collect();
    if let Some(clear) = header.transparent.map(usize::from) {
        // Optimisers use an index past the palette's end, so as not to give up a colour.
        palette.resize(palette.len().max(clear + 1), Rgba::BLACK);
        palette[clear].a = 0;
    }
    let mut pixels = vec![0; size.area()];
    decoder.read_into_buffer(&mut pixels).map_err(damaged)?;
    Ok((header, Picture::indexed(Grid::new(size, pixels), palette)?))
}

fn patch(header: &gif::Frame<'_>, picture: Picture) -> Patch {
    Patch {
        left: header.left.into(),
        top: header.top.into(),
        pixels: picture.into_rgba(),
        blend: true,
        disposal: match header.dispose {
            DisposalMethod::Any | DisposalMethod::Keep => Disposal::Keep,
            // As every browser does, whatever background colour the file names.
            DisposalMethod::Background => Disposal::Clear,
            DisposalMethod::Previous => Disposal::Restore,
        },
    }
}
