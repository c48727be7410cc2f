//! Turns an edited picture back into a slot's indices or colour codes, whatever its editor did to the palette.

use anyhow::bail;
use rustc_hash::FxHashMap;
use tilecram_assets::Grid;
use tilecram_assets::picture::{Picture, Rgba};

use super::palette::{Colours, Palette};

pub struct Recoloured {
    pub values: Grid<u16>,
    pub warning: Option<&'static str>,
}

pub fn direct(picture: &Picture, old: &Grid<u16>, colours: Colours) -> Recoloured {
    let values =
        Grid::from_fn(old.size(), |x, y| colours.replace(old[(x, y)], picture.colour(x, y)));
    let is_opaque =
        |codes: &Grid<u16>| codes.cells().iter().all(|&code| colours.decode(code).a == 255);
    let warning = (is_opaque(&values) && !is_opaque(old)).then_some(
        "the old picture had transparency and this one has none; was it saved without alpha?",
    );
    Recoloured { values, warning }
}

/// A writable `palette` is changed to suit the picture.
pub fn indexed(
    picture: &Picture,
    old: &Grid<u16>,
    palette: &mut Palette,
) -> anyhow::Result<Recoloured> {
    let Picture::Indexed { pixels, palette: own } = picture else {
        return Ok(Recoloured { values: by_colour(picture, old, palette)?, warning: None });
    };
    let mut is_used = [false; 256];
    pixels.cells().iter().for_each(|&index| is_used[usize::from(index)] = true);
    let used = Vec::from_iter((0..own.len()).filter(|&index| is_used[index]));
    if used.iter().any(|&index| index >= palette.entries.len()) {
        return Ok(Recoloured { values: by_colour(picture, old, palette)?, warning: None });
    }

    let values = pixels.map(|&index| u16::from(index));
    if palette.writable {
        // Unused entries stay, since other pictures may share the palette and editors pad theirs with black.
        used.iter().for_each(|&index| palette.entries[index] = own[index]);
    }
    if used.iter().all(|&index| palette.key(own[index]) == palette.key(palette.entries[index])) {
        return Ok(Recoloured { values, warning: None });
    }
    if values != *old
        && let Ok(values) = by_colour(picture, old, palette)
    {
        let warning =
            "its palette has the slot's colours in another order, so pixels were matched by colour";
        return Ok(Recoloured { values, warning: Some(warning) });
    }
    let warning = "its colours are not the file's, and only its indices went in; --write-palette stores the colours too";
    Ok(Recoloured { values, warning: palette.stored.map(|_| warning) })
}

/// Where entries repeat a colour, a pixel keeps the index that it had.
fn by_colour(
    picture: &Picture,
    old: &Grid<u16>,
    palette: &mut Palette,
) -> anyhow::Result<Grid<u16>> {
    let keys = Vec::from_iter(palette.entries.iter().map(|&entry| palette.key(entry)));
    let (mut known, mut novel) = (FxHashMap::default(), Vec::new());
    let (mut values, mut is_free) = (old.clone(), vec![true; keys.len()]);
    for (x, y) in old.size().positions() {
        let colour = picture.colour(x, y);
        let (key, first) = *known.entry(colour).or_insert_with(|| {
            let key = palette.key(colour);
            let first = keys[..palette.count].iter().position(|&other| other == key);
            // Consoles leave out the pixels of index 0.
            (key, first.or((key == Rgba::CLEAR).then_some(0)))
        });
        let kept = Some(usize::from(old[(x, y)])).filter(|&index| keys[index] == key);
        let index = match kept.or(first) {
            Some(index) => {
                is_free[index] = false;
                index
            }
            // A new colour is numbered past the entries, until it is known which of them are free.
            None if palette.writable && novel.len() <= palette.count => {
                let number = novel.iter().position(|&other| other == key).unwrap_or(novel.len());
                novel.extend((number == novel.len()).then_some(key));
                keys.len() + number
            }
            None if palette.writable => bail!(too_many(palette)),
            None => bail!(
                "pixel ({x}, {y}) is {colour}, which is not in the slot's palette; use its colours, save the picture \
                 with indices below {}, or let --write-palette change the palette at --palette-at",
                keys.len()
            ),
        };
        values[(x, y)] = index as u16;
    }
    let free = Vec::from_iter((1..palette.count).chain([0]).filter(|&index| is_free[index]));
    if novel.len() > free.len() {
        bail!(too_many(palette));
    }
    free.iter().zip(novel).for_each(|(&index, colour)| palette.entries[index] = colour);
    let place = |value: u16| {
        usize::from(value).checked_sub(keys.len()).map_or(value, |number| free[number] as u16)
    };
    Ok(values.map(|&value| place(value)))
}

fn too_many(palette: &Palette) -> String {
    format!("it has more colours than the {} of the slot's palette", palette.count)
}
