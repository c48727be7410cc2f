//! BNK resource files: named 256-colour bitmaps in one file.
//!
//! Numbers are little-endian, and positions count from 1.
//!
//! ```text
//! i32      position of the footer; an empty bank is just 05 00 00 00
//! entries, back to back (see `Bitmap`)
//! footer:  u16 1, i32 N, i32 0, then N x (u16 length, name in Windows-1252)
//!          u16 1, i32 N, i32 0, then N x i32 position of each entry
//! ```

mod bitmap;

use std::borrow::Cow;

pub use bitmap::{Bitmap, BitmapError};
use encoding_rs::WINDOWS_1252;

/// The longest bank.
pub const MAX_BYTES: usize = 512 << 20;
const HEADER: usize = 4;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum BankError {
    #[error("this is not a bank, or it is cut short: its footer would be at position {0}")]
    NoFooter(u32),
    #[error("this is not a bank, or it is damaged: there is no list at offset {0}")]
    NoList(usize),
    #[error("the bank is cut short at offset {0}")]
    CutShort(usize),
    #[error("the list at offset {at} has {count} entries, which is more than the bank could hold")]
    TooMany { at: usize, count: usize },
    #[error("the footer has {names} names but {positions} positions")]
    Mismatch { names: usize, positions: usize },
    #[error(
        "the entry {name:?} has position {position}, which is outside the entries or taken twice"
    )]
    BadPosition { name: String, position: u32 },
    #[error(
        "the name {0:?} cannot be written in Windows-1252, as a bank's names are; rename the file"
    )]
    BadName(String),
    #[error("the bank would be over the limit of {} MiB; start another", MAX_BYTES >> 20)]
    TooLong,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry<'a> {
    pub name: String,
    /// Everything up to the next entry. It is kept as it is, so that even a damaged entry survives a change to others.
    pub bytes: Cow<'a, [u8]>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bank<'a> {
    pub entries: Vec<Entry<'a>>,
}

impl<'a> Bank<'a> {
    pub fn parse(file: &'a [u8]) -> Result<Self, BankError> {
        let position = Reader { file, at: 0 }.u32()?;
        let footer = (position as usize).wrapping_sub(1);
        if !(HEADER..=file.len()).contains(&footer) {
            return Err(BankError::NoFooter(position));
        }
        // Stale bytes may follow even an empty bank.
        if footer == HEADER {
            return Ok(Self::default());
        }
        let (mut reader, most) = (Reader { file, at: footer }, footer / bitmap::HEADERS + 1);
        let names = reader.list(most, Reader::name)?;
        let positions = reader.list(most, Reader::u32)?;
        if names.len() != positions.len() {
            return Err(BankError::Mismatch { names: names.len(), positions: positions.len() });
        }
        let mut sorted = positions.clone();
        sorted.sort_unstable();
        let entries = names.into_iter().zip(positions).map(|(name, position)| {
            let next = sorted.get(sorted.partition_point(|&other| other < position) + 1);
            let end = next.map_or(footer, |&next| footer.min((next as usize).wrapping_sub(1)));
            match (position as usize).wrapping_sub(1) {
                start if (HEADER..end).contains(&start) => {
                    Ok(Entry { name, bytes: Cow::Borrowed(&file[start..end]) })
                }
                _ => Err(BankError::BadPosition { name, position }),
            }
        });
        Ok(Self { entries: entries.collect::<Result<_, _>>()? })
    }

    /// Names are looked up without regard to case.
    pub fn find(&self, name: &str) -> Option<usize> {
        let wanted = name.to_lowercase();
        self.entries.iter().position(|entry| entry.name.to_lowercase() == wanted)
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>, BankError> {
        let mut positions = Vec::new();
        let mut file = vec![0; HEADER];
        for entry in &self.entries {
            positions.extend((file.len() as u32 + 1).to_le_bytes());
            file.extend_from_slice(&entry.bytes);
        }
        let footer = file.len() as u32 + 1;
        file[..HEADER].copy_from_slice(&footer.to_le_bytes());
        if !self.entries.is_empty() {
            let list = [&[1, 0], &(self.entries.len() as u32).to_le_bytes()[..], &[0; 4]].concat();
            file.extend(&list);
            for Entry { name, .. } in &self.entries {
                let (bytes, _, lossy) = WINDOWS_1252.encode(name);
                let length = u16::try_from(bytes.len()).ok().filter(|_| !lossy);
                file.extend(length.ok_or_else(|| BankError::BadName(name.clone()))?.to_le_bytes());
                file.extend_from_slice(&bytes);
            }
            file.extend([list, positions].concat());
        }
        if file.len() > MAX_BYTES { Err(BankError::TooLong) } else { Ok(file) }
    }
}

struct Reader<'a> {
    file: &'a [u8],
    at: usize,
}

impl<'a> Reader<'a> {
    fn take(&mut self, count: usize) -> Result<&'a [u8], BankError> {
        let bytes =
            self.file[self.at..].get(..count).ok_or(BankError::CutShort(self.file.len()))?;
        self.at += count;
        Ok(bytes)
    }

    fn u16(&mut self) -> Result<u16, BankError> {
        self.take(2).map(|bytes| u16::from_le_bytes([bytes[0], bytes[1]]))
    }

    fn u32(&mut self) -> Result<u32, BankError> {
        Ok(u32::from(self.u16()?) | u32::from(self.u16()?) << 16)
    }

    fn name(&mut self) -> Result<String, BankError> {
        let length = self.u16()?;
        Ok(WINDOWS_1252.decode_without_bom_handling(self.take(length.into())?).0.into_owned())
    }

    /// An array as Visual Basic writes it: one dimension, a count, a lower bound of 0, and the items.
    fn list<T>(
        &mut self,
        most: usize,
        item: fn(&mut Self) -> Result<T, BankError>,
    ) -> Result<Vec<T>, BankError> {
        let at = self.at;
        match (self.u16()?, self.u32()? as usize, self.u32()?) {
            (1, count, 0) if count <= most => (0..count).map(|_| item(self)).collect(),
            (1, count, 0) => Err(BankError::TooMany { at, count }),
            _ => Err(BankError::NoList(at)),
        }
    }
}
