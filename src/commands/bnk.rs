//! `tilecram bnk`.

use std::path::PathBuf;

use tilecram_rom::bnk;

use crate::disk::Disk;
use crate::summary::Summary;

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  tilecram bnk extract game.bnk -o pictures")]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(Debug, clap::Subcommand)]
enum Action {
    /// List the entries
    #[command(after_help = "Example:\n  tilecram bnk list game.bnk")]
    List { bank: PathBuf },

    /// Write entries as pictures
    #[command(after_help = "Example:\n  tilecram bnk extract game.bnk -o pictures --png")]
    Extract {
        bank: PathBuf,
        /// The entries to write [default: all]
        #[arg(value_name = "NAME")]
        names: Vec<String>,
        /// The folder for the pictures
        #[arg(short, long, value_name = "DIR")]
        output: PathBuf,
        /// Write NAME.png and not NAME.bmp
        #[arg(long)]
        png: bool,
    },

    /// Add pictures of up to 256 colours, creating the bank if need be
    #[command(after_help = "Example:\n  tilecram bnk add game.bnk tiles.png sprites.bmp")]
    Add {
        bank: PathBuf,
        /// Each is named by its file's name up to the first dot, and replaces an entry of that name
        #[arg(value_name = "FILE", required = true)]
        files: Vec<PathBuf>,
        /// Do not pack the pixels
        #[arg(long)]
        plain: bool,
    },

    /// Remove entries
    #[command(after_help = "Example:\n  tilecram bnk remove game.bnk sprites")]
    Remove {
        bank: PathBuf,
        /// In any letter case
        #[arg(value_name = "NAME", required = true)]
        names: Vec<String>,
    },
}

impl Args {
    pub fn run(self) -> anyhow::Result<Summary> {
        let (path, action) = match self.action {
            Action::List { bank } => (bank, bnk::Action::List),
            Action::Extract { bank, names, output, png } => {
                (bank, bnk::Action::Extract { names, folder: output, png })
            }
            Action::Add { bank, files, plain } => {
                (bank, bnk::Action::Add { pictures: files, plain })
            }
            Action::Remove { bank, names } => (bank, bnk::Action::Remove { names }),
        };
        Disk::Files.run(|files| Ok(bnk::run(files, &path, &action)?))
    }
}
