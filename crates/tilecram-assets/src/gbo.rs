//! The container of Game Boy Tile Designer's and Map Builder's files: a list of typed objects, in any order.

use crate::cursor::Cursor;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the object at byte {0} runs past the end of the file")]
    CutShort(usize),
    #[error("it has no {0}")]
    Missing(&'static str),
    #[error("its {0} is too short")]
    Short(&'static str),
}

/// A type of object, and its name in messages.
#[derive(Clone, Copy)]
pub struct Kind(pub u16, pub &'static str);

/// The first object of each type. The editors leave an object longer than it need be when its contents shrink.
pub struct Objects<'a>([Option<Cursor<'a>>; 32]);

impl<'a> Objects<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self, Error> {
        let mut file = Cursor(bytes);
        // Version 1 adds a marker before each object's type, and its owner and a checksum after its id.
        let (before, after) = if file.take(4) == Some(b"GBO1") { (6, 8) } else { (0, 2) };
        let mut objects = [None; 32];
        while !file.0.is_empty() {
            let start = bytes.len() - file.0.len();
            let mut next = || {
                let (kind, length) = (file.skip(before)?.u16()?, file.skip(after)?.u32()?);
                Some((usize::from(kind), Cursor(file.take(length as usize)?)))
            };
            let (kind, data) = next().ok_or(Error::CutShort(start))?;
            if let Some(first) = objects.get_mut(kind) {
                first.get_or_insert(data);
            }
        }
        Ok(Self(objects))
    }

    pub fn get(&self, kind: Kind) -> Option<Cursor<'a>> {
        self.0[usize::from(kind.0)]
    }

    /// What `read` makes of an object that must be there, and long enough for it.
    pub fn read<T>(
        &self,
        kind: Kind,
        read: impl FnOnce(Cursor<'a>) -> Option<T>,
    ) -> Result<T, Error> {
        read(self.get(kind).ok_or(Error::Missing(kind.1))?).ok_or(Error::Short(kind.1))
    }
}

/// Text up to the first zero, in the code page of a Western Windows.
pub fn text(bytes: &[u8]) -> String {
    let text = bytes.split(|&byte| byte == 0).next().unwrap_or_default();
    encoding_rs::WINDOWS_1252.decode_without_bom_handling(text).0.into()
}
