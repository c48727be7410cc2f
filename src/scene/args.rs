//! The flags of `tilecram scene`.

use std::path::PathBuf;
use std::time::Duration;

use tilecram_scene::{Console, Model, Options, Reserve};

use super::camera::Camera;
use super::layers::LayerFlags;
use crate::demo::DemoFlags;
use crate::flags::{SearchFlags, Usage, number};
use crate::gfx::SpriteSize;
use crate::report::ReportFlags;
use crate::source::SourceFlags;
use crate::target::Target;

#[derive(Clone, Debug, clap::Args)]
#[command(
    after_help = "Examples:
  tilecram scene intro.gif --target gbc --demo intro.gbc -o intro
  tilecram scene valley.png --camera \"0,0 480,0@300\" --reserve tiles=32,sprites=4 --target gb -o valley",
    mut_arg("max_cycles", |flag| flag.help("Most cycles from the start of VBlank until the player returns [default: a frame]")),
    mut_arg("demo", |flag| flag.help("Also write an MBC5 cartridge that plays the scene")),
    mut_arg("max_ram", |flag| flag.help("Most bytes of work RAM and HRAM that the player may use [default: 4096]"))
)]
pub struct Args {
    /// An APNG, GIF or Aseprite file, a folder of numbered pictures, or a still: 160x144, or larger with --camera
    #[arg(value_name = "CLIP")]
    pub input: PathBuf,

    /// The machine: gb or gbc
    #[arg(long, ignore_case = true, hide_possible_values = true)]
    pub target: Target,

    /// Where to write: PREFIX.asm, and other files beside it
    #[arg(short, long, value_name = "PREFIX")]
    pub output: PathBuf,

    /// Where the screen's top-left corner is on which frame, as in "0,0 480,0@300". It glides from each to the next
    #[arg(long, value_name = "X,Y@FRAME...")]
    pub camera: Option<Camera>,

    /// Pictures a second, in place of the file's delays [default: one a frame, for files with none]
    #[arg(long, value_name = "N", value_parser = delay)]
    pub fps: Option<Duration>,

    /// Play only the frames with this Aseprite tag
    #[arg(long, value_name = "NAME")]
    pub tag: Option<String>,

    /// Approximate and list the frames that cannot be exact, instead of refusing them
    #[arg(long)]
    pub lossy: bool,

    /// Leave the last tiles, palettes and sprites to the game, as in tiles=32,palettes=1,sprites=4
    #[arg(long, value_name = "WHAT=N,...", value_parser = reserve)]
    pub reserve: Option<Reserve>,

    /// The size of one hardware sprite [default: 8x8 if any are reserved, or else the better]
    #[arg(long, value_name = "SIZE", ignore_case = true)]
    pub sprite_size: Option<SpriteSize>,

    /// Put the stream in ROM banks from this one [default: after the player if under 12 KB, or else 1]
    #[arg(long, value_name = "N", value_parser = bank)]
    pub bank: Option<u8>,

    #[command(flatten)]
    pub layers: LayerFlags,

    #[command(flatten)]
    pub search: SearchFlags,

    #[command(flatten)]
    pub source: SourceFlags,

    #[command(flatten)]
    pub demo: DemoFlags,

    #[command(flatten)]
    pub report: ReportFlags,
}

impl Args {
    pub fn options(&self) -> Result<Options, Usage> {
        let model = match self.target {
            Target::Gb => Model::Gb,
            Target::Gbc => Model::Gbc,
            other => return Err(Usage(format!("scenes are for gb and gbc, and not for {other}"))),
        };
        let (reserve, most) = (self.reserve.unwrap_or_default(), model.most_reserve());
        for (what, asked, most) in [
            ("tiles", reserve.tiles, most.tiles),
            ("palettes", reserve.palettes, most.palettes),
            ("sprites", reserve.sprites, most.sprites),
        ] {
            if asked > most {
                let target = self.target;
                return Err(Usage(format!(
                    "--reserve {what}={asked} is too many: the most on {target} is {most}"
                )));
            }
        }
        Ok(Options {
            console: Console { model, reserve },
            lossy: self.lossy,
            budget: self.search.budget(),
            effort: self.search.effort,
            // One size holds for the game's sprites too.
            sprite_height: match self.sprite_size {
                Some(SpriteSize::Tall) => Some(16),
                Some(SpriteSize::Square) => Some(8),
                None => (reserve.sprites > 0).then_some(8),
            },
            bank: self.bank.map(usize::from),
        })
    }
}

fn delay(text: &str) -> Result<Duration, &'static str> {
    match text.trim().parse::<f64>() {
        Ok(rate @ 0.01..=60.0) => Ok(Duration::from_secs_f64(1.0 / rate)),
        _ => Err("expected a rate from 0.01 to 60, such as 12 or 29.97"),
    }
}

fn bank(text: &str) -> Result<u8, &'static str> {
    number(text).ok().filter(|&bank| bank > 0).ok_or("expected a bank from 1 to 255")
}

fn reserve(text: &str) -> Result<Reserve, &'static str> {
    const EXPECTED: &str = "expected any of tiles=N, palettes=N and sprites=N, with commas between";
    let mut reserve = Reserve::default();
    for item in text.split(',') {
        let (what, count) = item.split_once('=').unwrap_or(("tiles", item));
        let field = match what.trim().to_ascii_lowercase().trim_end_matches('s') {
            "tile" => &mut reserve.tiles,
            "palette" => &mut reserve.palettes,
            "sprite" => &mut reserve.sprites,
            _ => return Err(EXPECTED),
        };
        let count = number(count).map_err(|_| EXPECTED)?;
        if std::mem::replace(field, count) > 0 {
            return Err(EXPECTED);
        }
    }
    Ok(reserve)
}
