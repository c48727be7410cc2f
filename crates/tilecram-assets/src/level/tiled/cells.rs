//! Tile layers: whole ones, and the chunks of infinite maps.

use super::document::Layer;
use super::gids;
use super::tilesets::Tilesets;
use crate::level::limits::MAX_CELLS;
use crate::level::{Problem, Reader, Tile};
use crate::{Grid, Size};

pub fn whole(
    reader: &mut Reader,
    layer: &Layer,
    tilesets: &Tilesets,
) -> Result<Grid<Option<Tile>>, Problem> {
    let size = Size::new(layer.width as usize, layer.height as usize);
    reader.reserve(size)?;
    let gids = gids::unpack(layer.data.as_ref().ok_or(Problem::NoCells)?, layer, size)?;
    let tile = |gid| Ok(tilesets.find(gid)?.map(|(tile, _)| tile));
    Ok(Grid::new(size, gids.into_iter().map(tile).collect::<Result<_, Problem>>()?))
}

/// The rectangle that an infinite map's painted cells lie in.
#[derive(Clone, Copy)]
pub struct Extent {
    pub from: (i64, i64),
    to: (i64, i64),
}

impl Extent {
    /// Widens `extent` to hold a layer's painted cells.
    pub fn cover(extent: &mut Option<Self>, layer: &Layer) -> Result<(), Problem> {
        each_painted(layer, |x, y, _| {
            let Self { from, to } = extent.get_or_insert(Self { from: (x, y), to: (x, y) });
            (*from, *to) = ((from.0.min(x), from.1.min(y)), (to.0.max(x), to.1.max(y)));
            Ok(())
        })
    }

    /// A layer's cells within this extent, which covers it.
    pub fn cells(
        self,
        reader: &mut Reader,
        layer: &Layer,
        tilesets: &Tilesets,
    ) -> Result<Grid<Option<Tile>>, Problem> {
        let Self { from, to } = self;
        let span = |from: i64, to: i64| usize::try_from(to - from + 1).unwrap_or(usize::MAX);
        let size = Size::new(span(from.0, to.0), span(from.1, to.1));
        reader.reserve(size).map_err(|_| Problem::ChunksFarApart { from, to })?;
        let mut cells = Grid::filled(size, None);
        each_painted(layer, |x, y, gid| {
            let at = ((x - from.0) as usize, (y - from.1) as usize);
            cells[at] = tilesets.find(gid)?.map(|(tile, _)| tile);
            Ok(())
        })?;
        Ok(cells)
    }
}

/// The cells that a layer's chunks claim to hold.
pub fn in_chunks(layer: &Layer) -> usize {
    let areas = layer.chunks.iter().flatten().map(|chunk| chunk.size().area());
    areas.fold(0, usize::saturating_add)
}

/// The caller has held [`in_chunks`] to [`MAX_CELLS`].
fn each_painted(
    layer: &Layer,
    mut visit: impl FnMut(i64, i64, u32) -> Result<(), Problem>,
) -> Result<(), Problem> {
    debug_assert!(in_chunks(layer) <= MAX_CELLS);
    for chunk in layer.chunks.iter().flatten() {
        let gids = gids::unpack(&chunk.data, layer, chunk.size())?;
        for (gid, (x, y)) in gids.into_iter().zip(chunk.size().positions()) {
            if gid != 0 {
                visit(i64::from(chunk.x) + x as i64, i64::from(chunk.y) + y as i64, gid)?;
            }
        }
    }
    Ok(())
}
