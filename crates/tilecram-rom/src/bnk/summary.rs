//! What `bnk` says, for people and as JSON.

use std::fmt;

use serde::Serialize;
use tilecram_assets::Size;

use super::bank::Entry;
use super::entry::Storage;

#[derive(Debug, Serialize)]
pub struct Summary {
    /// The entries that the command dealt with.
    pub entries: Vec<Row>,
}

#[derive(Debug, Serialize)]
pub struct Row {
    name: String,
    /// In the bank, with the headers.
    bytes: usize,
    /// Absent if the entry is damaged.
    size: Option<Size>,
    storage: Option<Storage>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub change: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
}

impl Row {
    pub fn new(entry: &Entry, contents: Option<(Size, Storage)>) -> Self {
        let (name, (size, storage)) = (entry.name.clone(), contents.unzip());
        Self { name, bytes: entry.bytes.len(), size, storage, change: None, file: None }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.entries.is_empty() {
            return writeln!(f, "The bank is empty.");
        }
        writeln!(f, "{:>11}  {:7} {:>9}  name", "size", "storage", "bytes")?;
        for row in &self.entries {
            let size = row.size.map(|size| size.to_string()).unwrap_or_default();
            let storage = match row.storage {
                Some(Storage::Plain) => "plain",
                Some(Storage::Rle) => "rle",
                None => "damaged",
            };
            let name = row.name.replace(char::is_control, "?");
            write!(f, "{size:>11}  {storage:7} {:9}  {name}", row.bytes)?;
            match (row.change, &row.file) {
                (Some(change), _) => writeln!(f, " ({change})")?,
                (_, Some(file)) => writeln!(f, " -> {file}")?,
                _ => writeln!(f)?,
            }
        }
        Ok(())
    }
}
