//! What `rom insert` says, for people and as JSON.

use std::fmt;

use serde::Serialize;

use crate::hook;

#[derive(Debug, Serialize)]
pub struct Summary {
    pub slots: Vec<Row>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hook: Option<hook::Summary>,
}

#[derive(Debug, Serialize)]
pub struct Row {
    pub picture: String,
    #[serde(flatten)]
    pub pixels: Placed,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tiles: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub map: Option<Placed>,
}

/// A stream in the new binary.
#[derive(Clone, Debug, Serialize)]
pub struct Placed {
    pub at: usize,
    /// With any tag.
    pub bytes: usize,
    /// Of its old place.
    pub room: usize,
    pub codec: String,
    pub changed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moved_from: Option<usize>,
    /// Those that were rewritten.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub pointers: Vec<String>,
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Row { picture, pixels, tiles, map } in &self.slots {
            let tiles = tiles.map_or(String::new(), |tiles| format!("{tiles} tiles in "));
            writeln!(f, "{picture}: {tiles}{pixels}")?;
            map.iter().try_for_each(|map| writeln!(f, "  its map: {map}"))?;
        }
        self.hook.iter().try_for_each(|hook| hook.fmt(f))
    }
}

impl fmt::Display for Placed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { at, bytes, room, codec, changed, moved_from, pointers } = self;
        write!(f, "{bytes} bytes of {codec} at 0x{at:X}, ")?;
        match moved_from {
            Some(from) => write!(
                f,
                "moved from a room of {room} at 0x{from:X}; rewrote {}",
                pointers.join(", ")
            ),
            None => write!(f, "in a room of {room}{}", if *changed { "" } else { ", unchanged" }),
        }
    }
}
