//! Changes to a table of four-byte entries, which is how both sprites and bands are stored.
//!
//! Each item says which bytes change, in how many entries, and by how much. So the pieces of one figure move together,
//! and steady motion gives the same bytes frame after frame.

use super::List;
use crate::plan::Entry;

const LONGEST_ITEM: usize = 15;
const CYCLES_PER_ITEM: u32 = 10;
const CYCLES_PER_ENTRY: u32 = 40;
const CYCLES_PER_CHANGE: u32 = 7;

pub fn changes(old: &[Entry], new: &[Entry]) -> List {
    let difference = |(old, new): (&Entry, &Entry)| -> Entry {
        std::array::from_fn(|field| new[field].wrapping_sub(old[field]))
    };
    let mut amounts: Vec<_> = old.iter().zip(new).map(difference).collect();
    while amounts.pop_if(|amount| *amount == [0; 4]).is_some() {}
    let mut list = List::default();
    for item in amounts.chunk_by(|a, b| a == b).flat_map(|same| same.chunks(LONGEST_ITEM)) {
        let mask = item[0].iter().fold(0, |mask, &amount| mask << 1 | u8::from(amount != 0));
        list.bytes.push(mask << 4 | item.len() as u8);
        list.bytes.extend(item[0].iter().filter(|&&amount| amount != 0));
        let each = CYCLES_PER_ENTRY + CYCLES_PER_CHANGE * mask.count_ones();
        list.cycles += CYCLES_PER_ITEM + each * item.len() as u32;
    }
    list.ended()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pieces_that_move_together_share_an_item() {
        let old = [[9, 9, 9, 9], [16, 8, 0, 0], [16, 16, 2, 0], [1, 2, 3, 4]];
        let new = [[9, 9, 9, 9], [15, 10, 0, 0], [15, 18, 2, 0], [1, 2, 3, 4]];
        assert_eq!(changes(&old, &new).bytes, [0x01, 0xC2, 0xFF, 2, 0]);
        assert!(changes(&old, &old).bytes.is_empty());
    }
}
