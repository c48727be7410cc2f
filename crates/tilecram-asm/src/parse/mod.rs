//! From the house syntax to a [`Program`].
//!
//! The outline finds every symbol. Then the constants are worked out, since they decide the size of variables and of
//! 6502 instructions. Then the statements are parsed.

mod expr;
mod names;
mod outline;

use names::{Names, ScopeId};
use outline::{Draft, Pending};

use crate::expr::{Binary, Expr, SymbolId, Unary};
use crate::isa::{Instruction, Table};
use crate::program::{Line, Meaning, Statement};
use crate::{Cpu, Error, Problem, Program};

/// How many constants may stand between a constant and a number.
const MAX_CONSTANT_DEPTH: usize = 64;

pub(crate) fn program(cpu: Cpu, source: &str) -> Result<Program, Error> {
    let at = |(number, problem)| Error::at(source, number, problem);
    let (names, drafts) = outline::read(cpu, source).map_err(at)?;
    let values = vec![None; names.symbols.len()];
    let mut parser = Parser { cpu, names, constants: Vec::new(), values };
    parser.constants(&drafts).map_err(at)?;
    let mut lines = Vec::with_capacity(drafts.len());
    for (number, draft) in (1..).zip(drafts) {
        let statement = parser.statement(&draft).map_err(|problem| at((number, problem)))?;
        lines.push(Line {
            part: draft.part,
            label: draft.label,
            statement,
            comment: draft.comment,
        });
    }
    let Parser { names, constants, values, .. } = parser;
    Ok(Program { cpu, source: source.into(), lines, symbols: names.symbols, constants, values })
}

/// A problem, and the number of its line.
type Located = (usize, Problem);

struct Parser {
    cpu: Cpu,
    names: Names,
    constants: Vec<SymbolId>,
    values: Vec<Option<i32>>,
}

impl Parser {
    fn expr(&self, scope: ScopeId, text: &str) -> Result<Expr, Problem> {
        expr::parse(text, &|name| self.names.find(scope, name))
    }

    fn constants(&mut self, drafts: &[Draft]) -> Result<(), Located> {
        for (number, draft) in (1..).zip(drafts) {
            if let Pending::Constant(id, text) = draft.pending {
                let expr = self.expr(draft.scope, text).map_err(|problem| (number, problem))?;
                self.names.symbols[id].meaning = Meaning::Constant(expr);
            }
        }
        let mut depths = vec![None; self.values.len()];
        (0..depths.len()).try_for_each(|id| self.settle(id, &mut depths, 0).map(drop))
    }

    /// Lists and evaluates a constant after those that it uses, and returns how deep they go.
    fn settle(
        &mut self,
        id: SymbolId,
        depths: &mut [Option<usize>],
        above: usize,
    ) -> Result<usize, Located> {
        let symbol = &self.names.symbols[id];
        let Meaning::Constant(expr) = &symbol.meaning else { return Ok(0) };
        if above + depths[id].unwrap_or(0) > MAX_CONSTANT_DEPTH {
            return Err((symbol.line, Problem::Circular(symbol.name.clone())));
        }
        if let Some(depth) = depths[id] {
            return Ok(depth);
        }
        let (line, expr) = (symbol.line, expr.clone());
        let mut depth = 0;
        for used in expr.symbols() {
            depth = depth.max(1 + self.settle(used, depths, above + 1)?);
        }
        self.values[id] = match expr.value(&self.values) {
            Err(Problem::NotConstant) => None,
            result => Some(result.map_err(|problem| (line, problem))?),
        };
        self.constants.push(id);
        depths[id] = Some(depth);
        Ok(depth)
    }

    fn statement(&mut self, draft: &Draft) -> Result<Statement, Problem> {
        let list = |text: &str| -> Result<Vec<Expr>, Problem> {
            text.split(',').map(|item| self.expr(draft.scope, item)).collect()
        };
        Ok(match draft.pending {
            Pending::Nothing => Statement::Nothing,
            Pending::Directive => Statement::Directive,
            Pending::Constant(id, _) => Statement::Constant(id),
            Pending::Instruction(text) => {
                Statement::Instruction(self.instruction(draft.scope, text)?)
            }
            Pending::Words(text) => Statement::Words(list(text)?),
            Pending::Bytes(text) => match expr::plain_bytes(text) {
                Some(bytes) => Statement::Literal(bytes),
                None => Statement::Bytes(list(text)?),
            },
            Pending::Reserve(id, space, text) => {
                let value = self.expr(draft.scope, text)?.value(&self.values)?;
                let size = u16::try_from(value).map_err(|_| Problem::OutOfRange {
                    value,
                    wanted: "a size that fits in memory",
                })?;
                Statement::Reserve(id, space, size.into())
            }
            Pending::Export(text) => {
                for name in text.split(',') {
                    let id = self.names.find(draft.scope, name.trim())?;
                    self.names.symbols[id].exported = true;
                }
                Statement::Directive
            }
        })
    }

    fn instruction(&self, scope: ScopeId, text: &str) -> Result<Instruction, Problem> {
        let (forms, texts) =
            Table::of(self.cpu).find(text).ok_or(Problem::UnknownInstruction(self.cpu))?;
        let values: Vec<Expr> =
            texts.iter().map(|text| self.expr(scope, text)).collect::<Result<_, _>>()?;
        let form = match forms {
            [_, absolute] if !self.in_zero_page(&values[0]) => absolute,
            _ => &forms[0],
        };
        Ok(Instruction { form, values })
    }

    fn in_zero_page(&self, expr: &Expr) -> bool {
        let constant = |expr: &Expr| expr.value(&self.values).ok();
        if let Some(value) = constant(expr) {
            return (0..0x100).contains(&value);
        }
        match expr {
            Expr::Symbol(id) => match &self.names.symbols[*id].meaning {
                Meaning::Constant(expr) => self.in_zero_page(expr),
                meaning => meaning.is_in_zero_page(),
            },
            Expr::Unary(operator, _) => *operator != Unary::Negate,
            Expr::Binary(Binary::Add | Binary::Subtract, sides) => {
                constant(&sides.1).is_some_and(|offset| (-0xFF..=0xFF).contains(&offset))
                    && self.in_zero_page(&sides.0)
            }
            Expr::Binary(..) | Expr::Number(..) => false,
        }
    }
}
