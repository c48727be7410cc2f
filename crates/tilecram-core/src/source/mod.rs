//! Turns a module into the files that a user builds with.
//!
//! A command makes its [`Toolchain`] from the [`SourceOptions`] before its slow work, and later hands its module to
//! [`Toolchain::emit`].

mod c;
mod memory;
mod names;
mod options;
mod sections;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

pub(crate) use tilecram_asm::symbol;
use tilecram_asm::{
    Base, Cpu, Dialect, ExportKind, Image, Module, Placement, PrintOptions, Program, Sizes,
};
use tilecram_target::{Processor, Target};

pub use self::c::{CType, Function};
pub(crate) use self::memory::check_destination;
pub use self::names::Clash;
pub(crate) use self::names::Symbols;
pub use self::options::SourceOptions;
use crate::artifacts::{Outputs, with_ending};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Assembly(#[from] tilecram_asm::Error),
    #[error(transparent)]
    C(#[from] c::Unplaceable),
    #[error(
        "sdas cannot export {variable} at a distance from another file's symbol; \
         give {flag} an address, or name an area with {flag}-section"
    )]
    Unexportable { variable: String, flag: &'static str },
}

/// The options, checked against the target and with their defaults filled in.
#[derive(Clone, Debug)]
pub struct Toolchain {
    target: Target,
    processor: &'static Processor,
    dialect: Dialect,
    /// The path of each file, without its ending.
    stem: PathBuf,
    options: PrintOptions,
    compiler: Option<c::Compiler>,
    /// Of work RAM and of zero page: its address is one that the user did not give.
    is_assumed: [bool; 2],
    /// Another header, which its own includes.
    include: Option<String>,
    /// One that was given for a zero page that the CPU lacks.
    idle_flag: Option<&'static str>,
}

/// The files, and what they cost. The costs include any code that adapts calls from C.
#[derive(Debug)]
pub struct Emitted {
    pub files: Outputs,
    pub sizes: Sizes,
    pub ram: usize,
    pub zp: usize,
    /// Without any code that adapts calls from C.
    pub program: Program,
    /// What `PREFIX.bin` holds, if `--org` was given.
    pub image: Option<Image>,
    /// The constants that the module exports and, with an image, its addresses. The names lack the prefix.
    pub symbols: BTreeMap<String, i32>,
    pub warnings: Vec<String>,
}

pub struct Printed {
    pub source: String,
    /// Exports that only the file which defines an import can make: each one's full name, and that import.
    pub aliases_of_imports: Vec<(String, String)>,
    /// Each symbol that the source defines, in full, and whether it is exported.
    pub names: Vec<(String, bool)>,
}

impl Toolchain {
    pub fn cpu(&self) -> Cpu {
        self.processor.cpu
    }

    pub fn dialect(&self) -> Dialect {
        self.dialect
    }

    /// Where work RAM and zero page start, if that is not left to the user's linker.
    pub fn variables(&self) -> [Option<u16>; 2] {
        [self.options.ram, self.options.zp]
    }

    /// The game's symbols that they start at, as its linker knows them.
    pub fn bases(&self) -> [Option<Base>; 2] {
        self.options.bases.clone()
    }

    /// A symbol as it is printed.
    pub fn name(&self, symbol: &str) -> String {
        self.options.name(symbol)
    }

    /// Makes `PREFIX.asm`; with `--org`, `PREFIX.bin`; and with `--c`, `PREFIX.h`, which declares `functions` and
    /// whatever else `module` exports. It adds the constants `ROM_BYTES`, `RAM_BYTES` and, off the Z80, `ZP_BYTES`.
    pub fn emit(&self, module: &Module, functions: &[Function]) -> Result<Emitted, Error> {
        let bare = Program::new(self.cpu(), module)?;
        let image = bare.link(&self.placement(&bare))?;
        let program = self.complete(module, functions)?;

        let (mut files, mut placed) = (Outputs::default(), self.clone());
        let image = self.options.org.map(|_| image);
        if let Some(image) = &image {
            let Placement { ram, zp, .. } = image.placement;
            (placed.options.ram, placed.options.zp) = (Some(ram), Some(zp));
            files.add(with_ending(&self.stem, "bin"), image.bytes.as_slice());
        }
        let mut warnings =
            placed.check_memory([program.sizes().total(), program.ram(), program.zp()])?;
        // A lone routine keeps nothing from one call to the next.
        warnings.extend(self.shared_hram(program.zp()).filter(|_| functions.len() > 1));
        let source = placed.print(&program, functions, &[], &mut files)?.source;
        files.add(with_ending(&self.stem, "asm"), source);
        let symbols =
            bare.symbols(image.as_ref()).map(|(name, value)| (name.into(), value)).collect();
        Ok(Emitted {
            files,
            sizes: program.sizes(),
            ram: program.ram(),
            zp: program.zp(),
            program: bare,
            image,
            symbols,
            warnings,
        })
    }

