//! From a module that stands alone to a [`Program`].
//!
//! The first pass defines every symbol. Then the constants are worked out, since they decide the size of variables and
//! of 6502 instructions. Then the statements are resolved.

use crate::expr::{Binary, Expr, Radix, SymbolId, Unary};
use crate::isa::Instruction;
use crate::module::{Item, Module, Name, Section, Space};
use crate::names::{Names, ScopeId};
use crate::program::{Line, Meaning, Statement};
use crate::{Cpu, Error, Problem, Program};

/// How many constants may stand between a constant and a number.
const MAX_CONSTANT_DEPTH: usize = 64;

/// A problem, and the position of its line.
type Located = (usize, Problem);

pub(crate) fn program(cpu: Cpu, module: &Module) -> Result<Program, Error> {
    let at = |(position, problem): Located| module.lines[position].error(problem);
    let (names, contexts) = define(cpu, module).map_err(at)?;
    let values = vec![None; names.symbols.len()];
    let mut resolver = Resolver { names, constants: Vec::new(), values };
    resolver.constants(module, &contexts).map_err(at)?;
    let mut lines = Vec::with_capacity(contexts.len());
    for (source, context) in module.lines.iter().zip(contexts) {
        let statement = resolver.statement(&source.item, context);
        let statement = statement.map_err(|problem| source.error(problem))?;
        let Context { section, label, .. } = context;
        lines.push(Line { section, label, statement, source: source.clone() });
    }
    let Resolver { names, constants, values } = resolver;
    Ok(Program { cpu, lines, symbols: names.symbols, constants, values })
}

/// Where a line stands, and what it defines.
#[derive(Clone, Copy)]
struct Context {
    scope: ScopeId,
    section: Section,
    label: Option<SymbolId>,
    /// The constant or variable, if the line is one.
    defines: SymbolId,
}

fn define(cpu: Cpu, module: &Module) -> Result<(Names, Vec<Context>), Located> {
    let (mut names, mut contexts) = (Names::new(cpu), Vec::with_capacity(module.lines.len()));
    let (mut scope, mut section) = (0, Section::Code);
    // For each open scope: what `.end` restores, and the line that opened it.
    let mut open = Vec::new();
    for (position, line) in module.lines.iter().enumerate() {
        let failed = |problem| (position, problem);
        let mut define =
            |name, meaning| names.define(scope, name, position, meaning).map_err(failed);
        let label = line.label.as_deref().map(|name| define(name, Meaning::Label)).transpose()?;
        let mut defines = 0;
        match (&line.item, label) {
            // Its meaning is filled in once all the names are known.
            (Item::Constant(name, _), _) => {
                defines = define(name, Meaning::Constant(Expr::Number(0, Radix::Decimal)))?
            }
            (Item::Reserve(_, Space::ZeroPage, _), _) if cpu == Cpu::Z80 => {
                return Err(failed(Problem::NoZeroPage));
            }
            (Item::Reserve(name, space, _), _) => {
                defines = define(name, Meaning::Variable(*space))?
            }
            (Item::Import(name, space), _) => defines = define(name, Meaning::Import(*space))?,
            (Item::Section(next), _) => section = *next,
            (Item::Scope, Some(label)) => {
                open.push((scope, section, position));
                scope = names.open(scope, label).map_err(failed)?;
            }
            (Item::End, _) => {
                (scope, section, _) = open.pop().ok_or(failed(Problem::Unbalanced))?
            }
            _ => {}
        }
        contexts.push(Context { scope, section, label, defines });
    }
    open.pop().map_or(Ok((names, contexts)), |(.., position)| Err((position, Problem::Unbalanced)))
}

struct Resolver {
    names: Names,
    constants: Vec<SymbolId>,
    values: Vec<Option<i32>>,
}

impl Resolver {
    fn expr(&self, scope: ScopeId, expr: &Expr<Name>) -> Result<Expr, Problem> {
        expr.resolved(&|name| self.names.find(scope, name))
    }

    fn constants(&mut self, module: &Module, contexts: &[Context]) -> Result<(), Located> {
        for (position, (line, context)) in module.lines.iter().zip(contexts).enumerate() {
            if let Item::Constant(_, expr) = &line.item {
                let expr = self.expr(context.scope, expr).map_err(|problem| (position, problem))?;
                self.names.symbols[context.defines].meaning = Meaning::Constant(expr);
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

    fn statement(&mut self, item: &Item, context: Context) -> Result<Statement, Problem> {
        let list = |items: &[Expr<Name>]| -> Result<Vec<Expr>, Problem> {
            items.iter().map(|item| self.expr(context.scope, item)).collect()
        };
        Ok(match item {
            Item::Nothing | Item::Scope => Statement::Nothing,
            Item::Section(_) | Item::End | Item::Import(..) => Statement::Directive,
            Item::Constant(..) => Statement::Constant(context.defines),
            Item::Instruction(forms, values) => {
                let values = list(values)?;
                let form = match forms {
                    [_, absolute] if !self.in_zero_page(&values[0]) => absolute,
                    _ => &forms[0],
                };
                Statement::Instruction(Instruction { form, values })
            }
            Item::Literal(bytes) => Statement::Literal(bytes.clone()),
            Item::Bytes(items) => Statement::Bytes(list(items)?),
            Item::Words(items) => Statement::Words(list(items)?),
            Item::Reserve(_, space, size) => {
                let value = self.expr(context.scope, size)?.value(&self.values)?;
                let size = u16::try_from(value).map_err(|_| Problem::OutOfRange {
                    value,
                    wanted: "a size that fits in memory",
                })?;
                Statement::Reserve(context.defines, *space, size.into())
            }
            Item::Export(names) => {
                for name in names {
                    let id = self.names.find(context.scope, name)?;
                    self.names.symbols[id].exported = true;
                }
                Statement::Directive
            }
        })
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
