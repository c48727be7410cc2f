//! Tokens to bytes, and the reference decoder.

use super::Tokens;
use super::canvas::Canvas;
use super::histogram::with_codes;
use super::op::{Op, Token};
use crate::map::stage::{BIT, Stream};

#[derive(Default)]
struct Writer {
    bytes: Vec<u8>,
    /// The byte that bits are going into, and how many more it can take.
    open: usize,
    free: u32,
}

impl Writer {
    fn bits(&mut self, value: u32, count: u32) {
        for place in (0..count).rev() {
            if self.free == 0 {
                (self.open, self.free) = (self.bytes.len(), 8);
                self.bytes.push(0);
            }
            self.free -= 1;
            self.bytes[self.open] |= ((value >> place) as u8 & 1) << self.free;
        }
    }

    fn written(&self) -> u32 {
        8 * self.bytes.len() as u32 - self.free
    }
}

/// `None` if a token has no word in its code.
pub fn write(coder: &Tokens, canvas: &Canvas, tokens: &[Token]) -> Option<Stream> {
    let words = coder.codebook.words();
    let mut writer = Writer::default();
    let mut costs = vec![0; canvas.cells.len()];
    for (token, code) in with_codes(&coder.design, canvas, tokens) {
        let before = writer.written();
        let (_, word) = words[code].iter().find(|(symbol, _)| *symbol == token.symbol)?;
        writer.bits(word.bits, word.length);
        if let Some((op, class)) = token.symbol.as_run() {
            writer.bits(token.length as u32, class as u32);
            match coder.design.ops[op] {
                Op::Verbatim => writer.bytes.extend(&canvas.cells[token.at..token.end()]),
                Op::Far { reach } => {
                    let serves = |&back: &usize| canvas.repeats(token.at, back) >= token.length;
                    writer.bytes.push((256 - (1..=reach).find(serves)?) as u8);
                }
                _ => {}
            }
        }
        let (cost, length) = ((writer.written() - before) * BIT, token.length as u32);
        costs[token.at..token.end()].fill(cost / length);
        costs[token.at] += cost % length;
    }
    if let Some(end) = coder.codebook.end() {
        writer.bits(end.bits, end.length);
        *costs.last_mut()? += end.length * BIT;
    }
    let mut upto = writer.bytes.clone();
    if writer.open + 1 == upto.len() {
        upto[writer.open] |= (1 << writer.free) - 1;
    }
    let cell_costs = Some(canvas.visible(&costs));
    Some(Stream { upto: Some(upto), cell_costs, ..writer.bytes.into() })
}

struct Reader<'a> {
    bytes: &'a [u8],
    /// The unread bits of the last byte of bits, and how many they are.
    bits: u8,
    left: u32,
}

impl Reader<'_> {
    fn byte(&mut self) -> Option<u8> {
        self.bytes.split_off_first().copied()
    }

    fn bit(&mut self) -> Option<bool> {
        if self.left == 0 {
            (self.bits, self.left) = (self.byte()?, 8);
        }
        self.left -= 1;
        Some(self.bits >> self.left & 1 == 1)
    }
}

/// Decodes over what the canvas holds.
pub fn read(coder: &Tokens, bytes: &[u8], canvas: &mut Canvas) -> Option<()> {
    let Tokens { design, codebook, .. } = coder;
    let mut reader = Reader { bytes, bits: 0, left: 0 };
    for call in &canvas.calls {
        let (cells, mut at, mut code) = (&mut canvas.cells[..call.end], call.start, 0);
        while at < call.end {
            let symbol = codebook.read(code, || reader.bit())?;
            let (op, class) = match symbol.as_run() {
                Some((op, class)) => (design.ops.get(op)?, class),
                None => (&Op::Fill { tile: symbol.0 as u8 }, 0),
            };
            let length = (0..class).try_fold(1, |n, _| Some(n * 2 + usize::from(reader.bit()?)))?;
            let op = match op {
                Op::Far { .. } => &Op::Copy { back: 256 - usize::from(reader.byte()?) },
                op => op,
            };
            for at in at..at + length {
                let tile = match op {
                    Op::Verbatim => reader.byte(),
                    op => op.predict(cells, at, cells),
                };
                *cells.get_mut(at)? = tile?;
            }
            at += length;
            code = design.contexts.after(symbol.is_literal(&design.ops), cells[at - 1]);
        }
    }
    Some(())
}
