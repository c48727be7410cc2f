//! The Z80, from `rustzx-z80`.

use rustzx_z80::{FLAG_CARRY, FLAG_ZERO, Z80, Z80Bus};

use super::Core;
use crate::emulator::board::Board;
use crate::emulator::{Fault, Registers};

pub(in crate::emulator) struct Z80Core<'a> {
    cpu: Z80,
    board: Board<'a>,
    ix: u16,
}

impl<'a> Z80Core<'a> {
    pub fn new(mut board: Board<'a>, entry: u16, registers: Registers) -> Self {
        let mut cpu = Z80::default();
        cpu.regs.set_af(u16::from_be_bytes([registers.a, board.noise.u8(..)]));
        cpu.regs.set_bc(registers.bc);
        cpu.regs.set_de(registers.de);
        cpu.regs.set_hl(registers.hl);
        cpu.regs.set_ix(board.noise.u16(..));
        cpu.regs.set_sp(board.push_return(board.exit()));
        cpu.regs.set_pc(entry);
        Self { ix: cpu.regs.get_ix(), cpu, board }
    }
}

impl<'a> Core<'a> for Z80Core<'a> {
    fn board(&mut self) -> &mut Board<'a> {
        &mut self.board
    }

    fn pc(&self) -> u16 {
        self.cpu.regs.get_pc()
    }

    #[inline]
    fn step(&mut self) -> u16 {
        // Putting these back before returning is not enough, since an interrupt may come at any time.
        let pc = self.board.pc;
        let reserved = match self.board.peek(pc) {
            0x08 | 0xD9 => Some("the shadow registers"),
            0xFD => Some("IY"),
            0xED if self.board.peek(pc.wrapping_add(1)) == 0x47 => Some("I"),
            _ => None,
        };
        if let Some(register) = reserved {
            self.board.fail(Fault::ReservedRegister { register, pc });
        }
        self.cpu.emulate(&mut self.board);
        self.cpu.regs.get_sp()
    }

    fn finish(&self) -> Result<Registers, Fault> {
        let regs = &self.cpu.regs;
        if regs.get_ix() != self.ix {
            return Err(Fault::IxNotRestored);
        }
        Ok(Registers {
            a: regs.get_acc(),
            bc: regs.get_bc(),
            de: regs.get_de(),
            hl: regs.get_hl(),
            carry: regs.get_flags() & FLAG_CARRY != 0,
            zero: regs.get_flags() & FLAG_ZERO != 0,
            ..Registers::default()
        })
    }
}

/// T-states in an I/O cycle, which the core leaves to the bus.
const PORT_CYCLES: u64 = 4;

impl Z80Bus for Board<'_> {
    #[inline]
    fn read_internal(&mut self, address: u16) -> u8 {
        self.load(address)
    }

    #[inline]
    fn write_internal(&mut self, address: u16, value: u8) {
        self.store(address, value);
    }

    fn wait_mreq(&mut self, _: u16, cycles: usize) {
        self.wait_internal(cycles);
    }

    fn wait_no_mreq(&mut self, _: u16, cycles: usize) {
        self.wait_internal(cycles);
    }

    fn wait_loop(&mut self, _: u16, cycles: usize) {
        self.wait_internal(cycles);
    }

    fn wait_internal(&mut self, cycles: usize) {
        self.cycles += cycles as u64;
    }

    fn read_io(&mut self, port: u16) -> u8 {
        self.cycles += PORT_CYCLES;
        self.input(port, true)
    }

    fn write_io(&mut self, port: u16, value: u8) {
        self.cycles += PORT_CYCLES;
        self.output(port, true, value);
    }

    fn read_interrupt(&mut self) -> u8 {
        0xFF
    }

    fn int_active(&self) -> bool {
        false
    }

    fn nmi_active(&self) -> bool {
        false
    }

    fn reti(&mut self) {}
    fn halt(&mut self, _: bool) {}
    fn pc_callback(&mut self, _: u16) {}
}
