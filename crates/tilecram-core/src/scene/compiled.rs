//! A scene that has been played on a model of the console, and compared with its footage.

use tilecram_asm::{Cpu, Program, Sizes};
use tilecram_assets::FileSource;
use tilecram_scene::Scene;
use tilecram_target::{Place, Target};

use super::error::Problem;
use super::{Error, Options, footage};
use crate::demo::{self, Demo};
use crate::options::Progress;
use crate::source::{CType, Function};

/// The warnings list this many runs of inexact frames. `--json` has them all.
const FLAWS_LISTED: usize = 10;

#[derive(Clone, Debug)]
pub struct Compiled {
    pub target: Target,
    /// Its player exports `start`, `frame`, `finish`, `split` and `FRAMES`.
    pub scene: Scene,
    pub player: Program,
    pub warnings: Vec<String>,
}

impl Compiled {
    pub fn new(
        files: &dyn FileSource,
        options: &Options,
        target: Target,
        progress: Progress,
    ) -> Result<Self, Error> {
        let (wanted, mut warnings) = (options.for_console(target)?, Vec::new());
        let footage = footage::read(files, options, &mut warnings, &|done, total| {
            progress("reading", done, total)
        })?;
        let scene = tilecram_scene::compile(footage, &wanted, &|done, total| {
            progress("compiling", done, total)
        })
        .map_err(|error| Problem::from(error).at(&options.input))?;
        let listed = scene.flaws.iter().take(FLAWS_LISTED);
        warnings.extend(listed.map(|flaw| format!("approximated {flaw}")));
        if let Some(more @ 1..) = scene.flaws.len().checked_sub(FLAWS_LISTED) {
            warnings.push(format!("and {more} more such runs of frames, which --json lists"));
        }
        Ok(Self { target, player: Program::new(Cpu::Sm83, &scene.player)?, scene, warnings })
    }

    /// The player's routines, as C sees them.
    pub fn functions(&self) -> Vec<Function> {
        let in_a = || Place::Registers("a");
        let start = "Loads the first picture. The game's copy of OAM is at 256 times sprite_page.";
        let frame = "Waits for VBlank and shows the next frame. Returns 0 once there are no more.";
        let split = "The handler that the STAT interrupt must jump to. Never call it.";
        vec![
            Function::new("start", start).parameter("sprite_page", CType::U8, in_a()),
            Function::new("frame", frame).returns(CType::U8, in_a()),
            Function::new("finish", "Hands the LCD back to the game."),
            Function::new("split", split),
        ]
    }

    pub fn demo(&self) -> Result<Demo, demo::Error> {
        let ending = demo::container(self.target)?.ending;
        Ok(Demo { bytes: self.scene.demo.clone(), ending, warnings: Vec::new() })
    }

    pub fn with_banks(&self, player: Sizes) -> Sizes {
        let banked: usize = self.scene.banks.iter().map(|bank| bank.bytes.len()).sum();
        Sizes { data: player.data + banked, ..player }
    }
}
