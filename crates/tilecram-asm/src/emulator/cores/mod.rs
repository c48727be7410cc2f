//! Each CPU, joined to the board.

mod mos6502;
mod page_crossings;
mod sm83;
mod z80;

pub(super) use self::mos6502::Mos6502Core;
pub(super) use self::sm83::Sm83Core;
pub(super) use self::z80::Z80Core;
use super::board::Board;
use super::memory::Kind;
use super::{Call, Fault, Registers};

pub(super) trait Core<'a>: Sized {
    fn board(&mut self) -> &mut Board<'a>;
    fn pc(&self) -> u16;
    /// Runs one instruction, and gives the address of the lowest stack byte in use.
    fn step(&mut self) -> u16;
    fn finish(&self) -> Result<Registers, Fault>;

    /// The most that the call could take at other addresses.
    fn worst(&self, elapsed: u64) -> u64 {
        elapsed
    }

    fn run(mut self, cycle_limit: u64) -> Result<Call, Fault> {
        let mut pc = self.pc();
        loop {
            self.board().pc = pc;
            let top = self.step();
            pc = self.pc();
            let board = self.board();
            board.watch_stack(top);
            if let Some(fault) = board.fault {
                return Err(fault);
            }
            if board.cycles > cycle_limit {
                return Err(Fault::CycleLimit(cycle_limit));
            }
            if board.kind(pc) == Kind::Other {
                if (pc, top) != (board.exit(), board.stack.end) {
                    return Err(Fault::StrayJump { target: pc, pc: board.pc });
                }
                let (elapsed, stack) = (board.cycles, board.stack_used());
                return Ok(Call {
                    cycles: self.worst(elapsed),
                    elapsed,
                    stack,
                    registers: self.finish()?,
                });
            }
        }
    }
}
