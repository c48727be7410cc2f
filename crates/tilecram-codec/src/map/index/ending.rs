//! Lets the bytes after a stream serve as its last.

use crate::map::stage::Stream;

/// The most bytes that are ever dropped. One more would fit once in 256 times as often.
pub const REACH: usize = 3;

/// The fewest bytes, a multiple of `unit`, that decode as `stream` does when `following` comes next. Whatever comes
/// after `following` is unknown.
pub fn shortest(stream: &Stream, following: &[u8], unit: usize) -> Vec<u8> {
    let mut whole = stream.bytes.clone();
    whole.resize(whole.len().next_multiple_of(unit), 0);
    let streams = std::iter::once(stream).chain(&stream.alternatives);
    streams.filter_map(|stream| cut(stream, following, unit)).min_by_key(Vec::len).unwrap_or(whole)
}

fn cut(stream: &Stream, following: &[u8], unit: usize) -> Option<Vec<u8>> {
    let (low, high, length) = (&stream.bytes, stream.upto.as_ref()?, stream.bytes.len());
    let decodes = |start: &Vec<u8>| {
        let then = |unknown| {
            start.iter().chain(following).copied().chain(std::iter::repeat(unknown)).take(length)
        };
        then(0).ge(low.iter().copied()) && then(255).le(high.iter().copied())
    };
    let lengths = (length.saturating_sub(REACH)..length).filter(|kept| kept % unit == 0);
    let starts =
        lengths.flat_map(|kept| [Some(low[..kept].to_vec()), Stream::successor(&low[..kept])]);
    starts.flatten().find(decodes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_byte_goes_only_if_the_next_can_stand_for_it() {
        let stream =
            Stream { bytes: vec![7, 0xC0], upto: Some(vec![8, 0x3F]), ..Stream::default() };
        assert_eq!(shortest(&stream, &[0xC0], 1), [7]);
        assert_eq!(shortest(&stream, &[0x3F], 1), [8]);
        assert_eq!(shortest(&stream, &[0x80], 1), [7, 0xC0]);
        assert_eq!(shortest(&stream, &[], 1), [7, 0xC0]);
        assert_eq!(shortest(&stream, &[0xC0], 2), [7, 0xC0]);
        let alternatives = vec![Stream { upto: Some(vec![3, 0xFF]), ..vec![3, 0x70].into() }];
        assert_eq!(shortest(&Stream { alternatives, ..stream }, &[0x80], 1), [3]);
    }
}
