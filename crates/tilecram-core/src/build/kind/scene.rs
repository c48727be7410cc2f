//! A scene. Its plan is the first of its own banks, if it has any.

use tilecram_asm::{Cpu, Image};
use tilecram_scene::BANK_BYTES;

use crate::build::cache::hash;
use crate::build::encoding::{Encoding, Figures};
use crate::build::error::Problem;
use crate::build::library::Library;
use crate::build::lock::Saved;
use crate::build::piece::{Compiled, Piece, Subject};
use crate::build::project::Project;
use crate::demo::Demo;
use crate::report;
use crate::scene::{self, Options};
use tilecram_assets::FileSource;

struct Scene {
    compiled: scene::Compiled,
    encoding: [Encoding; 1],
}

pub fn compile(
    files: &dyn FileSource,
    project: &Project,
    options: &Options,
    saved: &[Saved],
) -> Result<Compiled<'static>, Problem> {
    let saved = saved.first().and_then(|saved| saved.plan.parse().ok());
    let options = Options { bank: options.bank.or(saved), shares_player: true, ..options.clone() };
    let compiled = scene::Compiled::new(files, &options, project.target, &|_, _, _| {})?;
    let (scene, player) = (&compiled.scene, &compiled.player);
    if !scene.banks.is_empty() && project.bank_size() != BANK_BYTES {
        return Err(Problem::SceneBankSize);
    }
    let bytes = compiled.with_banks(player.sizes());
    let cycles = scene.cycles.iter().copied().max().unwrap_or(0).into();
    let library = scene.player.library.iter().map(|it| Library::new(Cpu::Sm83, "scene", it));
    let encoding = Encoding {
        plan: scene.banks.first().map(|bank| bank.number.to_string()).unwrap_or_default(),
        figures: Figures {
            pipeline: "scene".into(),
            bytes,
            ram: player.ram() + player.zp(),
            cycles,
        },
        rest: scene.player.module.clone(),
        libraries: library.collect::<Result<_, _>>()?,
        functions: compiled.functions(),
        banks: scene.banks.clone(),
        ..Encoding::default()
    };
    let (identity, warnings) = (hash(&scene.demo), compiled.warnings.clone());
    let piece = Scene { compiled, encoding: [encoding] };
    Ok(Compiled { pieces: vec![Box::new(piece)], identity, warnings, sheets: Vec::new() })
}

impl Piece for Scene {
    fn encodings(&self) -> &[Encoding] {
        &self.encoding
    }

    /// Its own proof ran the same code, and an SM83 takes the same time at any address.
    fn prove(&self, _: usize, _: &Image) -> Result<u64, Problem> {
        Ok(self.encoding[0].figures.cycles)
    }

    fn report(&self, _: usize, subject: Subject) -> Result<report::Asset, Problem> {
        Ok(self.compiled.report(subject.name, subject.bytes))
    }

    fn demo(&self, _: usize) -> Result<Demo, Problem> {
        Ok(self.compiled.demo()?)
    }
}
