//! What `map` reports: to people as a table to choose from, and to programs as JSON.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::Serialize;
use tilecram_asm::{ExportKind, Image, Program, Sizes};
use tilecram_assets::Grid;
use tilecram_codec::map::{Candidate, Cycles, Found};

use super::args::Args;
use super::entities::Cost;
use super::words::counted;
use super::{Compiled, legend_files};
use crate::source::Emitted;

#[derive(Debug, Serialize)]
pub struct Summary {
    /// Of everything that was written, where a candidate's figures are those of the screens and their decoder.
    #[serde(flatten)]
    whole: Figures,
    candidates: Vec<Choice>,
    /// In the order of the decoder's screen numbers.
    screens: Vec<ScreenRow>,
    #[serde(skip_serializing_if = "Option::is_none")]
    entities: Option<Cost>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tiles: Option<Vec<legend_files::Row>>,
    /// The exported constants and, if an image was linked, addresses. The names lack the symbol prefix.
    symbols: BTreeMap<String, i32>,
    files: Vec<String>,
    #[serde(skip)]
    heading: String,
    #[serde(skip)]
    cycles_per_frame: Option<u64>,
    /// What one call decodes.
    #[serde(skip)]
    unit: &'static str,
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

#[derive(Debug, Serialize)]
struct ScreenRow {
    map: String,
    /// The editor's coordinates for its top-left cell.
    x: i64,
    y: i64,
    width: usize,
    height: usize,
    bytes: usize,
    cycles: u64,
}

impl From<Sizes> for Bytes {
    fn from(parts: Sizes) -> Self {
        Self { total: parts.total(), parts }
    }
}

impl From<&Candidate> for Figures {
    fn from(candidate: &Candidate) -> Self {
        let &Candidate { bytes, ram, zp, stack, cycles, .. } = candidate;
        Self { pipeline: candidate.plan.to_string(), bytes: bytes.into(), ram, zp, stack, cycles }
    }
}

impl Summary {
    pub fn new(args: &Args, compiled: &Compiled, program: &Program, emitted: &Emitted) -> Self {
        let Compiled { set, found, extras } = compiled;
        let &Emitted { sizes, ram, zp, .. } = emitted;
        let sizes = compiled.with_inline_index(sizes);
        let screens =
            set.screens.iter().cycle().zip(&found.best().screens).map(|(screen, cost)| ScreenRow {
                map: set.levels[screen.level].clone(),
                x: screen.corner.0,
                y: screen.corner.1,
                width: screen.size.width,
                height: screen.size.height,
                bytes: cost.bytes,
                cycles: cost.cycles,
            });
        Self {
            whole: Figures { bytes: sizes.into(), ram, zp, ..found.best().into() },
            candidates: choices(found),
            screens: screens.collect(),
            entities: extras.entities,
            tiles: legend_files::rows(&set.legend),
            symbols: symbols(program, emitted.image.as_ref()),
            files: emitted.files.iter().map(|(path, _)| path.display().to_string()).collect(),
            heading: heading(&set.grids, set.layer_count()),
            cycles_per_frame: args
                .target
                .processor()
                .ok()
                .and_then(|processor| processor.cycles_per_frame),
            unit: if args.stream.is_some() { "strip" } else { "screen" },
        }
    }

    fn table(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown =
            self.candidates.iter().filter(|row| row.chosen || row.unbeaten || row.is_plain_zx0);
        let width = shown.clone().map(|row| row.figures.pipeline.len()).max().unwrap_or(0).max(8);
        let frames = if self.cycles_per_frame.is_some() { "  frames" } else { "" };
        writeln!(
            f,
            "  {:width$}   bytes   code   RAM    cycles{frames} a {}",
            "pipeline", self.unit
        )?;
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

fn choices(found: &Found) -> Vec<Choice> {
    let choice = |(index, candidate): (usize, &Candidate)| Choice {
        figures: candidate.into(),
        chosen: index == found.chosen,
        unbeaten: found.is_unbeaten(index),
        is_plain_zx0: found.plain_zx0() == Some(index),
    };
    found.candidates.iter().enumerate().map(choice).collect()
}

fn symbols(program: &Program, image: Option<&Image>) -> BTreeMap<String, i32> {
    let values = program.exports().filter_map(|export| {
        let value = match export.kind {
            ExportKind::Constant(value) => value,
            _ => image?.symbol(export.name)?.into(),
        };
        Some((export.name.to_owned(), value))
    });
    values.collect()
}

pub fn heading(grids: &[Grid], layers: usize) -> String {
    let sizes: BTreeSet<_> = grids.iter().map(Grid::size).collect();
    let size = if sizes.len() == 1 {
        grids[0].size().to_string()
    } else {
        format!("{} sizes", sizes.len())
    };
    let cells = grids.iter().flat_map(Grid::cells);
    format!(
        "{} of {size}{}: {}, {}",
        counted(grids.len() / layers, "screen", "screens"),
        if layers > 1 { format!(" in {layers} layers") } else { String::new() },
        counted(cells.clone().count(), "cell", "cells"),
        counted(cells.collect::<BTreeSet<_>>().len(), "tile", "tiles"),
    )
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n", self.heading)?;
        self.table(f)?;
        writeln!(f)?;
        if let Some(Cost { count, records, total }) = self.entities {
            let entities = counted(count, "entity", "entities");
            writeln!(f, "{entities} in {records} bytes, or {total} with their index and routines")?;
        }
        let Bytes { total, parts: Sizes { code, tables, index, data } } = self.whole.bytes;
        writeln!(
            f,
            "{total} bytes in all: {code} code, {tables} tables, {index} index, {data} data"
        )?;
        writeln!(f, "wrote {}", self.files.join(", "))
    }
}
