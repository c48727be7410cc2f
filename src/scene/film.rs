//! Reads a clip, and films it: what the screen shows on each of the Game Boy's frames.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use tilecram_assets::Size;
use tilecram_assets::picture::{Clip, Frames};
use tilecram_scene::{
    Declared, Footage, MAX_FRAMES, MAX_PICTURES, Metronome, SCREEN, Screen, screen,
};

use super::camera::Camera;
use super::{Args, layers};

/// The most pixels in the pictures of a clip, which bounds memory.
const MOST_PIXELS: usize = MAX_PICTURES * SCREEN.width * SCREEN.height;

#[derive(Clone, Debug)]
pub struct Film {
    pub footage: Footage,
    /// The files that it was read from.
    pub files: Vec<PathBuf>,
    pub warnings: Vec<String>,
}

/// One picture of the clip, at its full size.
#[derive(Clone)]
struct Picture {
    pixels: Screen,
    declared: Declared,
    delay: Option<Duration>,
}

impl Film {
    pub fn read(args: &Args, progress: &dyn Fn(usize, usize)) -> anyhow::Result<Self> {
        let clip = Clip::open(&args.input)?;
        let name = || args.input.display().to_string();
        check_size(clip.size, args.camera.as_ref()).with_context(name)?;
        let order = order(&clip, args.tag.as_deref()).with_context(name)?;
        let mut pictures = pictures(&clip, args, &order, progress)?;

        // A picture that plays twice, in a tag that goes back and forth, is copied for all but its last turn.
        let (mut metronome, mut timed) = (Metronome::default(), Vec::new());
        let first = order.iter().min().copied().unwrap_or(0);
        for (turn, &number) in order.iter().enumerate() {
            let kept = &mut pictures[number - first];
            let picture =
                if order[turn + 1..].contains(&number) { kept.clone() } else { kept.take() };
            let picture = picture.expect("it stays until its last turn");
            timed.push((metronome.frames(args.fps.or(picture.delay)).with_context(name)?, picture));
        }
        let brief = timed.iter().filter(|&&(frames, _)| frames == 0).count();
        let warnings = Vec::from_iter((brief > 0).then(|| {
            format!(
                "{}: {brief} of its pictures fall between two of the Game Boy's frames, \
                 which last 16.7 ms, and are not shown; lengthen their delays, or pass --fps",
                name()
            )
        }));
        let footage = film(timed, args.camera.as_ref()).with_context(name)?;
        Ok(Self { footage, files: clip.files, warnings })
    }
}

fn check_size(size: Size, camera: Option<&Camera>) -> anyhow::Result<()> {
    let zoom = size.width / SCREEN.width;
    let is_enlarged = size == Size::new(zoom * SCREEN.width, zoom * SCREEN.height);
    match camera {
        _ if size.width < SCREEN.width || size.height < SCREEN.height => {
            bail!("it is {size}, which does not fill the screen's {SCREEN}; enlarge its canvas")
        }
        Some(camera) => camera.check(size),
        None if size == SCREEN => Ok(()),
        None if is_enlarged => bail!(
            "it is {size}, and the screen is {SCREEN}; export it at 100% and not {zoom}00%, \
             or pan across it with --camera"
        ),
        None => bail!(
            "it is {size}, and the screen is {SCREEN}; pan across it, as with --camera \"0,0 {},{}\"",
            size.width - SCREEN.width,
            size.height - SCREEN.height
        ),
    }
}

/// The numbers of the pictures to play.
fn order(clip: &Clip, tag: Option<&str>) -> anyhow::Result<Vec<usize>> {
    let order = match tag {
        None => Vec::from_iter(0..clip.frame_count),
        Some(name) => {
            let tags = Vec::from_iter(clip.tags.iter().map(|tag| &tag.name));
            let tag = clip.tags.iter().find(|tag| tag.name == name);
            tag.with_context(|| format!("it has no tag {name:?}; its tags are {tags:?}"))?
                .sequence()
        }
    };
    let most = MOST_PIXELS / clip.size.area();
    ensure!(
        order.len() <= most,
        "it has {} pictures, and the limit at this size is {most}; cut it into several scenes",
        order.len()
    );
    Ok(order)
}

/// The pictures from the lowest number in `order` to the highest.
fn pictures(
    clip: &Clip,
    args: &Args,
    order: &[usize],
    progress: &dyn Fn(usize, usize),
) -> anyhow::Result<Vec<Option<Picture>>> {
    let (mut backdrops, mut windows) = (args.layers.backdrops(clip)?, args.layers.windows(clip)?);
    let next = |layer: &mut Option<Frames>| {
        let frame = layer.as_mut().and_then(Iterator::next).transpose();
        frame.map(|frame| frame.map(|frame| frame.picture.into_rgba()))
    };
    let end = order.iter().max().map_or(0, |last| last + 1);
    let first = order.iter().min().copied().unwrap_or(0);
    let mut pictures = Vec::new();
    for (number, frame) in clip.frames()?.take(end).enumerate() {
        let (frame, backdrop, window) = (frame?, next(&mut backdrops)?, next(&mut windows)?);
        if number >= first {
            let declared = Declared {
                backdrop: backdrop.as_ref().map(screen),
                window: window.as_ref().and_then(layers::corner),
            };
            let pixels = screen(&frame.picture.into_rgba());
            pictures.push(Some(Picture { pixels, declared, delay: frame.delay }));
        }
        progress(number + 1, end);
    }
    Ok(pictures)
}

/// `timed` has the frames that each picture lasts. They repeat for as long as a camera is moving.
fn film(
    timed: Vec<(usize, Picture)>,
    camera: Option<&Camera>,
) -> Result<Footage, tilecram_scene::Error> {
    let mut footage = Footage::default();
    let Some(camera) = camera else {
        for (frames, picture) in timed {
            footage.push(picture.pixels, picture.declared, frames)?;
        }
        return Ok(footage);
    };
    let showing = timed.iter().flat_map(|(frames, picture)| std::iter::repeat_n(picture, *frames));
    let length = camera.frames().max(showing.clone().count());
    if length > MAX_FRAMES {
        return Err(tilecram_scene::Error::TooLong);
    }
    // The changes are counted before any is drawn, so that too many are refused quickly.
    let corners = (0..length).map(|frame| camera.corner(frame));
    let frames = Vec::from_iter(showing.cycle().zip(corners));
    let shots = frames.chunk_by(|one, next| std::ptr::eq(one.0, next.0) && one.1 == next.1);
    if shots.clone().count() > MAX_PICTURES {
        return Err(tilecram_scene::Error::TooManyPictures);
    }
    for shot in shots {
        let (picture, [x, y]) = shot[0];
        let view = |pixels: &Screen| pixels.crop(x, y, SCREEN);
        let backdrop = picture.declared.backdrop.as_ref().map(view);
        footage.push(view(&picture.pixels), Declared { backdrop, window: None }, shot.len())?;
    }
    Ok(footage)
}
