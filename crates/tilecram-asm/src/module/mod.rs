//! Parsed assembly whose symbols are still names, so that it can be linked with other modules.

mod display;
mod expr;
mod parse;

use std::sync::Arc;

use serde::Serialize;

use crate::expr::{Binary, Expr, Radix};
use crate::isa::Form;
use crate::{Cpu, Error, Problem, render};

/// Numbers on one line of a table.
const ROW: usize = 16;

pub(crate) type Name = Box<str>;

/// Code, data, variables and constants. It may use symbols that another module defines, and it is cheap to clone.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Module {
    pub(crate) lines: Vec<Arc<Line>>,
}

/// Where bytes go. Sections are laid out in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Section {
    Code,
    Tables,
    Index,
    Data,
}

/// Where a variable goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Space {
    Ram,
    /// Or HRAM.
    ZeroPage,
}

impl Space {
    pub const ALL: [Self; 2] = [Self::Ram, Self::ZeroPage];
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Line {
    /// Its number, from 1, and its text, if it was parsed. Errors quote them.
    pub number: usize,
    pub text: Box<str>,
    pub label: Option<Name>,
    pub item: Item,
    /// What follows the semicolon.
    pub comment: Option<Box<str>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Item {
    #[default]
    Nothing,
    Section(Section),
    /// The line's label names it.
    Scope,
    End,
    Constant(Name, Expr<Name>),
    Reserve(Name, Space, Expr<Name>),
    Export(Vec<Name>),
    /// With no space, it is in ROM.
    Import(Name, Option<Space>),
    /// The 6502 has two forms of some, and the choice waits until symbols are known.
    Instruction(&'static [Form], Vec<Expr<Name>>),
    Literal(Arc<[u8]>),
    Bytes(Vec<Expr<Name>>),
    Words(Vec<Expr<Name>>),
}

impl Line {
    pub fn error(&self, problem: Problem) -> Error {
        let text = self.text.trim().chars().take(100).collect();
        Error::Line { number: self.number, text, problem }
    }
}

impl Module {
    pub fn parse(cpu: Cpu, source: &str) -> Result<Self, Error> {
        let lines = source.lines().zip(1..).map(|(text, number)| parse::line(cpu, text, number));
        Ok(Self { lines: lines.map(|line| line.map(Arc::new)).collect::<Result<_, _>>()? })
    }

    /// Parses what [`render`] makes of a template.
    pub fn render(
        cpu: Cpu,
        template: &'static str,
        parameters: impl Serialize,
    ) -> Result<Self, Error> {
        Self::parse(cpu, &render(template, parameters)?)
    }

    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// Every module starts in the code section, wherever the one before it ended.
    pub fn append(&mut self, other: &Self) -> &mut Self {
        if !self.is_empty() {
            self.section(Section::Code);
        }
        self.lines.extend_from_slice(&other.lines);
        self
    }

    /// The same under a label, so that its own symbols are `label_symbol` outside.
    pub fn scoped(&self, label: &str) -> Self {
        let mut scoped = Self::default();
        scoped.line(Line { label: Some(label.into()), item: Item::Scope, ..Line::default() });
        scoped.lines.extend_from_slice(&self.lines);
        scoped.item(Item::End);
        scoped
    }

    /// The same, with nothing visible to the user's program.
    pub fn without_exports(&self) -> Self {
        let kept = self.lines.iter().filter(|line| !matches!(line.item, Item::Export(_)));
        Self { lines: kept.cloned().collect() }
    }

    /// Puts each variable at an offset into a block that `block` names, so that it can share that memory with others.
    /// `sizes` has each one's bytes, in order.
    pub(crate) fn overlaid(
        &self,
        mut sizes: impl Iterator<Item = usize>,
        block: impl Fn(Space) -> String,
    ) -> (Self, [usize; 2]) {
        let (mut overlaid, mut used) = (self.clone(), [0; 2]);
        for line in &mut overlaid.lines {
            let Item::Reserve(name, space, _) = &line.item else { continue };
            let used = &mut used[*space as usize];
            let item = Item::Constant(name.clone(), offset(&block(*space), *used));
            *used += sizes.next().unwrap_or(0);
            *line = Line { item, ..Line::default() }.into();
        }
        (overlaid, used)
    }

    /// An empty line in the printed source.
    pub fn blank(&mut self) -> &mut Self {
        self.item(Item::Nothing)
    }

    /// A line of comment.
    pub fn comment(&mut self, text: &str) -> &mut Self {
        self.blank().remark(text)
    }

    /// A comment at the end of the last line.
    pub fn remark(&mut self, text: &str) -> &mut Self {
        if let Some(line) = self.lines.last_mut() {
            Arc::make_mut(line).comment = Some(format!(" {text}").into());
        }
        self
    }

    pub fn section(&mut self, section: Section) -> &mut Self {
        self.item(Item::Section(section))
    }

    pub fn label(&mut self, name: &str) -> &mut Self {
        self.line(Line { label: Some(name.into()), ..Line::default() })
    }

    /// Makes a symbol visible to the user's program.
    pub fn export(&mut self, name: &str) -> &mut Self {
        self.item(Item::Export(vec![name.into()]))
    }

    /// An exported label.
    pub fn public_label(&mut self, name: &str) -> &mut Self {
        self.export(name).label(name)
    }

    /// An exported constant.
    pub fn constant(&mut self, name: &str, value: i32) -> &mut Self {
        self.export(name).item(Item::Constant(name.into(), decimal(value)))
    }

    /// A name for a fixed address.
    pub fn address(&mut self, name: &str, address: u16) -> &mut Self {
        self.item(Item::Constant(name.into(), Expr::Number(address.into(), Radix::Hex)))
    }

    /// Another name for a symbol.
    pub fn alias(&mut self, name: &str, symbol: &str) -> &mut Self {
        self.item(Item::Constant(name.into(), Expr::Symbol(symbol.into())))
    }

    /// An address that the user's linker fills in: of a variable in `space`, or else of a label.
    pub fn import(&mut self, name: &str, space: Option<Space>) -> &mut Self {
        self.item(Item::Import(name.into(), space))
    }

    pub fn variable(&mut self, name: &str, space: Space, bytes: usize) -> &mut Self {
        self.item(Item::Reserve(name.into(), space, decimal(bytes as i32)))
    }

    pub fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        if bytes.is_empty() { self } else { self.item(Item::Literal(bytes.into())) }
    }

    /// Bytes or words, printed in decimal.
    pub fn numbers(&mut self, numbers: &[i32], are_words: bool) -> &mut Self {
        for row in numbers.chunks(ROW) {
            let row = row.iter().copied().map(decimal).collect();
            self.item(if are_words { Item::Words(row) } else { Item::Bytes(row) });
        }
        self
    }

    /// A word that holds the address of `label`, plus some bytes.
    pub fn pointer(&mut self, label: &str, bytes: usize) -> &mut Self {
        self.item(Item::Words(vec![offset(label, bytes)]))
    }

    fn item(&mut self, item: Item) -> &mut Self {
        self.line(Line { item, ..Line::default() })
    }

    fn line(&mut self, line: Line) -> &mut Self {
        self.lines.push(line.into());
        self
    }
}

/// Joins modules, with an empty line between each and the next.
impl<'a> FromIterator<&'a Self> for Module {
    fn from_iter<I: IntoIterator<Item = &'a Self>>(modules: I) -> Self {
        let mut joined = Self::default();
        for module in modules.into_iter().filter(|module| !module.is_empty()) {
            if !joined.is_empty() {
                joined.blank();
            }
            joined.append(module);
        }
        joined
    }
}

fn decimal(value: i32) -> Expr<Name> {
    Expr::Number(value, Radix::Decimal)
}

fn offset(symbol: &str, bytes: usize) -> Expr<Name> {
    Expr::Binary(Binary::Add, (Expr::Symbol(symbol.into()), decimal(bytes as i32)).into())
}
