//! Tags as steps, with delays in the display's frames.

use std::collections::HashMap;
use std::time::Duration;

use serde::Serialize;
use tilecram_assets::picture::Tag;
use tilecram_target::{Chip, Target};

use super::options::DIRECTIONS;
use super::{Error, Sheet, SpriteOptions};

/// Of a frame whose file gives none. It is Aseprite's default too.
const USUAL_DELAY: Duration = Duration::from_millis(100);

#[derive(Clone, Debug, Serialize)]
pub struct Animation {
    pub name: String,
    pub first: usize,
    pub frames: usize,
    pub direction: &'static str,
    /// The frames of one cycle, in the order that they are shown.
    pub steps: Vec<usize>,
    /// For each step.
    pub delays: Vec<u8>,
}

#[derive(Clone, Debug, Default)]
pub struct Animations {
    pub tags: Vec<Animation>,
    /// For each frame; or nothing, if no file gives any.
    pub delays: Vec<u8>,
}

impl Animations {
    pub fn new(
        sheets: &[Sheet],
        options: &SpriteOptions,
        target: Target,
        warnings: &mut Vec<String>,
    ) -> Result<Self, Error> {
        let usual = if matches!(target.video.chip, Chip::Spectrum | Chip::Cpc) { 50 } else { 60 };
        let rate = u128::from(options.refresh.unwrap_or(usual));
        let (mut delays, mut tags, mut too_long) = (Vec::new(), Vec::new(), None);
        let mut seen = HashMap::new();
        for sheet in sheets {
            let first = delays.len();
            let moved = |tag: &Tag| Tag {
                frames: first + tag.frames.start..first + tag.frames.end,
                ..tag.clone()
            };
            for mut tag in sheet.tags.iter().map(moved) {
                // Aseprite allows one name twice, and so may two files.
                let count =
                    seen.entry(tag.name.clone()).and_modify(|count| *count += 1).or_insert(1);
                if *count > 1 {
                    let name = format!("{} {count}", tag.name);
                    warnings.push(format!(
                        "{}: another tag is called {:?}, so this one becomes {name:?}",
                        sheet.name, tag.name
                    ));
                    tag.name = name;
                }
                tags.push((tag, None));
            }
            for frame in sheet.frames() {
                let delay = (frame.delay().unwrap_or(USUAL_DELAY).as_millis() * rate + 500) / 1000;
                too_long = too_long.or((delay > 255).then_some(frame));
                delays.push(delay.clamp(1, 255) as u8);
            }
        }
        warnings.extend(too_long.map(|frame| {
            format!(
                "{}: frame {} lasts over 255 of the display's frames, so its delay is cut to that",
                frame.sheet.name, frame.number
            )
        }));
        for tag in &options.tag {
            let (name, last) = (tag.name.clone(), *tag.frames.end());
            if tag.frames.is_empty() || last >= delays.len() {
                return Err(Error::TagFrames {
                    name,
                    first: *tag.frames.start(),
                    last,
                    count: delays.len(),
                });
            }
            tags.push((
                Tag { name, frames: *tag.frames.start()..last + 1, direction: tag.direction },
                tag.delay,
            ));
        }
        let mut names = Vec::from_iter(tags.iter().map(|(tag, _)| &tag.name));
        names.sort_unstable();
        if let Some(twice) = names.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(Error::TagTwice(twice[0].clone()));
        }
        let animation = |(tag, delay): (Tag, Option<u8>)| Animation {
            first: tag.frames.start,
            frames: tag.frames.len(),
            direction: DIRECTIONS
                .iter()
                .find(|(_, known)| *known == tag.direction)
                .map_or("", |(name, _)| name),
            delays: tag.sequence().iter().map(|&frame| delay.unwrap_or(delays[frame])).collect(),
            steps: tag.sequence(),
            name: tag.name,
        };
        let tags = Vec::from_iter(tags.into_iter().map(animation));
        if sheets.iter().all(|sheet| sheet.delays.is_empty()) {
            delays.clear();
        }
        if options.refresh.is_some()
            && delays.is_empty()
            && options.tag.iter().all(|tag| tag.delay.is_some())
        {
            warnings.push("--refresh has no effect: no delay is given as a time".into());
        }
        Ok(Self { tags, delays })
    }
}
