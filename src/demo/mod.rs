//! Programs that boot on the real machine and show a set of screens or pictures.
//!
//! Every demo is the same `viewer`, with one of `machines` behind it and a list of *views* to move among. A view is
//! as much of a screen or picture as the display holds. It is shown by *loads*, which copy bytes to video memory,
//! and for a screen by running the decoder and drawing each cell that it wrote.

mod cells;
pub mod container;
mod display;
mod listing;
mod loads;
mod pictures;
mod screens;
mod sprites;
mod video;
mod views;

use std::path::PathBuf;

use tilecram_gfx::Machine;

pub use self::cells::CellArt;
use self::container::Container;
pub use self::pictures::{Unpacking, of_pictures};
pub use self::screens::{Screens, of_screens};
use crate::flags::Usage;
use crate::outputs::Outputs;
use crate::target::Target;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(
        "the demo takes at least {needed} bytes, and a .{ending} has room for {room}; \
         make it from fewer screens or pictures"
    )]
    TooLarge { needed: usize, room: usize, ending: &'static str },
    #[error(
        "the demo needs {needed} bytes of RAM to unpack into, and a .{ending} has {room}; \
         use --screen or --stream for a map, and --to vram for tiles"
    )]
    TooLittleRam { needed: usize, room: usize, ending: &'static str },
    #[error("{0} shows tiles and not bitmaps; leave out --bitmap or --demo")]
    Bitmap(Machine),
    #[error("the tiles cannot be converted for the demo: {0}")]
    Art(#[from] tilecram_gfx::Error),
    #[error(transparent)]
    Assembly(#[from] tilecram_asm::Error),
    #[error(transparent)]
    Usage(#[from] NoDemo),
}

#[derive(Debug, thiserror::Error)]
#[error("there are demos only for zx, cpc, msx, sms, nes, gb and gbc")]
pub struct NoDemo;

/// The file that an emulator opens.
#[derive(Clone, Debug)]
pub struct Demo {
    pub bytes: Vec<u8>,
    /// Such as `tap`.
    pub ending: &'static str,
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Demo")]
pub struct DemoFlags {
    /// Also write a program that boots and shows the result: .tap (zx), .sna (cpc), .rom (msx), .sms, .nes, .gb, .gbc
    #[arg(long, value_name = "FILE")]
    pub demo: Option<PathBuf>,
}

impl DemoFlags {
    /// Refuses a target that has no demo, before the slow work.
    pub fn check(&self, target: Target) -> Result<(), Usage> {
        match (&self.demo, Container::of(target.machine())) {
            (Some(_), Err(refusal)) => Err(Usage(format!("{refusal}, and not for {target}"))),
            _ => Ok(()),
        }
    }

    /// Adds the demo to `files`, if the user asked for it, and gives its warnings.
    pub fn add(
        &self,
        files: &mut Outputs,
        demo: impl FnOnce() -> Result<Demo, Error>,
    ) -> Result<Vec<String>, Error> {
        let Some(path) = &self.demo else { return Ok(Vec::new()) };
        let Demo { bytes, ending, mut warnings } = demo()?;
        if !path.extension().is_some_and(|given| given.eq_ignore_ascii_case(ending)) {
            warnings.push(format!("emulators expect {} to end in .{ending}", path.display()));
        }
        files.add(path, bytes);
        Ok(warnings)
    }
}
