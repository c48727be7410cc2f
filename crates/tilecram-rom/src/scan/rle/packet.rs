//! The packets of run-length streams, and which of them a packer would write.

use tilecram_codec::stream::{Format, Rle};

#[derive(Clone, Copy, Debug)]
pub struct Packet<'a> {
    /// The byte that holds the count.
    pub header: u8,
    pub count: usize,
    pub is_run: bool,
    /// The unit of a run, or the literals.
    pub values: &'a [u8],
    /// The packer may have had no room for more.
    pub is_full: bool,
}

impl Packet<'_> {
    pub fn length(&self) -> usize {
        1 + self.values.len()
    }

    /// A packer would have made one packet of two that could be one.
    pub fn may_precede(&self, next: &Self) -> bool {
        let could_join = match (self.is_run, next.is_run) {
            (true, true) => self.values == next.values,
            (one, other) => one == other,
        };
        !could_join || self.is_full || next.is_full
    }
}

#[derive(Clone, Debug)]
pub struct Grammar {
    pub format: Format,
    pub unit: usize,
    /// The largest count.
    pub most: usize,
    count_comes_last: bool,
    /// For each header that a packer might write: whether it is a run's, and its count.
    headers: Vec<Option<(bool, usize)>>,
}

impl Grammar {
    /// Nothing unless the format's streams are all packets.
    pub fn of(format: Format) -> Option<Self> {
        let meaning = |header: u8| match format {
            Format::Rle(Rle::Pairs, _) => Some((true, usize::from(header))),
            Format::Rle(Rle::Signed(bias), _) => Some((
                header < 0x80,
                usize::from(header.cast_signed().unsigned_abs()) + bias as usize,
            )),
            Format::Rle(Rle::Flag(bias), _) if header & 0x40 == 0 => {
                Some((header < 0x80, usize::from(header & 0x3F) + bias as usize))
            }
            Format::PackBits if header != 0x80 => {
                Some((header > 0x80, usize::from(header.cast_signed().unsigned_abs()) + 1))
            }
            _ => None,
        };
        let headers =
            Vec::from_iter((0..=255).map(|header| meaning(header).filter(|&(_, count)| count > 0)));
        let most = headers.iter().flatten().map(|&(_, count)| count).max()?;
        Some(Self {
            format,
            unit: format.block(),
            most,
            count_comes_last: matches!(format, Format::Rle(Rle::Pairs, _)),
            headers,
        })
    }

    pub fn meaning(&self, header: u8) -> Option<(bool, usize)> {
        self.headers[usize::from(header)]
    }

    pub fn is_full(&self, count: usize) -> bool {
        count + 2 >= self.most
    }

    #[inline]
    pub fn packet<'a>(&self, bytes: &'a [u8]) -> Option<Packet<'a>> {
        let (header_at, values_at) = if self.count_comes_last { (self.unit, 0) } else { (0, 1) };
        let header = *bytes.get(header_at)?;
        let (is_run, count) = self.meaning(header)?;
        let values = bytes[values_at..].get(..self.unit * if is_run { 1 } else { count })?;
        Some(Packet { header, count, is_run, values, is_full: self.is_full(count) })
    }
}
