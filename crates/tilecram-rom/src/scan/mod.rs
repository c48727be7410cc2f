//! `tilecram rom scan`: finds what may be pictures, and ranks them by how much of a picture each is.

mod contact_sheet;
mod find;
mod group;
mod guess;
mod marked;
mod model;
mod openings;
mod references;
mod rle;
mod search;
mod summary;
mod surroundings;
mod tiles;
mod tim;
mod unmarked;

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use tilecram_assets::FileSource;
use tilecram_assets::picture::Picture;
use tilecram_codec::stream::{Extent, Format, Lzss};
use tilecram_core::{Artifacts, Existing, Outputs, Progress, with_ending};
use tilecram_gfx::PixelLayout;
use tilecram_target::Target;

use self::find::{Find, best_apart};
use self::group::Group;
use self::model::{as_other_data, fine};
use self::search::{Search, THOROUGH};
use self::summary::Summary;
use self::tiles::Survey;
use crate::binary::Binary;
use crate::disc::Directory;
use crate::error::{Error, SlotError, all};
use crate::header::Header;
use crate::list::MAX_SLOTS;
use crate::slot::{Layout, Parts, Slot};
use crate::stream::{NoCommands, SlotFormat};

const SHORT_STREAM: usize = 256;

/// Each field is the flag of the same name.
#[derive(Clone, Debug)]
pub struct ScanOptions {
    pub output: Option<PathBuf>,
    pub target: Option<Target>,
    pub codec: Vec<SlotFormat>,
    pub pixels: Vec<PixelLayout>,
    pub top: usize,
    pub force: bool,
}

pub fn scan(
    source: &dyn FileSource,
    path: &Path,
    options: &ScanOptions,
    progress: Progress,
) -> Result<Artifacts, Error> {
    if !(1..=MAX_SLOTS).contains(&options.top) {
        return Err(Error::Top);
    }
    let Binary { bytes: file, is_raw_disc, mut header } = Binary::read(source, path)?;
    if let Some(chip) = options.target.map(|target| target.video.chip) {
        header = header
            .filter(|header| header.chip == chip)
            .or_else(|| Some(Header::usual(chip, &file)));
    }
    let directory = Directory::read(&file);
    let mut search = Search::new(&file, header.as_ref(), options, progress)?;
    search.is_disc = is_raw_disc || !directory.is_empty();
    let mut finds = everything(&search);
    finds.sort_by_key(|find| find.extent.start);
    surroundings::describe(&search, &mut finds);
    let mut groups =
        group::ranked(finds, options.top, header.as_ref().and_then(|it| it.mapping.as_ref()));
    let (found, mut slots) = (groups.len(), 0);
    groups.truncate(options.top);
    groups.retain(|group| {
        slots += group.0.len();
        slots <= MAX_SLOTS
    });

    let stem = path.file_stem().unwrap_or_default().display();
    let prefix = options.output.clone().unwrap_or_else(|| format!("{stem}-scan").into());
    let (sheet, list) = (with_ending(&prefix, "png"), with_ending(&prefix, "toml"));
    let summary = Summary::new(&groups, found, header.as_ref(), &directory, &sheet, &list);
    let mut files = Outputs::default();
    if !groups.is_empty() {
        let existing = if options.force { Existing::Replace } else { Existing::KeepEdits };
        files.add_as(existing.clone(), &list, summary::slot_list(&groups, &directory));
        files.add_as(existing, &sheet, thumbnails(source, &file, &groups)?.to_png());
    }
    let warning = search.is_hasty.then(|| {
        format!(
            "in a file of over {} MiB, only TIM pictures and streams that have a header or start a sector are looked \
             for; --codec looks for a format everywhere",
            THOROUGH >> 20
        )
    });
    Ok(Artifacts::new(files, &summary, Vec::from_iter(warning)))
}

