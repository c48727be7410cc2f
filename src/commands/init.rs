//! `tilecram init`: a small game's assets, and a manifest that builds them.

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::ensure;
use serde::Serialize;
use tilecram_asm::Dialect;
use tilecram_core::{Artifacts, Outputs, Usage};
use tilecram_gfx::Mode;
use tilecram_target::Target;

use crate::disk::Disk;
use crate::flags::targets;
use crate::manifest;

macro_rules! samples {
    ($($name:literal),*) => {
        [$(($name, include_bytes!(concat!("../../examples/sample/", $name)))),*]
    };
}

const SAMPLES: [(&str, &[u8]); 5] =
    samples!("world.tmx", "tiles.tsx", "tiles.png", "sprites.tsx", "sprites.png");

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  tilecram init game --target nes")]
pub struct Args {
    /// Where to write it. No file that is there already is changed
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// The machine: zx, cpc, msx, sms, nes, gb or gbc
    #[arg(long, ignore_case = true, value_parser = targets(), hide_possible_values = true)]
    target: Target,
}

#[derive(Serialize)]
struct Summary {
    target: Target,
    folder: String,
    files: Vec<String>,
    /// What the build will write, in the folder.
    demo: String,
}

impl Args {
    pub fn run(self) -> anyhow::Result<crate::summary::Summary> {
        Disk::Files.run(|_| sample(&self.folder, self.target))
    }
}

fn sample(folder: &Path, target: Target) -> anyhow::Result<Artifacts> {
    let refusal = || {
        let others = Target::names_of(|machine| machine.container.is_some());
        Usage(format!("there are samples for {others}, and none for {target}"))
    };
    let container = target.container.as_ref().ok_or_else(refusal)?;
    let demo = format!("build/rooms-demo.{}", container.ending);
    let cycles = 8 * target.cycles_per_frame().unwrap_or_default();
    let has_sprites = !target.video.chip.layouts(Mode::Sprites).is_empty();
    let manifest = include_str!("init-manifest.txt").replace("{target}", &target.to_string());
    let processor = target.processor()?;
    let ram = processor.usual_ram.filter(|_| processor.dialect == Dialect::Pasmo);
    let ram = ram
        .map(|address| format!("ram = {address:#06X} # pasmo has no linker to place variables\n"));
    let manifest = manifest.replace("{ram}", &ram.unwrap_or_default());
    let manifest = manifest.replace("{cycles}", &cycles.to_string());
    let manifest = manifest.replace(
        "{actors}",
        if has_sprites {
            "[sprites.actors]\nsprites = \"16x16\""
        } else {
            "[picture.actors]\ntiled = true"
        },
    );

    let mut files = Outputs::default();
    files.add(folder.join(manifest::NAME), manifest);
    SAMPLES.iter().for_each(|&(name, bytes)| files.add(folder.join(name), bytes));
    for (path, _) in files.iter() {
        ensure!(!path.exists(), "{} is there already; choose another folder", path.display());
    }
    let ignore = folder.join(".gitignore");
    if !ignore.exists() {
        files.add(ignore, "/build/\n");
    }
    let summary =
        Summary { target, folder: folder.display().to_string(), files: files.names(), demo };
    Ok(Artifacts::new(files, &summary, Vec::new()))
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { folder, files, demo, .. } = self;
        writeln!(f, "wrote {}", files.join(", "))?;
        writeln!(
            f,
            "Run `tilecram build` in {folder}. Then open build/report.html, and {demo} in an emulator."
        )
    }
}
