//! Binaries with pictures planted among the other things that a ROM holds. The scan's test and benchmark share them.

use fastrand::Rng;
use serde_json::Value;
use tilecram_assets::picture::{Picture, Rgba};
use tilecram_assets::{Grid, Size};
use tilecram_codec::Effort;
use tilecram_codec::stream::{Format, Rle, Unit};
use tilecram_gfx::PixelLayout;
use tilecram_gfx::tim::{Block, Tim};
use tilecram_testkit::{Disk, repository};

const LAYOUTS: [PixelLayout; 8] = [
    PixelLayout::GB,
    PixelLayout::NES,
    PixelLayout::SNES_4,
    PixelLayout::MD,
    PixelLayout::GBA_4,
    PixelLayout::PS1_4,
    PixelLayout::PS1_8,
    PixelLayout::PS1_15,
];

#[derive(Debug)]
pub struct Planted {
    pub at: usize,
    pub bytes: usize,
    /// Nothing for a TIM picture.
    pub format: Option<Format>,
    pub layout: PixelLayout,
    pub size: Size,
}

impl Planted {
    /// Whether a find of `rom scan --json` is in this codec, and covers most of this stream.
    pub fn is_near(&self, find: &Value) -> bool {
        let (at, bytes) =
            (find["at"].as_u64().unwrap() as usize, find["bytes"].as_u64().unwrap() as usize);
        let shared = (at + bytes).min(self.at + self.bytes).saturating_sub(at.max(self.at));
        find["codec"].as_str().unwrap().parse().ok() == self.format
            && find["tim"] == self.format.is_none()
            && 2 * shared > self.bytes.max(bytes)
    }

    pub fn is_exactly(&self, find: &Value) -> bool {
        self.is_near(find) && find["at"] == self.at && find["bytes"] == self.bytes
    }

    /// Whether the find is exact, and its layout and width are right too.
    pub fn is_pictured(&self, find: &Value) -> bool {
        self.is_exactly(find)
            && find["pixels"] == self.layout.name
            && find["size"]["width"] == self.size.width
    }
}

/// A file of `length` bytes with `each` pictures as TIM, and in every format that a scan looks for.
pub fn binary(seed: u64, length: usize, each: usize) -> (Vec<u8>, Vec<Planted>) {
    let mut random = Rng::with_seed(seed);
    let Ok(Picture::Indexed { pixels: art, .. }) =
        Picture::read(&Disk, &repository("examples/sample/tiles.png"))
    else {
        panic!("the sample game's tiles are indexed")
    };
    let mut file = Vec::new();
    while file.len() < length {
        file.extend(filler(&mut random, &art));
    }
    file.truncate(length);

    let is_sought =
        |format: &Format| !matches!(format, Format::Rle(Rle::Escape(_) | Rle::Triple, _));
    let sought = Format::ALL.into_iter().filter(is_sought);
    let formats = Vec::from_iter(sought.map(Some).chain([None])).repeat(each);
    let share = length / formats.len().max(1);
    let plant = |(index, format): (usize, Option<Format>)| loop {
        let layouts = match format {
            None => &LAYOUTS[5..],
            Some(Format::Pb16) => &[PixelLayout::GB, PixelLayout::SNES_4],
            Some(Format::PsGaiden) => &[PixelLayout::SMS],
            Some(Format::Nemesis) => &[PixelLayout::MD],
            Some(Format::Konami) => &LAYOUTS[..2],
            Some(Format::Lzss(_)) => &LAYOUTS[..5],
            Some(_) => &LAYOUTS,
        };
        let layout = layouts[random.usize(..layouts.len())];
        let size = Size::new(8 * random.usize(6..=32), 8 * random.usize(3..=16));
        let data = layout.encode(&drawing(&mut random, &art, layout, size)).unwrap();
        let unit = if layout.is_direct() { Unit::Word } else { Unit::Byte };
        let format = format.map(|format| format.with_unit(unit).unwrap_or(format));
        let (stored, bytes) = match format {
            Some(format) => format
                .compress(&data, Effort::LEAST)
                .map(|stream| (stream.clone(), stream.len()))
                .unwrap(),
            None => (tim(layout, size, &data), data.len()),
        };
        // No game packs a picture that would grow.
        if stored.len() < share && (format.is_none() || bytes < data.len()) {
            let start = index * share + random.usize(..share - stored.len());
            file[start..][..stored.len()].copy_from_slice(&stored);
            break Planted { at: start + stored.len() - bytes, bytes, format, layout, size };
        }
    };
    let planted = formats.into_iter().enumerate().map(plant).collect();
    (file, planted)
}

