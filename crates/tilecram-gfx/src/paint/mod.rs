//! Turns the machine's colours into palettes and indices.

mod indices;
mod pairs;
mod palettes;

pub use indices::keep_indices;
pub use pairs::{ROW, attributes, fixed_palettes, layers, pairs, rows};
pub use palettes::{Fewest, fewest_palettes, first_colours, in_order};
