//! From pixels back to what the hardware would be doing to show them.

mod background;
mod fades;
mod layout;
mod palettes;
mod plate;
mod quantise;
mod repaint;
mod sprites;

use rayon::prelude::*;

pub use self::background::{Background, Cell};
pub use self::fades::Tint;
use self::layout::Layout;
pub use self::layout::{Band, MOST_BANDS, WINDOW_MAP};
use self::plate::Evidence;
use self::quantise::Quantiser;
use self::sprites::Caster;
pub use self::sprites::{Sprite, SpriteArt, per_line};
use crate::console::Console;
use crate::flaw::Limit;
use crate::footage::Still;
use crate::screen::{Colour, Screen, flat_colour};
use crate::tile::{Tile, TileSet};

/// A still, as layers.
#[derive(Clone, Debug)]
pub struct View {
    pub frames: std::ops::Range<usize>,
    /// The colour of a screen that has only one. It needs no layers, so the next can load behind it.
    pub blank: Option<Colour>,
    pub background: Background,
    pub sprites: Vec<Sprite>,
    pub tint: Tint,
    /// Why it is not exact.
    pub limit: Option<Limit>,
}

#[derive(Clone, Debug)]
pub struct Layers {
    pub views: Vec<View>,
    pub tiles: Vec<Tile>,
    pub art: SpriteArt,
}

/// Footage with its fades undone and its scrolling known. Layers can be split from it in more than one way.
pub struct Analysis<'a> {
    stills: &'a [Still],
    unfaded: Vec<Option<fades::Unfaded>>,
    readings: Vec<Vec<Layout>>,
    /// Whether each has had its colours reduced, in `unfaded`.
    is_quantised: Vec<bool>,
    console: Console,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recipe {
    /// Which of the analysis's readings of the scrolling to follow.
    pub reading: usize,
    pub sprite_height: usize,
}

/// One way of splitting, and what it learnt about sprites.
pub struct Split {
    pub recipe: Recipe,
    pub layers: Layers,
    caster: Caster,
}

impl<'a> Analysis<'a> {
    pub fn of(stills: &'a [Still], console: Console) -> Self {
        let mut analysis = Self {
            stills,
            unfaded: fades::unfade(stills),
            readings: Vec::new(),
            is_quantised: vec![false; stills.len()],
            console,
        };
        let windows = stills.iter().map(|still| still.declared.window).collect();
        let blank: Vec<_> =
            stills.iter().map(|still| flat_colour(&still.screen).is_some()).collect();
        analysis.readings = layout::recover(&analysis.drawings(Still::backdrop), windows, &blank);
        if console.has_colour() {
            analysis.quantise();
        }
        analysis
    }

    fn quantise(&mut self) {
        let (drawings, layouts) = (self.drawings(Still::backdrop), &self.readings[0]);
        let is_hopeless = |still: &usize| {
            self.readings
                .iter()
                .all(|layouts| quantise::is_hopeless(drawings[*still], &layouts[*still]))
        };
        let hopeless: Vec<_> = (0..self.stills.len()).into_par_iter().filter(is_hopeless).collect();
        let mut quantiser = Quantiser::new(self.console.background_palettes());
        for number in hopeless {
            let (still, unfaded) = (&self.stills[number], &mut self.unfaded[number]);
            let drawing = unfaded.as_ref().map_or(&still.screen, |unfaded| &unfaded.drawing);
            if let Some(drawing) = quantiser.redraw(drawing, &layouts[number], still.start) {
                let tint = unfaded.take().map(|unfaded| unfaded.tint).unwrap_or_default();
                (*unfaded, self.is_quantised[number]) =
                    (Some(fades::Unfaded { drawing, tint }), true);
            }
        }
    }

    pub fn readings(&self) -> usize {
        self.readings.len()
    }

    fn drawings(&self, screen: fn(&Still) -> &Screen) -> Vec<&Screen> {
        let pairs = self.stills.iter().zip(&self.unfaded);
        pairs
            .map(|(still, unfaded)| {
                unfaded.as_ref().map_or(screen(still), |unfaded| &unfaded.drawing)
            })
            .collect()
    }

    /// `earlier` helps to tell a sprite that stands still from the background.
    pub fn split(&self, recipe: Recipe, earlier: Option<&Split>) -> Split {
        let layouts = &self.readings[recipe.reading];
        let (screens, mut backdrops) =
            (self.drawings(|still| &still.screen), self.drawings(Still::backdrop));
        let mut cut_out = Vec::new();
        if let Some(earlier) = earlier {
            cut_out.extend(backdrops.iter().copied().cloned());
            earlier.caster.cut_out(&mut cut_out, &screens);
            backdrops = cut_out.iter().collect();
        }
        let evidence = |number: usize| {
            let (still, layout) = (&self.stills[number], &layouts[number]);
            let is_clean = still.declared.backdrop.is_some()
                || self.is_quantised[number]
                || self.console.sprites() * self.console.sprite_palettes() == 0;
            Evidence {
                screen: backdrops[number],
                layout,
                frames: still.start..still.end(),
                is_clean,
            }
        };
        let spans = plate::recover(&Vec::from_iter((0..self.stills.len()).map(evidence)));
        let palettes = palettes::recover(&spans, self.stills.len(), self.console);
        let mut tiles = TileSet::new(self.console.has_colour());
        let mut backgrounds = background::recover(layouts.clone(), &spans, palettes, &mut tiles);

        let mut caster = Caster::new(self.console, recipe.sprite_height);
        let limits: Vec<_> = screens
            .iter()
            .zip(&mut backgrounds)
            .map(|(screen, background)| caster.push(screen, background, &mut tiles))
            .collect();
        let (art, sprites) = caster.finish();
        let view = |(number, (background, sprites)): (usize, _)| {
            let still = &self.stills[number];
            let tint = self.unfaded[number]
                .as_ref()
                .map(|unfaded| unfaded.tint.clone())
                .unwrap_or_default();
            let (frames, blank) = (still.start..still.end(), flat_colour(&still.screen));
            View {
                frames,
                blank,
                background,
                sprites,
                tint,
                limit: self.is_quantised[number].then_some(Limit::Colours).or(limits[number]),
            }
        };
        let views = backgrounds.into_iter().zip(sprites).enumerate().map(view).collect();
        Split { recipe, layers: Layers { views, tiles: tiles.tiles.to_vec(), art }, caster }
    }
}
