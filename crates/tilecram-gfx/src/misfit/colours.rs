//! Explains colours that do not fit.

use std::collections::{BTreeMap, BTreeSet};

use tilecram_assets::picture::{Picture, Rgba};
use tilecram_assets::{Grid, Size};

use super::{Misfit, Problem, counted};
use crate::areas::{Area, Areas};
use crate::colour::distance;
use crate::colours::{Histogram, Looks, round_alpha};
use crate::pack::{Goal, Packing, pack};
use crate::{Code, ColourFormat, Format};

/// The most colours that a note names.
const LISTED: usize = 8;
/// The most colours among which to look for a cheap change. The rarest are kept.
const COMPARED: usize = 512;
/// How many of the cheapest changes to try packing.
const TRIED: usize = 12;

/// Painting every pixel of one colour in another.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Change {
    error: u64,
    pixels: usize,
    from: Code,
    to: Code,
}

impl Change {
    fn describe(self, looks: &Looks) -> String {
        let pixels = counted(self.pixels, "pixel");
        format!("change {} ({pixels}) to {}", looks.of(self.from), looks.of(self.to))
    }
}

/// Cheapest first. The backdrop takes no room, so removing it gains nothing.
fn changes(counts: &BTreeMap<Code, usize>, backdrop: Option<Code>, looks: &Looks) -> Vec<Change> {
    let mut colours: Vec<_> =
        (counts.iter().map(|(&code, &pixels)| (pixels, code, looks.of(code))))
            .filter(|(.., look)| !look.is_clear())
            .collect();
    colours.sort_unstable();
    colours.truncate(COMPARED);
    let mut changes = Vec::new();
    for &(pixels, from, look) in colours.iter().filter(|colour| Some(colour.1) != backdrop) {
        for &(_, to, other) in colours.iter().filter(|other| other.1 != from) {
            let error = pixels as u64 * u64::from(distance(look, other));
            changes.push(Change { error, pixels, from, to });
        }
    }
    changes.sort_unstable();
    changes
}

fn counts<'a>(areas: impl IntoIterator<Item = (&'a Area, usize)>) -> BTreeMap<Code, usize> {
    let mut counts = BTreeMap::new();
    for (area, times) in areas {
        for run in area.pixels.cells().chunk_by(|a, b| a == b) {
            *counts.entry(run[0]).or_default() += run.len() * times;
        }
    }
    counts
}

fn all_counts(areas: &Areas) -> BTreeMap<Code, usize> {
    counts(areas.distinct.iter().map(|area| (area, area.count)))
}

fn list(colours: &[Code], looks: &Looks) -> String {
    let named: Vec<_> =
        colours.iter().take(LISTED).map(|&code| looks.of(code).to_string()).collect();
    named.join(" ") + if colours.len() > LISTED { " ..." } else { "" }
}

fn name_backdrop(backdrop: Option<Code>, looks: &Looks) -> Option<String> {
    backdrop.map(|code| match looks.of(code) {
        look if look.is_clear() => "transparency".into(),
        look => format!("the backdrop {look}"),
    })
}

/// Some areas have more than `most` colours besides the backdrop.
pub fn too_many_in_area(
    areas: &Areas,
    backdrop: Option<Code>,
    most: usize,
    looks: &Looks,
) -> Misfit {
    let problem =
        Problem::AreaColours { area: areas.size, most, backdrop: name_backdrop(backdrop, looks) };
    let at_fault = |number: usize| areas.distinct[number].without(backdrop).len() > most;
    Misfit::in_areas(problem, areas, at_fault, |number| {
        let area = &areas.distinct[number];
        let colours = area.without(backdrop);
        let note = format!("{} colours, {}", colours.len(), list(&colours, looks));
        match changes(&counts([(area, 1)]), backdrop, looks).first() {
            Some(change) => (change.from, format!("{note}; {}", change.describe(looks))),
            None => (colours[0], note),
        }
    })
}

/// One palette is all there is, and it cannot hold every colour. Points at those cheapest to lose.
fn too_many(areas: &Areas, backdrop: Option<Code>, most: usize, looks: &Looks) -> Misfit {
    let counts = all_counts(areas);
    let found = counts.keys().filter(|&&colour| Some(colour) != backdrop).count();
    let mut chosen: BTreeMap<Code, Change> = BTreeMap::new();
    for change in changes(&counts, backdrop, looks) {
        let is_free = !chosen.contains_key(&change.to)
            && chosen.values().all(|other| other.from != change.from && other.to != change.from);
        if is_free && chosen.len() + most < found {
            chosen.insert(change.from, change);
        }
    }
    let change_in = |number: usize| {
        areas.distinct[number].colours.iter().filter_map(|colour| chosen.get(colour)).min()
    };
    let problem = Problem::Colours { found, most, backdrop: name_backdrop(backdrop, looks) };
    Misfit::in_areas(
        problem,
        areas,
        |number| change_in(number).is_some(),
        |number| {
            change_in(number)
                .map(|change| (change.from, change.describe(looks)))
                .unwrap_or_default()
        },
    )
}

