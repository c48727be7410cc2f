//! A whole file: its header, and what the chunks of its frames add up to.

use std::collections::{BTreeMap, BTreeSet};

use super::chunks::{self, Cel, Content, Layer, LayerKind, PaletteChange, Tileset};
use super::damaged;
use crate::Size;
use crate::cursor::Cursor;
use crate::picture::{self, Problem, Slice, Tag, checked_size};

const LAYERS_HAVE_OPACITY: u32 = 1;
const GROUPS_ARE_COMPOSED: u32 = 2;
const MAX_GROUP_DEPTH: usize = 32;

#[derive(Default)]
pub struct Frame<'a> {
    pub duration: u16,
    /// By layer. None is linked: each has the content that its link led to.
    pub cels: Vec<Cel<'a>>,
    pub palette: Vec<PaletteChange>,
}

/// Where a layer lies among the others.
pub struct Position {
    /// The groups that hold it, from the outermost, if each is merged apart from what lies under it.
    pub groups: Vec<usize>,
    /// From the bottom of the innermost of those, or else of the sprite.
    pub height: i32,
}

pub struct Document<'a> {
    pub size: Size,
    /// 1 for indices, 2 for greys and 4 for RGBA.
    pub pixel_bytes: usize,
    pub transparent_index: u8,
    pub layers: Vec<Layer>,
    /// By layer.
    pub positions: Vec<Position>,
    pub frames: Vec<Frame<'a>>,
    pub tilesets: BTreeMap<u32, Tileset<'a>>,
    pub tags: Vec<Tag>,
    pub slices: Vec<Slice>,
    pub warnings: BTreeSet<String>,
}

/// Which layers and groups are played.
#[derive(Clone, Copy)]
pub enum Choice<'a> {
    Only(&'a [&'a str]),
    /// The visible ones, less these.
    Without(&'a [&'a str]),
}

struct Header {
    frame_count: usize,
    sides: [u16; 2],
    bits: u16,
    flags: u32,
    /// For frames with no duration of their own.
    duration: u16,
    transparent_index: u8,
}

impl Header {
    fn read(file: &mut Cursor) -> Option<Self> {
        let mut data = Cursor(file.take(128)?);
        Some(Self {
            frame_count: data.skip(6)?.u16()?.into(),
            sides: [data.u16()?, data.u16()?],
            bits: data.u16()?,
            flags: data.u32()?,
            duration: data.u16()?,
            transparent_index: data.skip(8)?.u8()?,
        })
    }
}

/// A frame or a chunk, after the length that starts it and that counts itself.
fn sized<'a>(data: &mut Cursor<'a>) -> Option<Cursor<'a>> {
    let length = data.u32()?.checked_sub(4)?;
    data.take(length as usize).map(Cursor)
}

