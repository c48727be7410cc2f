//! Sprites for what moves, and for what has too many colours.

mod cover;
mod patterns;
mod pixel_set;

use self::cover::{Choice, Cover, Objective, Planner};
use self::patterns::{Patterns, Placed, mirror};
use self::pixel_set::{Mask, Point, differences, pixels};
use super::background::Background;
use super::layout::VisibleCell;
use super::palette_search;
use crate::console::{Console, SPRITES_PER_LINE};
use crate::flaw::Limit;
use crate::interner::Interner;
use crate::packed_screen::PackedScreen;
use crate::palette::Palette;
use crate::screen::{HEIGHT, SCREEN, Screen, UNSEEN, census};
use crate::tile::{Flip, Tile, TileSet};

/// More wrong pixels than this are the background's business.
const MOST_PIXELS: usize = 4000;
/// After this many failures, new palettes are tried only once in this many.
const FAILURES_BEFORE_BACKOFF: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sprite {
    pub x: i32,
    pub y: i32,
    pub shape: usize,
    pub flip: Flip,
    pub palette: usize,
}

/// What all the sprites of a scene are drawn from.
#[derive(Clone, Debug, Default)]
pub struct SpriteArt {
    /// 8 or 16.
    pub height: usize,
    /// Upper and lower tiles.
    pub shapes: Interner<[Tile; 2]>,
    /// Colours 1 to 3.
    pub palettes: Interner<Palette>,
}

impl SpriteArt {
    /// Sprites on their own, with the rest [`UNSEEN`].
    pub fn draw(&self, sprites: &[Sprite]) -> Screen {
        let mut screen = Screen::filled(SCREEN, UNSEEN);
        for &Sprite { x, y, shape, flip, palette } in sprites {
            for pixel in 0..8 * self.height {
                let (point, source) =
                    (Point { x, y }.plus(pixel), pixel ^ mirror(flip, self.height));
                let index = self.shapes[shape][source / 64].index(source % 64);
                if index > 0 && point.on(&screen).is_some() {
                    screen[(point.x as usize, point.y as usize)] =
                        self.palettes[palette].0[index - 1];
                }
            }
        }
        screen
    }
}

/// The corners of some sprites, and the pixels of each that are on screen.
#[derive(Clone, Default)]
pub struct SpritePixels(Vec<(Point, Mask)>);

impl SpritePixels {
    pub fn hide(&self, screen: &mut Screen) {
        for &(corner, solid) in &self.0 {
            for point in pixels(solid).map(|pixel| corner.plus(pixel)) {
                screen[(point.x as usize, point.y as usize)] = UNSEEN;
            }
        }
    }
}

pub struct SpriteFinder {
    console: Console,
    patterns: Patterns,
    stills: Vec<Vec<Placed>>,
    /// Stills that could not be exact, since new palettes last made one so.
    failures: usize,
}

impl SpriteFinder {
    pub fn new(console: Console, height: usize) -> Self {
        Self { console, patterns: Patterns::new(height), stills: Vec::new(), failures: 0 }
    }

    /// Finds the sprites of the next still. Where there would be too many, the background takes over what it can.
    /// Returns the limit in the way, if the still cannot be exact.
    pub fn push(
        &mut self,
        screen: &Screen,
        background: &mut Background,
        tiles: &mut TileSet,
    ) -> Option<Limit> {
        if background.cells.is_empty() {
            self.stills.push(Vec::new());
            return None;
        }
        let mut wrong = differences(screen, &background.draw(&tiles.tiles));
        let mut crowded = [true; HEIGHT];
        for is_everywhere in [false, true] {
            if wrong.len() <= MOST_PIXELS {
                let cover = self.plan(screen, &wrong);
                if self.limit(&cover).is_none() {
                    return self.adopt(cover, screen);
                }
                crowded = if is_everywhere { [true; HEIGHT] } else { self.crowded_lines(&cover) };
            }
            let is_crowded =
                |cell: &VisibleCell| crowded[cell.line..HEIGHT.min(cell.line + 8)].contains(&true);
            background.absorb(screen, tiles, is_crowded);
            wrong = differences(screen, &background.draw(&tiles.tiles));
        }
        let mut cover =
            self.plan_if_few(screen, &wrong).filter(|cover| self.limit(cover).is_none());
        if cover.is_none() {
            cover = self.search_palettes(screen, background, tiles, wrong.len());
        }
        if cover.is_none() {
            background.approximate(screen, tiles);
            cover = self.plan_if_few(screen, &differences(screen, &background.draw(&tiles.tiles)));
        }
        let Some(cover) = cover else {
            self.stills.push(Vec::new());
            return Some(Limit::Colours);
        };
        self.adopt(cover, screen)
    }

