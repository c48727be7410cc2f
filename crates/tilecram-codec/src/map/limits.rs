//! The most that one decoder takes.

/// Their pointers alone then fill half of the address space.
pub const MAX_SCREENS: usize = 16_384;
pub const MAX_CELLS: usize = 1 << 22;
/// The destination shares 64 KiB with the image.
pub const MAX_SCREEN_CELLS: usize = 32_768;
/// Decoders count a strip's cells in one byte.
pub const MAX_STRIP: usize = 255;
/// Cells in a row of a name table, on all three consoles. None has more rows than that.
pub const NAME_TABLE_SIDE: usize = 32;
