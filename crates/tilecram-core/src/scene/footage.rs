//! Reads a clip as footage: what the screen shows on each of the Game Boy's frames.

use std::time::Duration;

use tilecram_assets::picture::{Clip, Frames, Tag};
use tilecram_assets::{FileSource, Size};
use tilecram_scene::{
    Footage, FrameTimer, LayerHints, LengthError, MAX_FRAMES, MAX_PICTURES, PackedScreen, SCREEN,
    screen,
};

use super::camera::Camera;
use super::error::Problem;
use super::timeline::Cue;
use super::{Error, LayerOptions, Options, layers};

/// The most pixels in the pictures of a clip, which bounds memory.
const MOST_PIXELS: usize = MAX_PICTURES * SCREEN.width * SCREEN.height;

/// One picture of the clip, at its full size.
#[derive(Clone)]
struct Picture {
    /// Among the file's.
    number: usize,
    pixels: PackedScreen,
    hints: LayerHints,
    delay: Option<Duration>,
}

/// With a cue wherever one of the file's tags starts.
pub fn read(
    files: &dyn FileSource,
    options: &Options,
    warnings: &mut Vec<String>,
    progress: &dyn Fn(usize, usize),
) -> Result<(Footage, Vec<Cue>), Error> {
    let clip = Clip::open(files, &options.input)?;
    let failed = |problem: Problem| problem.at(&options.input);
    check_size(clip.size, options.camera.as_ref()).map_err(failed)?;
    let order = order(&clip, options.tag.as_deref()).map_err(failed)?;
    let mut pictures = pictures(&clip, &options.layers, &order, progress)?;

    // A picture that plays twice, in a tag that goes back and forth, is copied for all but its last turn.
    let (mut timer, mut timed) = (FrameTimer::default(), Vec::new());
    let first = order.iter().min().copied().unwrap_or(0);
    for (turn, &number) in order.iter().enumerate() {
        let kept = &mut pictures[number - first];
        let picture = if order[turn + 1..].contains(&number) { kept.clone() } else { kept.take() };
        let picture = picture.expect("it stays until its last turn");
        timed.push((
            timer.frames(options.delay.or(picture.delay)).map_err(|error| failed(error.into()))?,
            picture,
        ));
    }
    let brief = timed.iter().filter(|&&(frames, _)| frames == 0).count();
    warnings.extend((brief > 0).then(|| {
        format!(
            "{}: {brief} of its pictures fall between two of the Game Boy's frames, \
                 which last 16.7 ms, and are not shown; lengthen their delays, or pass --fps",
            options.input.display()
        )
    }));
    let tags = clip.tags.iter().filter(|tag| Some(&tag.name) != options.tag.as_ref());
    let cues = tag_cues(tags, &timed, options.camera.as_ref());
    Ok((on_screen(timed, options.camera.as_ref()).map_err(|error| failed(error.into()))?, cues))
}

/// Under a camera they repeat with the pictures.
fn tag_cues<'a>(
    tags: impl Iterator<Item = &'a Tag>,
    timed: &[(usize, Picture)],
    camera: Option<&Camera>,
) -> Vec<Cue> {
    let period: usize = timed.iter().map(|(frames, _)| frames).sum();
    let end = camera.map_or(0, Camera::frames).clamp(period, MAX_FRAMES);
    let mut cues = Vec::new();
    for tag in tags {
        let mut start = 0;
        for (frames, picture) in timed {
            let turns = (start..end).step_by(period).filter(|_| picture.number == tag.frames.start);
            cues.extend(turns.map(|frame| Cue { name: tag.name.clone(), frame }));
            start += frames;
        }
    }
    cues
}

fn check_size(size: Size, camera: Option<&Camera>) -> Result<(), Problem> {
    let zoom = size.width / SCREEN.width;
    let is_enlarged = size == Size::new(zoom * SCREEN.width, zoom * SCREEN.height);
    match camera {
        _ if size.width < SCREEN.width || size.height < SCREEN.height => {
            Err(Problem::TooSmall(size))
        }
        Some(camera) => camera.check(size),
        None if size == SCREEN => Ok(()),
        None if is_enlarged => Err(Problem::Enlarged { size, zoom }),
        None => Err(Problem::TooLarge { size }),
    }
}

/// The numbers of the pictures to play.
fn order(clip: &Clip, tag: Option<&str>) -> Result<Vec<usize>, Problem> {
    let order = match tag {
        None => Vec::from_iter(0..clip.frame_count),
        Some(name) => {
            let tags = Vec::from_iter(clip.tags.iter().map(|tag| tag.name.clone()));
            let tag = clip.tags.iter().find(|tag| tag.name == name);
            tag.ok_or(Problem::NoTag { name: name.into(), tags })?.sequence()
        }
    };
    let most = MOST_PIXELS / clip.size.area();
    if order.len() > most {
        Err(Problem::TooManyPictures { count: order.len(), most })
    } else {
        Ok(order)
    }
}

/// The pictures from the lowest number in `order` to the highest.
fn pictures(
    clip: &Clip,
    layers: &LayerOptions,
    order: &[usize],
    progress: &dyn Fn(usize, usize),
) -> Result<Vec<Option<Picture>>, Error> {
    let (mut backdrops, mut windows) = (layers.backdrops(clip)?, layers.windows(clip)?);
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
            let hints = LayerHints {
                backdrop: backdrop.as_ref().map(|it| PackedScreen::new(&screen(it))),
                window: window.as_ref().and_then(layers::corner),
            };
            let pixels = PackedScreen::new(&screen(&frame.picture.into_rgba()));
            pictures.push(Some(Picture { number, pixels, hints, delay: frame.delay }));
        }
        progress(number + 1, end);
    }
    Ok(pictures)
}

/// `timed` has the frames that each picture lasts. They repeat for as long as a camera is moving.
fn on_screen(
    timed: Vec<(usize, Picture)>,
    camera: Option<&Camera>,
) -> Result<Footage, LengthError> {
    let mut footage = Footage::default();
    let Some(camera) = camera else {
        for (frames, picture) in timed {
            footage.push(picture.pixels, picture.hints, frames)?;
        }
        return Ok(footage);
    };
    let showing = timed.iter().flat_map(|(frames, picture)| std::iter::repeat_n(picture, *frames));
    let length = camera.frames().max(showing.clone().count());
    if length > MAX_FRAMES {
        return Err(LengthError::TooLong);
    }
    // The changes are counted before any is drawn, so that too many are refused quickly.
    let corners = (0..length).map(|frame| camera.corner(frame));
    let frames = Vec::from_iter(showing.cycle().zip(corners));
    let shots = frames.chunk_by(|one, next| std::ptr::eq(one.0, next.0) && one.1 == next.1);
    if shots.clone().count() > MAX_PICTURES {
        return Err(LengthError::TooManyPictures);
    }
    for shot in shots {
        let (picture, [x, y]) = shot[0];
        let view = |pixels: &PackedScreen| PackedScreen::new(&pixels.crop(x, y));
        let backdrop = picture.hints.backdrop.as_ref().map(view);
        footage.push(view(&picture.pixels), LayerHints { backdrop, window: None }, shot.len())?;
    }
    Ok(footage)
}
