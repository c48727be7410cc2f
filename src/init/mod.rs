//! `tilecram init`: a small game's assets, and a manifest that builds them.

use std::fmt;
use std::path::PathBuf;

use anyhow::ensure;
use serde::Serialize;

use crate::build::MANIFEST;
use crate::demo::container::Container;
use crate::flags::Usage;
use crate::outcome::Outcome;
use crate::outputs::Outputs;
use crate::target::Target;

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
    #[arg(long, ignore_case = true, hide_possible_values = true)]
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

pub fn run(&Args { ref folder, target }: &Args) -> anyhow::Result<Outcome> {
    let refusal = || {
        format!("there are samples for zx, cpc, msx, sms, nes, gb and gbc, and none for {target}")
    };
    let container = Container::of(target.machine()).map_err(|_| Usage(refusal()))?;
    let demo = format!("build/rooms-demo.{}", container.ending);
    let cycles = 8 * target.processor()?.cycles_per_frame.unwrap_or_default();
    let manifest = include_str!("manifest.txt").replace("{target}", &target.to_string());
    let manifest = manifest.replace("{cycles}", &cycles.to_string());
    let manifest = manifest.replace(
        "{actors}",
        match target {
            // These have no hardware sprites.
            Target::Zx | Target::Cpc => "[picture.actors]\ntiled = true",
            _ => "[sprites.actors]\nsprites = \"16x16\"",
        },
    );

    let mut files = Outputs::default();
    files.add(folder.join(MANIFEST), manifest);
    SAMPLES.iter().for_each(|&(name, bytes)| files.add(folder.join(name), bytes));
    for (path, _) in files.iter() {
        ensure!(!path.exists(), "{} is there already; choose another folder", path.display());
    }
    let ignore = folder.join(".gitignore");
    if !ignore.exists() {
        files.add(ignore, "/build/\n");
    }
    let names = files.iter().map(|(path, _)| path.display().to_string()).collect();
    Outcome::new(
        files,
        &Summary { target, folder: folder.display().to_string(), files: names, demo },
    )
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
