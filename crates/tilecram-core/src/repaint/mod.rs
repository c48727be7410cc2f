//! What edits to pictures and to tilesets have in common: a few pixels, changed in a copy to spare a tile or a palette.

mod propose;

use std::path::Path;

use tilecram_assets::Size;
use tilecram_assets::picture::{Picture, Rgba};
use tilecram_assets::text::counted;
use tilecram_codec::stream::Format;
use tilecram_gfx::{Body, Conversion};

use self::propose::Spared;
pub use self::propose::{Place, Proposal};
use crate::report::{self, Change, Edit, Repaint, Suggestion, surroundings};

/// Merges that are priced. Packing is far slower than converting.
const TRIALS: usize = 8;
const PACKED_TRIALS: usize = 3;
/// The pixels that may be converted on trial.
const WORK: usize = 1 << 21;
/// The pixels that are shown on each side of a change. Any that are further off are only listed.
const MARGIN: usize = 8;

/// As many as there is time to price.
pub fn proposals(conversion: &Conversion, is_packed: bool) -> Vec<Proposal> {
    let pixels: usize = conversion.description.pictures.iter().map(|it| it.size.area()).sum();
    let trials = (WORK / pixels.max(1)).min(if is_packed { PACKED_TRIALS } else { TRIALS });
    // Under `--lossy`, a change to one pixel may change any other.
    let (Body::Tiles(tiling), None, 1..) = (&conversion.body, conversion.notes.error, trials)
    else {
        return Vec::new();
    };
    let merges = propose::merges(conversion, tiling).into_iter().take(trials);
    merges.chain(propose::spare_palette(conversion)).collect()
}

/// That of the tiles, whose stages come first in a loader's name.
pub fn format_in(pipeline: &str) -> Option<Format> {
    pipeline.split(',').next()?.split([' ', '+']).find_map(|stage| stage.parse().ok())
}

/// Changed copies of the user's files, and what was changed in them.
pub struct Copies<'a> {
    /// Each one's name, and its picture as it is on the disk.
    files: &'a [(&'a Path, &'a Picture)],
    pub pictures: Vec<Picture>,
    /// With the old colour and the new.
    changed: Vec<(Place, Rgba, Rgba)>,
}

impl<'a> Copies<'a> {
    /// None if a pixel is padding, or an indexed picture lacks its new colour.
    pub fn new(
        files: &'a [(&'a Path, &'a Picture)],
        pixels: impl IntoIterator<Item = (Place, Rgba)>,
    ) -> Option<Self> {
        let mut pictures = Vec::from_iter(files.iter().map(|&(_, picture)| picture.clone()));
        let change =
            |(place, to): (Place, _)| Some((place, set(&mut pictures[place.0], place.1, to)?, to));
        let changed = pixels.into_iter().map(change).collect::<Option<_>>()?;
        Some(Self { files, pictures, changed })
    }

    /// `locate` gives the place in the files of a place in the conversion. Files are named from `folder`.
    pub fn suggestion(
        &self,
        proposal: &Proposal,
        locate: impl Fn(Place) -> Option<Place>,
        (saving, exact): (isize, bool),
        folder: &Path,
    ) -> Option<Suggestion> {
        let name = |file: usize| report::file_name(self.files[file].0, folder);
        let pixel = |&((file, (x, y)), from, to): &(Place, Rgba, Rgba)| Repaint {
            file: name(file),
            x,
            y,
            from: from.to_string(),
            to: to.to_string(),
        };
        let pixels = Vec::from_iter(self.changed.iter().map(pixel));
        let (text, change) = match proposal.spared {
            Spared::Tile { corners, pixels: count, is_flipped } => {
                let [one, other] = corners.map(|corner| {
                    let (file, (x, y)) = locate(corner)?;
                    let of = (self.files.len() > 1).then(|| format!(" of {}", name(file)));
                    Some(format!("x {x}, y {y}{}", of.unwrap_or_default()))
                });
                let (one, other, count) = (one?, other?, counted(count, "pixel"));
                let how = if is_flipped { " once one is flipped" } else { "" };
                let text =
                    format!("The tiles at {one} and {other} differ by {count}{how}: merge them");
                (text, Change::Merge { pixels })
            }
            Spared::Palette { of } => {
                let (these, them) = match pixels.len() {
                    1 => ("This pixel forces".into(), "it"),
                    count => (format!("These {count} pixels force"), "them"),
                };
                let text =
                    format!("{these} {of} palettes, where {} would do: repaint {them}", of - 1);
                (text, Change::Palette { pixels })
            }
        };
        (saving > 0).then(|| self.illustrate(Edit { saving, exact, text, change }))
    }

    /// Round the first pixel, and those near it.
    fn illustrate(&self, edit: Edit) -> Suggestion {
        let ((file, first), ..) = self.changed[0];
        let near = self.changed.iter().map(|&(place, ..)| place).filter(|&(its_file, at)| {
            its_file == file && at.0.abs_diff(first.0).max(at.1.abs_diff(first.1)) < MARGIN
        });
        let span = |side: fn(Place) -> usize| {
            let least = near.clone().map(side).min().unwrap_or(0);
            (least, near.clone().map(side).max().unwrap_or(0) + 1 - least)
        };
        let ((x, width), (y, height)) = (span(|place| place.1.0), span(|place| place.1.1));
        let (marked, before) = (Size::new(width, height), self.files[file].1);
        let ((left, top), size) = surroundings(((x, y), marked), MARGIN, before.size());
        let crop = |picture: &Picture| picture.to_rgba().crop(left, top, size);
        let marked = ((x - left, y - top), marked);
        Suggestion { edit, before: crop(before), after: crop(&self.pictures[file]), marked }
    }
}

/// Gives the old colour.
fn set(picture: &mut Picture, (x, y): (usize, usize), to: Rgba) -> Option<Rgba> {
    match picture {
        Picture::Direct(pixels) => {
            pixels.get(x, y)?;
            Some(std::mem::replace(&mut pixels[(x, y)], to))
        }
        Picture::Indexed { pixels, palette } => {
            let old = *pixels.get(x, y)?;
            let is_alike = |colour: &Rgba| *colour == to || colour.is_clear() && to.is_clear();
            let alike = (0..=u8::MAX).zip(&*palette).filter(|(_, colour)| is_alike(colour));
            // The nearest index is the likeliest to be in the same one of the machine's palettes.
            pixels[(x, y)] = alike.min_by_key(|(index, _)| index.abs_diff(old))?.0;
            Some(palette[usize::from(old)])
        }
    }
}
