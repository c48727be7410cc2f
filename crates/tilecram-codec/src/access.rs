//! How data is reached.

use serde::{Serialize, Serializer};
use tilecram_assets::Size;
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
    /// Any strip or cell of a view that moves over a level. The entry points are `open`, `move`, `row`, `column` and `cell`.
    View(View),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct View {
    /// In cells.
    pub size: Size,
    /// How many cells the game may change in a level.
    pub changes: usize,
}

impl Access {
    /// A call writes one strip, so the decoder keeps its place from one call to the next.
    pub fn is_strips(self) -> bool {
        matches!(self, Self::Rows | Self::Columns | Self::View(_))
    }

    pub fn view(self) -> Option<View> {
        if let Self::View(view) = self { Some(view) } else { None }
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
            Self::View(_) => "view",
        })
    }
}
