//! Each assembler's way to define, reserve and export things.

use super::Printer;
use super::listing::{INDENT, indented};
use crate::Dialect;
use crate::expr::{Expr, SymbolId};
use crate::module::Space;
use crate::program::Meaning;

impl Dialect {
    pub(super) fn define(self, name: &str, value: &str) -> String {
        match self {
            Self::Pasmo => format!("{name} equ {value}"),
            Self::Sdas | Self::Ca65 | Self::Asm6 => format!("{name} = {value}"),
            Self::Rgbds => format!("DEF {name} EQU {value}"),
            Self::Wla => format!(".define {name} {value}"),
            Self::Z88dk => format!("defc {name} = {value}"),
        }
    }

    /// The directive that shows a symbol to other files.
    fn export(self) -> Option<&'static str> {
        match self {
            Self::Pasmo | Self::Asm6 => None,
            Self::Sdas => Some(".globl"),
            Self::Ca65 | Self::Wla => Some(".export"),
            Self::Rgbds => Some("EXPORT"),
            Self::Z88dk => Some("PUBLIC"),
        }
    }

    fn define_exported(self, name: &str, value: &str) -> String {
        let export = self.export().map(|directive| format!("\n{INDENT}{directive} {name}"));
        self.define(name, value) + &export.unwrap_or_default()
    }

    /// The lines that define a constant outside any program.
    pub fn constant(self, name: &str, value: i32, exported: bool) -> String {
        let define = if exported { Self::define_exported } else { Self::define };
        define(self, name, &value.to_string()) + "\n"
    }
}

impl Printer<'_> {
    /// RGBDS can export another name for a label only as a label of its own.
    pub(super) fn alias_labels(&self, id: SymbolId) -> impl Iterator<Item = String> {
        let name = &self.program.symbols[id].name;
        let aliases = self.options.aliases.iter().filter(move |(_, symbol)| symbol == name);
        aliases.filter(|_| self.dialect == Dialect::Rgbds).map(|(alias, _)| format!("{alias}::"))
    }

    pub(super) fn reserve(&self, id: SymbolId, space: Space, size: usize) -> String {
        let name = self.name(id);
        if self.is_derived(id) {
            return format!("; {name} is {}", self.written_out(id));
        }
        match (self.options.start(space).and(self.addresses[id]), self.dialect) {
            (Some(address), _) => self.dialect.define(&name, &self.hex(address)),
            (None, Dialect::Pasmo | Dialect::Rgbds) => {
                Vec::from_iter(self.alias_labels(id).chain([format!("{name}: ds {size}")]))
                    .join("\n")
            }
            (None, Dialect::Sdas) => format!("{name}: .ds {size}"),
            (None, Dialect::Ca65) => format!("{name}: .res {size}"),
            (None, Dialect::Z88dk) => format!("{name}: defs {size}"),
            // This one takes no room.
            (None, Dialect::Wla) if size == 0 => format!("{name}: .db"),
            (None, Dialect::Wla | Dialect::Asm6) => format!("{name}: dsb {size}"),
        }
    }

    /// A variable is printed as one unless it has an address.
    fn is_label(&self, id: SymbolId) -> bool {
        match self.program.symbols[id].meaning {
            Meaning::Variable(space) => self.options.start(space).is_none(),
            ref meaning => matches!(meaning, Meaning::Label),
        }
    }

    /// Each form allows the same file to include the definition too.
    fn import(&self, id: SymbolId) -> Option<String> {
        let name = self.name(id);
        match self.dialect {
            Dialect::Sdas => Some(format!(".globl {name}")),
            Dialect::Z88dk => Some(format!("GLOBAL {name}")),
            // Without a size, it would take that of the segment that it stands in.
            Dialect::Ca65 => {
                let is_short = self.program.symbols[id].meaning.is_in_zero_page();
                Some(format!(".global {name}: {}", if is_short { "zp" } else { "abs" }))
            }
            Dialect::Pasmo | Dialect::Rgbds | Dialect::Wla | Dialect::Asm6 => None,
        }
    }

    pub(super) fn linkage(&self) -> Vec<String> {
        let symbols = self.program.symbols.iter().enumerate();
        indented(symbols.filter_map(|(id, symbol)| match self.dialect {
            _ if matches!(symbol.meaning, Meaning::Import(_)) => self.import(id),
            _ if !symbol.exported || self.program.is_import(id) => None,
            Dialect::Rgbds if self.is_derived(id) => None,
            // Every label of WLA's is global.
            Dialect::Wla if self.is_label(id) || self.is_derived(id) => None,
            _ => Some(format!("{} {}", self.dialect.export()?, self.name(id))),
        }))
    }

    /// A constant that depends on an address.
    fn is_derived(&self, id: SymbolId) -> bool {
        matches!(self.program.symbols[id].meaning, Meaning::Constant(_))
            && self.program.values[id].is_none()
    }

    fn written_out(&self, id: SymbolId) -> String {
        self.expr(&self.simplified(&Expr::Symbol(id)))
    }

    /// The exports that can be defined only once every address is.
    pub(super) fn aliases(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for (id, symbol) in self.program.symbols.iter().enumerate() {
            if symbol.exported && self.is_derived(id) && !self.program.is_import(id) {
                let (name, value) = (self.name(id), self.written_out(id));
                lines.push(match self.dialect {
                    // An RGBDS constant cannot wait for the linker.
                    Dialect::Rgbds => format!("DEF {name} EQUS \"({value})\""),
                    Dialect::Wla => self.dialect.define_exported(&name, &value),
                    _ => self.dialect.define(&name, &value),
                });
            }
        }
        for (alias, symbol) in &self.options.aliases {
            let id = self.program.symbols.iter().position(|other| other.name == *symbol);
            let name = id.map_or_else(|| self.options.name(symbol), |id| self.name(id));
            lines.push(match self.dialect {
                Dialect::Sdas => format!("{alias} == {name}"),
                Dialect::Ca65 => format!("{INDENT}.export {alias} := {name}"),
                Dialect::Rgbds if id.is_some_and(|id| self.is_label(id)) => continue,
                Dialect::Rgbds => {
                    match id.filter(|&id| !self.is_derived(id)).and_then(|id| self.addresses[id]) {
                        Some(value) => self.dialect.define_exported(alias, &value.to_string()),
                        None => format!("DEF {alias} EQUS \"{name}\""),
                    }
                }
                _ => self.dialect.define_exported(alias, &name),
            });
        }
        lines
    }
}
