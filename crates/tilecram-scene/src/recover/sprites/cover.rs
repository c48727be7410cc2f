//! Covers what the background gets wrong with sprites: known patterns where they fit, and new ones for the rest.
//!
//! Every sprite agrees with the picture wherever it is solid, so their order never matters.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::patterns::{Match, Patterns, Placed, mirror};
use super::pixel_set::{Mask, PixelSet, Point, blobs, pixels};
use crate::console::SPRITES;
use crate::palette::Palette;
use crate::screen::{HEIGHT, Screen, WIDTH, census};

#[derive(Clone, Copy, PartialEq)]
pub enum Objective {
    FewestBytes,
    FewestSprites,
}

#[derive(Clone, Copy)]
pub struct Choice {
    pub corner: Point,
    /// Nothing for a new pattern.
    pub known: Option<Match>,
    /// A place in [`Cover::palettes`].
    pub palette: usize,
    /// The pixels that it is there for.
    pub needed: Mask,
}

#[derive(Clone, Copy)]
pub struct Candidate {
    /// Its number among the patterns' palettes, unless it is new.
    pub number: Option<usize>,
    pub palette: Palette,
    pub is_used: bool,
}

/// A plan, which changes nothing in [`Patterns`] until it is adopted.
#[derive(Clone)]
pub struct Cover {
    pub choices: Vec<Choice>,
    pub palettes: Vec<Candidate>,
    /// Pixels for which there was no palette, or no sprite.
    pub missed: Vec<Point>,
    left: PixelSet,
}

pub struct Planner<'a> {
    pub patterns: &'a Patterns,
    pub screen: &'a Screen,
    pub before: &'a [Placed],
    pub most_palettes: usize,
}

