//! A decoder and its data, ready to link.

use tilecram_asm::{Cpu, Error, Module, Program, Space};

use crate::Routine;

/// The zero-page words that the 6502's routines take their arguments in.
const ARGUMENTS: [&str; 3] = ["dest", "src", "length"];

/// It is in modules so that several assets can share a coder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decoder {
    pub cpu: Cpu,
    /// The comment that opens the source.
    pub contract: Module,
    /// From [`arguments`].
    pub arguments: Module,
    /// Constants, and the code from the entry point. It ends by running on into the coder, if there is one.
    pub body: Module,
    pub coder: Option<Routine>,
    pub data: Module,
}

impl Decoder {
    /// The whole, which needs no other module.
    pub fn module(&self) -> Result<Module, Error> {
        let coder = self.coder.as_ref().map(|coder| coder.module(self.cpu)).transpose()?;
        let coder = coder.unwrap_or_default();
        Ok(Module::from_iter([&self.contract, &self.arguments, &self.body, &coder, &self.data]))
    }

    pub fn program(&self) -> Result<Program, Error> {
        Program::new(self.cpu, &self.module()?)
    }
}

/// The names of the variables that routines take their arguments in. Only the 6502 has any.
pub fn argument_names(cpu: Cpu, takes_length: bool) -> &'static [&'static str] {
    &ARGUMENTS[..if cpu == Cpu::Mos6502 { 2 + usize::from(takes_length) } else { 0 }]
}

/// Those variables.
pub fn arguments(cpu: Cpu, takes_length: bool) -> Module {
    let mut module = Module::default();
    for name in argument_names(cpu, takes_length) {
        module.variable(name, Space::ZeroPage, 2);
    }
    module
}
