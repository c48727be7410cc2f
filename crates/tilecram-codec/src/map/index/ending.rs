//! Lets the bytes after a stream serve as its last.

use crate::map::stage::Stream;

/// The most bytes that are ever dropped. One more would fit once in 256 times as often.
pub const REACH: usize = 3;

/// The fewest bytes, a multiple of `unit`, that decode as `stream` does when `following` comes next. Whatever comes
/// after `following` is unknown.
pub fn shortest(stream: &Stream, following: &[u8], unit: usize) -> Vec<u8> {
    let (low, length) = (&stream.bytes, stream.bytes.len());
    if let Some(high) = &stream.upto {
        for kept in (length.saturating_sub(REACH)..length).filter(|kept| kept % unit == 0) {
            for start in [&low[..kept], &high[..kept]] {
                let then = |unknown| {
                    start
                        .iter()
                        .chain(following)
                        .copied()
                        .chain(std::iter::repeat(unknown))
                        .take(length)
                };
                if then(0).ge(low.iter().copied()) && then(255).le(high.iter().copied()) {
                    return start.to_vec();
                }
            }
        }
    }
    let mut bytes = low.clone();
    bytes.resize(length.next_multiple_of(unit), 0);
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_byte_goes_only_if_the_next_can_stand_for_it() {
        let stream = Stream { bytes: vec![7, 0xC0], upto: Some(vec![8, 0x3F]), cell_costs: None };
        assert_eq!(shortest(&stream, &[0xC0], 1), [7]);
        assert_eq!(shortest(&stream, &[0x3F], 1), [8]);
        assert_eq!(shortest(&stream, &[0x80], 1), [7, 0xC0]);
        assert_eq!(shortest(&stream, &[], 1), [7, 0xC0]);
        assert_eq!(shortest(&stream, &[0xC0], 2), [7, 0xC0]);
    }
}
