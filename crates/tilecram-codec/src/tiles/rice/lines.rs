//! The model for a screen of one bit a pixel, or for its colours. Each tile is 8 bytes, and 32 tiles make a row.
//!
//! A tile starts with one decision: has the stream ended. Of each byte the decoder asks "is it the one above?" and
//! then "is it the one to the left?", which makes its *kind* 1, 2 or else 3. Outside the data, bytes and kinds are 0.
//! The first context is 64 + 8 × the kind above in this tile, + 4 if the kind to the left is under 2, + 2 if the byte
//! to the left is 0. The second is one more.
//!
//! A byte of kind 3 follows as 8 decisions. The context's low bits are the two pixels to the left. Over them are the four
//! pixels above, from two to the left to one to the right, which wrap round within their byte.

use super::coder::Writer;
use crate::tiles::decisions::Decisions;

pub const CONTEXTS: usize = 97;
pub const ENDED: usize = 96;
pub const TILE_BYTES: usize = 8;
const ROW_BYTES: usize = 32 * TILE_BYTES;

/// `data` is whole tiles.
pub fn stream(data: &[u8]) -> Vec<u8> {
    let (mut out, mut kinds) = (Writer::new(CONTEXTS), Vec::new());
    for (at, &byte) in data.iter().enumerate() {
        let back = |bytes: &[u8], distance| at.checked_sub(distance).map_or(0, |from| bytes[from]);
        let (above, kind_above) = if at % TILE_BYTES == 0 {
            out.put(ENDED, false);
            (back(data, ROW_BYTES - TILE_BYTES + 1), 0)
        } else {
            (back(data, 1), back(&kinds, 1))
        };
        let (left, kind_left) = (back(data, TILE_BYTES), back(&kinds, TILE_BYTES));
        let context = usize::from(
            64 + 8 * kind_above + 4 * u8::from(kind_left < 2) + 2 * u8::from(left == 0),
        );
        out.put(context, byte == above);
        if byte == above {
            kinds.push(1);
            continue;
        }
        out.put(context + 1, byte == left);
        kinds.push(if byte == left { 2 } else { 3 });
        for x in (0..8).filter(|_| byte != left) {
            let so_far = u16::from_be_bytes([left, byte]) >> (7 - x);
            let context = above.rotate_left(4 + x) & 0b11_1100 | (so_far >> 1) as u8 & 0b11;
            out.put(context.into(), so_far & 1 != 0);
        }
    }
    out.put(ENDED, true);
    out.finish()
}
