//! Converts the art of each kind of cell for the machine.

use std::collections::{BTreeMap, BTreeSet};

use tilecram_assets::level::Tile;
use tilecram_assets::picture::{Picture, Rgba};
use tilecram_assets::{Grid, Size};
use tilecram_gfx::{Body, Conversion, Options, Source, convert};

use super::inventory::{Area, Cell, Inventory};
use super::numbering::Numbering;
use crate::draw::{Kind, suits_any_palette};
use crate::map::art::Art;

pub struct Converted {
    pub conversion: Conversion,
    pub numbering: Numbering,
    /// By number.
    pub kinds: Vec<Option<Kind>>,
    /// The numbers of each area's cells, if cells share palettes.
    pub areas: BTreeMap<Area, [u16; 4]>,
}

/// The pictures that are converted: one for each kind of cell or, if cells share palettes, for each area.
#[derive(Debug)]
pub struct Pictures(pub Vec<Grid<Cell>>);

impl Pictures {
    pub fn new(inventory: &Inventory, numbering: &Numbering) -> Self {
        if inventory.areas.is_empty() {
            return Self(
                numbering.kinds.values().map(|&cell| Grid::filled(Size::new(1, 1), cell)).collect(),
            );
        }
        let is_unused = |cell: &&Cell| !inventory.cells.contains(cell);
        let alone = numbering.numbers.keys().filter(is_unused).map(|&cell| [cell; 4]);
        Self(
            inventory
                .areas
                .iter()
                .copied()
                .chain(alone)
                .map(|area| Grid::new(Size::new(2, 2), area.into()))
                .collect(),
        )
    }

    pub fn convert(
        &self,
        art: &Art,
        numbering: Numbering,
        options: &Options,
    ) -> Result<Converted, tilecram_gfx::Error> {
        let source = |cells: &Grid<Cell>| {
            let shown: Grid<Option<Tile>> = cells.map(|&cell| numbering.shown(cell));
            let picture = art.draw(&shown).expect("the sheets have been read, and a cell is small");
            Source { name: "the tileset".into(), picture, frame: None }
        };
        let mut sources = Vec::from_iter(self.0.iter().map(source));
        if options.backdrop.is_none()
            && let Some(colour) = empty_colour(art, &numbering)
        {
            for source in &mut sources {
                if let Picture::Direct(pixels) = &mut source.picture {
                    pixels
                        .cells_mut()
                        .iter_mut()
                        .filter(|it| it.is_clear())
                        .for_each(|it| *it = colour);
                }
            }
        }
        let conversion = convert(&sources, options)?;
        let mut converted =
            Converted { conversion, numbering, kinds: Vec::new(), areas: BTreeMap::new() };
        let kinds = match self.0[0].width() {
            1 => (converted.numbering.kinds.keys().zip(0..))
                .map(|(&number, picture)| (number, Kind { picture, corner: (0, 0) }))
                .collect(),
            _ => self.by_palette(&mut converted),
        };
        converted.kinds = (0..converted.numbering.count() as u16)
            .map(|number| kinds.get(&number).copied())
            .collect();
        Ok(converted)
    }

    /// A cell that is drawn in several palettes becomes a kind for each. The one in most areas keeps the number.
    fn by_palette(&self, converted: &mut Converted) -> BTreeMap<u16, Kind> {
        let Converted { conversion, numbering, areas, .. } = converted;
        let Body::Tiles(tiling) = &conversion.body else {
            unreachable!("cells are converted to tiles")
        };
        let mut variants = BTreeMap::<u16, BTreeMap<_, Vec<Kind>>>::new();
        for (picture, (cells, map)) in self.0.iter().zip(&tiling.maps).enumerate() {
            for corner in cells.size().positions() {
                let (tile, palette) = (map[corner].tile, map[corner].palette);
                let look = (tile, (!suits_any_palette(conversion, tile)).then_some(palette));
                let uses = variants.entry(numbering.numbers[&cells[corner]]).or_default();
                uses.entry(look).or_default().push(Kind { picture, corner });
            }
        }
        let mut kinds = BTreeMap::new();
        for (own, variants) in variants {
            let mut variants = Vec::from_iter(variants.into_values());
            variants.sort_by_key(|uses| std::cmp::Reverse(uses.len()));
            for (rank, uses) in variants.iter().enumerate() {
                let number =
                    if rank == 0 { own } else { numbering.add_variant(numbering.kinds[&own]) };
                kinds.insert(number, uses[0]);
                for &Kind { picture, corner: (x, y) } in uses {
                    let area = self.0[picture].cells().try_into().expect("an area has four cells");
                    areas.entry(area).or_default()[2 * y + x] = number;
                }
            }
        }
        kinds
    }
}

/// If the tiles are opaque, transparency would cost every palette a colour. An empty cell then takes the colour that
/// most tiles have, which on the NES is the backdrop.
fn empty_colour(art: &Art, numbering: &Numbering) -> Option<Rgba> {
    let mut tiles_with = BTreeMap::<Rgba, usize>::new();
    for pixels in numbering.kinds.values().filter_map(|&cell| art.tile(numbering.shown(cell)?)) {
        for &colour in BTreeSet::from_iter(pixels.cells()) {
            *tiles_with.entry(colour).or_default() += 1;
        }
    }
    let is_opaque = tiles_with.keys().all(|colour| !colour.is_clear());
    let commonest = tiles_with.into_iter().rev().max_by_key(|&(_, count)| count);
    commonest.filter(|_| is_opaque).map(|(colour, _)| colour)
}
