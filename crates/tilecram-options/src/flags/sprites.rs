//! The flags of `gfx --sprites` that serve an engine.

use tilecram_assets::picture::Direction;
use tilecram_assets::text::number;
use tilecram_core::sprites::{DIRECTIONS, Origin, SpriteOptions, TagOption};
use tilecram_gfx::sprites::Engine;

use super::table::{Flag, Flags, Table};

impl Flags for SpriteOptions {
    fn table() -> Table<Self> {
        type F = Flag<SpriteOptions>;
        Table::new([
            F::value("origin POINT", origin, |it, origin| it.origin = Some(origin))
                .help("The point of a frame that the game positions: X,Y, centre, bottom, or an Aseprite slice's pivot or pivot:NAME [default: top-left]"),
            F::switch("mirror", |it| &mut it.mirror).conflicts(&["keep-tiles"])
                .help("After the frames, add each again facing the other way"),
            F::value("tag NAME=FIRST-LAST", tag, |it, tag| it.tag.push(tag)).repeats()
                .help("Name an animation, as in walk=0-3, or with a delay and a direction, walk=0-3@8:ping-pong"),
            F::value("refresh HZ", positive, |it, rate| it.refresh = Some(rate))
                .help("The display's frames in a second, which delays are counted in [default: 50 on zx and cpc, and otherwise 60]"),
            F::choice("engine LIBRARY", &Engine::ALL, |it, engine| it.engine = Some(engine))
                .help("Lay the frames out for this library's own calls"),
            F::value("oam ADDRESS", number, |it, address| it.oam = Some(address)).conflicts(&["engine"])
                .help("Add routines that draw a frame, clipped, into a copy of the sprite table at this address"),
            F::switch("mask", |it| &mut it.mask)
                .help("On zx and cpc, put a mask byte, 1 where the background stays, before each byte of pixels"),
            F::value("shifts N", number, |it, count| it.shifts = Some(count))
                .help("On zx and cpc, store each frame this many times, each further right within a byte"),
        ])
        .under("sprites", "Sprites")
    }
}

fn positive(text: &str) -> Result<u8, &'static str> {
    number(text).ok().filter(|&number| number > 0).ok_or("expected a number from 1 to 255")
}

fn origin(text: &str) -> Result<Origin, &'static str> {
    if let Some(name) = text.strip_prefix("pivot:") {
        return Ok(Origin::Pivot(Some(name.into())));
    }
    Ok(match text.to_lowercase().as_str() {
        "top-left" => Origin::TopLeft,
        "centre" | "center" => Origin::Centre,
        "bottom" => Origin::Bottom,
        "pivot" => Origin::Pivot(None),
        _ => {
            let point = text
                .split_once(',')
                .and_then(|(x, y)| x.trim().parse().ok().zip(y.trim().parse().ok()));
            let (x, y) =
                point.ok_or("expected X,Y, top-left, centre, bottom, pivot or pivot:NAME")?;
            Origin::At(x, y)
        }
    })
}

fn tag(text: &str) -> Result<TagOption, &'static str> {
    const EXPECTED: &str =
        "expected a name and frames, such as walk=0-3, walk=0-3@8 or walk=0-3@8:ping-pong";
    fn split(text: &str, separator: char) -> (&str, Option<&str>) {
        text.split_once(separator).map_or((text, None), |(first, rest)| (first, Some(rest)))
    }
    let (name, rest) =
        text.rsplit_once('=').filter(|(name, _)| !name.is_empty()).ok_or(EXPECTED)?;
    let (rest, direction) = split(rest, ':');
    let (frames, delay) = split(rest, '@');
    let (first, last) = split(frames, '-');
    let frame = |text| number::<u32>(text).map(|frame| frame as usize).map_err(|_| EXPECTED);
    let frames = frame(first)?..=frame(last.unwrap_or(first))?;
    if frames.is_empty() {
        return Err("expected the lower frame first; add :reverse to play them backwards");
    }
    let direction = direction.map_or(Ok(Direction::Forward), |word| {
        let known = DIRECTIONS.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
        known
            .map(|&(_, direction)| direction)
            .ok_or("expected forward, reverse, ping-pong or ping-pong-reverse after the colon")
    })?;
    Ok(TagOption { name: name.into(), frames, delay: delay.map(positive).transpose()?, direction })
}
