//! The chunks that frames are made of. Each reader gives None for one that is cut short.

use crate::Size;
use crate::cursor::Cursor;
use crate::picture::{Direction, Rgba, Slice, SliceKey, Tag};

fn name(data: &mut Cursor) -> Option<String> {
    let length = data.u16()?;
    Some(String::from_utf8_lossy(data.take(length.into())?).into())
}

fn size(data: &mut Cursor) -> Option<Size> {
    Some(Size::new(data.u16()?.into(), data.u16()?.into()))
}

pub struct Layer {
    pub name: String,
    /// False too for a reference layer, which is never exported.
    pub visible: bool,
    pub is_background: bool,
    pub kind: LayerKind,
    /// How many groups hold it.
    pub depth: usize,
    pub mode: u16,
    pub opacity: u8,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LayerKind {
    Image,
    Group,
    Tilemap { tileset: u32 },
    Unknown,
}

impl Layer {
    pub fn read(mut data: Cursor) -> Option<Self> {
        const VISIBLE: u16 = 1;
        const BACKGROUND: u16 = 8;
        const REFERENCE: u16 = 64;
        let (flags, kind, depth) = (data.u16()?, data.u16()?, data.u16()?.into());
        let (mode, opacity) = (data.skip(4)?.u16()?, data.u8()?);
        let name = name(data.skip(3)?)?;
        let kind = match kind {
            0 => LayerKind::Image,
            1 => LayerKind::Group,
            2 => LayerKind::Tilemap { tileset: data.u32()? },
            _ => LayerKind::Unknown,
        };
        let visible = flags & (VISIBLE | REFERENCE) == VISIBLE;
        Some(Self {
            name,
            visible,
            is_background: flags & BACKGROUND != 0,
            kind,
            depth,
            mode,
            opacity,
        })
    }
}

#[derive(Clone, Copy)]
pub struct Cel<'a> {
    pub layer: usize,
    pub left: i16,
    pub top: i16,
    pub opacity: u8,
    /// How many layers up it is moved.
    pub z_index: i16,
    pub content: Content<'a>,
}

#[derive(Clone, Copy)]
pub enum Content<'a> {
    Raw(Size, &'a [u8]),
    /// That of this layer's cel in an earlier frame.
    Linked(usize),
    Compressed(Size, &'a [u8]),
    Tilemap(Tilemap<'a>),
    Unknown,
}

#[derive(Clone, Copy)]
pub struct Tilemap<'a> {
    pub size: Size,
    pub bits: u16,
    /// The bits of a cell that hold its tile, and its horizontal, vertical and diagonal flips.
    pub masks: [u32; 4],
    pub compressed: &'a [u8],
}

impl<'a> Cel<'a> {
    pub fn read(mut data: Cursor<'a>) -> Option<Self> {
        let (layer, left, top) = (data.u16()?.into(), data.i16()?, data.i16()?);
        let (opacity, kind, z_index) = (data.u8()?, data.u16()?, data.i16()?);
        data.skip(5)?;
        let content = match kind {
            0 => Content::Raw(size(&mut data)?, data.0),
            1 => Content::Linked(data.u16()?.into()),
            2 => Content::Compressed(size(&mut data)?, data.0),
            3 => Content::Tilemap(Tilemap {
                size: size(&mut data)?,
                bits: data.u16()?,
                masks: [data.u32()?, data.u32()?, data.u32()?, data.u32()?],
                compressed: data.skip(10)?.0,
            }),
            _ => Content::Unknown,
        };
        Some(Self { layer, left, top, opacity, z_index, content })
    }
}

pub struct Tileset<'a> {
    pub id: u32,
    pub count: u32,
    pub tile_size: Size,
    /// The cell that stands for no tile.
    pub empty: u32,
    /// The tiles, one under another. None if they are only in another file.
    pub compressed: Option<&'a [u8]>,
}

impl<'a> Tileset<'a> {
    pub fn read(mut data: Cursor<'a>) -> Option<Self> {
        const LINKED: u32 = 1;
        const EMBEDDED: u32 = 2;
        const ZERO_IS_EMPTY: u32 = 4;
        let (id, flags, count, tile_size) =
            (data.u32()?, data.u32()?, data.u32()?, size(&mut data)?);
        name(data.skip(16)?)?;
        data.skip(if flags & LINKED == 0 { 0 } else { 8 })?;
        let compressed = if flags & EMBEDDED == 0 { None } else { Some(data.skip(4)?.0) };
        let empty = if flags & ZERO_IS_EMPTY == 0 { u32::MAX } else { 0 };
        Some(Self { id, count, tile_size, empty, compressed })
    }
}