impl Planner<'_> {
    pub fn cover(&self, points: &[Point], objective: Objective) -> Cover {
        let candidate = |number| Candidate {
            number: Some(number),
            palette: self.patterns.palettes[number],
            is_used: false,
        };
        let palettes = self.patterns.recent_palettes().into_iter().map(candidate).collect();
        let mut cover =
            Cover { choices: Vec::new(), palettes, missed: Vec::new(), left: PixelSet::of(points) };
        let matches = self.patterns.matches(self.screen, points, self.before);
        for blob in
            if objective == Objective::FewestBytes { blobs(points) } else { vec![points.to_vec()] }
        {
            let set = PixelSet::of(&blob);
            // Points are in rows, so the first and last bound a blob.
            let tops = blob
                .first()
                .zip(blob.last())
                .map_or(0..0, |(first, last)| first.y - 15..last.y + 1);
            let touches = |found: &&Match| {
                tops.contains(&found.placed.corner.y)
                    && set.under(found.placed.corner, self.patterns.height) & found.solid != 0
            };
            cover = self.cover_blob(
                cover,
                &blob,
                matches.iter().filter(touches).copied().collect(),
                objective,
            );
        }
        cover
    }

    /// Takes known patterns, the best first, and stops where new patterns for the rest come cheapest.
    fn cover_blob(
        &self,
        cover: Cover,
        blob: &[Point],
        mut matches: Vec<Match>,
        objective: Objective,
    ) -> Cover {
        let mut stages = self.reuse(cover.clone(), &matches);
        let left = &stages[stages.len() - 1].left;
        let at_edge = |point: &&Point| {
            point.x == 0
                || point.y == 0
                || point.x == WIDTH as i32 - 1
                || point.y == HEIGHT as i32 - 1
        };
        if let Some(&point) = blob.iter().filter(at_edge).find(|&&point| left.has(point)) {
            matches.extend(self.patterns.matches_at_edge(self.screen, point));
            stages = self.reuse(cover, &matches);
        }
        let (sprite, new_pattern) =
            if objective == Objective::FewestBytes { (2, 3) } else { (64, 1) };
        let cost = |cover: &Cover| {
            let new = cover.choices.iter().filter(|choice| choice.known.is_none()).count();
            (cover.missed.len(), sprite * cover.choices.len() + new_pattern * new)
        };
        let trials = stages.iter().flat_map(|stage| {
            [false, true].map(|by_columns| self.cut(stage.clone(), blob, by_columns))
        });
        trials.min_by_key(cost).expect("a stage")
    }

    /// The cover after each known pattern is added, from none.
    fn reuse(&self, mut cover: Cover, matches: &[Match]) -> Vec<Cover> {
        let mut stages = vec![cover.clone()];
        let height = self.patterns.height;
        let needed = |cover: &Cover, found: &Match| {
            cover.left.under(found.placed.corner, height) & (found.solid | found.possible)
        };
        // What a pattern is known to show counts double, or a speck would grow into anything beside it.
        let gain = |needed: Mask, found: &Match| match (needed & found.solid).count_ones() {
            0 => 0,
            solid => solid + needed.count_ones(),
        };
        let ranked = matches.iter().enumerate().map(|(at, found)| {
            (gain(needed(&cover, found), found), self.familiarity(found.placed), at)
        });
        let mut queue = BinaryHeap::from_iter(ranked);
        // Gains only fall, so one that is up to date at the head of the queue is the best.
        while let Some((ranked_at @ 1.., familiarity, at)) = queue.pop()
            && cover.choices.len() <= SPRITES
        {
            let (found, needed) = (matches[at], needed(&cover, &matches[at]));
            match gain(needed, &found) {
                0 => {}
                less if less < ranked_at => queue.push((less, familiarity, at)),
                _ if self.place_known(&mut cover, found, needed) => stages.push(cover.clone()),
                _ => {}
            }
        }
        stages
    }

    /// Ties go to the pattern that has come least far, and then to the one seen most.
    fn familiarity(&self, placed: Placed) -> (Reverse<u32>, usize) {
        let same = self
            .before
            .iter()
            .filter(|old| (old.pattern, old.flip) == (placed.pattern, placed.flip));
        let travel = same.map(|old| {
            old.corner.x.abs_diff(placed.corner.x) + old.corner.y.abs_diff(placed.corner.y)
        });
        (Reverse(travel.min().unwrap_or(u32::MAX)), self.patterns.patterns[placed.pattern].moves)
    }

    fn place_known(&self, cover: &mut Cover, found: Match, needed: Mask) -> bool {
        let number = self.patterns.patterns[found.placed.pattern].palette;
        let palette = cover
            .palettes
            .iter()
            .position(|candidate| candidate.number == Some(number))
            .unwrap_or_else(|| {
                cover.palettes.push(Candidate {
                    number: Some(number),
                    palette: self.patterns.palettes[number],
                    is_used: false,
                });
                cover.palettes.len() - 1
            });
        let mut twins =
            cover.choices.iter().filter_map(|choice| Some((choice.known?, choice.needed)));
        let clashes = twins.any(|(twin, its_needs)| {
            twin.placed.pattern == found.placed.pattern
                && !(self.agree(found, needed, twin) && self.agree(twin, its_needs, found))
        });
        let is_allowed =
            !clashes && (cover.palettes[palette].is_used || self.has_spare_palette(cover));
        if is_allowed {
            cover.add(Choice { corner: found.placed.corner, known: Some(found), palette, needed });
        }
        is_allowed
    }

    /// Whether the pixels that one placement of a pattern makes solid are right in another too.
    fn agree(&self, one: Match, needed: Mask, other: Match) -> bool {
        let mirror = mirror(one.placed.flip, self.patterns.height)
            ^ mirror(other.placed.flip, self.patterns.height);
        pixels(needed & !one.solid).all(|pixel| {
            let there = other.placed.corner.plus(pixel ^ mirror).on(self.screen);
            there.is_none() || there == one.placed.corner.plus(pixel).on(self.screen)
        })
    }

    fn has_spare_palette(&self, cover: &Cover) -> bool {
        cover.palettes.iter().filter(|candidate| candidate.is_used).count() < self.most_palettes
    }

    /// Cuts what is left of a blob into new patterns.
    fn cut(&self, mut cover: Cover, blob: &[Point], by_columns: bool) -> Cover {
        let mut points = blob.to_vec();
        loop {
            points.retain(|&point| cover.left.has(point));
            if points.is_empty() || cover.choices.len() > 2 * SPRITES {
                cover.missed.extend(points);
                return cover;
            }
            let corner = next_corner(&points, self.patterns.height as i32, by_columns);
            let wanted = cover.left.under(corner, self.patterns.height);
            match self.choose_palette(&mut cover, corner, wanted) {
                Some((palette, needed)) => {
                    cover.add(Choice { corner, known: None, palette, needed })
                }
                None => {
                    cover.missed.extend(pixels(wanted).map(|pixel| corner.plus(pixel)));
                    cover.left.clear(corner, wanted);
                }
            }
        }
    }

    /// The palette for a new pattern, and the pixels that it has colours for.
    fn choose_palette(
        &self,
        cover: &mut Cover,
        corner: Point,
        wanted: Mask,
    ) -> Option<(usize, Mask)> {
        let colour = |pixel: usize| corner.plus(pixel).on(self.screen);
        let counts = census(pixels(wanted).filter_map(colour));
        let has_spare = self.has_spare_palette(cover);
        let fresh = Candidate { number: None, palette: Palette::EMPTY, is_used: false };
        let options = cover
            .palettes
            .iter()
            .chain([&fresh])
            .enumerate()
            .filter(|(_, old)| old.is_used || has_spare);
        let options = options.filter_map(|(at, old)| {
            let grow = |palette: Palette, &(colour, _): &_| {
                palette.joined(Palette::of([colour]), 3).unwrap_or(palette)
            };
            let grown = counts.iter().fold(old.palette, grow);
            let shown = |palette: Palette| {
                counts
                    .iter()
                    .filter(|&&(colour, _)| palette.has(colour))
                    .map(|(_, count)| count)
                    .sum::<usize>()
            };
            let is_stranger = has_spare && old.palette != Palette::EMPTY && shown(old.palette) == 0;
            let is_complete = shown(grown) == wanted.count_ones() as usize;
            let merit =
                (is_complete, 2 * shown(grown) + shown(old.palette), old.is_used, Reverse(at));
            (shown(grown) > 0 && !is_stranger).then_some((merit, at, grown))
        });
        let (_, at, grown) = options.max()?;
        if at == cover.palettes.len() {
            cover.palettes.push(fresh);
        }
        cover.palettes[at].palette = grown;
        let shown =
            pixels(wanted).filter(|&pixel| colour(pixel).is_some_and(|colour| grown.has(colour)));
        Some((at, shown.fold(0, |mask, pixel| mask | 1 << pixel)))
    }
}