/// All the finds, of which only the TIM files in one stream overlap.
fn everything(search: &Search) -> Vec<Find> {
    let survey = Survey::new(search);
    let streams =
        [marked::find(search), unmarked::find(search, &survey), rle::find(search)].concat();
    let streams = streams.into_iter().filter(|find| {
        // Flat raw tiles pass for a short stream of runs.
        let is_doubtful =
            find.extent.len() < SHORT_STREAM && !search.references.surely_reach(find.at);
        match unmarked::is_judged_against_tiles(find) {
            true => !(is_doubtful && survey.touches(&find.extent)),
            false => find.evidence > survey.saved(&find.extent),
        }
    });
    let candidates = tim::find(search).into_iter().chain(streams).collect();
    let kept = best_apart(candidates, |find| (find.evidence, find.extent.clone()));
    let mut finds: Vec<_> =
        kept.into_par_iter().flat_map_iter(|find| opened(search, find)).collect();
    if search.wants_raw {
        let mut taken = Vec::from_iter(finds.iter().map(|find| find.extent.clone()));
        taken.sort_by_key(|extent| extent.start);
        finds.extend(survey.finds(search, &taken));
    }
    finds
}

/// The pictures in a stream: its TIM files, or else all of it, with its layout and its interest.
fn opened(search: &Search, mut find: Find) -> Vec<Find> {
    let Some(format) = find.format else { return vec![find] };
    let unpack =
        |format: Format| format.decompress(&search.file[find.at..], Extent::Exactly(find.length));
    let Ok(unpacked) = unpack(format) else { return Vec::new() };
    // A stream that copies none of the ring's filling does not show what that is, so a new one must not copy it either.
    if let Format::Lzss(options) = format {
        let neutral = Format::Lzss(Lzss { fill: None, ..options });
        find.format =
            Some(if unpack(neutral).as_ref() == Ok(&unpacked) { neutral } else { format });
    }
    let (data, tims) = (&unpacked.bytes, tim::within(&find, &unpacked.bytes));
    let (Some(layout), true) = (find.layout.coded(), tims.is_empty()) else { return tims };
    let (mut guess, otherwise) = (guess::Guess { layout, size: find.size }, as_other_data(data));
    let as_tiles = search.models.iter().filter(|model| data.len() >= model.layout.tile_bytes());
    let as_tiles = as_tiles
        .map(|model| (model.gain(data, &otherwise), model.layout))
        .max_by_key(|&(gain, _)| gain);
    let saved = match as_tiles.filter(|_| layout.is_tiled()) {
        Some((gain, layout)) => {
            guess = guess::Guess::column(layout, data.len()).as_sheet(data);
            gain
        }
        None => {
            otherwise.iter().map(|&cost| fine(cost.into())).sum::<i64>()
                - guess.cost(data).unwrap_or(0)
        }
    };
    let interest = saved + 4 * fine(search.references.evidence(find.at));
    vec![Find { interest, layout: Layout::Coded(guess.layout), size: guess.size, ..find }]
}

fn thumbnails(source: &dyn FileSource, file: &[u8], groups: &[Group]) -> Result<Picture, Error> {
    let picture = |find: &Find| -> Result<Picture, SlotError> {
        let slot = Slot::new(source, &find.settings(), Path::new(""))?;
        let parts = Parts { file, data: &slot.stream.read(file, &NoCommands)?.data, map: &[] };
        slot.check(parts)?;
        Ok(slot.picture(parts)?)
    };
    let thumbnail = |group: &Group| {
        let (at, parts) =
            (group.first().at, group.0.iter().map(picture).collect::<Result<Vec<_>, _>>());
        let is_tiles = group.first().layout.tiled().is_some();
        (
            format!("the find at 0x{at:X}"),
            parts.map(|parts| (at, contact_sheet::thumbnail(&parts, is_tiles))),
        )
    };
    Ok(contact_sheet::draw(&all(groups.par_iter().map(thumbnail).collect::<Vec<_>>())?))
}
