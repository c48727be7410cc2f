//! A few pixels whose change would save bytes, priced by converting and packing a changed copy of the pictures.

mod propose;

use std::cmp::Reverse;
use std::path::Path;

use rayon::prelude::*;
use tilecram_assets::Size;
use tilecram_assets::picture::{Picture, Rgba};
use tilecram_codec::Proved;
use tilecram_gfx::{Body, Component, Conversion, Source};

use self::propose::{Place, Proposal};
use super::{Compiled, Options, drawing, packing};
use crate::report::{self, Change, Edit, Repaint, Suggestion, surroundings};

/// Merges that are priced. Packing is far slower than converting.
const TRIALS: usize = 8;
const PACKED_TRIALS: usize = 3;
/// The pixels that may be converted on trial.
const WORK: usize = 1 << 21;
/// The pixels that are shown on each side of a tile that changes.
const MARGIN: usize = 8;

struct Editor<'a> {
    compiled: &'a Compiled,
    converted_with: &'a tilecram_gfx::Options,
    /// With today's format and order of tiles, since a search for either takes seconds.
    options: Options,
    folder: &'a Path,
}

/// The best first. Files are named from `folder`.
pub fn suggest(compiled: &Compiled, folder: &Path) -> Vec<Suggestion> {
    let Compiled { conversion, pictures, .. } = compiled;
    // Under `--lossy`, a change to one pixel may change any other.
    let (Body::Tiles(tiling), Some(converted_with), None) =
        (&conversion.body, &pictures.converted_with, conversion.notes.error)
    else {
        return Vec::new();
    };
    let chosen = compiled.packed.iter().map(|found| found.best().cost());
    let chosen = chosen.chain(compiled.drawn.iter().map(|it| it.loaders.best().cost())).next();
    let pixels: usize = pictures.sources.iter().map(|source| source.picture.size().area()).sum();
    let trials = (WORK / pixels).min(if chosen.is_some() { PACKED_TRIALS } else { TRIALS });
    if trials == 0 {
        return Vec::new();
    }
    let mut proposals =
        if converted_with.keep_tiles { Vec::new() } else { propose::merges(conversion, tiling) };
    proposals.truncate(trials);
    proposals.extend(propose::spare_palette(conversion));
    if proposals.is_empty() {
        return Vec::new();
    }

    let mut options = compiled.options.clone();
    let is_order_searched =
        chosen.is_some() && conversion.can_reorder() && !options.packing.keep_order;
    // The tiles' stages come first in a loader's name.
    let stages = chosen.iter().flat_map(|cost| cost.pipeline.split(',').take(1));
    let format = stages.flat_map(|stages| stages.split([' ', '+'])).find_map(|it| it.parse().ok());
    (options.packing.codec, options.packing.keep_order) = (options.packing.codec.or(format), true);
    let editor = Editor { compiled, converted_with, options, folder };
    let Some((packed, rest)) = editor.bytes(conversion.clone()) else { return Vec::new() };
    let exact = !is_order_searched && chosen.is_none_or(|cost| cost.bytes.total() == packed);
    let price = |proposal| editor.price(proposal, packed + rest, exact);
    let mut suggestions = Vec::from_par_iter(proposals.par_iter().filter_map(price));
    suggestions.sort_by_key(|suggestion| Reverse(suggestion.edit.saving));
    suggestions
}

