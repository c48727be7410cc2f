//! Arithmetic, and the flags that it sets.

use super::Sm83;

pub(super) const ZERO: u8 = 0x80;
pub(super) const SUBTRACT: u8 = 0x40;
pub(super) const HALF: u8 = 0x20;
pub(super) const CARRY: u8 = 0x10;

fn flag(mask: u8, set: bool) -> u8 {
    if set { mask } else { 0 }
}

impl Sm83 {
    pub fn carry(&self) -> bool {
        self.f & CARRY != 0
    }

    pub fn zero(&self) -> bool {
        self.f & ZERO != 0
    }

    /// `operation` counts through add, adc, sub, sbc, and, xor, or, cp.
    pub(super) fn arithmetic(&mut self, operation: u8, value: u8) {
        let (a, b) = (u16::from(self.a), u16::from(value));
        let carry = u16::from(matches!(operation, 1 | 3) && self.carry());
        let carries = |sum: u16| flag(HALF, (a ^ b ^ sum) & 0x10 != 0) | flag(CARRY, sum > 0xFF);
        let (result, flags) = match operation {
            0 | 1 => (a + b + carry, carries(a + b + carry)),
            4 => (a & b, HALF),
            5 => (a ^ b, 0),
            6 => (a | b, 0),
            _ => {
                let difference = a.wrapping_sub(b + carry);
                (difference, SUBTRACT | carries(difference))
            }
        };
        self.f = flags | flag(ZERO, result as u8 == 0);
        if operation != 7 {
            self.a = result as u8;
        }
    }

    /// `operation` counts through rlc, rrc, rl, rr, sla, sra, swap, srl.
    pub(super) fn shift(&mut self, operation: u8, value: u8) -> u8 {
        let carry = u8::from(self.carry());
        let (result, out) = match operation {
            0 => (value.rotate_left(1), value >> 7),
            1 => (value.rotate_right(1), value & 1),
            2 => (value << 1 | carry, value >> 7),
            3 => (value >> 1 | carry << 7, value & 1),
            4 => (value << 1, value >> 7),
            5 => (value >> 1 | value & 0x80, value & 1),
            6 => (value.rotate_left(4), 0),
            _ => (value >> 1, value & 1),
        };
        self.f = flag(ZERO, result == 0) | flag(CARRY, out != 0);
        result
    }

    pub(super) fn test_bit(&mut self, masked: u8) {
        self.f = self.f & CARRY | HALF | flag(ZERO, masked == 0);
    }

    pub(super) fn count(&mut self, value: u8, down: bool) -> u8 {
        let result = if down { value.wrapping_sub(1) } else { value.wrapping_add(1) };
        self.f = self.f & CARRY
            | flag(ZERO, result == 0)
            | flag(SUBTRACT, down)
            | flag(HALF, (value ^ result) & 0x10 != 0);
        result
    }

    pub(super) fn add_to_hl(&mut self, value: u16) {
        let (sum, carry) = self.hl().overflowing_add(value);
        let half = (self.hl() ^ value ^ sum) & 0x1000 != 0;
        self.f = self.f & ZERO | flag(HALF, half) | flag(CARRY, carry);
        self.set_hl(sum);
    }

    /// SP plus a signed byte. The flags come from the low bytes alone.
    pub(super) fn offset_sp(&mut self, offset: u8) -> u16 {
        let offset = offset as i8 as u16;
        let sum = self.sp.wrapping_add(offset);
        let carries = self.sp ^ offset ^ sum;
        self.f = flag(HALF, carries & 0x10 != 0) | flag(CARRY, carries & 0x100 != 0);
        sum
    }

    pub(super) fn adjust_decimal(&mut self) {
        let added = self.f & SUBTRACT == 0;
        let carry = self.carry() || added && self.a > 0x99;
        let half = self.f & HALF != 0 || added && self.a & 15 > 9;
        let correction = flag(0x60, carry) | flag(0x06, half);
        self.a = self.a.wrapping_add(if added { correction } else { correction.wrapping_neg() });
        self.f = self.f & SUBTRACT | flag(ZERO, self.a == 0) | flag(CARRY, carry);
    }
}
