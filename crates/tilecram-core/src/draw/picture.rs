//! `gfx --draw`: one routine that puts a whole picture on the screen.

use std::collections::BTreeMap;

use tilecram_asm::{Image, Module};
use tilecram_assets::picture::Rgba;
use tilecram_assets::{Grid, Size};
use tilecram_codec::Budget;
use tilecram_gfx::{Component, Components, Conversion, Painted};
use tilecram_target::Chip;
use tilecram_target::video::background::{SECOND_BANK, SIGNED_TILES};

use super::contents::{Contents, Part, SPECTRUM_PIXELS, spectrum_place};
use super::loader::{self, Loaders, Search};
use super::{Bench, Error, Position};
use crate::source::Function;

/// Rows of tiles in a third of an MSX's screen, and above the split of a Game Boy's.
const BAND: usize = 8;

#[derive(Clone, Debug)]
pub struct Picture {
    pub loaders: Loaders,
    pub position: Position,
    /// The user's, with a limit on RAM.
    pub budget: Budget,
    /// What the screen must show. None, if it is a sheet of sprites, which are only loaded.
    pixels: Option<Grid<Rgba>>,
    /// It has more tiles than a Game Boy's map can name, so the game must switch sets part of the way down.
    pub is_split: bool,
}

impl Picture {
    /// The conversion is of one picture, which has room at `position`.
    pub fn new(
        conversion: &Conversion,
        position: Position,
        search: &Search,
    ) -> Result<Self, Error> {
        let drawing = conversion.drawing()?;
        let colours = conversion.format.colours;
        let pixels = drawing.painted[0].codes(&drawing.palettes).map(|&code| colours.decode(code));
        let forms = |conversion: &Conversion| {
            let (components, painted) = (&conversion.components()?, &drawing.painted[0]);
            Ok(Layouts { conversion, components, painted, position }.all())
        };
        let loaders = loader::search(conversion, &position, search, &forms)?;
        let is_split = position.background.chip == Chip::Gb
            && !conversion.description.pictures[0].windows.is_empty();
        let picture = Self {
            loaders,
            position,
            budget: search.budget_on(&position),
            pixels: Some(pixels),
            is_split,
        };
        for loader in &picture.loaders.candidates {
            let image = loader.trial_image(&position)?;
            picture.must_show(&loader.prove(&position, &image, loader::ENTRY)?.1)?;
        }
        Ok(picture)
    }

    /// `contents` gives what goes in video memory, for any order of the tiles.
    pub fn of_sprites(
        conversion: &Conversion,
        position: Position,
        search: &Search,
        contents: impl Fn(&Conversion) -> Result<Contents, Error> + Sync,
    ) -> Result<Self, Error> {
        let loaders = loader::search(conversion, &position, search, &|it| Ok(vec![contents(it)?]))?;
        Ok(Self {
            loaders,
            position,
            budget: search.budget_on(&position),
            pixels: None,
            is_split: false,
        })
    }

    pub fn function(&self) -> Function {
        match self.pixels {
            Some(_) => {
                Function::new("draw", "Puts the picture in video memory, with the display off.")
            }
            None => Function::new(
                "load",
                "Puts the sprites' tiles and palettes in video memory, with the display off.",
            ),
        }
    }

    /// The comment that opens the source.
    pub fn contract(&self) -> Result<Module, Error> {
        self.position.contract(match self.pixels {
            Some(_) => "puts a whole picture",
            None => "puts the tiles and palettes of sprites",
        })
    }

    /// What goes beside `draw`.
    pub fn extras(&self) -> Result<Module, Error> {
        let mut module = Module::default();
        if self.position.background.chip == Chip::Cpc {
            let mode = 2 - self.position.background.layout.bits.ilog2() as i32;
            module.constant("MODE", mode).remark("the screen mode that it is drawn for");
        }
        if self.is_split {
            module
                .constant("SPLIT_LINE", 8 * self.position.of((0, BAND)).1 as i32)
                .remark("bit 4 of LCDC is clear from this line down");
            module.append(&Module::parse(self.position.cpu, include_str!("split.asm"))?);
        }
        Ok(module)
    }

