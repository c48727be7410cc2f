//! Single cells whose change would save bytes, each priced by encoding it under the chosen plan.

mod patterns;
mod propose;

use std::cmp::Reverse;
use std::path::Path;

use rayon::prelude::*;
use tilecram_assets::Grid;
use tilecram_assets::level::{self, Flips};
use tilecram_codec::Access;
use tilecram_codec::map::{Candidate, Pricer};

use self::propose::{Proposal, Uses, proposals};
use super::Compiled;
use super::numbering::Legend;
use super::set::as_bytes;
use crate::report::{CellEdit, Change, Edit, EditorTile};

/// Besides those for tiles that are used once.
const SUGGESTED: usize = 8;
/// The cells that may be encoded on trial: for tiles that are used once, and again for the rest.
const WORK: usize = 1 << 16;
/// These are made however large a screen is.
const LEAST_TRIALS: usize = 2;

/// One cell with another number.
#[derive(Clone, Copy)]
struct Trial {
    grid: usize,
    at: (usize, usize),
    to: u16,
}

struct Editor<'a> {
    compiled: &'a Compiled<'a>,
    pricer: Pricer<'a>,
    uses: Uses,
    folder: &'a Path,
    names_tilesets: bool,
}

/// The best first. Files are named from `folder`.
pub fn suggest(compiled: &Compiled, chosen: &Candidate, folder: &Path) -> Vec<CellEdit> {
    let (set, uses) = (&compiled.set, Uses::new(&compiled.set));
    let Some(pricer) = Pricer::new(compiled.encoder.job(set), &chosen.plan) else {
        return Vec::new();
    };
    let (once, strays): (Vec<_>, Vec<_>) =
        proposals(set, chosen, &uses).into_iter().partition(|proposal| proposal.is_only_use);
    let editor =
        Editor { compiled, pricer, uses, folder, names_tilesets: set.has_several_tilesets() };
    let priced = |trials: &[Trial], is_only_use| {
        let edits = trials.par_iter().filter_map(|&trial| editor.price(trial, is_only_use));
        let mut edits = Vec::from_par_iter(edits);
        edits.sort_by_key(|one| Reverse(one.edit.saving));
        edits
    };
    let mut strays = editor.best_trials(&strays);
    strays.truncate(SUGGESTED + SUGGESTED / 2);
    let mut edits = priced(&strays, false);
    edits.retain(|one| one.edit.saving > 0);
    // A world may place one map twice.
    edits.dedup_by(|one, other| one.edit == other.edit);
    edits.truncate(SUGGESTED);
    edits.extend(priced(&editor.best_trials(&once), true));
    edits
}

impl Editor<'_> {
    /// Each proposal's best replacement, as far as the work allows. The best of all comes first.
    fn best_trials(&self, proposals: &[Proposal]) -> Vec<Trial> {
        // Every cell has its first replacement tried before any has its second.
        let mut trials = Vec::from_iter(proposals.iter().flat_map(|proposal| {
            let &Proposal { grid, at, .. } = proposal;
            proposal.replacements.iter().map(move |&to| Trial { grid, at, to }).enumerate()
        }));
        trials.sort_by_key(|&(rank, _)| rank);
        let mut work = 0;
        let affordable = trials.iter().take_while(|(_, trial)| {
            work += self.pricer.work(trial.grid);
            work <= WORK
        });
        trials.truncate(affordable.count().max(LEAST_TRIALS));
        let estimate = |&(_, trial): &(usize, Trial)| {
            Some((self.pricer.estimate(trial.grid, self.bytes(trial))?, trial))
        };
        let mut estimates = Vec::from_par_iter(trials.par_iter().filter_map(estimate));
        estimates.sort_by_key(|&(saving, _)| Reverse(saving));
        let mut best = Vec::<Trial>::new();
        for (_, trial) in estimates {
            if best.iter().all(|other| (other.grid, other.at) != (trial.grid, trial.at)) {
                best.push(trial);
            }
        }
        best
    }

    /// The changed screen, as the decoder would write it.
    fn bytes(&self, Trial { grid, at, to }: Trial) -> Grid {
        let Compiled { set, encoder, .. } = self.compiled;
        let mut cells = set.cells[grid].clone();
        cells[at] = to;
        let is_wide = set.grids[grid].size() != cells.size();
        as_bytes(&cells, is_wide, encoder.access == Access::Columns)
    }

    fn price(&self, trial: Trial, is_only_use: bool) -> Option<CellEdit> {
        let (set, Trial { grid, at, to }) = (&self.compiled.set, trial);
        let corner = set.corner(grid, self.folder);
        // A change to a map's file shows wherever the world places that map.
        let copies = Vec::from_iter((0..set.cells.len()).filter(|&other| {
            set.cells[other] == set.cells[grid] && set.corner(other, self.folder) == corner
        }));
        let saving = self.pricer.saving(copies.iter().map(|&copy| (copy, self.bytes(trial))))?;
        let [from, to_tile] = [set.cells[grid][at], to].map(|number| set.editor_tile(grid, number));
        let name = |tile: &Option<_>| EditorTile::name(tile.as_ref(), self.names_tilesets);
        let edit = Edit {
            saving,
            exact: self.keeps_numbers(trial, copies.len()),
            text: format!("Change this cell from {} to {}", name(&from), name(&to_tile)),
            change: Change::Cell { at: corner.plus(at), from, to: to_tile },
        };
        Some(CellEdit { screen: grid, at, to, is_only_use, edit })
    }

    /// Whether all other cells and all tables stay as they are, when a cell changes in so many `copies` of its screen.
    fn keeps_numbers(&self, Trial { grid, at, .. }: Trial, copies: usize) -> bool {
        let Compiled { set, encoder, .. } = self.compiled;
        let (cells, from) = (&set.cells[grid], set.cells[grid][at]);
        // A picture's tiles are numbered as they first appear.
        if level::is_picture(&set.origin(grid).file) && matches!(set.legend, Legend::Renumbered(_))
        {
            return false;
        } else if let Some(uses) = self.uses.of_area(cells, at, from) {
            return uses > copies;
        } else if self.uses.of_tile(set, grid, from) > copies {
            return true;
        }
        match (&set.drawn, &set.legend) {
            (Some(drawn), _) => {
                let is_plain = |tile: level::Tile| {
                    (tile.tileset, tile.id, tile.flips) == (Some(0), from.into(), Flips::NONE)
                };
                drawn.numbering.keeps_unused && drawn.numbering.kinds[&from].is_some_and(is_plain)
            }
            // A table of tiles ends with the highest in use.
            (None, Legend::Ids(_)) => {
                encoder.tables.tile_table.is_empty()
                    || set.cells.iter().flat_map(Grid::cells).any(|&other| other > from)
            }
            (None, Legend::Renumbered(_)) => false,
        }
    }
}