impl<'a> Document<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self, Problem> {
        let mut file = Cursor(bytes);
        let header = Header::read(&mut file).ok_or_else(|| damaged("its header is not whole"))?;
        let mut document = Self {
            size: checked_size(header.sides[0], header.sides[1])?,
            pixel_bytes: usize::from(header.bits / 8),
            transparent_index: header.transparent_index,
            layers: Vec::new(),
            positions: Vec::new(),
            frames: Vec::new(),
            tilesets: BTreeMap::new(),
            tags: Vec::new(),
            slices: Vec::new(),
            warnings: BTreeSet::new(),
        };
        for number in 1..=header.frame_count {
            let frame = document.read_frame(&mut file, &header);
            let frame = frame.ok_or_else(|| damaged(format!("frame {number} is not whole")))?;
            document
                .add_frame(frame)
                .map_err(|fault| damaged(format!("frame {number}: {fault}")))?;
        }
        let first = document.frames.first().ok_or_else(|| damaged("it has no frames"))?;
        if document.pixel_bytes == 1 && first.palette.is_empty() {
            return Err(damaged("it has indices, but no palette"));
        }
        document.tags.retain_mut(|tag| {
            tag.frames.end = tag.frames.end.min(header.frame_count);
            !tag.frames.is_empty()
        });
        document.positions = positions(&document.layers, header.flags & GROUPS_ARE_COMPOSED != 0)?;
        Ok(document)
    }

    fn read_frame(&mut self, file: &mut Cursor<'a>, header: &Header) -> Option<Frame<'a>> {
        let mut data = sized(file)?;
        data.u16().filter(|&magic| magic == 0xF1FA)?;
        let (old_count, duration, count) = (data.u16()?, data.u16()?, data.skip(2)?.u32()?);
        let duration = if duration == 0 { header.duration } else { duration };
        let mut frame = Frame { duration, ..Frame::default() };
        for _ in 0..if count == 0 { old_count.into() } else { count } {
            self.read_chunk(sized(&mut data)?, &mut frame, header)?;
        }
        Some(frame)
    }

    fn read_chunk(
        &mut self,
        mut data: Cursor<'a>,
        frame: &mut Frame<'a>,
        header: &Header,
    ) -> Option<()> {
        match data.u16()? {
            0x0004 => frame.palette.push(PaletteChange::read_old(data, false)?),
            0x0011 => frame.palette.push(PaletteChange::read_old(data, true)?),
            0x2019 => frame.palette.push(PaletteChange::read(data)?),
            0x2004 => self.add_layer(Layer::read(data)?, header),
            0x2005 => frame.cels.push(Cel::read(data)?),
            0x2007 if chunks::is_plain_profile(data)? => {}
            0x2007 => self.warn(
                "its colour profile is not applied, so colours are as stored; \
                 in Sprite > Properties, assign or convert to sRGB",
            ),
            0x2018 => {
                chunks::tags(data)?.into_iter().for_each(|(tag, plays)| self.add_tag(tag, plays))
            }
            0x2022 => self.slices.push(chunks::slice(data)?),
            0x2023 => self.tilesets.extend([Tileset::read(data).map(|set| (set.id, set))?]),
            // A reference layer's bounds, names of other files, masks, paths and user data change no pixel.
            0x2006 | 0x2008 | 0x2016 | 0x2017 | 0x2020 => {}
            kind => self.warn(format!("left out a chunk of the unknown type {kind:#06X}")),
        }
        Some(())
    }

    fn warn(&mut self, warning: impl Into<String>) {
        self.warnings.insert(warning.into());
    }

    fn add_layer(&mut self, mut layer: Layer, header: &Header) {
        if layer.is_background {
            (layer.mode, layer.opacity) = (0, 255);
        }
        if header.flags & LAYERS_HAVE_OPACITY == 0 {
            layer.opacity = 255;
        }
        if layer.kind == LayerKind::Unknown && layer.visible {
            self.warn(format!("left out layer {:?}, which is of an unknown type", layer.name));
        }
        self.layers.push(layer);
    }

    fn add_tag(&mut self, tag: Tag, plays: Option<u16>) {
        if let Some(plays) = plays {
            self.warn(format!(
                "tag {:?} is set to play {plays} times, but is read as one cycle",
                tag.name
            ));
        }
        self.tags.push(tag);
    }

    fn add_frame(&mut self, mut frame: Frame<'a>) -> Result<(), &'static str> {
        // Old chunks beside a new one repeat it, without alpha, for old programs.
        if !frame.palette.iter().all(PaletteChange::is_old) {
            frame.palette.retain(|change| !change.is_old());
        }
        frame.cels.sort_by_key(|cel| cel.layer);
        for cel in &mut frame.cels {
            self.layers.get(cel.layer).ok_or("a cel has no layer")?;
            if let Content::Linked(earlier) = cel.content {
                let cels = self.frames.get(earlier).map_or(&[][..], |frame| &frame.cels);
                let at = cels.binary_search_by_key(&cel.layer, |other| other.layer);
                cel.content = cels[at.or(Err("a linked cel leads nowhere"))?].content;
            }
        }
        self.frames.push(frame);
        Ok(())
    }

    pub fn describe_layers(&self) -> Vec<picture::Layer> {
        let describe = |(layer, visible): (&Layer, bool)| picture::Layer {
            name: layer.name.clone(),
            visible,
            is_group: layer.kind == LayerKind::Group,
        };
        self.layers.iter().zip(self.shown(Choice::Without(&[]))).map(describe).collect()
    }

    /// For each layer, whether it is chosen by name, or visible inside a group that is shown.
    pub fn shown(&self, choice: Choice) -> Vec<bool> {
        let mut groups = Vec::new();
        let is_shown = |layer: &Layer| {
            groups.truncate(layer.depth);
            let inherits = groups.last().copied().unwrap_or(matches!(choice, Choice::Without(_)));
            let (is_visible, name) = (inherits && layer.visible, layer.name.as_str());
            let shown = match choice {
                Choice::Only(names) => is_visible || names.contains(&name),
                Choice::Without(names) => is_visible && !names.contains(&name),
            };
            groups.push(shown);
            shown && layer.kind != LayerKind::Unknown
        };
        self.layers.iter().map(is_shown).collect()
    }
}

fn positions(layers: &[Layer], groups_are_composed: bool) -> Result<Vec<Position>, Problem> {
    let (mut positions, mut path) = (Vec::<Position>::new(), Vec::new());
    for (number, layer) in layers.iter().enumerate() {
        let depth = if groups_are_composed { layer.depth } else { 0 };
        if depth > MAX_GROUP_DEPTH {
            let what = format!("groups that are over {MAX_GROUP_DEPTH} deep");
            return Err(Problem::Unsupported { what, remedy: "merge some of them" });
        }
        let height = path.get(depth).map_or(0, |&under: &usize| positions[under].height + 1);
        path.truncate(depth);
        positions.push(Position { groups: path.clone(), height });
        path.push(number);
    }
    Ok(positions)
}
