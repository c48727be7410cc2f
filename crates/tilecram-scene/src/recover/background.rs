//! Turns the blocks that cells hold into tiles and palettes.

use tilecram_assets::Grid;

use super::cell_history::Span;
use super::layout::{Layout, PixelRun, VisibleCell};
use crate::console::CELLS;
use crate::interner::Interner;
use crate::palette::Palette;
use crate::screen::{Block, SCREEN, Screen, UNSEEN, WIDTH};
use crate::tile::{Drawing, Flip, Tile, TileSet};

/// A cell that is on screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    /// Counting through both maps.
    pub number: u16,
    /// The first line that it is on.
    pub line: u8,
    pub palette: u8,
    pub flip: Flip,
    pub tile: u32,
}

/// The background and window of a still.
#[derive(Clone, Debug)]
pub struct Background {
    pub layout: Layout,
    pub palettes: Vec<Palette>,
    /// From the top of the screen down.
    pub cells: Vec<Cell>,
}

impl Background {
    pub fn draw(&self, tiles: &[Tile]) -> Screen {
        let mut styles = [(Tile::default(), Palette::EMPTY); CELLS];
        for cell in &self.cells {
            let tile = tiles[cell.tile as usize].flipped(cell.flip);
            styles[usize::from(cell.number)] = (tile, self.palettes[usize::from(cell.palette)]);
        }
        let mut screen = Grid::filled(SCREEN, UNSEEN);
        self.layout.for_each_run(|PixelRun { x, y, length, cell, pixel }| {
            let (tile, palette) = styles[cell];
            for (offset, colour) in
                screen.cells_mut()[y * WIDTH + x..][..length].iter_mut().enumerate()
            {
                *colour = palette.0[tile.index(pixel + offset)];
            }
        });
        screen
    }

    /// Rewrites the cells that `wanted` picks to look like `screen`, wherever that leaves fewer pixels to sprites.
    pub fn absorb(
        &mut self,
        screen: &Screen,
        tiles: &mut TileSet,
        wanted: impl Fn(&VisibleCell) -> bool,
    ) {
        for (cell, visible) in self.cells.iter_mut().zip(self.layout.visible_cells(screen)) {
            let (tile, palette) = (
                tiles.tiles[cell.tile as usize].flipped(cell.flip),
                self.palettes[usize::from(cell.palette)],
            );
            let seen = visible.block.iter().enumerate().filter(|&(_, &colour)| colour != UNSEEN);
            let wrong =
                seen.filter(|&(pixel, &colour)| palette.0[tile.index(pixel)] != colour).count();
            if wrong == 0 || !wanted(&visible) {
                continue;
            }
            let slot = best_slots(&visible.block, &self.palettes, cell.palette)[0];
            if missing(&visible.block, self.palettes[slot]) < wrong {
                let (tile, flip) = tiles.add(drawing(&visible.block, self.palettes[slot]));
                *cell = Cell { palette: slot as u8, flip, tile: tile as u32, ..*cell };
            }
        }
    }

    /// Redraws the cells that no palette can show in the nearest colours, since sprites may not get to them.
    pub fn approximate(&mut self, screen: &Screen, tiles: &mut TileSet) {
        for (cell, VisibleCell { block, .. }) in
            self.cells.iter_mut().zip(self.layout.visible_cells(screen))
        {
            if let (1.., slot) = Palette::closest(&self.palettes, &block) {
                let palette = self.palettes[slot];
                let nearest = block.map(|colour| {
                    if colour == UNSEEN { colour } else { palette.0[palette.nearest(colour)] }
                });
                let (tile, flip) = tiles.add(drawing(&nearest, palette));
                *cell = Cell { palette: slot as u8, flip, tile: tile as u32, ..*cell };
            }
        }
    }
}

fn missing(block: &Block, palette: Palette) -> usize {
    block.iter().filter(|&&colour| colour != UNSEEN && !palette.has(colour)).count()
}

/// The palettes that lack the fewest of a block's pixels, with `usual` first if it is one of them.
fn best_slots(block: &Block, palettes: &[Palette], usual: u8) -> Vec<usize> {
    let missing: Vec<_> = palettes
        .iter()
        .map(|&palette| missing(block, palette) + usize::from(palette == Palette::EMPTY))
        .collect();
    let fewest = missing.iter().min();
    let mut slots: Vec<_> =
        (0..palettes.len()).filter(|&slot| Some(&missing[slot]) == fewest).collect();
    slots.sort_by_key(|&slot| slot != usize::from(usual));
    slots
}

