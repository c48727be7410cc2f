//! The compiler behind the page: a command line and files in memory in, the command's files out.
//!
//! `host` is all that JavaScript sees. `web/src/messages.ts` has the other side of each type in `messages`.

mod asset;
mod build;
mod host;
mod messages;

use std::path::PathBuf;

use clap::Parser;
use tilecram_assets::FileSource;
use tilecram_assets::files::{self, Recorder, normal};
use tilecram_core::Progress;
use tilecram_options::commands::{Gfx, Map, Scene};
use tilecram_options::manifest;

use self::messages::{Failure, Outcome, Request};

/// Those of the program's commands that the page runs.
#[derive(Parser)]
#[command(name = "tilecram", about = None)]
enum Command {
    Map(Box<Map>),
    Gfx(Box<Gfx>),
    Scene(Box<Scene>),
    Build {
        #[arg(default_value = manifest::NAME)]
        manifest: PathBuf,
    },
}

fn run(request: &Request, files: &dyn FileSource, progress: Progress) -> Outcome {
    let recorder = Recorder::new(files);
    let words = ["tilecram"].into_iter().chain(request.words.iter().map(String::as_str));
    let ran =
        Command::try_parse_from(words).map_err(Failure::from).and_then(|command| match command {
            Command::Map(args) => asset::compile(&recorder, args.job(), progress),
            Command::Gfx(args) => asset::compile(&recorder, args.job()?, progress),
            Command::Scene(args) => asset::compile(&recorder, args.job(), progress),
            Command::Build { manifest } => {
                build::run(&recorder, &manifest, request.is_draft, progress)
            }
        });
    let mut outcome = ran.unwrap_or_else(Outcome::from);
    outcome.missing = missing(&recorder, &outcome);
    outcome
}

/// Readers also look for files that need not exist, such as the lock. One is wanted only if a message names it.
fn missing(recorder: &Recorder, outcome: &Outcome) -> Vec<String> {
    let messages = || outcome.error.iter().chain(&outcome.warnings);
    let mut missing = Vec::new();
    for (request, exists) in recorder.stamps().requests() {
        let (files::Request::File(path, _), false) = (request, exists) else { continue };
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let path = normal(path).display().to_string();
        if messages().any(|message| message.contains(&*name)) && !missing.contains(&path) {
            missing.push(path);
        }
    }
    missing
}
