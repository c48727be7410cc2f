//! The commands: each takes its arguments, and has the compiler or `tilecram-rom` do the work.

mod assets;
mod bnk;
mod init;
mod rom;
mod wrap;

use clap::Subcommand;
use tilecram_options::commands::{Gfx, Map, Scene};

use crate::build;
use crate::disk::Disk;
use crate::summary::Summary;

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Pack levels, and write their decoder
    Map(Box<Map>),
    /// Convert pictures to tiles, palettes and maps, or back
    Gfx(Box<Gfx>),
    /// Compile an animation to a Game Boy scene and its player
    Scene(Box<Scene>),
    /// Write a small game, with its assets and manifest
    Init(init::Args),
    /// Build every asset in tilecram.toml, optimised together
    Build(build::Args),
    /// Put a linked program in the tape, snapshot or cartridge that an emulator opens
    Wrap(wrap::Args),
    /// Pack a file as a bare stream, or with its decoder
    Compress(Box<assets::Compress>),
    /// Unpack a bare stream
    Decompress(assets::Decompress),
    /// List, extract and change BNK resource files
    Bnk(bnk::Args),
    /// Find, extract and replace graphics inside any binary
    Rom(Box<rom::Args>),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  tilecram completions bash > tilecram.bash")]
    Completions { shell: clap_complete::Shell },
}

impl Command {
    /// Runs it, and writes its files. `program` describes the whole command line.
    pub fn run(self, program: fn() -> clap::Command) -> anyhow::Result<Summary> {
        match self {
            Self::Map(args) => assets::compile(Disk::Files, args.job()),
            Self::Gfx(args) => assets::convert(*args),
            Self::Scene(args) => assets::compile(Disk::Files, args.job()),
            Self::Init(args) => args.run(),
            Self::Build(args) => args.run(),
            Self::Wrap(args) => args.run(),
            Self::Compress(args) => args.run(),
            Self::Decompress(args) => args.run(),
            Self::Bnk(args) => args.run(),
            Self::Rom(args) => args.run(),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut program(), "tilecram", &mut script);
                Ok(Summary::new(Default::default(), Some(script)))
            }
        }
    }
}
