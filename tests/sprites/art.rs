//! Figures for the tests, and Aseprite files of them.

use crate::*;

/// Every machine has these, or colours near enough to tell apart.
pub const COLOURS: [Rgba; 6] = [
    Rgba::WHITE,
    Rgba::hex(0xFF0000),
    Rgba::hex(0x0000FF),
    Rgba::hex(0x00FF00),
    Rgba::hex(0xFFFF00),
    Rgba::BLACK,
];

/// A speckled blob that has no symmetry, somewhere in the frame.
pub fn figure(seed: u64, size: Size, colours: &[Rgba]) -> Art {
    let mut rng = fastrand::Rng::with_seed(seed);
    let (width, height) = (size.width as i32, size.height as i32);
    let mut disc =
        || (rng.i32(1..width), rng.i32(1..height), rng.i32(2..=2.max(width.min(height) / 3)));
    let discs = [disc(), disc(), (width / 2, height / 2, width.min(height) / 4)];
    Grid::from_fn(size, |x, y| {
        let is_in = |&(left, top, radius): &(i32, i32, i32)| {
            (x as i32 - left).pow(2) + (y as i32 - top).pow(2) <= radius.pow(2)
        };
        if x + y > 0 && discs.iter().any(is_in) {
            colours[rng.u32(..colours.len() as u32) as usize]
        } else {
            Rgba::CLEAR
        }
    })
}

pub fn figures(count: u64, size: Size, colours: &[Rgba]) -> Vec<Art> {
    (0..count).map(|seed| figure(seed, size, colours)).collect()
}

pub fn sheet(frames: &[Art]) -> Art {
    let Size { width, height } = frames[0].size();
    Grid::from_fn(Size::new(width * frames.len(), height), |x, y| frames[x / width][(x % width, y)])
}

pub fn mirrored(art: &Art) -> Art {
    Grid::from_fn(art.size(), |x, y| art[(art.width() - 1 - x, y)])
}

fn words(numbers: &[usize]) -> Vec<u8> {
    numbers.iter().flat_map(|&number| (number as u16).to_le_bytes()).collect()
}

fn longs(numbers: &[i32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

fn text(name: &str) -> Vec<u8> {
    [words(&[name.len()]), name.into()].concat()
}

/// With its length before it.
fn block(parts: &[Vec<u8>]) -> Vec<u8> {
    [longs(&[4 + parts.concat().len() as i32]), parts.concat()].concat()
}

/// A chunk of one tag. The directions are numbered as in source.
pub fn tag(name: &str, (first, last): (usize, usize), direction: u8) -> Vec<u8> {
    block(&[words(&[0x2018, 1, 0, 0, 0, 0, first, last]), vec![direction], vec![0; 12], text(name)])
}

/// Each key is a frame, x, y, width and height, and then a pivot if all have one.
pub fn slice(name: &str, keys: &[&[i32]]) -> Vec<u8> {
    let flags = if keys[0].len() > 5 { 2 } else { 0 };
    block(&[
        words(&[0x2022]),
        longs(&[keys.len() as i32, flags, 0]),
        text(name),
        longs(&keys.concat()),
    ])
}

/// `delays` are in milliseconds.
pub fn aseprite(frames: &[Art], delays: &[usize], chunks: &[Vec<u8>]) -> Vec<u8> {
    let Size { width, height } = frames[0].size();
    let layer = block(&[words(&[0x2004, 1, 0, 0, 0, 0, 0, 255, 0]), text("art")]);
    let mut header = words(&[0xA5E0, frames.len(), width, height, 32, 1, 0]);
    header.resize(124, 0);
    let frame = |(number, art): (usize, &Art)| {
        let pixels = art.cells().iter().flat_map(|pixel| [pixel.r, pixel.g, pixel.b, pixel.a]);
        let cel = block(&[
            words(&[0x2005, 0, 0, 0]),
            vec![255],
            vec![0; 9],
            words(&[width, height]),
            pixels.collect(),
        ]);
        let all = if number == 0 { [&[layer.clone(), cel], chunks].concat() } else { vec![cel] };
        block(&[words(&[0xF1FA, all.len(), delays[number], 0, all.len(), 0]), all.concat()])
    };
    block(&[header, frames.iter().enumerate().flat_map(frame).collect()])
}
