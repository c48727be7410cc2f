//! `tilecram init`: a small game, its assets, and a manifest that builds them.

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::ensure;
use serde::Serialize;
use tilecram_asm::{Cpu, Dialect};
use tilecram_assets::Size;
use tilecram_core::{Artifacts, Outputs, Usage, start_up_files};
use tilecram_target::{Chip, Container, Target};

use crate::disk::Disk;
use crate::flags::targets;
use crate::manifest;

macro_rules! samples {
    ($($name:literal),*) => {
        [$(($name, include_bytes!(concat!("../../../examples/sample/", $name)))),*]
    };
}

const SAMPLES: [(&str, &[u8]); 6] =
    samples!("world.tmx", "tiles.tsx", "tiles.png", "sprites.tsx", "sprites.png", "hero.png");
/// Pixels on a side of the sample's cells.
const CELL: usize = 16;
/// The rooms that the sample was drawn as, and those that a small display cuts it into.
const ROOMS: [Size; 2] = [Size::new(16, 12), Size::new(8, 8)];
/// Bytes that are left for the assets' variables, below those of C, on a machine that has so many.
const ASSETS_RAM: usize = 0x800;
/// Those that the game's own take.
const GAME_RAM: usize = 0x100;
/// And the copy of OAM, which comes before both.
const OAM_RAM: usize = 0x100;

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  tilecram init game --target nes")]
pub struct Args {
    /// Where to write it. No file that is there already is changed
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// The machine: zx, cpc, msx, sms, gg, sg1000, coleco, nes, gb or gbc
    #[arg(long, ignore_case = true, value_parser = targets(), hide_possible_values = true)]
    target: Target,
}

#[derive(Serialize)]
struct Summary {
    target: Target,
    folder: String,
    files: Vec<String>,
    /// What the build will write, in the folder, and what `make` will.
    demo: String,
    game: String,
    compiler: &'static str,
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
    let (values, is_cc65) = (values(target, container)?, target.processor()?.cpu == Cpu::Mos6502);
    let fill = |template: &str| {
        values.iter().fold(template.to_owned(), |text, (name, value)| {
            text.replace(&format!("{{{name}}}"), value)
        })
    };

    let mut files = Outputs::default();
    files.add(folder.join(manifest::NAME), fill(include_str!("manifest.txt")));
    SAMPLES.iter().for_each(|&(name, bytes)| files.add(folder.join(name), bytes));
    files.add(folder.join("game.c"), fill(include_str!("game.c")));
    let oam = oam(target, container);
    if oam.is_none() {
        files.add(folder.join("blit.h"), include_str!("blit.h"));
    }
    files.append(start_up_files(target, oam, &folder.join("machine"))?);
    files.add(
        folder.join("Makefile"),
        fill(if is_cc65 { include_str!("cc65.mk") } else { include_str!("sdcc.mk") }),
    );
    if is_cc65 {
        files.add(folder.join("game.cfg"), include_str!("game.cfg"));
    }
    for (path, _) in files.iter() {
        ensure!(!path.exists(), "{} is there already; choose another folder", path.display());
    }
    let ignore = folder.join(".gitignore");
    if !ignore.exists() {
        files.add(ignore, "/build/\n");
    }
    let summary = Summary {
        target,
        folder: folder.display().to_string(),
        files: files.names(),
        demo: format!("build/rooms-demo.{}", container.ending),
        game: format!("build/game.{}", container.ending),
        compiler: if is_cc65 { "cc65" } else { "SDCC" },
    };
    Ok(Artifacts::new(files, &summary, Vec::new()))
}

/// Where the game keeps its copy of the table of sprites, if the machine has one.
fn oam(target: Target, container: &Container) -> Option<u16> {
    match target.video.chip {
        Chip::Spectrum | Chip::Cpc => None,
        Chip::Nes => Some(0x200),
        _ => Some(container.ram_for(2 * ASSETS_RAM) as u16),
    }
}

