//! What the user asks of a scene.

use std::path::PathBuf;
use std::time::Duration;

use tilecram_scene::{Console, Reserve};
use tilecram_target::Target;

use super::camera::Camera;
use super::layers::LayerOptions;
use super::timeline::{BoxOptions, Cue, LoopStart};
use crate::gfx::SpriteSize;
use crate::options::{SearchOptions, Usage};

/// What the user asks of a scene. Each field is the flag of the same name.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// An animation, a folder of numbered pictures, or a still.
    pub input: PathBuf,
    pub camera: Option<Camera>,
    /// How long each picture is shown, in place of the file's delays, as `--fps` sets it.
    pub delay: Option<Duration>,
    pub tag: Option<String>,
    pub lossy: bool,
    pub reserve: Reserve,
    pub sprite_size: Option<SpriteSize>,
    pub bank: Option<u8>,
    /// `--loop`.
    pub loop_start: Option<LoopStart>,
    /// `--cue`.
    pub cues: Vec<Cue>,
    /// `--box`.
    pub game_box: Option<BoxOptions>,
    pub interrupt_cycles: u32,
    /// A build sets this, so that its scenes have equal players.
    pub(crate) shares_player: bool,
    pub layers: LayerOptions,
    pub search: SearchOptions,
}

impl Options {
    pub(crate) fn for_console(&self, target: Target) -> Result<tilecram_scene::Options, Usage> {
        let refusal = || Usage(format!("scenes are for gb and gbc, and not for {target}"));
        let mut console = Console::new(target, self.reserve).ok_or_else(refusal)?;
        console.game_box = self.game_box.as_ref().map(|game_box| game_box.place);
        console.interrupt_cycles = self.interrupt_cycles;
        console.shares_player = self.shares_player;
        let (asked, most) = (self.interrupt_cycles, console.most_interrupt_cycles());
        if asked > most {
            return Err(Usage(format!(
                "--interrupt-cycles {asked} is too many: the most on {target} is {most}, a quarter of a frame"
            )));
        }
        if self.search.candidate.is_some() {
            return Err(Usage("a scene has one encoding, so --candidate does not apply".into()));
        }
        // A Game Boy Color plays scenes at double speed.
        let speed =
            f64::from(console.cycles_per_frame()) / target.cycles_per_frame().unwrap_or(1) as f64;
        let search = SearchOptions {
            max_frames: self.search.max_frames.map(|frames| frames * speed),
            ..self.search
        };
        if self.game_box.is_some() && !self.layers.window_layer.is_empty() {
            return Err(Usage("--box is shown in the window, so --window-layer cannot be".into()));
        }
        let (reserve, most) = (self.reserve, console.most_reserve());
        for (what, asked, most) in [
            ("tiles", reserve.tiles, most.tiles),
            ("palettes", reserve.palettes, most.palettes),
            ("sprites", reserve.sprites, most.sprites),
        ] {
            if asked > most {
                return Err(Usage(format!(
                    "--reserve {what}={asked} is too many: the most on {target} is {most}"
                )));
            }
        }
        Ok(tilecram_scene::Options {
            console,
            lossy: self.lossy,
            budget: search.budget(target)?,
            effort: self.search.effort,
            // One size holds for the game's sprites too.
            sprite_height: match self.sprite_size {
                Some(SpriteSize::Square) => Some(8),
                Some(_) => Some(16),
                None => (reserve.sprites > 0).then_some(8),
            },
            bank: self.bank.map(usize::from),
        })
    }
}