/// A few pixels that the palette lacks are left to sprites, and may be anything. Many get the nearest colour.
fn drawing(block: &Block, palette: Palette) -> Drawing {
    let is_mostly_there = missing(block, palette) <= 32;
    let matters = |colour| colour != UNSEEN && (palette.has(colour) || !is_mostly_there);
    let index = |colour| {
        palette
            .index(colour)
            .unwrap_or_else(|| if matters(colour) { palette.nearest(colour) } else { 0 })
    };
    Drawing {
        tile: Tile::from_fn(|pixel| index(block[pixel])),
        mask: Tile::from_fn(|pixel| 3 * usize::from(matters(block[pixel]))),
    }
}

/// How a cell is drawn, which holds until its block or its palette changes.
#[derive(Clone, Copy)]
struct CellStyle {
    slot: u8,
    palette: Palette,
    drawing: usize,
    is_whole: bool,
}

pub fn recover(
    layouts: Vec<Layout>,
    spans: &[Span],
    palettes: Vec<Vec<Palette>>,
    tiles: &mut TileSet,
) -> Vec<Background> {
    let mut drawings = Interner::default();
    let mut spans = spans.iter().peekable();
    let mut blocks: Vec<&Block> = vec![&[UNSEEN; 64]; CELLS];
    let mut styles: Vec<Option<CellStyle>> = vec![None; CELLS];
    let mut usual = [0; CELLS];
    let mut backgrounds: Vec<Background> = Vec::new();
    for (still, (layout, palettes)) in layouts.into_iter().zip(palettes).enumerate() {
        while let Some(span) = spans.next_if(|span| span.stills.start == still) {
            (blocks[span.cell], styles[span.cell]) = (&span.block, None);
        }
        let is_revised = backgrounds.last().is_some_and(|last| last.palettes != palettes);
        let cell = |(cell, line): (usize, usize)| {
            let holds = |style: &CellStyle| {
                !is_revised
                    || (style.is_whole && palettes[usize::from(style.slot)] == style.palette)
            };
            let style = styles[cell]
                .filter(holds)
                .unwrap_or_else(|| choose(blocks[cell], &palettes, usual[cell], &mut drawings));
            (styles[cell], usual[cell]) = (Some(style), style.slot);
            Cell {
                number: cell as u16,
                line: line as u8,
                palette: style.slot,
                flip: 0,
                tile: style.drawing as u32,
            }
        };
        // Collected in place, they would keep an allocation of nearly twice their size.
        let cells = first_lines(&layout).iter().copied().map(cell).collect();
        backgrounds.push(Background { layout, palettes, cells });
    }
    let found = find_tiles(&drawings, tiles);
    for cell in backgrounds.iter_mut().flat_map(|background| &mut background.cells) {
        let (tile, flip) = found[cell.tile as usize];
        (cell.tile, cell.flip) = (tile as u32, flip);
    }
    backgrounds
}

/// Each cell with its first line, in the order of [`Layout::visible_cells`].
fn first_lines(layout: &Layout) -> Vec<(usize, usize)> {
    let (mut seen, mut cells) = ([false; CELLS], Vec::new());
    layout.for_each_run(|run| {
        if !std::mem::replace(&mut seen[run.cell], true) {
            cells.push((run.cell, run.y));
        }
    });
    cells
}

/// Prefers a palette in which the block makes a drawing that there already is.
fn choose(
    block: &Block,
    palettes: &[Palette],
    usual: u8,
    drawings: &mut Interner<Drawing>,
) -> CellStyle {
    let options = best_slots(block, palettes, usual)
        .into_iter()
        .map(|slot| (slot, drawing(block, palettes[slot])));
    let (slot, drawing) =
        options.min_by_key(|(_, drawing)| drawings.find(drawing).is_none()).expect("a palette");
    let palette = palettes[slot];
    CellStyle {
        slot: slot as u8,
        palette,
        drawing: drawings.intern(drawing),
        is_whole: missing(block, palette) == 0,
    }
}

/// The tile and flip of each drawing. Whole ones go first, so that those seen in part can be completed by them.
fn find_tiles(drawings: &[Drawing], tiles: &mut TileSet) -> Vec<(usize, Flip)> {
    const BATCH: usize = 2048;
    let mut order = Vec::from_iter(0..drawings.len());
    order.sort_by_key(|&drawing| (drawing / BATCH, drawings[drawing].mask.0.count_zeros()));
    let mut found = vec![(0, 0); drawings.len()];
    order.into_iter().for_each(|drawing| found[drawing] = tiles.add(drawings[drawing]));
    found
}
