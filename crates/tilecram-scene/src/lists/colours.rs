//! Changes to the palettes.

use super::List;
use crate::console::Console;
use crate::screen::{Colour, SHADES, UNSEEN};

const CYCLES_PER_ITEM: u32 = 24;
const CYCLES_PER_COLOUR: u32 = 12;
const ADVANCING: u8 = 0x80;

/// Brings `held` up to date with the entries of `wanted` that matter.
pub fn changes(held: &mut [Colour; 64], wanted: &[Colour; 64], console: Console) -> List {
    let differs = |&entry: &usize| wanted[entry] != UNSEEN && wanted[entry] != held[entry];
    let changed: Vec<_> = (0..held.len()).filter(differs).collect();
    changed.iter().for_each(|&entry| held[entry] = wanted[entry]);
    if changed.is_empty() {
        List::default()
    } else if console.has_colour() {
        colour_runs(held, &changed)
    } else {
        shade_registers(held, console)
    }
}

/// A run takes in a gap of one colour, which costs what a new run would, and less time.
fn colour_runs(held: &[Colour; 64], changed: &[usize]) -> List {
    let mut list = List::default();
    for run in changed.chunk_by(|a, b| b - a <= 2 && a / 32 == b / 32) {
        let colours = &held[run[0]..=run[run.len() - 1]];
        list.bytes.extend([colours.len() as u8, ADVANCING | (2 * run[0] as u8)]);
        list.bytes.extend(colours.iter().flat_map(|colour| (colour & !UNSEEN).to_le_bytes()));
        list.cycles += CYCLES_PER_ITEM + CYCLES_PER_COLOUR * colours.len() as u32;
    }
    list.ended()
}

/// BGP, OBP0 and OBP1, less those reserved.
fn shade_registers(held: &[Colour; 64], console: Console) -> List {
    let shade = |colour| SHADES.iter().position(|shade| shade == colour).unwrap_or(0) as u8;
    let register =
        |first: usize| held[first..][..4].iter().rfold(0, |bits, colour| bits << 2 | shade(colour));
    let bytes = [0, 32, 36].map(register)[..=console.sprite_palettes()].to_vec();
    List { bytes, cycles: CYCLES_PER_ITEM }
}
