//! The 6502, from `mos6502`.

use mos6502::instruction::{AddressingMode, Instruction, Nmos6502, OpInput};
use mos6502::registers::{StackPointer, Status};

use super::Core;
use super::page_crossings::PageCrossings;
use crate::emulator::board::Board;
use crate::emulator::{Fault, Registers};

pub(in crate::emulator) struct Mos6502Core<'a>(
    mos6502::cpu::CPU<Board<'a>, Nmos6502>,
    PageCrossings,
);

impl<'a> Mos6502Core<'a> {
    pub fn new(mut board: Board<'a>, entry: u16, registers: Registers) -> Self {
        // `rts` adds one to what it pulls.
        let top = board.push_return(board.exit() - 1);
        // No 6502 program calls a routine in decimal mode.
        let status = Status::from_bits_truncate(board.noise.u8(..)) - Status::PS_DECIMAL_MODE;
        let mut cpu = mos6502::cpu::CPU::new(board, Nmos6502);
        cpu.registers.accumulator = registers.a;
        cpu.registers.index_x = registers.x;
        cpu.registers.index_y = registers.y;
        cpu.registers.status = status;
        cpu.registers.stack_pointer = StackPointer((top - 1) as u8);
        cpu.registers.program_counter = entry;
        Self(cpu, PageCrossings::default())
    }
}

impl<'a> Core<'a> for Mos6502Core<'a> {
    fn board(&mut self) -> &mut Board<'a> {
        &mut self.0.memory
    }

    fn pc(&self) -> u16 {
        self.0.registers.program_counter
    }

    #[inline]
    fn step(&mut self) -> u16 {
        use AddressingMode::{AbsoluteX, AbsoluteY, IndirectIndexedY, Relative};
        use Instruction::{ASL, DEC, INC, LSR, ROL, ROR, STA};
        let Self(cpu, crossings) = self;
        if let Some((instruction, mode, mut input)) = cpu.fetch_next_and_decode() {
            if let OpInput::UseAddress { page_crossed, .. } = &mut input
                && matches!(mode, AbsoluteX | AbsoluteY | IndirectIndexedY)
            {
                match instruction {
                    // The core charges these for crossing a page, which the chip does not.
                    ASL | DEC | INC | LSR | ROL | ROR | STA => *page_crossed = false,
                    _ => crossings.indexed_read(*page_crossed),
                }
            }
            let next = cpu.registers.program_counter;
            // A device is reached in an instruction's last cycle.
            if cpu.memory.has_device() {
                cpu.memory.cycles += u64::from(instruction.base_cycles(mode));
            }
            cpu.execute_instruction((instruction, mode, input));
            cpu.memory.cycles = cpu.cycles;
            if matches!(mode, Relative) && cpu.registers.program_counter != next {
                crossings.branch(next, cpu.registers.program_counter);
            }
        } else {
            cpu.memory.fail(Fault::IllegalOpcode { pc: cpu.memory.pc });
        }
        cpu.registers.stack_pointer.to_u16() + 1
    }

    fn worst(&self, elapsed: u64) -> u64 {
        self.1.worst(elapsed)
    }

    fn finish(&self) -> Result<Registers, Fault> {
        let registers = &self.0.registers;
        Ok(Registers {
            a: registers.accumulator,
            x: registers.index_x,
            y: registers.index_y,
            carry: registers.status.contains(Status::PS_CARRY),
            zero: registers.status.contains(Status::PS_ZERO),
            ..Registers::default()
        })
    }
}

impl mos6502::memory::Bus for Board<'_> {
    #[inline]
    fn get_byte(&mut self, address: u16) -> u8 {
        self.load(address)
    }

    #[inline]
    fn set_byte(&mut self, address: u16, value: u8) {
        self.store(address, value);
    }
}
