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
        let mut text = format!("{}\n", text.trim_end());
        if self.compiler.is_none() {
            // With no adapter to fill them in, the user's own code must.
            let variables = BTreeSet::from_iter(functions.iter().flat_map(Function::variables));
            text.extend(variables.into_iter().map(|name| format!(".export {name}\n")));
        }
        let bare = Program::parse(self.cpu, &text)?;
        let image = bare.link(&self.placement(&bare))?;
        let linkage =
            self.compiler.map(|compiler| c::Linkage::new(compiler, functions)).transpose()?;
        text.extend(linkage.iter().map(c::Linkage::adapters));
        text.push_str(&size_constants(&Program::parse(self.cpu, &text)?));
        let program = Program::parse(self.cpu, &text)?;

        let mut files = Outputs::default();
        let mut options = self.options.clone();
        let image = options.org.map(|_| image);
        if let Some(image) = &image {
            (options.ram, options.zp) = (Some(image.placement.ram), Some(image.placement.zp));
            files.add(with_ending(&self.stem, "bin"), image.bytes.as_slice());
        }
        if let Some(linkage) = linkage {
            options.aliases = linkage.aliases(&program, &options);
            files.add(with_ending(&self.stem, "h"), linkage.header(&program, &options));
        }
        files.add(with_ending(&self.stem, "asm"), program.print(self.dialect, &options));
        Ok(Emitted { files, sizes: program.sizes(), ram: program.ram(), zp: program.zp(), image })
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
