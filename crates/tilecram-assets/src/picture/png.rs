//! PNG and APNG.

use std::io::Cursor;
use std::time::Duration;

use png::{BitDepth, BlendOp, ColorType, DisposeOp, FrameControl, Transformations};

use super::canvas::{Canvas, Disposal, Patch};
use super::{Frame, Picture, Problem, Rgba, checked_size, unpack_row};
use crate::{Grid, Size};

pub fn decode(bytes: &[u8]) -> Result<Picture, Problem> {
    Reader::new(bytes)?.next_image()
}

/// The canvas's size and the number of frames.
pub fn measure(bytes: &[u8]) -> Result<(Size, usize), Problem> {
    let reader = Reader::new(bytes)?;
    Ok((reader.size, reader.animated_frames().unwrap_or(1)))
}

pub fn frames(bytes: &[u8]) -> Result<impl FnMut() -> Result<Frame, Problem>, Problem> {
    let mut reader = Reader::new(bytes)?;
    let animated = reader.animated_frames().is_some();
    if animated && reader.png.info().frame_control.is_none() {
        // The picture for viewers without APNG is no part of this animation.
        reader.next_image()?;
    }
    let mut canvas = Canvas::new(reader.size);
    Ok(move || {
        let picture = reader.next_image()?;
        let Some(control) = reader.png.info().frame_control.filter(|_| animated) else {
            return Ok(Frame { picture, delay: None });
        };
        let shown = canvas.show(&patch(picture, &control));
        Ok(Frame { picture: Picture::Direct(shown), delay: Some(delay(&control)) })
    })
}

fn patch(picture: Picture, control: &FrameControl) -> Patch {
    Patch {
        left: control.x_offset as usize,
        top: control.y_offset as usize,
        pixels: picture.into_rgba(),
        blend: control.blend_op == BlendOp::Over,
        disposal: match control.dispose_op {
            DisposeOp::None => Disposal::Keep,
            DisposeOp::Background => Disposal::Clear,
            DisposeOp::Previous => Disposal::Restore,
        },
    }
}

fn delay(control: &FrameControl) -> Duration {
    let denominator = if control.delay_den == 0 { 100 } else { control.delay_den };
    Duration::from_secs(control.delay_num.into()) / denominator.into()
}

fn damaged(error: png::DecodingError) -> Problem {
    Problem::damaged("PNG", error)
}

struct Reader<'a> {
    png: png::Reader<Cursor<&'a [u8]>>,
    size: Size,
    buffer: Vec<u8>,
}

impl<'a> Reader<'a> {
    fn new(bytes: &'a [u8]) -> Result<Self, Problem> {
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_ignore_text_chunk(true);
        decoder.set_ignore_iccp_chunk(true);
        let header = decoder.read_header_info().map_err(damaged)?;
        let size = checked_size(header.width, header.height)?;
        if header.color_type != ColorType::Indexed {
            decoder.set_transformations(Transformations::normalize_to_color8());
        }
        let png = decoder.read_info().map_err(damaged)?;
        let length = png.output_buffer_size().ok_or(Problem::TooLarge(size))?;
        Ok(Self { png, size, buffer: vec![0; length] })
    }

    fn animated_frames(&self) -> Option<usize> {
        self.png.info().animation_control.map(|control| control.num_frames as usize)
    }

    fn next_image(&mut self) -> Result<Picture, Problem> {
        let output = self.png.next_frame(&mut self.buffer).map_err(damaged)?;
        let size = checked_size(output.width, output.height)?;
        // The library spaces an interlaced frame's rows by the canvas's width, not by the frame's.
        let stride = if self.png.info().interlaced {
            self.buffer.len() / self.size.height
        } else {
            output.line_size
        };
        let rows = self.buffer.chunks(stride).take(size.height).map(|row| &row[..output.line_size]);
        if output.color_type == ColorType::Indexed {
            let mut pixels = Vec::with_capacity(size.area());
            for row in rows {
                match output.bit_depth {
                    BitDepth::Eight => pixels.extend_from_slice(row),
                    bits => pixels.extend(unpack_row(row, bits as usize).take(size.width)),
                }
            }
            return Picture::indexed(Grid::new(size, pixels), self.palette());
        }
        let mut pixels = Vec::with_capacity(size.area());
        for row in rows {
            pixels.extend(row.chunks_exact(output.color_type.samples()).map(colour));
        }
        Ok(Picture::Direct(Grid::new(size, pixels)))
    }

    fn palette(&self) -> Vec<Rgba> {
        let info = self.png.info();
        let alphas = info.trns.as_deref().unwrap_or_default().iter().chain(std::iter::repeat(&255));
        let colours = info.palette.as_deref().unwrap_or_default().as_chunks().0.iter().take(256);
        colours.zip(alphas).map(|(&[r, g, b], &a)| Rgba::new(r, g, b, a)).collect()
    }
}

fn colour(samples: &[u8]) -> Rgba {
    match *samples {
        [grey] => Rgba::opaque(grey, grey, grey),
        [grey, a] => Rgba::new(grey, grey, grey, a),
        [r, g, b] => Rgba::opaque(r, g, b),
        _ => Rgba::new(samples[0], samples[1], samples[2], samples[3]),
    }
}

pub fn encode(picture: &Picture) -> Vec<u8> {
    let mut file = Vec::new();
    let Size { width, height } = picture.size();
    let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
    let samples = match picture {
        Picture::Indexed { pixels, palette } => {
            encoder.set_color(ColorType::Indexed);
            encoder.set_palette(palette.iter().flat_map(|entry| entry.rgb()).collect::<Vec<_>>());
            if let Some(last) = palette.iter().rposition(|entry| entry.a < 255) {
                encoder.set_trns(palette[..=last].iter().map(|entry| entry.a).collect::<Vec<_>>());
            }
            pixels.cells().to_vec()
        }
        Picture::Direct(pixels) => {
            encoder.set_color(ColorType::Rgba);
            pixels.cells().iter().flat_map(|&Rgba { r, g, b, a }| [r, g, b, a]).collect()
        }
    };
    encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(&samples).and_then(|()| writer.finish()))
        .expect("a picture with pixels can be written to memory");
    file
}
