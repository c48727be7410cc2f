//! The flags of `scene`.

use std::time::Duration;

use tilecram_assets::text::{number, size};
use tilecram_core::scene::{BoxOptions, Cue, GameBox, LayerOptions, LoopStart, Options, Reserve};

use super::common::{SPRITE_SIZES, range};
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
            F::value("loop FRAME|CUE", loop_start, |it, start| it.loop_start = Some(start))
                .or_bare(|it| it.loop_start = Some(LoopStart::Frame(0)))
                .help("Go on for ever, from this frame or cue after the last [default: from the start]"),
            F::value("cue NAME@FRAME", cue, |it, cue| it.cues.push(cue)).with_commas()
                .help("Tell the game when this frame is shown. The start of each Aseprite tag is a cue too"),
            F::value("box X,Y,WxH[@FRAMES]", game_box, |it, game_box| it.game_box = Some(game_box))
                .help("Leave a rectangle of pixels to the game, always or on some frames, as in 0,104,160x40@60..200,300.."),
            F::value("interrupt-cycles N", number, |it, cycles| it.interrupt_cycles = cycles)
                .help("The most M-cycles that the game's interrupt handlers take in a frame. Every frame stays exact beside them"),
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
        .reword("max-ram", "Most bytes of work RAM and HRAM that the player may use [default: 2048]")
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

fn loop_start(text: &str) -> Result<LoopStart, &'static str> {
    match text.trim() {
        "" => Err("expected a frame's number or a cue's name"),
        name => Ok(number(name).map_or_else(|_| LoopStart::Cue(name.into()), LoopStart::Frame)),
    }
}

fn cue(text: &str) -> Result<Cue, &'static str> {
    let cue = text.rsplit_once('@').and_then(|(name, frame)| {
        let name = Some(name.trim()).filter(|name| !name.is_empty())?;
        Some(Cue { name: name.into(), frame: number(frame).ok()? })
    });
    cue.ok_or("expected NAME@FRAME, such as thunder@120")
}

fn game_box(text: &str) -> Result<BoxOptions, String> {
    const EXPECTED: &str = "expected X,Y,WxH and perhaps frames, such as 0,104,160x40@60..200";
    let (place, frames) = text.split_once('@').map_or((text, None), |(a, b)| (a, Some(b)));
    let [x, y, extent] = Vec::from_iter(place.split(','))[..] else { return Err(EXPECTED.into()) };
    let (Ok(x), Ok(y), Ok(extent)) = (number(x), number(y), size(extent)) else {
        return Err(EXPECTED.into());
    };
    let frames = frames.into_iter().flat_map(|frames| frames.split(','));
    let frames = frames.map(|frames| range(frames.trim(), Some((0, usize::MAX))));
    Ok(BoxOptions {
        place: GameBox::new(x, y, extent.width, extent.height).map_err(|it| it.to_string())?,
        frames: frames.collect::<Result<_, _>>().map_err(|_| EXPECTED)?,
    })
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
