//! Adapts `__smallc`, which both of z88dk's compilers have: each argument is a word on the stack, with the last on top,
//! and the result is in HL.

use tilecram_asm::Cpu;

use super::sdcc::{from_stack, names, result};
use super::{Adapter, CType, Function};

pub(super) fn adapter(function: &Function) -> Adapter {
    let words = function.parameters.iter().rev().enumerate();
    let wanted = words.flat_map(|(word, it)| (2 * word..).zip(names(&it.place).chars().rev()));
    let after = match &function.result {
        None => Vec::new(),
        // sccz80 takes even a byte as all of HL.
        Some((CType::U8, place)) => [result(Cpu::Z80, "l", place), vec!["ld h,0".into()]].concat(),
        Some((_, place)) => result(Cpu::Z80, "hl", place),
    };
    Adapter { before: from_stack(Cpu::Z80, wanted.collect()), after }
}
