//! Assembles, prints and runs code for the Z80, 6502 and SM83.
//!
//! Internal to `tilecram`: nothing here is a stable interface.
//!
//! A template is [`render`]ed to text, which is parsed into a [`Program`]. That links into an [`Image`], which runs
//! on a [`Machine`].
//!
//! # The house syntax
//!
//! Instructions are Zilog's on the Z80 (`ld a,(hl)`), RGBDS's on the SM83 (`ld a,[hl+]`) and MOS's on the 6502
//! (`lda (src),y`), where zero-page modes are chosen for `.zp` symbols and for constants under 256.
//!
//! | | |
//! |---|---|
//! | `label:`, `NAME = expr` | Symbols. Letter case counts, and a register's name is not allowed. |
//! | `$1F`, `%101`, `31` | Numbers. |
//! | `* /`, `+ -`, `<< >>`, `&`, `\|` | Operators, tightest first; also `-x`, `(x)`, `lo(x)` and `hi(x)`. |
//! | `.byte a, b`, `.word a, b` | Data. |
//! | `.ram name, size`, `.zp name, size` | Work RAM, and zero page or HRAM, in order of appearance. |
//! | `.code`, `.tables`, `.index`, `.data` | The part that the next bytes join. Parts are laid out in this order. |
//! | `.scope NAME` ... `.end` | A label, whose inner symbols are `NAME_symbol` outside. `.end` restores the part. |
//! | `.export name` | Visible to the user's program. |
//! | `.import name` | An address from the user's program. Such source can be printed, but not linked. |
//! | `.importzp name` | The same, in zero page or HRAM. |
//! | `; text` | A comment, which is printed too. |

mod cpu;
mod error;
mod expr;
mod isa;
mod link;
mod machine;
mod parse;
mod print;
mod program;
pub mod sm83;
mod template;
mod text;

pub use cpu::{Cpu, Dialect};
pub use error::{Error, Problem, Region};
pub use link::{Image, Placement};
pub use machine::{Access, Arguments, Call, Device, Fault, Machine, Registers};
pub use print::{PrintOptions, Sections};
pub use program::{Export, ExportKind, Program, Sizes, Variable};
pub use template::{byte_lines, render};
pub use text::{comment, symbol};
