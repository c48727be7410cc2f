//! Reads expressions.

use super::Name;
use crate::Problem;
use crate::expr::{Binary, Radix, Unary};
use crate::text::split_word;

/// Bounds the depth of an expression, and so of every recursion over it.
const MAX_TERMS: usize = 64;

type Expr = crate::expr::Expr<Name>;

pub(super) fn parse(text: &str) -> Result<Expr, Problem> {
    let mut reader = Reader { rest: text, terms: 0 };
    let expr = reader.binary(0)?;
    if reader.rest.trim().is_empty() { Ok(expr) } else { Err(Problem::Expected("an operator")) }
}

/// The values of a list such as `$1F,$20`, if that is all it holds.
pub(super) fn plain_bytes(text: &str) -> Option<Vec<u8>> {
    let digit = |letter: u8| char::from(letter).to_digit(16);
    let items = text.trim_start().as_bytes();
    if items.len() % 4 != 3 {
        return None;
    }
    let mut bytes = Vec::with_capacity(items.len() / 4 + 1);
    for item in items.chunks(4) {
        let ([b'$', high, low] | [b'$', high, low, b',']) = *item else { return None };
        bytes.push((digit(high)? << 4 | digit(low)?) as u8);
    }
    Some(bytes)
}

struct Reader<'a> {
    rest: &'a str,
    terms: usize,
}

impl<'a> Reader<'a> {
    fn eat(&mut self, sign: &str) -> bool {
        self.rest.trim_start().strip_prefix(sign).inspect(|rest| self.rest = rest).is_some()
    }

    fn word(&mut self) -> &'a str {
        let word;
        (word, self.rest) = split_word(self.rest.trim_start());
        word
    }

    /// Terms joined by operators of at least this precedence.
    fn binary(&mut self, precedence: u8) -> Result<Expr, Problem> {
        let mut left = self.term()?;
        while !self.rest.is_empty()
            && let Some(operator) = (Binary::ALL.into_iter())
                .find(|operator| operator.precedence() >= precedence && self.eat(operator.sign()))
        {
            let right = self.binary(operator.precedence() + 1)?;
            left = Expr::Binary(operator, Box::new((left, right)));
        }
        Ok(left)
    }

    fn term(&mut self) -> Result<Expr, Problem> {
        self.terms += 1;
        if self.terms > MAX_TERMS {
            return Err(Problem::TooComplex(MAX_TERMS));
        }
        match self.word() {
            "" if self.eat("$") => number(self.word(), Radix::Hex),
            "" if self.eat("%") => number(self.word(), Radix::Binary),
            "" if self.eat("(") => self.closed(),
            "" if self.eat("+") => self.term(),
            "" if self.eat("-") => Ok(Expr::Unary(Unary::Negate, self.term()?.into())),
            "" => Err(Problem::Expected("a value")),
            "lo" if self.eat("(") => Ok(Expr::Unary(Unary::Low, self.closed()?.into())),
            "hi" if self.eat("(") => Ok(Expr::Unary(Unary::High, self.closed()?.into())),
            word if word.as_bytes()[0].is_ascii_digit() => number(word, Radix::Decimal),
            name => Ok(Expr::Symbol(name.into())),
        }
    }

    /// An expression and its closing parenthesis.
    fn closed(&mut self) -> Result<Expr, Problem> {
        let expr = self.binary(0)?;
        if self.eat(")") { Ok(expr) } else { Err(Problem::Expected("a closing parenthesis")) }
    }
}

fn number(digits: &str, radix: Radix) -> Result<Expr, Problem> {
    let value = i32::from_str_radix(digits, radix as u32);
    Ok(Expr::Number(
        value.map_err(|_| Problem::Expected("a number such as 31, $1F or %11111"))?,
        radix,
    ))
}
