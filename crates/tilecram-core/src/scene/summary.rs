//! What `scene` reports, to people and as JSON.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;
use tilecram_assets::text::{counted, listed};
use tilecram_scene::{Flaw, Reserve, STACK_BYTES};

use super::Compiled;
use crate::artifacts::Outputs;
use crate::figures::Bytes;
use crate::source::Emitted;
use tilecram_target::Target;

#[derive(Debug, Serialize)]
pub struct Summary {
    target: Target,
    frames: usize,
    exact_frames: usize,
    flaws: Vec<Flaw>,
    bytes: Bytes,
    /// The switchable banks that hold the stream.
    banks: Vec<usize>,
    ram: usize,
    zp: usize,
    stack: usize,
    cycles: Cycles,
    tile_loads: usize,
    reserve: Reserve,
    /// Whether the game's STAT interrupt must jump to the player.
    needs_stat_interrupt: bool,
    loop_from: Option<usize>,
    /// JSON has them among the symbols.
    #[serde(skip)]
    cues: BTreeMap<String, u8>,
    /// With `--org`, where the routines are; and the constants.
    symbols: BTreeMap<String, i32>,
    files: Vec<String>,
}

#[derive(Debug, Serialize)]
struct Cycles {
    worst: u32,
    mean: u64,
    available: u32,
    /// The longest that one of the game's interrupts waits, with `--interrupt-cycles`.
    interrupt_delay: Option<u32>,
}

impl Summary {
    pub fn new(compiled: &Compiled, reserve: Reserve, player: &Emitted, files: &Outputs) -> Self {
        let scene = &compiled.scene;
        let all_cycles: u64 = scene.cycles.iter().copied().map(u64::from).sum();
        Self {
            target: compiled.target,
            frames: scene.frames(),
            exact_frames: scene.exact_frames(),
            flaws: scene.flaws.clone(),
            bytes: compiled.with_banks(player.sizes).into(),
            banks: scene.banks.iter().map(|bank| bank.number).collect(),
            ram: player.ram,
            zp: player.zp,
            stack: STACK_BYTES,
            cycles: Cycles {
                worst: scene.cycles.iter().copied().max().unwrap_or(0),
                mean: all_cycles / scene.frames() as u64,
                available: scene.cycles_allowed,
                interrupt_delay: Some(scene.interrupt_delay).filter(|&delay| delay > 0),
            },
            tile_loads: scene.tile_loads.len(),
            reserve,
            needs_stat_interrupt: scene.has_bands,
            loop_from: compiled.loop_from,
            cues: compiled.cues.clone(),
            symbols: player.symbols.clone(),
            files: files.names(),
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { target, exact_frames, ram, zp, .. } = self;
        let (frames, loads) = (counted(self.frames, "frame"), counted(self.tile_loads, "tile"));
        writeln!(f, "{target}: {exact_frames} of {frames} exact, {loads} loaded")?;
        let (total, stream) = (self.bytes.total, self.bytes.parts.data);
        write!(f, "{total} bytes: {} player, {stream} stream", total - stream)?;
        match self.banks[..] {
            [] => writeln!(f),
            [only] => writeln!(f, " in bank {only}"),
            [first, .., last] => writeln!(f, " in banks {first} to {last}"),
        }?;
        writeln!(f, "{ram} bytes of work RAM, {zp} of HRAM")?;
        let Cycles { worst, mean, available, interrupt_delay } = self.cycles;
        writeln!(f, "{mean} cycles a frame, and {worst} at worst, of {available}")?;
        if let Some(delay) = interrupt_delay {
            writeln!(f, "the game's interrupts wait for up to {delay} cycles")?;
        }
        if let Some(frame) = self.loop_from {
            writeln!(f, "it loops from frame {frame}")?;
        }
        if !self.cues.is_empty() {
            writeln!(f, "its cues are {}", listed(self.cues.keys()))?;
        }
        if self.needs_stat_interrupt {
            writeln!(f, "the STAT interrupt must jump to the player's split routine")?;
        }
        writeln!(f, "wrote {}", self.files.join(", "))
    }
}
