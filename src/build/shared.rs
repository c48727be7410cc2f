//! The file that is always in memory: the coders that assets share, and the variables that they all use.

use std::collections::BTreeMap;
use std::fmt::Write;

use tilecram_asm::{Cpu, Image, Placement, Program};

use super::encoding::{self, ARGUMENTS, Coder, Offer, SCRATCH};
use super::joint::{self, JUMP};
use super::manifest::Manifest;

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
    pub coders: BTreeMap<Coder, (String, usize)>,
    pub program: Program,
    /// At the manifest's addresses or, where the user's linker will choose them, at the top of memory.
    pub image: Image,
}

impl Shared {
    pub fn new(manifest: &Manifest, offers: &[&Offer]) -> anyhow::Result<Self> {
        let coders = worth_sharing(offers);
        let mut text = format!("{OPENING}\n{}", encoding::arguments(manifest.cpu));
        for word in ARGUMENTS.iter().filter(|_| manifest.cpu == Cpu::Mos6502) {
            writeln!(text, ".export {word}")?;
        }
        for (block, name) in SCRATCH.into_iter().enumerate() {
            let need = |offer: &&Offer| {
                let gone = offer.coder.as_ref().filter(|coder| coders.contains_key(coder));
                offer.scratch.unwrap_or_default()[block]
                    - gone.map_or(0, |coder| coder.variables[block])
            };
            if let Some(bytes @ 1..) = offers.iter().map(need).max() {
                writeln!(text, ".{name} {name}, {bytes}\n.export {name}")?;
            }
        }
        for (coder, (label, _)) in &coders {
            writeln!(text, "\n{}.export {label}", encoding::scoped(label, &coder.text))?;
        }
        let program = Program::parse(manifest.cpu, &text)?;
        let mut placement = manifest.toolchain.placement(&program);
        if manifest.game.source.org.is_none() {
            let zp = if manifest.cpu == Cpu::Sm83 { 0xFF80 } else { 0 };
            placement = Placement {
                org: below(TOP_OF_MEMORY, program.sizes().total()),
                ram: TRIAL_RAM,
                zp,
            };
        }
        let image = program
            .link(&placement)
            .map_err(|error| anyhow::anyhow!("the shared file: {error}"))?;
        Ok(Self { coders, program, image })
    }

    /// That of an encoding's coder, if it is here.
    pub fn label(&self, offer: &Offer) -> Option<&str> {
        self.coders.get(offer.coder.as_ref()?).map(|(label, _)| label.as_str())
    }

    pub fn bytes(&self) -> usize {
        self.image.bytes.len()
    }

    /// What is left of an encoding if a jump stands for its coder.
    pub fn own_bytes(&self, offer: &Offer) -> usize {
        let gone = offer.coder.as_ref().filter(|coder| self.coders.contains_key(coder));
        offer.bytes - gone.map_or(0, |coder| coder.bytes - JUMP)
    }

    /// The bytes of work RAM and of zero page.
    pub fn variables(&self) -> [usize; 2] {
        [self.image.ram, self.image.zp]
    }

    /// Where those start, unless that is left to the user's linker. The assets' own variables follow them.
    pub fn fixed_variables(&self, manifest: &Manifest) -> [Option<u16>; 2] {
        let (flags, Placement { ram, zp, .. }) = (&manifest.game.source, self.image.placement);
        if flags.org.is_some() { [Some(ram), Some(zp)] } else { [flags.ram, flags.zp] }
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

fn worth_sharing(offers: &[&Offer]) -> BTreeMap<Coder, (String, usize)> {
    let mut users = BTreeMap::<&Coder, usize>::new();
    for coder in offers.iter().flat_map(|offer| &offer.coder) {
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
