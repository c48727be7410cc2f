//! How data is reached.

use serde::{Serialize, Serializer};
use tilecram_target::Port;

/// What one call of a routine writes, and where.
///
/// A game asks this of a decoder. A decoder in turn takes its coder's output `Whole` or by `Rows`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Access {
    /// A screen or a block, to memory. The entry point is `decode`.
    #[default]
    Whole,
    /// The entry points are `open` and `next`, as they are for columns.
    Rows,
    Columns,
    /// A screen or a block, straight to video RAM. The entry point is `decode`.
    Vram(Port),
}

impl Access {
    /// A call writes one strip, so the decoder keeps its place from one call to the next.
    pub fn is_strips(self) -> bool {
        matches!(self, Self::Rows | Self::Columns)
    }

    pub fn port(self) -> Option<Port> {
        if let Self::Vram(port) = self { Some(port) } else { None }
    }
}

/// As templates test it.
impl Serialize for Access {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(match self {
            Self::Whole => "whole",
            Self::Rows => "rows",
            Self::Columns => "columns",
            Self::Vram(_) => "vram",
        })
    }
}
