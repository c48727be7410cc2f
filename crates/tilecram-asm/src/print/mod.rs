//! Prints a program for someone else's assembler.

mod base;
mod directives;
mod expr;
mod instruction;
mod listing;
mod sections;

use std::borrow::Cow;
use std::collections::HashSet;

pub use base::Base;
use listing::Listing;

use crate::expr::SymbolId;
use crate::module::Space;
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
    /// For work RAM and for zero page, in place of an address.
    pub bases: [Option<Base>; 2],
    pub sections: SectionNames,
    /// More names to export, each exactly as the linker is to see it, with the symbol that it stands for.
    pub aliases: Vec<(String, String)>,
}

/// The areas, segments or sections to use in place of the toolchain's usual ones.
///
/// For RGBDS each is a name, a type, or both, then any options: `Levels`, `ROMX` or `Levels,ROMX,BANK[2]`.
/// For WLA each is what follows the name: `superfree` or `bank 2 slot 2`.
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

    fn start(&self, space: Space) -> Option<u16> {
        [self.ram, self.zp][space as usize]
    }

    fn base(&self, space: Space) -> Option<&Base> {
        self.bases[space as usize].as_ref()
    }
}

struct Printer<'a> {
    program: &'a Program,
    dialect: Dialect,
    options: &'a PrintOptions,
    /// Each symbol's value, taking what is relocatable to be well above zero page.
    addresses: Vec<Option<i32>>,
    /// Each symbol as it is printed.
    names: Vec<String>,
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
        let laid_out = self.lay_out(&placement, self.sizes());
        let (_, mut addresses) =
            laid_out.unwrap_or_else(|_| self.addresses(&placement, self.sizes()));
        let mut program = Cow::Borrowed(self);
        for (space, address) in Space::ALL.into_iter().zip([placement.ram, placement.zp]) {
            if let Some(base) = options.base(space).filter(|_| self.reserved(space) > 0) {
                program.to_mut().rebase(space, base);
                addresses.push(Some(address.into()));
            }
        }
        let names = program.names(dialect, options);
        let printer = Printer { program: &program, dialect, options, addresses, names };
        printer.file(Listing::of(&printer))
    }

    fn names(&self, dialect: Dialect, options: &PrintOptions) -> Vec<String> {
        let is_import = |id: SymbolId| matches!(self.symbols[id].meaning, Meaning::Import(_));
        let mut names = Vec::from_iter(self.symbols.iter().enumerate().map(|(id, symbol)| {
            if is_import(id) { symbol.name.clone() } else { options.name(&symbol.name) }
        }));
        // rasm ignores letter case, so a name that only this file uses gives way to any that is like it.
        if dialect == Dialect::Pasmo {
            let (public, private): (Vec<_>, Vec<_>) =
                (0..names.len()).partition(|&id| self.symbols[id].exported || is_import(id));
            let mut taken: HashSet<_> = public.iter().map(|&id| names[id].to_lowercase()).collect();
            for id in private {
                while !taken.insert(names[id].to_lowercase()) {
                    names[id].push('_');
                }
            }
        }
        names
    }
}

impl Printer<'_> {
    fn name(&self, id: SymbolId) -> String {
        self.names[id].clone()
    }

    fn file(&self, listing: Listing) -> String {
        let [code, tables, index, data] = listing.sections;
        let ram = self.variables(Space::Ram, listing.ram);
        let zp = self.variables(Space::ZeroPage, listing.zp);
        // Without sections, variables that have no place follow the bytes.
        let is_placed = self.options.ram.is_some() || self.options.base(Space::Ram).is_some();
        let ram_last = !self.dialect.has_sections() && !is_placed;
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
            self.section_end(),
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
