//! A rule, and the two bytes that store it.

/// The most rules that a test can skip.
pub const MAX_SKIP: usize = 31;

const CONSTANT: u8 = 0x01;
const ORDERED: u8 = 0x40;
const GUESS: u8 = 0x80;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    Constant(u8),
    /// The cell so many before this one.
    Back(usize),
    /// An entry in the model's list.
    Special(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    Equal {
        to: Operand,
        skip: usize,
    },
    AtLeast {
        least: u8,
        skip: usize,
    },
    Hold(Operand),
    /// The odds share a bit with the kind of operand: they are even for a constant, and otherwise odd.
    Guess {
        tile: Operand,
        odds: u8,
    },
}

impl Rule {
    pub fn operand(self) -> Operand {
        match self {
            Self::Equal { to: operand, .. }
            | Self::Hold(operand)
            | Self::Guess { tile: operand, .. } => operand,
            Self::AtLeast { least, .. } => Operand::Constant(least),
        }
    }

    pub fn to_bytes(self, specials: usize) -> [u8; 2] {
        let (operand, constant) = match self.operand() {
            Operand::Constant(value) => (value, CONSTANT),
            Operand::Back(distance) => ((256 - specials - distance) as u8, 0),
            Operand::Special(number) => ((256 - specials + number) as u8, 0),
        };
        let operation = match self {
            Self::Equal { skip, .. } => (skip as u8) << 1 | constant,
            Self::AtLeast { skip, .. } => ORDERED | (skip as u8) << 1 | constant,
            Self::Hold(_) => ORDERED,
            Self::Guess { odds, .. } => !odds,
        };
        [operand, operation]
    }

    pub fn from_bytes([byte, operation]: [u8; 2], specials: usize) -> Self {
        let operand = match usize::from(byte) + specials {
            _ if operation & CONSTANT != 0 => Operand::Constant(byte),
            sum @ ..256 => Operand::Back(256 - sum),
            sum => Operand::Special(sum - 256),
        };
        let skip = usize::from(operation >> 1) & MAX_SKIP;
        match operation {
            GUESS.. => Self::Guess { tile: operand, odds: !operation },
            ..ORDERED => Self::Equal { to: operand, skip },
            _ if operation & CONSTANT != 0 => Self::AtLeast { least: byte, skip },
            _ => Self::Hold(operand),
        }
    }
}
