//! Says where art that does not fit is: in its sheet or, for cells that must share a palette, in the map.

use std::path::Path;

use tilecram_assets::level::{Flips, Sheet};
use tilecram_gfx::misfit::{Misfit, Place, SHOWN};
use tilecram_gfx::{Options, Source};

use super::conversion::Pictures;
use super::inventory::{Screens, area};
use crate::gfx;
use crate::map::art::Art;

/// What was being converted.
pub struct Attempt<'a> {
    pub pictures: &'a Pictures,
    pub options: &'a Options,
    pub sheets: &'a [Sheet],
    pub screens: &'a Screens<'a>,
}

impl Attempt<'_> {
    /// Marked copies of the sheets are named after `prefix`.
    pub fn explain(&self, mut error: tilecram_gfx::Error, art: &Art, prefix: &Path) -> gfx::Error {
        let mut sources = Vec::new();
        if let tilecram_gfx::Error::Misfit(misfit) = &mut error {
            if self.pictures.0[0].width() > 1 {
                self.name_areas(misfit);
            } else {
                let source = |(sheet, number): (&Sheet, u16)| {
                    Some(Source {
                        name: sheet.path.display().to_string(),
                        picture: art.picture(number)?.clone(),
                        frame: None,
                    })
                };
                sources = self.sheets.iter().zip(0..).filter_map(source).collect();
                misfit.places.iter_mut().for_each(|place| self.move_to_sheet(place, &sources));
                misfit.names = sources.iter().map(|source| source.name.clone()).collect();
            }
        }
        gfx::explain(error, &sources, self.options, self.options.keep_indices, prefix)
    }

    fn name_areas(&self, misfit: &mut Misfit) {
        for place in misfit
            .places
            .iter()
            .take(SHOWN)
            .flat_map(|place| [Some(place), place.like.as_deref()])
            .flatten()
        {
            let cells = self.pictures.0[place.picture].cells();
            let found = self.screens.find(|grid, at| area(grid, at) == cells);
            let alone = || format!("tile {}", cells[0].map_or(0, |tile| tile.id));
            misfit.names[place.picture] =
                found.map_or_else(alone, |place| format!("{place} and the three beside it"));
        }
    }

    fn move_to_sheet(&self, place: &mut Place, sources: &[Source]) {
        if let Some(like) = &mut place.like {
            self.move_to_sheet(like, sources);
        }
        let tile = self.pictures.0[place.picture].cells()[0];
        place.picture = tile.and_then(|tile| tile.tileset).unwrap_or(0).into();
        let (sheet, picture) = (&self.sheets[place.picture], sources[place.picture].picture.size());
        let (left, top) = tile.and_then(|tile| sheet.corner(tile.id, picture)).unwrap_or_default();
        if tile.is_none_or(|tile| tile.flips != Flips::NONE) {
            (place.corner, place.pixel, place.size) = ((0, 0), (0, 0), sheet.tile_size);
        }
        for (x, y) in [&mut place.corner, &mut place.pixel] {
            (*x, *y) = (*x + left, *y + top);
        }
    }
}
