//! One way to store an asset, and its module when it shares its coder and variables with others.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tilecram_asm::{Cpu, Error, Module, Program, Sizes, Space};
use tilecram_codec::decoder::{argument_names, arguments};
use tilecram_codec::{Budget, Decoder, Routine};

use super::library::Library;
use super::object::Object;
use crate::source::{self, Function, Toolchain};

/// The blocks of work RAM and of zero page that every decoder may use during a call.
pub const SCRATCH: [&str; 2] = ["ram", "zp"];
const SHARED_BLOCK: &str = "Its zero-page block is the shared file's, which starts with `dest`.";

#[derive(Clone, Debug, Default)]
pub struct Encoding {
    /// As the lock saves it. No two encodings of a piece have the same.
    pub plan: String,
    pub figures: Figures,
    /// Its entry point is the first byte.
    pub decoder: Option<Decoder>,
    /// Constants, tables and routines that are not the decoder's. Their variables are their own.
    pub rest: Module,
    pub libraries: Vec<Library>,
    pub functions: Vec<Function>,
    /// Its decoder's variables must last from one call to the next.
    pub keeps_state: bool,
    pub budget: Budget,
    /// A scene's stream. Its player switches among these, and so must always be in memory itself.
    pub banks: Vec<tilecram_scene::Bank>,
}

/// A coder that assets can share.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct SharedCoder {
    pub name: String,
    pub text: String,
    pub bytes: usize,
    /// Here and below: the bytes of work RAM, and of zero page.
    pub variables: [usize; 2],
}

/// What the choice among encodings needs to know of one.
#[derive(Clone, Debug, Hash, Serialize, Deserialize)]
pub struct Footprint {
    pub plan: String,
    pub figures: Figures,
    /// All that goes in its bank, if it shares nothing.
    pub bytes: usize,
    /// Unless it cannot be shared.
    pub coder: Option<SharedCoder>,
    pub libraries: Vec<Library>,
    /// What it needs of the shared variables, with its coder's. None, if it needs nothing of the shared file.
    pub scratch: Option<[usize; 2]>,
    /// Those that are its own, if it shares nothing.
    pub variables: [usize; 2],
    pub max_cycles: Option<u64>,
    /// Each bank that it takes for itself, and the bytes in that.
    pub banks: Vec<(u16, usize)>,
}

/// As the asset's own command gives them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Figures {
    pub pipeline: String,
    pub bytes: Sizes,
    /// With zero page.
    pub ram: usize,
    /// Of the slowest call.
    pub cycles: u64,
}

/// The labels of those parts of an encoding that are in the shared file.
#[derive(Default)]
pub struct Labels<'a> {
    pub coder: Option<&'a str>,
    pub libraries: BTreeMap<&'a Library, &'a str>,
}

impl SharedCoder {
    pub fn module(&self, cpu: Cpu, label: &str) -> Result<Module, Error> {
        Ok(Module::parse(cpu, self.text.trim_end())?.scoped(label))
    }
}

impl Encoding {
    pub fn is_within_budget(&self) -> bool {
        self.budget.allows(self.figures.cycles, self.figures.ram)
    }

    pub fn footprint(&self, toolchain: &Toolchain) -> Result<Footprint, source::Error> {
        let cpu = toolchain.cpu();
        let object = self.object(cpu, &Labels::default())?;
        let stand_in = |symbol: &str| if symbol == SCRATCH[0] { 0x200 } else { 0 };
        let program = toolchain.complete(&object.at(stand_in), &self.functions)?;
        let banks = self.banks.iter().map(|bank| (bank.number as u16, bank.bytes.len()));
        Ok(Footprint {
            plan: self.plan.clone(),
            figures: self.figures.clone(),
            bytes: program.sizes().total(),
            coder: self.shareable(cpu),
            libraries: self.libraries.clone(),
            scratch: self.decoder.is_some().then_some(object.scratch),
            variables: [program.ram(), program.zp()],
            max_cycles: self.budget.cycles,
            banks: banks.collect(),
        })
    }

    /// A coder can move to the shared file if it has no ties to the code around it but its entry point.
    fn shareable(&self, cpu: Cpu) -> Option<SharedCoder> {
        let routine = self.decoder.as_ref()?.coder.as_ref()?;
        let alone =
            Program::new(cpu, arguments(cpu, true).append(&routine.module(cpu).ok()?)).ok()?;
        let variables = [alone.ram(), alone.zp() - 2 * argument_names(cpu, true).len()];
        let Routine { name, text, .. } = routine;
        // On the 6502, a stream's place stays in `src`.
        let has_state = self.keeps_state && (cpu == Cpu::Mos6502 || variables != [0; 2]);
        // The jump takes time in each row, and on the 6502 so may a branch that now crosses a page.
        let cycles = self.figures.cycles;
        let has_time = self.budget.cycles.is_none_or(|most| most >= cycles + cycles / 8 + 16);
        let stands_apart = || {
            self.object(cpu, &Labels { coder: Some(name), ..Labels::default() })
                .and_then(|object| Program::new(cpu, &object.at(|_| 0)))
                .is_ok()
        };
        let (name, text, bytes) = (name.clone(), text.clone(), alone.sizes().total());
        (!has_state && has_time && stands_apart()).then_some(SharedCoder {
            name,
            text,
            bytes,
            variables,
        })
    }

    pub fn object(&self, cpu: Cpu, shared: &Labels) -> Result<Object, Error> {
        let mut object = Object::new(self.rest.clone());
        for library in &self.libraries {
            let module = library.module(cpu)?;
            match shared.libraries.get(library) {
                Some(label) => object.reexport(&Program::new(cpu, &module)?, label),
                None => _ = object.module.blank().append(&module),
            }
        }
        let rest = object.module.clone();
        let Some(Decoder { contract, arguments, body, coder, data, .. }) = &self.decoder else {
            return Ok(object);
        };
        let coder = match (shared.coder, coder) {
            (Some(label), _) => {
                object.uses("coder", label, None);
                Module::parse(cpu, &format!("{} coder", cpu.jump_call_return()[0]))?
            }
            (None, Some(coder)) => coder.module(cpu)?,
            (None, None) => Module::default(),
        };
        if self.keeps_state {
            object.module = Module::from_iter([contract, arguments, body, &coder, data, &rest]);
            return Ok(object);
        }

        let mut contract = contract.clone();
        if cpu == Cpu::Mos6502 {
            contract.comment(SHARED_BLOCK);
        }
        argument_names(cpu, true)
            .iter()
            .for_each(|word| object.uses(word, word, Some(Space::ZeroPage)));
        let code = Module::from_iter([&contract, body, &coder]);
        object.module = Module::from_iter([&code, data, &rest]);
        let block = |space: Space| format!("scratch_{}", SCRATCH[space as usize]);
        let (code, scratch) = Program::new(cpu, &object.at(|_| 0))?.overlay(&code, block);
        for space in Space::ALL.into_iter().filter(|&space| scratch[space as usize] > 0) {
            object.uses(&block(space), SCRATCH[space as usize], Some(space));
        }
        (object.module, object.scratch) = (Module::from_iter([&code, data, &rest]), scratch);
        Ok(object)
    }
}
