//! The instruction sets, as tables of forms such as `ld b,(ix+d)`.

mod field;
mod idioms;
mod mos6502;
mod operand;
mod sm83;
mod z80;

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

pub(crate) use field::Field;
pub(crate) use idioms::lower;
pub(crate) use operand::{Operand, is_reserved};

use crate::expr::Expr;
use crate::{Cpu, Problem};

/// One opcode, and the values that it takes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Form {
    pub mnemonic: String,
    pub operands: Vec<Operand>,
    /// One for each operand that holds a value.
    pub fields: Vec<Field>,
    opcode: Vec<u8>,
}

impl Form {
    pub fn size(&self) -> usize {
        self.opcode.len() + self.fields.iter().map(|field| field.size()).sum::<usize>()
    }

    /// Whether the 6502 has the same instruction for an address in zero page.
    pub fn has_zero_page_form(&self) -> bool {
        let forms = Table::of(Cpu::Mos6502).forms.get(&self.mnemonic);
        forms.and_then(|forms| forms.get(&self.operands)).is_some_and(|forms| forms.len() > 1)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Instruction {
    pub form: &'static Form,
    /// One for each of the form's fields.
    pub values: Vec<Expr>,
}

impl Instruction {
    /// `next` is the address after the instruction, and `out` is as long as the instruction.
    pub fn encode(&self, values: &[Option<i32>], next: i32, out: &mut [u8]) -> Result<(), Problem> {
        let opcode = &self.form.opcode;
        out[..opcode.len()].copy_from_slice(opcode);
        let mut at = opcode.len();
        for (field, expr) in self.form.fields.iter().zip(&self.values) {
            let bits = field.bits(expr.value(values)?, next)?.to_le_bytes();
            match field.size() {
                0 => out[opcode.len() - 1] |= bits[0],
                size => out[at..at + size].copy_from_slice(&bits[..size]),
            }
            at += field.size();
        }
        // After the Z80's double prefix, the displacement comes before the opcode.
        if let [0xDD | 0xFD, 0xCB, _] = opcode[..] {
            out.swap(2, 3);
        }
        Ok(())
    }
}

pub(crate) struct Table {
    cpu: Cpu,
    /// By mnemonic and operands. The 6502 has two forms for some, with zero page first.
    forms: FxHashMap<String, FxHashMap<Vec<Operand>, Vec<Form>>>,
}

impl Table {
    pub fn of(cpu: Cpu) -> &'static Self {
        static Z80: LazyLock<Table> = LazyLock::new(z80::table);
        static MOS6502: LazyLock<Table> = LazyLock::new(mos6502::table);
        static SM83: LazyLock<Table> = LazyLock::new(sm83::table);
        match cpu {
            Cpu::Z80 => &Z80,
            Cpu::Mos6502 => &MOS6502,
            Cpu::Sm83 => &SM83,
        }
    }

    fn new(cpu: Cpu) -> Self {
        Self { cpu, forms: FxHashMap::default() }
    }

    /// The forms that `text` could be, shortest first, and the text of each value in it.
    pub fn find<'t>(&self, text: &'t str) -> Option<(&[Form], Vec<&'t str>)> {
        let (mnemonic, operands, values) = operand::split(self.cpu, text);
        Some((self.forms.get(&mnemonic)?.get(&operands)?, values))
    }

    /// `pattern` is an instruction with the name of a [`Field`] for each value.
    fn add(&mut self, pattern: &str, opcode: &[u8]) {
        let (mnemonic, operands, names) = operand::split(self.cpu, pattern);
        let fields = names.into_iter().map(Field::named).collect();
        self.insert(pattern, Form { mnemonic, operands, fields, opcode: opcode.into() });
    }

    /// Another spelling, which is printed as `known` is.
    fn alias(&mut self, pattern: &str, known: &str) {
        let form = self.find(known).expect("an alias follows its form").0[0].clone();
        self.insert(pattern, form);
    }

    fn insert(&mut self, pattern: &str, form: Form) {
        let (mnemonic, operands, _) = operand::split(self.cpu, pattern);
        self.forms.entry(mnemonic).or_default().entry(operands).or_default().push(form);
    }
}

/// Each name with the opcode bits that select it: its position, times `step`.
fn coded(names: &'static str, step: u8) -> impl Iterator<Item = (u8, &'static str)> {
    names.split(' ').enumerate().map(move |(position, name)| (position as u8 * step, name))
}
