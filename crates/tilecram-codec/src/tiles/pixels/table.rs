//! A second model for the same coder, so that one decoder unpacks both a picture's tiles and its name table.
//!
//! The coder's stream follows a byte of 128 + twice the width. A stream of tiles never starts with one so high. Each row
//! starts with a decision, in context 64: has the stream ended. Of each byte the decoder asks whether it is the one
//! above, the one to the left, or *new*, until it hears yes. New is 0 at first, and then one more than the last byte
//! that was at least as high. A byte's *kind* is the number of noes, and the context is 16 × the kind above + 4 × the
//! kind to the left + the noes so far. Outside the table, bytes are 128 and kinds are 0.
//!
//! After three noes come the byte's bits from the highest down, in contexts 67 to 74, with yes for 0.

use super::coder::Writer;
use crate::tiles::decisions::Decisions;

/// From one row to the next in video memory, and so the most bytes in one.
pub const PITCH: usize = 32;
const ENDED: usize = 64;
const BITS: usize = 67;
const OUTSIDE: (u8, usize) = (128, 0);

/// `data` is whole rows.
pub fn stream(data: &[u8], width: usize) -> Vec<u8> {
    let (mut out, mut row_above, mut new) = (Writer::default(), [OUTSIDE; PITCH], 0);
    for row in data.chunks(width) {
        out.put(ENDED, false);
        let mut left = OUTSIDE;
        for (&byte, above) in row.iter().zip(&mut row_above) {
            let kind = [above.0, left.0, new].iter().take_while(|&&guess| guess != byte).count();
            (0..=kind.min(2))
                .for_each(|noes| out.put(16 * above.1 + 4 * left.1 + noes, noes == kind));
            if kind == 3 {
                (0..8).for_each(|bit| out.put(BITS + bit, byte << bit < 0x80));
            }
            if byte >= new {
                new = byte.wrapping_add(1);
            }
            left = (byte, kind);
            *above = left;
        }
    }
    out.put(ENDED, true);
    [vec![128 + 2 * width as u8], out.finish()].concat()
}

#[cfg(test)]
mod tests {
    use tilecram_asm::Cpu;
    use tilecram_target::Target;

    use super::*;
    use crate::block::{self, Job};
    use crate::{Access, Budget};

    #[test]
    fn both_decoders_take_noise_flat_rows_and_numbers_that_wrap() {
        let mut rng = fastrand::Rng::with_seed(1);
        let noise = [255, 3].map(|most| Vec::from_iter((0..1024).map(|_| rng.u8(..=most))));
        let counting = Vec::from_iter((0..=255).cycle().take(1024));
        let port = Access::Vram(Target::Nes.video.port.unwrap());
        for data in noise.into_iter().chain([vec![128; PITCH], counting]) {
            for (cpu, access) in [(Cpu::Sm83, Access::Whole), (Cpu::Mos6502, port)] {
                let job = Job { access, ..Job::new(&data, cpu) };
                let draft = super::super::table_draft(&job, PITCH).unwrap().unwrap();
                block::choose(&job, vec![draft], Budget::default()).unwrap();
            }
        }
    }
}
