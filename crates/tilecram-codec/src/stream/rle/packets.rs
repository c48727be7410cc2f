//! What `rle-signed` and `rle-flag` share: a header byte, then one unit to repeat or several to copy.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use super::Unit;
use crate::stream::Damage;
use crate::stream::unpacker::Unpacker;

#[derive(Clone, Copy)]
pub(super) enum Packet {
    Run(u8),
    Literals(u8),
}

pub(super) trait Header {
    fn longest_run(&self) -> usize;
    fn literal_counts(&self) -> RangeInclusive<usize>;
    fn write(&self, packet: Packet) -> u8;
    fn read(&self, header: u8) -> Packet;
}

pub(super) fn pack(header: &impl Header, unit: Unit, data: &[u8]) -> Vec<u8> {
    let packets = best_packets(header, unit.size(), data);
    let (mut out, mut at) = (Vec::new(), 0);
    while let Some(&packet) = packets.get(at) {
        let (stored, covered) = match packet {
            Packet::Run(count) => (1, count.into()),
            Packet::Literals(count) => (count.into(), usize::from(count)),
        };
        out.push(header.write(packet));
        out.extend(&data[at * unit.size()..][..stored * unit.size()]);
        at += covered;
    }
    out
}

/// For each unit, the packet that starts the shortest stream for the data from there on.
fn best_packets(header: &impl Header, size: usize, data: &[u8]) -> Vec<Packet> {
    let units = data.len() / size;
    let (fewest, most) = header.literal_counts().into_inner();
    let mut packets = vec![Packet::Run(1); units];
    let mut bytes_from = vec![0; units + 1];
    // Where literals could end, each with the stream's length if they had begun at 0. The cheapest is in front.
    let mut ends = VecDeque::<(usize, usize)>::new();
    let mut run = 0;
    for at in (0..units).rev() {
        let continues = data[(at + 1) * size..].starts_with(&data[at * size..][..size]);
        run = if continues { header.longest_run().min(run + 1) } else { 1 };
        // Less data never packs longer, so the longest run is the best run.
        (packets[at], bytes_from[at]) = (Packet::Run(run as u8), 1 + size + bytes_from[at + run]);
        if let Some(rest) = bytes_from.get(at + fewest) {
            let bytes = 1 + (at + fewest) * size + rest;
            while ends.pop_back_if(|&mut (_, other)| other > bytes).is_some() {}
            ends.push_back((at + fewest, bytes));
        }
        ends.pop_front_if(|&mut (end, _)| end > at + most);
        if let Some(&(end, bytes)) = ends.front()
            && bytes - at * size < bytes_from[at] + usize::from(run == 1)
        {
            (packets[at], bytes_from[at]) = (Packet::Literals((end - at) as u8), bytes - at * size);
        }
    }
    packets
}

pub(super) fn unpack(
    header: &impl Header,
    unit: Unit,
    stream: &mut Unpacker,
) -> Result<(), Damage> {
    while stream.has_more() {
        match header.read(stream.take(1)?[0]) {
            Packet::Run(0) | Packet::Literals(0) => return Err(Damage::ZeroCount),
            Packet::Run(count) => {
                let value = stream.take(unit.size())?;
                stream.fill(value, count.into())?;
            }
            Packet::Literals(count) => stream.literals(usize::from(count) * unit.size())?,
        }
    }
    Ok(())
}
