//! The flags of `scene`.

use std::time::Duration;

use tilecram_assets::text::number;
use tilecram_core::scene::{LayerOptions, Options};
use tilecram_scene::Reserve;

use super::common::SPRITE_SIZES;
use super::table::{Flag, Flags, Table};

impl Flags for Options {
    fn table() -> Table<Self> {
        type F = Flag<Options>;
        Table::new([
            F::value("camera X,Y@FRAME...", str::parse, |it, camera| it.camera = Some(camera))
                .help("Where the screen's top-left corner is on which frame, as in \"0,0 480,0@300\". It glides from each to the next"),
            F::value("fps N", delay, |it, delay| it.delay = Some(delay))
                .help("Pictures a second, in place of the file's delays [default: one a frame, for files with none]"),
            F::name("tag NAME", |it, name| it.tag = Some(name)).help("Play only the frames with this Aseprite tag"),
            F::switch("lossy", |it| &mut it.lossy)
                .help("Approximate and list the frames that cannot be exact, instead of refusing them"),
            F::value("reserve WHAT=N,...", reserve, |it, reserve| it.reserve = reserve)
                .help("Leave the last tiles, palettes and sprites to the game, as in tiles=32,palettes=1,sprites=4"),
            F::choice("sprite-size SIZE", &SPRITE_SIZES, |it, size| it.sprite_size = Some(size))
                .help("The size of one hardware sprite [default: 8x8 if any are reserved, or else the better]"),
            F::value("bank N", bank, |it, bank| it.bank = Some(bank))
                .help("Put the stream in ROM banks from this one [default: after the player if under 12 KB, or else 1]"),
        ])
        .and(|it| &mut it.layers)
        .and(|it| &mut it.search)
        .reword("max-cycles", "Most cycles from the start of VBlank until the player returns [default: a frame]")
        .reword("max-ram", "Most bytes of work RAM and HRAM that the player may use [default: 4096]")
    }
}

impl Flags for LayerOptions {
    fn table() -> Table<Self> {
        type F = Flag<LayerOptions>;
        Table::headed("Aseprite layers or groups (each flag may be repeated)", [
            F::name("background-layer NAME", |it, name| it.background_layer.push(name)).repeats()
                .help("Holds no sprites. Without --sprite-layer, all but these and the window is taken for sprites"),
            F::name("window-layer NAME", |it, name| it.window_layer.push(name)).repeats().conflicts(&["camera"])
                .help("Goes in the window, which reaches from its top-left corner to the bottom right of the screen"),
            F::name("sprite-layer NAME", |it, name| it.sprite_layer.push(name)).repeats().help("Goes in sprites"),
        ])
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