impl Editor<'_> {
    /// Those that are packed, with their decoder, and the rest.
    fn bytes(&self, mut conversion: Conversion) -> Option<(usize, usize)> {
        let Self { compiled, options, .. } = self;
        if compiled.drawn.is_some() {
            let picture = drawing::search(&conversion, "", options).ok()?;
            return Some((picture.loaders.best().bytes.total(), 0));
        }
        let data = conversion.components().ok()?;
        let all: usize =
            Component::of(&conversion.format).iter().map(|&it| data.get(it).len()).sum();
        if compiled.packed.is_none() {
            return Some((0, all));
        }
        let found = packing::pack(&mut conversion, &options.packing, compiled.access).ok()?;
        Some((found.best().bytes.total(), all - data.get(Component::Tiles).len()))
    }

    /// None unless it spares what it was meant to, and saves bytes or a palette.
    fn price(&self, proposal: &Proposal, before: usize, exact: bool) -> Option<Suggestion> {
        let (old, mut sources) =
            (&self.compiled.conversion, self.compiled.pictures.sources.clone());
        let mut pixels = Vec::new();
        for (&(picture, (x, y)), &code) in &proposal.pixels {
            let (Source { name, picture, .. }, to) = (&mut sources[picture], old.looks.of(code));
            let from = repaint(picture, (x, y), to)?.to_string();
            let file = report::file_name(name.as_ref(), self.folder);
            pixels.push(Repaint { file, x, y, from, to: to.to_string() });
        }
        let mut new = tilecram_gfx::convert(&sources, self.converted_with).ok()?;
        let (is_spared, change) = match proposal.spares_palette {
            true => (
                new.palettes.colours.len() < old.palettes.colours.len(),
                Change::Palette { pixels },
            ),
            false => (new.tile_count() < old.tile_count(), Change::Merge { pixels }),
        };
        if !is_spared || new.notes.error.is_some() {
            return None;
        }
        if !self.compiled.options.packing.keep_order {
            order_like(&mut new, old, proposal);
        }
        let (packed, rest) = self.bytes(new)?;
        let saving = before as isize - (packed + rest) as isize;
        let edit = Edit { saving, exact, text: proposal.text.clone(), change };
        (saving > 0).then(|| self.illustrate(edit, proposal, &sources))
    }

    /// Round the first tile that changes.
    fn illustrate(&self, edit: Edit, proposal: &Proposal, changed: &[Source]) -> Suggestion {
        let cell = self.compiled.conversion.format.cell();
        let first = cell_of(*proposal.pixels.keys().next().expect("a change has pixels"), cell);
        let (picture, corner) = (first.0, (first.1.0 * cell.width, first.1.1 * cell.height));
        let ((left, top), size) =
            surroundings((corner, cell), MARGIN, changed[picture].picture.size());
        let crop = |sources: &[Source]| sources[picture].picture.to_rgba().crop(left, top, size);
        let inside = proposal.pixels.keys().filter(|&&place| cell_of(place, cell) == first);
        let span = |side: fn(&Place) -> usize| {
            let least = inside.clone().map(side).min().unwrap_or(0);
            (least, inside.clone().map(side).max().unwrap_or(0) + 1 - least)
        };
        let ((x, width), (y, height)) = (span(|place| place.1.0), span(|place| place.1.1));
        Suggestion {
            edit,
            before: crop(&self.compiled.pictures.sources),
            after: crop(changed),
            marked: ((x - left, y - top), Size::new(width, height)),
        }
    }
}

fn cell_of((picture, (x, y)): Place, cell: Size) -> Place {
    (picture, (x / cell.width, y / cell.height))
}

/// Gives the old colour. None if the pixel is padding, or the picture's palette lacks the new one.
fn repaint(picture: &mut Picture, (x, y): (usize, usize), to: Rgba) -> Option<Rgba> {
    match picture {
        Picture::Direct(pixels) => {
            pixels.get(x, y)?;
            Some(std::mem::replace(&mut pixels[(x, y)], to))
        }
        Picture::Indexed { pixels, palette } => {
            let old = *pixels.get(x, y)?;
            let alike = (0..=u8::MAX)
                .zip(&*palette)
                .filter(|(_, it)| **it == to || it.is_clear() && to.is_clear());
            // The nearest index is the likeliest to be in the same one of the machine's palettes.
            pixels[(x, y)] = alike.min_by_key(|(index, _)| index.abs_diff(old))?.0;
            Some(palette[usize::from(old)])
        }
    }
}

/// Puts the tiles of `new` in the order that the same cells' tiles have in `old`.
fn order_like(new: &mut Conversion, old: &Conversion, proposal: &Proposal) {
    let (Body::Tiles(tiling), Body::Tiles(before), true) =
        (&new.body, &old.body, new.can_reorder())
    else {
        return;
    };
    let changed = Vec::from_iter(proposal.pixels.keys().map(|&it| cell_of(it, old.format.cell())));
    let mut ranks = vec![None; tiling.tiles.len()];
    for (picture, (map, before)) in tiling.maps.iter().zip(&before.maps).enumerate() {
        for at in map.size().positions() {
            let rank = &mut ranks[map[at].tile as usize];
            if rank.is_none() || !changed.contains(&(picture, at)) {
                *rank = Some(before[at].tile);
            }
        }
    }
    let mut order = Vec::from_iter(0..ranks.len());
    order.sort_by_key(|&tile| ranks[tile]);
    new.reorder(&order);
}
