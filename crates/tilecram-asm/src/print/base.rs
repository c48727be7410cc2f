//! Variables at a place that the user's program names.

use std::fmt;
use std::str::FromStr;

use crate::expr::{Binary, Expr, Radix};
use crate::module::Space;
use crate::program::{Meaning, Statement, Symbol};
use crate::{Program, symbol};

/// A symbol of the user's program and the bytes after it, as in `scratch` or `scratch+16`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Base {
    symbol: String,
    offset: u16,
}

impl Base {
    pub fn symbol(&self) -> &str {
        &self.symbol
    }

    /// So many bytes further on.
    pub fn plus(&self, bytes: usize) -> Self {
        Self { offset: self.offset.wrapping_add(bytes as u16), ..self.clone() }
    }

    /// As the linker knows a name from C.
    pub fn in_c(&self) -> Self {
        Self { symbol: format!("_{}", self.symbol), offset: self.offset }
    }
}

impl FromStr for Base {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (name, offset) = text.split_once('+').unwrap_or((text, "0"));
        match (name.trim(), offset.trim().parse()) {
            (name, Ok(offset)) if symbol(name) == name => Ok(Self { symbol: name.into(), offset }),
            _ => {
                Err("expected an address such as 0xC000, or a symbol such as scratch or scratch+16")
            }
        }
    }
}

impl fmt::Display for Base {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.offset {
            0 => f.write_str(&self.symbol),
            offset => write!(f, "{}+{offset}", self.symbol),
        }
    }
}

impl Program {
    /// Imports `base`, as the last symbol, and makes each variable of `space` an offset from it.
    pub(super) fn rebase(&mut self, space: Space, base: &Base) {
        let (import, mut offset) = (self.symbols.len(), i32::from(base.offset));
        let (name, meaning) = (base.symbol.clone(), Meaning::Import(Some(space)));
        self.symbols.push(Symbol { name, line: 0, meaning, exported: false });
        self.values.push(None);
        for line in &self.lines {
            if let Statement::Reserve(id, own, size) = line.statement
                && own == space
            {
                let sum = (Expr::Symbol(import), Expr::Number(offset, Radix::Decimal));
                self.symbols[id].meaning = Meaning::Constant(Expr::Binary(Binary::Add, sum.into()));
                offset += size as i32;
            }
        }
    }
}
