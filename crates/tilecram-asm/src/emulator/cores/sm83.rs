//! Our own SM83.

use super::Core;
use crate::emulator::board::Board;
use crate::emulator::{Fault, Registers};
use crate::sm83::{self, Sm83};

pub(in crate::emulator) struct Sm83Core<'a> {
    cpu: Sm83,
    board: Board<'a>,
}

impl<'a> Sm83Core<'a> {
    pub fn new(mut board: Board<'a>, entry: u16, registers: Registers) -> Self {
        let (f, sp) = (board.noise.u8(..) & 0xF0, board.push_return(board.exit()));
        let mut cpu = Sm83 { a: registers.a, f, sp, pc: entry, ..Sm83::default() };
        cpu.set_bc(registers.bc);
        cpu.set_de(registers.de);
        cpu.set_hl(registers.hl);
        Self { cpu, board }
    }
}

impl<'a> Core<'a> for Sm83Core<'a> {
    fn board(&mut self) -> &mut Board<'a> {
        &mut self.board
    }

    fn pc(&self) -> u16 {
        self.cpu.pc
    }

    #[inline]
    fn step(&mut self) -> u16 {
        if let Err(illegal) = self.cpu.step(&mut self.board) {
            self.board.fail(Fault::IllegalOpcode { pc: illegal.address });
        }
        self.cpu.sp
    }

    fn finish(&self) -> Result<Registers, Fault> {
        let cpu = &self.cpu;
        let (bc, de, hl, carry, zero) = (cpu.bc(), cpu.de(), cpu.hl(), cpu.carry(), cpu.zero());
        Ok(Registers { a: cpu.a, bc, de, hl, carry, zero, ..Registers::default() })
    }
}

impl sm83::Bus for Board<'_> {
    #[inline]
    fn read(&mut self, address: u16) -> u8 {
        self.cycles += 1;
        self.load(address)
    }

    #[inline]
    fn write(&mut self, address: u16, value: u8) {
        self.cycles += 1;
        self.store(address, value);
    }

    fn idle(&mut self) {
        self.cycles += 1;
    }
}
