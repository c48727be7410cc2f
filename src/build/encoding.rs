//! One way to store an asset, and its source when it shares its coder and variables with others.

use std::fmt::Write;

use serde::{Deserialize, Serialize};
use tilecram_asm::{Cpu, Error, Program, Sizes};
use tilecram_codec::map::Decoder;
use tilecram_codec::{Budget, Routine};

use crate::source::{Function, Toolchain};

/// The zero-page words that the 6502's routines take their arguments in.
pub const ARGUMENTS: [&str; 3] = ["dest", "src", "length"];
/// The blocks of work RAM and of zero page that every decoder may use during a call.
pub const SCRATCH: [&str; 2] = ["ram", "zp"];
const SHARED_BLOCK: &str =
    "; Its zero-page block is the shared file's, which starts with `dest`.\n";

#[derive(Clone, Debug, Default)]
pub struct Encoding {
    /// As the lock saves it. No two encodings of a part have the same.
    pub plan: String,
    pub figures: Figures,
    /// Its entry point is the first byte.
    pub decoder: Option<Decoder>,
    /// Constants, tables and routines that are not the decoder's. Their variables are their own.
    pub rest: String,
    pub functions: Vec<Function>,
    /// Its decoder's variables must last from one call to the next.
    pub keeps_state: bool,
    pub budget: Budget,
    /// A scene's stream. Its player switches among these, and so must always be in memory itself.
    pub banks: Vec<tilecram_scene::Bank>,
}

/// A coder that assets can share.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Coder {
    pub name: String,
    pub text: String,
    pub bytes: usize,
    /// Here and below: the bytes of work RAM, and of zero page.
    pub variables: [usize; 2],
}

/// What the choice among encodings needs to know of one.
#[derive(Clone, Debug, Hash, Serialize, Deserialize)]
pub struct Offer {
    pub plan: String,
    pub figures: Figures,
    /// All that goes in its bank, if it shares nothing.
    pub bytes: usize,
    /// Unless it cannot be shared.
    pub coder: Option<Coder>,
    /// What it needs of the shared variables, with its coder's. None, if it needs nothing of the shared file.
    pub scratch: Option<[usize; 2]>,
    /// Those that are its own.
    pub variables: [usize; 2],
    pub max_cycles: Option<u64>,
    /// Each bank that it takes for itself, and the bytes in that.
    pub banks: Vec<(u16, usize)>,
}

/// As the asset's own command gives them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Figures {
    pub pipeline: String,
    pub bytes: Sizes,
    /// With zero page.
    pub ram: usize,
    /// Of the slowest call.
    pub cycles: u64,
}

pub struct Text {
    pub source: String,
    /// The bytes that it needs in each [`SCRATCH`] block.
    pub scratch: [usize; 2],
    /// The shared file's symbols that it has a constant for, without defining the constant.
    pub borrowed: Vec<Borrowed>,
}

pub struct Borrowed {
    /// As the text calls it.
    pub constant: String,
    /// As the shared file does.
    pub symbol: String,
    pub in_zero_page: bool,
}

impl Text {
    /// With each borrowed constant set to `address` of its symbol.
    pub fn at(&self, address: impl Fn(&str) -> u16) -> String {
        let define = |Borrowed { constant, symbol, .. }: &Borrowed| {
            format!("{constant} = ${:X} ; in the shared file\n", address(symbol))
        };
        self.source.clone() + &String::from_iter(self.borrowed.iter().map(define))
    }

    /// With them left to the user's linker. The shared file's symbols start with `prefix`.
    pub fn importing(&self, prefix: &str) -> String {
        let import = |Borrowed { constant, symbol, in_zero_page }: &Borrowed| {
            let kind = if *in_zero_page { "importzp" } else { "import" };
            format!(".{kind} {prefix}_{symbol}\n{constant} = {prefix}_{symbol}\n")
        };
        self.source.clone() + &String::from_iter(self.borrowed.iter().map(import))
    }
}

impl Encoding {
    pub fn is_within_budget(&self) -> bool {
        self.budget.allows(self.figures.cycles, self.figures.ram)
    }

    pub fn offer(&self, toolchain: &Toolchain) -> anyhow::Result<Offer> {
        let cpu = toolchain.cpu();
        let text = self.text(cpu, None)?;
        let stand_in = |symbol: &str| if symbol == SCRATCH[0] { 0x200 } else { 0 };
        let program = toolchain.complete(&text.at(stand_in), &self.functions)?;
        let banks = self.banks.iter().map(|bank| (bank.number as u16, bank.bytes.len()));
        Ok(Offer {
            plan: self.plan.clone(),
            figures: self.figures.clone(),
            bytes: program.sizes().total(),
            coder: self.shareable(cpu),
            scratch: self.decoder.is_some().then_some(text.scratch),
            variables: [program.ram(), program.zp()],
            max_cycles: self.budget.cycles,
            banks: banks.collect(),
        })
    }