/// Discs, and pieces of the sample game's art, on a plain ground.
fn drawing(random: &mut Rng, art: &Grid<u8>, layout: PixelLayout, size: Size) -> Grid<u16> {
    let ink = |random: &mut Rng| match layout.is_direct() {
        true => layout.colours.encode(Rgba::hex(random.u32(..))),
        false => random.u16(..1 << layout.bits),
    };
    let mut pixels = Grid::filled(size, ink(random));
    for _ in 0..2 + size.area() / 1000 {
        let inks = [(); 4].map(|()| ink(random));
        let (left, top, side) =
            (random.usize(..size.width), random.usize(..size.height), random.usize(12..40));
        let piece = art.crop(
            random.usize(..art.width() - side),
            random.usize(..art.height() - side),
            Size::new(side, side),
        );
        let is_disc = random.bool();
        for (x, y) in piece.size().positions() {
            let place = ((left + x) % size.width, (top + y) % size.height);
            let distance = (2 * x).abs_diff(side).pow(2) + (2 * y).abs_diff(side).pow(2);
            match is_disc {
                true if distance < side * side => {
                    pixels[place] = inks[2 * distance / (side * side)]
                }
                false if piece[(x, y)] > 0 => pixels[place] = inks[usize::from(piece[(x, y)]) % 4],
                _ => {}
            }
        }
    }
    pixels
}

fn tim(layout: PixelLayout, size: Size, data: &[u8]) -> Vec<u8> {
    let block = |size, data| Block { x: 0, y: 0, size, data };
    let colours = Vec::from_iter(
        (1..=256u16).flat_map(|index| (index.wrapping_mul(7919) & 0x7FFF).to_le_bytes()),
    );
    let palettes = (!layout.is_direct())
        .then(|| block(Size::new(1 << layout.bits, 1), &colours[..2 << layout.bits]));
    Tim {
        layout,
        palettes,
        pixels: block(Size::new(size.width * layout.bits / 16, size.height), data),
    }
    .to_bytes()
}

/// Noise, padding, text, code, pointers, sound, a map or raw tiles.
fn filler(random: &mut Rng, art: &Grid<u8>) -> Vec<u8> {
    let length = random.usize(500..8000);
    let mut walk = random.u16(..);
    let excerpt = |random: &mut Rng, path| {
        let bytes = std::fs::read(repository(path)).unwrap();
        bytes[random.usize(..bytes.len())..].iter().copied().take(length).collect()
    };
    match random.u8(..8) {
        0 => (0..length).map(|_| random.u8(..)).collect(),
        1 => vec![if random.bool() { 0 } else { 0xFF }; length],
        2 => excerpt(random, "LICENSE-APACHE"),
        3 => {
            // Some instructions are far commoner than others, and operands are mostly small.
            let opcodes = [(); 64].map(|()| random.u8(..));
            let instruction = |_| {
                let bytes = [
                    opcodes[random.usize(..64) >> random.u8(..4)],
                    random.u8(..) >> random.u8(..8),
                    0xC0,
                ];
                bytes[..random.usize(1..=3)].to_vec()
            };
            (0..length / 2).flat_map(instruction).collect()
        }
        4 => (0..length / 8)
            .flat_map(|_| {
                walk = walk.wrapping_add(random.u16(1..40));
                walk.to_le_bytes()
            })
            .collect(),
        5 => (0..length)
            .map(|_| {
                walk = walk.wrapping_add_signed(random.i16(-2000..=2000));
                (walk >> 8) as u8
            })
            .collect(),
        6 => (0..length / 3)
            .flat_map(|_| {
                vec![random.u8(..40) >> random.u8(..3); 1 + (random.usize(..12) >> random.u8(..4))]
            })
            .collect(),
        _ => {
            let layout = LAYOUTS[random.usize(..5)];
            layout.encode(&drawing(random, art, layout, Size::new(128, 64))).unwrap()
        }
    }
}
