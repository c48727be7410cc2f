//! The shortest stream in a format whose commands are whole bytes: a header with a count, then literals or an operand.
//!
//! Less data never packs longer in these formats. So of the counts that cost the same, only the largest need be tried.

use std::collections::VecDeque;

/// A size of header.
#[derive(Clone, Copy)]
pub(in crate::stream) struct Header {
    pub bytes: usize,
    pub largest_count: usize,
}

/// A command that could write `count` bytes from some position, or any fewer.
#[derive(Clone, Copy)]
pub(in crate::stream) struct Offer<K> {
    pub kind: K,
    pub count: usize,
    pub operand_bytes: usize,
}

#[derive(Clone, Copy)]
pub(in crate::stream) struct Command<K> {
    /// Nothing for literals.
    pub kind: Option<K>,
    pub at: usize,
    pub count: usize,
}

/// `offers` is asked about each position in turn, from the last. Literals win a tie.
pub(in crate::stream) fn cheapest<K: Copy, const N: usize>(
    length: usize,
    headers: &[Header],
    mut offers: impl FnMut(usize) -> [Offer<K>; N],
) -> impl Iterator<Item = Command<K>> {
    let (mut bytes_from, mut best) = (vec![0; length + 1], vec![(None, 0); length]);
    // For each header, where literals could end, with the stream's length if they had begun at 0. The cheapest is first.
    let mut all_ends = vec![VecDeque::<(usize, usize)>::new(); headers.len()];
    for at in (0..length).rev() {
        let (offers, one_literal) = (offers(at), at + 1 + bytes_from[at + 1]);
        bytes_from[at] = usize::MAX;
        for (header, ends) in headers.iter().zip(&mut all_ends) {
            while ends.pop_back_if(|&mut (_, other)| other > one_literal).is_some() {}
            ends.push_back((at + 1, one_literal));
            ends.pop_front_if(|&mut (end, _)| end > at + header.largest_count);
            let (end, bytes) = ends[0];
            let mut least = (bytes - at, None, end - at);
            for offer in offers.iter().filter(|offer| offer.count > 0) {
                let count = offer.count.min(header.largest_count);
                let bytes = offer.operand_bytes + bytes_from[at + count];
                if bytes < least.0 {
                    least = (bytes, Some(offer.kind), count);
                }
            }
            if header.bytes + least.0 < bytes_from[at] {
                (bytes_from[at], best[at]) = (header.bytes + least.0, (least.1, least.2));
            }
        }
    }
    let command = move |at| best.get(at).map(|&(kind, count)| Command { kind, at, count });
    std::iter::successors(command(0), move |last| command(last.at + last.count))
}

/// For the formats that have only literals and runs of one byte. A run is never of one, since a literal costs no more.
pub(in crate::stream) fn runs_and_literals(
    data: &[u8],
    largest_count: usize,
    header: impl Fn(Command<()>) -> u8,
) -> Vec<u8> {
    let (mut out, mut run) = (Vec::new(), 0);
    let offers = |at: usize| {
        run = if data.get(at + 1) == Some(&data[at]) { run + 1 } else { 1 };
        [Offer { kind: (), count: run, operand_bytes: 1 }]
    };
    for command in cheapest(data.len(), &[Header { bytes: 1, largest_count }], offers) {
        out.push(header(command));
        out.extend(&data[command.at..][..command.kind.map_or(command.count, |()| 1)]);
    }
    out
}
