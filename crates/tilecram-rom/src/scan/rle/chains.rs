//! The best chain of packets from each offset, in one pass backwards.

use super::packet::{Grammar, Packet};

/// A packer would have made a run of this many equal units.
const RUN: usize = 4;

pub struct Chains<'a> {
    grammar: &'a Grammar,
    bytes: &'a [u8],
    /// For each offset, the score of the best chain that starts there, and where that ends.
    best: Vec<Option<(i64, u32)>>,
}

impl<'a> Chains<'a> {
    /// `score` is given a packet's offset too.
    pub fn new(
        grammar: &'a Grammar,
        bytes: &'a [u8],
        score: impl Fn(usize, &Packet) -> i64,
    ) -> Self {
        let mut best = vec![None::<(i64, u32)>; bytes.len() + 1];
        let unit = grammar.unit;
        // How many bytes from here equal the one a unit later; and where the nearest run that is in step would end.
        let (mut equal, mut run_ends) = (0, [usize::MAX; 2]);
        for at in (0..bytes.len()).rev() {
            if let Some(packet) = grammar.packet(&bytes[at..])
                && let end = at + packet.length()
                && (packet.is_run || end < run_ends[(at + 1) & (unit - 1)])
            {
                let follows =
                    || grammar.packet(&bytes[end..]).is_some_and(|next| packet.may_precede(&next));
                let (rest, end) =
                    best[end].filter(|&(rest, _)| rest > 0 && follows()).unwrap_or((0, end as u32));
                best[at] = Some((score(at, &packet) + rest, end));
            }
            equal = if bytes.get(at + unit) == Some(&bytes[at]) { equal + 1 } else { 0 };
            if equal >= (RUN - 1) * unit {
                run_ends[at & (unit - 1)] = at + RUN * unit;
            }
        }
        Self { grammar, bytes, best }
    }

    /// Each start with its chain's score and end.
    pub fn all(&self) -> impl Iterator<Item = (usize, i64, usize)> {
        let chains = self.best.iter().enumerate();
        chains.filter_map(|(start, chain)| chain.map(|(score, end)| (start, score, end as usize)))
    }

    /// Each packet from `at` on with its offset, for as long as a packer could have written them.
    pub fn walk(&self, at: usize) -> impl Iterator<Item = (usize, Packet<'a>)> {
        let packet =
            |at: usize| Some((at, self.best[at].and(self.grammar.packet(&self.bytes[at..]))?));
        std::iter::successors(packet(at), move |(at, last)| {
            packet(at + last.length()).filter(|(_, next)| last.may_precede(next))
        })
    }
}
