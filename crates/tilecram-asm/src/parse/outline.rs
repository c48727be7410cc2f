//! The first pass: cuts lines into their pieces, follows scopes and parts, and defines every symbol.

use std::ops::Range;

use super::Located;
use super::names::{Names, ScopeId, split_word};
use crate::expr::SymbolId;
use crate::program::{Meaning, Part, Space};
use crate::{Cpu, Problem};

pub(super) struct Draft<'s> {
    pub scope: ScopeId,
    pub part: Part,
    pub label: Option<SymbolId>,
    pub pending: Pending<'s>,
    pub comment: Option<Range<usize>>,
}

/// A statement whose expressions are still text.
#[derive(Clone, Copy)]
pub(super) enum Pending<'s> {
    Nothing,
    Directive,
    Constant(SymbolId, &'s str),
    Reserve(SymbolId, Space, &'s str),
    Export(&'s str),
    Instruction(&'s str),
    Bytes(&'s str),
    Words(&'s str),
}

struct Outline {
    cpu: Cpu,
    names: Names,
    number: usize,
    scope: ScopeId,
    part: Part,
    /// For each open scope: what `.end` restores, and the line that opened it.
    open: Vec<(ScopeId, Part, usize)>,
}

pub(super) fn read(cpu: Cpu, source: &str) -> Result<(Names, Vec<Draft<'_>>), Located> {
    let names = Names::new(cpu);
    let mut outline =
        Outline { cpu, names, number: 0, scope: 0, part: Part::Code, open: Vec::new() };
    let mut drafts = Vec::new();
    let mut start = 0;
    for line in source.split_inclusive('\n') {
        outline.number += 1;
        let semicolon = line.find(';');
        let code = line[..semicolon.unwrap_or(line.len())].trim();
        let (label, pending) = outline.line(code).map_err(|problem| (outline.number, problem))?;
        let comment = semicolon.map(|at| start + at + 1..start + line.trim_end().len());
        drafts.push(Draft { scope: outline.scope, part: outline.part, label, pending, comment });
        start += line.len();
    }
    match outline.open.pop() {
        Some((.., number)) => Err((number, Problem::Unbalanced)),
        None => Ok((outline.names, drafts)),
    }
}

impl Outline {
    fn define(&mut self, name: &str, meaning: Meaning) -> Result<SymbolId, Problem> {
        self.names.define(self.scope, name.trim(), self.number, meaning)
    }

    fn line<'s>(&mut self, code: &'s str) -> Result<(Option<SymbolId>, Pending<'s>), Problem> {
        if let Some(directive) = code.strip_prefix('.') {
            return self.directive(directive);
        }
        let (word, rest) = split_word(code);
        if let Some(rest) = rest.strip_prefix(':') {
            let label = self.define(word, Meaning::Label)?;
            let rest = rest.trim_start();
            return Ok((Some(label), data(rest).unwrap_or(instruction(rest))));
        }
        if let Some(value) = rest.trim_start().strip_prefix('=') {
            // Its meaning is filled in once all the names are known.
            return Ok((None, Pending::Constant(self.define(word, Meaning::Label)?, value)));
        }
        Ok((None, instruction(code)))
    }

    fn directive<'s>(&mut self, text: &'s str) -> Result<(Option<SymbolId>, Pending<'s>), Problem> {
        let pending = match split_word(text) {
            ("byte", items) => Pending::Bytes(items),
            ("word", items) => Pending::Words(items),
            ("export", names) => Pending::Export(names),
            (kind @ ("import" | "importzp"), name) => {
                let space = if kind == "import" { Space::Ram } else { Space::ZeroPage };
                self.define(name, Meaning::Import(space)).map(|_| Pending::Directive)?
            }
            ("ram", rest) => self.reserve(Space::Ram, rest)?,
            ("zp", _) if self.cpu == Cpu::Z80 => return Err(Problem::NoZeroPage),
            ("zp", rest) => self.reserve(Space::ZeroPage, rest)?,
            ("code", "") => self.switch(Part::Code),
            ("tables", "") => self.switch(Part::Tables),
            ("index", "") => self.switch(Part::Index),
            ("data", "") => self.switch(Part::Data),
            ("scope", name) => {
                let label = self.define(name, Meaning::Label)?;
                self.open.push((self.scope, self.part, self.number));
                self.scope = self.names.open(self.scope, label)?;
                return Ok((Some(label), Pending::Nothing));
            }
            ("end", "") => {
                (self.scope, self.part, _) = self.open.pop().ok_or(Problem::Unbalanced)?;
                Pending::Directive
            }
            _ => return Err(Problem::UnknownDirective),
        };
        Ok((None, pending))
    }

    fn switch(&mut self, part: Part) -> Pending<'static> {
        self.part = part;
        Pending::Directive
    }

    fn reserve<'s>(&mut self, space: Space, text: &'s str) -> Result<Pending<'s>, Problem> {
        let (name, size) = text.split_once(',').ok_or(Problem::Expected("a name and a size"))?;
        Ok(Pending::Reserve(self.define(name, Meaning::Variable(space))?, space, size))
    }
}

/// The only directives that may follow a label.
fn data(text: &str) -> Option<Pending<'_>> {
    match split_word(text.strip_prefix('.')?) {
        ("byte", items) => Some(Pending::Bytes(items)),
        ("word", items) => Some(Pending::Words(items)),
        _ => None,
    }
}

fn instruction(text: &str) -> Pending<'_> {
    if text.is_empty() { Pending::Nothing } else { Pending::Instruction(text) }
}
