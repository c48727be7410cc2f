//! Prices edits to a tileset's pictures, by making its loader and tables from a changed copy.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::Path;

use rayon::prelude::*;

use super::Drawn;
use super::conversion::{Converted, Pictures};
use super::numbering::Numbering;
use crate::draw::{Search, Tileset};
use crate::map::art::Art;
use crate::repaint::{self, Copies, Place, Proposal};
use crate::report::Suggestion;

/// What a tileset was converted from.
#[derive(Debug)]
pub struct Ingredients {
    /// Its tilesets are numbered from 0.
    pub art: Art,
    pub pictures: Pictures,
    /// Before any cell had a number for each palette.
    pub numbering: Numbering,
    pub options: tilecram_gfx::Options,
}

impl Ingredients {
    fn convert(&self, art: &Art) -> Option<Converted> {
        self.pictures.convert(art, self.numbering.clone(), &self.options).ok()
    }

    /// The sheet and the pixel that a pixel of the conversion came from.
    fn locate(&self, (picture, (x, y)): Place) -> Option<Place> {
        let size = self.art.tile_size()?;
        let cell = *self.pictures.0[picture].get(x / size.width, y / size.height)?;
        self.art.locate(self.numbering.shown(cell)?, (x % size.width, y % size.height))
    }
}

impl Drawn {
    /// The best first. Files are named from `folder`.
    pub fn suggestions(&self, folder: &Path) -> Vec<Suggestion> {
        let (old, from) = (&self.tileset.conversion, &self.ingredients);
        let proposals = repaint::proposals(old, true);
        // Today's format and order of tiles are kept, since a search for either takes seconds.
        let format = repaint::format_in(&self.tileset.loaders.best().pipeline);
        let search = Search { format, keeps_order: true, ..self.search };
        let bytes = |Converted { conversion, kinds, .. }| {
            let place = (self.tileset.position, self.tileset.cell);
            let tileset = Tileset::new(conversion, &kinds, place, &search).ok()?;
            Some((tileset.loaders.best().bytes.total() + tileset.cost.bytes.total()) as isize)
        };
        let unchanged = || bytes(Converted { conversion: old.clone(), ..from.convert(&from.art)? });
        let Some(before) = (!proposals.is_empty()).then(unchanged).flatten() else {
            return Vec::new();
        };

        let files = from.art.files();
        // A flipped cell has its top-left pixel at another corner of its tile.
        let corner = |(picture, (x, y)): Place| {
            let [one, other] = [0, 7].map(|step| from.locate((picture, (x + step, y + step))));
            let ((sheet, one), (_, other)) = (one?, other?);
            Some((sheet, (one.0.min(other.0), one.1.min(other.1))))
        };
        let price = |proposal: &Proposal| {
            let pixels = proposal.colours(old).map(|(place, to)| Some((from.locate(place)?, to)));
            let copies = Copies::new(&files, pixels.collect::<Option<BTreeMap<_, _>>>()?)?;
            let mut new = from.convert(&from.art.with_pictures(&copies.pictures))?;
            // Other numbers for cells would change the maps too.
            (proposal.is_met(old, &new.conversion) && new.areas == self.areas).then_some(())?;
            proposal.keep_order(old, &mut new.conversion);
            copies.suggestion(proposal, corner, (before - bytes(new)?, false), folder)
        };
        let mut suggestions = Vec::from_par_iter(proposals.par_iter().filter_map(price));
        suggestions.sort_by_key(|suggestion| Reverse(suggestion.edit.saving));
        suggestions
    }
}
