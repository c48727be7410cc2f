//! Cells packed into bits, as a transform for another coder to follow.

use serde::{Deserialize, Serialize};
use tilecram_asm::byte_lines;
use tilecram_assets::{Grid, Size};

use crate::map::screens::tiles_by_use;
use crate::map::stage::{Spec, Transform};
use crate::{Routine, templates};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Packing {
    bits: usize,
    /// The tile for each code, unless the codes are the tile ids.
    table: Option<Vec<u8>>,
}

impl Packing {
    /// The least depth that holds every tile, and the next that divides a byte, where repeats stay aligned.
    pub fn options(screens: &[Grid]) -> Vec<Self> {
        let tiles = tiles_by_use(screens);
        let least = tiles.len().next_power_of_two().ilog2().max(1) as usize;
        let mut depths = vec![least, least.next_power_of_two()];
        depths.dedup();
        let packing = |bits: usize| Self {
            bits,
            table: tiles.iter().any(|&tile| tile >> bits > 0).then(|| tiles.clone()),
        };
        depths.into_iter().filter(|&bits| bits < 8).map(packing).collect()
    }

    pub fn divides_bytes(&self) -> bool {
        self.bits.is_power_of_two()
    }
}

impl Transform for Packing {
    fn name(&self) -> String {
        super::NAME.into()
    }

    fn reduced(&self, size: Size) -> Size {
        Size::new((size.area() * self.bits).div_ceil(8), 1)
    }

    fn apply(&self, screens: &[Grid]) -> Option<Vec<Grid>> {
        let codes = codes(self.bits, self.table.as_deref());
        let packed = |screen: &Grid| {
            let codes = screen
                .cells()
                .iter()
                .map(|&tile| codes[usize::from(tile)])
                .collect::<Option<Vec<_>>>()?;
            Some(Grid::new(self.reduced(screen.size()), pack(codes, self.bits)))
        };
        screens.iter().map(packed).collect()
    }

    fn restore(&self, reduced: &Grid, size: Size) -> Option<Grid> {
        unpack(reduced.cells(), self.bits, self.table.as_deref(), size)
    }

    fn distribute_costs(&self, costs: &Grid<u32>, size: Size) -> Grid<u32> {
        Grid::from_fn(size, |x, y| {
            costs.cells()[(y * size.width + x) * self.bits / 8] * self.bits as u32 / 8
        })
    }

    fn routine(&self, spec: Spec) -> Result<Routine, tilecram_asm::Error> {
        routine(spec, self.bits, self.table.as_deref(), false, false)
    }
}

/// Each tile's code, if it has one.
pub(super) fn codes(bits: usize, table: Option<&[u8]>) -> [Option<u8>; 256] {
    let mut codes = [None; 256];
    for code in 0..1u8 << bits {
        if let Some(&tile) = table.map_or(Some(&code), |tiles| tiles.get(usize::from(code))) {
            codes[usize::from(tile)] = Some(code);
        }
    }
    codes
}

pub(super) fn pack(codes: impl IntoIterator<Item = u8>, bits: usize) -> Vec<u8> {
    let (mut bytes, mut pending, mut count) = (Vec::new(), 0u32, 0);
    for code in codes {
        pending = pending << bits | u32::from(code);
        count += bits;
        if count >= 8 {
            count -= 8;
            bytes.push((pending >> count) as u8);
        }
    }
    bytes.extend((count > 0).then_some((pending << (8 - count)) as u8));
    bytes
}

pub(super) fn unpack(bytes: &[u8], bits: usize, table: Option<&[u8]>, size: Size) -> Option<Grid> {
    let cells = (0..size.area()).map(|cell| {
        let mut places = cell * bits..(cell + 1) * bits;
        let code = places
            .try_fold(0, |code, bit| Some(code << 1 | bytes.get(bit / 8)? >> (7 - bit % 8) & 1))?;
        table.map_or(Some(code), |tiles| tiles.get(usize::from(code)).copied())
    });
    Some(Grid::new(size, cells.collect::<Option<_>>()?))
}

pub(super) fn routine(
    spec: Spec,
    bits: usize,
    shared: Option<&[u8]>,
    per_screen: bool,
    patches: bool,
) -> Result<Routine, tilecram_asm::Error> {
    #[derive(Serialize)]
    struct Parameters {
        bits: usize,
        /// Two cells a turn, taken without shifting bit by bit.
        nibbles: bool,
        turns: usize,
        table: Option<String>,
        per_screen: bool,
        patches: bool,
    }
    let nibbles = bits == 4 && spec.size.area().is_multiple_of(2);
    let turns = spec.size.area() >> usize::from(nibbles);
    let parameters =
        Parameters { bits, nibbles, turns, table: shared.map(byte_lines), per_screen, patches };
    Ok(Routine {
        name: "bits".into(),
        text: templates!(shared).render(spec.cpu, parameters)?,
        takes_length: false,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_run_across_bytes_highest_bit_first() {
        assert_eq!(pack([1, 2, 7], 3), [0b0010_1011, 0b1000_0000]);
        assert_eq!(
            unpack(&[0b0010_1011, 0b1000_0000], 3, None, Size::new(3, 1)).unwrap().cells(),
            [1, 2, 7]
        );
    }
}
