//! What an artist says about the layers of an Aseprite file.

use tilecram_assets::Grid;
use tilecram_assets::picture::{Clip, Error, Frames, Rgba};

/// The names of Aseprite layers or groups.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct LayerOptions {
    /// Holds no sprites. Without any sprite layer, all but these and the window is taken for sprites.
    pub background_layer: Vec<String>,

    /// Goes in the window, which reaches from its top-left corner to the bottom right of the screen.
    pub window_layer: Vec<String>,

    /// Goes in sprites.
    pub sprite_layer: Vec<String>,
}

impl LayerOptions {
    /// The clip without its sprites, if they have been declared.
    pub(super) fn backdrops<'a>(&self, clip: &'a Clip) -> Result<Option<Frames<'a>>, Error> {
        let still = [names(&self.background_layer), names(&self.window_layer)].concat();
        let only =
            (!self.background_layer.is_empty()).then(|| clip.layer_frames(&still)).transpose()?;
        match &names(&self.sprite_layer)[..] {
            [] => Ok(only),
            sprites => clip.frames_without(sprites).map(Some),
        }
    }

    pub(super) fn windows<'a>(&self, clip: &'a Clip) -> Result<Option<Frames<'a>>, Error> {
        (!self.window_layer.is_empty())
            .then(|| clip.layer_frames(&names(&self.window_layer)))
            .transpose()
    }
}

fn names(layers: &[String]) -> Vec<&str> {
    layers.iter().map(String::as_str).collect()
}

/// The top-left corner of all that is drawn.
pub fn corner(layer: &Grid<Rgba>) -> Option<(usize, usize)> {
    let starts = layer.rows().map(|row| row.iter().position(|pixel| !pixel.is_clear()));
    starts.clone().flatten().min().zip(starts.into_iter().position(|start| start.is_some()))
}
