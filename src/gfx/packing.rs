//! `gfx --compress`: the tiles as a stream, with their decoder.

use anyhow::ensure;
use tilecram_codec::block::{self, Found, Job};
use tilecram_codec::stream::Format;
use tilecram_codec::tiles::{self, Planes, Tiles};
use tilecram_gfx::{Conversion, Machine, Mode, Part};

use super::Args;
use crate::flags::{Destination, SearchFlags, Usage};
use crate::target::Target;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Packing")]
pub struct PackFlags {
    /// In the source, pack the tiles and add their decoder, for the least total
    #[arg(long)]
    pub compress: bool,

    /// Force a format, such as zx0 or rle-flag [default: search]
    #[arg(long, value_name = "FORMAT", requires = "compress")]
    pub codec: Option<Format>,

    /// Leave tiles in the order that they are first seen, though another would pack smaller
    #[arg(long, requires = "compress")]
    pub keep_order: bool,

    /// Where the decoder writes; vram is the video port of nes, msx or sms
    #[arg(
        long,
        value_name = "WHERE",
        ignore_case = true,
        default_value = "memory",
        requires = "compress"
    )]
    pub to: Destination,

    #[command(flatten)]
    pub search: SearchFlags,
}

impl PackFlags {
    /// Refuses what cannot be met, before the slow work.
    pub fn check(&self, target: Target) -> Result<(), Usage> {
        if self.compress {
            target.processor()?;
            self.to.port(target)?;
        } else if self.search.budget() != Default::default() {
            return Err(Usage("the budgets are a decoder's, so they need --compress".into()));
        }
        Ok(())
    }
}

/// Finds the ways to pack the tiles, and renumbers them as the chosen one needs.
pub fn pack(conversion: &mut Conversion, args: &Args, target: Target) -> anyhow::Result<Found> {
    let (flags, format, files) = (&args.packing, conversion.format, conversion.files()?);
    let job = Job {
        port: flags.to.port(target)?,
        effort: flags.search.effort,
        ..Job::new(files.get(Part::Tiles), target.processor()?.cpu)
    };
    if !format.mode.has_tiles() {
        return Ok(block::search(job, flags.codec, flags.search.budget())?);
    }
    let planes = match format.machine {
        Machine::Nes => Planes::Separate(format.layout.bits),
        _ => Planes::Interleaved(format.layout.bits),
    };
    // The halves of a tall sprite must stay together.
    let is_free = conversion.can_reorder() && format.mode != Mode::TallSprites && !flags.keep_order;
    let tiles = Tiles { planes, free: 0..if is_free { usize::MAX } else { 0 } };
    let found = tiles::search(job, tiles, flags.codec, flags.search.budget())?;
    if is_free {
        let order = &found.best().order;
        conversion.reorder(order);
        let old = Vec::from_iter(job.data.chunks(planes.tile_bytes()));
        let unpacked = order.iter().flat_map(|&tile| old[tile]);
        ensure!(
            unpacked.eq(conversion.files()?.get(Part::Tiles)),
            "the decoder's tiles are not those that the maps name, which is a bug in tilecram"
        );
    }
    Ok(found)
}
