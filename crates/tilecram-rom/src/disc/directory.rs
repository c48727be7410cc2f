//! The files of an ISO 9660 disc, so that a find can be named by the one that holds it.

use std::collections::HashSet;
use std::ops::Range;

use super::PAYLOAD;
use crate::header::le32;

const VOLUME: usize = 16 * PAYLOAD;
const ROOT: usize = VOLUME + 156;
const NAME: usize = 33;
const IS_FOLDER: u8 = 2;
/// The standard allows eight folders.
const LONGEST_PATH: usize = 255;

#[derive(Debug, Default)]
pub struct Directory(Vec<(Range<usize>, String)>);

impl Directory {
    /// It is empty if `data` has none, and leaves out what is damaged.
    pub fn read(data: &[u8]) -> Self {
        let is_volume = data.get(VOLUME..).is_some_and(|rest| rest.starts_with(b"\x01CD001"));
        let root = data.get(ROOT..).filter(|_| is_volume).and_then(extent);
        let mut folders = Vec::from_iter(root.map(|root| (root, String::new())));
        let (mut files, mut seen) = (Vec::new(), HashSet::new());
        while let Some((folder, path)) = folders.pop() {
            let sectors = data.get(folder.clone()).unwrap_or_default().chunks(PAYLOAD);
            let unseen = sectors
                .zip(folder.start / PAYLOAD..)
                .take_while(|&(_, number)| seen.insert(number));
            for (extent, name, is_folder) in unseen.flat_map(|(sector, _)| records(sector)) {
                match is_folder {
                    true if path.len() < LONGEST_PATH => {
                        folders.push((extent, format!("{path}{name}/")))
                    }
                    true => {}
                    false => files.push((extent, format!("{path}{name}"))),
                }
            }
        }
        Self(files)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn file_at(&self, offset: usize) -> Option<&str> {
        self.0.iter().find(|(extent, _)| extent.contains(&offset)).map(|(_, path)| path.as_str())
    }
}

fn extent(record: &[u8]) -> Option<Range<usize>> {
    let start = le32(record, 2)? as usize * PAYLOAD;
    Some(start..start + le32(record, 10)? as usize)
}

/// Without the records for the folder itself and its parent, whose names are the bytes 0 and 1.
fn records(mut sector: &[u8]) -> impl Iterator<Item = (Range<usize>, String, bool)> {
    let next = move || {
        let record = sector.split_off(..usize::from(*sector.first()?))?;
        let name = record.get(NAME..)?.get(..usize::from(record[NAME - 1]))?;
        let name = name.split(|&byte| byte == b';').next()?.escape_ascii().to_string();
        Some((extent(record)?, name, record[25] & IS_FOLDER != 0, *record.get(NAME)? > 1))
    };
    std::iter::from_fn(next).filter(|record| record.3).map(|record| (record.0, record.1, record.2))
}
