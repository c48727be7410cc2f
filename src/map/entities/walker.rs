//! The stored lists with the routines that walk them, proved in the emulator.

use serde::Serialize;
use tilecram_asm::{Arguments, Cpu, Image, Machine, Placement, Program, byte_lines, render};
use tilecram_codec::templates;

use super::packing::Packing;
use super::{Entities, Error, Record};

/// Far beyond what either routine takes, so that only a runaway reaches it.
const CYCLE_LIMIT: u64 = 10_000_000;

#[derive(Clone, Debug)]
pub struct Walker {
    /// In the house syntax. It needs `ENTITY_SIZE`, and on the 6502 the zero-page word `dest`.
    pub source: String,
    pub cost: Cost,
    /// Work RAM and zero page together, without `dest`.
    pub ram: usize,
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
        let (walker, program) = smallest.expect("there is always a packing");

        let zp = if cpu == Cpu::Sm83 { 0xFF80 } else { 0 };
        let image = program.link(&Placement { org: 0x0400, ram: 0x0200, zp });
        prove(&image.map_err(|_| Error::TooLarge(walker.cost.total))?, entities)?;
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
        let mut source = render(include_str!("contract.asm"), &parameters)?;
        source += &render(templates!().for_cpu(cpu), &parameters)?;
        source += &format!("\n.tables\nentity_masks:\n{}", byte_lines(&packing.mask_table()));
        if let Some(bases) = &packing.bases {
            source += &format!("entity_bases:\n{}", byte_lines(bases));
        }
        source += "\n.data\n.export entity_lists\nentity_lists:\n";
        for list in &lists {
            let length = &list.len().to_le_bytes()[..if parameters.long { 2 } else { 1 }];
            source += &byte_lines(&[length, list].concat());
        }

        let (dest, borrowed) = if cpu == Cpu::Mos6502 { (".zp dest, 2\n", 2) } else { ("", 0) };
        let program = Program::parse(
            cpu,
            &format!("{dest}ENTITY_SIZE = {}\n{source}", entities.fixed.len()),
        )?;
        let cost = Cost {
            count: entities.records().count(),
            records: lists.iter().map(Vec::len).sum(),
            total: program.sizes().total(),
        };
        Ok((Self { source, cost, ram: program.ram() + program.zp() - borrowed }, program))
    }
}

/// Walks every list to its end.
pub fn prove(image: &Image, entities: &Entities) -> Result<(), Error> {
    let (mut machine, size) = (Machine::new(image), entities.fixed.len());
    let destination = machine.free_gap(size).ok_or(Error::TooLarge(image.bytes.len()))?;
    machine.allow(destination, size);
    let call = |machine: &mut Machine, entry, arguments| {
        let entry = image.symbol(entry).expect("the templates define both routines");
        machine.call(entry, arguments, CYCLE_LIMIT).map_err(|fault| fault.to_string())
    };
    let mut walk = |screen: usize, list: &[Record]| {
        machine.scramble_variables(image);
        call(
            &mut machine,
            "entities_open",
            screen_number(image.cpu, screen, entities.lists.len()),
        )?;
        for wanted in list.iter().map(|record| Some(&record.bytes[..])).chain([None]) {
            machine.scramble(destination, size);
            machine.write(image.destination_word(), &destination.to_le_bytes());
            let arguments = Arguments { de: Some(destination), ..Arguments::default() };
            let registers = call(&mut machine, "entities_next", arguments)?.registers;
            let written = (!registers.zero).then(|| machine.read(destination, size));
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
    })
}

fn screen_number(cpu: Cpu, screen: usize, screens: usize) -> Arguments {
    let (word, none) = (Some(screen as u16), Arguments::default());
    let [low, high] = (screen as u16).to_le_bytes().map(Some);
    match cpu {
        _ if screens <= 256 => Arguments { a: low, ..none },
        Cpu::Z80 => Arguments { hl: word, ..none },
        Cpu::Sm83 => Arguments { de: word, ..none },
        Cpu::Mos6502 => Arguments { a: low, x: high, ..none },
    }
}
