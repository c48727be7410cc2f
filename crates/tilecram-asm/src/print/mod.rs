//! Prints a program for someone else's assembler.

mod directives;
mod expr;
mod instruction;
mod listing;

use listing::Listing;

use crate::expr::SymbolId;
use crate::program::Meaning;
use crate::{Dialect, Placement, Program};

/// What has an address here is absolute. The rest is left to the user's linker.
#[derive(Clone, Debug, Default)]
pub struct PrintOptions {
    /// Put before every symbol, so that two programs can share a file or a link.
    pub prefix: String,
    pub org: Option<u16>,
    pub ram: Option<u16>,
    pub zp: Option<u16>,
    pub sections: SectionNames,
    /// More names to export, each exactly as the linker is to see it, with the symbol that it stands for.
    pub aliases: Vec<(String, String)>,
}

/// The areas, segments or sections to use in place of the toolchain's usual ones.
///
/// For RGBDS each is a name, a type, or both, then any options: `Levels`, `ROMX` or `Levels,ROMX,BANK[2]`.
#[derive(Clone, Debug, Default)]
pub struct SectionNames {
    pub rom: Option<String>,
    pub ram: Option<String>,
    pub zp: Option<String>,
}

impl PrintOptions {
    /// The symbol that is printed as the prefix alone.
    pub const PREFIX_ALONE: &str = "_";

    /// A symbol as it is printed: `level_decode`, but `LEVEL_WIDTH`.
    pub fn name(&self, symbol: &str) -> String {
        if self.prefix.is_empty() {
            symbol.into()
        } else if symbol == Self::PREFIX_ALONE {
            self.prefix.clone()
        } else if symbol.bytes().any(|byte| byte.is_ascii_lowercase()) {
            format!("{}_{symbol}", self.prefix)
        } else {
            format!("{}_{symbol}", self.prefix.to_ascii_uppercase())
        }
    }
}

struct Printer<'a> {
    program: &'a Program,
    dialect: Dialect,
    options: &'a PrintOptions,
    /// Each symbol's value, taking what is relocatable to be well above zero page.
    addresses: Vec<Option<i32>>,
}

impl Program {
    /// The dialect must be one that [`Dialect::assembles`] this program's CPU.
    pub fn print(&self, dialect: Dialect, options: &PrintOptions) -> String {
        let PrintOptions { org, ram, zp, .. } = options;
        let placement = Placement {
            org: org.unwrap_or(0x8000),
            ram: ram.unwrap_or(0x4000),
            zp: zp.unwrap_or(0),
        };
        let addresses = self
            .lay_out(&placement, self.sizes())
            .map_or_else(|_| self.values.clone(), |(_, values)| values);
        let printer = Printer { program: self, dialect, options, addresses };
        printer.file(Listing::of(&printer))
    }
}

impl Printer<'_> {
    fn name(&self, id: SymbolId) -> String {
        let symbol = &self.program.symbols[id];
        match symbol.meaning {
            Meaning::Import(_) => symbol.name.clone(),
            _ => self.options.name(&symbol.name),
        }
    }

    fn file(&self, listing: Listing) -> String {
        let [code, tables, index, data] = listing.sections;
        let (ram, zp) = (self.ram(listing.ram), self.zero_page(listing.zp));
        // pasmo has no sections, so its variables follow the bytes.
        let ram_last = self.dialect == Dialect::Pasmo && self.options.ram.is_none();
        let (early, late) = before_or_after(ram, ram_last);
        // RGBDS warns of an export that comes before its label.
        let exports_last = self.dialect == Dialect::Rgbds;
        let (linkage, exports) = before_or_after(self.linkage(), exports_last);
        let blocks = [
            listing.opening,
            listing.constants,
            self.prologue(),
            zp,
            early,
            linkage,
            self.rom_section(),
            code,
            tables,
            index,
            data,
            late,
            exports,
            self.aliases(),
            self.epilogue(),
        ];
        let mut text = String::new();
        for line in blocks.iter().flat_map(|block| block.iter().map(String::as_str).chain([""])) {
            if !(line.is_empty() && (text.is_empty() || text.ends_with("\n\n"))) {
                text.extend([line, "\n"]);
            }
        }
        text.pop();
        text
    }
}

/// A block's lines in the first of its two possible places, or in the second.
fn before_or_after(lines: Vec<String>, after: bool) -> (Vec<String>, Vec<String>) {
    if after { (Vec::new(), lines) } else { (lines, Vec::new()) }
}
