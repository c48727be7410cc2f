//! Finds the fewest palettes, and the backdrop that allows them.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::areas::Areas;
use crate::colour::luma;
use crate::colours::Looks;
use crate::misfit::{self, Misfit};
use crate::pack::{Goal, Packing, pack};
use crate::painted::{PaletteSet, Zero};
use crate::{Code, ColourFormat, Format};

/// The most backdrops to try. Four-colour palettes cannot have more colours than this.
const BACKDROPS: usize = 16;
/// Larger palettes gain little from the choice, and are slow to pack.
const BACKDROPS_OF_LARGE_PALETTES: usize = 3;

pub struct Fewest {
    pub palettes: PaletteSet,
    /// With this backdrop, no fewer palettes would do.
    pub proved: bool,
}

/// `first` is the colour that index 0 must have in every palette, if there is one.
pub fn fewest_palettes(
    areas: &Areas,
    first: Option<Code>,
    format: &Format,
    looks: &Looks,
) -> Result<Fewest, Misfit> {
    let (sets, candidates) = (areas.colour_sets(), first_colours(areas, first, format));
    let size = format.palette_size() - usize::from(candidates[0].is_some());
    let goal = Goal::new(size, format.palettes);
    let attempt = |backdrop: Option<Code>, work: u64| {
        let rest = |set: &&[Code]| -> Vec<Code> {
            set.iter().copied().filter(|&colour| Some(colour) != backdrop).collect()
        };
        pack(&sets.iter().map(rest).collect::<Vec<_>>(), Goal { work, ..goal })
    };
    let count = |packing: &Option<Packing<Code>>| {
        packing.as_ref().map_or(usize::MAX, |packing| packing.palettes.len())
    };
    let mut ranked = candidates;
    if ranked.len() > 1 {
        ranked.sort_by_cached_key(|&backdrop| count(&attempt(backdrop, goal.work / 200)));
    }
    let mut best = (ranked[0], attempt(ranked[0], goal.work));
    for &backdrop in &ranked[1..] {
        // A better backdrop may save a palette or two, but not more.
        if (format.palettes + 1..format.palettes + 3).contains(&count(&best.1)) {
            let other = (backdrop, attempt(backdrop, goal.work / 4));
            best = std::cmp::min_by_key(best, other, |(_, packing)| count(packing));
        }
    }
    match best {
        (backdrop, Some(packing)) if packing.palettes.len() <= format.palettes => Ok(Fewest {
            proved: packing.at_least >= packing.palettes.len(),
            palettes: in_order(packing.palettes, backdrop, format, looks),
        }),
        (backdrop, packing) => Err(misfit::palettes(areas, backdrop, packing, format, looks)),
    }
}

/// What index 0 may be in every palette. A backdrop that is not `given` is the top-left pixel's colour, as artists
/// expect, or else one of those in most sets. A full set must hold it.
pub fn first_colours(areas: &Areas, given: Option<Code>, format: &Format) -> Vec<Option<Code>> {
    if given.is_some() || !format.backdrop {
        return vec![given];
    }
    let mut shares: BTreeMap<Code, (usize, usize)> = BTreeMap::new();
    for set in areas.colour_sets() {
        for &colour in set {
            let (full, any) = shares.entry(colour).or_default();
            *full += usize::from(set.len() >= format.palette_size());
            *any += 1;
        }
    }
    let most = shares.values().map(|&(full, _)| full).max().unwrap_or(0);
    let top_left = areas.distinct[0].pixels[(0, 0)];
    let mut colours: Vec<_> =
        shares.keys().copied().filter(|code| shares[code].0 == most).collect();
    colours.sort_by_key(|colour| (*colour != top_left, Reverse(shares[colour])));
    colours.truncate(if format.layout.bits > 2 { BACKDROPS_OF_LARGE_PALETTES } else { BACKDROPS });
    colours.into_iter().map(Some).collect()
}

/// Light to dark on the Game Boys and dark to light elsewhere, as is the custom. The same order in every palette
/// lets recoloured tiles merge.
pub fn in_order(
    mut palettes: Vec<Vec<Code>>,
    backdrop: Option<Code>,
    format: &Format,
    looks: &Looks,
) -> PaletteSet {
    let zero = match backdrop {
        Some(code) if code == format.colours.clear() => Zero::Clear(code),
        Some(_) => Zero::Backdrop,
        None => Zero::Own,
    };
    if format.colours == ColourFormat::Shades && zero == Zero::Own && format.layout.bits == 2 {
        return PaletteSet { colours: vec![vec![0, 1, 2, 3]], zero };
    }
    palettes.resize(palettes.len().max(1), Vec::new());
    for palette in &mut palettes {
        palette.sort_by_key(|&code| luma(looks.of(code)));
        if matches!(format.chip, crate::Chip::Gb | crate::Chip::Gbc) {
            palette.reverse();
        }
        let first = if zero == Zero::Backdrop {
            backdrop
        } else {
            backdrop.map(|_| format.colours.blank())
        };
        palette.splice(..0, first);
    }
    PaletteSet::new(palettes, zero, format)
}
