//! Parsed assembly.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::expr::{Expr, SymbolId};
use crate::isa::Instruction;
use crate::{Cpu, Error};

/// Bytes in each part of a program.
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Variable {
    /// Of the source, counting from 1.
    pub line: usize,
    pub bytes: usize,
    pub in_zero_page: bool,
}

/// Instructions and data whose sizes are known, and whose addresses are not.
#[derive(Clone, Debug)]
pub struct Program {
    pub(crate) cpu: Cpu,
    pub(crate) source: String,
    pub(crate) lines: Vec<Line>,
    pub(crate) symbols: Vec<Symbol>,
    /// The constants, each after those that it uses.
    pub(crate) constants: Vec<SymbolId>,
    /// The value of each symbol that depends on no address.
    pub(crate) values: Vec<Option<i32>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Code,
    Tables,
    Index,
    Data,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Space {
    Ram,
    ZeroPage,
}

#[derive(Clone, Debug)]
pub(crate) struct Symbol {
    /// With its scopes in front.
    pub name: String,
    pub line: usize,
    pub meaning: Meaning,
    pub exported: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Meaning {
    Label,
    Constant(Expr),
    Variable(Space),
    Import(Space),
}

impl Meaning {
    pub fn is_in_zero_page(&self) -> bool {
        matches!(self, Self::Variable(Space::ZeroPage) | Self::Import(Space::ZeroPage))
    }
}

/// One line of the source. Line numbers count from 1, so line `n` is at position `n - 1`.
#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub part: Part,
    pub label: Option<SymbolId>,
    pub statement: Statement,
    /// Where the text after the semicolon is in the source.
    pub comment: Option<Range<usize>>,
}

#[derive(Clone, Debug)]
pub(crate) enum Statement {
    Nothing,
    /// A directive that has done its work by the end of parsing.
    Directive,
    Constant(SymbolId),
    Reserve(SymbolId, Space, usize),
    Instruction(Instruction),
    /// A `.byte` line of plain numbers, which most lines are.
    Literal(Vec<u8>),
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
    pub fn parse(cpu: Cpu, source: &str) -> Result<Self, Error> {
        crate::parse::program(cpu, source)
    }

    pub fn cpu(&self) -> Cpu {
        self.cpu
    }

    /// The text that it was parsed from.
    pub fn source(&self) -> &str {
        &self.source
    }

    pub fn sizes(&self) -> Sizes {
        let mut sizes = [0; 4];
        for line in &self.lines {
            sizes[line.part as usize] += line.statement.size();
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

    pub fn variables(&self) -> impl Iterator<Item = Variable> {
        self.lines.iter().zip(1..).filter_map(|(source, line)| {
            let Statement::Reserve(_, space, bytes) = source.statement else { return None };
            Some(Variable { line, bytes, in_zero_page: space == Space::ZeroPage })
        })
    }

    /// What the user's program may refer to, in order of definition.
    pub fn exports(&self) -> impl Iterator<Item = Export<'_>> {
        self.symbols.iter().zip(&self.values).filter(|(symbol, _)| symbol.exported).map(
            |(symbol, value)| {
                let kind = match (&symbol.meaning, value) {
                    (_, Some(value)) => ExportKind::Constant(*value),
                    (Meaning::Variable(Space::Ram), _) => ExportKind::Ram,
                    (Meaning::Variable(Space::ZeroPage), _) => ExportKind::ZeroPage,
                    _ => ExportKind::Label,
                };
                Export {
                    name: &symbol.name,
                    kind,
                    comment: self.comment(&self.lines[symbol.line - 1]),
                }
            },
        )
    }

    pub(crate) fn comment(&self, line: &Line) -> Option<&str> {
        Some(&self.source[line.comment.clone()?])
    }

    fn reserved(&self, wanted: Space) -> usize {
        let size = |line: &Line| match line.statement {
            Statement::Reserve(_, space, size) if space == wanted => size,
            _ => 0,
        };
        self.lines.iter().map(size).sum()
    }
}
