//! A .world file: maps that are listed with their positions, or found and placed by their names.

use std::path::Path;

use regex_lite::Regex;
use serde::Deserialize;

use super::Shared;
use crate::FileSource;
use crate::level::limits::MAX_LEVELS;
use crate::level::reader::beside;
use crate::level::tally::within;
use crate::level::{Place, Problem, Reader};

#[derive(Default, Deserialize)]
#[serde(default)]
struct World {
    maps: Vec<Entry>,
    patterns: Vec<Pattern>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    file_name: String,
    #[serde(default)]
    x: i32,
    #[serde(default)]
    y: i32,
}

/// Its two groups capture a column and a row.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Pattern {
    regexp: String,
    multiplier_x: Option<i32>,
    multiplier_y: Option<i32>,
    #[serde(default)]
    offset_x: i32,
    #[serde(default)]
    offset_y: i32,
}

pub fn read(reader: &mut Reader, shared: &mut Shared, path: &Path) -> Result<(), Problem> {
    let World { mut maps, patterns } = reader.json(path)?;
    for pattern in patterns {
        maps.extend(pattern.entries(reader.files, path)?);
    }
    if maps.is_empty() {
        return Err(Problem::NoMaps);
    }
    within(maps.len(), MAX_LEVELS, "levels")?;
    let plane = (reader.new_plane(), 0);
    maps.iter().try_for_each(|entry| {
        let map = beside(path, &entry.file_name);
        let place = Place { x: entry.x.into(), y: entry.y.into(), plane };
        super::read_map(reader, shared, &map, Some(place))
            .map_err(|problem| problem.in_other_file(&map))
    })
}

impl Pattern {
    /// The matching maps beside `world`, left to right and then down.
    fn entries(&self, files: &dyn FileSource, world: &Path) -> Result<Vec<Entry>, Problem> {
        let regex = Regex::new(&self.regexp)
            .map_err(|cause| Problem::Pattern { pattern: self.regexp.clone(), cause })?;
        let mut entries = Vec::new();
        for file in files.list(world.parent().unwrap_or(world)).map_err(Problem::Unreadable)? {
            entries.extend(file.name.to_str().and_then(|name| self.entry(&regex, name)));
        }
        entries.sort_by(|a, b| (a.y, a.x, &a.file_name).cmp(&(b.y, b.x, &b.file_name)));
        Ok(entries)
    }

    fn entry(&self, regex: &Regex, name: &str) -> Option<Entry> {
        let captures = regex.captures(name)?;
        let pixels = |group, multiplier: Option<i32>, offset| {
            let count: i32 = captures.get(group)?.as_str().parse().ok()?;
            Some(count.saturating_mul(multiplier.unwrap_or(1)).saturating_add(offset))
        };
        Some(Entry {
            file_name: name.into(),
            x: pixels(1, self.multiplier_x, self.offset_x)?,
            y: pixels(2, self.multiplier_y, self.offset_y)?,
        })
    }
}
