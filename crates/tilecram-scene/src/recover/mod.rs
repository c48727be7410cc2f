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
pub use self::layout::{Band, WINDOW_MAP, background_width};
use self::quantise::Quantiser;
use self::sprites::SpriteFinder;
pub use self::sprites::{Sprite, SpriteArt, per_line};
use crate::console::Console;
use crate::flaw::Limit;
use crate::footage::Still;
use crate::packed_screen::PackedScreen;
use crate::screen::Colour;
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
    /// Whether each is of one colour, and is shown by palettes alone.
    blank: Vec<bool>,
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
        let mut blank = Vec::from_iter(stills.iter().map(|it| it.screen.colours().len() == 1));
        // A blank screen shows the cells of some other picture, which must exist, and must not have the game's box.
        if console.game_box.is_some() || !blank.contains(&false) {
            blank.fill(false);
        }
        let mut analysis = Self {
            stills,
            unfaded: fades::unfade(stills, &blank),
            blank,
            interpretations: Vec::new(),
            is_quantised: vec![false; stills.len()],
            console,
        };
        analysis.interpretations =
            layout::recover(&analysis.drawings(Still::backdrop), stills, &analysis.blank, console);
        if console.has_colour() {
            analysis.quantise();
        }
        analysis
    }

    fn quantise(&mut self) {
        let (drawings, layouts) = (self.drawings(Still::backdrop), &self.interpretations[0]);
        let is_beyond_hardware = |still: &usize| {
            let drawing = drawings[*still].unpack();
            let mut layouts = self.interpretations.iter().map(|layouts| &layouts[*still]);
            layouts.all(|layout| quantise::is_beyond_hardware(&drawing, layout))
        };
        let beyond: Vec<_> =
            (0..self.stills.len()).into_par_iter().filter(is_beyond_hardware).collect();
        let mut quantiser = Quantiser::new(self.console.background_palettes());
        for number in beyond {
            let (still, unfaded) = (&self.stills[number], &mut self.unfaded[number]);
            let drawing = unfaded.as_ref().map_or(&still.screen, |unfaded| &unfaded.drawing);
            if let Some(drawing) =
                quantiser.redraw(&drawing.unpack(), &layouts[number], still.start)
            {
                let drawing = PackedScreen::new(&drawing);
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

    fn drawings(&self, screen: fn(&Still) -> &PackedScreen) -> Vec<&PackedScreen> {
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
        let (screens, backdrops) =
            (self.drawings(|still| &still.screen), self.drawings(Still::backdrop));
        let sure_sprites = earlier.map(|earlier| earlier.finder.sure_sprites(&screens));
        let backdrop = |number: usize| {
            let mut screen = backdrops[number].unpack();
            sure_sprites.iter().for_each(|sprites| sprites[number].hide(&mut screen));
            screen
        };
        let observation = |number: usize| {
            let (still, layout) = (&self.stills[number], &layouts[number]);
            let is_clean = still.hints.backdrop.is_some()
                || self.is_quantised[number]
                || self.console.sprites() * self.console.sprite_palettes() == 0;
            Observation { layout, frames: still.start..still.end(), is_clean }
        };
        let observations = Vec::from_iter((0..self.stills.len()).map(observation));
        let spans = cell_history::recover(&observations, backdrop);
        let palettes = palettes::recover(&spans, self.stills.len(), self.console);
        let mut tiles = TileSet::new(self.console.has_colour());
        let mut backgrounds = background::recover(layouts.clone(), &spans, palettes, &mut tiles);
        drop(spans);

        let mut finder = SpriteFinder::new(self.console, choices.sprite_height);
        let limits: Vec<_> = screens
            .iter()
            .zip(&mut backgrounds)
            .map(|(screen, background)| finder.push(&screen.unpack(), background, &mut tiles))
            .collect();
        let (art, sprites) = finder.finish();
        let view = |(number, (background, sprites)): (usize, _)| {
            let still = &self.stills[number];
            let colour_map = self.unfaded[number]
                .as_ref()
                .map(|unfaded| unfaded.colour_map.clone())
                .unwrap_or_default();
            let frames = still.start..still.end();
            let blank = self.blank[number].then(|| still.screen.colours()[0]);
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
