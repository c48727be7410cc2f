//! Reads one line of the house syntax.

use super::expr::{self, plain_bytes};
use super::{Item, Line, Name, Section, Space};
use crate::expr::Expr;
use crate::isa::Table;
use crate::text::split_word;
use crate::{Cpu, Error, Problem};

pub(super) fn line(cpu: Cpu, text: &str, number: usize) -> Result<Line, Error> {
    let (code, comment) = text.split_once(';').map_or((text, None), |(a, b)| (a, Some(b)));
    let comment = comment.map(|comment| comment.trim_end().into());
    let line = Line { number, text: text.into(), comment, ..Line::default() };
    match statement(cpu, code.trim()) {
        Ok((label, item)) => Ok(Line { label: label.map(Name::from), item, ..line }),
        Err(problem) => Err(line.error(problem)),
    }
}

fn statement(cpu: Cpu, code: &str) -> Result<(Option<&str>, Item), Problem> {
    if let Some(text) = code.strip_prefix('.') {
        return match split_word(text) {
            ("scope", name) => Ok((Some(name.trim()), Item::Scope)),
            (word, rest) => Ok((None, directive(word, rest)?)),
        };
    }
    let (word, rest) = split_word(code);
    if let Some(rest) = rest.strip_prefix(':').map(str::trim_start) {
        // Data is the only directive that may follow a label.
        let item = match rest.strip_prefix('.').map(split_word) {
            Some((kind @ ("byte" | "word"), items)) => directive(kind, items)?,
            _ => instruction(cpu, rest)?,
        };
        return Ok((Some(word), item));
    }
    match rest.trim_start().strip_prefix('=') {
        Some(value) => Ok((None, Item::Constant(word.into(), expr::parse(value)?))),
        None => Ok((None, instruction(cpu, code)?)),
    }
}

fn directive(word: &str, rest: &str) -> Result<Item, Problem> {
    Ok(match (word, rest) {
        ("byte", items) => match plain_bytes(items) {
            Some(bytes) => Item::Literal(bytes.into()),
            None => Item::Bytes(list(items)?),
        },
        ("word", items) => Item::Words(list(items)?),
        ("export", names) => Item::Export(names.split(',').map(|it| it.trim().into()).collect()),
        ("import", name) => Item::Import(name.trim().into(), None),
        ("importram", name) => Item::Import(name.trim().into(), Some(Space::Ram)),
        ("importzp", name) => Item::Import(name.trim().into(), Some(Space::ZeroPage)),
        ("ram", rest) => variable(Space::Ram, rest)?,
        ("zp", rest) => variable(Space::ZeroPage, rest)?,
        ("code", "") => Item::Section(Section::Code),
        ("tables", "") => Item::Section(Section::Tables),
        ("index", "") => Item::Section(Section::Index),
        ("data", "") => Item::Section(Section::Data),
        ("end", "") => Item::End,
        _ => return Err(Problem::UnknownDirective),
    })
}

fn list(text: &str) -> Result<Vec<Expr<Name>>, Problem> {
    text.split(',').map(expr::parse).collect()
}

fn variable(space: Space, text: &str) -> Result<Item, Problem> {
    let (name, size) = text.split_once(',').ok_or(Problem::Expected("a name and a size"))?;
    Ok(Item::Reserve(name.trim().into(), space, expr::parse(size)?))
}

fn instruction(cpu: Cpu, text: &str) -> Result<Item, Problem> {
    if text.is_empty() {
        return Ok(Item::Nothing);
    }
    let (forms, values) = Table::of(cpu).find(text).ok_or(Problem::UnknownInstruction(cpu))?;
    Ok(Item::Instruction(forms, values.into_iter().map(expr::parse).collect::<Result<_, _>>()?))
}
