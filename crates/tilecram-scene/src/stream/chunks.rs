//! Cuts the packets into chunks, each of which fills the buffer once.

use super::FLAGS;
use crate::buffer::Buffer;

pub type Packet = Vec<u8>;

pub fn length(packets: &[Packet]) -> usize {
    packets.iter().map(Vec::len).sum()
}

/// With `shortest_last`, another chunk follows the last, which must then be at least that long.
pub fn cut(packets: &[Packet], buffer: Buffer, shortest_last: Option<usize>) -> Vec<Vec<u8>> {
    let (mut starts, mut filled) = (vec![0], 0);
    for (number, packet) in packets.iter().enumerate() {
        if filled + packet.len() > buffer.bytes {
            starts.push(number);
            filled = 0;
        }
        filled += packet.len();
    }
    let last = starts.last_mut().expect("a chunk");
    while length(&packets[*last..]) < shortest_last.unwrap_or(0) {
        *last -= 1;
    }
    starts.push(packets.len());
    let chunk = |bounds: &[usize]| {
        let mut bytes = packets[bounds[0]..bounds[1]].concat();
        if bounds[1] < packets.len() || shortest_last.is_some() {
            bytes[length(&packets[bounds[0]..bounds[1] - 1])] |= FLAGS.last_of_chunk;
        }
        bytes
    };
    starts.windows(2).map(chunk).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_chunk_of_a_loop_is_too_short_or_too_long() {
        let buffer = Buffer { bytes: 1700, is_for_loop: true };
        let lead = buffer.largest_packet();
        for size in [1, 7, lead / 2, lead - 1, lead] {
            for bytes in (1000..6000).step_by(97) {
                let packets = vec![vec![0; size]; usize::div_ceil(bytes, size)];
                let allowed = buffer.shortest_chunk(lead)..=buffer.bytes;
                let chunks = cut(&packets, buffer, Some(*allowed.start()));
                assert!(chunks.iter().all(|chunk| allowed.contains(&chunk.len())));
                assert_eq!(length(&chunks), length(&packets));
            }
        }
    }
}
