//! What the user asks of `map --draw`.

use tilecram_assets::FileSource;
use tilecram_target::Target;

use crate::draw::PositionOptions;
use crate::gfx::{self, ColourOptions, FitOptions, PaletteFile, ShapeOptions};

/// How a map is drawn. Each field is the flag of the same name.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct DrawOptions {
    pub draw: bool,
    /// Leave out the tiles that no screen shows.
    pub used_only: bool,
    pub max_load_cycles: Option<u64>,
    pub depth: Option<usize>,
    pub base_tile: u16,
    pub base_palette: u8,
    pub position: PositionOptions,
    pub colours: ColourOptions,
    pub fit: FitOptions,
}

impl DrawOptions {
    /// Reads the palette file, if there is one.
    pub(super) fn conversion(
        &self,
        files: &dyn FileSource,
        target: Target,
    ) -> Result<tilecram_gfx::Options, gfx::Error> {
        let &Self { depth, base_tile, base_palette, .. } = self;
        let shape = ShapeOptions { depth, base_tile, base_palette, ..ShapeOptions::default() };
        let (colours, fit) = (self.colours.clone(), self.fit.clone());
        let mut options =
            gfx::Options { shape, colours, fit, ..gfx::Options::default() }.conversion(target);
        if let Some(path) = &self.colours.palette {
            options.palettes = PaletteFile::read(files, path, target)?.palettes(path, &options)?;
        }
        Ok(options)
    }
}
