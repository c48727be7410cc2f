//! From pixels back to what the hardware would be doing to show them.

mod background;
mod cell_history;
mod fades;
mod layout;
mod palette_search;
mod palettes;
mod quantise;
mod sprites;

use rayon::prelude::*;

pub use self::background::{Background, Cell};
use self::cell_history::Observation;
pub use self::fades::ColourMap;
use self::layout::Layout;
pub use self::layout::{Band, MOST_BANDS, WINDOW_MAP};
use self::quantise::Quantiser;
use self::sprites::SpriteFinder;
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
    pub colour_map: ColourMap,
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
    interpretations: Vec<Vec<Layout>>,
    /// Whether each has had its colours reduced, in `unfaded`.
    is_quantised: Vec<bool>,
    console: Console,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choices {
    /// Which of the analysis's interpretations of the scrolling to follow.
    pub interpretation: usize,
    pub sprite_height: usize,
}

/// One way of splitting, and what it learnt about sprites.
pub struct Separation {
    pub choices: Choices,
    pub layers: Layers,
    finder: SpriteFinder,
}

impl<'a> Analysis<'a> {
    pub fn of(stills: &'a [Still], console: Console) -> Self {
        let mut analysis = Self {
            stills,
            unfaded: fades::unfade(stills),
            interpretations: Vec::new(),
            is_quantised: vec![false; stills.len()],
            console,
        };
        let windows = stills.iter().map(|still| still.hints.window).collect();
        let blank: Vec<_> =
            stills.iter().map(|still| flat_colour(&still.screen).is_some()).collect();
        analysis.interpretations =
            layout::recover(&analysis.drawings(Still::backdrop), windows, &blank);
        if console.has_colour() {
            analysis.quantise();
        }
        analysis
    }

    fn quantise(&mut self) {
        let (drawings, layouts) = (self.drawings(Still::backdrop), &self.interpretations[0]);
        let is_beyond_hardware = |still: &usize| {
            self.interpretations
                .iter()
                .all(|layouts| quantise::is_beyond_hardware(drawings[*still], &layouts[*still]))
        };
        let beyond: Vec<_> =
            (0..self.stills.len()).into_par_iter().filter(is_beyond_hardware).collect();
        let mut quantiser = Quantiser::new(self.console.background_palettes());
        for number in beyond {
            let (still, unfaded) = (&self.stills[number], &mut self.unfaded[number]);
            let drawing = unfaded.as_ref().map_or(&still.screen, |unfaded| &unfaded.drawing);
            if let Some(drawing) = quantiser.redraw(drawing, &layouts[number], still.start) {
                let colour_map =
                    unfaded.take().map(|unfaded| unfaded.colour_map).unwrap_or_default();
                (*unfaded, self.is_quantised[number]) =
                    (Some(fades::Unfaded { drawing, colour_map }), true);
            }
        }
    }

    pub fn interpretations(&self) -> usize {
        self.interpretations.len()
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
    pub fn separate(&self, choices: Choices, earlier: Option<&Separation>) -> Separation {
        let layouts = &self.interpretations[choices.interpretation];
        let (screens, mut backdrops) =
            (self.drawings(|still| &still.screen), self.drawings(Still::backdrop));
        let mut cut_out = Vec::new();
        if let Some(earlier) = earlier {
            cut_out.extend(backdrops.iter().copied().cloned());
            earlier.finder.cut_out(&mut cut_out, &screens);
            backdrops = cut_out.iter().collect();
        }
        let observation = |number: usize| {
            let (still, layout) = (&self.stills[number], &layouts[number]);
            let is_clean = still.hints.backdrop.is_some()
                || self.is_quantised[number]
                || self.console.sprites() * self.console.sprite_palettes() == 0;
            Observation {
                screen: backdrops[number],
                layout,
                frames: still.start..still.end(),
                is_clean,
            }
        };
        let spans = cell_history::recover(&Vec::from_iter((0..self.stills.len()).map(observation)));
        let palettes = palettes::recover(&spans, self.stills.len(), self.console);
        let mut tiles = TileSet::new(self.console.has_colour());
        let mut backgrounds = background::recover(layouts.clone(), &spans, palettes, &mut tiles);

        let mut finder = SpriteFinder::new(self.console, choices.sprite_height);
        let limits: Vec<_> = screens
            .iter()
            .zip(&mut backgrounds)
            .map(|(screen, background)| finder.push(screen, background, &mut tiles))
            .collect();
        let (art, sprites) = finder.finish();
        let view = |(number, (background, sprites)): (usize, _)| {
            let still = &self.stills[number];
            let colour_map = self.unfaded[number]
                .as_ref()
                .map(|unfaded| unfaded.colour_map.clone())
                .unwrap_or_default();
            let (frames, blank) = (still.start..still.end(), flat_colour(&still.screen));
            View {
                frames,
                blank,
                background,
                sprites,
                colour_map,
                limit: self.is_quantised[number].then_some(Limit::Colours).or(limits[number]),
            }
        };
        let views = backgrounds.into_iter().zip(sprites).enumerate().map(view).collect();
        Separation { choices, layers: Layers { views, tiles: tiles.tiles.to_vec(), art }, finder }
    }
}
