//! Runs the hooked routine on an R3000 that has load and branch delays.

use std::ops::Range;
use std::sync::Arc;

use rsemu::core::space::{AddressSpace, RamStore, Region};
use rsemu::cpu::mips::{Arch, Config, Cpu};
use tilecram_codec::Effort;
use tilecram_codec::stream::Format;

use super::mips::{RA, SP};
use super::settings::{HookError, Returns};
use super::source::{Call, FRAME};

/// A development unit's, which is the most.
pub const RAM: u32 = 8 << 20;
/// The three segments of addresses show the same RAM.
pub const PHYSICAL: u32 = 0x1FFF_FFFF;
/// The stream, the output and the stack lie past any code, so that they never take its place.
const WORK: Range<u32> = 0x8000_0000 + RAM..0x8004_0000 + RAM;
const SOURCE: u32 = WORK.start + 0x1001;
const DESTINATION: u32 = WORK.start + 0x2_0003;
const STACK: u32 = WORK.start + 0x800;
const CALLER: u32 = WORK.start;
const V0: usize = 2;

pub struct Subject<'a> {
    pub call: Call,
    pub tag: &'a [u8],
    /// The game's code as it was, and its address.
    pub code: (u32, &'a [u8]),
    /// Each with its address.
    pub writes: &'a [(u32, Vec<u8>)],
    /// The addresses of the routine's instructions that have moved.
    pub moved: Range<u32>,
    pub hook: Range<u32>,
}

impl Subject<'_> {
    pub fn prove(&self) -> Result<(), HookError> {
        let sample = sample();
        [&sample[..], &sample[..2], &sample[sample.len() - 300..]]
            .into_iter()
            .try_for_each(|data| self.unpacks(data))?;
        (0..self.tag.len()).try_for_each(|wrong| {
            let mut stream = [self.tag, &sample[..256]].concat();
            stream[wrong] ^= 0x80;
            self.passes_on(&stream)
        })
    }

    /// A tagged stream is unpacked, and nothing else changes but the result.
    fn unpacks(&self, data: &[u8]) -> Result<(), HookError> {
        let packed = Format::Lzo1x.compress(data, Effort::LEAST).expect("the sample is short");
        let machine = self.start(&[self.tag, &packed].concat(), self.writes);
        let (mut registers, mut memory) = (machine.registers(), machine.memory());
        registers[V0] = match self.call.returns {
            Returns::Length => data.len() as u32,
            Returns::Destination => DESTINATION,
            Returns::DestinationEnd => DESTINATION + data.len() as u32,
            Returns::SourceEnd => SOURCE + (self.tag.len() + packed.len()) as u32,
            Returns::Zero => 0,
            Returns::Nothing => registers[V0],
        };
        memory[(DESTINATION - WORK.start) as usize..][..data.len()].copy_from_slice(data);
        require(machine.run(100 * data.len() + 1000, |pc| pc == CALLER), "did not return")?;
        require(machine.memory() == memory, "unpacked wrongly")?;
        require(machine.registers() == registers, "changed a register")
    }

    /// With any other stream, the routine leaves its first instructions just as it did without the hook.
    fn passes_on(&self, stream: &[u8]) -> Result<(), HookError> {
        let [plain, hooked] = [&[], self.writes].map(|writes| self.start(stream, writes));
        let has_left = |pc| !self.moved.contains(&pc) && !self.hook.contains(&pc);
        require(
            plain.run(100_000, has_left) && hooked.run(200_000, has_left),
            "never left the routine's start",
        )?;
        let (expected, mut registers) = (plain.registers(), hooked.registers());
        // A call among the moved instructions returns to their copy.
        if self.hook.contains(&registers[RA as usize]) {
            registers[RA as usize] = expected[RA as usize];
        }
        let is_same = (hooked.cpu.pc(), registers, hooked.memory())
            == (plain.cpu.pc(), expected, plain.memory());
        require(is_same, "changed what the routine's first instructions do")
    }

    fn start(&self, stream: &[u8], writes: &[(u32, Vec<u8>)]) -> Machine {
        let machine = Machine::new(self.moved.start);
        machine.write(self.code.0, self.code.1);
        writes.iter().for_each(|(address, bytes)| machine.write(*address, bytes));
        machine.write(SOURCE, stream);
        // Each register is different, and can be loaded or stored through.
        (1..32).for_each(|number| machine.cpu.set_reg(number, WORK.end - 0x8000 + 0x40 * number));
        let Call { source, destination, .. } = self.call;
        for (number, value) in
            [(SP, STACK), (RA, CALLER), (source.0, SOURCE), (destination.0, DESTINATION)]
        {
            machine.cpu.set_reg(number, value);
        }
        machine
    }
}

