//! Routines, tables and variables that assets have in common, such as a scene's player.

use serde::{Deserialize, Serialize};
use tilecram_asm::{Cpu, Error, Module, Program};

/// A module that needs no other. It is stored in its asset or, if several have an equal one, once in the shared file.
/// Either way, all that it exports is each asset's own export, and the asset may use nothing else of it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Library {
    /// Its label in the shared file.
    pub name: String,
    text: String,
    pub bytes: usize,
    /// The bytes of work RAM, and of zero page.
    pub variables: [usize; 2],
}

impl Library {
    pub fn new(cpu: Cpu, name: &str, module: &Module) -> Result<Self, Error> {
        let program = Program::new(cpu, module)?;
        Ok(Self {
            name: name.into(),
            text: module.to_string(),
            bytes: program.sizes().total(),
            variables: [program.ram(), program.zp()],
        })
    }

    pub fn module(&self, cpu: Cpu) -> Result<Module, Error> {
        Module::parse(cpu, &self.text)
    }
}
