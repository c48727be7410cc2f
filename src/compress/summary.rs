//! What `compress --target` reports: to people as a table to choose from, and to programs as JSON.

use std::fmt;

use serde::Serialize;
use tilecram_asm::Sizes;
use tilecram_codec::block::{Candidate, Found};
use tilecram_codec::map::Cycles;

use super::decoder::Compiled;
use crate::source::Emitted;

#[derive(Debug, Serialize)]
pub struct Summary {
    unpacked: usize,
    #[serde(flatten)]
    choices: Choices,
    files: Vec<String>,
}

/// A search's result, with the keys that `map` uses.
#[derive(Debug, Serialize)]
pub struct Choices {
    #[serde(flatten)]
    chosen: Figures,
    candidates: Vec<Choice>,
    #[serde(skip)]
    cycles_per_frame: Option<u64>,
}

#[derive(Debug, Serialize)]
struct Figures {
    pipeline: String,
    bytes: Bytes,
    ram: usize,
    zp: usize,
    stack: usize,
    cycles: Cycles,
}

#[derive(Debug, Serialize)]
struct Bytes {
    total: usize,
    #[serde(flatten)]
    parts: Sizes,
}

#[derive(Debug, Serialize)]
struct Choice {
    #[serde(flatten)]
    figures: Figures,
    chosen: bool,
    /// No other is both as small and as quick.
    unbeaten: bool,
    #[serde(skip)]
    is_plain_zx0: bool,
}

impl From<Sizes> for Bytes {
    fn from(parts: Sizes) -> Self {
        Self { total: parts.total(), parts }
    }
}

impl From<&Candidate> for Figures {
    fn from(candidate: &Candidate) -> Self {
        let &Candidate { bytes, ram, zp, stack, cycles, .. } = candidate;
        let cycles = Cycles { worst: cycles, mean: cycles };
        Self { pipeline: candidate.pipeline.clone(), bytes: bytes.into(), ram, zp, stack, cycles }
    }
}

impl Choices {
    pub fn new(found: &Found, cycles_per_frame: Option<u64>) -> Self {
        let choice = |(index, candidate): (usize, &Candidate)| Choice {
            figures: candidate.into(),
            chosen: index == found.chosen,
            unbeaten: found.is_unbeaten(index),
            is_plain_zx0: found.plain_zx0() == Some(index),
        };
        let candidates = found.candidates.iter().enumerate().map(choice).collect();
        Self { chosen: found.best().into(), candidates, cycles_per_frame }
    }
}

impl fmt::Display for Choices {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown =
            self.candidates.iter().filter(|row| row.chosen || row.unbeaten || row.is_plain_zx0);
        let width = shown.clone().map(|row| row.figures.pipeline.len()).fold(8, usize::max);
        let time = if self.cycles_per_frame.is_some() { "frames" } else { "cycles" };
        writeln!(f, "  {:width$}   bytes   code   RAM {time:>9}", "pipeline")?;
        for row in shown {
            let Figures { pipeline, bytes, ram, zp, cycles, .. } = &row.figures;
            let time = match self.cycles_per_frame {
                Some(frame) => format!("{:.2}", cycles.worst as f64 / frame as f64),
                None => cycles.worst.to_string(),
            };
            let mark = if row.chosen { '*' } else { ' ' };
            let note = if row.is_plain_zx0 { "   (plain ZX0, for scale)" } else { "" };
            let (total, code, ram) = (bytes.total, bytes.parts.code, ram + zp);
            writeln!(f, "{mark} {pipeline:width$} {total:7} {code:6} {ram:5} {time:>9}{note}")?;
        }
        Ok(())
    }
}

impl Summary {
    pub fn new(compiled: &Compiled, emitted: &Emitted, cycles_per_frame: Option<u64>) -> Self {
        let mut choices = Choices::new(&compiled.found, cycles_per_frame);
        // What was written may also hold an adapter for C.
        let &Emitted { sizes, ram, zp, .. } = emitted;
        choices.chosen = Figures { bytes: sizes.into(), ram, zp, ..choices.chosen };
        let files = emitted.files.iter().map(|(path, _)| path.display().to_string()).collect();
        Self { unpacked: compiled.length, choices, files }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Bytes { total, parts } = self.choices.chosen.bytes;
        writeln!(f, "{}", self.choices)?;
        let (unpacked, decoder, data) = (self.unpacked, total - parts.data, parts.data);
        writeln!(f, "{unpacked} bytes became {total}: {decoder} decoder, {data} data")?;
        writeln!(f, "wrote {}", self.files.join(", "))
    }
}