/// The lines of the manifest that differ from chip to chip: those of the map, and those of the player.
fn keys(chip: Chip) -> (&'static str, &'static str) {
    const BASE_TILE: &str = "base-tile = 1 # tile 0 stays blank\n";
    match chip {
        Chip::Spectrum => ("", "mask = true\nshifts = 4\n"),
        Chip::Cpc => (
            "palette = \"tiles.png\"\n",
            "mask = true\nshifts = 2\ndepth = 2\npalette = \"tiles.png\" # the same pens as the rooms\n",
        ),
        Chip::Tms9918 => (BASE_TILE, "sprite-size = \"16x16\"\n"),
        Chip::Gb | Chip::Gbc => (
            "base-tile = 1 # tile 0 stays blank\nmax-tiles = 223\n",
            "base-tile = 224 # after those of the rooms\n",
        ),
        _ => (BASE_TILE, ""),
    }
}

/// What stands for each `{name}` in the templates.
fn values(target: Target, container: &Container) -> anyhow::Result<Vec<(&'static str, String)>> {
    let (processor, frame) = (target.processor()?, target.cycles_per_frame().unwrap_or_default());
    // The CPC's mode 1 is 320 pixels wide.
    let display = Size::new(target.video.screen.width.min(320), target.video.screen.height);
    let room = ROOMS[usize::from(display.width < CELL * ROOMS[0].width)];
    // Even, since the NES has a palette for each 2x2 tiles.
    let margin = |pixels: usize, cells: usize| (pixels - CELL * cells) / 32 * 2;
    let ram = processor.usual_ram.filter(|_| processor.dialect == Dialect::Pasmo);
    let ram = ram.map(|start| {
        let address = usize::from(start) + OAM_RAM;
        format!("ram = {address:#06X} # a cartridge's variables cannot follow its code\n")
    });
    let assets_ram = ASSETS_RAM.min(container.ram_room() - GAME_RAM - OAM_RAM);
    let max_ram = (processor.memory.built_in < ASSETS_RAM)
        .then(|| format!("max-ram = {assets_ram} # the game needs the rest\n"));
    // Where the linker places the assets' variables, they are among those of C.
    let data =
        container.ram_for(2 * ASSETS_RAM) + OAM_RAM + if ram.is_some() { assets_ram } else { 0 };
    let (left, top) = (margin(display.width, room.width), margin(display.height, room.height));
    let corner = target.video.corner;
    let (rooms, hero) = keys(target.video.chip);
    let drawn = oam(target, container)
        .map(|oam| format!("oam = {oam:#06X}\ndraw = true\nmax-cycles = {}\n", 6 * frame));
    let (cpu, assembler, hram) = match processor.cpu {
        Cpu::Sm83 => ("sm83", "gb", "-Wl-b_HRAM=0xFF80 "),
        _ => ("z80", "z80", ""),
    };
    Ok(vec![
        ("target", target.to_string()),
        ("ram", ram.unwrap_or_default()),
        ("section", if processor.cpu == Cpu::Mos6502 { "CODE" } else { "_CODE" }.into()),
        ("screen", room.to_string()),
        ("max_ram", max_ram.unwrap_or_default()),
        ("at", format!("{},{}", corner.0 + left, corner.1 + top)),
        ("left", (8 * left).to_string()),
        ("top", (8 * top).to_string()),
        ("rooms", rooms.into()),
        ("hero", drawn.unwrap_or_default() + hero),
        ("load_cycles", (60 * frame).to_string()),
        ("cpu", cpu.into()),
        ("assembler", assembler.into()),
        ("hram", hram.into()),
        ("org", format!("{:#06X}", container.org())),
        ("skipped", container.org().to_string()),
        ("data", format!("{data:#06X}")),
        ("ending", container.ending.into()),
    ])
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { folder, files, demo, game, compiler, .. } = self;
        writeln!(f, "wrote {}", files.join(", "))?;
        writeln!(f, "With {compiler}, run `make` in {folder}, and open {game} in an emulator.")?;
        writeln!(f, "`tilecram build` needs no compiler, and writes build/report.html and {demo}.")
    }
}
