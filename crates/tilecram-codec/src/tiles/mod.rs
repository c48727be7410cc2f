//! Packs tiles, searching what a general packer cannot: the order of the tiles, the order of planes and rows in each,
//! and a model of their pixels. Every decoder writes the hardware's own layout.
//!
//! | pipeline | |
//! |---|---|
//! | `order+zx0` | The tiles are renumbered so that like ones are near each other, which costs the decoder nothing. |
//! | `planes+zx0` | Each tile is stored with its planes and rows swapped over, and the decoder swaps them back. |
//! | `pixels` | Each pixel is guessed, from the one above or from the tile before. It is the slowest. |
//! | `rice` | Each pixel is guessed too, but the coder counts right guesses, which is several times quicker. |

mod chain;
mod decisions;
mod order;
mod pixels;
mod planes;
pub mod rice;

use std::ops::Range;

use rayon::prelude::*;

pub use self::pixels::{coder_with_tables, table_decoder};
pub use self::planes::Planes;
use crate::Budget;
use crate::block::{self, Candidate, Draft, Error, Found, Job};
use crate::stream::Format;

/// What a block's bytes mean.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tiles {
    pub planes: Planes,
    /// The tiles that may be renumbered among themselves. It may be empty, or run past the last tile.
    pub free: Range<usize>,
}

/// As [`block::search`], with more to try. The caller renumbers its maps by the chosen candidate's `order`.
pub fn search(
    job: Job<'_>,
    tiles: Tiles,
    format: Option<Format>,
    budget: Budget,
) -> Result<Found, Error> {
    job.check()?;
    let (length, size) = (job.data.len(), tiles.planes.tile_bytes());
    if !length.is_multiple_of(size) {
        return Err(Error::PartTile { length, size });
    }
    let count = length / size;
    let end = tiles.free.end.min(count);
    let tiles = Tiles { free: tiles.free.start.min(end)..end, ..tiles };

    let mut formats = job.formats(format)?;
    formats.retain(|format| format.has_end_marker());
    // A dictionary lies in the hardware's layout, where swapped tiles would match little of it.
    let may_swap = tiles.planes.count() > 1 && job.dictionary.is_empty();
    let swaps = [false, true].into_par_iter().filter(|&swapped| may_swap || !swapped);
    let (rearranged, modelled) = rayon::join(
        || Vec::from_par_iter(swaps.map(|swapped| rearranged(&job, &tiles, swapped, &formats))),
        || if format.is_none() { modelled(&job, &tiles) } else { Ok(Vec::new()) },
    );

    let mut drafts = block::plain_drafts(&job, format)?;
    drafts.iter_mut().for_each(|draft| draft.order = (0..count).collect());
    drafts.extend(rearranged.into_iter().collect::<Result<Vec<_>, _>>()?.concat());
    drafts.extend(modelled?);
    block::choose(&job, drafts, budget)
}

/// The models for a Spectrum's or a TMS9918's bitmap or colours, tile by tile. There may be none.
pub fn screen_part(job: Job<'_>) -> Result<Vec<Candidate>, Error> {
    job.check()?;
    match rice::screen_draft(&job) {
        Some(draft) => Ok(block::choose(&job, vec![draft?], Budget::default())?.candidates),
        None => Ok(Vec::new()),
    }
}

/// The models of pixels that have a decoder for these tiles.
fn modelled(job: &Job<'_>, tiles: &Tiles) -> Result<Vec<Draft>, Error> {
    let (pixels, rice) = rayon::join(|| pixels::draft(job, tiles), || rice::drafts(job, tiles));
    Ok(pixels.transpose()?.into_iter().chain(rice?).collect())
}

/// The LZ formats on the tiles in their best order, and perhaps with their planes and rows `swapped`.
fn rearranged(
    job: &Job<'_>,
    tiles: &Tiles,
    swapped: bool,
    formats: &[Format],
) -> Result<Vec<Draft>, Error> {
    let Some(&guide) = formats.first() else { return Ok(Vec::new()) };
    let stored = if swapped { tiles.planes.swap(job.data) } else { job.data.to_vec() };
    let stored = Vec::from_iter(stored.chunks(tiles.planes.tile_bytes()));
    let order = order::search(&stored, tiles.free.clone(), guide, job.effort);
    if order.is_sorted() && !swapped {
        return Ok(Vec::new());
    }
    let data = order::arranged(&stored, &order);
    let mut drafts = Vec::new();
    for &format in formats {
        let plain = Draft::all(&Job { data: &data, ..*job }, format)?;
        drafts.extend(if swapped { tiles.planes.restoring(job, format, plain)? } else { plain });
    }
    Ok(drafts.into_iter().map(|draft| draft.in_order(order.clone())).collect())
}
