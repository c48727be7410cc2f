//! Exact frames, size and CPU time for each clip of the corpus.
//!
//! `cargo bench -p tilecram-scene --bench scene -- CORPUS [CLIP...] [--long]`. With `--long`, each clip is played to and
//! fro for ten times its length.

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};

use cpu_time::ProcessTime;
use tilecram_asm::{Cpu, Program};
use tilecram_assets::picture::Clip;
use tilecram_scene::{
    Console, Footage, FrameTimer, LayerHints, Options, PackedScreen, Scene, compile, screen,
};
use tilecram_target::Target;
use tilecram_testkit::Disk;

fn scene(path: &Path, target: Target, passes: usize) -> Result<Scene, Box<dyn Error>> {
    let (mut footage, mut timer, mut stills) =
        (Footage::default(), FrameTimer::default(), Vec::new());
    for frame in Clip::open(&Disk, path)?.frames()? {
        let frame = frame?;
        stills.push((
            PackedScreen::new(&screen(&frame.picture.into_rgba())),
            timer.frames(frame.delay)?,
        ));
    }
    for _ in 0..passes {
        for (still, frames) in &stills {
            footage.push(still.clone(), LayerHints::default(), *frames)?;
        }
        stills.reverse();
    }
    let console = Console::new(target, Default::default()).ok_or("no Game Boy")?;
    let (budget, effort) = Default::default();
    Ok(compile(
        footage,
        &Options { console, lossy: true, budget, effort, sprite_height: None, bank: None },
        &|_, _| (),
    )?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut words = std::env::args().skip(1).filter(|word| !word.starts_with('-'));
    let folder = PathBuf::from(words.next().ok_or("name the corpus folder")?).join("footage");
    let wanted = Vec::from_iter(words);
    let passes = if std::env::args().any(|word| word == "--long") { 10 } else { 1 };
    println!("clip                target   exact   bytes  of plain  busiest frame  CPU seconds");
    for row in fs::read_to_string(folder.join("baseline.tsv"))?.lines().skip(1) {
        let [clip, colours, _, _, plain, ..] = Vec::from_iter(row.split('\t'))[..] else {
            return Err("baseline.tsv has too few columns".into());
        };
        if !wanted.is_empty() && !wanted.iter().any(|name| name == clip) {
            continue;
        }
        let gb = (colours.parse::<usize>()? <= 4).then_some(Target::Gb);
        for target in [Target::Gbc].into_iter().chain(gb) {
            let start = ProcessTime::now();
            let scene = scene(&folder.join(format!("{clip}.png")), target, passes)?;
            let seconds = start.elapsed().as_secs_f64();
            let banked: usize = scene.banks.iter().map(|bank| bank.bytes.len()).sum();
            let bytes = Program::new(Cpu::Sm83, &scene.player.whole())?.sizes().total() + banked;
            println!(
                "{clip:20}{target:6} {:3}/{} {bytes:7} {:9.3} {:13}% {seconds:12.1}",
                scene.exact_frames(),
                scene.frames(),
                bytes as f64 / plain.parse::<f64>()?,
                100 * scene.cycles.iter().max().unwrap_or(&0) / scene.cycles_allowed,
            );
        }
    }
    Ok(())
}
