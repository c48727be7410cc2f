//! What `gfx` tells the report.

use std::path::Path;

use tilecram_asm::Sizes;
use tilecram_assets::picture::Rgba;
use tilecram_assets::{Grid, Size};
use tilecram_codec::{Cost, Proved};
use tilecram_gfx::{Body, Colouring, Component, Conversion, Looks};

use super::summary::heading;
use super::{Compiled, edits};
use crate::draw::Picture;
use crate::report::{self, Asset, Figure};

/// Tiles in a row of the figure that shows them all.
const COLUMNS: usize = 16;

impl Compiled {
    /// Its bytes are those of the hardware's files, as far as they are packed. Files are named from `folder`.
    pub fn report(&self, name: &str, folder: &Path) -> Asset {
        let Self { conversion, data, packed, .. } = self;
        let plain = Component::of(&conversion.format)
            .iter()
            .map(|&component| data.get(component).len())
            .sum();
        let rest = plain - data.get(Component::Tiles).len();
        let with_rest = |tiles: Cost| Cost {
            bytes: Sizes { data: tiles.bytes.data + rest, ..tiles.bytes },
            ..tiles
        };
        let (costs, chosen): (Vec<Cost>, _) = match (packed, &self.drawn) {
            (Some(found), _) => {
                (found.candidates.iter().map(|one| with_rest(one.cost())).collect(), found.chosen)
            }
            (_, Some(Picture { loaders, .. })) => {
                (loaders.candidates.iter().map(Proved::cost).collect(), loaders.chosen)
            }
            _ => (Vec::new(), 0),
        };
        let candidates = costs.iter().enumerate().map(|(index, one)| report::Candidate {
            pipeline: one.pipeline.clone(),
            bytes: one.bytes,
            ram: one.ram + one.zp,
            cycles: one.cycles.worst,
            chosen: index == chosen,
            flag: report::candidate_flag(index),
        });
        let machine = Looks::new(conversion.format.colours);
        let beside = match (packed, rest) {
            (Some(_), 1..) => format!(" Each includes the {rest} bytes that are not tiles."),
            _ => String::new(),
        };
        let palettes = conversion.palettes.shown().into_iter();
        let palettes = palettes.filter(|_| conversion.format.colouring == Colouring::Palettes);
        Asset {
            name: name.into(),
            about: heading(conversion),
            bytes: costs
                .get(chosen)
                .map_or(Sizes { data: plain, ..Sizes::default() }, |one| one.bytes),
            plain_bytes: (!costs.is_empty()).then_some(plain),
            candidates: candidates.collect(),
            choosing: format!("{}{beside}", report::CHOOSING_BY_FLAG),
            figures: self.figures().into_iter().chain(tile_sheet(conversion, &machine)).collect(),
            suggestions: edits::suggest(self, folder),
            palettes: palettes
                .map(|palette| palette.iter().map(|&code| (machine.of(code), code)).collect())
                .collect(),
            ..Asset::default()
        }
    }

    /// Each picture in the machine's colours and, if pixels were changed to fit, its source and the changes.
    fn figures(&self) -> Vec<Figure> {
        let Self { conversion, data, pictures, .. } = self;
        let mut on_machine = conversion.description.clone();
        on_machine.colours.clear();
        // Making `data` has drawn it once already.
        let shown = on_machine.pictures(data).unwrap_or_default();
        let fitted =
            conversion.notes.error.and_then(|_| conversion.description.pictures(data).ok());
        let mut figures = Vec::new();
        for (number, (picture, name)) in shown.into_iter().zip(&pictures.names).enumerate() {
            let caption = format!("{name}, in the machine's colours");
            figures.push(Figure { caption, pixels: picture.into_rgba() });
            let Some(fitted) = &fitted else { continue };
            let pixels = pictures.sources[number].picture.to_rgba();
            if let Some(changes) = Figure::of_changes(name, &pixels, &fitted[number].to_rgba()) {
                figures.extend([
                    Figure { caption: format!("{name}, as it was drawn"), pixels },
                    changes,
                ]);
            }
        }
        figures
    }
}

/// Each tile in the colours of the first cell that shows it.
fn tile_sheet(conversion: &Conversion, looks: &Looks) -> Option<Figure> {
    let cells: Vec<_> = match &conversion.body {
        Body::Tiles(tiling) => tiling.maps.iter().flat_map(Grid::cells).collect(),
        Body::Sprites { frames, .. } => {
            frames.iter().flatten().map(|sprite| &sprite.cell).collect()
        }
        Body::Bitmaps(_) => return None,
    };
    let (tiles, palettes) = (conversion.tiles(), conversion.palettes.shown());
    let mut palette_of = vec![0; tiles.len()];
    for cell in cells.into_iter().rev() {
        palette_of[cell.tile as usize] = usize::from(cell.palette);
    }
    let Size { width, height } = conversion.format.cell();
    let columns = 8 * COLUMNS / width;
    let size = Size::new(width * columns, height * tiles.len().div_ceil(columns));
    let pixels = Grid::from_fn(size, |x, y| {
        let number = y / height * columns + x / width;
        tiles.get(number).map_or(Rgba::CLEAR, |tile| {
            let index = usize::from(tile[y % height * width + x % width]);
            looks.of(palettes[palette_of[number]][index])
        })
    });
    (!tiles.is_empty()).then(|| Figure { caption: "Tiles".into(), pixels })
}
