//! `gfx --compress`: the tiles as a stream, with their decoder.

use tilecram_codec::Access;
use tilecram_codec::block::{self, Found, Job};
use tilecram_codec::tiles::{self, Planes, Tiles};
use tilecram_gfx::{Component, Conversion};

use tilecram_target::Chip;

use super::{Error, PackOptions};
use crate::options::Usage;

/// Finds the ways to pack the tiles, and renumbers them as the chosen one needs.
pub fn pack(
    conversion: &mut Conversion,
    options: &PackOptions,
    access: Access,
) -> Result<Found, Error> {
    let (format, data) = (conversion.format, conversion.components()?);
    let job = Job {
        access,
        effort: options.search.effort,
        ..Job::new(data.get(Component::Tiles), format.target.processor().map_err(Usage::from)?.cpu)
    };
    if !format.mode.has_tiles() {
        return Ok(block::search(job, options.codec, options.search.budget(format.target)?)?);
    }
    let planes = match format.chip {
        Chip::Nes => Planes::Separate(format.layout.bits),
        _ => Planes::Interleaved(format.layout.bits),
    };
    let is_free = conversion.can_reorder() && !options.keep_order;
    let tiles = Tiles { planes, free: 0..if is_free { usize::MAX } else { 0 } };
    let found = tiles::search(job, tiles, options.codec, options.search.budget(format.target)?)?;
    if is_free {
        let order = &found.best().order;
        conversion.reorder(order);
        let old = Vec::from_iter(job.data.chunks(planes.tile_bytes()));
        let unpacked = order.iter().flat_map(|&tile| old[tile]);
        if !unpacked.eq(conversion.components()?.get(Component::Tiles)) {
            return Err(Error::WrongOrder);
        }
    }
    Ok(found)
}
