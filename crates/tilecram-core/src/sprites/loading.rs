//! `--sprites` with `--draw`: where the tiles and palettes of sprites go in video memory.

use tilecram_assets::text::listed_with;
use tilecram_codec::tiles::Planes;
use tilecram_gfx::{Component, Conversion, Mode};
use tilecram_target::video::background::{GAME_BOY_SPRITE_COLOURS, SECOND_BANK};
use tilecram_target::{Chip, Target};

use crate::draw::{self, Contents, Part, PositionOptions};
use crate::options::Usage;

/// Where the Master System usually has its name table, which the tiles must stop short of.
const SMS_NAMES: usize = 0x3800;
/// The colours of the background, which those of sprites follow on the NES and the Master System.
const BACKGROUND_COLOURS: usize = 16;

/// The address of tile 0.
pub fn address(position: &PositionOptions, target: Target, mode: Mode) -> Result<usize, Usage> {
    let places: &[usize] = match target.video.chip {
        // A tall sprite's own number chooses between the pattern tables.
        Chip::Nes if mode == Mode::TallSprites => &[0],
        Chip::Nes => &[0x1000, 0],
        Chip::Sms => &[0x2000, 0],
        Chip::Tms9918 => &[0x3800, 0x3000, 0x2800, 0x2000, 0x1800, 0x1000, 0x800, 0],
        Chip::Gb | Chip::Gbc => &[0x8000],
        Chip::Spectrum | Chip::Cpc => {
            return Err(Usage(format!(
                "{target} has no video memory for sprites, so leave out --draw; --compress packs them"
            )));
        }
        _ => {
            return Err(Usage(format!(
                "--draw is for {}",
                Target::names_of(|machine| machine.container.is_some())
            )));
        }
    };
    if position.at.is_some() || position.map_at.is_some() {
        return Err(Usage("--at and --map-at are for backgrounds, and not for --sprites".into()));
    }
    let address = position.tiles_at.map_or(places[0], usize::from);
    places.contains(&address).then_some(address).ok_or_else(|| {
        let places = listed_with("or", places.iter().map(|at| format!("${at:04X}")));
        Usage(format!("for {mode} on {target}, --tiles-at can be {places}"))
    })
}

/// Keeps a conversion to the tiles that have room at `address`.
pub fn narrow(options: &mut tilecram_gfx::Options, address: usize) {
    if options.target.video.chip == Chip::Sms {
        let most = ((SMS_NAMES - address) / 32).saturating_sub(options.base_tile);
        options.max_tiles = Some(options.max_tiles.map_or(most, |asked| asked.min(most)));
    }
}

pub fn contents(conversion: &Conversion, address: usize) -> Result<Contents, draw::Error> {
    let (format, description, data) =
        (&conversion.format, &conversion.description, conversion.components()?);
    let (chip, size, bits) = (format.chip, format.layout.tile_bytes(), format.layout.bits);
    let planes =
        Some(if chip == Chip::Nes { Planes::Separate(bits) } else { Planes::Interleaved(bits) });
    let place = |number: usize| match chip {
        Chip::Gbc => number / 256 * SECOND_BANK + address + number % 256 * size,
        _ => address + number * size,
    };
    let tiles = Vec::from_iter(
        (description.base_tile..).map(place).zip(data.get(Component::Tiles).chunks(size)),
    );
    let part = |(run, name): (&[(usize, &[u8])], &str)| Part {
        planes,
        ..Part::new(name, run[0].0, &Vec::from_iter(run.iter().flat_map(|tile| tile.1).copied()))
    };
    let parts =
        tiles.chunk_by(|a, b| a.0 + size == b.0).zip(["tiles", "tiles_2"]).map(part).collect();

    let palettes = data.get(Component::Pal);
    let offset = description.base_palette * format.colours.palette_bytes(format.palette_size());
    let colours = match chip {
        Chip::Gb | Chip::Gbc => vec![(GAME_BOY_SPRITE_COLOURS + offset, palettes.to_vec())],
        // The first entry never shows in a sprite, and is the backdrop's or the border's.
        Chip::Nes | Chip::Sms => {
            let [before, unseen] =
                [BACKGROUND_COLOURS, 1].map(|count| format.colours.palette_bytes(count));
            vec![(before + offset + unseen, palettes[unseen..].to_vec())]
        }
        _ => Vec::new(),
    };
    Ok(Contents { parts, colours, is_in_tiles: false })
}
