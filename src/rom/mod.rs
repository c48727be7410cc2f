//! `tilecram rom`: finds, extracts and replaces graphics inside any binary.
//!
//! A *slot* is a place in the binary that holds one picture. Flags describe one, and a slot list describes many.

mod binary;
mod extract;
mod insert;
mod list;
mod palette;
mod patch;
mod recolour;
mod scan;
mod settings;
mod slot;
mod stream;

use crate::outcome::Outcome;

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  tilecram rom scan game.bin -o found")]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(Debug, clap::Subcommand)]
enum Action {
    /// Look for TIM pictures and packed streams, and write a contact sheet and a slot list
    Scan(scan::Args),
    /// Write the picture in one slot, or in each of a list, as PNG
    Extract(extract::Args),
    /// Put edited pictures back, if all of them fit
    Insert(insert::Args),
}

pub fn run(args: &Args) -> anyhow::Result<Outcome> {
    match &args.action {
        Action::Scan(args) => scan::run(args),
        Action::Extract(args) => extract::run(args),
        Action::Insert(args) => insert::run(args),
    }
}
