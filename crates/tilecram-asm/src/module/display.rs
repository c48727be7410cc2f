//! Writes a module in the house syntax, so that it can be saved and parsed again.

use std::fmt::{self, Display, Formatter};

use super::{Item, Line, Module, Name, Section, Space};
use crate::expr::{Expr, Radix, Unary};

impl Display for Module {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for line in &self.lines {
            let comment = line.comment.as_ref().map(|text| format!(";{}", crate::comment(text)));
            writeln!(f, "{}{}", statement(line), comment.unwrap_or_default())?;
        }
        Ok(())
    }
}

fn statement(line: &Line) -> String {
    let list = |items: &[Expr<Name>]| Vec::from_iter(items.iter().map(expression)).join(",");
    let label = line.label.as_deref().unwrap_or_default();
    if !line.text.is_empty() {
        return line.text.split(';').next().unwrap_or_default().into();
    }
    match &line.item {
        Item::Nothing if label.is_empty() => String::new(),
        Item::Nothing => format!("{label}:"),
        Item::Section(Section::Code) => ".code".into(),
        Item::Section(Section::Tables) => ".tables".into(),
        Item::Section(Section::Index) => ".index".into(),
        Item::Section(Section::Data) => ".data".into(),
        Item::Scope => format!(".scope {label}"),
        Item::End => ".end".into(),
        Item::Constant(name, value) => format!("{name} = {}", expression(value)),
        Item::Reserve(name, Space::Ram, size) => format!(".ram {name}, {}", expression(size)),
        Item::Reserve(name, Space::ZeroPage, size) => format!(".zp {name}, {}", expression(size)),
        Item::Export(names) => format!(".export {}", names.join(",")),
        Item::Import(name, None) => format!(".import {name}"),
        Item::Import(name, Some(Space::Ram)) => format!(".importram {name}"),
        Item::Import(name, Some(Space::ZeroPage)) => format!(".importzp {name}"),
        Item::Instruction(..) => unreachable!("an instruction comes only from text"),
        Item::Literal(bytes) => {
            format!(
                ".byte {}",
                Vec::from_iter(bytes.iter().map(|it| format!("${it:02X}"))).join(",")
            )
        }
        Item::Bytes(items) => format!(".byte {}", list(items)),
        Item::Words(items) => format!(".word {}", list(items)),
    }
}

fn expression(expr: &Expr<Name>) -> String {
    match expr {
        Expr::Number(value, Radix::Hex) => format!("${value:X}"),
        Expr::Number(value, _) => value.to_string(),
        Expr::Symbol(name) => name.to_string(),
        Expr::Unary(Unary::Negate, inner) => format!("-({})", expression(inner)),
        Expr::Unary(Unary::Low, inner) => format!("lo({})", expression(inner)),
        Expr::Unary(Unary::High, inner) => format!("hi({})", expression(inner)),
        Expr::Binary(operator, sides) => {
            format!("({}{}{})", expression(&sides.0), operator.sign(), expression(&sides.1))
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::{Cpu, Dialect, Module, PrintOptions, Program, Section, Space};

    #[test]
    fn a_module_that_is_parsed_again_prints_the_same() {
        let mut inner = Module::parse(Cpu::Mos6502, "    ; why\n    lda far ; first\n").unwrap();
        inner.remark("second").constant("BELOW", -3).address("port", 0x2006).alias("same", "port");
        inner.variable("one", Space::Ram, 2).variable("two", Space::ZeroPage, 1).blank();
        inner.section(Section::Tables).public_label("table").bytes(&[0, 255]).pointer("table", 1);
        inner.section(Section::Data).numbers(&[1, 300], true).numbers(&[7], false).comment("end");
        let mut module = inner.scoped("inner");
        module.import("far", Some(Space::ZeroPage)).import("near", Some(Space::Ram));

        let print = |module: &Module| {
            let program = Program::new(Cpu::Mos6502, module).unwrap();
            program.print(Dialect::Ca65, &PrintOptions::default())
        };
        let again = Module::parse(Cpu::Mos6502, &module.to_string()).unwrap();
        assert_eq!(print(&again), print(&module));
    }
}
