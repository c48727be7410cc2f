//! The sizes and speeds that the commands report, under the same JSON keys and in the same table.

use std::fmt;

use serde::{Deserialize, Serialize};
use tilecram_asm::Sizes;
use tilecram_assets::text::counted;
use tilecram_codec::{Cost, Cycles, Found, Proved};

/// A candidate is worth pointing out if it is larger by at most a twelfth, or by so many bytes, and is so much quicker.
const FEW_PARTS: usize = 12;
const FEW_BYTES: usize = 32;
const SEVERAL_TIMES: u64 = 3;
/// On a bare CPU, a call of more cycles than this counts as slow.
const USUAL_FRAME: u64 = 30_000;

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
    /// Added to the same command, it gives exactly this one.
    flag: String,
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
            flag: format!("--candidate {}", index + 1),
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

    /// If the chosen one is slow: the quickest that is a few bytes larger, if that is several times as quick.
    fn quicker(&self) -> Option<String> {
        let chosen = &self.candidates.iter().find(|row| row.chosen)?.figures;
        let (bytes, cycles) = (chosen.bytes.total, chosen.cycles.worst);
        let is_near =
            |row: &&Choice| row.figures.bytes.total <= bytes + (bytes / FEW_PARTS).max(FEW_BYTES);
        let best =
            self.candidates.iter().filter(is_near).min_by_key(|row| row.figures.cycles.worst)?;
        let (times, more) = (
            cycles / best.figures.cycles.worst.max(1),
            best.figures.bytes.total.checked_sub(bytes)?,
        );
        (cycles > self.cycles_per_frame.unwrap_or(USUAL_FRAME) && times >= SEVERAL_TIMES).then(
            || {
                format!(
                    "{} is {times} times as quick, for {} more",
                    best.flag,
                    counted(more, "byte")
                )
            },
        )
    }

    pub fn bytes(&self) -> Bytes {
        self.chosen.bytes
    }
}

impl fmt::Display for Choices {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = (1..)
            .zip(&self.candidates)
            .filter(|(_, row)| row.chosen || row.unbeaten || row.is_plain_zx0);
        let width = shown.clone().map(|(_, row)| row.figures.pipeline.len()).fold(8, usize::max);
        let (frames, unit) = (self.cycles_per_frame.map_or("", |_| "  frames"), self.unit);
        writeln!(
            f,
            "candidate  {:width$}   bytes   code   RAM    cycles{frames} a {unit}",
            "pipeline"
        )?;
        for (number, row) in shown {
            let Figures { pipeline, bytes, ram, zp, cycles, .. } = &row.figures;
            let frames = |frame| format!(" {:7.2}", cycles.worst as f64 / frame as f64);
            let time = format!("{:9}", cycles.worst)
                + &self.cycles_per_frame.map(frames).unwrap_or_default();
            let mark = if row.chosen { '*' } else { ' ' };
            let note = if row.is_plain_zx0 { "   (plain ZX0, for scale)" } else { "" };
            let (total, code, ram) = (bytes.total, bytes.parts.code, ram + zp);
            writeln!(
                f,
                "{mark}{number:8}  {pipeline:width$} {total:7} {code:6} {ram:5} {time}{note}"
            )?;
        }
        self.quicker().map_or(Ok(()), |advice| writeln!(f, "{advice}"))
    }
}
