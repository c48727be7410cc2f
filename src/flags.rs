//! Flags and values that mean the same in every command.

use tilecram_assets::Size;
use tilecram_codec::vram::Port;
use tilecram_codec::{Budget, Effort};

use crate::source::Kind;
use crate::target::Target;

/// Flags that make no sense together, found after parsing. The exit status is 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Usage(pub String);

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ValueError {
    #[error("expected a number, such as 200, 0xC8 or $C8")]
    NotANumber,
    #[error("the most that fits here is {0}")]
    TooLarge(u64),
    #[error("expected a width and a height above zero, such as 16x10")]
    NotASize,
    #[error("effort runs from 1 to 5")]
    NotAnEffort,
}

/// An unsigned number in decimal, or in hexadecimal after `0x` or `$`.
pub fn number<T: TryFrom<u64>>(text: &str) -> Result<T, ValueError> {
    let text = text.trim();
    let hex = ["0x", "0X", "$"].iter().find_map(|prefix| text.strip_prefix(prefix));
    let value = hex.map_or_else(|| text.parse(), |digits| u64::from_str_radix(digits, 16));
    let most = u64::MAX >> (64 - 8 * size_of::<T>());
    T::try_from(value.map_err(|_| ValueError::NotANumber)?).map_err(|_| ValueError::TooLarge(most))
}

/// `WxH`, each a [`number`].
pub fn size(text: &str) -> Result<Size, ValueError> {
    // Hexadecimal has an x of its own, so try each one as the separator.
    text.match_indices(['x', 'X', '×'])
        .find_map(|(at, separator)| {
            let side = |text| number::<u32>(text).ok().filter(|&side| side > 0);
            Some(Size::new(
                side(&text[..at])? as usize,
                side(&text[at + separator.len()..])? as usize,
            ))
        })
        .ok_or(ValueError::NotASize)
}

fn effort(text: &str) -> Result<Effort, ValueError> {
    number(text).ok().and_then(Effort::new).ok_or(ValueError::NotAnEffort)
}

/// The bounds of a search for an encoding.
#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Search")]
pub struct SearchFlags {
    /// Most cycles that one call of the decoder may take
    #[arg(long, value_name = "N", value_parser = number::<u64>)]
    pub max_cycles: Option<u64>,

    /// Most bytes of work RAM and zero page that the decoder may use
    #[arg(long, value_name = "N", value_parser = number::<usize>)]
    pub max_ram: Option<usize>,

    /// How hard to search, from 1 (quickest) to 5 (smallest)
    #[arg(long, value_name = "1..5", value_parser = effort, default_value = "3")]
    pub effort: Effort,
}

impl SearchFlags {
    pub fn budget(&self) -> Budget {
        Budget { cycles: self.max_cycles, ram: self.max_ram }
    }
}

/// Where a decoder writes: the value of `--to`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Destination {
    #[default]
    Memory,
    Vram,
}

impl Destination {
    /// Its type in C. An address in video RAM is no pointer.
    pub fn kind(self) -> Kind {
        if self == Self::Vram { Kind::U16 } else { Kind::Pointer }
    }

    pub fn port(self, target: Target) -> Result<Option<Port>, Usage> {
        match (self, target) {
            (Self::Memory, _) => Ok(None),
            (Self::Vram, Target::Nes) => Ok(Some(Port::Nes)),
            (Self::Vram, Target::Msx) => Ok(Some(Port::Msx)),
            (Self::Vram, Target::Sms) => Ok(Some(Port::Sms)),
            (Self::Vram, _) => Err(Usage(format!(
                "--to vram is for the video ports of nes, msx and sms, and {target} has none; \
                 where video RAM is ordinary memory, pass its address as the destination"
            ))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_may_be_decimal_or_hexadecimal() {
        for text in ["200", "0xC8", "0Xc8", "$c8"] {
            assert_eq!(number::<u8>(text), Ok(200));
        }
        assert_eq!(number::<u16>("0x10000"), Err(ValueError::TooLarge(65535)));
        assert_eq!(number::<u16>("-1"), Err(ValueError::NotANumber));
    }

    #[test]
    fn sizes_may_be_hexadecimal_but_not_empty() {
        for text in ["16x10", "16X10", "0x10x0xA", "$10 x 10"] {
            assert_eq!(size(text), Ok(Size::new(16, 10)));
        }
        for text in ["0x10", "16", "16x0", "x"] {
            assert_eq!(size(text), Err(ValueError::NotASize));
        }
    }
}
