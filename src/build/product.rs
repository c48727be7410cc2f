//! What one asset adds to the outputs, once it has been linked with the shared file and proved there.

use std::path::PathBuf;

use anyhow::{Context, ensure};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use tilecram_asm::{ExportKind, Image, Placement, Program, Sizes};

use super::Project;
use super::cache::Shelf;
use super::encoding::{Encoding, Figures};
use super::kind::{Compiled, Part};
use super::layout::{Layout, Piece};
use super::manifest::{Asset, Manifest};
use super::shared::Shared;
use super::survey::{self, Surveyed};
use crate::outputs::Outputs;
use crate::report::{self, Section};
use crate::scene;
use crate::source::{SourceFlags, Toolchain, symbol};

#[derive(Default, Serialize, Deserialize)]
pub struct Product {
    key: u64,
    /// None, for an asset that is the same as another.
    pub pieces: Vec<Made>,
    /// Headers, demos and the like, by their names in the output folder.
    pub files: Vec<(PathBuf, Vec<u8>)>,
    pub warnings: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Made {
    /// One, but for a scene with banks of its own.
    pub chunks: Vec<Chunk>,
    /// Of the slowest call.
    pub cycles: u64,
    pub section: Section,
}

#[derive(Serialize, Deserialize)]
pub struct Chunk {
    /// None, if it must always be in memory.
    pub bank: Option<u16>,
    /// For the user's assembler.
    pub source: String,
    /// These two are empty unless the manifest gives addresses.
    pub image: Vec<u8>,
    pub symbols: Vec<(String, i32)>,
    pub bytes: Sizes,
}

impl Made {
    pub fn bytes(&self) -> Sizes {
        self.chunks.iter().map(|chunk| chunk.bytes).sum()
    }
}

impl Product {
    pub fn make<'a>(
        project: Project<'a>,
        one: &Surveyed<'a>,
        layout: &Layout,
        index: usize,
    ) -> anyhow::Result<Self> {
        let (asset, placed, shared) = (one.asset, &layout.assets[index], &layout.shared);
        let saved = placed.saved(asset);
        let inputs = (survey::key(project, asset, &saved), &one.survey.stamps, asset.placing.demo);
        let places = Vec::from_iter(placed.pieces.iter().map(|piece| {
            let shared = piece.offer.scratch.map(|_| shared.program.source());
            (&piece.twins, piece.bank, piece.org, piece.variables, shared)
        }));
        let key = (inputs, placed.same_as.is_some(), places, &project.manifest.banks);
        let key = project.cache.key(key);
        let cached = project.cache.load::<Self>(Shelf::Product, &asset.name);
        if let Some(product) = cached.filter(|product| product.key == key) {
            return Ok(product);
        }
        let again = one.compiled.is_none().then(|| survey::compile(project, asset, &saved));
        let again = again.transpose()?.map(|(compiled, _)| compiled);
        let compiled = one.compiled.as_ref().or(again.as_ref()).expect("it is compiled by now");

        let make = |(part, piece): (&Part, &Piece)| {
            let maker = Maker { manifest: project.manifest, asset, shared, piece };
            maker.make(part.as_ref(), placed.same_as.is_none())
        };
        let mut product = Self { key, ..Self::default() };
        for part in super::in_order(compiled.parts.par_iter().zip(&placed.pieces).map(make))? {
            product.pieces.extend(part.pieces);
            product.files.extend(part.files);
            product.warnings.extend(part.warnings);
        }
        if project.cache.is_settled(&one.survey.stamps) {
            project.cache.store(Shelf::Product, &asset.name, &product);
        }
        Ok(product)
    }
}

struct Maker<'a> {
    manifest: &'a Manifest,
    asset: &'a Asset,
    shared: &'a Shared,
    piece: &'a Piece,
}

