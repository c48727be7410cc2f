//! Pictures cut into the areas that share a palette, with each different area kept once.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use tilecram_assets::{Grid, Size};

use crate::Code;
use crate::painted::{Painted, units};

#[derive(Clone, Debug)]
pub struct Area {
    pub pixels: Grid<Code>,
    /// In ascending order.
    pub colours: Vec<Code>,
    /// How many places have it.
    pub count: usize,
}

#[derive(Clone, Debug)]
pub struct Areas {
    /// Those at a picture's right and bottom edges may be smaller.
    pub size: Size,
    pub distinct: Vec<Area>,
    /// For each picture, its size and which of `distinct` lies where.
    pictures: Vec<(Size, Grid<u32>)>,
}

impl Area {
    pub fn new(pixels: Grid<Code>) -> Self {
        let mut colours: Vec<_> =
            pixels.cells().chunk_by(|a, b| a == b).map(|run| run[0]).collect();
        colours.sort_unstable();
        colours.dedup();
        colours.shrink_to_fit();
        Self { pixels, colours, count: 0 }
    }

    pub fn fits(&self, palette: &[Code]) -> bool {
        self.colours.iter().all(|colour| palette.contains(colour))
    }

    /// The colours that need a place of their own in a palette.
    pub fn without(&self, backdrop: Option<Code>) -> Vec<Code> {
        self.colours.iter().copied().filter(|&colour| Some(colour) != backdrop).collect()
    }

    pub fn pixels_of(&self, colour: Code) -> usize {
        self.pixels.cells().iter().filter(|&&pixel| pixel == colour).count()
    }

    /// Each pixel's place in `palette`, which has them all.
    pub fn indices(&self, palette: &[Code]) -> Grid<u16> {
        let place = |colour| palette.iter().position(|entry| entry == colour).unwrap_or(0) as u16;
        let places: Vec<_> = self.colours.iter().map(place).collect();
        self.pixels.map(|pixel| places[self.colours.partition_point(|colour| colour < pixel)])
    }
}

impl Areas {
    pub fn cut(pictures: &[Grid<Code>], size: Size) -> Self {
        let mut numbers: FxHashMap<Vec<Code>, u32> = FxHashMap::default();
        let (mut distinct, mut key) = (Vec::<Area>::new(), Vec::new());
        let mut cut = |picture: &Grid<Code>| {
            Grid::from_fn(units(picture.size(), size), |across, down| {
                let (left, top) = (across * size.width, down * size.height);
                let width = size.width.min(picture.width() - left);
                let height = size.height.min(picture.height() - top);
                key.clear();
                for y in top..top + height {
                    key.extend(&picture.cells()[y * picture.width() + left..][..width]);
                }
                key.extend([width as u16, (width >> 16) as u16]);
                let number = numbers.get(&key).copied().unwrap_or_else(|| {
                    numbers.insert(key.clone(), distinct.len() as u32);
                    distinct.push(Area::new(picture.crop(left, top, Size::new(width, height))));
                    distinct.len() as u32 - 1
                });
                distinct[number as usize].count += 1;
                number
            })
        };
        let pictures = pictures.iter().map(|picture| (picture.size(), cut(picture))).collect();
        Self { size, distinct, pictures }
    }

    pub fn colour_sets(&self) -> BTreeSet<&[Code]> {
        self.distinct.iter().map(|area| &area.colours[..]).collect()
    }

    /// Every place in the pictures: the number of its area, its picture and its corner.
    pub fn places(&self) -> impl Iterator<Item = (usize, usize, (usize, usize))> {
        self.pictures.iter().enumerate().flat_map(move |(picture, (_, numbers))| {
            numbers.size().positions().map(move |(across, down)| {
                let number = numbers[(across, down)] as usize;
                (number, picture, (across * self.size.width, down * self.size.height))
            })
        })
    }

    /// The pictures, given a palette for each distinct area.
    pub fn paint(&self, choices: &[u8], palettes: &[Vec<Code>]) -> Vec<Painted> {
        let chosen = self.distinct.iter().zip(choices);
        let indices: Vec<_> =
            chosen.map(|(area, &choice)| area.indices(&palettes[usize::from(choice)])).collect();
        self.assemble(choices, &indices)
    }

    /// The pictures, given a palette and indices for each distinct area.
    pub fn assemble(&self, choices: &[u8], indices: &[Grid<u16>]) -> Vec<Painted> {
        let assemble = |(size, numbers): &(Size, Grid<u32>)| {
            let mut pixels = Vec::with_capacity(size.area());
            for y in 0..size.height {
                for across in 0..numbers.width() {
                    let area = &indices[numbers[(across, y / self.size.height)] as usize];
                    let start = y % self.size.height * area.width();
                    pixels.extend(&area.cells()[start..start + area.width()]);
                }
            }
            let palettes = numbers.map(|&number| choices[number as usize]);
            Painted { pixels: Grid::new(*size, pixels), palettes, area: self.size }
        };
        self.pictures.iter().map(assemble).collect()
    }
}