/// New colours for some of the palette's entries.
pub struct PaletteChange {
    length: Option<usize>,
    entries: Vec<(u8, Rgba)>,
}

impl PaletteChange {
    /// A palette may be longer than 256 colours, but no pixel can name the rest.
    pub fn read(mut data: Cursor) -> Option<Self> {
        let (length, first, last) = (data.u32()?, data.u32()?, data.u32()?);
        data.skip(8)?;
        let mut entries = Vec::new();
        for index in first..=last.min(255) {
            let (flags, [r, g, b, a]) = (data.u16()?, data.array()?);
            if flags & 1 != 0 {
                name(&mut data)?;
            }
            entries.push((index as u8, Rgba::new(r, g, b, a)));
        }
        Some(Self { length: Some(length.min(256) as usize), entries })
    }

    /// The two older kinds of chunk, whose channels have 8 bits or 6.
    pub fn read_old(mut data: Cursor, has_six_bits: bool) -> Option<Self> {
        let widen = |level: u8| if has_six_bits { level << 2 | (level >> 4 & 3) } else { level };
        let (mut entries, mut index) = (Vec::new(), 0);
        for _ in 0..data.u16()? {
            index += usize::from(data.u8()?);
            // A count of 0 means 256.
            for _ in 0..=data.u8()?.wrapping_sub(1) {
                let [r, g, b] = data.array()?.map(widen);
                entries.extend(u8::try_from(index).map(|index| (index, Rgba::opaque(r, g, b))));
                index += 1;
            }
        }
        Some(Self { length: None, entries })
    }

    pub fn is_old(&self) -> bool {
        self.length.is_none()
    }

    pub fn apply(&self, palette: &mut Vec<Rgba>) {
        palette.resize(self.length.unwrap_or(palette.len()), Rgba::BLACK);
        for &(index, colour) in &self.entries {
            palette.resize(palette.len().max(usize::from(index) + 1), Rgba::BLACK);
            palette[usize::from(index)] = colour;
        }
    }
}

/// Each tag, and how many times it is set to play, where one cycle of it is not the same.
pub fn tags(mut data: Cursor) -> Option<Vec<(Tag, Option<u16>)>> {
    let count = data.u16()?;
    data.skip(8)?;
    let tag = |_| {
        let frames = usize::from(data.u16()?)..usize::from(data.u16()?) + 1;
        let (direction, plays) = (data.u8()?, data.u16()?);
        let direction = match (direction, plays) {
            // Each way counts as one play.
            (1, _) | (3, 1) => Direction::Reverse,
            (2, 0 | 2..) => Direction::PingPong,
            (3, _) => Direction::PingPongReverse,
            _ => Direction::Forward,
        };
        Some((Tag { name: name(data.skip(10)?)?, frames, direction }, (plays > 1).then_some(plays)))
    };
    (0..count).map(tag).collect()
}

pub fn slice(mut data: Cursor) -> Option<Slice> {
    const NINE_PATCHES: u32 = 1;
    const PIVOT: u32 = 2;
    let (count, flags, name) = (data.u32()?, data.u32()?, name(data.skip(4)?)?);
    let key = |_| {
        let (frame, corner) = (data.u32()? as usize, (data.i32()?, data.i32()?));
        let size = Size::new(data.u32()? as usize, data.u32()? as usize);
        data.skip(if flags & NINE_PATCHES == 0 { 0 } else { 16 })?;
        let pivot = if flags & PIVOT == 0 { None } else { Some((data.i32()?, data.i32()?)) };
        Some(SliceKey { frame, corner, size, pivot })
    };
    let mut keys: Vec<_> = (0..count).map(key).collect::<Option<_>>()?;
    keys.sort_by_key(|key| key.frame);
    Some(Slice { name, keys })
}

/// Whether a colour profile leaves colours as they are stored: it is none, or sRGB with no gamma of its own.
pub fn is_plain_profile(mut data: Cursor) -> Option<bool> {
    Some(data.u16()? < 2 && data.u16()? & 1 == 0)
}
