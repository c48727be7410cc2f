//! `next_key`, which reads the keys that a machine's driver lists.

use tilecram_asm::{Cpu, Error, Module};
use tilecram_codec::templates;

pub fn module(cpu: Cpu) -> Result<Module, Error> {
    Module::parse(
        cpu,
        &templates!(shared).render_after(
            include_str!("actions.asm"),
            cpu,
            &minijinja::context! {},
        )?,
    )
}