/// The pictures have more colours than the Game Boy has shades.
pub fn shades(pictures: &[Picture], histogram: &Histogram) -> Misfit {
    // Number the colours, since they have no codes. Past that many, the rarest count as one.
    let ranked = histogram.ranked();
    let last = ranked.len().min(usize::from(ColourFormat::Shades.clear())) - 1;
    let drawn: BTreeMap<Code, Rgba> = (0..=last as Code).zip(ranked).collect();
    let mut numbers: BTreeMap<_, _> = drawn.iter().map(|(&code, &look)| (look, code)).collect();
    numbers.insert(Rgba::CLEAR, 0);
    let number = |&colour: &Rgba| {
        numbers.get(&round_alpha(colour, ColourFormat::Shades)).copied().unwrap_or(last as Code)
    };
    let numbered: Vec<Grid<Code>> =
        pictures.iter().map(|picture| picture.to_rgba().map(number)).collect();
    let looks = Looks { format: ColourFormat::Shades, drawn };
    too_many(&Areas::cut(&numbered, Size::new(8, 8)), None, 4, &looks)
}

/// `packing` is the best that was found, if any was.
pub fn palettes(
    areas: &Areas,
    backdrop: Option<Code>,
    packing: Option<Packing<Code>>,
    format: &Format,
    looks: &Looks,
) -> Misfit {
    let size = format.palette_size() - usize::from(backdrop.is_some());
    if format.palettes == 1 {
        return too_many(areas, backdrop, size, looks);
    } else if areas.distinct.iter().any(|area| area.without(backdrop).len() > size) {
        return too_many_in_area(areas, backdrop, size, looks);
    }
    let problem = |needed| Problem::Palettes {
        needed,
        most: format.palettes,
        backdrop: name_backdrop(backdrop, looks),
    };
    let Some(Packing { mut palettes, at_least }) = packing else {
        return Misfit {
            problem: problem("far more".into()),
            places: vec![],
            fix: None,
            names: Box::default(),
        };
    };
    let needed = match palettes.len() {
        found if at_least >= found => found.to_string(),
        found => format!("{at_least} to {found}"),
    };
    let may_fit = palettes.len() <= format.palettes + 2;
    palettes.iter_mut().for_each(|palette| palette.extend(backdrop));
    while palettes.len() > format.palettes {
        palettes.swap_remove(least_needed(areas, &palettes));
    }
    let fix = may_fit.then(|| one_change(areas, backdrop, Goal::new(size, format.palettes), looks));
    Misfit { fix: fix.flatten(), ..outside(problem(needed), areas, &palettes, looks) }
}

/// The palette that fewest places rely on.
fn least_needed(areas: &Areas, palettes: &[Vec<Code>]) -> usize {
    let mut relied_on = vec![0; palettes.len()];
    for area in &areas.distinct {
        let mut fitting = (0..palettes.len()).filter(|&palette| area.fits(&palettes[palette]));
        if let (Some(only), None) = (fitting.next(), fitting.next()) {
            relied_on[only] += area.count;
        }
    }
    (0..palettes.len()).min_by_key(|&palette| relied_on[palette]).unwrap_or(0)
}

/// One colour whose loss lets the rest be packed.
fn one_change(areas: &Areas, backdrop: Option<Code>, goal: Goal, looks: &Looks) -> Option<String> {
    let sets: BTreeSet<_> = areas.distinct.iter().map(|area| area.without(backdrop)).collect();
    let fits = |change: &Change| {
        let changed = |set: &Vec<Code>| -> Vec<Code> {
            let colours =
                set.iter().map(|&code| if code == change.from { change.to } else { code });
            colours.filter(|&code| Some(code) != backdrop).collect()
        };
        let sets: Vec<_> = sets.iter().map(changed).collect();
        pack(&sets, Goal { work: goal.work / 200, ..goal })
            .is_some_and(|packing| packing.palettes.len() <= goal.limit)
    };
    let change = changes(&all_counts(areas), backdrop, looks).into_iter().take(TRIED).find(fits)?;
    Some(format!("it also fits if you {} everywhere", change.describe(looks)))
}

pub fn not_in_palettes(areas: &Areas, palettes: &[Vec<Code>], looks: &Looks) -> Misfit {
    outside(Problem::NotInPalettes, areas, palettes, looks)
}

/// The areas that fit none of `palettes`, each with what its nearest palette lacks.
fn outside(problem: Problem, areas: &Areas, palettes: &[Vec<Code>], looks: &Looks) -> Misfit {
    let at_fault =
        |number: usize| !palettes.iter().any(|palette| areas.distinct[number].fits(palette));
    Misfit::in_areas(problem, areas, at_fault, |number| {
        let area = &areas.distinct[number];
        let counts = counts([(area, 1)]);
        let repaint = |palette: &Vec<Code>| -> Vec<Change> {
            let lacking = counts.iter().filter(|(colour, _)| !palette.contains(colour));
            let nearest = lacking.filter_map(|(&from, &pixels)| {
                let error = |to| pixels as u64 * u64::from(distance(looks.of(from), looks.of(to)));
                let visible = palette.iter().filter(|&&to| !looks.of(to).is_clear());
                visible.map(|&to| Change { error: error(to), pixels, from, to }).min()
            });
            nearest.collect()
        };
        let cheapest = (palettes.iter().map(repaint).filter(|changes| !changes.is_empty()))
            .min_by_key(|changes| changes.iter().map(|change| change.error).sum::<u64>())
            .unwrap_or_default();
        let mut note = format!("no palette has {}", list(&area.colours, looks));
        note.extend(cheapest.iter().take(3).map(|change| format!("; {}", change.describe(looks))));
        (cheapest.first().map_or(area.colours[0], |change| change.from), note)
    })
}
