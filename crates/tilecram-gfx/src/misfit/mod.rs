//! Why a picture does not fit, where, and the smallest change found that would make it.

mod colours;
mod marks;
mod tiles;

use std::fmt;

use tilecram_assets::Size;
pub(crate) use tilecram_assets::text::counted;

pub(crate) use colours::{not_in_palettes, palettes, shades, too_many_in_area};
pub(crate) use tiles::{numbered_tiles, tiles};

use crate::areas::Areas;
use crate::{Code, Source};

/// The most places that a message lists.
pub const SHOWN: usize = 10;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Problem {
    #[error("{area} pixels can have only {most} colours{}", besides(backdrop))]
    AreaColours { area: Size, most: usize, backdrop: Option<String> },
    #[error("there are {found} colours{}, and the limit is {most}", besides(backdrop))]
    Colours { found: usize, most: usize, backdrop: Option<String> },
    #[error("the colours need {needed} palettes{}, and the limit is {most}", besides(backdrop))]
    Palettes { needed: String, most: usize, backdrop: Option<String> },
    #[error("the given palettes do not hold these colours")]
    NotInPalettes,
    #[error(
        "each area must keep to one palette of {size} indices, and the limit is {palettes} palettes"
    )]
    Indices { palettes: usize, size: usize },
    #[error("index 0 of every palette shows the first palette's colour")]
    Backdrop,
    #[error("the two colours of a cell must be both bright or both not")]
    Bright,
    #[error("there are {found} different tiles, and the limit is {most}")]
    Tiles { found: usize, most: usize },
    #[error("keeping the tiles in their order takes {found}, and the limit is {most}")]
    NumberedTiles { found: usize, most: usize },
    #[error("the tileset {0} lacks these cells")]
    NotInTileset(String),
    #[error("a tile is drawn in front if its indices have 128 added, so either all must or none")]
    Priority,
}

fn besides(backdrop: &Option<String>) -> String {
    backdrop.as_ref().map_or_else(String::new, |backdrop| format!(" besides {backdrop}"))
}

/// A rectangle of one of the pictures.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub picture: usize,
    pub corner: (usize, usize),
    pub size: Size,
    /// The pixel to look at first.
    pub pixel: (usize, usize),
    /// Only the first [`SHOWN`] have one.
    pub note: String,
    /// The place that the note compares it with.
    pub like: Option<Box<Place>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Misfit {
    pub problem: Problem,
    pub places: Vec<Place>,
    /// A change to the whole picture that would make it fit.
    pub fix: Option<String>,
    /// Of the pictures.
    pub names: Box<[String]>,
}

impl Place {
    pub(crate) fn new(picture: usize, corner: (usize, usize), size: Size) -> Self {
        Self { picture, corner, size, pixel: corner, note: String::new(), like: None }
    }
}

impl Misfit {
    /// Every place whose area is `at_fault`. `describe` gives the colour to point at, and a note.
    pub(crate) fn in_areas(
        problem: Problem,
        areas: &Areas,
        at_fault: impl Fn(usize) -> bool,
        describe: impl Fn(usize) -> (Code, String),
    ) -> Self {
        Self::at_pixels(problem, areas, at_fault, |number| {
            let (colour, note) = describe(number);
            let pixels = areas.distinct[number].pixels.cells();
            (pixels.iter().position(|&pixel| pixel == colour).unwrap_or(0), note)
        })
    }

    /// The same, where `describe` gives which of the area's pixels to point at.
    pub(crate) fn at_pixels(
        problem: Problem,
        areas: &Areas,
        at_fault: impl Fn(usize) -> bool,
        describe: impl Fn(usize) -> (usize, String),
    ) -> Self {
        let (mut shown, mut places, mut rest) = (Vec::new(), Vec::new(), Vec::new());
        for (number, picture, corner) in areas.places().filter(|&(number, ..)| at_fault(number)) {
            let mut place = Place::new(picture, corner, areas.distinct[number].pixels.size());
            // Ten different faults say more than one fault ten times.
            if shown.len() == SHOWN || shown.contains(&number) {
                rest.push(place);
                continue;
            }
            let ((at, note), pixels) = (describe(number), &areas.distinct[number].pixels);
            place.pixel =
                (place.corner.0 + at % pixels.width(), place.corner.1 + at / pixels.width());
            place.note = note;
            shown.push(number);
            places.push(place);
        }
        places.append(&mut rest);
        Self { problem, places, fix: None, names: Box::default() }
    }

    /// Gives the pictures their names.
    pub(crate) fn of(mut self, sources: &[Source]) -> Self {
        self.names = sources.iter().map(|source| source.name.clone()).collect();
        self
    }

    fn locate(&self, place: &Place) -> String {
        let (x, y) = place.pixel;
        let name = self.names.get(place.picture).filter(|_| self.names.len() > 1);
        let name = name.map_or_else(String::new, |name| format!("{name}, "));
        format!("{name}pixel ({x}, {y}) in tile ({}, {})", x / 8, y / 8)
    }
}

impl fmt::Display for Misfit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let [name] = &self.names[..] {
            write!(f, "{name}: ")?;
        }
        write!(f, "{}", self.problem)?;
        let noted = self.places.iter().take_while(|place| !place.note.is_empty());
        for (number, place) in (1..).zip(noted.clone()) {
            write!(f, "\n  {number:2}. {}: {}", self.locate(place), place.note)?;
            if let Some(like) = &place.like {
                write!(f, " {}", self.locate(like))?;
            }
        }
        match self.places.len() - noted.count() {
            0 => {}
            1 => write!(f, "\n  and 1 more place")?,
            more => write!(f, "\n  and {more} more places")?,
        }
        self.fix.iter().try_for_each(|fix| write!(f, "\n  {fix}"))
    }
}

impl std::error::Error for Misfit {}
