//! The sizes and speeds that the commands report, under the same JSON keys and in the same table.

use std::fmt;

use serde::{Deserialize, Serialize};
use tilecram_asm::Sizes;
use tilecram_codec::{Cost, Cycles, Found, Proved};

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Bytes {
    pub total: usize,
    #[serde(flatten)]
    pub parts: Sizes,
}

impl From<Sizes> for Bytes {
    fn from(parts: Sizes) -> Self {
        Self { total: parts.total(), parts }
    }
}

impl fmt::Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { total, parts: Sizes { code, tables, index, data } } = self;
        write!(f, "{total} bytes in all: {code} code, {tables} tables, {index} index, {data} data")
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Figures {
    pub pipeline: String,
    pub bytes: Bytes,
    ram: usize,
    zp: usize,
    stack: usize,
    pub cycles: Cycles,
}

impl From<Cost> for Figures {
    fn from(Cost { pipeline, bytes, ram, zp, stack, cycles }: Cost) -> Self {
        Self { pipeline, bytes: bytes.into(), ram, zp, stack, cycles }
    }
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

/// A search's result. It displays as a table to choose from.
#[derive(Debug, Serialize)]
pub struct Choices {
    #[serde(flatten)]
    chosen: Figures,
    candidates: Vec<Choice>,
    #[serde(skip)]
    cycles_per_frame: Option<u64>,
    /// What one call decodes.
    #[serde(skip)]
    unit: &'static str,
}

impl Choices {
    pub fn new(
        found: &Found<impl Proved>,
        cycles_per_frame: Option<u64>,
        unit: &'static str,
    ) -> Self {
        let plain_zx0 = found.plain_zx0();
        let choice = |(index, candidate): (usize, Cost)| Choice {
            figures: candidate.into(),
            chosen: index == found.chosen,
            unbeaten: found.is_unbeaten(index),
            is_plain_zx0: plain_zx0 == Some(index),
        };
        let candidates =
            Vec::from_iter(found.candidates.iter().map(Proved::cost).enumerate().map(choice));
        Self {
            chosen: candidates[found.chosen].figures.clone(),
            candidates,
            cycles_per_frame,
            unit,
        }
    }

    /// With the figures of all that was written, which may include tables and an adapter for C.
    pub fn written_as(self, sizes: Sizes, ram: usize, zp: usize) -> Self {
        Self { chosen: Figures { bytes: sizes.into(), ram, zp, ..self.chosen }, ..self }
    }

    /// With at least the stack that some other routine needs.
    pub fn with_stack(mut self, stack: usize) -> Self {
        self.chosen.stack = self.chosen.stack.max(stack);
        self
    }

    pub fn bytes(&self) -> Bytes {
        self.chosen.bytes
    }
}

impl fmt::Display for Choices {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown =
            self.candidates.iter().filter(|row| row.chosen || row.unbeaten || row.is_plain_zx0);
        let width = shown.clone().map(|row| row.figures.pipeline.len()).fold(8, usize::max);
        let (frames, unit) = (self.cycles_per_frame.map_or("", |_| "  frames"), self.unit);
        writeln!(f, "  {:width$}   bytes   code   RAM    cycles{frames} a {unit}", "pipeline")?;
        for row in shown {
            let Figures { pipeline, bytes, ram, zp, cycles, .. } = &row.figures;
            let frames = |frame| format!(" {:7.2}", cycles.worst as f64 / frame as f64);
            let time = format!("{:9}", cycles.worst)
                + &self.cycles_per_frame.map(frames).unwrap_or_default();
            let mark = if row.chosen { '*' } else { ' ' };
            let note = if row.is_plain_zx0 { "   (plain ZX0, for scale)" } else { "" };
            let (total, code, ram) = (bytes.total, bytes.parts.code, ram + zp);
            writeln!(f, "{mark} {pipeline:width$} {total:7} {code:6} {ram:5} {time}{note}")?;
        }
        Ok(())
    }
}
