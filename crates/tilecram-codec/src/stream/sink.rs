//! Where a format writes. The parser prices a token by writing it to a counter, so prices cannot drift from the format.

pub(super) trait Sink {
    /// The low `count` bits of `value`, highest first.
    fn bits(&mut self, value: u64, count: u32);
    fn byte(&mut self, value: u8);
    fn zeros(&mut self, bytes: usize);
    /// Sets bits in the byte that is `back` bytes from the end.
    fn amend(&mut self, back: usize, bits: u8);
}

/// How bits are gathered.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Flags {
    /// In bytes, each of which takes its place when its first bit is written, which is when the decoder will fetch it.
    #[default]
    HighFirst,
    LowFirst,
    /// In little-endian words, lowest first. Each takes its place as soon as the one before it is full.
    EarlyWords,
}

/// Whole bytes, among bytes of bits.
#[derive(Default)]
pub(super) struct Writer {
    pub bytes: Vec<u8>,
    flags: Flags,
    bits_at: usize,
    free_bits: usize,
}

impl Writer {
    pub fn new(flags: Flags) -> Self {
        let mut writer = Self { flags, ..Self::default() };
        writer.reserve(flags == Flags::EarlyWords, 2);
        writer
    }

    fn reserve(&mut self, is_due: bool, bytes: usize) {
        if is_due && self.free_bits == 0 {
            (self.bits_at, self.free_bits) = (self.bytes.len(), 8 * bytes);
            self.zeros(bytes);
        }
    }
}

impl Sink for Writer {
    fn bits(&mut self, value: u64, count: u32) {
        for digit in (0..count).rev() {
            self.reserve(self.flags != Flags::EarlyWords, 1);
            self.free_bits -= 1;
            let place = match self.flags {
                Flags::HighFirst => self.free_bits,
                Flags::LowFirst => 7 - self.free_bits,
                Flags::EarlyWords => 15 - self.free_bits,
            };
            self.bytes[self.bits_at + place / 8] |= ((value >> digit) as u8 & 1) << (place % 8);
            self.reserve(self.flags == Flags::EarlyWords, 2);
        }
    }

    fn byte(&mut self, value: u8) {
        self.bytes.push(value);
    }

    fn zeros(&mut self, bytes: usize) {
        self.bytes.resize(self.bytes.len() + bytes, 0);
    }

    fn amend(&mut self, back: usize, bits: u8) {
        let at = self.bytes.len() - back;
        self.bytes[at] |= bits;
    }
}

pub(super) struct Counter(u32);

impl Sink for Counter {
    #[inline(always)]
    fn bits(&mut self, _: u64, count: u32) {
        self.0 += count;
    }

    #[inline(always)]
    fn byte(&mut self, _: u8) {
        self.0 += 8;
    }

    #[inline(always)]
    fn zeros(&mut self, bytes: usize) {
        self.0 += 8 * bytes as u32;
    }

    #[inline(always)]
    fn amend(&mut self, _: usize, _: u8) {}
}

/// How many bits `write` writes.
#[inline(always)]
pub(super) fn price(write: impl FnOnce(&mut Counter)) -> u32 {
    let mut counter = Counter(0);
    write(&mut counter);
    counter.0
}

/// The binary digits of `number` below its leading 1, each followed by a 0, and how many bits that makes. Every format
/// here builds its Elias gamma code from this, by setting the bits that say whether more digits follow.
#[inline(always)]
pub(super) fn spaced_digits(number: usize) -> (u64, u32) {
    let count = number.ilog2();
    let mut digits = (number ^ 1 << count) as u64;
    digits = (digits | digits << 16) & 0x0000_FFFF_0000_FFFF;
    digits = (digits | digits << 8) & 0x00FF_00FF_00FF_00FF;
    digits = (digits | digits << 4) & 0x0F0F_0F0F_0F0F_0F0F;
    digits = (digits | digits << 2) & 0x3333_3333_3333_3333;
    digits = (digits | digits << 1) & 0x5555_5555_5555_5555;
    (digits << 1, 2 * count)
}
