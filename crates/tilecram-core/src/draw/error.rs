//! Why something cannot be drawn.

use tilecram_assets::Size;
use tilecram_target::Target;

use crate::options::Usage;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Usage(#[from] Usage),
    #[error(
        "{what} is {size} tiles of 8x8 pixels, and on {target} there is room for {room}{}; {remedy}",
        if *at == (0, 0) { String::new() } else { format!(" from --at {},{}", at.0, at.1) }
    )]
    TooLarge {
        what: String,
        size: Size,
        room: Size,
        target: Target,
        at: (usize, usize),
        remedy: &'static str,
    },
    #[error(
        "no way to load the graphics fits the budget: the nearest, {pipeline}, takes {cycles} cycles and {ram} bytes of RAM"
    )]
    OverBudget { pipeline: String, cycles: u64, ram: usize },
    #[error(
        "the tiles take {bytes} bytes, and the limit is {most}; use fewer, or leave some out with --used-only"
    )]
    TooManyTiles { bytes: usize, most: usize },
    #[error(
        "the code or its variables would lie at ${0:04X}, in video memory; change --org or --ram"
    )]
    InVideoMemory(usize),
    #[error(
        "`{routine}` failed its proof, which is a bug in tilecram, and nothing was written: {fault}"
    )]
    Proof { routine: String, fault: String },
    #[error(transparent)]
    Convert(#[from] tilecram_gfx::Error),
    #[error(transparent)]
    Pack(#[from] tilecram_codec::block::Error),
    #[error(transparent)]
    Assembly(#[from] tilecram_asm::Error),
}