    /// A coder can move to the shared file if it has no ties to the code around it but its entry point.
    fn shareable(&self, cpu: Cpu) -> Option<Coder> {
        let Routine { name, text, .. } = self.decoder.as_ref()?.coder.as_ref()?;
        let scoped = scoped(name, text);
        let alone = Program::parse(cpu, &(arguments(cpu) + &scoped)).ok()?;
        let variables = [alone.ram(), alone.zp() - Program::parse(cpu, &arguments(cpu)).ok()?.zp()];
        // On the 6502, a stream's place stays in `src`.
        let has_state = self.keeps_state && (cpu == Cpu::Mos6502 || variables != [0; 2]);
        // The jump takes time in each row, and on the 6502 so may a branch that now crosses a page.
        let cycles = self.figures.cycles;
        let has_time = self.budget.cycles.is_none_or(|most| most >= cycles + cycles / 8 + 16);
        let stands_apart = || {
            self.text(cpu, Some(name)).and_then(|text| Program::parse(cpu, &text.at(|_| 0))).is_ok()
        };
        let (name, text, bytes) = (name.clone(), text.clone(), alone.sizes().total());
        (!has_state && has_time && stands_apart()).then_some(Coder { name, text, bytes, variables })
    }

    /// `shared` is its coder's label in the shared file, if it is there.
    pub fn text(&self, cpu: Cpu, shared: Option<&str>) -> Result<Text, Error> {
        let mut text = Text { source: self.rest.clone(), scratch: [0; 2], borrowed: Vec::new() };
        let Some(Decoder { contract, arguments, body, coder, data }) = &self.decoder else {
            return Ok(text);
        };
        let borrow = |constant: &str, symbol: &str, in_zero_page| Borrowed {
            constant: constant.into(),
            symbol: symbol.into(),
            in_zero_page,
        };
        let jump = if cpu == Cpu::Mos6502 { "jmp" } else { "jp" };
        let coder = match shared {
            Some(_) => format!(".code\n        {jump} coder\n"),
            None => coder.as_ref().map(Routine::scoped).unwrap_or_default(),
        };
        text.borrowed.extend(shared.map(|label| borrow("coder", label, false)));
        let rest = format!("\n{data}\n{}", self.rest);
        if self.keeps_state {
            text.source = format!("{contract}\n{arguments}\n{body}\n{coder}{rest}");
            return Ok(text);
        }

        let words = ARGUMENTS.iter().filter(|_| cpu == Cpu::Mos6502);
        text.borrowed.extend(words.map(|word| borrow(word, word, true)));
        let code = format!(
            "{contract}{}\n{body}\n{coder}",
            if cpu == Cpu::Mos6502 { SHARED_BLOCK } else { "" }
        );
        text.source = format!("{code}{rest}");
        let (code, scratch) = overlaid(&code, &Program::parse(cpu, &text.at(|_| 0))?);
        let blocks = SCRATCH.into_iter().zip(scratch).filter(|&(_, bytes)| bytes > 0);
        text.borrowed.extend(
            blocks.map(|(block, _)| borrow(&format!("scratch_{block}"), block, block == "zp")),
        );
        Ok(Text { source: code + &rest, scratch, ..text })
    }

    /// Lengths that lie among the data are index, which the assembler cannot tell.
    pub fn with_inline_index(&self, sizes: Sizes) -> Sizes {
        let index = self.figures.bytes.index.max(sizes.index);
        Sizes { index, data: sizes.data + sizes.index - index, ..sizes }
    }
}

/// A coder's text, under a label of its own.
pub fn scoped(label: &str, text: &str) -> String {
    Routine { name: label.into(), text: text.into(), takes_length: false }.scoped()
}

pub fn arguments(cpu: Cpu) -> String {
    ARGUMENTS
        .iter()
        .filter(|_| cpu == Cpu::Mos6502)
        .map(|word| format!(".zp {word}, 2\n"))
        .collect()
}

/// Moves the variables of `code`, which `program` starts with, into the scratch blocks.
fn overlaid(code: &str, program: &Program) -> (String, [usize; 2]) {
    let (mut text, mut used) = (String::new(), [0; 2]);
    let mut variables = program.variables().peekable();
    for (line, number) in code.lines().zip(1..) {
        match variables.next_if(|variable| variable.line == number) {
            Some(variable) => {
                let block = usize::from(variable.in_zero_page);
                let name =
                    line.trim().split([' ', '\t', ',']).filter(|word| !word.is_empty()).nth(1);
                let _ = writeln!(
                    text,
                    "{} = scratch_{}+{}",
                    name.unwrap_or_default(),
                    SCRATCH[block],
                    used[block]
                );
                used[block] += variable.bytes;
            }
            None => text.extend([line, "\n"]),
        }
    }
    (text, used)
}
