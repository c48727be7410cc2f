//! Converted pictures, and their proof.

use tilecram_assets::picture::Rgba;
use tilecram_assets::{Grid, Size};

use crate::colours::Looks;
use crate::components::{self, Component, Components, Description, Drawing, Hints, ReadError};
use crate::layout::TILE;
use crate::painted::PaletteSet;
use crate::sprites::Sprite;
use crate::tiles::{Flip, Tile, Tiling};
use crate::{Arrangement, Body, Code, Error, Format, Mode, Warning};

#[derive(Clone, Debug)]
pub struct Conversion {
    /// With the limits that the options left.
    pub format: Format,
    pub palettes: PaletteSet,
    pub body: Body,
    pub description: Description,
    pub looks: Looks,
    pub notes: Notes,
    pub(super) hints: Hints,
    /// The game relies on the tiles' numbers.
    pub(super) has_fixed_numbers: bool,
    /// What the files must draw.
    pub(super) expected: Vec<Grid<Code>>,
}

/// What the user should know of a conversion.
#[derive(Clone, Debug, Default)]
pub struct Notes {
    /// No fewer palettes would do.
    pub fewest_palettes: bool,
    /// The palettes are those of a file.
    pub given_palettes: bool,
    /// Each colour that the machine cannot tell from a commoner one, and that one.
    pub merged: Vec<(Rgba, Rgba)>,
    /// Partly transparent pixels, which became opaque or transparent.
    pub translucent: usize,
    /// The colour that was taken for transparency.
    pub key: Option<Rgba>,
    /// If pixels were changed to fit, the mean square error of a channel.
    pub error: Option<f64>,
    pub warnings: Vec<Warning>,
}

impl Conversion {
    /// Of pictures that are in the hardware's bytes already, which [`Self::components`] gives back.
    pub(crate) fn of_components(
        description: Description,
        components: &Components,
    ) -> Result<Self, ReadError> {
        let format = description.format()?;
        let Drawing { palettes, painted, tiling, .. } = description.draw(components)?;
        let verbatim = Component::of(&format)
            .into_iter()
            .map(|component| (component, components.get(component).to_vec()));
        Ok(Self {
            expected: painted.iter().map(|painted| painted.codes(&palettes)).collect(),
            body: if format.mode.has_tiles() {
                Body::Tiles(tiling)
            } else {
                Body::Bitmaps(painted)
            },
            hints: Hints { verbatim: verbatim.collect(), ..Hints::default() },
            has_fixed_numbers: true,
            looks: Looks::new(format.colours),
            notes: Notes::default(),
            format,
            palettes,
            description,
        })
    }

    /// The hardware's bytes, which have been drawn again and compared with the pictures.
    pub fn components(&self) -> Result<Components, Error> {
        let Self { body, palettes, format, description, hints, .. } = self;
        let components = components::write(body, palettes, format, description, hints)?;
        let drawing =
            description.draw(&components).map_err(|error| Error::Mismatch(error.to_string()))?;
        for (painted, expected) in drawing.painted.iter().zip(&self.expected) {
            let drawn = painted.codes(&drawing.palettes);
            if drawn != *expected {
                let wrong = expected
                    .size()
                    .positions()
                    .find(|&(x, y)| drawn.get(x, y) != expected.get(x, y));
                return Err(Error::Mismatch(format!(
                    "first at pixel {:?}",
                    wrong.unwrap_or_default()
                )));
            }
        }
        for (picture, cells) in drawing.priority.iter().enumerate() {
            if let Some(at) =
                cells.size().positions().find(|&at| cells[at] != hints.is_in_front(picture, at))
            {
                return Err(Error::Mismatch(format!("the priority of tile {at:?}")));
            }
        }
        if drawing.masks != hints.masks && description.sprites.mask {
            return Err(Error::Mismatch("a mask".into()));
        }
        Ok(components)
    }

