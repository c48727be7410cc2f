//! What the routines know about the open level.

use serde::Serialize;
use tilecram_assets::Grid;

use crate::map::scroll::layout::{Layout, is_split, sides, unit};
use crate::map::scroll::tables::Tables;

#[derive(Serialize)]
pub struct Header {
    /// Those that are the same in all levels stay in ROM.
    fixed: Vec<Field>,
    /// `open` copies the others to RAM.
    varying: Vec<Field>,
    /// Of those.
    bytes: usize,
}

#[derive(Serialize)]
struct Field {
    name: &'static str,
    is_word: bool,
    /// An expression for each level.
    values: Vec<String>,
}

impl Header {
    pub fn new(levels: &[Grid], layout: &Layout, tables: &Tables) -> Self {
        let field = |name, is_word, value: &dyn Fn(usize) -> usize| Field {
            name,
            is_word,
            values: (0..levels.len()).map(|level| value(level).to_string()).collect(),
        };
        let mut fields = vec![
            field("level_width", true, &|level| levels[level].width()),
            field("level_height", true, &|level| levels[level].height()),
        ];
        if let Some(cache) = layout.cache {
            let chunks = Vec::from_iter(tables.top.iter().map(|grid| cache.chunks(grid.size())));
            let before = |level| chunks[..level].iter().map(|size| size.area()).sum();
            fields.push(field("origin", true, &before));
            for (axis, name) in ["chunks_x", "chunks_y"].into_iter().enumerate() {
                fields.push(field(name, false, &|level| sides(chunks[level])[axis]));
            }
        } else {
            let (top, origins) = (layout.tiers.len(), tables.origins());
            let bits = layout.bits(top);
            let mut origin = field("origin", true, &|level| origins[level] * unit(bits));
            if !is_split(bits) {
                origin.values.iter_mut().for_each(|value| *value = format!("table_{top}+{value}"));
            }
            fields.extend([
                origin,
                field("pitch", true, &|level| tables.top[level].width() * unit(bits)),
            ]);
        }
        let is_fixed = |field: &Field| field.values.iter().all(|value| *value == field.values[0]);
        let (fixed, varying): (Vec<_>, Vec<_>) = fields.into_iter().partition(is_fixed);
        let bytes = varying.iter().map(|field| 1 + usize::from(field.is_word)).sum();
        Self { fixed, varying, bytes }
    }
}