impl Cover {
    fn add(&mut self, choice: Choice) {
        self.left.clear(choice.corner, choice.needed);
        self.palettes[choice.palette].is_used = true;
        self.choices.push(choice);
    }
}

/// The corner of a pattern at one end of the first strip of `points`.
/// It starts from the far side of anything cut by the top or left edge, so that the pattern has room for the rest.
fn next_corner(points: &[Point], height: i32, by_columns: bool) -> Point {
    let is_cut = [points.iter().any(|point| point.x == 0), points.iter().any(|point| point.y == 0)];
    let signed = |point: &Point| {
        [0, 1].map(|axis| [point.x, point.y][axis] * if is_cut[axis] { -1 } else { 1 })
    };
    let sizes = [8, height];
    let (first, second) = if by_columns { (0, 1) } else { (1, 0) };
    let mut inside: Vec<_> = points.iter().map(signed).collect();
    let mut corner = [0; 2];
    for axis in [first, second] {
        corner[axis] = inside.iter().map(|point| point[axis]).min().expect("a point");
        inside.retain(|point| point[axis] < corner[axis] + sizes[axis]);
    }
    let [x, y] =
        [0, 1].map(|axis| if is_cut[axis] { 1 - corner[axis] - sizes[axis] } else { corner[axis] });
    Point { x, y }
}
