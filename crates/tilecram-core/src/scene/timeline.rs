//! What the game is told, and given, on which frames: cues, the loop and its box.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use tilecram_asm::symbol;
use tilecram_scene::{Footage, GameBox};

use super::Options;
use super::error::Problem;

/// A frame that the game is told of. Several may have one name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cue {
    pub name: String,
    pub frame: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LoopStart {
    Frame(usize),
    /// The first with this name.
    Cue(String),
}

/// A rectangle of the screen that is left to the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BoxOptions {
    pub place: GameBox,
    /// With none, it is always shown.
    pub frames: Vec<RangeInclusive<usize>>,
}

/// Each cue's constant, and its number.
pub(super) type CueNumbers = BTreeMap<String, u8>;

/// `tags` are the cues that the file has.
pub(super) fn apply(
    footage: &mut Footage,
    tags: Vec<Cue>,
    options: &Options,
    warnings: &mut Vec<String>,
) -> Result<CueNumbers, Problem> {
    let mut cues = [options.cues.clone(), tags].concat();
    footage.loop_from = match &options.loop_start {
        None => None,
        Some(LoopStart::Frame(frame)) => Some(*frame),
        Some(LoopStart::Cue(name)) => {
            let named = cues.iter().filter(|cue| constant(&cue.name) == constant(name));
            let unknown = || Problem::NoCue {
                name: name.clone(),
                cues: BTreeSet::from_iter(cues.iter().map(|cue| cue.name.clone())),
            };
            Some(named.map(|cue| cue.frame).min().ok_or_else(unknown)?)
        }
    };
    // A camera's last stop is a frame too. If that is where the loop starts, it would be shown twice.
    if let Some(from) = footage.loop_from.filter(|_| options.camera.is_some()) {
        footage.drop_repeat_of(from);
    }
    let last = footage.frames() - 1;
    let box_starts = options.game_box.iter().flat_map(|it| &it.frames).map(|it| *it.start());
    let named = (footage.loop_from.map(|frame| ("--loop", frame)).into_iter())
        .chain(options.cues.iter().map(|cue| ("--cue", cue.frame)))
        .chain(box_starts.map(|frame| ("--box", frame)));
    if let Some((flag, frame)) = { named }.find(|&(_, frame)| frame > last) {
        return Err(Problem::PastEnd { flag, frame, last });
    }
    if let Some(BoxOptions { place, frames }) = &options.game_box {
        footage.hide(*place, |frame| {
            frames.is_empty() || frames.iter().any(|frames| frames.contains(&frame))
        });
    }
    cues.retain(|cue| cue.frame <= last);
    number(&cues, &mut footage.cues, warnings)
}

fn constant(name: &str) -> String {
    symbol(&format!("CUE_{name}")).to_ascii_uppercase()
}

/// A frame has one cue, so names that mark just the same frames have one number.
fn number(
    cues: &[Cue],
    by_frame: &mut BTreeMap<usize, u8>,
    warnings: &mut Vec<String>,
) -> Result<CueNumbers, Problem> {
    let mut frames: BTreeMap<String, BTreeSet<usize>> = BTreeMap::new();
    cues.iter()
        .for_each(|cue| _ = frames.entry(constant(&cue.name)).or_default().insert(cue.frame));
    let (mut numbers, mut by_set) = (CueNumbers::new(), BTreeMap::new());
    for Cue { name, frame } in cues {
        let next = by_set.len() + 1;
        let number = *by_set.entry(&frames[&constant(name)]).or_insert(next);
        let number = u8::try_from(number).map_err(|_| Problem::TooManyCues)?;
        numbers.insert(constant(name), number);
        if *by_frame.entry(*frame).or_insert(number) != number {
            warnings.push(format!(
                "frame {frame} has another cue, so the game is not told of {name:?} there; move one by a frame"
            ));
        }
    }
    Ok(numbers)
}
