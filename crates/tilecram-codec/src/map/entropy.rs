//! Logarithms in whole numbers, since a host's floating-point library may round differently from another's.

use std::sync::LazyLock;

/// Fine costs count this many units to the bit. A long run of near-certain cells adds up from very small ones.
pub const FINE_BIT: i64 = 1 << 16;

const TABLE_BITS: u32 = 12;

static TABLE: LazyLock<Vec<u32>> =
    LazyLock::new(|| (0..=1 << TABLE_BITS).map(|n| by_squaring(n.max(1))).collect());

/// Each squaring of the mantissa yields one more binary place.
fn by_squaring(n: u64) -> u32 {
    let mut mantissa = n << (31 - n.ilog2());
    (0..FINE_BIT.ilog2()).fold(n.ilog2(), |log, _| {
        mantissa = (mantissa * mantissa) >> 31;
        let carry = (mantissa >> 32) as u32;
        mantissa >>= carry;
        log << 1 | carry
    })
}

/// In [`FINE_BIT`]s. The logarithm of 0 is taken as 0.
pub fn log2(n: u64) -> i64 {
    let table = &*TABLE;
    let shift = (n | 1).ilog2().saturating_sub(TABLE_BITS - 1);
    let (top, rest) = ((n >> shift) as usize, (n & ((1 << shift) - 1)) as i64);
    let (below, above) = (i64::from(table[top]), i64::from(table[top + 1]));
    i64::from(shift) * FINE_BIT + below + (((above - below) * rest) >> shift)
}

/// What an ideal coder spends on symbols that occur so many times each, in [`FINE_BIT`]s.
pub fn entropy(counts: impl IntoIterator<Item = u64>) -> i64 {
    let (total, sum) =
        counts.into_iter().fold((0, 0), |(total, sum), n| (total + n, sum + n as i64 * log2(n)));
    total as i64 * log2(total) - sum
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn logarithms_are_right_to_a_few_units() {
        for n in [1, 2, 3, 10, 255, 4095, 4096, 4097, 100_001, 1 << 40] {
            assert!((log2(n) as f64 - (n as f64).log2() * FINE_BIT as f64).abs() < 3.0, "{n}");
        }
        assert_eq!(entropy([2, 1, 1]), 6 * FINE_BIT);
    }
}
