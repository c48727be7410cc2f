//! Expressions, and their values.

use crate::Problem;

/// A position in a program's list of symbols.
pub(crate) type SymbolId = usize;

/// A symbol is its name in a module, and its id once the modules are linked.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Expr<Symbol = SymbolId> {
    Number(i32, Radix),
    Symbol(Symbol),
    Unary(Unary, Box<Self>),
    Binary(Binary, Box<(Self, Self)>),
}

/// How a number was written, so that it is printed the same way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Radix {
    Binary = 2,
    Decimal = 10,
    Hex = 16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Unary {
    Negate,
    Low,
    High,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Binary {
    Multiply,
    Divide,
    Add,
    Subtract,
    ShiftLeft,
    ShiftRight,
    And,
    Or,
}

impl Binary {
    pub const ALL: [Self; 8] = [
        Self::Multiply,
        Self::Divide,
        Self::Add,
        Self::Subtract,
        Self::ShiftLeft,
        Self::ShiftRight,
        Self::And,
        Self::Or,
    ];

    pub fn sign(self) -> &'static str {
        match self {
            Self::Multiply => "*",
            Self::Divide => "/",
            Self::Add => "+",
            Self::Subtract => "-",
            Self::ShiftLeft => "<<",
            Self::ShiftRight => ">>",
            Self::And => "&",
            Self::Or => "|",
        }
    }

    /// Higher binds tighter.
    pub fn precedence(self) -> u8 {
        match self {
            Self::Multiply | Self::Divide => 4,
            Self::Add | Self::Subtract => 3,
            Self::ShiftLeft | Self::ShiftRight => 2,
            Self::And => 1,
            Self::Or => 0,
        }
    }

    fn apply(self, left: i32, right: i32) -> Option<i32> {
        match self {
            Self::Multiply => left.checked_mul(right),
            Self::Divide => left.checked_div(right),
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::ShiftLeft => left.checked_shl(right.try_into().ok()?),
            Self::ShiftRight => left.checked_shr(right.try_into().ok()?),
            Self::And => Some(left & right),
            Self::Or => Some(left | right),
        }
    }
}

impl<Name> Expr<Name> {
    pub fn resolved(
        &self,
        find: &impl Fn(&Name) -> Result<SymbolId, Problem>,
    ) -> Result<Expr, Problem> {
        Ok(match self {
            Self::Number(value, radix) => Expr::Number(*value, *radix),
            Self::Symbol(name) => Expr::Symbol(find(name)?),
            Self::Unary(operator, inner) => Expr::Unary(*operator, inner.resolved(find)?.into()),
            Self::Binary(operator, sides) => {
                Expr::Binary(*operator, (sides.0.resolved(find)?, sides.1.resolved(find)?).into())
            }
        })
    }
}

impl Expr {
    /// `values` has one entry per symbol: `None` for an address that is not yet known.
    pub fn value(&self, values: &[Option<i32>]) -> Result<i32, Problem> {
        match self {
            Self::Number(value, _) => Ok(*value),
            Self::Symbol(id) => values[*id].ok_or(Problem::NotConstant),
            Self::Unary(operator, inner) => {
                let value = inner.value(values)?;
                match operator {
                    Unary::Negate => value.checked_neg().ok_or(Problem::Arithmetic),
                    Unary::Low => Ok(value & 0xFF),
                    Unary::High => Ok(value >> 8 & 0xFF),
                }
            }
            Self::Binary(operator, sides) => operator
                .apply(sides.0.value(values)?, sides.1.value(values)?)
                .ok_or(Problem::Arithmetic),
        }
    }

    /// The symbols that it mentions.
    pub fn symbols(&self) -> Vec<SymbolId> {
        match self {
            Self::Number(..) => Vec::new(),
            Self::Symbol(id) => vec![*id],
            Self::Unary(_, inner) => inner.symbols(),
            Self::Binary(_, sides) => [sides.0.symbols(), sides.1.symbols()].concat(),
        }
    }
}
