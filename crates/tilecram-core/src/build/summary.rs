//! What `build` reports, to people and as JSON.

use std::fmt;

use serde::{Deserialize, Serialize};
use tilecram_asm::Sizes;

use super::analysis::{Analysed, Work};
use super::files;
use super::layout::Layout;
use super::link::Linked;
use super::project::Project;
use crate::figures::Bytes;
use crate::report::Edit;
use tilecram_target::Target;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Summary {
    target: Target,
    bytes: Bytes,
    ram: usize,
    zp: usize,
    /// A map that is split has a row for each piece.
    assets: Vec<Row>,
    shared: Vec<SharedRow>,
    banks: Vec<Bank>,
    files: Vec<String>,
    /// The files whose contents are new.
    changed: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Row {
    name: String,
    kind: String,
    bank: u16,
    pipeline: String,
    bytes: Bytes,
    /// With zero page.
    ram: usize,
    /// Of the slowest call.
    cycles: u64,
    screens: Option<usize>,
    /// The asset that is stored for this one too.
    same_as: Option<String>,
    work: Work,
    /// That the report suggests.
    edits: Vec<Edit>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct SharedRow {
    name: String,
    bytes: usize,
    users: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Bank {
    number: u16,
    size: usize,
    used: usize,
}

impl Summary {
    pub(super) fn new(
        project: &Project,
        assets: &[Analysed],
        layout: &Layout,
        linked: &[Linked],
    ) -> Self {
        let rows =
            Vec::from_iter((0..assets.len()).flat_map(|index| rows(index, assets, layout, linked)));
        let shared = layout.shared.contents().map(|stored| SharedRow {
            name: stored.label.clone(),
            bytes: stored.bytes,
            users: stored.users,
        });
        let banks = files::banks(layout, linked).into_iter().filter_map(|(number, chunks)| {
            let used = chunks.iter().map(|(_, chunk)| chunk.bytes.total()).sum();
            Some(Bank { number: number?, size: project.bank_size(), used })
        });
        let sizes = rows.iter().map(|row| row.bytes.parts).chain([layout.shared.image.sizes]);
        let [ram, zp] = layout.variables();
        Self {
            target: project.target,
            bytes: sizes.sum::<Sizes>().into(),
            ram,
            zp,
            assets: rows,
            shared: shared.collect(),
            banks: banks.collect(),
            files: Vec::new(),
            changed: Vec::new(),
        }
    }

    /// `changed` are those of `files` whose contents are new.
    pub fn with_files(self, files: Vec<String>, changed: Vec<String>) -> Self {
        Self { files, changed, ..self }
    }

    pub fn files(&self) -> &[String] {
        &self.files
    }

    /// As a build with nothing to do gives it.
    pub fn unchanged(&self) -> Self {
        let assets = self.assets.iter().map(|row| Row { work: Work::Cached, ..row.clone() });
        Self { assets: assets.collect(), changed: Vec::new(), ..self.clone() }
    }

    fn table(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let widest = |text: fn(&Row) -> &str| {
            self.assets.iter().map(|row| text(row).chars().count()).fold(8, usize::max)
        };
        let (names, pipelines) = (widest(|row| &row.name), widest(|row| &row.pipeline));
        let per_frame = self.target.cycles_per_frame();
        let unit = if per_frame.is_some() { "frames" } else { "cycles" };
        writeln!(f, "{:names$}  {:pipelines$}  bank   bytes   RAM {unit:>9}", "asset", "pipeline")?;
        for Row { name, bank, pipeline, bytes, ram, cycles, same_as, work, .. } in &self.assets {
            let time = match per_frame {
                _ if *cycles == 0 => String::new(),
                Some(frame) => format!("{:.2}", *cycles as f64 / frame as f64),
                None => cycles.to_string(),
            };
            let note = match (same_as, work) {
                (Some(other), _) => format!("the same as {other}"),
                (_, Work::Searched) => "searched".into(),
                (_, Work::Encoded) => "under its saved plan".into(),
                (_, Work::Cached) => String::new(),
            };
            let line = format!(
                "{name:names$}  {pipeline:pipelines$} {bank:5} {:7} {ram:5} {time:>9}  {note}",
                bytes.total
            );
            writeln!(f, "{}", line.trim_end())?;
        }
        Ok(())
    }
}

fn rows(index: usize, assets: &[Analysed], layout: &Layout, linked: &[Linked]) -> Vec<Row> {
    let (one, placed) = (&assets[index], &layout.assets[index]);
    let stored = placed.same_as.unwrap_or(index);
    let pieces = layout.assets[stored].pieces.iter().zip(&linked[stored].pieces);
    let rows = placed.pieces.iter().zip(pieces).map(|(own, (piece, made))| Row {
        name: own.name.clone(),
        kind: one.asset.kind.into(),
        bank: piece.bank,
        pipeline: piece.footprint.figures.pipeline.clone(),
        bytes: placed.same_as.map_or_else(|| made.bytes().into(), |_| Bytes::default()),
        ram: piece.footprint.figures.ram,
        cycles: made.cycles,
        screens: piece.screens,
        same_as: placed.same_as.map(|_| piece.name.clone()),
        work: one.work,
        edits: placed.same_as.map_or_else(|| made.edits.clone(), |_| Vec::new()),
    });
    rows.collect()
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.table(f)?;
        writeln!(f)?;
        for SharedRow { name, bytes, users } in &self.shared {
            writeln!(f, "{users} assets share {name}, in {bytes} bytes")?;
        }
        for Bank { number, size, used } in &self.banks {
            writeln!(f, "bank {number}: {used} of {size} bytes, {} free", size - used)?;
        }
        writeln!(f, "{}", self.bytes)?;
        if self.changed.is_empty() {
            writeln!(f, "nothing has changed")
        } else {
            writeln!(f, "wrote {}", self.changed.join(", "))
        }
    }
}