    /// Runs its routine in an image that holds one of the loaders, and gives its cycles.
    pub fn prove(&self, choice: usize, image: &Image) -> Result<u64, Error> {
        let (call, bench) = self.loaders.candidates[choice].prove(
            &self.position,
            image,
            self.function().label(),
        )?;
        self.must_show(&bench)?;
        Ok(call.cycles)
    }

    fn must_show(&self, bench: &Bench) -> Result<(), Error> {
        let Self { position, pixels: Some(pixels), .. } = self else { return Ok(()) };
        let split = if self.is_split { 8 * BAND } else { pixels.height() };
        bench.must_show(position, &pixels.crop(0, 0, Size::new(pixels.width(), split)))?;
        let mut below = Position { corner: position.of((0, BAND)), ..*position };
        below.background.tiles = SIGNED_TILES;
        bench.must_show(
            &below,
            &pixels.crop(0, split, Size::new(pixels.width(), pixels.height() - split)),
        )
    }
}

/// The ways to cut one picture into parts.
struct Layouts<'a> {
    conversion: &'a Conversion,
    components: &'a Components,
    painted: &'a Painted,
    position: Position,
}

impl Layouts<'_> {
    fn all(&self) -> Vec<Contents> {
        let Self { conversion, components, position, .. } = self;
        let (background, top) = (&position.background, position.corner.1);
        let thirds = top / BAND..(top + self.size().height).div_ceil(BAND);
        let tiles = Contents::of_tiles(conversion, components, background, thirds);
        let with = |parts: Vec<Part>| Contents {
            parts: [&tiles.parts[..], &parts].concat(),
            ..tiles.clone()
        };

        let apart = if background.chip.holds_tiles() { self.tables() } else { self.pixels() };
        let together = self.together(&apart);
        let mut all = vec![with(apart), with(together.clone())];
        let is_whole = self.size() == background.size();
        if is_whole && background.chip == Chip::Spectrum {
            all.push(Contents { is_in_tiles: true, ..with(vec![in_tiles(&together[0])]) });
        } else if is_whole
            && background.chip == Chip::Tms9918
            && conversion.description.base_tile == 0
        {
            all.push(self.with_a_tile_for_each_place());
        }
        all.dedup();
        all
    }

    /// In tiles.
    fn size(&self) -> Size {
        let Size { width, height } = self.painted.pixels.size();
        Size::new(width.div_ceil(8), height.div_ceil(8))
    }

    /// A part for each byte of a map's entries.
    fn tables(&self) -> Vec<Part> {
        let Self { components, position, .. } = self;
        let (background, map) = (&position.background, components.get(Component::Map));
        let (entry, run) = (background.entry(position.corner), background.run());
        let table = |name, address, bytes: &[u8]| {
            let bytes = Grid::new(self.size(), bytes.iter().copied().step_by(run).collect());
            Part::table(name, address, (run, background.pitch()), &bytes)
        };
        let attributes = match background.chip {
            Chip::Sms => Some(table("attributes", entry + 1, &map[1..])),
            Chip::Gbc => {
                Some(table("attributes", entry + SECOND_BANK, components.get(Component::Attr)))
            }
            Chip::Nes => Some(self.nes_attributes()),
            _ => None,
        };
        [table("names", entry, map)].into_iter().chain(attributes).collect()
    }

    fn nes_attributes(&self) -> Part {
        let (base, mut bytes) = (self.conversion.description.base_palette as u8, BTreeMap::new());
        for (x, y) in self.size().positions() {
            let (byte, shift) = self.position.background.attribute(self.position.of((x, y)));
            *bytes.entry(byte).or_insert(0) |=
                (base + self.painted.palette_at(8 * x, 8 * y)) << shift;
        }
        Part::scattered("attributes", &bytes, 1)
    }

    /// For a screen that is not made of tiles.
    fn pixels(&self) -> Vec<Part> {
        let Self { components, painted, position, .. } = self;
        let (background, Size { width, height }) = (&position.background, painted.pixels.size());
        let padded = Grid::from_fn(Size::new(8 * self.size().width, height), |x, y| {
            painted.pixels.get(x, y).copied().unwrap_or(0)
        });
        let (length, mut bytes) = ((width * background.layout.bits).div_ceil(8), BTreeMap::new());
        for y in 0..height {
            // Any layout in tiles has a tile's first line first.
            let tile = |x| {
                background
                    .layout
                    .encode(&Grid::from_fn(Size::new(8, 8), |at, _| padded[(8 * x + at, y)]))
            };
            let line = (0..self.size().width).flat_map(|x| {
                tile(x)
                    .expect("the conversion wrote these pixels")
                    .into_iter()
                    .take(background.run())
            });
            bytes
                .extend((background.line(position.of((0, y / 8)), y % 8)..).zip(line.take(length)));
        }
        let attributes = (background.chip == Chip::Spectrum).then(|| {
            let attributes = Grid::new(self.size(), components.get(Component::Attr).into());
            Part::table(
                "attributes",
                background.entry(position.corner),
                (1, background.pitch()),
                &attributes,
            )
        });
        [Part::scattered("pixels", &bytes, 1)].into_iter().chain(attributes).collect()
    }

    /// The same bytes in as few blocks as they can be. Only what the display does not show is filled in.
    fn together(&self, apart: &[Part]) -> Vec<Part> {
        let (background, mut parts) = (&self.position.background, apart.to_vec());
        if background.chip == Chip::Sms {
            let bytes = Grid::new(
                Size::new(2 * self.size().width, self.size().height),
                self.components.get(Component::Map).into(),
            );
            parts =
                vec![Part::table("names", apart[0].addresses[0], (1, background.pitch()), &bytes)];
        }
        let (size, visible) = (self.size(), background.visible());
        let fills_display = size.width >= visible.width
            && self.position.corner.0 == background.target.video.corner.0;
        if fills_display
            && (background.chip.holds_tiles() || self.painted.pixels.height() == 8 * visible.height)
        {
            parts = parts.into_iter().map(Part::filled).collect();
        }
        parts.dedup_by(|next, last| {
            let follows = last.addresses[0] + last.places.len() == next.addresses[0];
            if follows {
                last.places.append(&mut next.places);
                last.rows = None;
            }
            follows
        });
        parts
    }

    /// On the TMS9918, the names are then a sequence, and tiles that repeat are left for the coder to find.
    fn with_a_tile_for_each_place(&self) -> Contents {
        let (background, names) = (&self.position.background, self.components.get(Component::Map));
        let is_banked = self.conversion.tile_count() > 256;
        let table = |component| {
            let tile = |(place, &name): (usize, &u8)| {
                let number = usize::from(name) + if is_banked { place / 256 * 256 } else { 0 };
                &self.components.get(component)[8 * number..][..8]
            };
            Vec::from_iter(names.iter().enumerate().flat_map(tile).copied())
        };
        let of_screen = |name, address, component| Part {
            is_screen: true,
            ..Part::new(name, address, &table(component))
        };
        let parts = vec![
            of_screen("bitmap", background.tile(0), Component::Tiles),
            of_screen("tile_colours", background.tile_colours(0), Component::Attr),
            Part::new(
                "names",
                background.map,
                &Vec::from_iter((0..names.len()).map(|place| place as u8)),
            ),
        ];
        Contents { parts, ..Contents::default() }
    }
}

/// A Spectrum's screen, with each tile's lines together.
fn in_tiles(screen: &Part) -> Part {
    let place =
        |at: usize| screen.places[if at < SPECTRUM_PIXELS { spectrum_place(at) } else { at }];
    Part {
        name: "tiled_pixels".into(),
        is_screen: true,
        places: (0..screen.places.len()).map(place).collect(),
        ..screen.clone()
    }
}
