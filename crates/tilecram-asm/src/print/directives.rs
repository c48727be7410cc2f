//! Each assembler's way to define, reserve, export and place things.

use super::Printer;
use super::listing::INDENT;
use crate::Dialect;
use crate::expr::{Expr, SymbolId};
use crate::module::Space;
use crate::program::Meaning;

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

/// What a section holds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Contents {
    Rom,
    Ram,
    ZeroPage,
}

fn indented(lines: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<String> {
    lines.into_iter().map(|line| format!("{INDENT}{}", line.as_ref())).collect()
}

impl Dialect {
    fn define(self, name: &str, value: &str) -> String {
        match self {
            Self::Pasmo => format!("{name} equ {value}"),
            Self::Sdas | Self::Ca65 => format!("{name} = {value}"),
            Self::Rgbds => format!("DEF {name} EQU {value}"),
        }
    }

    /// The lines that define a constant outside any program.
    pub fn constant(self, name: &str, value: i32, exported: bool) -> String {
        let export = match self {
            Self::Sdas if exported => format!("{INDENT}.globl {name}\n"),
            Self::Ca65 if exported => format!("{INDENT}.export {name}\n"),
            Self::Rgbds if exported => format!("{INDENT}EXPORT {name}\n"),
            _ => String::new(),
        };
        format!("{}\n{export}", self.define(name, &value.to_string()))
    }
}

impl Printer<'_> {
    pub(super) fn define(&self, name: &str, value: &str) -> String {
        self.dialect.define(name, value)
    }

    /// RGBDS can export another name for a label only as a label of its own.
    pub(super) fn alias_labels(&self, id: SymbolId) -> impl Iterator<Item = String> {
        let name = &self.program.symbols[id].name;
        let aliases = self.options.aliases.iter().filter(move |(_, symbol)| symbol == name);
        aliases.filter(|_| self.dialect == Dialect::Rgbds).map(|(alias, _)| format!("{alias}::"))
    }

    pub(super) fn reserve(&self, id: SymbolId, space: Space, size: usize) -> String {
        let name = self.name(id);
        match (self.start_of(space).and(self.addresses[id]), self.dialect) {
            (Some(address), _) => self.define(&name, &self.hex(address)),
            (None, Dialect::Pasmo | Dialect::Rgbds) => {
                Vec::from_iter(self.alias_labels(id).chain([format!("{name}: ds {size}")]))
                    .join("\n")
            }
            (None, Dialect::Sdas) => format!("{name}: .ds {size}"),
            (None, Dialect::Ca65) => format!("{name}: .res {size}"),
        }
    }

    fn start_of(&self, space: Space) -> Option<u16> {
        if space == Space::Ram { self.options.ram } else { self.options.zp }
    }

    /// A variable is printed as one unless it has an address.
    fn is_label(&self, id: SymbolId) -> bool {
        match self.program.symbols[id].meaning {
            Meaning::Variable(space) => self.start_of(space).is_none(),
            ref meaning => matches!(meaning, Meaning::Label),
        }
    }

    pub(super) fn ram(&self, lines: Vec<String>) -> Vec<String> {
        let note =
            "; Work RAM. If this file goes in ROM, give tilecram an address for it with --ram.";
        match (self.options.ram, self.dialect) {
            _ if lines.is_empty() => lines,
            (Some(_), _) => {
                [vec![format!("; Work RAM: {} bytes.", self.program.ram())], lines].concat()
            }
            (None, Dialect::Pasmo) => [vec![note.into()], lines].concat(),
            (None, _) => [indented([self.section(Contents::Ram)]), lines].concat(),
        }
    }

    pub(super) fn zero_page(&self, lines: Vec<String>) -> Vec<String> {
        if lines.is_empty() || self.options.zp.is_some() {
            return lines;
        }
        [indented([self.section(Contents::ZeroPage)]), lines].concat()
    }

    /// With the epilogue, this leaves a file that includes ours in the section that it was in.
    pub(super) fn prologue(&self) -> Vec<String> {
        match self.dialect {
            Dialect::Pasmo | Dialect::Sdas => Vec::new(),
            Dialect::Ca65 => indented([".pushseg"]),
            Dialect::Rgbds => indented(["PUSHS"]),
        }
    }

    pub(super) fn epilogue(&self) -> Vec<String> {
        match (self.dialect, self.options.org) {
            (Dialect::Pasmo | Dialect::Sdas, _) => Vec::new(),
            (Dialect::Ca65, Some(_)) => indented([".reloc", ".popseg"]),
            (Dialect::Ca65, None) => indented([".popseg"]),
            (Dialect::Rgbds, Some(0x8000..)) => indented(["ENDL", "POPS"]),
            (Dialect::Rgbds, _) => indented(["POPS"]),
        }
    }

    pub(super) fn linkage(&self) -> Vec<String> {
        let symbols = self.program.symbols.iter().enumerate();
        indented(symbols.filter_map(|(id, symbol)| {
            let imported = matches!(symbol.meaning, Meaning::Import(_));
            let directive = match self.dialect {
                _ if !imported && self.program.is_import(id) => return None,
                Dialect::Sdas if imported || symbol.exported => ".globl",
                // Unlike `.import`, this allows the same file to include the definition. Without a size, it would
                // take that of the segment that it stands in.
                Dialect::Ca65 if imported => {
                    let size = if symbol.meaning.is_in_zero_page() { "zp" } else { "abs" };
                    return Some(format!(".global {}: {size}", self.name(id)));
                }
                Dialect::Ca65 if symbol.exported => ".export",
                Dialect::Rgbds if symbol.exported && !self.is_derived(id) => "EXPORT",
                _ => return None,
            };
            Some(format!("{directive} {}", self.name(id)))
        }))
    }

    /// A constant that depends on an address.
    fn is_derived(&self, id: SymbolId) -> bool {
        matches!(self.program.symbols[id].meaning, Meaning::Constant(_))
            && self.program.values[id].is_none()
    }

    /// The exports that can be defined only once every address is.
    pub(super) fn aliases(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for (id, symbol) in self.program.symbols.iter().enumerate() {
            if symbol.exported && self.is_derived(id) && !self.program.is_import(id) {
                let (name, value) = (self.name(id), self.expr(&self.simplified(&Expr::Symbol(id))));
                lines.push(match self.dialect {
                    // An RGBDS constant cannot wait for the linker.
                    Dialect::Rgbds => format!("DEF {name} EQUS \"({value})\""),
                    _ => self.define(&name, &value),
                });
            }
        }
        for (alias, symbol) in &self.options.aliases {
            let name = self.options.name(symbol);
            let id = self.program.symbols.iter().position(|other| other.name == *symbol);
            lines.push(match self.dialect {
                Dialect::Sdas => format!("{alias} == {name}"),
                Dialect::Ca65 => format!("{INDENT}.export {alias} := {name}"),
                Dialect::Pasmo => self.define(alias, &name),
                Dialect::Rgbds if id.is_some_and(|id| self.is_label(id)) => continue,
                Dialect::Rgbds => {
                    match id.filter(|&id| !self.is_derived(id)).and_then(|id| self.addresses[id]) {
                        Some(value) => self.dialect.constant(alias, value, true).trim_end().into(),
                        None => format!("DEF {alias} EQUS \"{name}\""),
                    }
                }
            });
        }
        lines
    }

    pub(super) fn rom_section(&self) -> Vec<String> {
        let Some(org) = self.options.org else {
            return indented((self.dialect != Dialect::Pasmo).then(|| self.section(Contents::Rom)));
        };
        let address = self.hex(org.into());
        let name = self.options.name("image");
        indented(match self.dialect {
            Dialect::Pasmo => vec![format!("org {address}")],
            Dialect::Ca65 => vec![self.section(Contents::Rom), format!(".org {address}")],
            Dialect::Sdas => {
                let area = self.options.sections.rom.as_ref().unwrap_or(&name);
                vec![format!(".area {area} (ABS)"), format!(".org {address}")]
            }
            Dialect::Rgbds => {
                let kind = RGBDS_TYPES.iter().find(|kind| org <= kind.1).map_or("", |kind| kind.0);
                if org < 0x8000 {
                    vec![rgbds_section(
                        self.options.sections.rom.as_deref(),
                        &name,
                        kind,
                        Some(&address),
                    )]
                } else {
                    // Only ROM holds bytes, so code that runs in RAM is stored in ROM to be copied.
                    vec![
                        self.section(Contents::Rom),
                        format!("LOAD \"{name} in RAM\", {kind}[{address}]"),
                    ]
                }
            }
        })
    }

    fn section(&self, contents: Contents) -> String {
        let sections = &self.options.sections;
        let (chosen, area, segment, name, kind) = match contents {
            Contents::Rom => (&sections.rom, "_CODE", "CODE", "image", "ROM0"),
            Contents::Ram => (&sections.ram, "_DATA", "BSS", "ram", "WRAM0"),
            Contents::ZeroPage => (&sections.zp, "_HRAM", "ZEROPAGE", "hram", "HRAM"),
        };
        let chosen = chosen.as_deref();
        match self.dialect {
            Dialect::Pasmo | Dialect::Sdas => format!(".area {}", chosen.unwrap_or(area)),
            Dialect::Ca65 => {
                let size = if contents == Contents::ZeroPage { " : zeropage" } else { "" };
                format!(".segment \"{}\"{size}", chosen.unwrap_or(segment))
            }
            Dialect::Rgbds => rgbds_section(chosen, &self.options.name(name), kind, None),
        }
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
