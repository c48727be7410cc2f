//! The command line: parses it, runs one command, and sets the exit status.

use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use tilecram_core::Usage;

use crate::commands::Command;
use crate::summary::Summary;
use crate::terminal;

/// An asset compiler for 8-bit games: the smallest encoding, with its decoder counted and proved.
#[derive(Debug, Parser)]
#[command(name = "tilecram", version, after_help = "Example:\n  tilecram init game --target nes")]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Command,

    /// Print the summary as JSON
    #[arg(long, global = true)]
    json: bool,
}

impl Cli {
    pub(crate) fn run(self) -> anyhow::Result<Summary> {
        self.command.run(Self::command)
    }
}

pub fn main() -> ExitCode {
    let cli = Cli::parse();
    let as_json = cli.json;
    match cli.run().and_then(|summary| terminal::show(&summary, as_json)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            terminal::complain("error", format_args!("{error:#}"));
            ExitCode::from(if error.is::<Usage>() { 2 } else { 1 })
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_flag_that_another_names_exists() {
        Cli::command().debug_assert();
    }
}
