//! Turns assembly in the house syntax into the files that a user builds with.
//!
//! A command flattens [`SourceFlags`] into its arguments, calls [`SourceFlags::toolchain`] before its slow work, and
//! hands its text to [`Toolchain::emit`].

mod c;
mod flags;
mod names;

use std::collections::BTreeSet;
use std::path::PathBuf;

pub use c::{Function, Kind, Place};
pub use flags::SourceFlags;
pub use names::{Clash, Symbols};
pub use tilecram_asm::symbol;
use tilecram_asm::{Cpu, Dialect, Image, Placement, PrintOptions, Program, Sizes};

use crate::outputs::{Outputs, with_ending};
use crate::target::Target;

/// The flags, checked against the target and with their defaults filled in.
#[derive(Clone, Debug)]
pub struct Toolchain {
    target: Target,
    cpu: Cpu,
    dialect: Dialect,
    /// The path of each file, without its ending.
    stem: PathBuf,
    options: PrintOptions,
    compiler: Option<c::Compiler>,
}

/// The files, and what they cost. The costs include any code that adapts calls from C.
#[derive(Debug)]
pub struct Emitted {
    pub files: Outputs,
    pub sizes: Sizes,
    pub ram: usize,
    pub zp: usize,
    /// What `PREFIX.bin` holds, if `--org` was given.
    pub image: Option<Image>,
}

impl Toolchain {
    pub fn cpu(&self) -> Cpu {
        self.cpu
    }

    pub fn dialect(&self) -> Dialect {
        self.dialect
    }

    /// A symbol as it is printed.
    pub fn name(&self, symbol: &str) -> String {
        self.options.name(symbol)
    }

    /// Makes `PREFIX.asm`; with `--org`, `PREFIX.bin`; and with `--c`, `PREFIX.h`, which declares `functions` and
    /// whatever else `text` exports. It adds the constants `ROM_BYTES`, `RAM_BYTES` and, off the Z80, `ZP_BYTES`.
    pub fn emit(&self, text: &str, functions: &[Function]) -> anyhow::Result<Emitted> {
        let bare = Program::parse(self.cpu, text)?;
        let image = bare.link(&self.placement(&bare))?;
        let program = self.complete(text, functions)?;

        let (mut files, mut placed) = (Outputs::default(), self.clone());
        let image = self.options.org.map(|_| image);
        if let Some(image) = &image {
            let Placement { ram, zp, .. } = image.placement;
            (placed.options.ram, placed.options.zp) = (Some(ram), Some(zp));
            files.add(with_ending(&self.stem, "bin"), image.bytes.as_slice());
        }
        let source = placed.print(&program, functions, &[], &mut files)?;
        files.add(with_ending(&self.stem, "asm"), source);
        Ok(Emitted { files, sizes: program.sizes(), ram: program.ram(), zp: program.zp(), image })
    }

    /// `text`, with any code that adapts calls from C, and with the constants for its sizes.
    pub fn complete(&self, text: &str, functions: &[Function]) -> anyhow::Result<Program> {
        let mut text = format!("{}\n", text.trim_end());
        if self.compiler.is_none() {
            // With no adapter to fill them in, the user's own code must.
            let variables = BTreeSet::from_iter(functions.iter().flat_map(Function::variables));
            text.extend(variables.into_iter().map(|name| format!(".export {name}\n")));
        }
        text.extend(self.linkage(functions)?.iter().map(c::Linkage::adapters));
        text.push_str(&size_constants(&Program::parse(self.cpu, &text)?));
        Ok(Program::parse(self.cpu, &text)?)
    }

    /// The source of a [`complete`](Self::complete) program. Headers are added to `files`.
    /// Each of `twins` is another symbol prefix for all that it exports, and the stem of that one's header.
    pub fn print(
        &self,
        program: &Program,
        functions: &[Function],
        twins: &[(String, PathBuf)],
        files: &mut Outputs,
    ) -> anyhow::Result<String> {
        let (linkage, mut aliases) = (self.linkage(functions)?, Vec::new());
        let own = (self.options.prefix.clone(), self.stem.clone());
        for (prefix, stem) in [&own].into_iter().chain(twins) {
            let options = PrintOptions { prefix: prefix.clone(), ..self.options.clone() };
            let exports = program.exports().filter(|_| *prefix != own.0);
            aliases.extend(exports.map(|export| (options.name(export.name), export.name.into())));
            if let Some(linkage) = &linkage {
                aliases.extend(linkage.aliases(program, &options));
                files.add(with_ending(stem, "h"), linkage.header(program, &options));
            }
        }
        Ok(program.print(self.dialect, &PrintOptions { aliases, ..self.options.clone() }))
    }

    fn linkage<'a>(&self, functions: &'a [Function]) -> anyhow::Result<Option<c::Linkage<'a>>> {
        Ok(self.compiler.map(|compiler| c::Linkage::new(compiler, functions)).transpose()?)
    }

    /// Where `program` goes: at the user's addresses or, without `--org`, wherever it fits.
    pub fn placement(&self, program: &Program) -> Placement {
        let PrintOptions { org, ram, zp, .. } = self.options;
        let zp = zp.unwrap_or(if self.cpu == Cpu::Sm83 { 0xFF80 } else { 0 });
        let after = |start: u16, length: usize| (usize::from(start) + length).min(0xFFFF) as u16;
        let Some(org) = org else {
            // The 6502's first two pages are its zero page and its stack.
            let ram = if self.cpu == Cpu::Mos6502 { 0x200 } else { 0 };
            return Placement { org: after(ram, program.ram()), ram, zp };
        };
        let usual = match self.target {
            Target::Nes => 0x300,
            Target::Msx | Target::Sms | Target::Gb | Target::Gbc | Target::Sm83 => 0xC000,
            _ => after(org, program.sizes().total()),
        };
        Placement { org, ram: ram.unwrap_or(usual), zp }
    }
}

fn size_constants(program: &Program) -> String {
    let mut sizes = vec![
        ("ROM_BYTES", program.sizes().total(), "code and data"),
        ("RAM_BYTES", program.ram(), "work RAM"),
    ];
    match program.cpu() {
        Cpu::Z80 => {}
        Cpu::Mos6502 => sizes.push(("ZP_BYTES", program.zp(), "zero page")),
        Cpu::Sm83 => sizes.push(("ZP_BYTES", program.zp(), "HRAM")),
    }
    sizes
        .iter()
        .map(|(name, size, what)| format!("{name} = {size} ; {what}\n.export {name}\n"))
        .collect()
}