impl Maker<'_> {
    fn make(&self, part: &dyn Compiled, is_stored: bool) -> anyhow::Result<Product> {
        let Self { manifest, asset, piece, .. } = *self;
        let mut encodings = part.encodings().iter().enumerate();
        let (choice, encoding) = encodings
            .find(|(_, encoding)| encoding.plan == piece.offer.plan)
            .context("an input changed during the build; build again")?;
        let (mut files, mut product) = (part.files(), Product::default());
        if asset.placing.demo {
            let demo = part.demo(choice)?;
            let name = format!("{}-demo.{}", manifest.stem(&piece.name).display(), demo.ending);
            files.add(name, demo.bytes);
            product.warnings = demo.warnings;
        }
        if is_stored {
            product.pieces.push(self.stored(part, choice, encoding, &mut files)?);
        }
        let name = |path: &std::path::Path| PathBuf::from(path.file_name().unwrap_or_default());
        product.files = files.iter().map(|(path, bytes)| (name(path), bytes.into())).collect();
        Ok(product)
    }

    fn stored(
        &self,
        part: &dyn Compiled,
        choice: usize,
        encoding: &Encoding,
        files: &mut Outputs,
    ) -> anyhow::Result<Made> {
        let Self { manifest, shared, piece, .. } = *self;
        let mut text = encoding.text(manifest.cpu, shared.label(&piece.offer))?;
        // A scene's player knows its own banks.
        if !piece.is_resident() {
            text.source +=
                &format!("\nBANK = {} ; the bank that holds it\n.export BANK\n", piece.bank);
        }
        let linked = text.at(|symbol| shared.image.symbol(symbol).expect("the shared file has it"));
        let image = self.link(&linked)?;

        let toolchain = self.toolchain()?;
        let printed =
            piece.org.map_or_else(|| text.importing(&manifest.shared_prefix()), |_| linked);
        let program = toolchain.complete(&printed, &encoding.functions)?;
        let bytes = encoding.with_inline_index(program.sizes());
        let (planned, made) = (piece.bytes, bytes.total());
        ensure!(
            planned == made,
            "it was to take {planned} bytes and takes {made}, which is a bug in tilecram"
        );
        let twins =
            Vec::from_iter(piece.twins.iter().map(|name| (symbol(name), manifest.stem(name))));
        let mut chunks = vec![Chunk {
            bank: (!piece.is_resident()).then_some(piece.bank),
            source: toolchain.print(&program, &encoding.functions, &twins, files)?,
            image: piece.org.map(|_| image.bytes.clone()).unwrap_or_default(),
            symbols: piece.org.map(|_| self.symbols(&program, &image)).unwrap_or_default(),
            bytes,
        }];
        chunks.extend(encoding.banks.iter().map(|bank| Chunk {
            bank: Some(bank.number as u16),
            source: scene::bank_source(bank, &toolchain),
            image: piece.org.map(|_| bank.bytes.clone()).unwrap_or_default(),
            symbols: Vec::new(),
            bytes: Sizes { data: bank.bytes.len(), ..Sizes::default() },
        }));

        let bytes = chunks.iter().map(|chunk| chunk.bytes).sum();
        let describe = || {
            let asset = self.report(part.report(choice, &piece.name)?, bytes);
            anyhow::Ok(asset.section(manifest.game.target))
        };
        let (cycles, section) = rayon::join(|| part.prove(choice, &image), describe);
        Ok(Made { chunks, cycles: cycles?, section: section? })
    }

    fn link(&self, text: &str) -> anyhow::Result<Image> {
        let placement = match (self.piece.org, self.piece.variables) {
            (Some(org), [Some(ram), Some(zp)]) => Placement { org, ram, zp },
            _ => self.shared.trial_beside(self.piece.bytes),
        };
        let mut image = Program::parse(self.manifest.cpu, text)?.link(&placement)?;
        image.companion = Some(self.shared.image.clone().into());
        Ok(image)
    }

    fn toolchain(&self) -> anyhow::Result<Toolchain> {
        let (Manifest { game, banks, dialect, .. }, piece) = (self.manifest, self.piece);
        let flags = SourceFlags {
            org: piece.org,
            ram: piece.variables[0],
            zp: piece.variables[1],
            symbol_prefix: Some(piece.name.clone()),
            section: match piece.is_resident() {
                true => game.source.section.clone(),
                false => banks.section(game, *dialect, piece.bank),
            },
            ..game.source.clone()
        };
        Ok(flags.toolchain(game.target, &self.manifest.stem(&piece.name))?)
    }

    /// Under each name that the piece has.
    fn symbols(&self, program: &Program, image: &Image) -> Vec<(String, i32)> {
        let names = [&self.piece.name].into_iter().chain(&self.piece.twins);
        names.flat_map(|name| symbols(name, program, image)).collect()
    }

    fn report(&self, mut asset: report::Asset, bytes: Sizes) -> report::Asset {
        let Piece { offer, others, twins, bank, .. } = self.piece;
        let candidate = |(index, figures): (usize, &Figures)| {
            let Figures { pipeline, bytes, ram, cycles } = figures.clone();
            report::Candidate { pipeline, bytes, ram, cycles, chosen: index == 0 }
        };
        // Only the lock knows the other candidates, when its plan was followed.
        if offer.scratch.is_some() {
            let all = [&offer.figures].into_iter().chain(others);
            asset.candidates = all.enumerate().map(candidate).collect();
            asset.candidates.sort_by_key(|one| (one.bytes.total(), one.cycles));
        }
        asset.about += &format!(", in bank {bank}");
        if !twins.is_empty() {
            asset.about += &format!(", and stored once for {} too", twins.join(", "));
        }
        let saved = offer.bytes - self.piece.bytes;
        asset.facts.extend(
            (saved > 0).then(|| (saved.to_string(), "bytes fewer for sharing its decoder".into())),
        );
        report::Asset { bytes, ..asset }
    }
}

/// Each export's full name and value.
pub fn symbols(name: &str, program: &Program, image: &Image) -> Vec<(String, i32)> {
    let options = tilecram_asm::PrintOptions { prefix: symbol(name), ..Default::default() };
    let values = program.exports().filter_map(|export| {
        let value = match export.kind {
            ExportKind::Constant(value) => value,
            _ => image.symbol(export.name)?.into(),
        };
        Some((options.name(export.name), value))
    });
    values.collect()
}
