//! Where every routine takes its arguments: a small number, such as a screen's, and a destination.

use tilecram_asm::{Arguments, Cpu, Emulator, Image};

/// Where a routine wants a value, or leaves one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    /// One register for each byte, high byte first: `"a"` or `"de"`; on the 6502, `"a"`, `"y"` or `"xa"`.
    Registers(&'static str),
    /// On the 6502, the variable with this name.
    Variable(String),
    /// For a result of one byte: 1 if the carry flag is set, and otherwise 0.
    Carry,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Convention {
    pub number: Place,
    /// The number takes two bytes.
    pub is_wide: bool,
    pub destination: Place,
}

impl Convention {
    /// For a routine whose number is below `count`.
    pub fn new(cpu: Cpu, count: usize) -> Self {
        let is_wide = count > 256;
        let number = Place::Registers(match cpu {
            _ if !is_wide => "a",
            Cpu::Z80 => "hl",
            Cpu::Sm83 => "de",
            Cpu::Mos6502 => "xa",
        });
        let destination = match cpu {
            Cpu::Mos6502 => Place::Variable("dest".into()),
            Cpu::Sm83 if is_wide => Place::Registers("bc"),
            Cpu::Z80 | Cpu::Sm83 => Place::Registers("de"),
        };
        Self { number, is_wide, destination }
    }

    /// For a routine that takes no number.
    pub fn unnumbered(cpu: Cpu) -> Self {
        Self::new(cpu, 0)
    }

    /// The registers for a call into `image`. A destination that is passed in memory is stored there.
    pub fn pass(
        &self,
        emulator: &mut Emulator,
        image: &Image,
        number: Option<u16>,
        destination: Option<u16>,
    ) -> Arguments {
        let mut arguments = Arguments::default();
        for (place, value) in [(&self.number, number), (&self.destination, destination)] {
            let Some(value) = value else { continue };
            let [low, high] = value.to_le_bytes();
            match place {
                Place::Registers("a") => arguments.a = Some(low),
                Place::Registers("xa") => (arguments.a, arguments.x) = (Some(low), Some(high)),
                Place::Registers("bc") => arguments.bc = Some(value),
                Place::Registers("de") => arguments.de = Some(value),
                Place::Registers(_) => arguments.hl = Some(value),
                _ => emulator.write(image.destination_word(), &[low, high]),
            }
        }
        arguments
    }
}
