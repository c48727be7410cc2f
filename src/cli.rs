//! The command line: parses it, runs one command, writes what that made, and sets the exit status.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Context;
use clap::{CommandFactory, Parser, Subcommand};

use crate::flags::Usage;
use crate::outcome::Outcome;
use crate::{bnk, build, compress, gfx, init, map, rom, scene};

/// An asset compiler for 8-bit games: the smallest encoding, with its decoder counted and proved.
#[derive(Debug, Parser)]
#[command(name = "tilecram", version, after_help = "Example:\n  tilecram init game --target nes")]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub command: Command,

    /// Print the summary as JSON
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// Pack levels, and write their decoder
    Map(Box<map::Args>),
    /// Convert pictures to tiles, palettes and maps, or back
    Gfx(Box<gfx::Args>),
    /// Compile an animation to a Game Boy scene and its player
    Scene(Box<scene::Args>),
    /// Write a sample project
    Init(init::Args),
    /// Build every asset in tilecram.toml, optimised together
    Build(build::Args),
    /// Pack a file as a bare stream, or with its decoder
    Compress(Box<compress::Args>),
    /// Unpack a bare stream
    Decompress(compress::DecompressArgs),
    /// List, extract and change BNK resource files
    Bnk(bnk::Args),
    /// Find, extract and replace graphics inside any binary
    Rom(Box<rom::Args>),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  tilecram completions bash > tilecram.bash")]
    Completions { shell: clap_complete::Shell },
}

impl Command {
    pub fn run(&self) -> anyhow::Result<Outcome> {
        match self {
            Self::Map(args) => map::run(args),
            Self::Gfx(args) => gfx::run(args),
            Self::Scene(args) => scene::run(args),
            Self::Init(args) => init::run(args),
            Self::Build(args) => build::run(args),
            Self::Compress(args) => compress::run(args),
            Self::Decompress(args) => compress::decompress(args),
            Self::Bnk(args) => bnk::run(args),
            Self::Rom(args) => rom::run(args),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(*shell, &mut Cli::command(), "tilecram", &mut script);
                Ok(Outcome { piped: Some(script), ..Outcome::default() })
            }
        }
    }
}

pub fn main() -> ExitCode {
    let cli = Cli::parse();
    match cli.command.run().and_then(|outcome| deliver(outcome, cli.json)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            complain("error", format_args!("{error:#}"));
            ExitCode::from(if error.is::<Usage>() { 2 } else { 1 })
        }
    }
}

/// Writes a command's files, then its warnings and its summary.
pub(crate) fn deliver(outcome: Outcome, json: bool) -> anyhow::Result<()> {
    outcome.files.write()?;
    for warning in &outcome.warnings {
        complain("warning", warning);
    }
    let summary = if json { format!("{:#}\n", outcome.json) } else { outcome.text };
    let mut stdout = io::stdout().lock();
    match &outcome.piped {
        // Standard output carries the data, so the summary steps aside.
        Some(bytes) => {
            stdout.write_all(bytes).and_then(|()| io::stderr().write_all(summary.as_bytes()))
        }
        None => stdout.write_all(summary.as_bytes()),
    }
    .and_then(|()| stdout.flush())
    .context("cannot write to standard output")
}

pub(crate) fn complain(kind: &str, message: impl std::fmt::Display) {
    // With standard error closed there is nobody left to tell, and `eprintln!` would panic.
    let _ = writeln!(io::stderr(), "{kind}: {message}");
}
