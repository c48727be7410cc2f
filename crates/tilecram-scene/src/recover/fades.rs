//! Finds fades, and undoes them: a faded picture is its neighbour's drawing, seen through a change of palette.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;

use crate::footage::Still;
use crate::packed_screen::PackedScreen;
use crate::screen::{Colour, Screen, brightness};

/// Fewer recoloured pixels than this are an object that has changed, not a fade.
const FEWEST_PIXELS: usize = 256;
/// One more colour in a drawing is as bad as this many pixels that have changed.
const PIXELS_PER_INK: usize = 128;

/// The colour that each colour of a drawing, called an ink, is shown in.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ColourMap(Vec<(Colour, Colour)>);

impl ColourMap {
    pub fn apply(&self, ink: Colour) -> Colour {
        self.0.binary_search_by_key(&ink, |&(ink, _)| ink).map_or(ink, |at| self.0[at].1)
    }
}

/// A drawing that looks like the still through its colour map.
pub struct Unfaded {
    pub drawing: PackedScreen,
    pub colour_map: ColourMap,
}

/// For each still that is part of a fade, what it looks like at full strength.
pub fn unfade(stills: &[Still], blank: &[bool]) -> Vec<Option<Unfaded>> {
    let mut unfaded: Vec<Option<Unfaded>> = stills.iter().map(|_| None).collect();
    let (backwards, forwards) =
        (Vec::from_iter((0..stills.len()).rev()), Vec::from_iter(0..stills.len()));
    // Colours that only change places, as in a palette cycle, are taken from the first picture.
    for (order, strongest) in [(backwards, Ordering::Less), (forwards, Ordering::Equal)] {
        let mut last_source = None;
        for (turn, &weaker) in order.iter().enumerate() {
            let (still, source) = (&stills[weaker], last_source.take());
            if unfaded[weaker].is_some() || still.hints.backdrop.is_some() || blank[weaker] {
                continue;
            }
            let screen = still.screen.unpack();
            let from = |source: usize| {
                let drawing =
                    unfaded[source].as_ref().map_or(&stills[source].screen, |known| &known.drawing);
                (stills[source].shows_box == still.shows_box).then_some(())?;
                Some((source, derive(&drawing.unpack(), &screen, strongest)?))
            };
            // A picture that is torn between two steps of a fade is no good to go on from, so there is a choice.
            let neighbours = order[turn.saturating_sub(2)..turn].iter().rev().copied();
            let best = neighbours.chain(source).filter_map(from).min_by_key(|(_, (cost, _))| *cost);
            last_source = best.as_ref().map(|&(source, _)| source);
            unfaded[weaker] = best.map(|(_, (_, found))| found);
        }
    }
    unfaded
}

/// Explains `screen` as `drawing` in colours no stronger than `strongest`, give or take a few things that have moved. Gives a cost too.
fn derive(drawing: &Screen, screen: &Screen, strongest: Ordering) -> Option<(usize, Unfaded)> {
    let pairs = || drawing.cells().iter().copied().zip(screen.cells().iter().copied());
    let changed = pairs().filter(|(ink, colour)| ink != colour).count();
    if changed < FEWEST_PIXELS {
        return None;
    }
    let votes = majorities(pairs());
    let unexplained = screen.cells().len() - votes.iter().map(|vote| vote.pixels).sum::<usize>();
    if unexplained * 4 > changed || compare(&votes) > strongest {
        return None;
    }
    let mut colour_map = ColourMap(votes.iter().map(|vote| (vote.ink, vote.colour)).collect());
    let mut inks: FxHashMap<_, _> = {
        let mut by_size: Vec<_> = votes.iter().collect();
        by_size.sort_by_key(|vote| vote.pixels);
        by_size.iter().map(|vote| (vote.colour, vote.ink)).collect()
    };
    let mut drawing = drawing.clone();
    for (ink, &colour) in drawing.cells_mut().iter_mut().zip(screen.cells()) {
        if colour_map.apply(*ink) == colour {
            continue;
        }
        if !inks.contains_key(&colour) {
            let at = colour_map.0.binary_search_by_key(&colour, |&(ink, _)| ink).err()?;
            colour_map.0.insert(at, (colour, colour));
        }
        *ink = *inks.entry(colour).or_insert(colour);
    }
    let drawing = PackedScreen::new(&drawing);
    Some((unexplained + PIXELS_PER_INK * colour_map.0.len(), Unfaded { drawing, colour_map }))
}

struct Vote {
    ink: Colour,
    colour: Colour,
    pixels: usize,
}

/// The colour that most pixels of each ink have become, in order of ink.
fn majorities(pairs: impl Iterator<Item = (Colour, Colour)>) -> Vec<Vote> {
    let mut counts: FxHashMap<_, usize> = FxHashMap::default();
    for run in Vec::from_iter(pairs).chunk_by(|a, b| a == b) {
        *counts.entry(run[0]).or_default() += run.len();
    }
    let mut votes: Vec<_> =
        counts.into_iter().map(|((ink, colour), pixels)| Vote { ink, colour, pixels }).collect();
    votes.sort_by_key(|vote| (vote.ink, std::cmp::Reverse(vote.pixels), vote.colour));
    votes.dedup_by_key(|vote| vote.ink);
    votes
}

/// `Less` if colours merge or lose contrast, which picks the end of a fade that holds the whole drawing.
/// `Equal` if they only change places.
fn compare(votes: &[Vote]) -> Ordering {
    let [new, old] = [|vote: &Vote| vote.colour, |vote: &Vote| vote.ink].map(|side| {
        let mut colours = Vec::from_iter(votes.iter().map(side));
        colours.sort_by_key(|&colour| (brightness(colour), colour));
        colours.dedup();
        colours
    });
    let strength = |colours: &[Colour]| {
        let middle = brightness(colours[colours.len() / 2]);
        let contrast: u32 = colours.iter().map(|&colour| brightness(colour).abs_diff(middle)).sum();
        (colours.len(), contrast)
    };
    strength(&new).cmp(&strength(&old)).then(if new == old {
        Ordering::Equal
    } else {
        Ordering::Greater
    })
}