fn require(holds: bool, fault: &'static str) -> Result<(), HookError> {
    if holds { Ok(()) } else { Err(HookError::Unproved(fault)) }
}

/// Literals and copies of every kind that LZO has.
fn sample() -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(0);
    let mut data = Vec::from_iter((0..3100).map(|_| random.u8(..)));
    while data.len() < 50_000 {
        let literals = random.usize(..600) >> random.u32(..10);
        data.extend((0..literals).map(|_| random.u8(..)));
        let offset = random.usize(1..=data.len()).div_ceil(1 << random.u32(..8));
        (0..2 + (random.usize(..600) >> random.u32(..12)))
            .for_each(|_| data.push(data[data.len() - offset]));
    }
    data
}

struct Machine {
    cpu: Cpu,
    ram: Arc<RamStore>,
}

impl Machine {
    fn new(pc: u32) -> Self {
        let (ram, space) = (
            Arc::new(RamStore::new((WORK.end & PHYSICAL).into())),
            AddressSpace::new("memory", 32),
        );
        space.topology().map(Region::ram("ram", ram.clone()), 0).expect("the space is empty");
        let cpu = Cpu::new(Config::new(Arch::LR33300).with_reset_vector(pc));
        cpu.attach_space(Arc::new(space));
        Self { cpu, ram }
    }

    fn write(&self, address: u32, bytes: &[u8]) {
        self.ram.write_at((address & PHYSICAL).into(), bytes).expect("the code is in RAM");
    }

    /// Whether it got there within that many instructions.
    fn run(&self, steps: usize, is_there: impl Fn(u32) -> bool) -> bool {
        (0..steps).any(|_| {
            self.cpu.step();
            is_there(self.cpu.pc()) && !self.cpu.in_delay_slot()
        })
    }

    /// As they will be when a load that is under way has ended.
    fn registers(&self) -> [u32; 32] {
        let pending = self.cpu.pending_load();
        std::array::from_fn(|number| match pending {
            Some((loaded, value)) if loaded as usize == number => value,
            _ => self.cpu.reg(number as u32),
        })
    }

    /// Without the hook's own part of the stack.
    fn memory(&self) -> Vec<u8> {
        let mut bytes = vec![0; WORK.len()];
        self.ram.read_at((WORK.start & PHYSICAL).into(), &mut bytes).expect("it is in RAM");
        bytes[(STACK - FRAME - WORK.start) as usize..][..FRAME as usize].fill(0);
        bytes
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hook::mips::assemble;

    #[test]
    fn the_emulator_has_both_delays() {
        let source = "lw $t0, 0($zero)\naddu $t1, $t0, $zero\nj 0x80000100\naddu $t2, $t0, $zero";
        let machine = Machine::new(0x8000_0010);
        machine.write(0, &[7]);
        machine.write(
            0x10,
            &Vec::from_iter(assemble(source, 0x8000_0010).into_iter().flat_map(u32::to_le_bytes)),
        );
        assert!(machine.run(4, |pc| pc == 0x8000_0100));
        assert_eq!(machine.registers()[8..11], [7, 0, 7]);
    }
}
