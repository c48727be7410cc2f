//! Every transform and coder that a map can use.

use std::fmt;
use std::ops::Deref;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use tilecram_assets::Grid;

use super::format::{self, FormatCoder};
use super::stage::{Coder, Spec, Stream, Training, Transform};
use super::{bits, meta};
use crate::Effort;
use crate::stream::Format;

/// Each line names a folder, and the type in it that is a [`Coder`]. The folder also has the coder's `NAME`, and a
/// function `train`.
macro_rules! coders {
    ($($folder:ident :: $coder:ident { learns: $learns:literal, has_rows: $has_rows:literal },)*) => {
        /// A coder before training, as `--codec` names it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum CoderKind {
            Format(Format),
            $($coder,)*
        }

        /// A coder after training.
        #[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum AnyCoder {
            #[serde(rename = "streamed")]
            Format(FormatCoder),
            $($coder(super::$folder::$coder),)*
        }

        impl CoderKind {
            pub fn all() -> impl Iterator<Item = Self> {
                [$(Self::$coder,)*].into_iter().chain(Format::with_decoders().map(Self::Format))
            }

            /// It sees screens in two dimensions and trains slowly, so it follows only the best transforms, and
            /// never `bits`.
            pub fn learns(self) -> bool {
                match self {
                    Self::Format(_) => false,
                    $(Self::$coder => $learns,)*
                }
            }

            /// It can be called for each row.
            pub fn has_rows(self) -> bool {
                match self {
                    Self::Format(format) => format::has_rows(format),
                    $(Self::$coder => $has_rows,)*
                }
            }

            /// Several results are different trades of size for speed. None means that the screens do not suit it.
            pub fn train(self, training: &Training<'_>) -> Vec<AnyCoder> {
                match self {
                    Self::Format(format) => {
                        format::train(format, training).into_iter().map(AnyCoder::Format).collect()
                    }
                    $(Self::$coder => {
                        super::$folder::train(training).into_iter().map(AnyCoder::$coder).collect()
                    })*
                }
            }
        }

        impl fmt::Display for CoderKind {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self {
                    Self::Format(format) => format.fmt(f),
                    $(Self::$coder => f.write_str(super::$folder::NAME),)*
                }
            }
        }

        impl Deref for AnyCoder {
            type Target = dyn Coder;

            fn deref(&self) -> &Self::Target {
                match self {
                    Self::Format(coder) => coder,
                    $(Self::$coder(coder) => coder,)*
                }
            }
        }
    };
}

coders! {
    raw::Raw { learns: false, has_rows: true },
    bits::Bits { learns: false, has_rows: false },
    tokens::Tokens { learns: true, has_rows: true },
    objects::Objects { learns: true, has_rows: false },
    model::Model { learns: true, has_rows: true },
}

impl CoderKind {
    /// A format's name may have options.
    pub fn named(name: &str) -> Option<Self> {
        let with_options = || name.parse().ok().filter(format::has_decoder).map(Self::Format);
        Self::all().find(|kind| kind.to_string() == name).or_else(with_options)
    }

    /// It takes a screen as a line of bytes, so the screen's shape is nothing to it.
    pub fn is_linear(self) -> bool {
        matches!(self, Self::Format(_) | Self::Raw)
    }
}

impl AnyCoder {
    pub fn encode_all(&self, screens: &[Grid], spec: Spec, effort: Effort) -> Option<Vec<Stream>> {
        screens.par_iter().map(|screen| self.encode(screen, spec, effort)).collect()
    }

    /// The same with a decoder that is trimmed to `streams`, unless training has seen to that.
    pub fn trimmed(&self, streams: &[Stream], spec: Spec) -> Option<Self> {
        let Self::Format(coder) = self else { return None };
        coder.trimmed(streams, spec.cpu).map(Self::Format)
    }

    pub fn is_trimmed(&self) -> bool {
        matches!(self, Self::Format(coder) if !coder.variant.needs.is_all())
    }

    /// Whether the two differ only in their decoder.
    pub fn encodes_like(&self, other: &Self) -> bool {
        matches!((self, other), (Self::Format(one), Self::Format(other)) if one.format == other.format)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AnyTransform {
    Bits(bits::Packing),
    Meta(meta::Meta),
}

impl Deref for AnyTransform {
    type Target = dyn Transform;

    fn deref(&self) -> &Self::Target {
        match self {
            Self::Bits(transform) => transform,
            Self::Meta(transform) => transform,
        }
    }
}
