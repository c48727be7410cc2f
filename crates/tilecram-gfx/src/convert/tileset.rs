//! Draws pictures with the tiles of a sheet.

use rustc_hash::FxHashMap;
use tilecram_assets::Grid;
use tilecram_assets::picture::{Picture, Rgba};

use super::prepare::{Job, pad};
use super::transparency::Transparency;
use super::{Conversion, priority};
use crate::areas::{Area, Areas};
use crate::colours::{ColourMap, Histogram, Looks};
use crate::components::PictureInfo;
use crate::layout::TILE;
use crate::misfit::{Misfit, Problem, counted};
use crate::painted::units;
use crate::tiles::{Cell, Flip, Tiling};
use crate::{Body, Code, Error, Mode, Options, Source, Warning};

/// A sheet, converted as it would be alone with its tiles kept.
pub struct Tileset {
    sheet: Source,
    options: Options,
    conversion: Conversion,
    transparency: Transparency,
    colour_map: ColourMap,
    machine_looks: Looks,
    /// The palette that the sheet's indices name, if they are kept.
    kept: Option<Vec<Rgba>>,
}

/// For the colours of a cell, the ways to show it: at most one in each palette, and the best first.
type Catalogue = FxHashMap<Vec<Code>, Vec<Cell>>;

impl Tileset {
    pub fn new(sheet: &Source, options: &Options) -> Result<Self, Error> {
        if options.mode.is_some_and(|mode| mode != Mode::Tiles) || options.lossy.is_some() {
            return Err(Error::Options(
                "a tileset is for exact maps, not for bitmaps, sprites or --lossy".into(),
            ));
        }
        let (options, sources) =
            (Options { keep_tiles: true, ..options.clone() }, std::slice::from_ref(sheet));
        let job = Job::new(sources, &options)?;
        let conversion = job.run(sources)?;
        let Job { transparency, colour_map, machine_looks, kept, .. } = job;
        Ok(Self {
            sheet: sheet.clone(),
            options,
            conversion,
            transparency,
            colour_map,
            machine_looks,
            kept,
        })
    }

    /// The sheet's tiles and palettes, with a map for each picture.
    pub fn convert(self, sources: &[Source]) -> Result<Conversion, Error> {
        let format = self.conversion.format;
        let mut pictures: Vec<_> = sources.iter().map(|source| source.picture.clone()).collect();
        let mut warnings = self.conversion.notes.warnings.clone();
        warnings.retain(|warning| !matches!(warning, Warning::PastMap { .. }));
        let priority = priority::take(&mut pictures, sources, &format, false, &mut warnings)?;
        let pictures = pictures.into_iter().zip(sources).map(|(picture, source)| {
            pad(self.recoloured(picture), &source.name, TILE, &self.options)
        });
        let pictures = pictures.collect::<Result<Vec<_>, _>>()?;
        let histogram = Histogram::of(&pictures, format.colours);
        let colour_map =
            ColourMap::new(&histogram, self.machine_looks.clone()).agreeing_with(&self.colour_map);
        let expected: Vec<_> = pictures.iter().map(|picture| colour_map.codes(picture)).collect();
        let maps = self.maps(&expected).map_err(|misfit| misfit.of(sources))?;

        let mut conversion = self.conversion;
        let drawn =
            histogram.ranked().into_iter().rev().map(|colour| (colour_map.code(colour), colour));
        conversion.looks.drawn.extend(drawn);
        conversion.looks.drawn.retain(|&code, colour| format.colours.decode(code) != *colour);
        let description = &mut conversion.description;
        description.pictures =
            sources.iter().map(|source| PictureInfo::new(source.picture.size())).collect();
        (description.arrangement, description.numbered_by_place) = (None, false);
        description.set_colours(&conversion.looks);
        conversion.body = Body::Tiles(Tiling { tiles: conversion.tiles().to_vec(), maps });
        (conversion.expected, conversion.hints.priority) = (expected, priority);
        let notes = &mut conversion.notes;
        notes.merged.extend(
            colour_map.merged.into_iter().filter(|pair| !self.colour_map.merged.contains(pair)),
        );
        notes.translucent += histogram.translucent;
        notes.warnings = warnings;
        Ok(conversion)
    }

    /// With the same changes of colour as the sheet had.
    fn recoloured(&self, mut picture: Picture) -> Picture {
        let mut transparency = self.transparency;
        if let (Some(kept), Picture::Indexed { palette: sheet, .. }) =
            (&self.kept, &self.sheet.picture)
        {
            transparency.backdrop = kept.first().copied();
            if let Picture::Indexed { palette, .. } = &mut picture
                && palette.iter().zip(sheet).all(|(own, sheets)| own.rgb() == sheets.rgb())
            {
                palette.iter_mut().zip(kept).for_each(|(colour, &kept)| *colour = kept);
            }
        }
        transparency.apply(std::slice::from_mut(&mut picture));
        picture
    }

    /// The sheet's own cells, by tile.
    fn cells(&self) -> Vec<Cell> {
        let Body::Tiles(tiling) = &self.conversion.body else { return Vec::new() };
        let mut cells = tiling.maps[0].cells().to_vec();
        cells.sort_by_key(|cell| cell.tile);
        cells
    }

