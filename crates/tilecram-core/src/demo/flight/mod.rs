//! The demo of `map --scroll`, which flies the real camera over the levels with the pad.

use serde::Serialize;
use tilecram_asm::{Module, Program};
use tilecram_codec::templates;
use tilecram_target::Chip;

use super::{Demo, Error};
use crate::draw::Tileset;

/// In an iNES header: the byte, and its bit that puts the name tables side by side.
const VERTICAL_MIRRORING: (usize, u8) = (6, 1);

#[derive(Serialize)]
struct Parameters {
    chip: Chip,
    sprites: bool,
    tall: bool,
    /// Where the tiles are in video memory.
    tiles: usize,
    /// From cells to pixels, along x and y.
    shift: [u32; 2],
}

/// `map` has the decoder, the tileset's routines and the camera.
pub fn of_levels(map: &Module, tileset: &Tileset) -> Result<Demo, Error> {
    let (cpu, background, cell) = (tileset.position.cpu, tileset.position.background, tileset.cell);
    let (container, chip) = (super::container(background.target)?, background.chip);
    let shift = [cell.width, cell.height].map(|tiles| (8 * tiles).ilog2());
    let parameters =
        Parameters { chip, sprites: false, tall: false, tiles: background.tiles, shift };
    let module = Module::from_iter([
        &Module::render(cpu, container.driver, &parameters)?,
        &Module::parse(cpu, include_str!("../keys/actions.asm"))?,
        &Module::parse(cpu, &templates!(shared).render(cpu, &parameters)?)?,
        &map.scoped("map"),
    ]);
    let mut bytes = container.file(&Program::new(cpu, &module)?)?;
    if chip == Chip::Nes {
        bytes[VERTICAL_MIRRORING.0] |= VERTICAL_MIRRORING.1;
    }
    Ok(Demo::new(bytes, container.ending))
}
