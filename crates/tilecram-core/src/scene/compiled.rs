//! A scene that has been played on a model of the console, and compared with its footage.

use tilecram_asm::{Cpu, Program, Sizes};
use tilecram_assets::FileSource;
use tilecram_scene::Scene;
use tilecram_target::{Place, Target};

use super::error::Problem;
use super::timeline::{self, CueNumbers};
use super::{Error, Options, footage};
use crate::demo::{self, Demo};
use crate::options::Progress;
use crate::source::{CType, Function};

/// The warnings list this many runs of inexact frames. `--json` has them all.
const FLAWS_LISTED: usize = 10;

#[derive(Clone, Debug)]
pub struct Compiled {
    pub target: Target,
    pub scene: Scene,
    /// With its library, if it has one.
    pub player: Program,
    pub cues: CueNumbers,
    pub loop_from: Option<usize>,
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
        let (mut footage, tags) = footage::read(files, options, &mut warnings, &|done, total| {
            progress("reading", done, total)
        })?;
        let cues = timeline::apply(&mut footage, tags, options, &mut warnings)
            .map_err(|problem| problem.at(&options.input))?;
        let loop_from = footage.loop_from;
        let mut scene = tilecram_scene::compile(footage, &wanted, &|done, total| {
            progress("compiling", done, total)
        })
        .map_err(|error| Problem::from(error).at(&options.input))?;
        let listed = scene.flaws.iter().take(FLAWS_LISTED);
        warnings.extend(listed.map(|flaw| format!("approximated {flaw}")));
        if let Some(more @ 1..) = scene.flaws.len().checked_sub(FLAWS_LISTED) {
            warnings.push(format!("and {more} more such runs of frames, which --json lists"));
        }
        if options.game_box.is_some() && options.reserve.tiles == 0 {
            warnings
                .push("the game has no tiles to draw its box with; add --reserve tiles=N".into());
        }
        if scene.needs_own_buffer {
            let player = if options.shares_player { ", and a player of its own" } else { "" };
            warnings.push(format!(
                "to be exact it takes more RAM than usual{player}; to forbid that, pass --max-ram and --lossy"
            ));
        }
        for (name, &number) in &cues {
            scene.player.module.constant(name, number.into());
        }
        let player = Program::new(Cpu::Sm83, &scene.player.whole())?;
        Ok(Self { target, scene, player, cues, loop_from, warnings })
    }

    /// The player's routines, as C sees them.
    pub fn functions(&self) -> Vec<Function> {
        let in_a = || Place::Registers("a");
        let start = "Loads the first picture. The game's copy of OAM is at 256 times sprite_page.";
        let frame = "Waits for VBlank and shows the next frame. Returns 0 once there are no more.";
        let split = "The handler that the STAT interrupt must jump to. Never call it.";
        let banked = "The same, in a game that notes its ROM bank, as GBDK does in CURRENT_BANK.";
        let skip = "Goes on, with the LCD off, to the next cue, the start of the loop or the end.";
        let cue = "Returns the last cue that the scene has reached, or 0 if that has been read.";
        let starting =
            |name, about| Function::new(name, about).parameter("sprite_page", CType::U8, in_a());
        let mut functions = vec![
            starting("start", start),
            starting("start_banked", banked).parameter(
                "bank",
                CType::Pointer,
                Place::Registers("de"),
            ),
            Function::new("frame", frame).returns(CType::U8, in_a()),
            Function::new("pause", "From now on, frame shows the same picture."),
            Function::new("resume", "Ends a pause."),
            Function::new("skip", skip),
            Function::new("finish", "Hands the LCD back to the game."),
            Function::new("split", split),
        ];
        if self.player.exports().any(|export| export.name == "cue") {
            functions.push(Function::new("cue", cue).returns(CType::U8, in_a()));
        }
        functions
    }

    pub fn demo(&self) -> Result<Demo, demo::Error> {
        let ending = demo::container(self.target)?.ending;
        Ok(Demo::new(self.scene.demo.clone(), ending))
    }

    pub fn with_banks(&self, player: Sizes) -> Sizes {
        let banked: usize = self.scene.banks.iter().map(|bank| bank.bytes.len()).sum();
        Sizes { data: player.data + banked, ..player }
    }
}
