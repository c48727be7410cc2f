//! The hardware's bytes as pictures that an artist can edit.

use tilecram_assets::Grid;
use tilecram_assets::picture::{Picture, Rgba};

use super::{Components, Description, Drawing, PRIORITY_INDEX, ReadError};
use crate::colours::Looks;

impl Description {
    /// In the artist's colours, and indexed as the machine has them if they fit 256 entries.
    pub fn pictures(&self, components: &Components) -> Result<Vec<Picture>, ReadError> {
        let Drawing { palettes, painted, priority, masks, .. } = self.draw(components)?;
        let drawn =
            self.colours.iter().filter_map(|(&code, text)| Some((code, Rgba::from_hex(text)?)));
        let looks = Looks { format: self.target.video.colours, drawn: drawn.collect() };
        let entries: Vec<_> =
            palettes.shown().concat().into_iter().map(|code| looks.of(code)).collect();
        let picture = |number: usize| {
            let (painted, size) = (&painted[number], self.pictures[number].size);
            if !(1..=256).contains(&entries.len()) || !masks.is_empty() {
                let codes = painted.codes(&palettes);
                let is_masked = |at| masks.get(number).is_some_and(|mask: &Grid<bool>| mask[at]);
                let pixel =
                    |x, y| if is_masked((x, y)) { Rgba::CLEAR } else { looks.of(codes[(x, y)]) };
                return Picture::Direct(Grid::from_fn(size, pixel));
            }
            let per_palette = palettes.colours[0].len();
            let pixels = painted.map(|palette, index| (palette * per_palette + index) as u8);
            let (mut pixels, mut palette) = (pixels.crop(0, 0, size), entries.clone());
            if let Some(cells) = priority.get(number).filter(|cells| cells.cells().contains(&true))
            {
                palette.resize(PRIORITY_INDEX.into(), Rgba::BLACK);
                palette.extend_from_within(..);
                for (x, y) in size.positions().filter(|&(x, y)| cells[(x / 8, y / 8)]) {
                    pixels[(x, y)] |= PRIORITY_INDEX;
                }
            }
            Picture::Indexed { pixels, palette }
        };
        Ok((0..painted.len())
            .filter(|&number| !self.pictures[number].is_mirrored)
            .map(picture)
            .collect())
    }
}
