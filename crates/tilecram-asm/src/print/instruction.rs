//! Prints instructions.

use super::Printer;
use crate::expr::{Expr, Unary};
use crate::isa::{Field, Form, Instruction, Operand};
use crate::{Cpu, Dialect};

impl Printer<'_> {
    pub(super) fn instruction(&self, instruction: &Instruction) -> String {
        let form = instruction.form;
        let mut values = form.fields.iter().zip(&instruction.values);
        let mut operands = Vec::new();
        for &operand in &form.operands {
            operands.push(match operand {
                Operand::Register(name) => name.into(),
                Operand::Indirect(name) => self.bracket(name),
                _ => {
                    let (&field, expr) = values.next().expect("a form has a field for each value");
                    self.operand(form, operand, field, expr)
                }
            });
        }
        match (self.dialect, &form.operands[..]) {
            // WLA gives `stop` one byte and `brk` two, where the others do the opposite.
            (Dialect::Wla, []) if form.mnemonic == "brk" => ".db 0".into(),
            (Dialect::Wla, []) if form.mnemonic == "stop" => "stop 0".into(),
            (_, []) => form.mnemonic.clone(),
            // sdasgb has its own spelling of `ld hl,sp+d` and of `jp hl`.
            (Dialect::Sdas, [_, Operand::StackOffset]) => format!("ldhl {}", operands[1]),
            (Dialect::Sdas, [Operand::Register("hl")]) if form.mnemonic == "jp" => "jp (hl)".into(),
            _ => format!("{}{} {}", form.mnemonic, self.size(form), operands.join(",")),
        }
    }

    /// WLA takes an address that it does not yet know to be in zero page, so each 6502 instruction says.
    fn size(&self, form: &Form) -> &'static str {
        match (self.dialect, self.program.cpu, &form.fields[..]) {
            (Dialect::Wla, Cpu::Mos6502, [Field::ZeroPage]) => ".b",
            (Dialect::Wla, Cpu::Mos6502, [Field::Address]) => ".w",
            _ => "",
        }
    }

    fn bracket(&self, inner: &str) -> String {
        if self.dialect == Dialect::Rgbds { format!("[{inner}]") } else { format!("({inner})") }
    }

    fn operand(&self, form: &Form, operand: Operand, field: Field, expr: &Expr) -> String {
        let sdas = self.dialect == Dialect::Sdas;
        let value = match (self.dialect, field) {
            (Dialect::Wla, Field::HighPage) => {
                self.value(&Expr::Unary(Unary::Low, expr.clone().into()), field)
            }
            _ => self.value(expr, field),
        };
        match operand {
            Operand::Immediate => format!("#{value}"),
            Operand::PreIndexed => format!("({value},x)"),
            Operand::Memory => self.bracket(&unbracketed(value)),
            Operand::Indexed(index) if sdas => format!("{}({index})", unbracketed(value)),
            Operand::Indexed(index) => format!("({index}{})", self.signed(expr)),
            Operand::StackOffset if sdas => format!("sp,{}", self.sdas_immediate(expr)),
            Operand::StackOffset => format!("sp{}", self.signed(expr)),
            _ if sdas && matches!(field, Field::Byte | Field::Word | Field::Displacement) => {
                self.sdas_immediate(expr)
            }
            _ if field == Field::Address && self.would_shorten(form, expr) => {
                format!("a:{}", unbracketed(value))
            }
            _ if self.dialect == Dialect::Rgbds => value,
            _ => unbracketed(value),
        }
    }

    /// With its sign in front, to follow a register.
    fn signed(&self, expr: &Expr) -> String {
        match self.constant(expr) {
            Some(value) if value < 0 => value.to_string(),
            // z80asm takes no parentheses here.
            Some(value) if self.dialect == Dialect::Z88dk && !matches!(expr, Expr::Symbol(_)) => {
                format!("+{value}")
            }
            _ => format!("+{}", self.term(&self.simplified(expr))),
        }
    }

    fn sdas_immediate(&self, expr: &Expr) -> String {
        match self.simplified(expr) {
            expr @ (Expr::Number(..) | Expr::Unary(Unary::Low | Unary::High, _)) => {
                format!("#{}", self.expr(&expr))
            }
            expr => format!("#{}", self.term(&expr)),
        }
    }

    /// ca65 and asm6 choose zero page by an address's value, where we choose by its kind.
    fn would_shorten(&self, form: &Form, expr: &Expr) -> bool {
        let in_zero_page = |&id: &usize| self.program.symbols[id].meaning.is_in_zero_page();
        let is_low = expr.value(&self.addresses).is_ok_and(|address| address < 0x100);
        match self.dialect {
            Dialect::Ca65 => is_low || self.simplified(expr).symbols().iter().any(in_zero_page),
            // Only asm6f has a way to say so, which is therefore kept for where there is a shorter form.
            Dialect::Asm6 => is_low && form.has_zero_page_form(),
            _ => false,
        }
    }
}

/// An operand that opens with a parenthesis would be taken for an address.
fn unbracketed(value: String) -> String {
    if value.starts_with('(') { format!("0+({value})") } else { value }
}
