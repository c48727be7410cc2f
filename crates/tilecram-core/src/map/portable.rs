//! `map` for the machines that have no assembly decoders: `PREFIX.c` and `PREFIX.h`.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use serde::Serialize;
use tilecram_asm::{Cpu, Program, Sizes};
use tilecram_assets::FileSource;
use tilecram_codec::Access;
use tilecram_codec::map::portable::{self, Candidate};

use super::extras::Extras;
use super::{Error, Options, Request, Set, legend_files, summary};
use crate::artifacts::{Artifacts, Outputs, with_ending};
use crate::figures::Bytes;
use crate::options::{Destination, Usage};
use crate::output::Output;
use crate::source::SourceOptions;

#[derive(Debug, Serialize)]
struct Summary {
    pipeline: String,
    /// Without the code, whose size is up to the user's compiler.
    bytes: Bytes,
    candidates: Vec<Choice>,
    screens: Vec<ScreenRow>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tiles: Option<Vec<legend_files::Row>>,
    /// The constants. The names lack the symbol prefix.
    symbols: BTreeMap<String, i32>,
    files: Vec<String>,
    #[serde(skip)]
    heading: String,
}

#[derive(Debug, Serialize)]
struct Choice {
    pipeline: String,
    bytes: Bytes,
    chosen: bool,
}

#[derive(Debug, Serialize)]
struct ScreenRow {
    map: String,
    x: i64,
    y: i64,
    width: usize,
    height: usize,
    bytes: usize,
}

pub fn compile(
    files: &dyn FileSource,
    options: &Options,
    output: &Output,
) -> Result<Artifacts, Error> {
    check(options, output)?;
    let prefix = output.source.prefix(&output.prefix)?;
    let request = Request { target: output.target, options, prefix: &output.prefix, sharing: None };
    let set = Set::read(files, request)?;
    // With no entities and no drawing, these are only constants and tables, which are alike on every CPU.
    let extras = Extras::new(&set, &options.tables, Cpu::Z80, Access::Whole)?;
    let candidates =
        portable::search(&set.grids, options.codec.as_ref(), options.search.effort, &prefix)?;
    let best = &candidates[0];

    let sizes = Vec::from_iter(set.grids.iter().map(|grid| grid.size()));
    let mut symbols = BTreeMap::from([
        ("SCREEN_COUNT".to_owned(), sizes.len() as i32),
        ("WIDTH".to_owned(), sizes.iter().map(|size| size.width as i32).fold(0, i32::max)),
        ("HEIGHT".to_owned(), sizes.iter().map(|size| size.height as i32).fold(0, i32::max)),
    ]);
    let constants = Program::new(Cpu::Z80, &extras.module)?;
    symbols.extend(constants.symbols(None).map(|(name, value)| (name.into(), value)));

    let (mut declarations, mut tables, mut bytes) = (String::new(), String::new(), best.bytes);
    for (name, value) in &symbols {
        let _ = writeln!(declarations, "#define {}_{name} {value}", prefix.to_ascii_uppercase());
    }
    if sizes.iter().any(|&size| size != sizes[0]) {
        let _ =
            writeln!(declarations, "extern const uint16_t {prefix}_widths[], {prefix}_heights[];");
    }
    for table in &extras.tables {
        let (array, entries, length) = table.in_c(&prefix)?;
        let _ = writeln!(declarations, "extern {array};");
        let _ = writeln!(tables, "\n{array} = {{\n{entries}\n}};");
        bytes.tables += length;
    }
    let header = header(best, &prefix, &declarations);
    let mut files = Outputs::default();
    files.add(with_ending(&output.prefix, "c"), format!("{header}\n{}{tables}", best.source));
    files.add(with_ending(&output.prefix, "h"), header);
    files.append(legend_files::files(&set, &output.prefix));

    let summary = Summary::new(&set, &candidates, bytes, symbols, files.names());
    Ok(Artifacts::new(files, &summary, [set.warnings, extras.warnings].concat()))
}

