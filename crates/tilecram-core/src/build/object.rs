//! An asset's module, with the symbols that it needs from the shared file.

use tilecram_asm::{ExportKind, Module, Program, Space};

/// An encoding, ready to link with the shared file.
pub struct Object {
    pub module: Module,
    /// The bytes that it needs in each [`SCRATCH`] block.
    pub scratch: [usize; 2],
    /// The shared file's symbols that the module uses.
    externals: Vec<External>,
}

struct External {
    /// As the module calls it.
    name: String,
    /// As the shared file does.
    symbol: String,
    /// None, for a label.
    space: Option<Space>,
    /// What it is, if the asset exports it.
    remark: Option<String>,
}

impl Object {
    pub fn new(module: Module) -> Self {
        Self { module, scratch: [0; 2], externals: Vec::new() }
    }

    /// With each external symbol at its `address`.
    pub fn at(&self, address: impl Fn(&str) -> u16) -> Module {
        let mut module = self.module.clone();
        for External { name, symbol, .. } in &self.externals {
            module.address(name, address(symbol)).remark("in the shared file");
        }
        module
    }

    /// With them left to the user's linker. The shared file's symbols start with `prefix`.
    pub fn importing(&self, prefix: &str) -> Module {
        let mut module = self.module.clone();
        for External { name, symbol, space, remark } in &self.externals {
            let symbol = format!("{prefix}_{symbol}");
            module.import(&symbol, *space).alias(name, &symbol);
            if let Some(remark) = remark {
                module.remark(remark);
            }
        }
        module
    }

    pub fn uses(&mut self, name: &str, symbol: &str, space: Option<Space>) {
        let (name, symbol) = (name.into(), symbol.into());
        self.externals.push(External { name, symbol, space, remark: None });
    }

    /// Exports all that a library does, from under its `label` in the shared file.
    pub fn reexport(&mut self, library: &Program, label: &str) {
        for export in library.exports() {
            let remark = export.comment.map(|text| text.trim().to_owned());
            let space = match export.kind {
                ExportKind::Constant(value) => {
                    self.module.constant(export.name, value);
                    remark.inspect(|remark| _ = self.module.remark(remark));
                    continue;
                }
                ExportKind::Label => None,
                ExportKind::Ram => Some(Space::Ram),
                ExportKind::ZeroPage => Some(Space::ZeroPage),
            };
            self.module.export(export.name);
            let (name, symbol) = (export.name.into(), format!("{label}_{}", export.name));
            self.externals.push(External { name, symbol, space, remark });
        }
    }
}
