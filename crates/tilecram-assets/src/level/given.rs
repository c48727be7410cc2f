//! The tileset that the user gives, for levels that name none.

use std::path::Path;

use super::format::Format;
use super::nexxt::Session;
use super::{Problem, Reader, Sheet, Tileset, gbm};
use crate::Size;

pub(super) enum Given {
    Tileset(Tileset),
    Session(Box<Session>),
}

impl Given {
    /// A picture is not read yet, since bare cells can do without it. Any other file sets the reader's cell.
    pub fn open(reader: &mut Reader, path: &Path, cell: Option<Size>) -> Result<Self, Problem> {
        let (given, tile) = if Format::of(path) == Format::Nexxt {
            (Self::Session(Session::read(reader, path)?.into()), Size::new(8, 8))
        } else if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("gbr")) {
            let (tileset, tile, _) = gbm::tileset(path, &reader.bytes(path)?, None)?;
            (Self::Tileset(tileset), tile)
        } else {
            return Ok(Self::Tileset(Tileset::of_sheet(Sheet::new(path, reader.cell))));
        };
        reader.cell = tile;
        cell.filter(|&cell| cell != tile)
            .map_or(Ok(given), |cell| Err(Problem::TileSize { tile, cell }))
    }

    pub fn for_pictures(&self) -> Result<&Tileset, Problem> {
        match self {
            Self::Tileset(tileset) => Ok(tileset),
            Self::Session(_) => Err(Problem::SessionForPicture),
        }
    }

    /// Makes it the tileset of every tile that has none. There must be one, unless it `is_used` already.
    pub fn illustrate(self, reader: &mut Reader, is_used: bool) -> Result<(), Problem> {
        if !is_used && !reader.levels().iter_mut().any(|level| level.bare_tiles().next().is_some())
        {
            return Err(Problem::NothingBare);
        }
        match self {
            Self::Session(session) => session.illustrate(reader, 0),
            Self::Tileset(tileset) => reader.illustrate(tileset, 0),
        }
    }
}
