//! Aseprite files. The library parses the chunks; merging layers is done here, because the library's own drops
//! indices, tilemap layers, cel opacity and the visibility of groups.

mod cel;

use std::time::Duration;

use aseprite_loader::binary::chunk::Chunk;
use aseprite_loader::binary::chunks::layer::{LayerChunk, LayerType};
use aseprite_loader::binary::chunks::tags::AnimationDirection;
use aseprite_loader::binary::raw_file::{RawFile, parse_raw_file};

use super::{Direction, Frame, Layer, Picture, Problem, Rgba, Tag, checked_size};
use crate::Size;

// The library's own names for these bits have wrong values.
const VISIBLE: u16 = 1;
const BACKGROUND: u16 = 8;
const REFERENCE: u16 = 64;

pub fn decode(bytes: &[u8]) -> Result<Picture, Problem> {
    Ok(frames(bytes, Choice::Without(&[]))?()?.picture)
}

/// Which layers and groups are played.
#[derive(Clone, Copy)]
pub enum Choice<'a> {
    Only(&'a [&'a str]),
    /// The visible ones, less these.
    Without(&'a [&'a str]),
}

pub fn frames<'a>(
    bytes: &'a [u8],
    choice: Choice,
) -> Result<impl FnMut() -> Result<Frame, Problem> + use<'a>, Problem> {
    let document = Document::parse(bytes)?;
    let shown = document.shown(choice);
    let (mut palette, mut next) = (Vec::new(), 0);
    Ok(move || {
        let frame = document.file.frames.get(next).ok_or_else(|| damaged("a frame is missing"))?;
        update_palette(&mut palette, &frame.chunks);
        next += 1;
        let picture = cel::merge(&document, frame, &shown, &palette)?;
        Ok(Frame { picture, delay: Some(Duration::from_millis(frame.duration.into())) })
    })
}

fn damaged(detail: &str) -> Problem {
    Problem::damaged("Aseprite", detail)
}

pub struct Document<'a> {
    pub size: Size,
    file: RawFile<'a>,
    /// Where each layer's chunk is in the first frame.
    layer_chunks: Vec<usize>,
}

impl<'a> Document<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self, Problem> {
        // The library's errors quote the rest of the file.
        let file = parse_raw_file(bytes).map_err(|_| damaged("a chunk cannot be parsed"))?;
        let size = checked_size(file.header.width, file.header.height)?;
        let chunks = &file.frames.first().ok_or_else(|| damaged("it has no frames"))?.chunks;
        let layer_chunks =
            (0..chunks.len()).filter(|&at| matches!(chunks[at], Chunk::Layer(_))).collect();
        Ok(Self { size, file, layer_chunks })
    }

    pub fn frame_count(&self) -> usize {
        self.file.frames.len()
    }

    pub fn layers(&self) -> Vec<Layer> {
        let describe = |(layer, visible): (&LayerChunk, bool)| Layer {
            name: layer.name.into(),
            visible,
            is_group: layer.layer_type == LayerType::Group,
        };
        self.each_layer().zip(self.shown(Choice::Without(&[]))).map(describe).collect()
    }

    pub fn tags(&self) -> Vec<Tag> {
        let lists = self.file.frames.iter().flat_map(|frame| &frame.chunks);
        let tags = lists.flat_map(|chunk| match chunk {
            Chunk::Tags(list) => list.tags.as_slice(),
            _ => &[],
        });
        tags.map(|tag| Tag {
            name: tag.name.into(),
            frames: usize::from(*tag.frames.start())
                ..self.frame_count().min(usize::from(*tag.frames.end()) + 1),
            direction: match tag.animation_direction {
                AnimationDirection::Reverse => Direction::Reverse,
                AnimationDirection::PingPong => Direction::PingPong,
                AnimationDirection::PingPongReverse => Direction::PingPongReverse,
                _ => Direction::Forward,
            },
        })
        .filter(|tag| !tag.frames.is_empty())
        .collect()
    }

    fn layer(&self, number: usize) -> Option<&LayerChunk<'a>> {
        match &self.file.frames[0].chunks[*self.layer_chunks.get(number)?] {
            Chunk::Layer(layer) => Some(layer),
            _ => None,
        }
    }

    fn each_layer(&self) -> impl Iterator<Item = &LayerChunk<'a>> {
        (0..).map_while(|number| self.layer(number))
    }

    /// For each layer, whether it is chosen by name, or visible inside a group that is shown.
    fn shown(&self, choice: Choice) -> Vec<bool> {
        let mut groups = Vec::new();
        self.each_layer()
            .map(|layer| {
                groups.truncate(layer.child_level.into());
                let inherits =
                    groups.last().copied().unwrap_or(matches!(choice, Choice::Without(_)));
                let is_visible = inherits && layer.flags.bits() & (VISIBLE | REFERENCE) == VISIBLE;
                let shown = match choice {
                    Choice::Only(names) => is_visible || names.contains(&layer.name),
                    Choice::Without(names) => is_visible && !names.contains(&layer.name),
                };
                groups.push(shown);
                shown
            })
            .collect()
    }
}

/// Any frame may change the palette. The old kind of chunk counts only where the new kind is absent.
fn update_palette(palette: &mut Vec<Rgba>, chunks: &[Chunk]) {
    let has_new = chunks.iter().any(|chunk| matches!(chunk, Chunk::Palette(_)));
    let mut set = |index: usize, colour| {
        if index < 256 {
            palette.resize(palette.len().max(index + 1), Rgba::BLACK);
            palette[index] = colour;
        }
    };
    for chunk in chunks {
        match chunk {
            Chunk::Palette(new) => {
                for (index, entry) in new.indices.clone().zip(&new.entries) {
                    let colour = entry.color;
                    set(
                        index.into(),
                        Rgba::new(colour.red, colour.green, colour.blue, colour.alpha),
                    );
                }
            }
            Chunk::Palette0004(old) if !has_new => {
                let mut index = 0;
                for packet in &old.packets {
                    index += usize::from(packet.entries_to_skip);
                    for colour in &packet.colors {
                        set(index, Rgba::opaque(colour.red, colour.green, colour.blue));
                        index += 1;
                    }
                }
            }
            _ => {}
        }
    }
}
