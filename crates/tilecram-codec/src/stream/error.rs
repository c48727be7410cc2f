//! Why bytes cannot be packed, or a stream unpacked.

use super::Format;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PackError {
    #[error("there is nothing to pack, and a {0} stream holds at least one byte")]
    Empty(Format),
    #[error("{length} bytes are more than the {} that {format} can pack at once; split the input", format.longest())]
    TooLong { format: Format, length: usize },
    #[error("{format} packs {} bytes at a time, and {length} is not a multiple of that; pad the input", format.block())]
    PartBlock { format: Format, length: usize },
    #[error("{0} bytes are not a whole number of 2-byte units")]
    HalfUnit(usize),
    #[error("the escape {0} does not fit in a 1-byte unit")]
    WideEscape(u16),
    #[error("{0} takes no dictionary; zx0, zx0-classic and aplib do")]
    NoDictionary(Format),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("at offset {offset} (0x{offset:X}): {damage}")]
pub struct UnpackError {
    /// How many bytes of the stream had been read.
    pub offset: usize,
    pub damage: Damage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Damage {
    #[error("the stream is cut short")]
    Truncated,
    #[error("a copy from {0} bytes back starts before the output")]
    BeforeStart(usize),
    #[error("a copy starts at byte {0} of the output, which is not written yet")]
    Unwritten(usize),
    #[error("the stream does not start as this format does")]
    BadHeader,
    #[error("a code is malformed, or is not in the stream's table")]
    BadCode,
    #[error("a length or an offset is larger than the format allows")]
    HugeNumber,
    #[error("a run has a count of zero")]
    ZeroCount,
    #[error("the output would pass {0} bytes")]
    PastLimit(usize),
    #[error("the stream ends after only {0} bytes of output")]
    EndsEarly(usize),
    #[error("the stream does not say which value is its escape; name it, as in rle-escape:99")]
    UnknownEscape,
}
