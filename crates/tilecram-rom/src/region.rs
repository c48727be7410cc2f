//! Parts of a binary that must not overlap.

use std::fmt;
use std::ops::Range;

#[derive(Debug, thiserror::Error)]
#[error("{0} overlaps {1}")]
pub struct Overlap(Region, Region);

#[derive(Clone, Debug)]
pub struct Region {
    /// As in `the slot of title.png`.
    pub name: String,
    pub range: Range<usize>,
    pub access: Access,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Alone,
    /// Slots may share a palette, if at most one of them writes it.
    Shared {
        is_written: bool,
    },
}

impl Region {
    pub fn new(name: String, range: Range<usize>) -> Self {
        Self { name, range, access: Access::Alone }
    }
}

pub fn check_apart<'a>(regions: impl IntoIterator<Item = &'a Region>) -> Result<(), Overlap> {
    let mut regions = Vec::from_iter(regions.into_iter().filter(|region| !region.range.is_empty()));
    regions.sort_by_key(|region| region.range.start);
    for (index, &first) in regions.iter().enumerate() {
        for &second in regions[index + 1..].iter().take_while(|it| it.range.start < first.range.end)
        {
            match (first.access, second.access) {
                (Access::Shared { is_written: one }, Access::Shared { is_written: other })
                    if !(one && other) => {}
                _ => return Err(Overlap(first.clone(), second.clone())),
            }
        }
    }
    Ok(())
}

impl fmt::Display for Region {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} (0x{:X} to 0x{:X})", self.name, self.range.start, self.range.end)
    }
}
