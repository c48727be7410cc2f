//! The flags that say how source is written and where it goes in memory.

use std::path::Path;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use tilecram_asm::{Cpu, Dialect, PrintOptions, Sections, symbol};

use super::Toolchain;
use super::c::Compiler;
use crate::flags::{Usage, number};
use crate::target::Target;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, clap::Args)]
#[command(next_help_heading = "Source")]
pub struct SourceFlags {
    /// The assembler that PREFIX.asm is for [default: the target's usual one]
    #[arg(long, value_name = "DIALECT", value_parser = dialects(), ignore_case = true)]
    pub asm: Option<Dialect>,

    /// Also link an image for this address, PREFIX.bin
    #[arg(long, value_name = "ADDRESS", value_parser = number::<u16>)]
    pub org: Option<u16>,

    /// Where work RAM starts [default: left to the linker; with --org, the target's usual place]
    #[arg(long, value_name = "ADDRESS", value_parser = number::<u16>)]
    pub ram: Option<u16>,

    /// Where variables start in zero page, or in HRAM on the SM83
    #[arg(long, value_name = "ADDRESS", value_parser = number::<u16>)]
    pub zp: Option<u16>,

    /// Also write PREFIX.h, and make the routines callable from SDCC or cc65
    #[arg(long, conflicts_with = "org")]
    pub c: bool,

    /// SDCC's calling convention: 1 passes registers, 0 is the only one before SDCC 4.2 [default: 1]
    #[arg(long, value_name = "0|1", requires = "c", value_parser = clap::value_parser!(u8).range(0..=1))]
    pub sdcccall: Option<u8>,

    /// What every symbol starts with [default: the output's name]
    #[arg(long, value_name = "NAME")]
    pub symbol_prefix: Option<String>,

    /// The area, segment or section for code and data; for RGBDS, also ROMX or 'Levels,ROMX,BANK[2]'
    #[arg(long, value_name = "NAME")]
    pub section: Option<String>,

    /// The same for work RAM
    #[arg(long, value_name = "NAME", conflicts_with_all = ["ram", "org"])]
    pub ram_section: Option<String>,

    /// The same for zero page or HRAM
    #[arg(long, value_name = "NAME", conflicts_with_all = ["zp", "org"])]
    pub zp_section: Option<String>,
}

fn dialects() -> impl TypedValueParser<Value = Dialect> {
    PossibleValuesParser::new(Dialect::ALL.map(Dialect::name)).try_map(|name| {
        Dialect::ALL
            .into_iter()
            .find(|dialect| dialect.name().eq_ignore_ascii_case(&name))
            .ok_or("no such assembler")
    })
}

impl SourceFlags {
    /// `stem` is the `PREFIX` of `-o`.
    pub fn toolchain(&self, target: Target, stem: &Path) -> Result<Toolchain, Usage> {
        let processor = target.processor()?;
        let cpu = processor.cpu;
        let compiler = self.compiler(cpu)?;
        let dialect = self.asm.or(compiler.map(Compiler::dialect)).unwrap_or(processor.dialect);
        check_dialect(dialect, cpu, compiler)?;
        self.check_zp(cpu)?;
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
        Ok(Toolchain { target, cpu, dialect, stem: stem.into(), options, compiler })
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

    fn check_zp(&self, cpu: Cpu) -> Result<(), Usage> {
        let (space, range) = match cpu {
            Cpu::Z80 => return Ok(()),
            Cpu::Mos6502 => ("zero page", 0..=0xFF),
            Cpu::Sm83 => ("HRAM", 0xFF80..=0xFFFE),
        };
        match self.zp {
            Some(zp) if !range.contains(&zp) => Err(Usage(format!(
                "--zp ${zp:02X} is not in {space}, which runs from ${:02X} to ${:02X}",
                range.start(),
                range.end()
            ))),
            _ => Ok(()),
        }
    }

    fn sections(&self, dialect: Dialect) -> Result<Sections, Usage> {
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
        Ok(Sections {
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
