//! `--oam`: routines that draw a frame into a copy of the chip's table of sprites.

mod prove;
mod table;

use serde::Serialize;
use tilecram_asm::{Cpu, Image, Module, Placement, Program, Section};
use tilecram_codec::templates;
use tilecram_gfx::{Component, Components, Conversion};
use tilecram_target::{Chip, Place, Target};

pub use self::table::Table;
use super::{Error, frames};
use crate::options::Usage;
use crate::source::{CType, Function};

#[derive(Clone, Debug)]
pub struct Oam {
    pub address: u16,
    pub table: Table,
    /// It needs the label `frames`.
    pub module: Module,
    pub cost: Cost,
    cpu: Cpu,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Cost {
    pub bytes: usize,
    /// With zero page.
    pub ram: usize,
    /// Of the slowest `draw` in the proof.
    pub cycles: u64,
}

#[derive(Serialize)]
struct Parameters {
    cpu: Cpu,
    chip: Chip,
    page: u16,
    slots: usize,
    frames: usize,
    entry_bytes: usize,
    width: usize,
    hidden: u8,
    /// What is added to the position.
    left: u16,
    top: u16,
    /// How many places a sprite can start at, and what its entry holds for the first.
    columns: usize,
    lines: usize,
    first_x: u8,
    first_y: u8,
}

/// Refuses an address, or a target, that the routines cannot have.
pub fn check(address: u16, target: Target) -> Result<(), Usage> {
    let (processor, chip) = (target.processor()?, target.video.chip);
    let is_ram = processor
        .memory
        .ram
        .iter()
        .any(|ram| ram.contains(&address) && ram.contains(&(address | 0x9F)));
    Err(Usage(if chip.sprite_sizes().is_empty() {
        format!("{target} has no hardware sprites, so it has no use for --oam")
    } else if !address.is_multiple_of(256) || !is_ram || chip == Chip::Nes && address < 0x200 {
        format!(
            "--oam must be a multiple of 256 in the work RAM of {target}, which ${address:04X} is not"
        )
    } else {
        return Ok(());
    }))
}

impl Oam {
    pub fn new(address: u16, conversion: &Conversion, data: &Components) -> Result<Self, Error> {
        let (format, frames) = (&conversion.format, frames(conversion));
        if frames.len() > 256 {
            return Err(Error::TooManyFrames(frames.len()));
        }
        for (frame, sprites) in frames.iter().enumerate() {
            let mut offsets =
                conversion.description.sprites.offsets(frame, sprites).flat_map(<[i32; 2]>::from);
            if let Some(offset) = offsets.find(|&offset| i8::try_from(offset).is_err()) {
                return Err(Error::OutOfReach { frame, offset });
            }
        }
        let (cpu, table) =
            (format.target.processor().map_err(Usage::from)?.cpu, Table::new(format));
        // The TMS9918's routine has a branch of its own for columns left of the screen.
        let left = if table.chip == Chip::Tms9918 { 0 } else { table.columns.start };
        let parameters = Parameters {
            cpu,
            chip: table.chip,
            page: address >> 8,
            slots: table.slots,
            frames: frames.len(),
            entry_bytes: format.record.bytes,
            width: format.cell().width,
            hidden: table.hidden,
            left: (-128 - left) as u16,
            top: (-128 - table.lines.start) as u16,
            columns: table.columns.len(),
            lines: table.lines.len(),
            first_x: (left + table.zero.0) as u8,
            first_y: (table.lines.start + table.zero.1) as u8,
        };
        let mut module = Module::render(cpu, include_str!("contract.asm"), &parameters)?;
        module.append(&Module::parse(cpu, &templates!(shared).render(cpu, &parameters)?)?);
        let mut oam = Self { address, table, module, cost: Cost::default(), cpu };

        let mut trial = oam.module.clone();
        trial.section(Section::Data).label("frames");
        data.starts(Component::Meta).iter().for_each(|&start| _ = trial.pointer("meta", start));
        trial.label("meta").bytes(data.get(Component::Meta));
        // No machine has work RAM at all of these, so they are clear of the copy.
        let (org, ram) = if cpu == Cpu::Mos6502 { (0x8000, 0x800) } else { (0x100, 0) };
        let org = if (usize::from(org)..0x8000).contains(&address.into()) { 0x8000 } else { org };
        let ram = if address == ram { 0x100 } else { ram };
        let image = Program::new(cpu, &trial)?.link(&Placement { org, ram, zp: cpu.usual_zp() })?;
        let cycles = prove::prove(&oam, conversion, &image)?;
        oam.cost = Cost { bytes: image.sizes.code, ram: image.ram + image.zp, cycles };
        Ok(oam)
    }

    /// Runs the routines in the image that the game gets.
    pub fn prove(&self, conversion: &Conversion, image: &Image) -> Result<u64, Error> {
        let (start, end) =
            (usize::from(self.address), usize::from(self.address) + self.table.bytes());
        let overlaps = |at: u16, length: usize| {
            length > 0 && usize::from(at) < end && start < usize::from(at) + length
        };
        if image.with_companions().any(|it| {
            overlaps(it.placement.org, it.bytes.len()) || overlaps(it.placement.ram, it.ram)
        }) {
            return Err(Error::Overlap(self.address));
        }
        prove::prove(self, conversion, image)
    }

    pub fn functions(&self) -> [Function; 2] {
        let [x, y, slot] = match self.cpu {
            Cpu::Mos6502 => [
                Place::Variable("draw_x".into()),
                Place::Variable("draw_y".into()),
                Place::Registers("x"),
            ],
            _ => ["de", "hl", "c"].map(Place::Registers),
        };
        let draw = Function::new(
            "draw",
            "Adds a frame to the copy of OAM from this slot on, and gives the next free one.",
        )
        .parameter("frame", CType::U8, Place::Registers("a"))
        .parameter("x", CType::I16, x)
        .parameter("y", CType::I16, y)
        .parameter("slot", CType::U8, slot)
        .returns(CType::U8, Place::Registers("a"));
        let hide = Function::new("hide", "Turns off this slot and all after it.");
        [draw, hide.parameter("slot", CType::U8, Place::Registers("a"))]
    }
}
