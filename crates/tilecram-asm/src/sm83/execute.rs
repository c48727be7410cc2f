//! What each opcode does. Opcodes are in octal, where each digit picks a group, an operation or a register.

use super::alu::{CARRY, HALF, SUBTRACT, ZERO};
use super::{Bus, Sm83};

impl Sm83 {
    /// `None` for an illegal opcode.
    #[inline]
    pub(super) fn execute(&mut self, bus: &mut impl Bus, opcode: u8) -> Option<()> {
        let (middle, last) = (opcode >> 3 & 7, opcode & 7);
        match opcode {
            0o000..=0o077 => self.first_quarter(bus, middle, last),
            0o166 if bus.pending_interrupts() == 0 => self.halted = true,
            0o166 => self.halt_bug = true,
            0o100..=0o177 => {
                let value = self.get(bus, last);
                self.set(bus, middle, value);
            }
            0o200..=0o277 => {
                let value = self.get(bus, last);
                self.arithmetic(middle, value);
            }
            _ => return self.last_quarter(bus, middle, last),
        }
        Some(())
    }

    #[inline]
    fn first_quarter(&mut self, bus: &mut impl Bus, middle: u8, last: u8) {
        let (pair, odd) = (middle >> 1, middle & 1 == 1);
        match (last, middle) {
            (0, 0) => {}
            (0, 1) => {
                let address = self.fetch_word(bus);
                bus.write(address, self.sp as u8);
                bus.write(address.wrapping_add(1), (self.sp >> 8) as u8);
            }
            (0, 2) => bus.stop(),
            (0, _) => {
                let distance = self.fetch(bus) as i8;
                if middle == 3 || self.holds(middle) {
                    self.jump(bus, self.pc.wrapping_add_signed(distance.into()));
                }
            }
            (1, _) if odd => {
                bus.idle();
                self.add_to_hl(self.pair(pair));
            }
            (1, _) => {
                let value = self.fetch_word(bus);
                self.set_pair(pair, value);
            }
            (2, _) => {
                let address = self.pointer(pair);
                self.transfer(bus, address, odd);
            }
            (3, _) => {
                bus.idle();
                self.set_pair(pair, self.pair(pair).wrapping_add_signed(if odd { -1 } else { 1 }));
            }
            (4 | 5, _) => {
                let value = self.get(bus, middle);
                let value = self.count(value, last == 5);
                self.set(bus, middle, value);
            }
            (6, _) => {
                let value = self.fetch(bus);
                self.set(bus, middle, value);
            }
            (_, 0..=3) => {
                self.a = self.shift(middle, self.a);
                self.f &= !ZERO;
            }
            (_, 4) => self.adjust_decimal(),
            (_, 5) => (self.a, self.f) = (!self.a, self.f | SUBTRACT | HALF),
            (_, 6) => self.f = self.f & ZERO | CARRY,
            _ => self.f = self.f & (ZERO | CARRY) ^ CARRY,
        }
    }

    #[inline]
    fn last_quarter(&mut self, bus: &mut impl Bus, middle: u8, last: u8) -> Option<()> {
        match (last, middle) {
            (0, 0..=3) => {
                bus.idle();
                if self.holds(middle) {
                    self.leave(bus);
                }
            }
            (0, 4 | 6) | (2, 4..) => {
                let address = match (last, middle & 1) {
                    (0, _) => 0xFF00 | u16::from(self.fetch(bus)),
                    (_, 0) => 0xFF00 | u16::from(self.c),
                    _ => self.fetch_word(bus),
                };
                self.transfer(bus, address, middle >= 6);
            }
            (0, _) => self.move_sp(bus, middle == 5),
            (1, 1 | 3) => {
                self.leave(bus);
                self.ime |= middle == 3;
            }
            (1, 5) => self.pc = self.hl(),
            (1, 7) => {
                bus.idle();
                self.sp = self.hl();
            }
            (1, 6) => [self.a, self.f] = (self.pop(bus) & 0xFFF0).to_be_bytes(),
            (1, _) => {
                let value = self.pop(bus);
                self.set_pair(middle >> 1, value);
            }
            (2, _) | (3, 0) => {
                let target = self.fetch_word(bus);
                if last == 3 || self.holds(middle) {
                    self.jump(bus, target);
                }
            }
            (3, 1) => self.prefixed(bus),
            (3, 6) => self.ime = false,
            (3, 7) => self.enabling = true,
            (4, 0..=3) | (5, 1) => {
                let target = self.fetch_word(bus);
                if last == 5 || self.holds(middle) {
                    self.call(bus, target);
                }
            }
            (5, 6) => self.push(bus, u16::from_be_bytes([self.a, self.f])),
            (5, 0 | 2 | 4) => self.push(bus, self.pair(middle >> 1)),
            (6, _) => {
                let value = self.fetch(bus);
                self.arithmetic(middle, value);
            }
            (7, _) => self.call(bus, u16::from(middle) * 8),
            _ => return None,
        }
        Some(())
    }

