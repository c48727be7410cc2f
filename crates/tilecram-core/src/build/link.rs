//! What one asset adds to the outputs, once it has been linked with the shared file and proved there.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use tilecram_asm::{Image, Module, Placement, PrintOptions, Program, Sizes};
use tilecram_codec::Budget;

use super::analysis::{self, Analysed};
use super::cache::{Step, hash};
use super::context::{Context, in_order};
use super::encoding::{Encoding, Figures, Footprint};
use super::error::Problem;
use super::layout::{Layout, PlacedPiece};
use super::piece::{Piece, Subject};
use super::project::{Content, Entry, Project, loader_name};
use super::shared::Shared;
use crate::artifacts::Outputs;
use crate::options::Usage;
use crate::report::{self, Edit, Section};
use crate::scene;
use crate::source::{SourceOptions, Toolchain, symbol};

#[derive(Default, Serialize, Deserialize)]
pub struct Linked {
    key: u64,
    /// None, for an asset that is the same as another.
    pub pieces: Vec<LinkedPiece>,
    /// Headers, demos and the like, by their names in the output folder.
    pub files: Vec<(PathBuf, Vec<u8>)>,
    pub warnings: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub struct LinkedPiece {
    /// One, but for a scene with banks of its own.
    pub chunks: Vec<Chunk>,
    /// Of the slowest call.
    pub cycles: u64,
    pub section: Section,
    pub edits: Vec<Edit>,
    /// Its exports that the shared file must make: each one's full name, and the shared file's for the same.
    pub aliases: Vec<(String, String)>,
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
    /// Each symbol that the source defines, and whether it is exported.
    pub names: Vec<(String, bool)>,
    pub bytes: Sizes,
}

impl LinkedPiece {
    pub fn bytes(&self) -> Sizes {
        self.chunks.iter().map(|chunk| chunk.bytes).sum()
    }
}

impl Linked {
    pub fn new<'a>(
        context: Context<'a>,
        one: &Analysed<'a>,
        layout: &Layout,
        index: usize,
    ) -> Result<Self, Problem> {
        let (asset, placed, shared) = (one.asset, &layout.assets[index], &layout.shared);
        let (saved, answers) = (placed.saved(asset), one.analysis.stamps.answers());
        let inputs = (analysis::key(context, asset, &saved), &answers, asset.placing.demo);
        let is_based = context.project.toolchain.bases().iter().any(Option::is_some);
        let places = Vec::from_iter(placed.pieces.iter().map(|piece| {
            let Footprint { scratch, libraries, .. } = &piece.footprint;
            let shared = (scratch.is_some() || !libraries.is_empty()).then_some(&shared.module);
            (
                &piece.duplicates,
                piece.bank,
                piece.org,
                piece.variables,
                is_based.then_some(piece.offsets),
                shared,
            )
        }));
        let key = hash((inputs, placed.same_as.is_some(), places, &context.project.banks));
        let cached = Step::Link.load::<Self>(context.cache, &asset.name);
        if let Some(linked) = cached.filter(|linked| linked.key == key) {
            return Ok(linked);
        }
        let again = one
            .compiled
            .is_none()
            .then(|| analysis::compile(context, asset, &saved))
            .transpose()?;
        let compiled = match (&one.compiled, &again) {
            (Some(compiled), _) => compiled,
            (_, Some((compiled, stamps))) if stamps.answers() == answers => compiled,
            _ => return Err(Problem::InputChanged),
        };

        let pieces = compiled.pieces.par_iter().zip(&placed.pieces).map(|(compiled, piece)| {
            let linker = Linker { project: context.project, asset, shared, piece };
            linker.link(compiled.as_ref(), placed.same_as.is_none())
        });
        let mut linked = Self { key, ..Self::default() };
        for piece in in_order(pieces)? {
            linked.pieces.extend(piece.pieces);
            linked.files.extend(piece.files);
            linked.warnings.extend(piece.warnings);
        }
        Step::Link.store(context.cache, &asset.name, &linked);
        Ok(linked)
    }
}

