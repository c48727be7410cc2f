//! The stored lists with the routines that walk them, proved in the emulator.

use serde::Serialize;
use tilecram_asm::{Cpu, Emulator, Image, Module, Placement, Program, Section, Space};
use tilecram_codec::templates;
use tilecram_target::Convention;

use super::packing::Packing;
use super::{Entities, Error, Record};

/// Far beyond what either routine takes, so that only a runaway reaches it.
const CYCLE_LIMIT: u64 = 10_000_000;

#[derive(Clone, Debug)]
pub struct Walker {
    /// It needs `ENTITY_SIZE`, and on the 6502 the zero-page word `dest`.
    pub module: Module,
    pub cost: Cost,
    /// Work RAM and zero page together, without `dest`.
    pub ram: usize,
    pub stack: usize,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Cost {
    pub count: usize,
    /// The bytes of the stored records alone.
    pub records: usize,
    /// With the lists' lengths, the tables and the routines.
    pub total: usize,
}

#[derive(Serialize)]
struct Parameters {
    cpu: Cpu,
    /// Screen numbers take two bytes.
    wide: bool,
    /// So do the lengths of lists.
    long: bool,
    bases: bool,
    by_type: bool,
}

impl Walker {
    /// The smallest packing, with its routines counted.
    pub fn new(entities: &Entities, cpu: Cpu) -> Result<Self, Error> {
        let drafts =
            Packing::all(entities).into_iter().map(|packing| Self::draft(entities, &packing, cpu));
        let drafts = drafts.collect::<Result<Vec<_>, _>>().map_err(Error::Assembly)?;
        let smallest = drafts.into_iter().min_by_key(|(walker, _)| walker.cost.total);
        let (mut walker, program) = smallest.expect("there is always a packing");

        let image = program.link(&Placement { org: 0x0400, ram: 0x0200, zp: cpu.usual_zp() });
        walker.stack = prove(&image.map_err(|_| Error::TooLarge(walker.cost.total))?, entities)?;
        Ok(walker)
    }

    fn draft(
        entities: &Entities,
        packing: &Packing,
        cpu: Cpu,
    ) -> Result<(Self, Program), tilecram_asm::Error> {
        let pack =
            |list: &Vec<Record>| list.iter().flat_map(|record| packing.pack(record)).collect();
        let lists: Vec<Vec<u8>> = entities.lists.iter().map(pack).collect();
        let parameters = Parameters {
            cpu,
            wide: lists.len() > 256,
            long: lists.iter().any(|list| list.len() > 255),
            bases: packing.bases.is_some(),
            by_type: packing.rows.len() > 1,
        };
        let mut module = Module::render(cpu, include_str!("contract.asm"), &parameters)?;
        module.append(&Module::render(cpu, templates!().for_cpu(cpu), &parameters)?);
        module.blank().section(Section::Tables).label("entity_masks").bytes(&packing.mask_table());
        if let Some(bases) = &packing.bases {
            module.label("entity_bases").bytes(bases);
        }
        module.blank().section(Section::Data).public_label("entity_lists");
        for list in &lists {
            let length = &list.len().to_le_bytes()[..if parameters.long { 2 } else { 1 }];
            module.bytes(&[length, list].concat());
        }

        let (mut alone, borrowed) = (Module::default(), if cpu == Cpu::Mos6502 { 2 } else { 0 });
        if borrowed > 0 {
            alone.variable("dest", Space::ZeroPage, borrowed);
        }
        alone.constant("ENTITY_SIZE", entities.fixed.len() as i32).append(&module);
        let program = Program::new(cpu, &alone)?;
        let cost = Cost {
            count: entities.records().count(),
            records: lists.iter().map(Vec::len).sum(),
            total: program.sizes().total(),
        };
        Ok((Self { module, cost, ram: program.ram() + program.zp() - borrowed, stack: 0 }, program))
    }
}

/// Walks every list to its end, and gives the most stack that a call used.
pub fn prove(image: &Image, entities: &Entities) -> Result<usize, Error> {
    let (mut emulator, size) = (Emulator::new(image), entities.fixed.len());
    let destination = emulator.free_gap(size).ok_or(Error::TooLarge(image.bytes.len()))?;
    emulator.allow(destination, size);
    let mut stack = 0;
    let mut call = |emulator: &mut Emulator, entry, arguments| {
        let entry = image.symbol(entry).expect("the templates define both routines");
        let call = emulator.call(entry, arguments, CYCLE_LIMIT).map_err(|fault| fault.to_string());
        call.inspect(|call| stack = call.stack.max(stack))
    };
    let numbered = Convention::new(image.cpu, entities.lists.len());
    let mut walk = |screen: usize, list: &[Record]| {
        emulator.scramble_variables(image);
        let arguments = numbered.pass(&mut emulator, image, Some(screen as u16), None);
        call(&mut emulator, "entities_open", arguments)?;
        for wanted in list.iter().map(|record| Some(&record.bytes[..])).chain([None]) {
            emulator.scramble(destination, size);
            let arguments = Convention::unnumbered(image.cpu).pass(
                &mut emulator,
                image,
                None,
                Some(destination),
            );
            let registers = call(&mut emulator, "entities_next", arguments)?.registers;
            let written = (!registers.zero).then(|| emulator.read(destination, size));
            if (written, registers.a) != (wanted, wanted.is_some().into()) {
                return Err(format!(
                    "they gave {written:?} and A = {}, not {wanted:?}",
                    registers.a
                ));
            }
        }
        Ok(())
    };
    let mut lists = entities.lists.iter().enumerate();
    lists.try_for_each(|(screen, list)| {
        walk(screen, list).map_err(|fault| Error::Proof { screen, fault })
    })?;
    Ok(stack)
}
