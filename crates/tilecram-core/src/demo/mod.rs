//! Programs that boot on the real machine and show a set of screens or pictures.
//!
//! Every demo is the same `viewer`, with a machine's driver behind it and a list of *views* to move among. A view is
//! as much of a screen or picture as the display holds. It is shown by *loads*, which copy bytes to video memory,
//! and for a screen by running the decoder and the routines of `--draw`.

mod cells;
mod display;
mod flight;
mod game;
mod keys;
mod listing;
mod loads;
mod pictures;
mod screens;
mod sprites;
mod video;
mod views;

use tilecram_assets::Grid;
use tilecram_assets::picture::Rgba;
use tilecram_target::{Container, FitError, Target};

pub use self::cells::CellArt;
pub(crate) use self::flight::of_levels;
pub use self::game::start_up_files;
pub use self::listing::Unpacking;
pub use self::pictures::{of_drawn, of_pictures};
pub use self::screens::{Screens, of_screens};
pub use self::sprites::of_software_sprites;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Fit(#[from] FitError),
    #[error("{0} shows tiles and not bitmaps; leave out --bitmap or --demo")]
    Bitmap(Target),
    #[error("the tiles cannot be converted for the demo: {0}")]
    Art(#[from] tilecram_gfx::Error),
    #[error(transparent)]
    Draw(#[from] crate::draw::Error),
    #[error(transparent)]
    Source(#[from] crate::source::Error),
    #[error(transparent)]
    Assembly(#[from] tilecram_asm::Error),
    #[error("there are demos only for {}", Target::names_of(|machine| machine.container.is_some()))]
    NoDemo,
}

/// The file that an emulator opens.
#[derive(Clone, Debug)]
pub struct Demo {
    pub bytes: Vec<u8>,
    /// Such as `tap`.
    pub ending: &'static str,
    pub warnings: Vec<String>,
    /// A map's first screens, as it shows them.
    pub previews: Vec<Grid<Rgba>>,
}

impl Demo {
    pub fn new(bytes: Vec<u8>, ending: &'static str) -> Self {
        Self { bytes, ending, warnings: Vec::new(), previews: Vec::new() }
    }
}

pub fn container(target: Target) -> Result<&'static Container, Error> {
    target.machine().container.as_ref().ok_or(Error::NoDemo)
}