struct Linker<'a> {
    project: &'a Project,
    asset: &'a Entry,
    shared: &'a Shared,
    piece: &'a PlacedPiece,
}

impl Linker<'_> {
    fn link(&self, compiled: &dyn Piece, is_stored: bool) -> Result<Linked, Problem> {
        let Self { project, asset, piece, .. } = *self;
        let mut encodings = compiled.encodings().iter().enumerate();
        let (choice, encoding) = encodings
            .find(|(_, encoding)| encoding.plan == piece.footprint.plan)
            .ok_or(Problem::InputChanged)?;
        let (mut files, mut linked) = (compiled.files(), Linked::default());
        if asset.placing.demo {
            let demo = compiled.demo(choice)?;
            let name = format!("{}-demo.{}", project.stem(&piece.name).display(), demo.ending);
            files.add(name, demo.bytes);
            linked.warnings = demo.warnings;
        }
        if is_stored {
            linked.pieces.push(self.stored(compiled, choice, encoding, &mut files)?);
        }
        let name = |path: &Path| PathBuf::from(path.file_name().unwrap_or_default());
        linked.files = files.iter().map(|(path, bytes)| (name(path), bytes.into())).collect();
        Ok(linked)
    }

    fn stored(
        &self,
        compiled: &dyn Piece,
        choice: usize,
        encoding: &Encoding,
        files: &mut Outputs,
    ) -> Result<LinkedPiece, Problem> {
        let Self { project, shared, piece, .. } = *self;
        let mut object =
            encoding.object(project.processor.cpu, &shared.labels(&piece.footprint))?;
        // A scene's player knows its own banks.
        if !piece.is_resident() {
            object
                .module
                .blank()
                .constant("BANK", piece.bank.into())
                .remark("the bank that holds it");
        }
        let placed =
            object.at(|symbol| shared.image.symbol(symbol).expect("the shared file has it"));
        let image = self.image(&placed)?;

        let toolchain = self.toolchain()?;
        let printed =
            piece.org.map_or_else(|| object.importing(&project.shared_prefix()), |_| placed);
        let program = toolchain.complete(&printed, &encoding.functions)?;
        let bytes = program.sizes().with_index(encoding.figures.bytes.index);
        if piece.bytes != bytes.total() {
            return Err(Problem::WrongSize { planned: piece.bytes, made: bytes.total() });
        }
        let duplicates =
            Vec::from_iter(piece.duplicates.iter().map(|name| (symbol(name), project.stem(name))));
        let printed = toolchain.print(&program, &encoding.functions, &duplicates, files)?;
        let mut chunks = vec![Chunk {
            bank: (!piece.is_resident()).then_some(piece.bank),
            source: printed.source,
            names: printed.names,
            image: piece.org.map(|_| image.bytes.clone()).unwrap_or_default(),
            symbols: piece.org.map(|_| self.symbols(&program, &image)).unwrap_or_default(),
            bytes,
        }];
        chunks.extend(encoding.banks.iter().map(|bank| Chunk {
            bank: Some(bank.number as u16),
            source: scene::bank_source(bank, &toolchain),
            image: piece.org.map(|_| bank.bytes.clone()).unwrap_or_default(),
            symbols: Vec::new(),
            names: Vec::new(),
            bytes: Sizes { data: bank.bytes.len(), ..Sizes::default() },
        }));

        let subject = Subject { name: &piece.name, folder: &project.folder, bytes };
        let (cycles, asset) =
            rayon::join(|| compiled.prove(choice, &image), || compiled.report(choice, subject));
        let (cycles, bytes) = (cycles?, chunks.iter().map(|chunk| chunk.bytes).sum());
        let asset = report::Asset { bytes, ..self.report(asset?, encoding.budget, cycles) };
        Ok(LinkedPiece {
            chunks,
            cycles,
            section: asset.section(project.target),
            edits: asset.edits(),
            aliases: printed.aliases_of_imports,
        })
    }

    fn image(&self, module: &Module) -> Result<Image, Problem> {
        let placement = match (self.piece.org, self.piece.variables) {
            (Some(org), [Some(ram), Some(zp)]) => Placement { org, ram, zp },
            _ => self.shared.trial_beside(self.piece.bytes),
        };
        let mut image = Program::new(self.project.processor.cpu, module)?.link(&placement)?;
        image.companion = Some(self.shared.image.clone().into());
        Ok(image)
    }

    fn toolchain(&self) -> Result<Toolchain, Usage> {
        let (project, piece) = (self.project, self.piece);
        let (source, offsets) = (&project.source, piece.offsets);
        let options = SourceOptions {
            ram_symbol: source.ram_symbol.as_ref().map(|base| base.plus(offsets[0])),
            zp_symbol: source.zp_symbol.as_ref().map(|base| base.plus(offsets[1])),
            org: piece.org,
            ram: piece.variables[0],
            zp: piece.variables[1],
            symbol_prefix: Some(piece.name.clone()),
            section: match piece.is_resident() {
                true => project.source.section.clone(),
                false => project.bank_section(piece.bank),
            },
            ..project.source.clone()
        };
        let loader = self.asset.drawn_map().map(|_| project.stem(&loader_name(&self.asset.name)));
        Ok(options.toolchain(project.target, &project.stem(&piece.name))?.including(loader))
    }

    /// Under each name that the piece has.
    fn symbols(&self, program: &Program, image: &Image) -> Vec<(String, i32)> {
        let names = [&self.piece.name].into_iter().chain(&self.piece.duplicates);
        names.flat_map(|name| symbols(name, program, image)).collect()
    }

    /// `cycles` are those that it takes where it lies.
    fn report(&self, mut asset: report::Asset, budget: Budget, cycles: u64) -> report::Asset {
        let PlacedPiece { footprint, duplicates, bank, .. } = self.piece;
        if footprint.scratch.is_some() {
            (asset.candidates, asset.choosing) = self.candidates(budget, cycles);
        }
        asset.about += &format!(", in bank {bank}");
        if !duplicates.is_empty() {
            asset.about += &format!(", and stored once for {} too", duplicates.join(", "));
        }
        let saved = footprint.bytes - self.piece.bytes;
        asset.facts.extend(
            (saved > 0).then(|| (saved.to_string(), "bytes fewer for what it shares".into())),
        );
        asset
    }

    /// In the search's order, and what to know when choosing. Only the lock has them, when its plan was followed.
    fn candidates(&self, budget: Budget, measured: u64) -> (Vec<report::Candidate>, String) {
        let PlacedPiece { name, footprint: Footprint { figures: own, .. }, others, .. } =
            self.piece;
        let rank = |one: &Figures| (one.bytes.total(), one.cycles);
        let (mut all, chosen) = (others.clone(), others.partition_point(|it| rank(it) < rank(own)));
        all.insert(chosen, Figures { cycles: measured, ..own.clone() });
        let (has_key, how) = match self.asset.content {
            Content::Tileset(_) => (false, "The map's max-load-cycles chooses among them."),
            _ if *name != self.asset.name => {
                (false, "For a map that is split, max-cycles chooses among them.")
            }
            _ => (true, "Add a candidate's key to the asset's table to get it."),
        };
        let candidate = |(index, Figures { pipeline, bytes, ram, cycles })| {
            let flag = match (index == chosen || budget.allows(cycles, ram), has_key) {
                (false, _) => "over the budget".into(),
                (true, true) => format!("candidate = {}", index + 1),
                (true, false) => String::new(),
            };
            report::Candidate { pipeline, bytes, ram, cycles, chosen: index == chosen, flag }
        };
        let note =
            "The chosen one was timed in its bank. The others are as the last search found them.";
        (all.into_iter().enumerate().map(candidate).collect(), format!("{how} {note}"))
    }
}

/// Each export's full name and value.
pub fn symbols(name: &str, program: &Program, image: &Image) -> Vec<(String, i32)> {
    let options = PrintOptions { prefix: symbol(name), ..Default::default() };
    program.symbols(Some(image)).map(|(name, value)| (options.name(name), value)).collect()
}
