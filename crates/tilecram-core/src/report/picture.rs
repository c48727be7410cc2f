//! Pictures that lie in the page itself.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use minijinja::Value;
use tilecram_assets::Grid;
use tilecram_assets::picture::{Picture, Rgba};

/// A `data:` address for pixels, of which there must be some.
pub fn address(pixels: &Grid<Rgba>) -> Value {
    let picture = indexed(pixels).unwrap_or_else(|| Picture::Direct(pixels.clone()));
    of_png(&picture.to_png())
}

pub fn of_png(file: &[u8]) -> Value {
    Value::from_safe_string(format!("data:image/png;base64,{}", STANDARD.encode(file)))
}

/// A palette makes the file several times smaller.
fn indexed(pixels: &Grid<Rgba>) -> Option<Picture> {
    let (mut palette, mut indices) = (Vec::new(), Vec::with_capacity(pixels.cells().len()));
    for run in pixels.cells().chunk_by(|a, b| a == b) {
        let index = palette.iter().position(|colour| *colour == run[0]).unwrap_or_else(|| {
            palette.push(run[0]);
            palette.len() - 1
        });
        indices.resize(indices.len() + run.len(), u8::try_from(index).ok()?);
    }
    Some(Picture::Indexed { pixels: Grid::new(pixels.size(), indices), palette })
}