    /// The entry of the machine's sprite table that shows a sprite, if its frame's corner is at this position.
    pub fn sprite_entry(&self, sprite: &Sprite, corner: (i32, i32)) -> Vec<u8> {
        components::entry(sprite, corner, &self.format, &self.description)
    }

    /// What its [`components`](Self::components) show.
    pub fn drawing(&self) -> Result<Drawing, Error> {
        let drawing = self.description.draw(&self.components()?);
        drawing.map_err(|error| Error::Mismatch(error.to_string()))
    }

    /// The same pictures as video memory holds them, if that differs: one-bit tiles are widened to the usual depth.
    pub fn for_display(&self) -> Result<Option<Self>, Error> {
        let Format { target, mode, layout, tiles: most, .. } = self.format;
        if self.tile_count() > most && !self.is_banked() {
            return Err(Error::CannotShow { found: self.tile_count(), most });
        }
        let usual = Format::new(target, mode, None)?.layout;
        if mode != Mode::Tiles || layout.bits > 1 || usual.bits == 1 {
            return Ok(None);
        }
        let mut wide = self.clone();
        (wide.format.layout, wide.description.depth) = (usual, usual.depth());
        wide.palettes = PaletteSet::new(wide.palettes.colours, wide.palettes.zero, &wide.format);
        wide.hints.verbatim.clear();
        Ok(Some(wide))
    }

    /// Each is 8x8, or one hardware sprite. Bitmaps have none.
    pub fn tiles(&self) -> &[Tile] {
        match &self.body {
            Body::Tiles(Tiling { tiles, .. }) | Body::Sprites { tiles, .. } => tiles,
            Body::Bitmaps(_) => &[],
        }
    }

    /// In 8x8 tiles.
    pub fn tile_count(&self) -> usize {
        Arrangement::of_cell(&self.format).tiles_in(self.tiles().len())
    }

    /// Whether nothing depends on the tiles' numbers but the maps or frames.
    pub fn can_reorder(&self) -> bool {
        // The tiles of a larger sprite must stay together.
        let is_single = self.format.mode.has_tiles() && self.format.cell() == TILE;
        is_single && !self.is_banked() && !self.has_fixed_numbers
    }

    fn is_banked(&self) -> bool {
        self.description.pictures.iter().any(|info| !info.windows.is_empty())
    }

    /// Whether tile n of a picture is hardware tile n; or, where its tiles are blocks, the nth block of them.
    ///
    /// The picture's tiles are counted as map editors count them: in rows, and without any that its edges cut short.
    pub fn keeps_numbers(&self, picture: usize) -> bool {
        let Description { base_tile, arrangement, pictures, .. } = &self.description;
        let map = match &self.body {
            _ if *base_tile > 0 => return false,
            Body::Tiles(tiling) => &tiling.maps[picture],
            Body::Sprites { .. } => return self.has_fixed_numbers && picture == 0,
            Body::Bitmaps(_) => return false,
        };
        let (arrangement, size) = (arrangement.unwrap_or_default(), pictures[picture].size);
        let whole = |pixels: usize, block: usize| pixels / (TILE.width * block) * block;
        let cells = Size::new(
            whole(size.width, arrangement.block.width),
            whole(size.height, arrangement.block.height),
        );
        let numbers = arrangement.by_place(cells, &mut 0);
        cells.positions().all(|at| (map[at].tile, map[at].flip) == (numbers[at], Flip::NONE))
    }

    /// Makes tile `n` the one that was `order[n]`, and rewrites the maps or frames to match.
    pub fn reorder(&mut self, order: &[usize]) {
        match &mut self.body {
            Body::Tiles(tiling) => tiling.reorder(order),
            Body::Sprites { tiles, frames } => {
                let cells = frames.iter_mut().flatten().map(|sprite| &mut sprite.cell);
                crate::tiles::reorder(tiles, cells, order);
            }
            Body::Bitmaps(_) => {}
        }
    }
}
