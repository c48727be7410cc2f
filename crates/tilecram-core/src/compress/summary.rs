//! What `compress --target` reports: to people as a table to choose from, and to programs as JSON.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use super::Compiled;
use crate::figures::{Bytes, Choices};
use crate::source::Emitted;

#[derive(Debug, Serialize)]
pub struct Summary {
    unpacked: usize,
    #[serde(flatten)]
    choices: Choices,
    symbols: BTreeMap<String, i32>,
    files: Vec<String>,
}

impl Summary {
    pub fn new(compiled: &Compiled, emitted: &Emitted, cycles_per_frame: Option<u64>) -> Self {
        let &Emitted { sizes, ram, zp, .. } = emitted;
        let choices =
            Choices::new(&compiled.found, cycles_per_frame, "call").written_as(sizes, ram, zp);
        let files = emitted.files.names();
        Self { unpacked: compiled.length(), choices, symbols: emitted.symbols.clone(), files }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Bytes { total, parts } = self.choices.bytes();
        writeln!(f, "{}", self.choices)?;
        let (unpacked, decoder, data) = (self.unpacked, total - parts.data, parts.data);
        writeln!(f, "{unpacked} bytes became {total}: {decoder} decoder, {data} data")?;
        writeln!(f, "wrote {}", self.files.join(", "))
    }
}
