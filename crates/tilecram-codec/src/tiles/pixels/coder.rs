//! A binary arithmetic coder that needs only 8-bit sums.
//!
//! Each context has a *probability* of yes, in 256ths, at first 128. The decoder starts with a *range* of 128, and the
//! stream's first byte as its *value*. For each decision it:
//!
//! 1. doubles both until the range is 128 or more, adding the stream's next bit to the value each time;
//! 2. takes *split* = range × probability / 256, rounded down;
//! 3. answers yes if the value is below that, and makes it the range; or else takes it from both;
//! 4. takes an eighth from the probability, rounded to nearest, and on yes adds 32.

use crate::tiles::decisions::Decisions;

const CONTEXTS: usize = 128;

pub struct Writer {
    probabilities: [u32; CONTEXTS],
    range: u32,
    /// The lowest number that gives the decisions so far, highest bit first.
    bits: Vec<u8>,
}

impl Default for Writer {
    fn default() -> Self {
        Self { probabilities: [128; CONTEXTS], range: 128, bits: vec![0; 8] }
    }
}

impl Decisions for Writer {
    fn put(&mut self, context: usize, yes: bool) {
        while self.range < 128 {
            self.range *= 2;
            self.bits.push(0);
        }
        let probability = &mut self.probabilities[context];
        let split = self.range * *probability / 256;
        *probability = *probability - (*probability + 4) / 8 + if yes { 32 } else { 0 };
        if yes {
            self.range = split;
            return;
        }
        self.range -= split;
        let mut carry = split;
        for bit in self.bits.iter_mut().rev() {
            carry += u32::from(*bit);
            (*bit, carry) = (carry as u8 & 1, carry / 2);
            if carry == 0 {
                break;
            }
        }
    }
}

impl Writer {
    pub fn finish(self) -> Vec<u8> {
        let byte =
            |bits: &[u8]| bits.iter().zip((0..8).rev()).map(|(bit, place)| bit << place).sum();
        self.bits.chunks(8).map(byte).collect()
    }
}
