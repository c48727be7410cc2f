//! `pixels`: tiles of four colours, as binary decisions whose odds the decoder learns as it goes.
//!
//! A tile starts with four decisions, in contexts 4 down to 1: is it flipped left to right; is it flipped top to
//! bottom; are its guesses the pixels above; has the stream ended. Its 64 pixels follow, in rows, as flipped.
//!
//! A pixel's *guess* is the one above it, or else the same pixel of the tile before, as that was flipped. Where there
//! is none it is 0. Up to three times the decoder asks "is the guess wrong?", and on yes adds 1 to it, modulo 4. The
//! first context is 64 + 16 × the guess + 4 × the pixel to the left + that pixel's count of wrong guesses, with 0 for
//! both at the start of a row. Each further context is half the one before.
//!
//! The decisions go through the arithmetic coder in `coder`. The encoder's freedom, in `plan`, is the order of the
//! tiles, their flips, and where each takes its guesses from.

mod coder;
mod plan;
mod table;

use serde::Serialize;
use tilecram_asm::{Cpu, render};

use self::coder::Writer;
use super::decisions::Decisions;
use super::{Planes, Tiles};
use crate::block::{Candidate, Draft, Error, Job};
use crate::{Decoder, Routine};

const NAME: &str = "pixels";

/// Two planes, each with its top row in the highest byte.
#[derive(Clone, Copy, Debug, Default)]
struct Tile([u64; 2]);

/// How a tile is coded.
#[derive(Clone, Copy, Debug, Default)]
struct Mode {
    /// Bit 0 is left to right, and bit 1 top to bottom.
    flips: usize,
    from_above: bool,
}

impl Tile {
    fn read(bytes: &[u8], planes: Planes) -> Self {
        let place = |plane, row| match planes {
            Planes::Interleaved(_) => 2 * row + plane,
            Planes::Separate(_) => 8 * plane + row,
        };
        let rows = |plane| std::array::from_fn(|row| bytes[place(plane, row)]);
        Self([0, 1].map(|plane| u64::from_be_bytes(rows(plane))))
    }

    fn flipped(self, flips: usize) -> Self {
        Self(self.0.map(|plane| match flips {
            0 => plane,
            1 => plane.reverse_bits().swap_bytes(),
            2 => plane.swap_bytes(),
            _ => plane.reverse_bits(),
        }))
    }

    fn pixel(self, at: usize) -> usize {
        let [low, high] = self.0.map(|plane| (plane >> (63 - at)) as usize & 1);
        2 * high + low
    }

    /// How many pixels differ.
    fn distance(self, other: Self) -> u32 {
        ((self.0[0] ^ other.0[0]) | (self.0[1] ^ other.0[1])).count_ones()
    }

    /// Writes this tile after `before`, and returns it as flipped.
    fn write(self, out: &mut impl Decisions, mode: Mode, before: Self) -> Self {
        mode.write(out, false);
        let tile = self.flipped(mode.flips);
        let guesses = if mode.from_above { Self(tile.0.map(|plane| plane >> 8)) } else { before };
        let mut left = 0;
        for at in 0..64 {
            let (pixel, guess) = (tile.pixel(at), guesses.pixel(at));
            let wrong = (4 + pixel - guess) % 4;
            let context = 64 + 16 * guess + if at % 8 == 0 { 0 } else { left };
            (0..=wrong.min(2)).for_each(|tries| out.put(context >> tries, tries < wrong));
            left = 4 * pixel + wrong;
        }
        tile
    }
}

impl Mode {
    fn write(self, out: &mut impl Decisions, ended: bool) {
        out.put(4, self.flips & 1 != 0);
        out.put(3, self.flips & 2 != 0);
        out.put(2, self.from_above);
        out.put(1, ended);
    }
}

#[derive(Serialize)]
struct Parameters {
    port: bool,
    /// It also has the model in `table`.
    tables: bool,
}

/// `None` unless the tiles are laid out as on the Game Boy or the NES, and the CPU is that console's.
pub(super) fn draft(job: &Job<'_>, layout: &Tiles) -> Option<Result<Draft, Error>> {
    if ![(Cpu::Sm83, Planes::Interleaved(2)), (Cpu::Mos6502, Planes::Separate(2))]
        .contains(&(job.cpu, layout.planes))
    {
        return None;
    }
    let tiles = Vec::from_iter(job.data.chunks(16).map(|bytes| Tile::read(bytes, layout.planes)));
    let plan = plan::search(&tiles, layout.free.clone(), job.effort);
    let stream = plan.write(&tiles, Writer::default()).finish();
    Some(
        routine(job, false)
            .map(|coder| Draft::new(NAME.into(), stream, coder).in_order(plan.order)),
    )
}

/// For a name table whose rows, `width` bytes long, are the job's data. On the NES they must be of full width.
pub fn table_decoder(job: &Job<'_>, width: usize) -> Result<Option<Decoder>, Error> {
    table_draft(job, width).map(|draft| draft?.decoder(job)).transpose()
}

fn table_draft(job: &Job<'_>, width: usize) -> Option<Result<Draft, Error>> {
    let fits = width == table::PITCH || (width < table::PITCH && job.cpu == Cpu::Sm83);
    let draft = |coder| Draft::new(NAME.into(), table::stream(job.data, width), coder);
    (takes_tables(job) && fits && job.data.len().is_multiple_of(width))
        .then(|| routine(job, true).map(draft))
}

/// If this is a candidate in `pixels`, and there is one: a larger coder for its stream, which name tables can share.
pub fn coder_with_tables(job: &Job<'_>, candidate: &Candidate) -> Result<Option<Routine>, Error> {
    (takes_tables(job) && candidate.pipeline.ends_with(NAME))
        .then(|| routine(job, true))
        .transpose()
}

fn takes_tables(job: &Job<'_>) -> bool {
    job.cpu == Cpu::Sm83 || (job.cpu == Cpu::Mos6502 && job.access.port().is_some())
}

fn routine(job: &Job<'_>, tables: bool) -> Result<Routine, Error> {
    let template =
        if job.cpu == Cpu::Sm83 { include_str!("sm83.asm") } else { include_str!("6502.asm") };
    let port = job.access.port();
    let text = render(template, Parameters { port: port.is_some(), tables })?;
    let coder = Routine { name: "unpack_pixels".into(), text, takes_length: false };
    Ok(port.into_iter().fold(coder, |coder, port| crate::vram::with_prologue(port, coder, true)))
}
