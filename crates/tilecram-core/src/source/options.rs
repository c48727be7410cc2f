//! How source is written and where it goes in memory.

use std::path::Path;

use tilecram_asm::{Cpu, Dialect, PrintOptions, SectionNames, symbol};

use super::Toolchain;
use super::c::Compiler;
use super::memory::ABOVE_STACK;
use crate::options::Usage;
use tilecram_target::Target;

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
    /// Also write a header, and make the routines callable from SDCC or cc65.
    pub c: bool,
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
        let name = stem.file_name().unwrap_or_default().to_string_lossy();
        if name.is_empty() || !stem.to_string_lossy().ends_with(&*name) {
            let example = stem.join("name");
            return Err(Usage(format!(
                "-o needs a name after the folder, as in {}",
                example.display()
            )));
        }
        let options = PrintOptions {
            prefix: symbol(self.symbol_prefix.as_deref().unwrap_or(&name)),
            org: self.org,
            ram: self.ram,
            zp: self.zp,
            sections: self.sections(dialect)?,
            aliases: Vec::new(),
        };
        let zero_page_flag =
            self.zp.map(|_| "--zp").or(self.zp_section.as_ref().map(|_| "--zp-section"));
        Ok(Toolchain {
            target,
            processor,
            dialect,
            stem: stem.into(),
            options,
            compiler,
            include: None,
            idle_flag: zero_page_flag.filter(|_| cpu.zero_page().is_none()),
        })
    }

    fn compiler(&self, cpu: Cpu) -> Result<Option<Compiler>, Usage> {
        Ok(match (self.c, cpu, self.sdcccall) {
            (false, ..) => None,
            (_, Cpu::Mos6502, None) => Some(Compiler::Cc65),
            (_, Cpu::Mos6502, Some(_)) => {
                return Err(Usage(
                    "--sdcccall is for SDCC, and the 6502's compiler is cc65".into(),
                ));
            }
            (_, _, convention) => Some(Compiler::Sdcc { cpu, registers: convention != Some(0) }),
        })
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

    fn sections(&self, dialect: Dialect) -> Result<SectionNames, Usage> {
        let checked = |flag: &str, name: &Option<String>| match name {
            Some(_) if dialect == Dialect::Pasmo => Err(Usage(format!(
                "pasmo has no sections, so {flag} does not apply; use --org and --ram"
            ))),
            Some(name) if !is_section(name, dialect) => Err(Usage(format!(
                "{flag} {name:?} is not a name that {} takes; use letters, digits and underscores",
                dialect.name()
            ))),
            _ => Ok(name.clone()),
        };
        Ok(SectionNames {
            rom: checked("--section", &self.section)?,
            ram: checked("--ram-section", &self.ram_section)?,
            zp: checked("--zp-section", &self.zp_section)?,
        })
    }
}

fn is_section(name: &str, dialect: Dialect) -> bool {
    let allowed = |letter: char| letter.is_ascii_alphanumeric() || "_ ,[]$.-".contains(letter);
    if dialect == Dialect::Rgbds {
        !name.trim().is_empty() && name.chars().all(allowed)
    } else {
        symbol(name) == name
    }
}

fn check_dialect(dialect: Dialect, cpu: Cpu, compiler: Option<Compiler>) -> Result<(), Usage> {
    let name = dialect.name();
    if !dialect.assembles(cpu) {
        let able = Dialect::ALL.into_iter().filter(|other| other.assembles(cpu)).map(Dialect::name);
        let able = able.collect::<Vec<_>>().join(" or ");
        return Err(Usage(format!("{name} does not assemble {cpu} code; use --asm {able}")));
    }
    match compiler.map(Compiler::dialect) {
        Some(needed) if needed != dialect => Err(Usage(format!(
            "a C program cannot link {name}'s output; with --c, use --asm {}",
            needed.name()
        ))),
        _ => Ok(()),
    }
}
