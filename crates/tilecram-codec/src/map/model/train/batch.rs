//! Sixty-four samples at a time, a bit of a word each, so that one trip down the list counts them all.

use super::condition::{Source, Test};
use super::samples::{FEATURES, Sample};

pub const BATCH: usize = 64;

/// A bit for each sample of a batch.
pub type Cells = u64;

/// A byte for each sample, as a word for each bit of those bytes.
#[derive(Clone, Copy, Default)]
pub struct Bytes([Cells; 8]);

impl Bytes {
    fn all(value: u8) -> Self {
        Self(std::array::from_fn(|bit| Cells::from(value >> bit & 1).wrapping_neg()))
    }

    fn gather(bytes: &[u8; BATCH]) -> Self {
        let mut planes = [0; 8];
        for (group, &eight) in bytes.as_chunks().0.iter().enumerate() {
            for (bit, plane) in planes.iter_mut().enumerate() {
                // The product lines up the lowest bits of eight bytes in its top byte.
                let lowest = u64::from_le_bytes(eight) >> bit & 0x0101_0101_0101_0101;
                *plane |= lowest.wrapping_mul(0x0102_0408_1020_4080) >> 56 << (8 * group);
            }
        }
        Self(planes)
    }

    fn equal(&self, other: &Self) -> Cells {
        !(0..8).fold(0, |differ, bit| differ | (self.0[bit] ^ other.0[bit]))
    }

    fn at_least(&self, least: &Self) -> Cells {
        (0..8).fold(!0, |so_far, bit| {
            let (own, other) = (self.0[bit], !least.0[bit]);
            (own & other) | (so_far & (own | other))
        })
    }
}

/// The value that each sample's last decision rejected.
#[derive(Clone, Copy, Default)]
pub struct Rejected {
    values: Bytes,
    any: Cells,
}

impl Rejected {
    /// Rejects `guess` for these cells. Returns those for which that takes a decision.
    pub fn reject(&mut self, guess: &Bytes, cells: Cells) -> Cells {
        let again = self.values.equal(guess) & self.any;
        (0..8).for_each(|bit| self.values.0[bit] ^= (self.values.0[bit] ^ guess.0[bit]) & cells);
        self.any |= cells;
        cells & !again
    }

    /// Over 255 until a guess has been rejected.
    pub fn of(&self, cell: u32) -> u16 {
        let planes = self.values.0.into_iter().chain([!self.any]);
        planes.rev().fold(0, |value, plane| value << 1 | (plane >> cell & 1) as u16)
    }
}

pub struct Batch {
    features: [Bytes; FEATURES],
    tiles: Bytes,
}

impl Batch {
    pub fn new(samples: &[Sample]) -> Self {
        let gather = |byte: &dyn Fn(&Sample) -> u8| {
            let mut bytes = [0; BATCH];
            bytes.iter_mut().zip(samples).for_each(|(place, sample)| *place = byte(sample));
            Bytes::gather(&bytes)
        };
        let features = std::array::from_fn(|feature| gather(&|sample| sample.value(feature as u8)));
        Self { features, tiles: gather(&|sample| sample.tile) }
    }

    pub fn values(&self, source: Source) -> Bytes {
        if source.is_constant() {
            Bytes::all(source.constant)
        } else {
            self.features[usize::from(source.feature) % FEATURES]
        }
    }

    pub fn matches(&self, guess: &Bytes) -> Cells {
        self.tiles.equal(guess)
    }

    pub fn passes(&self, test: Test) -> Cells {
        let (subject, object) =
            (&self.features[usize::from(test.subject) % FEATURES], self.values(test.object));
        if test.span == 0 { subject.equal(&object) } else { subject.at_least(&object) }
    }
}

/// The place in its batch of each of these cells.
pub fn each(mut cells: Cells) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let cell = (cells != 0).then(|| cells.trailing_zeros());
        cells &= cells.wrapping_sub(1);
        cell
    })
}

/// A batch part of the way through the list.
pub struct ActiveBatch {
    pub batch: Batch,
    /// The cells that have come to the place that is being edited.
    pub here: Cells,
    pub rejected: Rejected,
}

impl ActiveBatch {
    pub fn new(samples: &[Sample]) -> Self {
        let here = !0 >> (BATCH - samples.len());
        Self { batch: Batch::new(samples), here, rejected: Rejected::default() }
    }
}
