//! The tables from a kind of cell to its tiles and attributes.

use serde::Serialize;
use tilecram_asm::{Module, Section};
use tilecram_assets::Size;
use tilecram_gfx::Conversion;
use tilecram_gfx::tiles::{Cell, Tiling};
use tilecram_target::Chip;

use super::Kind;
use crate::draw::Position;

/// In the NES's `cell_attributes`: a tile that leaves the choice of palette to the others that share it.
const ANY_PALETTE: u8 = 1;

/// How cells get their palettes. The NES has one for each area of 2x2 tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Palettes {
    ByTile,
    /// A cell is one or more whole areas.
    ByArea,
    /// A cell is one tile, and four share an area.
    Shared,
    /// Cells lie across areas, so all must have the same.
    One,
}

impl Palettes {
    pub fn new(position: &Position, cell: Size) -> Self {
        match (cell.width, cell.height) {
            _ if position.background.chip != Chip::Nes => Self::ByTile,
            _ if position.splits_attributes() => Self::One,
            (1, 1) => Self::Shared,
            (width, height) if (width | height) % 2 == 0 => Self::ByArea,
            _ => Self::One,
        }
    }
}

/// Whether a tile of the NES looks the same in all four palettes.
pub fn suits_any_palette(conversion: &Conversion, tile: u32) -> bool {
    let palettes = &conversion.palettes.colours;
    conversion.tiles()[tile as usize].iter().map(|&index| usize::from(index)).all(|index| {
        index == 0
            || (palettes.len() == 4 && palettes.iter().all(|it| it[index] == palettes[0][index]))
    })
}

/// Each has a row for each of a cell's tiles, from its top left, and a byte in that for each kind.
pub struct Tables {
    tiles: Vec<u8>,
    attributes: Vec<u8>,
    /// The tiles' high bytes, where they need some and the attributes have no room.
    pages: Vec<u8>,
    palettes: Palettes,
}

impl Tables {
    pub fn new(
        conversion: &Conversion,
        tiling: &Tiling,
        kinds: &[Option<Kind>],
        size: Size,
        palettes: Palettes,
    ) -> Self {
        let (description, mut tables) = (
            &conversion.description,
            Self { tiles: Vec::new(), attributes: Vec::new(), pages: Vec::new(), palettes },
        );
        for (x, y) in size.positions() {
            for kind in kinds {
                let own = kind.map(|Kind { picture, corner }| {
                    tiling.maps[picture][(corner.0 + x, corner.1 + y)]
                });
                let own = own.unwrap_or_default();
                let (tile, palette) = (
                    own.tile + description.base_tile as u32,
                    own.palette + description.base_palette as u8,
                );
                let mut record = Vec::new();
                conversion.format.record.write(Cell { tile, palette, ..own }, (0, 0), &mut record);
                tables.tiles.push(record[0]);
                if !conversion.format.chip.holds_tiles() && tiling.tiles.len() > 256 {
                    tables.pages.push((tile >> 8) as u8);
                }
                // An attribute byte of the NES has four areas, so the palette is given for all four.
                tables.attributes.extend(match palettes {
                    Palettes::ByTile => record.get(1).copied(),
                    Palettes::Shared if suits_any_palette(conversion, own.tile) => {
                        Some(ANY_PALETTE)
                    }
                    Palettes::ByArea if (x | y) % 2 == 1 => None,
                    Palettes::One if !tables.attributes.is_empty() => None,
                    _ => Some(palette * 0x55),
                });
            }
        }
        tables
    }

    pub fn module(&self, chip: Chip) -> Module {
        let (mut tiles, mut attributes) = (Module::default(), Module::default());
        tiles.section(Section::Tables).public_label("cell_tiles").bytes(&self.tiles);
        if !self.pages.is_empty() {
            tiles.public_label("cell_pages").bytes(&self.pages);
        }
        if self.palettes == Palettes::Shared {
            attributes
                .constant("ANY_PALETTE", ANY_PALETTE.into())
                .remark("in cell_attributes: it suits them all");
        }
        if self.palettes == Palettes::One {
            attributes.constant("CELL_ATTRIBUTE", self.attributes[0].into()).remark("every cell's");
        } else if !self.attributes.is_empty() {
            attributes
                .section(Section::Tables)
                .public_label("cell_attributes")
                .bytes(&self.attributes);
        }
        // `put` goes on from one into the other, and must end in the Game Boy Color's first bank.
        Module::from_iter(if chip == Chip::Gbc {
            [&attributes, &tiles]
        } else {
            [&tiles, &attributes]
        })
    }
}
