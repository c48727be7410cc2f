//! Runs a routine in an emulated CPU, and holds it to the decoder contract.

mod board;
mod call;
mod cores;
mod memory;

use std::ops::Range;

use board::Board;
pub use call::{Arguments, BusAccess, Call, Device, Fault, Registers};
use cores::{Core, Mos6502Core, Sm83Core, Z80Core};
use memory::{Kind, Memory};

use crate::{Cpu, Image};

/// The most stack that a routine is given, return address included.
const STACK_SIZE: usize = 256;

/// The low byte that a destination is given if there is room, so that most of them cross a page.
const AWKWARD_OFFSET: usize = 0xE7;

/// An image in ROM, with noise in every other byte and register.
#[derive(Clone)]
pub struct Emulator {
    cpu: Cpu,
    memory: Memory,
    noise: fastrand::Rng,
}

impl Emulator {
    pub fn new(image: &Image) -> Self {
        let mut emulator =
            Self { cpu: image.cpu, memory: Memory::new(), noise: fastrand::Rng::with_seed(1) };
        for image in image.with_companions() {
            emulator.write(image.placement.org, &image.bytes);
            emulator.memory.mark(image.placement.org, image.bytes.len(), Kind::Rom);
            emulator.allow(image.placement.ram, image.ram);
            emulator.allow(image.placement.zp, image.zp);
        }
        emulator
    }

    /// [`Scramble`](Self::scramble)s the work RAM and zero page of an image.
    pub fn scramble_variables(&mut self, image: &Image) {
        for image in image.with_companions() {
            self.scramble(image.placement.ram, image.ram);
            self.scramble(image.placement.zp, image.zp);
        }
    }

    /// Lets routines write here.
    pub fn allow(&mut self, start: u16, length: usize) {
        self.memory.mark(start, length, Kind::Writable);
    }

    /// Sends reads and writes here to the [`Device`].
    pub fn map(&mut self, start: u16, length: usize) {
        self.memory.mark(start, length, Kind::Device);
    }

    /// Stores bytes, which the stack then keeps clear of. It does not let routines write there.
    pub fn write(&mut self, address: u16, bytes: &[u8]) {
        let range = self.memory.take(address, bytes.len());
        self.memory.bytes[range.clone()].copy_from_slice(&bytes[..range.len()]);
    }

    /// Stops short at the end of memory.
    pub fn read(&self, address: u16, length: usize) -> &[u8] {
        &self.memory.bytes[memory::span(address, length)]
    }

    /// Fills memory with new noise, so that the next call cannot lean on what the last one left.
    pub fn scramble(&mut self, start: u16, length: usize) {
        self.noise.fill(&mut self.memory.bytes[memory::span(start, length)]);
    }

    /// An unaligned address with `length` unused bytes, to [`allow`](Self::allow) as a destination.
    pub fn free_gap(&self, length: usize) -> Option<u16> {
        let gap = self.memory.largest_gap(self.ordinary_memory());
        let slack = gap.len().checked_sub(length).filter(|_| !gap.is_empty())?;
        let awkward = 0x100 + (AWKWARD_OFFSET.wrapping_sub(gap.start) & 0xFF);
        let skip = if awkward + STACK_SIZE <= slack { awkward } else { slack.min(1) };
        u16::try_from(gap.start + skip).ok()
    }

    /// Calls `entry`, and runs until it returns.
    pub fn call(
        &mut self,
        entry: u16,
        arguments: Arguments,
        cycle_limit: u64,
    ) -> Result<Call, Fault> {
        self.run(entry, arguments, cycle_limit, None)
    }

    /// The same, with hardware behind the Z80's ports and the addresses given to [`map`](Self::map).
    pub fn call_with(
        &mut self,
        entry: u16,
        arguments: Arguments,
        cycle_limit: u64,
        device: &mut dyn Device,
    ) -> Result<Call, Fault> {
        self.run(entry, arguments, cycle_limit, Some(device))
    }

    fn run<'a>(
        &'a mut self,
        entry: u16,
        arguments: Arguments,
        cycle_limit: u64,
        device: Option<&'a mut dyn Device>,
    ) -> Result<Call, Fault> {
        let stack = self.stack()?;
        let registers = arguments.or_noise(&mut self.noise);
        let noise = self.noise.fork();
        let board = Board::new(&mut self.memory, stack, noise, device);
        match self.cpu {
            Cpu::Z80 => Z80Core::new(board, entry, registers).run(cycle_limit),
            Cpu::Mos6502 => Mos6502Core::new(board, entry, registers).run(cycle_limit),
            Cpu::Sm83 => Sm83Core::new(board, entry, registers).run(cycle_limit),
        }
    }

    /// Memory that has no special meaning to the CPU.
    fn ordinary_memory(&self) -> Range<usize> {
        match self.cpu {
            Cpu::Z80 => 0..0xFFFF,
            Cpu::Mos6502 => 0x200..0x1_0000,
            Cpu::Sm83 => 0..0xFF00,
        }
    }

    fn stack(&self) -> Result<Range<u16>, Fault> {
        let within = if self.cpu == Cpu::Mos6502 { 0x100..0x200 } else { self.ordinary_memory() };
        let gap = self.memory.largest_gap(within);
        // The return address takes two bytes.
        if gap.len() < 2 {
            return Err(Fault::NoRoomForStack);
        }
        Ok((gap.end - gap.len().min(STACK_SIZE)) as u16..gap.end as u16)
    }
}
