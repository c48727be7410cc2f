//! What `build` reports, to people and as JSON.

use std::fmt;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use tilecram_asm::Sizes;
use xxhash_rust::xxh3::xxh3_64;

use super::cache::hash_file;
use super::files;
use super::layout::Layout;
use super::manifest::Manifest;
use super::product::Product;
use super::survey::{Surveyed, Work};
use crate::figures::Bytes;
use crate::outcome::Outcome;
use crate::outputs::Outputs;
use crate::target::Target;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Summary {
    target: Target,
    bytes: Bytes,
    ram: usize,
    zp: usize,
    /// A map that is split has a row for each part.
    assets: Vec<Row>,
    shared: Vec<SharedCoder>,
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
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct SharedCoder {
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
    /// To be made before the files are written.
    pub fn new(
        manifest: &Manifest,
        assets: &[Surveyed],
        layout: &Layout,
        products: &[Product],
        files: &Outputs,
    ) -> Self {
        let rows = Vec::from_iter(
            (0..assets.len()).flat_map(|index| rows(index, assets, layout, products)),
        );
        let shared = layout.shared.coders.iter().map(|(coder, (name, users))| SharedCoder {
            name: name.clone(),
            bytes: coder.bytes,
            users: *users,
        });
        let banks = files::banks(layout, products).into_iter().filter_map(|(number, chunks)| {
            let used = chunks.iter().map(|(_, chunk)| chunk.bytes.total()).sum();
            Some(Bank { number: number?, size: manifest.banks.size, used })
        });
        let changed = files.iter().filter(|(path, bytes)| hash_file(path) != Some(xxh3_64(bytes)));
        let parts = rows.iter().map(|row| row.bytes.parts).chain([layout.shared.image.sizes]);
        let [ram, zp] = layout.variables();
        Self {
            target: manifest.game.target,
            bytes: parts.sum::<Sizes>().into(),
            ram,
            zp,
            assets: rows,
            shared: shared.collect(),
            banks: banks.collect(),
            files: files.iter().map(|(path, _)| path.display().to_string()).collect(),
            changed: changed.map(|(path, _)| path.display().to_string()).collect(),
        }
    }

    /// The files are not the outcome's to write, since a build writes them while others are kept waiting.
    pub fn outcome(&self, warnings: Vec<String>) -> anyhow::Result<Outcome> {
        let written = self.files.iter().map(PathBuf::from).collect();
        Ok(Outcome { written, warnings, ..Outcome::new(Outputs::default(), self)? })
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

fn rows(index: usize, assets: &[Surveyed], layout: &Layout, products: &[Product]) -> Vec<Row> {
    let (one, placed) = (&assets[index], &layout.assets[index]);
    let stored = placed.same_as.unwrap_or(index);
    let parts = layout.assets[stored].pieces.iter().zip(&products[stored].pieces);
    let rows = placed.pieces.iter().zip(parts).map(|(own, (piece, made))| Row {
        name: own.name.clone(),
        kind: one.asset.kind.name().into(),
        bank: piece.bank,
        pipeline: piece.offer.figures.pipeline.clone(),
        bytes: placed.same_as.map_or_else(|| made.bytes().into(), |_| Bytes::default()),
        ram: piece.offer.figures.ram,
        cycles: made.cycles,
        screens: piece.screens,
        same_as: placed.same_as.map(|_| piece.name.clone()),
        work: one.work,
    });
    rows.collect()
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.table(f)?;
        writeln!(f)?;
        for SharedCoder { name, bytes, users } in &self.shared {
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
