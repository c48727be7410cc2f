//! The kinds of value that an instruction holds.

use crate::Problem;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Field {
    Byte,
    Word,
    /// A word that says where to jump, read or write.
    Address,
    Displacement,
    /// The target of a short branch.
    Relative,
    ZeroPage,
    /// An address in the SM83's last page.
    HighPage,
    BitNumber,
    Restart,
    InterruptMode,
}

impl Field {
    /// From its name in the instruction tables.
    pub fn named(name: &str) -> Self {
        match name.trim_start_matches('+') {
            "n" => Self::Byte,
            "nn" => Self::Word,
            "far" => Self::Address,
            "disp" => Self::Displacement,
            "near" => Self::Relative,
            "zp" => Self::ZeroPage,
            "high" => Self::HighPage,
            "bit" => Self::BitNumber,
            "vector" => Self::Restart,
            "mode" => Self::InterruptMode,
            _ => unreachable!("the tables have no field named {name}"),
        }
    }

    /// Bytes after the opcode. A field of no bytes is part of the opcode.
    pub fn size(self) -> usize {
        match self {
            Self::BitNumber | Self::Restart | Self::InterruptMode => 0,
            Self::Word | Self::Address => 2,
            _ => 1,
        }
    }

    /// What is stored for `value`. `next` is the address after the instruction.
    pub fn bits(self, value: i32, next: i32) -> Result<u16, Problem> {
        let within = |range: std::ops::RangeInclusive<i32>, wanted| {
            range
                .contains(&value)
                .then_some(value as u16)
                .ok_or(Problem::OutOfRange { value, wanted })
        };
        match self {
            Self::Byte => within(-0x80..=0xFF, "a byte"),
            Self::Word | Self::Address => within(-0x8000..=0xFFFF, "a 16-bit word"),
            Self::Displacement => within(-0x80..=0x7F, "a displacement from -128 to 127"),
            Self::ZeroPage => within(0..=0xFF, "an address in zero page"),
            Self::HighPage => within(0xFF00..=0xFFFF, "an address from $FF00 to $FFFF"),
            Self::BitNumber => Ok(within(0..=7, "a bit number")? << 3),
            Self::InterruptMode => Ok([0, 0x10, 0x18][usize::from(within(0..=2, "a mode")?)]),
            Self::Restart if value & !0x38 == 0 => Ok(value as u16),
            Self::Restart => Err(Problem::OutOfRange { value, wanted: "a restart address" }),
            Self::Relative => {
                let distance = i32::from(within(0..=0xFFFF, "an address")?) - next;
                match (distance - distance.clamp(-0x80, 0x7F)).abs() {
                    0 => Ok(distance as u16),
                    excess => Err(Problem::BranchTooFar(excess)),
                }
            }
        }
    }
}
