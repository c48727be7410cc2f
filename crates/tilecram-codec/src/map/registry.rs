//! Every codec that a map can use.

use std::ops::Deref;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use tilecram_assets::Grid;

use super::stage::{Coder, Family, Site, Stream, Transform};
use super::{bits, meta, streamed};
use crate::Effort;

/// Each line names a folder that has a `FAMILY`, and the type in it that is a [`Coder`].
macro_rules! coders {
    ($($folder:ident :: $coder:ident,)*) => {
        #[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum AnyCoder {
            Streamed(streamed::Streamed),
            $($coder(super::$folder::$coder),)*
        }

        impl Deref for AnyCoder {
            type Target = dyn Coder;

            fn deref(&self) -> &Self::Target {
                match self {
                    Self::Streamed(coder) => coder,
                    $(Self::$coder(coder) => coder,)*
                }
            }
        }

        /// The coders that only maps have. The stream formats join them through [`streamed`].
        pub static FAMILIES: &[&Family] = &[$(&super::$folder::FAMILY,)*];
    };
}

coders! {
    raw::Raw,
    bits::Bits,
    tokens::Tokens,
    objects::Objects,
    model::Model,
}

impl AnyCoder {
    pub fn encode_all(&self, screens: &[Grid], site: Site, effort: Effort) -> Option<Vec<Stream>> {
        screens.par_iter().map(|screen| self.encode(screen, site, effort)).collect()
    }

    /// Whether the two differ only in their decoder.
    pub fn encodes_like(&self, other: &Self) -> bool {
        matches!((self, other), (Self::Streamed(one), Self::Streamed(other)) if one.format == other.format)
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
