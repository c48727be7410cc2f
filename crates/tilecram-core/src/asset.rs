//! Any kind of asset.

use tilecram_assets::FileSource;

use crate::artifacts::{Artifacts, Outputs};
use crate::options::{Progress, SearchOptions};
use crate::output::Output;
use crate::{compress, gfx, map, scene, sprites};

/// What to compile, and how.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "callers build these, and there is one an asset")]
pub enum Asset {
    /// As `tilecram map` does.
    Map(map::Options),
    /// As `tilecram gfx` does.
    Picture(gfx::Options),
    /// As `tilecram scene` does.
    Scene(scene::Options),
    /// As `tilecram compress --target` does.
    File(compress::Options),
}

impl Asset {
    pub(crate) fn search(&self) -> &SearchOptions {
        match self {
            Self::Map(options) => &options.search,
            Self::Picture(options) => &options.packing.search,
            Self::Scene(options) => &options.search,
            Self::File(options) => &options.search,
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Map(#[from] map::Error),
    #[error(transparent)]
    Picture(#[from] gfx::Error),
    #[error(transparent)]
    Scene(#[from] scene::Error),
    #[error(transparent)]
    File(#[from] compress::Error),
}

impl Error {
    /// Whether the options were wrong, and not the input.
    pub fn is_usage(&self) -> bool {
        matches!(
            self,
            Self::Map(map::Error::Usage(_) | map::Error::Drawing(map::DrawingError::Usage(_)))
                | Self::Picture(
                    gfx::Error::Usage(_) | gfx::Error::Sprites(sprites::Error::Usage(_))
                )
                | Self::Scene(scene::Error::Usage(_))
                | Self::File(compress::Error::Usage(_))
        )
    }

    /// Pictures that show where the input is wrong. They belong to the message, and are all that a failure writes.
    pub fn marks(&self) -> Option<&Outputs> {
        let picture = match self {
            Self::Picture(error) => error,
            Self::Map(map::Error::Drawing(error)) => error.of_art()?,
            _ => return None,
        };
        if let gfx::Error::Misfit { marks, .. } = picture { Some(marks) } else { None }
    }
}

/// Reads an asset, finds its smallest encoding, proves the decoder, and makes its files.
pub fn compile(
    files: &dyn FileSource,
    asset: &Asset,
    output: &Output,
    progress: Progress,
) -> Result<Artifacts, Error> {
    Ok(match asset {
        Asset::Map(options) => map::compile(files, options, output, progress)?,
        Asset::Picture(options) => gfx::compile(files, options, output)?,
        Asset::Scene(options) => scene::compile(files, options, output, progress)?,
        Asset::File(options) => compress::compile(files, options, output)?,
    })
}
