//! Assembles, prints and runs code for the Z80, 6502 and SM83.
//!
//! Internal to `tilecram`: nothing here is a stable interface.
//!
//! A [`Module`] is parsed from a template, or built from data. Modules are joined and resolved into a [`Program`],
//! which prints for the user's assembler, or links into an [`Image`] that runs in an [`Emulator`].
//!
//! # The house syntax
//!
//! Instructions are Zilog's on the Z80 (`ld a,(hl)`), RGBDS's on the SM83 (`ld a,[hl+]`) and MOS's on the 6502
//! (`lda (src),y`), where zero-page modes are chosen for `.zp` symbols and for constants under 256.
//!
//! | | |
//! |---|---|
//! | `label:`, `NAME = expr` | Symbols. Letter case counts, and a register's name is not allowed, but for a constant `x` or `y` to export. |
//! | `$1F`, `%101`, `31` | Numbers. |
//! | `* /`, `+ -`, `<< >>`, `&`, `\|` | Operators, tightest first; also `-x`, `(x)`, `lo(x)` and `hi(x)`. |
//! | `.byte a, b`, `.word a, b` | Data. |
//! | `.ram name, size`, `.zp name, size` | Work RAM, and zero page or HRAM, in order of appearance. |
//! | `.code`, `.tables`, `.index`, `.data` | The section that the next bytes join. Sections are laid out in this order. |
//! | `.scope NAME` ... `.end` | A label, whose inner symbols are `NAME_symbol` outside. `.end` restores the section. |
//! | `.export name` | Visible to the user's program. |
//! | `.import name` | An address from the user's program. Such source can be printed, but not linked. |
//! | `.importram name`, `.importzp name` | The same, of a variable in work RAM, and in zero page or HRAM. |
//! | `; text` | A comment, which is printed too. |

mod cpu;
mod dialect;
mod emulator;
mod error;
mod expr;
mod isa;
mod link;
mod module;
mod names;
mod print;
mod program;
mod resolve;
pub mod sm83;
mod template;
mod text;

pub use cpu::Cpu;
pub use dialect::Dialect;
pub use emulator::{Arguments, BusAccess, Call, Device, Emulator, Fault, Registers};
pub use error::{Error, Problem, Region};
pub use link::{Image, Placement};
pub use module::{Module, Section, Space};
pub use print::{Base, PrintOptions, SectionNames};
pub use program::{Export, ExportKind, Program, Sizes};
pub use template::{byte_lines, render};
pub use text::{comment, symbol};