    fn prefixed(&mut self, bus: &mut impl Bus) {
        let opcode = self.fetch(bus);
        let (middle, register) = (opcode >> 3 & 7, opcode & 7);
        let value = self.get(bus, register);
        let result = match opcode >> 6 {
            0 => self.shift(middle, value),
            1 => return self.test_bit(value & 1 << middle),
            2 => value & !(1 << middle),
            _ => value | 1 << middle,
        };
        self.set(bus, register, result);
    }

    /// `add sp,d` if `in_place`, and otherwise `ld hl,sp+d`.
    fn move_sp(&mut self, bus: &mut impl Bus, in_place: bool) {
        let offset = self.fetch(bus);
        let sum = self.offset_sp(offset);
        bus.idle();
        if in_place {
            bus.idle();
            self.sp = sum;
        } else {
            self.set_hl(sum);
        }
    }

    fn call(&mut self, bus: &mut impl Bus, target: u16) {
        self.push(bus, self.pc);
        self.pc = target;
    }

    fn leave(&mut self, bus: &mut impl Bus) {
        let target = self.pop(bus);
        self.jump(bus, target);
    }

    fn transfer(&mut self, bus: &mut impl Bus, address: u16, load: bool) {
        if load { self.a = bus.read(address) } else { bus.write(address, self.a) }
    }

    /// The low two bits count through nz, z, nc, c.
    fn holds(&self, condition: u8) -> bool {
        let flag = if condition & 2 == 0 { self.zero() } else { self.carry() };
        flag == (condition & 1 == 1)
    }

    /// `[bc]`, `[de]`, `[hl+]` or `[hl-]`.
    fn pointer(&mut self, number: u8) -> u16 {
        let address = self.pair(number.min(2));
        if number >= 2 {
            self.set_hl(address.wrapping_add_signed(if number == 2 { 1 } else { -1 }));
        }
        address
    }

    fn pair(&self, number: u8) -> u16 {
        match number {
            0 => self.bc(),
            1 => self.de(),
            2 => self.hl(),
            _ => self.sp,
        }
    }

    fn set_pair(&mut self, number: u8, value: u16) {
        match number {
            0 => self.set_bc(value),
            1 => self.set_de(value),
            2 => self.set_hl(value),
            _ => self.sp = value,
        }
    }

    /// `None` for `[hl]`.
    #[inline]
    fn register(&mut self, number: u8) -> Option<&mut u8> {
        match number {
            0 => Some(&mut self.b),
            1 => Some(&mut self.c),
            2 => Some(&mut self.d),
            3 => Some(&mut self.e),
            4 => Some(&mut self.h),
            5 => Some(&mut self.l),
            6 => None,
            _ => Some(&mut self.a),
        }
    }

    #[inline]
    fn get(&mut self, bus: &mut impl Bus, number: u8) -> u8 {
        self.register(number).copied().unwrap_or_else(|| bus.read(self.hl()))
    }

    #[inline]
    fn set(&mut self, bus: &mut impl Bus, number: u8, value: u8) {
        match self.register(number) {
            Some(register) => *register = value,
            None => bus.write(self.hl(), value),
        }
    }
}