    /// Gives the background palettes of its own for this still, if that makes it exact or much nearer than `wrong`.
    /// Returns its sprites if it is exact.
    fn search_palettes(
        &mut self,
        screen: &Screen,
        background: &mut Background,
        tiles: &mut TileSet,
        wrong: usize,
    ) -> Option<Cover> {
        // Footage that is far beyond the hardware would spend all its time here.
        self.failures += 1;
        if !self.console.has_colour()
            || (self.failures > FAILURES_BEFORE_BACKOFF
                && !self.failures.is_multiple_of(FAILURES_BEFORE_BACKOFF))
        {
            return None;
        }
        let palettes = palette_search::palettes(
            &background.layout.visible_cells(screen),
            &background.palettes,
        )?;
        let mut recoloured = Background { palettes, ..background.clone() };
        recoloured.absorb(screen, tiles, |_| true);
        let left = differences(screen, &recoloured.draw(&tiles.tiles));
        let exact = self.plan_if_few(screen, &left).filter(|cover| self.limit(cover).is_none());
        self.failures *= usize::from(exact.is_none());
        if exact.is_some() || 2 * left.len() < wrong {
            *background = recoloured;
        }
        exact
    }

    fn plan_if_few(&self, screen: &Screen, wrong: &[Point]) -> Option<Cover> {
        (wrong.len() <= MOST_PIXELS).then(|| self.plan(screen, wrong))
    }

    /// A cover within the limits, or else the nearest to one.
    fn plan(&self, screen: &Screen, wrong: &[Point]) -> Cover {
        let before = self.stills.last().map_or(&[][..], Vec::as_slice);
        let planner = Planner {
            patterns: &self.patterns,
            screen,
            before,
            most_palettes: self.console.sprite_palettes(),
        };
        let cheapest = planner.cover(wrong, Objective::FewestBytes);
        if self.limit(&cheapest).is_none() {
            cheapest
        } else {
            planner.cover(wrong, Objective::FewestSprites)
        }
    }

    fn limit(&self, cover: &Cover) -> Option<Limit> {
        let most_on_a_line = self.per_line(&cover.choices).into_iter().max();
        match () {
            () if cover.choices.len() > self.console.sprites() => Some(Limit::Sprites),
            () if most_on_a_line > Some(SPRITES_PER_LINE) => Some(Limit::SpritesOnLine),
            () => (!cover.missed.is_empty()).then_some(Limit::Colours),
        }
    }

    fn per_line(&self, choices: &[Choice]) -> [usize; HEIGHT] {
        per_line(choices.iter().map(|choice| choice.corner.y), self.patterns.height)
    }

    fn crowded_lines(&self, cover: &Cover) -> [bool; HEIGHT] {
        let too_many = cover.choices.len() > self.console.sprites();
        let mut crowded =
            self.per_line(&cover.choices).map(|count| too_many || count > SPRITES_PER_LINE);
        cover.missed.iter().for_each(|point| crowded[point.y as usize] = true);
        crowded
    }

