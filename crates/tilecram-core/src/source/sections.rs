//! Checks the user's names for sections, which each assembler spells in its own way.

use tilecram_asm::{Cpu, Dialect, SectionNames, symbol};
use tilecram_target::Processor;

use super::SourceOptions;
use crate::options::Usage;

impl SourceOptions {
    pub(super) fn sections(
        &self,
        dialect: Dialect,
        processor: &Processor,
    ) -> Result<SectionNames, Usage> {
        let checked = |flag: &str, name: &Option<String>| match name {
            Some(_) if !dialect.has_sections() => Err(Usage(format!(
                "{} has no sections, so {flag} does not apply; use --org and --ram",
                dialect.name()
            ))),
            Some(name) if !is_section(name, dialect) => Err(Usage(match dialect {
                Dialect::Wla => format!(
                    "for wla, {flag} is what follows the section's name, such as 'bank 2 slot 2', and not {name:?}"
                ),
                _ => format!(
                    "{flag} {name:?} is not a name that {} takes; use letters, digits and underscores",
                    dialect.name()
                ),
            })),
            _ => Ok(name.clone()),
        };
        // WLA finds a slot by the address that it starts at, on which only NES games disagree.
        let slot = processor
            .usual_ram
            .filter(|_| dialect == Dialect::Wla && processor.cpu != Cpu::Mos6502);
        Ok(SectionNames {
            rom: checked("--section", &self.section)?,
            ram: checked("--ram-section", &self.ram_section)?
                .or(slot.map(|address| format!("slot ${address:04X}"))),
            zp: checked("--zp-section", &self.zp_section)?,
        })
    }
}

/// The words that what follows a section's name can start with.
const WLA_WORDS: [&str; 17] = [
    "align",
    "appendto",
    "autopriority",
    "bank",
    "base",
    "force",
    "free",
    "keep",
    "org",
    "orga",
    "overwrite",
    "priority",
    "semifree",
    "semisubfree",
    "semisuperfree",
    "slot",
    "superfree",
];

fn is_section(name: &str, dialect: Dialect) -> bool {
    let is_made_of = |others: &str| {
        name.chars().all(|letter| letter.is_ascii_alphanumeric() || others.contains(letter))
    };
    let first = name.split_whitespace().next().map(str::to_lowercase);
    match dialect {
        Dialect::Rgbds => first.is_some() && is_made_of("_ ,[]$.-"),
        Dialect::Wla => {
            first.is_some_and(|word| WLA_WORDS.contains(&word.as_str()))
                && is_made_of("_ $/-\"")
                && name.matches('"').count().is_multiple_of(2)
        }
        _ => symbol(name) == name,
    }
}
