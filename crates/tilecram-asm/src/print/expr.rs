//! Prints expressions so that every assembler gives them our value, whatever its precedence and word size.

use super::Printer;
use crate::Dialect;
use crate::expr::{Binary, Expr, Radix, Unary};
use crate::isa::Field;
use crate::program::Meaning;

impl Printer<'_> {
    pub(super) fn hex(&self, value: i32) -> String {
        let prefix = match self.dialect {
            Dialect::Sdas => "0x",
            // This is rasm's own prefix, and the dialect's other assemblers take it too.
            Dialect::Pasmo => "#",
            _ => "$",
        };
        let digits = if value > 0xFF { 4 } else { 2 };
        format!("{prefix}{value:0digits$X}")
    }

    pub(super) fn number(&self, value: i32, radix: Radix) -> String {
        match radix {
            Radix::Decimal => value.to_string(),
            Radix::Hex => self.hex(value),
            Radix::Binary if self.dialect == Dialect::Sdas => format!("0b{value:08b}"),
            Radix::Binary => format!("%{value:08b}"),
        }
    }

    /// An expression that fills `field`.
    pub(super) fn value(&self, expr: &Expr, field: Field) -> String {
        let expr = self.simplified(expr);
        if self.dialect != Dialect::Ca65 {
            return self.expr(&expr);
        }
        // ca65 refuses negative bytes and words.
        let negative = expr.value(&self.addresses).is_ok_and(|value| value < 0);
        let is_byte = matches!(expr, Expr::Unary(Unary::Low | Unary::High, _))
            || self.constant(&expr).is_some();
        match field {
            Field::Byte if negative || !is_byte => self.expr(&Expr::Unary(Unary::Low, expr.into())),
            Field::Word | Field::Address if negative => format!(".loword({})", self.expr(&expr)),
            _ => self.expr(&expr),
        }
    }

    pub(super) fn constant(&self, expr: &Expr) -> Option<i32> {
        expr.value(&self.program.values).ok()
    }

    /// Writes out the constants that depend on addresses, and works out the arithmetic that an assembler with
    /// unsigned 16-bit numbers would get wrong, or one that divides in floating point, as rasm and WLA do.
    pub(super) fn simplified(&self, expr: &Expr) -> Expr {
        match (expr, self.constant(expr)) {
            (_, Some(value)) if !self.is_portable(expr) => Expr::Number(value, Radix::Decimal),
            (Expr::Symbol(id), None) => match &self.program.symbols[*id].meaning {
                Meaning::Constant(definition) => self.simplified(definition),
                _ => expr.clone(),
            },
            (Expr::Unary(operator, inner), None) => {
                Expr::Unary(*operator, self.simplified(inner).into())
            }
            (Expr::Binary(operator, sides), None) => Expr::Binary(
                *operator,
                (self.simplified(&sides.0), self.simplified(&sides.1)).into(),
            ),
            _ => expr.clone(),
        }
    }

    fn is_portable(&self, expr: &Expr) -> bool {
        self.constant(expr).is_some_and(|value| u16::try_from(value).is_ok())
            && match expr {
                Expr::Number(..) | Expr::Symbol(_) => true,
                Expr::Unary(_, inner) => self.is_portable(inner),
                Expr::Binary(Binary::Divide, _) => false,
                Expr::Binary(_, sides) => self.is_portable(&sides.0) && self.is_portable(&sides.1),
            }
    }

    pub(super) fn expr(&self, expr: &Expr) -> String {
        match expr {
            Expr::Number(value, radix) => self.number(*value, *radix),
            Expr::Symbol(id) => self.name(*id),
            Expr::Unary(Unary::Negate, inner) => format!("-{}", self.term(inner)),
            Expr::Unary(operator, inner) => {
                let pick = |low, high| if *operator == Unary::Low { low } else { high };
                match self.dialect {
                    // No other spelling suits all their assemblers.
                    Dialect::Pasmo | Dialect::Z88dk => {
                        let (term, value) = (self.term(inner), inner.value(&self.addresses));
                        // In z88dk, a bank's number is in the bits above an address.
                        let is_word =
                            self.dialect == Dialect::Pasmo && matches!(value, Ok(0..=0xFFFF));
                        match operator {
                            Unary::Low => format!("{term} & 255"),
                            _ if is_word => format!("{term} >> 8"),
                            _ => format!("({term} >> 8) & 255"),
                        }
                    }
                    Dialect::Rgbds => format!("{}({})", pick("LOW", "HIGH"), self.expr(inner)),
                    Dialect::Sdas | Dialect::Ca65 | Dialect::Wla | Dialect::Asm6 => {
                        format!("{}{}", pick("<", ">"), self.term(inner))
                    }
                }
            }
            Expr::Binary(operator, sides) => {
                // All assemblers agree only that sums go from the left, and that products come first.
                let sum = matches!(operator, Binary::Add | Binary::Subtract);
                let side = |side: &Expr, left: bool| match side {
                    Expr::Binary(Binary::Multiply | Binary::Divide, _) if sum => self.expr(side),
                    Expr::Binary(Binary::Add | Binary::Subtract, _) if sum && left => {
                        self.expr(side)
                    }
                    _ => self.term(side),
                };
                // pasmo reads `&6` as a hexadecimal number.
                let gap = if operator.precedence() < Binary::Add.precedence() { " " } else { "" };
                format!(
                    "{}{gap}{}{gap}{}",
                    side(&sides.0, true),
                    operator.sign(),
                    side(&sides.1, false)
                )
            }
        }
    }

    /// In parentheses, unless it is one symbol or number.
    pub(super) fn term(&self, expr: &Expr) -> String {
        match expr {
            Expr::Symbol(_) | Expr::Number(0.., _) => self.expr(expr),
            _ => format!("({})", self.expr(expr)),
        }
    }
}