    /// Takes as much of a cover as the hardware can show, the most useful sprites first.
    fn adopt(&mut self, mut cover: Cover, screen: &Screen) -> Option<Limit> {
        let limit = self.limit(&cover);
        if limit.is_some() {
            let mut all = std::mem::take(&mut cover.choices);
            all.sort_by_key(|choice| choice.needed.count_zeros());
            cover.missed.clear();
            for choice in all {
                cover.choices.push(choice);
                if self.limit(&cover).is_some() {
                    cover.choices.pop();
                }
            }
        }
        let palettes = &mut self.patterns.palettes;
        for candidate in cover.palettes.iter_mut().filter(|candidate| candidate.is_used) {
            let number = *candidate.number.get_or_insert(palettes.len());
            palettes.resize(palettes.len().max(number + 1), Palette::EMPTY);
            palettes[number] = candidate.palette;
        }
        let mut sprites = Vec::new();
        for Choice { corner, known, palette, needed } in cover.choices {
            let palette = cover.palettes[palette].number.expect("used palettes have numbers");
            let placed = known.map_or_else(
                || Placed { pattern: self.patterns.add(palette), flip: 0, corner },
                |known| known.placed,
            );
            self.patterns.learn(placed, needed, screen);
            self.patterns.patterns[placed.pattern].moves +=
                usize::from(self.stills.last().is_none_or(|last| !last.contains(&placed)));
            sprites.push(placed);
        }
        self.stills.push(sprites);
        limit
    }

    /// Whatever is surely a sprite in each screen: a pattern that moves about, wherever it has been placed, and for as
    /// long before and after as it can be seen standing there.
    pub fn sure_sprites(&self, screens: &[&PackedScreen]) -> Vec<SpritePixels> {
        const SURE_MOVES: usize = 3;
        const SURE_PIXELS: u32 = 12;
        let count = screens.len();
        let mut sure = vec![SpritePixels::default(); count];
        for order in [Vec::from_iter(0..count), Vec::from_iter((0..count).rev())] {
            let mut standing: Vec<Placed> = Vec::new();
            for still in order {
                let (screen, placed_here) = (screens[still].unpack(), &self.stills[still]);
                standing.retain(|it| self.patterns.fits(*it, &screen) && !placed_here.contains(it));
                let moves = |it: &&Placed| self.patterns.patterns[it.pattern].moves >= SURE_MOVES;
                standing.extend(placed_here.iter().filter(moves));
                standing.retain(|&placed| {
                    let solid = self.patterns.measure(placed, &screen).solid;
                    let points = pixels(solid).map(|pixel| placed.corner.plus(pixel));
                    let colours = census(points.filter_map(|point| point.on(&screen)));
                    let is_sure = solid.count_ones() >= SURE_PIXELS && colours.len() > 1;
                    let (known, new) = (&mut sure[still].0, (placed.corner, solid));
                    known.extend((is_sure && !known.contains(&new)).then_some(new));
                    is_sure
                });
            }
        }
        sure
    }

    /// The sprites of each still.
    pub fn finish(&self) -> (SpriteArt, Vec<Vec<Sprite>>) {
        let mut art = SpriteArt { height: self.patterns.height, ..SpriteArt::default() };
        let mut number =
            |(palette, shape)| (art.shapes.intern(shape), art.palettes.intern(palette));
        let looks: Vec<_> = self
            .patterns
            .patterns
            .iter()
            .map(|pattern| number(self.patterns.finish(pattern)))
            .collect();
        let sprite = |&Placed { pattern, flip, corner }: &Placed| {
            let (shape, palette) = looks[pattern];
            Sprite { x: corner.x, y: corner.y, shape, flip, palette }
        };
        (art, self.stills.iter().map(|sprites| sprites.iter().map(sprite).collect()).collect())
    }
}

/// How many sprites are on each line, given their tops.
pub fn per_line(tops: impl Iterator<Item = i32>, height: usize) -> [usize; HEIGHT] {
    let mut counts = [0; HEIGHT];
    for y in tops.flat_map(|top| top..top + height as i32) {
        counts.get_mut(y as usize).into_iter().for_each(|count| *count += 1);
    }
    counts
}
