//! Turns an edited picture back into a slot's indices or colour codes, whatever its editor did to the palette.

use rustc_hash::FxHashMap;
use tilecram_assets::Grid;
use tilecram_assets::picture::{Picture, Rgba};
use tilecram_gfx::colour::distance;

use super::palette::{Colours, Palette};

#[derive(Debug, thiserror::Error)]
pub enum ColourError {
    #[error(
        "pixel ({x}, {y}) is {colour}, which is not in the slot's palette; use its colours, save the picture \
         with indices below {entries}, or let --write-palette change the palette at --palette-at"
    )]
    Foreign { x: usize, y: usize, colour: Rgba, entries: usize },
    #[error(
        "pixel ({x}, {y}) is {colour}, which is not in the slot's palette, and the picture's own palette seems to \
         have been rebuilt; use the slot's colours, or give --keep-indices if its indices are right"
    )]
    Rebuilt { x: usize, y: usize, colour: Rgba },
    #[error("it has more colours than the {0} of the slot's palette")]
    TooMany(usize),
    #[error("--keep-indices needs an indexed picture whose indices are below {0}")]
    NoIndices(usize),
}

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

/// A picture whose indices are all those of the slot's palette.
struct Indexed<'a> {
    pixels: &'a Grid<u8>,
    own: &'a [Rgba],
    used: Vec<usize>,
}

/// A writable `palette` is changed to suit the picture. A slot that `is_blank` had no picture to edit.
pub fn indexed(
    picture: &Picture,
    old: &Grid<u16>,
    is_blank: bool,
    palette: &mut Palette,
) -> Result<Recoloured, ColourError> {
    let Some(indexed) = Indexed::new(picture, palette) else {
        return Ok(Recoloured { values: by_colour(picture, old, palette)?, warning: None });
    };
    if indexed.used.iter().all(|&index| indexed.has_entry(index, palette)) {
        return Ok(Recoloured { values: indexed.unmerged(old, palette), warning: None });
    }
    let keeps_numbers = is_blank || indexed.keeps_numbers(old, palette);
    if keeps_numbers && palette.writable {
        return by_index(picture, palette);
    }
    let (values, warning) = match by_colour(picture, old, palette) {
        Ok(values) => {
            (values, "its palette is not in the slot's order, so pixels were matched by colour")
        }
        Err(ColourError::Foreign { x, y, colour, .. }) if !keeps_numbers => {
            return Err(ColourError::Rebuilt { x, y, colour });
        }
        Err(ColourError::Foreign { .. }) => {
            (indexed.values(), if palette.stored.is_some() { UNSTORED } else { UNSHOWN })
        }
        Err(error) => return Err(error),
    };
    Ok(Recoloured { values, warning: Some(warning) })
}

const UNSTORED: &str = "its colours are not the file's, and only its indices went in; --write-palette stores the colours too";
const UNSHOWN: &str = "its colours are not the slot's, and only its indices went in; --keep-indices says that this is meant";

/// Takes the picture's indices as they are, and its colours if the palette is writable.
pub fn by_index(picture: &Picture, palette: &mut Palette) -> Result<Recoloured, ColourError> {
    let indexed =
        Indexed::new(picture, palette).ok_or(ColourError::NoIndices(palette.entries.len()))?;
    if palette.writable {
        // Unused entries stay, since other pictures may share the palette and editors pad theirs with black.
        indexed.used.iter().for_each(|&index| palette.entries[index] = indexed.own[index]);
    }
    Ok(Recoloured { values: indexed.values(), warning: None })
}

impl<'a> Indexed<'a> {
    fn new(picture: &'a Picture, palette: &Palette) -> Option<Self> {
        let Picture::Indexed { pixels, palette: own } = picture else { return None };
        let mut is_used = [false; 256];
        pixels.cells().iter().for_each(|&index| is_used[usize::from(index)] = true);
        let used = Vec::from_iter((0..own.len()).filter(|&index| is_used[index]));
        used.iter().all(|&index| index < palette.entries.len()).then_some(Self {
            pixels,
            own,
            used,
        })
    }

    fn values(&self) -> Grid<u16> {
        self.pixels.map(|&index| u16::from(index))
    }

    fn has_entry(&self, index: usize, palette: &Palette) -> bool {
        let key = palette.key(palette.entries[index]);
        self.own.get(index).is_some_and(|&colour| palette.key(colour) == key)
    }

    /// An editor may merge entries of one colour. A pixel whose entry has gone that way gets it back.
    fn unmerged(&self, old: &Grid<u16>, palette: &Palette) -> Grid<u16> {
        let keys = Vec::from_iter(palette.entries.iter().map(|&entry| palette.key(entry)));
        let is_gone = Vec::from_iter((0..keys.len()).map(|index| !self.has_entry(index, palette)));
        Grid::from_fn(old.size(), |x, y| {
            let (was, is) = (usize::from(old[(x, y)]), usize::from(self.pixels[(x, y)]));
            (if is_gone[was] && keys[was] == keys[is] { was } else { is }) as u16
        })
    }

    /// Whether the entries were given other colours where they stood, and not numbered afresh. If so, more of the old
    /// picture is left by index than by nearest colour.
    fn keeps_numbers(&self, old: &Grid<u16>, palette: &Palette) -> bool {
        let entries = &palette.entries;
        let nearest = Vec::from_iter(self.own.iter().map(|&colour| {
            let nearest = entries.iter().min_by_key(|&&entry| distance(entry, colour));
            nearest.copied().unwrap_or(colour)
        }));
        let pairs = || self.pixels.cells().iter().zip(old.cells());
        let by_index = pairs().filter(|&(&is, &was)| u16::from(is) == was).count();
        let by_nearest =
            pairs().filter(|&(&is, &was)| nearest[usize::from(is)] == entries[usize::from(was)]);
        let has_moved = self.used.iter().any(|&index| {
            let is_same = |&entry: &Rgba| palette.key(entry) == palette.key(self.own[index]);
            !self.has_entry(index, palette) && entries[..palette.count].iter().any(is_same)
        });
        by_index >= by_nearest.count() && (!has_moved || 2 * by_index > old.size().area())
    }
}

/// Where entries repeat a colour, a pixel keeps the index that it had.
fn by_colour(
    picture: &Picture,
    old: &Grid<u16>,
    palette: &mut Palette,
) -> Result<Grid<u16>, ColourError> {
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
            None if palette.writable => return Err(ColourError::TooMany(palette.count)),
            None => return Err(ColourError::Foreign { x, y, colour, entries: keys.len() }),
        };
        values[(x, y)] = index as u16;
    }
    let free = Vec::from_iter((1..palette.count).chain([0]).filter(|&index| is_free[index]));
    if novel.len() > free.len() {
        return Err(ColourError::TooMany(palette.count));
    }
    free.iter().zip(novel).for_each(|(&index, colour)| palette.entries[index] = colour);
    let place = |value: u16| {
        usize::from(value).checked_sub(keys.len()).map_or(value, |number| free[number] as u16)
    };
    Ok(values.map(|&value| place(value)))
}
