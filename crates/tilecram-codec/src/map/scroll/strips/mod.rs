//! `open`, and the routines that read cells through the tables.

mod header;

use serde::Serialize;
use tilecram_asm::{Cpu, Error, Module};

use self::header::Header;
use super::layout::{Layout, Pair, is_split, sides, unit};
use super::tables::Tables;
use crate::map::Job;
use crate::{View, templates};

#[derive(Serialize)]
pub struct Parameters {
    cpu: Cpu,
    pipeline: String,
    levels: usize,
    view: Pair,
    changes: usize,
    header: Header,
    /// The top one is first, and the one that holds cells is last.
    tables: Vec<Table>,
    overhang: Pair,
    /// From a cell's coordinate to that of an element of the top grid, or of a chunk.
    shift: Pair<u32>,
    /// A coordinate may not fit in a byte, even after that shift.
    is_far: Pair<bool>,
    is_still_far: Pair<bool>,
    /// Bytes from one row of the top grid to the next, if that is the same in all levels.
    pitch: Option<usize>,
    cache: Option<Slots>,
}

#[derive(Serialize)]
struct Slots {
    count: Pair,
    /// The bytes in each, as a power of two.
    size: u32,
    /// How many different lags the lines of slots have.
    lags: Pair,
}

/// What the routines need to know to reach an element of a table from the one above, and to step along it.
#[derive(Serialize)]
struct Table {
    number: usize,
    bits: u32,
    is_split: bool,
    /// From a position in it to bytes, as a power of two.
    scale: u32,
    /// All its bytes can be reached with an offset of one byte.
    is_short: bool,
    /// None for a top grid in ROM, which has no blocks.
    axes: Option<Pair<Axis>>,
}

/// How one coordinate of a cell chooses an element of a block.
#[derive(Clone, Copy, Serialize)]
struct Axis {
    /// The coordinate, rotated left by this and masked, is an offset in bytes. The mask is 0 if the block has no length.
    rotation: u32,
    mask: u8,
    /// Those bits, before the rotation.
    field: u8,
    /// The offset from one element to the next.
    step: usize,
    /// The bits of the coordinate that are all clear at the start of a block.
    within: u8,
}

impl Parameters {
    pub fn new(job: Job<'_>, view: View, layout: &Layout, data: &Tables, pipeline: String) -> Self {
        let top = layout.tiers.len();
        let table = |number: usize| {
            let (bits, tier) = (layout.bits(number), layout.tiers.get(number));
            let blocks = tier.map(|tier| (tier.cut.shape, tier.by_columns));
            let blocks = blocks.or(layout.cache.map(|cache| (cache.chunk, false)));
            Table {
                number,
                bits,
                is_split: is_split(bits),
                scale: tier.map_or(0, |tier| (tier.stride * unit(bits)).ilog2()),
                is_short: tier.is_some() && data.length(number) * unit(bits) <= 256,
                axes: blocks.map(|blocks| axes(blocks, layout.extent(number), unit(bits))),
            }
        };
        let extent = layout.cache.map_or(layout.top_extent(), |cache| cache.extent(layout));
        let (overhang, shift) = (layout.overhang(), extent.map(usize::ilog2));
        let longest = |axis: usize| job.screens.iter().map(|level| sides(level.size())[axis]).max();
        let last = [0, 1].map(|axis| longest(axis).unwrap_or(1) + overhang[axis] - 1);
        let width = data.top[0].width();
        Self {
            cpu: job.cpu,
            pipeline,
            levels: job.screens.len(),
            view: sides(view.size),
            changes: view.changes,
            header: Header::new(job.screens, layout, data),
            tables: (0..=top).rev().map(table).collect(),
            overhang,
            shift,
            is_far: last.map(|last| last > 255),
            is_still_far: [0, 1].map(|axis| last[axis] >> shift[axis] > 255),
            pitch: (data.top.iter().all(|grid| grid.width() == width))
                .then_some(width * unit(layout.bits(top))),
            cache: layout.cache.map(|cache| Slots {
                count: cache.slots,
                size: (cache.chunk[0] * cache.chunk[1]).ilog2(),
                lags: cache.lags(layout, view.size),
            }),
        }
    }

    pub fn module(&self, cpu: Cpu) -> Result<Module, Error> {
        Module::parse(
            cpu,
            &templates!(shared).render_after(include_str!("symbols.asm"), cpu, self)?,
        )
    }
}

/// For a block of this shape, whose elements each span `extent` cells and take `unit` bytes.
fn axes((shape, by_columns): (Pair, bool), extent: Pair, unit: usize) -> Pair<Axis> {
    let steps = if by_columns { [shape[1] * unit, unit] } else { [unit, shape[0] * unit] };
    [0, 1].map(|axis| Axis {
        rotation: (8 + steps[axis].ilog2() - extent[axis].ilog2()) % 8,
        mask: ((shape[axis] - 1) * steps[axis]) as u8,
        field: ((shape[axis] - 1) * extent[axis]) as u8,
        step: steps[axis],
        within: (shape[axis] * extent[axis] - 1) as u8,
    })
}
