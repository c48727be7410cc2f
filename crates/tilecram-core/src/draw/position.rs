//! Where things are drawn: on the screen, and in video memory.

use std::ops::Range;

use tilecram_asm::{Cpu, Image, Module, Placement, Program};
use tilecram_assets::Size;
use tilecram_gfx::{Format, Mode};
use tilecram_target::video::Background;
use tilecram_target::{Chip, Target};

use super::Error;
use crate::options::Usage;

/// The addresses that mean nothing special to any of the CPUs.
pub const ORDINARY_MEMORY: Range<usize> = 0x200..0xFF00;

/// Where `--draw` draws. Each field is the flag of the same name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct PositionOptions {
    /// The column and row of the top-left tile in the name table. Without it, the first that the display shows.
    pub at: Option<(u16, u16)>,
    pub tiles_at: Option<u16>,
    pub map_at: Option<u16>,
}

#[derive(Clone, Copy, Debug)]
pub struct Position {
    pub cpu: Cpu,
    pub background: Background,
    pub corner: (usize, usize),
}

impl PositionOptions {
    /// `depth` is the bits in a pixel, if they are not the machine's usual number.
    pub(crate) fn on(&self, target: Target, depth: Option<usize>) -> Result<Position, Usage> {
        let usage = |error: &dyn ToString| Usage(error.to_string());
        let mode = if target.video.chip == Chip::None { Mode::Bitmap } else { Mode::Tiles };
        let layout = Format::new(target, mode, depth).map_err(|error| usage(&error))?.layout;
        let background = Background::new(target, layout, self.tiles_at, self.map_at);
        Ok(Position {
            background: background.map_err(|error| usage(&error))?,
            cpu: target.processor()?.cpu,
            corner: self.at.map_or(target.video.corner, |(x, y)| (x.into(), y.into())),
        })
    }
}

impl Position {
    /// The tiles from the corner to the far edges.
    pub fn room(&self) -> Size {
        let Size { width, height } = self.background.size();
        Size::new(width.saturating_sub(self.corner.0), height.saturating_sub(self.corner.1))
    }

    /// Refuses `what` if it is more tiles than there is room for.
    pub fn check(
        &self,
        what: impl ToString,
        size: Size,
        remedy: &'static str,
    ) -> Result<(), Error> {
        let (room, target, at) = (self.room(), self.background.target, self.corner);
        if size.width > room.width || size.height > room.height {
            return Err(Error::TooLarge { what: what.to_string(), size, room, target, at, remedy });
        }
        Ok(())
    }

    /// `image` is `program` at its real address. If that is not known, or is in video memory, this is at a trial one.
    pub fn image_to_prove(&self, program: &Program, image: Option<&Image>) -> Result<Image, Error> {
        match image.filter(|image| self.overlap(image).is_none()) {
            Some(image) => Ok(image.clone()),
            None => Ok(program.link(&self.trial_placement(program))?),
        }
    }

    /// The first address at which an image or its variables are in video memory.
    pub fn overlap(&self, image: &Image) -> Option<usize> {
        let video = self.background.in_memory();
        let regions = image.with_companions().flat_map(|image| {
            [
                (usize::from(image.placement.org), image.bytes.len()),
                (image.placement.ram.into(), image.ram),
            ]
        });
        regions
            .filter_map(|(start, length)| {
                Some(start.max(video.start)).filter(|&at| at < video.end.min(start + length))
            })
            .next()
    }

    /// About an image that had to be proved at a trial address.
    pub fn warning(&self, image: Option<&Image>) -> Option<String> {
        self.overlap(image?).map(|address| Error::InVideoMemory(address).to_string())
    }

    /// The longer of the stretches of `memory` on either side of video memory.
    pub fn clear_of_video(&self, memory: Range<usize>) -> Range<usize> {
        let video = self.background.in_memory();
        let (below, above) =
            (memory.start..video.start.min(memory.end), video.end.max(memory.start)..memory.end);
        if below.len() > above.len() { below } else { above }
    }

    fn trial_placement(&self, program: &Program) -> Placement {
        let ram = self.clear_of_video(ORDINARY_MEMORY).start;
        Placement { org: (ram + program.ram()) as u16, ram: ram as u16, zp: self.cpu.usual_zp() }
    }

    /// The comment that opens the source of a loader, which `does` something in video memory.
    pub fn contract(&self, does: &str) -> Result<Module, Error> {
        let parameters = minijinja::context! { does, chip => self.background.chip };
        Ok(Module::render(self.cpu, include_str!("contract.asm"), parameters)?)
    }

    /// Whether the tiles and the map are at the machine's usual addresses.
    pub fn is_usual(&self) -> bool {
        let Background { target, layout, .. } = self.background;
        Background::new(target, layout, None, None).is_ok_and(|usual| usual == self.background)
    }

    /// The place of a tile that is so far from the corner.
    pub fn of(&self, (x, y): (usize, usize)) -> (usize, usize) {
        (self.corner.0 + x, self.corner.1 + y)
    }

    /// On the NES, each 2x2 tiles have one palette, and the corner may lie in the middle of those.
    pub fn splits_attributes(&self) -> bool {
        self.background.chip == Chip::Nes && (self.corner.0 | self.corner.1) & 1 == 1
    }

    /// Keeps a conversion to what can be drawn here. With `is_one_set`, every place must be able to show every tile.
    pub fn narrow(&self, options: &mut tilecram_gfx::Options, is_one_set: bool) {
        if !self.background.chip.holds_tiles() {
            (options.mode, options.base_tile) = (options.mode.or(Some(Mode::Bitmap)), 0);
            return;
        }
        options.mode = Some(Mode::Tiles);
        options.may_split = !is_one_set && self.is_usual();
        let most = self.background.most_tiles().saturating_sub(options.base_tile);
        if is_one_set || self.background.chip == Chip::Sms {
            options.max_tiles = Some(options.max_tiles.map_or(most, |asked| asked.min(most)));
        }
        if self.splits_attributes() {
            options.max_palettes = Some(1);
        }
    }
}
