//! An asset compiler for 8-bit games.
//!
//! [`compile`] turns typed options and files in memory into a decoder and its data, and touches no disk. [`run`] runs
//! any of the program's commands, and [`compress()`] and [`decompress`] pack bytes. The `tilecram-*` crates behind them
//! are internal, and may change in any release.
//!
//! ```no_run
#![doc = include_str!("../examples/build-script/build.rs")]
//! ```

#![warn(missing_docs)]

mod api;
mod build;
#[doc(hidden)]
pub mod cli;
mod commands;
mod disk;
mod slot_list;
mod summary;
mod terminal;

use tilecram_options::{flags, manifest};

pub use api::{Artifacts, Error, compile, compress, decompress, run};
pub use summary::Summary;
pub use tilecram_asm::{Base, Dialect};
pub use tilecram_assets::files::{Entry, MemoryFiles};
pub use tilecram_assets::{FileSource, Size};
pub use tilecram_codec::Effort;
pub use tilecram_core::source::SourceOptions;
pub use tilecram_core::{Asset, Destination, Output, SearchOptions};
pub use tilecram_target::Target;

/// The options of [`Asset::Map`].
pub mod map {
    pub use tilecram_core::map::{
        CellOptions, EntityOptions, Options, ScrollOptions, Strips, TableOptions,
    };
}

/// The options of [`Asset::Picture`].
pub mod gfx {
    pub use tilecram_assets::picture::{Direction, Rgba};
    pub use tilecram_core::gfx::{
        ColourOptions, FitOptions, Options, PackOptions, ShapeOptions, SpriteSize,
    };
    pub use tilecram_core::sprites::{Origin, SpriteOptions, TagOption};
    pub use tilecram_gfx::sprites::Engine;
    pub use tilecram_gfx::{Dither, Minimize, Pick};
}

/// The options of [`Asset::Scene`].
pub mod scene {
    pub use tilecram_core::scene::{LayerOptions, Options};
}

/// The options of [`Asset::File`].
pub mod file {
    pub use tilecram_codec::stream::Unit;
    pub use tilecram_core::compress::{FormatOptions, Options};
}
