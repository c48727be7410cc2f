//! `tilecram scene`: an animation to a Game Boy scene and its player.
//!
//! [`Film::read`] touches files. [`Compiled`] is a plain value, and [`Compiled::outcome`] makes the output from it.

mod args;
mod banks;
mod camera;
mod film;
mod layers;
mod report;
mod summary;

use std::path::PathBuf;

use anyhow::Context;
use tilecram_asm::{Cpu, Program, Sizes};
use tilecram_scene::Scene;

pub use self::args::Args;
pub use self::banks::section as bank_source;
pub use self::film::Film;
use self::summary::Summary;
use crate::demo::Demo;
use crate::outcome::Outcome;
use crate::progress;
use crate::report::Asset;
use crate::source::{Function, Kind, Place};
use crate::target::Target;

/// The warnings list this many runs of inexact frames. `--json` has them all.
const FLAWS_LISTED: usize = 10;

pub fn run(args: &Args) -> anyhow::Result<Outcome> {
    // Wrong flags are reported before any slow work.
    args.options()?;
    args.source.toolchain(args.target, &args.output)?;
    let film = Film::read(args, &progress::bar("reading"))?;
    let compiled = Compiled::new(args, film, &progress::bar("compiling"))?;
    compiled.outcome(args)
}

/// A scene that has been played on a model of the console, and compared with its film.
#[derive(Clone, Debug)]
pub struct Compiled {
    /// Its `source` exports `start`, `frame`, `finish`, `split` and `FRAMES`.
    pub scene: Scene,
    pub inputs: Vec<PathBuf>,
    pub warnings: Vec<String>,
}

impl Compiled {
    pub fn new(
        args: &Args,
        film: Film,
        progress: &(dyn Fn(usize, usize) + Sync),
    ) -> anyhow::Result<Self> {
        let scene = tilecram_scene::compile(film.footage, &args.options()?, progress)
            .with_context(|| args.input.display().to_string())?;
        let mut warnings = film.warnings;
        let listed = scene.flaws.iter().take(FLAWS_LISTED);
        warnings.extend(listed.map(|flaw| format!("approximated {flaw}")));
        if let Some(more @ 1..) = scene.flaws.len().checked_sub(FLAWS_LISTED) {
            warnings.push(format!("and {more} more such runs of frames, which --json lists"));
        }
        Ok(Self { scene, inputs: film.files, warnings })
    }

    pub fn outcome(&self, args: &Args) -> anyhow::Result<Outcome> {
        let toolchain = args.source.toolchain(args.target, &args.output)?;
        let emitted = toolchain.emit(&self.scene.source, &self.functions())?;
        let mut files = banks::add(&emitted, &self.scene.banks, &toolchain, &args.output);
        let demo = || Ok(self.demo(args.target));
        let warnings = [self.warnings.clone(), args.demo.add(&mut files, demo)?].concat();
        let bytes = self.with_banks(emitted.sizes);
        let name = args.output.file_name().unwrap_or_default().to_string_lossy();
        let asset = Asset { bytes, ..self.report(&name)? };
        args.report.add(&mut files, args.target, || asset);
        files.spare(&self.inputs)?;
        let summary = Summary::new(args, &self.scene, bytes, &emitted, &files);
        Ok(Outcome { warnings, ..Outcome::new(files, &summary)? })
    }

    /// The player's routines, as C sees them.
    pub fn functions(&self) -> Vec<Function> {
        let in_a = || Place::Registers("a");
        let start = "Loads the first picture. The game's copy of OAM is at 256 times sprite_page.";
        let frame = "Waits for VBlank and shows the next frame. Returns 0 once there are no more.";
        let split = "The handler that the STAT interrupt must jump to. Never call it.";
        vec![
            Function::new("start", start).parameter("sprite_page", Kind::U8, in_a()),
            Function::new("frame", frame).returns(Kind::U8, in_a()),
            Function::new("finish", "Hands the LCD back to the game."),
            Function::new("split", split),
        ]
    }

    pub fn demo(&self, target: Target) -> Demo {
        let ending = if target == Target::Gb { "gb" } else { "gbc" };
        Demo { bytes: self.scene.demo.clone(), ending, warnings: Vec::new() }
    }

    pub fn player(&self) -> anyhow::Result<Program> {
        Ok(Program::parse(Cpu::Sm83, &self.scene.source)?)
    }

    fn with_banks(&self, player: Sizes) -> Sizes {
        let banked: usize = self.scene.banks.iter().map(|bank| bank.bytes.len()).sum();
        Sizes { data: player.data + banked, ..player }
    }
}
