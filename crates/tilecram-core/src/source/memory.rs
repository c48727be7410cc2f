//! Holds a program's addresses and sizes against the machine's memory.
//!
//! What would decode wrongly on any machine is an error. The rest are warnings, since a cartridge may add memory.

use std::ops::RangeInclusive;

use tilecram_asm::{Cpu, Dialect, Error, Placement, PrintOptions};
use tilecram_assets::text::{counted, listed_with};
use tilecram_target::Target;

use super::Toolchain;
use super::c::{Compiler, gbdk};

/// The 6502's zero page and stack end here.
pub const ABOVE_STACK: u16 = 0x200;

impl Toolchain {
    /// The warnings for a program of so many bytes of ROM, work RAM and zero page.
    pub fn check_memory(&self, [rom, ram, zp]: [usize; 3]) -> Result<Vec<String>, Error> {
        let PrintOptions { org, ram: ram_at, zp: zp_at, .. } = self.options;
        let (processor, title) = (self.processor, self.target.title);
        let placed = |start: Option<u16>, bytes: usize| if start.is_some() { bytes } else { 0 };
        let placement = Placement {
            org: org.unwrap_or(0),
            ram: ram_at.unwrap_or(0),
            zp: zp_at.unwrap_or(self.cpu().usual_zp()),
        };
        placement.check(self.cpu(), [placed(org, rom), placed(ram_at, ram), placed(zp_at, zp)])?;

        let mut warnings = Vec::new();
        if let Some(most) = processor.banks.size.filter(|&most| rom > most) {
            warnings.push(format!(
                "it is one section of {rom} bytes, and a bank of the {title} holds {most}; \
                 split it, or let `tilecram build` put a map's screens in several banks"
            ));
        }
        match ram_at {
            _ if ram == 0 || self.options.bases[0].is_some() => {}
            Some(first) => warnings.extend(self.misplaced(first..=first + (ram - 1) as u16)),
            None if self.dialect == Dialect::Pasmo && processor.usual_ram.is_some() => {
                warnings.push(format!(
                    "pasmo has no sections, so {ram} bytes of variables follow the code, \
                     where a cartridge cannot write to them; give them an address with --ram"
                ));
            }
            None => {}
        }
        if self.dialect == Dialect::Asm6 {
            let blocks = [("work RAM", "--ram", ram, ram_at), ("zero page", "--zp", zp, zp_at)];
            for ((name, flag, bytes, start), is_assumed) in blocks.into_iter().zip(self.is_assumed)
            {
                warnings.extend(start.filter(|_| is_assumed && bytes > 0).map(|start| {
                    format!(
                        "asm6 has no linker, so it uses {} of {name} from ${start:02X}; \
                         keep that free, or give {flag} an address or a symbol",
                        counted(bytes, "byte")
                    )
                }));
            }
        }
        if self.is_gbdk() && zp > 0 && zp_at.is_some_and(|start| gbdk::HRAM.contains(&start)) {
            warnings.push(format!("GBDK uses HRAM from {}; check --zp", span(&gbdk::HRAM)));
        }
        warnings.extend(
            self.idle_flag.map(|flag| {
                format!("the {} has no zero page, so {flag} has no effect", self.cpu())
            }),
        );
        Ok(warnings)
    }

    fn is_gbdk(&self) -> bool {
        matches!(self.compiler, Some(Compiler::Sdcc { is_gbdk: true, .. }))
    }

    /// For routines that may keep values between calls, in so many `bytes` of HRAM.
    pub(super) fn shared_hram(&self, bytes: usize) -> Option<String> {
        (self.is_gbdk() && self.is_assumed[1] && bytes > 0).then(|| {
            format!(
                "its variables in HRAM start at ${:04X}, as do those of any output for GBDK; \
                 if another runs between its calls, part them with --zp",
                gbdk::FREE_HRAM
            )
        })
    }

    fn misplaced(&self, variables: RangeInclusive<u16>) -> Option<String> {
        let (ram, first) = (self.processor.memory.ram, *variables.start());
        let holds =
            |ram: &RangeInclusive<u16>| ram.contains(&first) && ram.contains(variables.end());
        let problem = match self.cpu() {
            Cpu::Mos6502 if first < 0x100 => "is in zero page, which --zp is for".into(),
            Cpu::Mos6502 if first < ABOVE_STACK => {
                "is in the stack's page, and is safe only if the stack stays above it".into()
            }
            _ if ram.iter().any(holds) => return None,
            _ => {
                let ranges = listed_with("and", ram.iter().map(span));
                format!("is outside the RAM of the {}, which is {ranges}", self.target.title)
            }
        };
        Some(format!("work RAM ({}) {problem}; check --ram", span(&variables)))
    }
}

/// A warning if the machine has no room for a destination beside the decoder's `variables`.
pub fn check_destination(target: Target, bytes: usize, variables: usize) -> Option<String> {
    let built_in = target.processor.as_ref()?.memory.built_in;
    (bytes + variables > built_in).then(|| {
        format!(
            "one call writes {bytes} bytes and needs {variables} more, and the {} has {built_in} bytes of RAM",
            target.title
        )
    })
}

fn span(range: &RangeInclusive<u16>) -> String {
    format!("${:04X} to ${:04X}", range.start(), range.end())
}
