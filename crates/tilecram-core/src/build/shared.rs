//! The file that is always in memory: the coders that assets share, and the variables that they all use.

use std::collections::BTreeMap;

use tilecram_asm::{Image, Module, Placement, Program, Space};
use tilecram_codec::decoder::{argument_names, arguments};

use super::encoding::{Footprint, SCRATCH, SharedCoder};
use super::joint::{self, JUMP};
use super::project::Project;

const OPENING: &str = "\
; What the game's decoders have in common. It must be in memory whenever one of them is called.
; It is under the 0BSD licence, so a game owes it no credit.
;
; Decoders use its variables only during a call, so they must not interrupt each other.
";
/// Below the SM83's registers.
const TOP_OF_MEMORY: usize = 0xFF00;
/// Above the 6502's stack.
const TRIAL_RAM: u16 = 0x200;

pub struct Shared {
    /// Each coder's label, and how many pieces use it.
    pub coders: BTreeMap<SharedCoder, (String, usize)>,
    pub module: Module,
    /// At the manifest's addresses or, where the user's linker will choose them, at the top of memory.
    pub image: Image,
}

impl Shared {
    pub fn new(project: &Project, footprints: &[&Footprint]) -> Result<Self, tilecram_asm::Error> {
        let coders = worth_sharing(footprints);
        let cpu = project.processor.cpu;
        let mut module = Module::parse(cpu, OPENING)?;
        module.blank().append(&arguments(cpu, true));
        for word in argument_names(cpu, true) {
            module.export(word);
        }
        for (block, (name, space)) in SCRATCH.into_iter().zip(Space::ALL).enumerate() {
            let need = |footprint: &&Footprint| {
                let gone = footprint.coder.as_ref().filter(|coder| coders.contains_key(coder));
                footprint.scratch.unwrap_or_default()[block]
                    - gone.map_or(0, |coder| coder.variables[block])
            };
            if let Some(bytes @ 1..) = footprints.iter().map(need).max() {
                module.variable(name, space, bytes).export(name);
            }
        }
        for (coder, (label, _)) in &coders {
            module.blank().append(&coder.module(cpu, label)?).export(label);
        }
        let program = Program::new(cpu, &module)?;
        let mut placement = project.toolchain.placement(&program);
        if project.source.org.is_none() {
            let zp = cpu.usual_zp();
            placement = Placement {
                org: below(TOP_OF_MEMORY, program.sizes().total()),
                ram: TRIAL_RAM,
                zp,
            };
        }
        let image = program.link(&placement)?;
        Ok(Self { coders, module, image })
    }

    /// That of an encoding's coder, if it is here.
    pub fn label(&self, footprint: &Footprint) -> Option<&str> {
        self.coders.get(footprint.coder.as_ref()?).map(|(label, _)| label.as_str())
    }

    pub fn bytes(&self) -> usize {
        self.image.bytes.len()
    }

    /// What is left of an encoding if a jump stands for its coder.
    pub fn own_bytes(&self, footprint: &Footprint) -> usize {
        let gone = footprint.coder.as_ref().filter(|coder| self.coders.contains_key(coder));
        footprint.bytes - gone.map_or(0, |coder| coder.bytes - JUMP)
    }

    /// The bytes of work RAM and of zero page.
    pub fn variables(&self) -> [usize; 2] {
        [self.image.ram, self.image.zp]
    }

    /// Where those start, unless that is left to the user's linker. The assets' own variables follow them.
    pub fn fixed_variables(&self, project: &Project) -> [Option<u16>; 2] {
        let (options, Placement { ram, zp, .. }) = (&project.source, self.image.placement);
        if options.org.is_some() { [Some(ram), Some(zp)] } else { [options.ram, options.zp] }
    }

    /// Where to prove a piece that has no address: just below this file, which leaves the most room to unpack into.
    pub fn trial_beside(&self, bytes: usize) -> Placement {
        let Image { placement: Placement { org, ram, zp }, ram: ram_bytes, zp: zp_bytes, .. } =
            self.image;
        Placement {
            org: below(org.into(), bytes),
            ram: ram + ram_bytes as u16,
            zp: zp + zp_bytes as u16,
        }
    }
}

/// At the start of a page, as when the search timed it.
fn below(end: usize, bytes: usize) -> u16 {
    (end.saturating_sub(bytes) & 0xFF00) as u16
}

fn worth_sharing(footprints: &[&Footprint]) -> BTreeMap<SharedCoder, (String, usize)> {
    let mut users = BTreeMap::<&SharedCoder, usize>::new();
    for coder in footprints.iter().flat_map(|footprint| &footprint.coder) {
        *users.entry(coder).or_default() += 1;
    }
    users.retain(|coder, users| joint::pays(coder.bytes, *users));
    let mut namesakes = BTreeMap::<&str, usize>::new();
    let mut labelled = BTreeMap::new();
    for (coder, users) in users {
        let count = namesakes.entry(&coder.name).and_modify(|count| *count += 1).or_insert(1);
        let label =
            if *count == 1 { coder.name.clone() } else { format!("{}_{count}", coder.name) };
        labelled.insert(coder.clone(), (label, users));
    }
    labelled
}