    /// `module`, with any code that adapts calls from C, and with the constants for its sizes.
    pub fn complete(&self, module: &Module, functions: &[Function]) -> Result<Program, Error> {
        let mut module = module.clone();
        if let Some(linkage) = self.linkage(functions)? {
            module.append(&linkage.adapters(self.cpu())?);
        } else {
            // With no adapter to fill them in, the user's own code must.
            for name in BTreeSet::from_iter(functions.iter().flat_map(Function::variables)) {
                module.export(name);
            }
        }
        let program = Program::new(self.cpu(), &module)?;
        module.constant("ROM_BYTES", program.sizes().total() as i32).remark("code and data");
        module.constant("RAM_BYTES", program.ram() as i32).remark("work RAM");
        if let Some((space, _)) = self.cpu().zero_page() {
            module.constant("ZP_BYTES", program.zp() as i32).remark(space);
        }
        Ok(Program::new(self.cpu(), &module)?)
    }

    /// The source of a [`complete`](Self::complete) program. Headers are added to `files`.
    /// Each of `duplicates` is another symbol prefix for all that it exports, and the stem of that one's header.
    pub fn print(
        &self,
        program: &Program,
        functions: &[Function],
        duplicates: &[(String, PathBuf)],
        files: &mut Outputs,
    ) -> Result<Printed, Error> {
        self.check_exports(program)?;
        let (linkage, mut aliases, mut banks) =
            (self.linkage(functions)?, Vec::new(), String::new());
        let own = (self.options.prefix.clone(), self.stem.clone());
        for (prefix, stem) in [&own].into_iter().chain(duplicates) {
            let options = PrintOptions { prefix: prefix.clone(), ..self.options.clone() };
            let exports = program
                .exports()
                .filter(|export| *prefix != own.0 || program.import_behind(export.name).is_some());
            aliases.extend(exports.map(|export| (options.name(export.name), export.name.into())));
            if let Some(linkage) = &linkage {
                aliases.extend(linkage.aliases(program, &options));
                banks.extend(linkage.banks(program, &options));
                files.add(
                    with_ending(stem, "h"),
                    linkage.header(program, &options, self.include.as_deref()),
                );
            }
        }
        let own = program.definitions().map(|(name, is_exported)| (self.name(name), is_exported));
        let names = own.chain(aliases.iter().map(|(alias, _)| (alias.clone(), true))).collect();
        let mut aliases_of_imports = Vec::new();
        aliases.retain(|(alias, symbol)| {
            let import = program.import_behind(symbol);
            aliases_of_imports.extend(import.map(|import| (alias.clone(), import.to_owned())));
            import.is_none()
        });
        aliases.extend_from_slice(&self.options.aliases);
        let source = program.print(self.dialect, &PrintOptions { aliases, ..self.options.clone() });
        Ok(Printed { source: source + &banks, aliases_of_imports, names })
    }

    fn check_exports(&self, program: &Program) -> Result<(), Error> {
        let spaces = [(ExportKind::Ram, "--ram"), (ExportKind::ZeroPage, "--zp")];
        for ((kind, flag), base) in spaces.into_iter().zip(&self.options.bases) {
            let mut exports =
                program.exports().filter(|_| base.is_some() && self.dialect == Dialect::Sdas);
            if let Some(export) = exports.find(|export| export.kind == kind) {
                return Err(Error::Unexportable { variable: self.name(export.name), flag });
            }
        }
        Ok(())
    }

    /// With a header that includes that of another `stem`, in the same folder.
    pub fn including(self, stem: Option<PathBuf>) -> Self {
        Self {
            include: stem
                .map(|stem| format!("{}.h", stem.file_name().unwrap_or_default().display())),
            ..self
        }
    }

    /// With more names to export: each in full, with the symbol that it stands for.
    pub fn with_aliases(mut self, aliases: Vec<(String, String)>) -> Self {
        self.options.aliases = aliases;
        self
    }

    fn linkage<'a>(&self, functions: &'a [Function]) -> Result<Option<c::Linkage<'a>>, Error> {
        Ok(self.compiler.map(|compiler| c::Linkage::new(compiler, functions)).transpose()?)
    }

    /// Where `program` goes: at the user's addresses or, without `--org`, wherever it fits.
    pub fn placement(&self, program: &Program) -> Placement {
        let PrintOptions { org, ram, zp, .. } = self.options;
        let zp = zp.unwrap_or(self.cpu().usual_zp());
        let after = |start: u16, length: usize| (usize::from(start) + length).min(0xFFFF) as u16;
        let Some(org) = org else {
            let ram = if self.cpu() == Cpu::Mos6502 { memory::ABOVE_STACK } else { 0 };
            return Placement { org: after(ram, program.ram()), ram, zp };
        };
        let usual = self.processor.usual_ram.unwrap_or_else(|| after(org, program.sizes().total()));
        Placement { org, ram: ram.unwrap_or(usual), zp }
    }

    /// The same, if it does not depend on the program's size.
    pub fn fixed_placement(&self) -> Option<Placement> {
        let PrintOptions { org, ram, zp, .. } = self.options;
        Some(Placement {
            org: org?,
            ram: ram.or(self.processor.usual_ram)?,
            zp: zp.unwrap_or(self.cpu().usual_zp()),
        })
    }
}
