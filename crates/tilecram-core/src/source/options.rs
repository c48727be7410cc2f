//! How source is written and where it goes in memory.

use std::path::Path;

use tilecram_asm::{Base, Cpu, Dialect, PrintOptions, symbol};
use tilecram_assets::text::listed_with;

use super::Toolchain;
use super::c::{Compiler, gbdk};
use super::memory::ABOVE_STACK;
use crate::options::Usage;
use tilecram_target::{Processor, Target};

/// How source is written, and where it goes in memory. Each field is the flag of the same name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct SourceOptions {
    /// Without it, the target's usual assembler.
    pub asm: Option<Dialect>,
    /// Also link an image for this address.
    pub org: Option<u16>,
    pub ram: Option<u16>,
    pub zp: Option<u16>,
    /// `--ram` with a symbol of the game's, as in `"scratch+16".parse()`.
    pub ram_symbol: Option<Base>,
    /// The same for `--zp`.
    pub zp_symbol: Option<Base>,
    /// Also write a header, and make the routines callable from SDCC, cc65 or z88dk.
    pub c: bool,
    pub gbdk: bool,
    pub sdcccall: Option<u8>,
    pub symbol_prefix: Option<String>,
    pub section: Option<String>,
    pub ram_section: Option<String>,
    pub zp_section: Option<String>,
}

impl SourceOptions {
    /// `stem` is the `PREFIX` of `-o`.
    #[doc(hidden)]
    pub fn toolchain(&self, target: Target, stem: &Path) -> Result<Toolchain, Usage> {
        let processor = target.processor()?;
        let cpu = processor.cpu;
        let compiler = self.compiler(cpu)?;
        let dialect = self.asm.or(compiler.map(Compiler::dialect)).unwrap_or(processor.dialect);
        check_dialect(dialect, cpu, compiler)?;
        self.check_addresses(cpu)?;
        self.check_symbols()?;
        let prefix = self.prefix(stem)?;
        if dialect == Dialect::Wla && prefix.starts_with('_') {
            return Err(Usage(format!(
                "wla hides symbols that start with an underscore, as {prefix} does; give --symbol-prefix"
            )));
        }
        let assumed = self.assumed(dialect, processor);
        let linked = |base: &Base| if compiler.is_some() { base.in_c() } else { base.clone() };
        let options = PrintOptions {
            prefix,
            org: self.org,
            ram: self.ram.or(assumed[0]),
            zp: self.zp.or(assumed[1]),
            bases: [&self.ram_symbol, &self.zp_symbol].map(|base| base.as_ref().map(linked)),
            sections: self.sections(dialect, processor)?,
            aliases: Vec::new(),
        };
        let zero_page_flag = (self.zp.is_some() || self.zp_symbol.is_some())
            .then_some("--zp")
            .or(self.zp_section.as_ref().map(|_| "--zp-section"));
        Ok(Toolchain {
            target,
            processor,
            dialect,
            stem: stem.into(),
            options,
            compiler,
            is_assumed: assumed.map(|address| address.is_some()),
            include: None,
            idle_flag: zero_page_flag.filter(|_| cpu.zero_page().is_none()),
        })
    }

    /// What every symbol starts with.
    pub(crate) fn prefix(&self, stem: &Path) -> Result<String, Usage> {
        let name = stem.file_name().unwrap_or_default().to_string_lossy();
        if name.is_empty() || !stem.to_string_lossy().ends_with(&*name) {
            let example = stem.join("name");
            return Err(Usage(format!(
                "-o needs a name after the folder, as in {}",
                example.display()
            )));
        }
        Ok(symbol(self.symbol_prefix.as_deref().unwrap_or(&name)))
    }

    fn compiler(&self, cpu: Cpu) -> Result<Option<Compiler>, Usage> {
        let (compiler, name) = match cpu {
            _ if !self.c => return Ok(None),
            Cpu::Mos6502 => (Compiler::Cc65, "the 6502's compiler is cc65"),
            Cpu::Z80 if self.asm == Some(Dialect::Z88dk) => {
                (Compiler::Z88dk, "z88dk has its own conventions")
            }
            _ => {
                let registers = self.sdcccall != Some(0);
                return Ok(Some(Compiler::Sdcc { cpu, registers, is_gbdk: self.gbdk }));
            }
        };
        match self.sdcccall.map(|_| "--sdcccall").or(self.gbdk.then_some("--gbdk")) {
            Some(flag) => Err(Usage(format!("{flag} is for SDCC, and {name}"))),
            None => Ok(Some(compiler)),
        }
    }

    /// The addresses of work RAM and of zero page, where the user gives none and the toolchain cannot choose.
    fn assumed(&self, dialect: Dialect, processor: &Processor) -> [Option<u16>; 2] {
        let [ram, zp] = match dialect {
            _ if self.org.is_some() => [None; 2],
            Dialect::Asm6 => [processor.usual_ram, Some(0)],
            _ if self.c && self.gbdk && processor.cpu == Cpu::Sm83 => [None, Some(gbdk::FREE_HRAM)],
            _ => [None; 2],
        };
        [
            ram.filter(|_| self.ram.is_none() && self.ram_symbol.is_none()),
            zp.filter(|_| {
                self.zp.is_none() && self.zp_symbol.is_none() && self.zp_section.is_none()
            }),
        ]
    }

    fn check_symbols(&self) -> Result<(), Usage> {
        let given = [("--ram", &self.ram_symbol, self.ram), ("--zp", &self.zp_symbol, self.zp)];
        for (flag, base, address) in given {
            let Some(base) = base else { continue };
            if self.org.is_some() || address.is_some() {
                return Err(Usage(format!(
                    "{flag} {base} leaves the address to your assembler, so it cannot go with --org or another {flag}"
                )));
            }
        }
        match (&self.ram_symbol, &self.zp_symbol) {
            (Some(ram), Some(zp)) if ram.symbol() == zp.symbol() => Err(Usage(format!(
                "--ram and --zp both name {}; give each its own symbol",
                zp.symbol()
            ))),
            _ => Ok(()),
        }
    }

    fn check_addresses(&self, cpu: Cpu) -> Result<(), Usage> {
        if let Some(org) = self.org.filter(|&org| cpu == Cpu::Mos6502 && org < ABOVE_STACK) {
            return Err(Usage(format!(
                "--org ${org:04X} is in the 6502's zero page or stack; code starts at ${ABOVE_STACK:04X} or above"
            )));
        }
        let Some((space, range)) = cpu.zero_page() else { return Ok(()) };
        match self.zp {
            Some(zp) if !range.contains(&zp) => Err(Usage(format!(
                "--zp ${zp:02X} is not in {space}, which runs from ${:02X} to ${:02X}",
                range.start(),
                range.end()
            ))),
            _ => Ok(()),
        }
    }
}

fn check_dialect(dialect: Dialect, cpu: Cpu, compiler: Option<Compiler>) -> Result<(), Usage> {
    let name = dialect.name();
    if !dialect.assembles(cpu) {
        let able = Dialect::ALL.into_iter().filter(|other| other.assembles(cpu)).map(Dialect::name);
        let able = listed_with("or", able);
        return Err(Usage(format!("{name} does not assemble {cpu} code; use --asm {able}")));
    }
    match compiler.map(Compiler::dialect) {
        Some(needed) if needed != dialect => Err(Usage(format!(
            "a C program cannot link {name}'s output; with --c, use --asm {}{}",
            needed.name(),
            if cpu == Cpu::Z80 { " or z88dk" } else { "" }
        ))),
        _ => Ok(()),
    }
}
