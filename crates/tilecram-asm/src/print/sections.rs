//! Each assembler's way to place code and variables.

use super::Printer;
use super::listing::indented;
use crate::module::Space;
use crate::{Cpu, Dialect};

/// RGBDS's kinds of section, each with the address that ends it.
const RGBDS_TYPES: [(&str, u16); 7] = [
    ("ROM0", 0x3FFF),
    ("ROMX", 0x7FFF),
    ("VRAM", 0x9FFF),
    ("SRAM", 0xBFFF),
    ("WRAM0", 0xCFFF),
    ("WRAMX", 0xDFFF),
    ("HRAM", 0xFFFF),
];
const RAM_AFTER_CODE: &str =
    "; Work RAM. If this file goes in ROM, give tilecram an address for it with --ram.";

/// What a section holds.
#[derive(Clone, Copy)]
enum Contents {
    Rom,
    Ram,
    ZeroPage,
}

impl Printer<'_> {
    /// The `lines` that reserve the variables of a space, with what places them.
    pub(super) fn variables(&self, space: Space, lines: Vec<String>) -> Vec<String> {
        let (start, is_ram) = (self.options.start(space), space == Space::Ram);
        let is_placed = start.is_some() || self.options.base(space).is_some();
        let (before, after) = match self.dialect {
            _ if lines.is_empty() || (is_placed && !is_ram) => return lines,
            _ if is_placed => (vec![format!("; Work RAM: {} bytes.", self.program.ram())], vec![]),
            Dialect::Pasmo | Dialect::Asm6 if is_ram => (vec![RAM_AFTER_CODE.into()], vec![]),
            Dialect::Asm6 => (indented(["enum 0"]), indented(["ende"])),
            _ => {
                let contents = if is_ram { Contents::Ram } else { Contents::ZeroPage };
                (indented(self.section(contents)), self.section_end())
            }
        };
        [before, lines, after].concat()
    }

    /// With the epilogue, this leaves a file that includes ours in the section that it was in.
    pub(super) fn prologue(&self) -> Vec<String> {
        match self.dialect {
            Dialect::Ca65 => indented([".pushseg"]),
            Dialect::Rgbds => indented(["PUSHS"]),
            _ => Vec::new(),
        }
    }

    pub(super) fn epilogue(&self) -> Vec<String> {
        match (self.dialect, self.options.org) {
            (Dialect::Ca65, Some(_)) => indented([".reloc", ".popseg"]),
            (Dialect::Ca65, None) => indented([".popseg"]),
            (Dialect::Rgbds, Some(0x8000..)) => indented(["ENDL", "POPS"]),
            (Dialect::Rgbds, _) => indented(["POPS"]),
            _ => Vec::new(),
        }
    }

    pub(super) fn rom_section(&self) -> Vec<String> {
        let usual = Vec::from_iter(self.section(Contents::Rom));
        let Some(org) = self.options.org else { return indented(usual) };
        let (address, name) = (self.hex(org.into()), self.options.name("image"));
        let chosen = self.options.sections.rom.as_deref();
        indented(match self.dialect {
            Dialect::Pasmo | Dialect::Asm6 => vec![format!("org {address}")],
            Dialect::Ca65 => [usual, vec![format!(".org {address}")]].concat(),
            Dialect::Sdas => {
                vec![format!(".area {} (ABS)", chosen.unwrap_or(&name)), format!(".org {address}")]
            }
            Dialect::Z88dk => {
                vec![format!("SECTION {}", chosen.unwrap_or(&name)), format!("org {address}")]
            }
            Dialect::Wla => {
                let place = chosen.map(|place| format!("{place} ")).unwrap_or_default();
                vec![format!(".section \"{name}\" {place}orga {address} force")]
            }
            Dialect::Rgbds => {
                let kind = RGBDS_TYPES.iter().find(|kind| org <= kind.1).map_or("", |kind| kind.0);
                if org < 0x8000 {
                    vec![rgbds_section(chosen, &name, kind, Some(&address))]
                } else {
                    // Only ROM holds bytes, so code that runs in RAM is stored in ROM to be copied.
                    [usual, vec![format!("LOAD \"{name} in RAM\", {kind}[{address}]")]].concat()
                }
            }
        })
    }

    pub(super) fn section_end(&self) -> Vec<String> {
        indented((self.dialect == Dialect::Wla).then_some(".ends"))
    }

    fn section(&self, contents: Contents) -> Option<String> {
        let (sections, index) = (&self.options.sections, contents as usize);
        let chosen = [&sections.rom, &sections.ram, &sections.zp][index].as_deref();
        let or = |usual: [&'static str; 3]| chosen.unwrap_or(usual[index]);
        let is_sm83 = self.program.cpu == Cpu::Sm83;
        let name = self.options.name(["image", "ram", if is_sm83 { "hram" } else { "zp" }][index]);
        Some(match self.dialect {
            Dialect::Pasmo | Dialect::Asm6 => return None,
            Dialect::Sdas => format!(".area {}", or(["_CODE", "_DATA", "_HRAM"])),
            Dialect::Z88dk => format!("SECTION {}", or(["code_user", "bss_user", "bss_user"])),
            Dialect::Ca65 => {
                let size = ["", "", " : zeropage"][index];
                format!(".segment \"{}\"{size}", or(["CODE", "BSS", "ZEROPAGE"]))
            }
            Dialect::Rgbds => rgbds_section(chosen, &name, ["ROM0", "WRAM0", "HRAM"][index], None),
            Dialect::Wla => {
                let directive = [".section", ".ramsection", ".ramsection"][index];
                let fast = if is_sm83 { "slot $FF80" } else { "slot \"ZEROPAGE\"" };
                format!("{directive} \"{name}\" {}", or(["free", "slot \"RAM\"", fast]))
            }
        })
    }
}

/// `chosen` may replace the name, the type or both.
fn rgbds_section(chosen: Option<&str>, name: &str, kind: &str, address: Option<&str>) -> String {
    let mut pieces = chosen.into_iter().flat_map(|text| text.split(',')).map(str::trim).peekable();
    let is_type = |piece: &&str| RGBDS_TYPES.iter().any(|kind| kind.0.eq_ignore_ascii_case(piece));
    let named = pieces.next_if(|piece| !is_type(piece));
    let kind = pieces.next_if(is_type).unwrap_or(kind);
    // Files can share a section's name only as its fragments.
    let fragment = if named.is_some() && address.is_none() { " FRAGMENT" } else { "" };
    let address = address.map(|address| format!("[{address}]")).unwrap_or_default();
    let options: String = pieces.flat_map(|option| [", ", option]).collect();
    format!("SECTION{fragment} \"{}\", {kind}{address}{options}", named.unwrap_or(name))
}
