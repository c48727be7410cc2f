//! Sorts a program's lines into the blocks of a source file, each with its comments.

use super::Printer;
use crate::expr::Expr;
use crate::isa::Field;
use crate::module::Space;
use crate::program::{Line, Meaning, Statement};
use crate::{Dialect, comment};

pub(super) const INDENT: &str = "        ";
const COMMENT_COLUMN: usize = 48;

pub(super) fn indented(lines: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<String> {
    lines.into_iter().map(|line| format!("{INDENT}{}", line.as_ref())).collect()
}

#[derive(Default)]
pub(super) struct Listing {
    /// The comment that the source starts with.
    pub opening: Vec<String>,
    pub constants: Vec<String>,
    pub ram: Vec<String>,
    pub zp: Vec<String>,
    pub sections: [Vec<String>; 4],
}

impl Listing {
    pub fn of(printer: &Printer) -> Self {
        let program = printer.program;
        let mut listing = Self::default();
        // Comments and blank lines go with what follows them.
        let mut waiting = Vec::new();
        for (position, line) in program.lines.iter().enumerate() {
            let remark = line.source.comment.as_ref().map(|text| format!(";{}", comment(text)));
            let mut texts = printer.line(line);
            if let Some(last) = texts.last_mut() {
                if let Some(remark) = remark {
                    *last = format!("{last:COMMENT_COLUMN$} {remark}");
                }
                listing.block(line).extend(waiting.drain(..).chain(texts));
            } else if let Some(remark) = remark {
                let indent = if line.source.text.starts_with([' ', '\t']) { INDENT } else { "" };
                let opens = listing.opening.len() == position;
                if opens { &mut listing.opening } else { &mut waiting }
                    .push(format!("{indent}{remark}"));
            } else if matches!(line.statement, Statement::Nothing) {
                waiting.push(String::new());
            }
        }
        listing.sections[3].append(&mut waiting);
        listing
    }

    fn block(&mut self, line: &Line) -> &mut Vec<String> {
        match line.statement {
            Statement::Constant(_) => &mut self.constants,
            Statement::Reserve(_, Space::Ram, _) => &mut self.ram,
            Statement::Reserve(_, Space::ZeroPage, _) => &mut self.zp,
            _ => &mut self.sections[line.section as usize],
        }
    }
}

impl Printer<'_> {
    fn line(&self, line: &Line) -> Vec<String> {
        let label = line.label.map(|label| format!("{}:", self.name(label)));
        let aliases = line.label.into_iter().flat_map(|label| self.alias_labels(label));
        aliases.chain(label).chain(self.statement(&line.statement)).collect()
    }

    fn statement(&self, statement: &Statement) -> Option<String> {
        let values =
            |items: &[Expr], field| items.iter().map(|item| self.value(item, field)).collect();
        Some(match statement {
            Statement::Nothing | Statement::Directive => return None,
            &Statement::Constant(id) => {
                // Assemblers differ on constants that look ahead, so each is given as its value. One that depends on
                // an address is written out wherever it is used.
                let value = self.program.values[id]?;
                let text = match self.program.symbols[id].meaning {
                    Meaning::Constant(Expr::Number(_, radix)) => self.number(value, radix),
                    _ => value.to_string(),
                };
                self.dialect.define(&self.name(id), &text)
            }
            &Statement::Reserve(id, space, size) => self.reserve(id, space, size),
            Statement::Instruction(instruction) => {
                format!("{INDENT}{}", self.instruction(instruction))
            }
            Statement::Literal(bytes) => {
                self.data(Field::Byte, bytes.iter().map(|&byte| self.hex(byte.into())).collect())
            }
            Statement::Bytes(items) => self.data(Field::Byte, values(items, Field::Byte)),
            Statement::Words(items) => self.data(Field::Word, values(items, Field::Word)),
        })
    }

    fn data(&self, field: Field, items: Vec<String>) -> String {
        let (byte, word) = match self.dialect {
            Dialect::Pasmo | Dialect::Rgbds | Dialect::Asm6 => ("db", "dw"),
            Dialect::Z88dk => ("defb", "defw"),
            Dialect::Sdas | Dialect::Wla => (".db", ".dw"),
            Dialect::Ca65 => (".byte", ".word"),
        };
        let directive = if field == Field::Byte { byte } else { word };
        let lines = items.chunks(16).map(|line| format!("{INDENT}{directive} {}", line.join(",")));
        lines.collect::<Vec<_>>().join("\n")
    }
}
