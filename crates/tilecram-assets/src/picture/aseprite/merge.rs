//! Merges the cels of one frame, as the editor shows them.

use super::blend::{Mode, scale};
use super::cel::Painter;
use super::chunks::{Cel, Layer};
use super::document::Document;
use crate::Grid;
use crate::picture::{Picture, Problem, Rgba};

/// What is painted at one height.
enum Item<'a> {
    Cel(&'a Cel<'a>),
    /// With its members, in the order of painting.
    Group(&'a Layer, Vec<Self>),
}

/// The picture is indexed if the file is, and no colours mix.
pub fn frame(
    document: &Document,
    cels: &[Cel],
    shown: &[bool],
    palette: &[Rgba],
) -> Result<Picture, Problem> {
    let cels = Vec::from_iter(cels.iter().filter(|cel| shown[cel.layer]));
    let items = in_painting_order(document, &cels, 0);
    let mut opaque = Vec::new();
    if document.pixel_bytes == 1
        && all_opaque(document, &items, &mut opaque)
        && let Some(picture) = indices(document, &opaque, palette)?
    {
        return Ok(picture);
    }
    colours(&mut Painter::new(document), &items, palette).map(Picture::Direct)
}

/// `cels` are by layer, and share their first `depth` groups.
fn in_painting_order<'a>(document: &'a Document, cels: &[&'a Cel], depth: usize) -> Vec<Item<'a>> {
    let group = |cel: &Cel| document.positions[cel.layer].groups.get(depth).copied();
    let height = |layer: usize| document.positions[layer].height;
    let mut items = Vec::new();
    for members in cels.chunk_by(|a, b| group(a).is_some() && group(a) == group(b)) {
        let cel = members[0];
        items.push(match group(cel) {
            Some(group) => {
                let members = in_painting_order(document, members, depth + 1);
                ((height(group), 0), Item::Group(&document.layers[group], members))
            }
            None => ((height(cel.layer) + i32::from(cel.z_index), cel.z_index), Item::Cel(cel)),
        });
    }
    items.sort_by_key(|&(order, _)| order);
    items.into_iter().map(|(_, item)| item).collect()
}

/// Whether every item simply covers what is under it. If so, `cels` gets them all in order.
fn all_opaque<'a>(document: &Document, items: &[Item<'a>], cels: &mut Vec<&'a Cel<'a>>) -> bool {
    let covers =
        |layer: &Layer| (Mode::numbered(layer.mode), layer.opacity) == (Some(Mode::Normal), 255);
    items.iter().all(|item| match item {
        Item::Group(group, members) => covers(group) && all_opaque(document, members, cels),
        Item::Cel(cel) => {
            cels.push(cel);
            covers(&document.layers[cel.layer]) && cel.opacity == 255
        }
    })
}

/// Aseprite shows nothing for an index past the palette's end.
fn entry(palette: &[Rgba], index: u8) -> Rgba {
    palette.get(usize::from(index)).copied().unwrap_or(Rgba::CLEAR)
}

/// None if a translucent entry of the palette lies over another pixel.
fn indices(
    document: &Document,
    cels: &[&Cel],
    palette: &[Rgba],
) -> Result<Option<Picture>, Problem> {
    let (clear, mut painter) = (document.transparent_index, Painter::new(document));
    let mut pixels = Grid::filled(document.size, clear);
    let (mut has_background, mut mixes) = (false, false);
    for cel in cels {
        painter.paint(cel, |at, pixel| {
            if pixel[0] != clear {
                mixes |=
                    entry(palette, pixel[0]).a < 255 && (has_background || pixels[at] != clear);
                pixels[at] = pixel[0];
            }
        })?;
        has_background |= document.layers[cel.layer].is_background;
    }
    let mut palette = palette.to_vec();
    let highest = pixels.cells().iter().fold(clear, |highest, &index| highest.max(index));
    palette.resize(palette.len().max(usize::from(highest) + 1), Rgba::CLEAR);
    if !has_background {
        palette[usize::from(clear)].a = 0;
    }
    Ok((!mixes).then_some(Picture::Indexed { pixels, palette }))
}

fn colours(painter: &mut Painter, items: &[Item], palette: &[Rgba]) -> Result<Grid<Rgba>, Problem> {
    let document = painter.document;
    painter.reserve(document.size)?;
    let mut pixels = Grid::filled(document.size, Rgba::CLEAR);
    for item in items {
        match item {
            Item::Group(group, members) => {
                let (mode, merged) = (mode(group)?, colours(painter, members, palette)?);
                for (below, &colour) in pixels.cells_mut().iter_mut().zip(merged.cells()) {
                    *below = mode.blend(*below, colour, group.opacity);
                }
            }
            Item::Cel(cel) => {
                let layer = &document.layers[cel.layer];
                let (mode, opacity) =
                    (mode(layer)?, scale(cel.opacity.into(), layer.opacity.into()) as u8);
                painter.paint(cel, |at, pixel| {
                    let colour = match *pixel {
                        [index] if index == document.transparent_index && !layer.is_background => {
                            Rgba::CLEAR
                        }
                        [index] => entry(palette, index),
                        [grey, a] => Rgba::new(grey, grey, grey, a),
                        _ => Rgba::new(pixel[0], pixel[1], pixel[2], pixel[3]),
                    };
                    pixels[at] = mode.blend(pixels[at], colour, opacity);
                })?;
            }
        }
    }
    Ok(pixels)
}

fn mode(layer: &Layer) -> Result<Mode, Problem> {
    Mode::numbered(layer.mode).ok_or_else(|| Problem::Unsupported {
        what: format!("blend mode {} of layer {:?}", layer.mode, layer.name),
        remedy: "merge the layer down, or hide it",
    })
}