    fn colours(&self, cell: Cell, palettes: &[Vec<Code>]) -> Vec<Code> {
        let tile = cell.flip.apply(&self.conversion.tiles()[cell.tile as usize]);
        tile.iter().map(|&index| palettes[usize::from(cell.palette)][usize::from(index)]).collect()
    }

    /// A tile as the sheet shows it is best, then one flipped, and then one in another palette.
    fn catalogue(&self, palettes: &[Vec<Code>]) -> Catalogue {
        let (format, mut own) = (&self.conversion.format, self.cells());
        own.retain(|cell| (cell.tile as usize) < format.tiles);
        let mut ways: Vec<_> = Flip::all(format.flips)
            .flat_map(|flip| own.iter().map(move |&cell| Cell { flip, ..cell }))
            .collect();
        let recoloured = ways.iter().flat_map(|&cell| {
            (0..palettes.len() as u8).map(move |palette| Cell { palette, ..cell })
        });
        // A palette that shows two of a tile's indices alike would let it pass for another tile.
        let count = |cell| Area::new(Grid::new(TILE, self.colours(cell, palettes))).colours.len();
        let counts: FxHashMap<_, _> = own.iter().map(|&cell| (cell.tile, count(cell))).collect();
        let recoloured: Vec<_> =
            recoloured.filter(|&cell| count(cell) >= counts[&cell.tile]).collect();
        ways.extend(recoloured);
        let mut catalogue = Catalogue::default();
        for cell in ways {
            let known = catalogue.entry(self.colours(cell, palettes)).or_default();
            if known.iter().all(|other| other.palette != cell.palette) {
                known.push(cell);
            }
        }
        catalogue
    }

    fn maps(&self, pictures: &[Grid<Code>]) -> Result<Vec<Grid<Cell>>, Misfit> {
        let (format, palettes) = (&self.conversion.format, self.conversion.palettes.shown());
        let catalogue = self.catalogue(&palettes);
        let problem = || Problem::NotInTileset(self.sheet.name.clone());
        let cells = Areas::cut(pictures, TILE);
        let is_lacking = |cell: usize| !catalogue.contains_key(cells.distinct[cell].pixels.cells());
        if (0..cells.distinct.len()).any(is_lacking) {
            return Err(self.lacking(problem(), &cells, is_lacking, &palettes));
        }
        let areas = Areas::cut(pictures, format.area);
        let found: Vec<_> =
            areas.distinct.iter().map(|area| in_one_palette(&area.pixels, &catalogue)).collect();
        if found.contains(&None) {
            let describe = |area: usize| {
                (
                    areas.distinct[area].pixels[(0, 0)],
                    format!(
                        "it has each tile of these {} pixels, but not in one palette",
                        format.area
                    ),
                )
            };
            return Err(Misfit::in_areas(
                problem(),
                &areas,
                |area| found[area].is_none(),
                describe,
            ));
        }
        let mut maps: Vec<_> = pictures
            .iter()
            .map(|picture| Grid::filled(units(picture.size(), TILE), Cell::default()))
            .collect();
        for (area, picture, (left, top)) in areas.places() {
            if let Some(cells) = &found[area] {
                cells
                    .size()
                    .positions()
                    .for_each(|(x, y)| maps[picture][(left / 8 + x, top / 8 + y)] = cells[(x, y)]);
            }
        }
        Ok(maps)
    }

    /// Says which tile each cell is most like, and points at a pixel that differs.
    fn lacking(
        &self,
        problem: Problem,
        cells: &Areas,
        is_lacking: impl Fn(usize) -> bool,
        palettes: &[Vec<Code>],
    ) -> Misfit {
        let own = self.cells();
        let nearest = |cell: usize| {
            let wanted = cells.distinct[cell].pixels.cells();
            let differences = own.iter().map(|&other| {
                let colours = self.colours(other, palettes);
                let mut differing = (0..wanted.len()).filter(|&at| wanted[at] != colours[at]);
                (differing.clone().count(), other.tile, differing.next().unwrap_or(0))
            });
            differences.min().unwrap_or_default()
        };
        Misfit::at_pixels(problem, cells, is_lacking, |cell| {
            let (count, tile, at) = nearest(cell);
            let note = match count {
                0 => format!(
                    "it is tile {tile}, but a map can name only {}",
                    self.conversion.format.tiles
                ),
                _ => format!("it is {} from tile {tile}", counted(count, "pixel")),
            };
            (at, note)
        })
    }
}

/// The cells of an area, all in the first palette that has a way to show each of them.
fn in_one_palette(area: &Grid<Code>, catalogue: &Catalogue) -> Option<Grid<Cell>> {
    let size = units(area.size(), TILE);
    let ways = size.positions().map(|(x, y)| catalogue.get(area.crop(8 * x, 8 * y, TILE).cells()));
    let ways: Vec<_> = ways.collect::<Option<_>>()?;
    let in_palette = |first: &Cell| -> Option<Vec<Cell>> {
        ways.iter()
            .map(|ways| ways.iter().copied().find(|cell| cell.palette == first.palette))
            .collect()
    };
    ways[0].iter().find_map(in_palette).map(|cells| Grid::new(size, cells))
}
