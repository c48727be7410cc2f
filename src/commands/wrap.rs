//! `tilecram wrap`: a linked program as the file that an emulator opens.

use std::fmt;
use std::path::PathBuf;

use anyhow::ensure;
use serde::Serialize;
use tilecram_asm::{Module, Program};
use tilecram_assets::files;
use tilecram_core::{Artifacts, Outputs, Usage};
use tilecram_target::Target;

use crate::disk::Disk;
use crate::flags::targets;

#[derive(Debug, clap::Args)]
#[command(
    after_help = "The program starts at its first byte, which is at $6000 on zx, $40 on cpc, $4000 on msx, 0 on sms, gg
and sg1000, $8000 on coleco and nes, and $150 on gb and gbc. A cartridge has 32 KB and no mapper.

Example:
  tilecram wrap game.bin --target zx -o game.tap"
)]
pub struct Args {
    /// The program's bytes
    #[arg(value_name = "IN")]
    input: PathBuf,

    /// The machine
    #[arg(long, ignore_case = true, value_parser = targets(), hide_possible_values = true)]
    target: Target,

    /// The tape, snapshot or cartridge to write
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
}

#[derive(Serialize)]
struct Summary {
    bytes: usize,
    room: usize,
    files: Vec<String>,
}

impl Args {
    pub fn run(self) -> anyhow::Result<crate::summary::Summary> {
        let Self { input, target, output } = self;
        let others = || Target::names_of(|machine| machine.container.is_some());
        let container =
            target.container.as_ref().ok_or_else(|| Usage(format!("wrap is for {}", others())))?;
        Disk::Files.run(|source| {
            let (bytes, room) = (files::read(source, &input, 1 << 20)?, container.room());
            let (name, length) = (input.display(), bytes.len());
            ensure!(
                (1..=room).contains(&length),
                "{name} has {length} bytes, and a .{} takes 1 to {room}",
                container.ending
            );
            let program = Program::new(target.processor()?.cpu, Module::default().bytes(&bytes))?;
            let mut files = Outputs::default();
            files.add(&output, container.file(&program)?);
            let summary = Summary { bytes: length, room, files: files.names() };
            Ok(Artifacts::new(files, &summary, Vec::new()))
        })
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} of {} bytes\nwrote {}", self.bytes, self.room, self.files.join(", "))
    }
}
