//! Modules joined, with every symbol resolved.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::expr::{Expr, SymbolId};
use crate::isa::Instruction;
use crate::module::{self, Module, Section, Space};
use crate::{Cpu, Error};

/// Bytes in each section of a program.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Sizes {
    pub code: usize,
    pub tables: usize,
    pub index: usize,
    pub data: usize,
}

impl Sizes {
    pub fn total(&self) -> usize {
        self.code + self.tables + self.index + self.data
    }

    /// With at least `index` bytes counted as index: lengths may lie among the data, which the assembler cannot tell.
    pub fn with_index(self, index: usize) -> Self {
        let index = index.max(self.index);
        Self { index, data: self.data + self.index - index, ..self }
    }
}

impl std::iter::Sum for Sizes {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::default(), |sum, one| Self {
            code: sum.code + one.code,
            tables: sum.tables + one.tables,
            index: sum.index + one.index,
            data: sum.data + one.data,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Export<'a> {
    pub name: &'a str,
    pub kind: ExportKind,
    /// From the line that defines it.
    pub comment: Option<&'a str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExportKind {
    Constant(i32),
    Label,
    Ram,
    ZeroPage,
}

/// Instructions and data whose sizes are known, and whose addresses are not.
#[derive(Clone, Debug)]
pub struct Program {
    pub(crate) cpu: Cpu,
    pub(crate) lines: Vec<Line>,
    pub(crate) symbols: Vec<Symbol>,
    /// The constants, each after those that it uses.
    pub(crate) constants: Vec<SymbolId>,
    /// The value of each symbol that depends on no address.
    pub(crate) values: Vec<Option<i32>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Symbol {
    /// With its scopes in front.
    pub name: String,
    /// The position of the line that defines it.
    pub line: usize,
    pub meaning: Meaning,
    pub exported: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Meaning {
    Label,
    Constant(Expr),
    Variable(Space),
    Import(Option<Space>),
}

impl Meaning {
    pub fn is_in_zero_page(&self) -> bool {
        matches!(self, Self::Variable(Space::ZeroPage) | Self::Import(Some(Space::ZeroPage)))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub section: Section,
    pub label: Option<SymbolId>,
    pub statement: Statement,
    pub source: Arc<module::Line>,
}

#[derive(Clone, Debug)]
pub(crate) enum Statement {
    Nothing,
    /// A directive that has done its work by the end of resolving.
    Directive,
    Constant(SymbolId),
    Reserve(SymbolId, Space, usize),
    Instruction(Instruction),
    /// A `.byte` line of plain numbers, which most lines are.
    Literal(Arc<[u8]>),
    Bytes(Vec<Expr>),
    Words(Vec<Expr>),
}

impl Statement {
    pub fn size(&self) -> usize {
        match self {
            Self::Nothing | Self::Directive | Self::Constant(_) | Self::Reserve(..) => 0,
            Self::Instruction(instruction) => instruction.form.size(),
            Self::Literal(bytes) => bytes.len(),
            Self::Bytes(values) => values.len(),
            Self::Words(values) => 2 * values.len(),
        }
    }
}

impl Program {
    /// `module` must define or import all that it uses.
    pub fn new(cpu: Cpu, module: &Module) -> Result<Self, Error> {
        crate::resolve::program(cpu, module)
    }

    pub fn parse(cpu: Cpu, source: &str) -> Result<Self, Error> {
        Self::new(cpu, &Module::parse(cpu, source)?)
    }

    pub fn cpu(&self) -> Cpu {
        self.cpu
    }

    pub fn sizes(&self) -> Sizes {
        let mut sizes = [0; 4];
        for line in &self.lines {
            sizes[line.section as usize] += line.statement.size();
        }
        let [code, tables, index, data] = sizes;
        Sizes { code, tables, index, data }
    }

    /// Bytes of work RAM.
    pub fn ram(&self) -> usize {
        self.reserved(Space::Ram)
    }

    /// Bytes of zero page or HRAM.
    pub fn zp(&self) -> usize {
        self.reserved(Space::ZeroPage)
    }

    /// `module`, which this program starts with, with its variables moved into two blocks that others use too; and the
    /// bytes that it needs of each. `block` gives the symbol of the block in each space.
    pub fn overlay(
        &self,
        module: &Module,
        block: impl Fn(Space) -> String,
    ) -> (Module, [usize; 2]) {
        let sizes = self.lines.iter().filter_map(|line| match line.statement {
            Statement::Reserve(.., bytes) => Some(bytes),
            _ => None,
        });
        module.overlaid(sizes, block)
    }

    /// What the user's program may refer to, in order of definition.
    pub fn exports(&self) -> impl Iterator<Item = Export<'_>> {
        let exported = self.symbols.iter().enumerate().filter(|(_, symbol)| symbol.exported);
        exported.map(|(id, symbol)| {
            let meaning = &self.symbols[self.original(id)].meaning;
            let kind = match (meaning, self.values[id]) {
                (_, Some(value)) => ExportKind::Constant(value),
                _ if meaning.is_in_zero_page() => ExportKind::ZeroPage,
                (Meaning::Variable(_) | Meaning::Import(Some(_)), _) => ExportKind::Ram,
                _ => ExportKind::Label,
            };
            let comment = self.lines[symbol.line].source.comment.as_deref();
            Export { name: &symbol.name, kind, comment }
        })
    }

    /// Each symbol that it defines, and whether that is exported.
    pub fn definitions(&self) -> impl Iterator<Item = (&str, bool)> {
        let own =
            self.symbols.iter().filter(|symbol| !matches!(symbol.meaning, Meaning::Import(_)));
        own.map(|symbol| (symbol.name.as_str(), symbol.exported))
    }

    /// The import that `name` is another name for. Few assemblers can export such a name, so it is not printed: the
    /// file that defines the import must have it as an alias.
    pub fn import_behind(&self, name: &str) -> Option<&str> {
        let id = self.symbols.iter().position(|symbol| symbol.name == name)?;
        self.is_import(id).then(|| self.symbols[self.original(id)].name.as_str())
    }

    pub(crate) fn is_import(&self, id: SymbolId) -> bool {
        matches!(self.symbols[self.original(id)].meaning, Meaning::Import(_))
    }

    /// The symbol that one is another name for, or itself.
    pub(crate) fn original(&self, id: SymbolId) -> SymbolId {
        match self.symbols[id].meaning {
            Meaning::Constant(Expr::Symbol(other)) => self.original(other),
            _ => id,
        }
    }

    pub(crate) fn reserved(&self, wanted: Space) -> usize {
        let size = |line: &Line| match line.statement {
            Statement::Reserve(_, space, size) if space == wanted => size,
            _ => 0,
        };
        self.lines.iter().map(size).sum()
    }
}
