//! What converted, but not as the user may expect.

use tilecram_assets::picture::Rgba;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Warning {
    #[error(
        "{name}: index {index} is transparent, but the hardware shows it as {colour}; only a palette's first entry can be \
         transparent, so move it there, or leave out --keep-indices"
    )]
    TransparentIndexShows { name: String, index: u8, colour: Rgba },
    #[error(
        "{name}: index {index} is {colour}, but the hardware takes the first entry of a sprite's palette as transparent; \
         move the colour, or leave out --keep-indices"
    )]
    OpaqueIndexHidden { name: String, index: u8, colour: Rgba },
    #[error(
        "{0} has no transparent pixel, though another sheet has, so all of it shows; name its background with --transparent"
    )]
    OpaqueSheet(String),
    #[error("--transparent has no effect: no pixel is {0}")]
    NoSuchColour(Rgba),
    #[error("--transparent has no effect: the top-left pixel is transparent already")]
    TopLeftIsTransparent,
    #[error("--backdrop has no effect: these pixels have no palette, and none is transparent")]
    NoUseForBackdrop,
    #[error(
        "transparent pixels became black, which the picture also draws with; give them a colour with --backdrop"
    )]
    TransparentIsBlack,
    #[error(
        "{name}: index {index} is taken as index {} with priority, so it shows {shown} and not {drawn}",
        index - 128
    )]
    PriorityColour { name: String, index: u8, drawn: Rgba, shown: Rgba },
    #[error(
        "all {found} tiles are kept, but one map can name only {most}, so .map holds only the low bits of their numbers"
    )]
    PastMap { found: usize, most: usize },
    #[error(
        "{0}: the padded last column is numbered too; Tiled leaves such a column out, so crop it to match Tiled's ids"
    )]
    PaddedColumn(String),
}
