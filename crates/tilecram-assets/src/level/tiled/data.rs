//! The cells of a layer or a chunk, as the file holds them.

use std::fmt;

use serde::de::{self, Deserialize, Deserializer, SeqAccess, Visitor};

use crate::level::limits::MAX_CELLS;

pub enum Data {
    Gids(Vec<u32>),
    /// In the layer's encoding and compression.
    Text(String),
}

// Not `#[serde(untagged)]`, which would first copy the list at 32 bytes a cell, however long it is.
impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_any(DataVisitor)
    }
}

struct DataVisitor;

impl<'de> Visitor<'de> for DataVisitor {
    type Value = Data;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of tile numbers, or base64 text")
    }

    fn visit_str<E>(self, text: &str) -> Result<Data, E> {
        Ok(Data::Text(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Data, A::Error> {
        let mut gids = Vec::new();
        while let Some(gid) = list.next_element()? {
            if gids.len() == MAX_CELLS {
                let message = format_args!("a layer has more than the limit of {MAX_CELLS} cells");
                return Err(de::Error::custom(message));
            }
            gids.push(gid);
        }
        Ok(Data::Gids(gids))
    }
}
