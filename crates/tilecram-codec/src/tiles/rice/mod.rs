//! `rice`: tiles as decisions about each pixel, whose runs of usual answers are written in Rice codes.
//!
//! `coder` has the format of the stream, `four`, `recent` and `lines` are the models that make the decisions, and `plan` lines
//! the tiles up. A decoder is the coder's template for a CPU, with a model's template inside it.

mod coder;
mod four;
mod lines;
mod plan;
mod recent;

use std::ops::Range;

use serde::Serialize;
use tilecram_asm::Cpu;
use tilecram_assets::Size;
use tilecram_target::video::PixelLayout;

use self::four::Four;
pub use self::plan::Plan;
use self::recent::Recent;
use super::decisions::{Decisions, Prices};
use super::{Planes, Tiles};
use crate::block::{Draft, Error, Job};
use crate::{Effort, Routine, Variant, templates, vram};

/// Its pixels, in rows.
pub type Tile = [u8; 64];

/// Turns tiles into decisions. Its value is what it remembers of the tiles so far.
trait Model: Clone {
    const CONTEXTS: usize;
    /// The context of the decision that comes before each tile, and after the last.
    const ENDED: usize;

    /// Where a tile can be written in several ways, `prices` choose.
    fn write(&mut self, tile: &Tile, prices: &Prices, out: &mut impl Decisions);
}

#[derive(Serialize)]
struct Parameters<'a> {
    port: bool,
    /// The commonest steps are written out where they are used, and not called.
    fast: bool,
    contexts: usize,
    ended: usize,
    model: &'a str,
}

/// For a decoder that is not one of this crate's: tiles of `bits` bits a pixel, in the model for many colours. Only
/// the `free` ones move. It is None if the reference decoder does not give them back.
pub fn pack(tiles: &[Tile], bits: usize, free: Range<usize>, effort: Effort) -> Option<Plan> {
    let plan = plan::search(&Recent::new(bits), tiles, free, effort);
    let wanted = plan.order.iter().map(|&tile| tiles[tile]);
    Recent::new(bits).read(&plan.stream).eq(wanted).then_some(plan)
}

/// One for each decoder that the CPU has for tiles in this layout.
pub(super) fn drafts(job: &Job<'_>, tiles: &Tiles) -> Result<Vec<Draft>, Error> {
    let (layout, template) = match (job.cpu, tiles.planes) {
        (Cpu::Sm83, Planes::Interleaved(2)) => (PixelLayout::GB, include_str!("four-sm83.asm")),
        (Cpu::Mos6502, Planes::Separate(2)) => (PixelLayout::NES, include_str!("four-6502.asm")),
        (Cpu::Z80, Planes::Interleaved(4)) => (PixelLayout::SMS, include_str!("recent-z80.asm")),
        _ => return Ok(Vec::new()),
    };
    let tile = |bytes| {
        let pixels = layout.decode(bytes, Size::new(8, 8)).expect("it is a whole tile");
        std::array::from_fn(|at| pixels[(at % 8, at / 8)] as u8)
    };
    let pixels = Vec::from_iter(job.data.chunks(layout.tile_bytes()).map(tile));
    let free = tiles.free.clone();
    if layout.bits == 2 {
        let plan = plan::search(&Four::default(), &pixels, free, job.effort);
        (0..2)
            .map(|rank| draft(job, (template, Four::CONTEXTS, Four::ENDED), rank, plan.clone()))
            .collect()
    } else {
        let plan = plan::search(&Recent::new(layout.bits), &pixels, free, job.effort);
        Ok(vec![draft(job, (template, Recent::CONTEXTS, Recent::ENDED), 0, plan)?])
    }
}

/// For the Z80, and data that is whole tiles of one bit a pixel.
pub(super) fn screen_draft(job: &Job<'_>) -> Option<Result<Draft, Error>> {
    (job.cpu == Cpu::Z80 && job.data.len().is_multiple_of(lines::TILE_BYTES)).then(|| {
        let plan = Plan { stream: lines::stream(job.data), order: Vec::new() };
        draft(job, (include_str!("lines-z80.asm"), lines::CONTEXTS, lines::ENDED), 0, plan)
    })
}

/// The model is given as its template, its count of contexts, and the context for the end.
fn draft(
    job: &Job<'_>,
    (model, contexts, ended): (&'static str, usize, usize),
    rank: usize,
    plan: Plan,
) -> Result<Draft, Error> {
    let port = job.access.port();
    let parameters =
        Parameters { port: port.is_some(), fast: rank > 0, contexts, ended, model: "" };
    let model = job.cpu.render(model, &parameters)?;
    let text =
        templates!(shared).render(job.cpu, Parameters { model: model.trim_end(), ..parameters })?;
    let coder = Routine { name: "unpack_rice".into(), text, takes_length: false };
    let coder = port.into_iter().fold(coder, |coder, port| vram::with_prologue(port, coder, true));
    let variant = Variant { rank, ..Variant::default() };
    Ok(Draft { variant, ..Draft::new("rice".into(), plan.stream, coder) }.in_order(plan.order))
}
