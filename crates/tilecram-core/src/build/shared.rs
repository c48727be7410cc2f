//! The file that is always in memory: the coders and libraries that assets share, and the variables that they all use.

use std::collections::BTreeMap;

use tilecram_asm::{Image, Module, Placement, Program, Space};
use tilecram_codec::decoder::{argument_names, arguments};

use super::encoding::{Footprint, Labels, SCRATCH, SharedCoder};
use super::joint::{self, JUMP};
use super::library::Library;
use super::project::Project;
use crate::draw::ORDINARY_MEMORY;

pub const OPENING: &str = "; What the game's decoders have in common.";
const CONTRACT: &str = "\
It must be in memory whenever one of them is called.
; It is under the 0BSD licence, so a game owes it no credit.
;
; Decoders use its variables only during a call, so they must not interrupt each other.
";

/// A coder or library that is in the shared file.
pub struct Stored {
    pub label: String,
    pub bytes: usize,
    /// How many pieces use it.
    pub users: usize,
}

pub struct Shared {
    coders: BTreeMap<SharedCoder, Stored>,
    libraries: BTreeMap<Library, Stored>,
    pub module: Module,
    /// At the manifest's addresses or, where the user's linker will choose them, at the top of memory.
    pub image: Image,
}

impl Shared {
    pub fn new(project: &Project, footprints: &[&Footprint]) -> Result<Self, tilecram_asm::Error> {
        let mut labels = BTreeMap::new();
        let coders = footprints.iter().flat_map(|footprint| &footprint.coder);
        let coders = stored(coders, |it| (&it.name, it.bytes), joint::pays, &mut labels);
        let libraries = footprints.iter().flat_map(|footprint| &footprint.libraries);
        let libraries =
            stored(libraries, |it| (&it.name, it.bytes), |_, users| users > 1, &mut labels);
        let cpu = project.processor.cpu;
        let mut module = Module::parse(cpu, &format!("{OPENING} {CONTRACT}"))?;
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
        for (coder, Stored { label, .. }) in &coders {
            module.blank().append(&coder.module(cpu, label)?).export(label);
        }
        for (library, Stored { label, .. }) in &libraries {
            module.blank().append(&library.module(cpu)?.scoped(label));
        }
        let program = Program::new(cpu, &module)?;
        let mut placement = project.toolchain.placement(&program);
        if project.source.org.is_none() {
            let (zp, memory) = (cpu.usual_zp(), project.clear_of_video(ORDINARY_MEMORY));
            placement = Placement {
                org: below(memory.end, program.sizes().total()),
                ram: memory.start as u16,
                zp,
            };
        }
        let image = program.link(&placement)?;
        Ok(Self { coders, libraries, module, image })
    }

    pub fn contents(&self) -> impl Iterator<Item = &Stored> {
        self.coders.values().chain(self.libraries.values())
    }

    pub fn labels<'a>(&'a self, footprint: &'a Footprint) -> Labels<'a> {
        let coder = footprint.coder.as_ref().and_then(|coder| self.coders.get(coder));
        let label = |library| Some((library, self.libraries.get(library)?.label.as_str()));
        Labels {
            coder: coder.map(|stored| stored.label.as_str()),
            libraries: footprint.libraries.iter().filter_map(label).collect(),
        }
    }

    pub fn bytes(&self) -> usize {
        self.image.bytes.len()
    }

    /// What is left of an encoding without its libraries that are here, and if a jump stands for its coder.
    pub fn own_bytes(&self, footprint: &Footprint) -> usize {
        let coder = footprint.coder.as_ref().filter(|coder| self.coders.contains_key(coder));
        let libraries = self.labels(footprint).libraries.into_keys().map(|library| library.bytes);
        footprint.bytes - coder.map_or(0, |coder| coder.bytes - JUMP) - libraries.sum::<usize>()
    }

    /// The same for its work RAM and zero page.
    pub fn own_variables(&self, footprint: &Footprint) -> [usize; 2] {
        let libraries = self.labels(footprint).libraries;
        let gone = |block: usize| libraries.keys().map(|it| it.variables[block]).sum::<usize>();
        [0, 1].map(|block| footprint.variables[block] - gone(block))
    }

    /// The bytes of work RAM and of zero page.
    pub fn variables(&self) -> [usize; 2] {
        [self.image.ram, self.image.zp]
    }

    /// Where those start, unless that is left to the user's linker. The assets' own variables follow them.
    pub fn fixed_variables(&self, project: &Project) -> [Option<u16>; 2] {
        let Placement { ram, zp, .. } = self.image.placement;
        if project.source.org.is_some() {
            [Some(ram), Some(zp)]
        } else {
            project.toolchain.variables()
        }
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

/// Those of `used` that it `pays` to share, given their bytes and users. `labels` counts those of each name so far.
fn stored<'a, T: Clone + Ord>(
    used: impl Iterator<Item = &'a T>,
    name_and_bytes: fn(&'a T) -> (&'a String, usize),
    pays: fn(usize, usize) -> bool,
    labels: &mut BTreeMap<&'a String, usize>,
) -> BTreeMap<T, Stored> {
    let (mut users, mut stored) = (BTreeMap::<&T, usize>::new(), BTreeMap::new());
    used.for_each(|one| *users.entry(one).or_default() += 1);
    for (one, users) in users {
        let (name, bytes) = name_and_bytes(one);
        if pays(bytes, users) {
            let count = labels.entry(name).and_modify(|count| *count += 1).or_insert(1);
            let label = if *count == 1 { name.clone() } else { format!("{name}_{count}") };
            stored.insert(one.clone(), Stored { label, bytes, users });
        }
    }
    stored
}
