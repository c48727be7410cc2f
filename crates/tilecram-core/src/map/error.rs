//! Why a map could not be compiled.

use tilecram_assets::level;

use super::{drawing, entities, layers, numbering, screen, scroll, tables, tile_table, values};
use crate::options::Usage;
use crate::{demo, source};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Usage(#[from] Usage),
    #[error(transparent)]
    Read(#[from] level::Error),
    #[error(transparent)]
    Layers(#[from] layers::Error),
    #[error(transparent)]
    Screens(#[from] screen::Error),
    #[error(transparent)]
    Scroll(#[from] scroll::Error),
    #[error(transparent)]
    Numbering(#[from] numbering::Error),
    #[error(transparent)]
    Entities(#[from] entities::Error),
    #[error(transparent)]
    MapTable(#[from] super::map_table::Error),
    #[error(transparent)]
    TileTable(#[from] tile_table::Error),
    #[error(transparent)]
    Word(#[from] values::UnknownWord),
    #[error(transparent)]
    Tables(#[from] tables::Error),
    #[error(transparent)]
    Drawing(#[from] drawing::Error),
    #[error("drawing a screen takes {0} cycles before any decoding; raise --max-cycles")]
    NoCycles(u64),
    #[error("the routines beside the decoder take {0} bytes of RAM; raise --max-ram")]
    NoRam(usize),
    #[error(transparent)]
    Encode(#[from] tilecram_codec::map::Error),
    #[error(transparent)]
    Assembly(#[from] tilecram_asm::Error),
    #[error(transparent)]
    Source(#[from] source::Error),
    #[error(transparent)]
    Demo(#[from] demo::Error),
}