/// Refuses what only the assembly decoders can do.
fn check(options: &Options, output: &Output) -> Result<(), Usage> {
    // The output is C in any case.
    let (symbol_prefix, c) = (output.source.symbol_prefix.clone(), output.source.c);
    let plain_source = SourceOptions { symbol_prefix, c, ..SourceOptions::default() };
    let refused = [
        (options.search.has_budget(), "budget or --candidate; choose with --codec"),
        (options.stream.is_some(), "--stream"),
        (options.scrolling.scroll.is_some(), "--scroll"),
        (options.to != Destination::Memory, "--to; pass video memory as the destination"),
        (options.drawing.draw, "--draw; convert the tiles with gfx"),
        (options.entities.wanted(), "entities"),
        (output.demo.is_some(), "--demo"),
        (output.report.is_some(), "--report"),
        (output.source != plain_source, "source flag but --symbol-prefix"),
    ];
    refused.into_iter().find(|(is_given, _)| *is_given).map_or(Ok(()), |(_, what)| {
        Err(Usage(format!("a map for {} has a decoder in C, which takes no {what}", output.target)))
    })
}

/// The source file starts with it too, and so stands alone.
fn header(candidate: &Candidate, prefix: &str, declarations: &str) -> String {
    let (pipeline, guard) = (&candidate.plan, prefix.to_ascii_uppercase());
    format!(
        "/* Screens packed as {pipeline}, from tilecram. The decoder's licence is 0BSD, so no credit is owed. */

#ifndef {guard}_H
#define {guard}_H

#include <stddef.h>
#include <stdint.h>

{declarations}
/*
 * Unpacks a screen to dest, a word for each cell, with rows that start pitch words apart. The words between rows are
 * left alone. It reads back what it has written, and every access there is of 16 bits.
 * It allocates nothing and keeps no state. For a screen that does not exist, it does nothing.
 */
void {prefix}_decode(unsigned screen, volatile uint16_t *dest, size_t pitch);

#endif
"
    )
}

impl Summary {
    fn new(
        set: &Set,
        candidates: &[Candidate],
        bytes: Sizes,
        symbols: BTreeMap<String, i32>,
        files: Vec<String>,
    ) -> Self {
        let choice = |(rank, candidate): (usize, &Candidate)| Choice {
            pipeline: candidate.plan.to_string(),
            bytes: candidate.bytes.into(),
            chosen: rank == 0,
        };
        let screens = set.screens.iter().cycle().zip(&candidates[0].screens);
        let screens = screens.map(|(screen, &bytes)| ScreenRow {
            map: set.levels[screen.level].clone(),
            x: screen.corner.0,
            y: screen.corner.1,
            width: screen.size.width,
            height: screen.size.height,
            bytes,
        });
        Self {
            pipeline: candidates[0].plan.to_string(),
            bytes: bytes.into(),
            candidates: candidates.iter().enumerate().map(choice).collect(),
            screens: screens.collect(),
            tiles: legend_files::rows(&set.legend),
            symbols,
            files,
            heading: summary::heading(&set.cells, set.layer_count()),
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.candidates.iter().map(|row| row.pipeline.len()).fold(8, usize::max);
        writeln!(f, "{}\n\n  {:width$}   bytes", self.heading, "pipeline")?;
        for Choice { pipeline, bytes, chosen } in &self.candidates {
            writeln!(f, "{} {pipeline:width$} {:7}", if *chosen { '*' } else { ' ' }, bytes.total)?;
        }
        let Bytes { total, parts: Sizes { tables, index, data, .. } } = self.bytes;
        writeln!(
            f,
            "\n{total} bytes besides the compiled decoder: {tables} tables, {index} index, {data} data"
        )?;
        writeln!(f, "wrote {}", self.files.join(", "))
    }
}
