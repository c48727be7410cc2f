//! Gives every piece a bank, and any addresses that the manifest fixes.

use std::collections::HashMap;

use super::banks::{self, Item};
use super::error::Error;
use super::layout::Layout;
use super::lock::Lock;
use super::project::{Project, SHARED};
use crate::source::SourceOptions;

pub fn assign(project: &Project, layout: &mut Layout, lock: &Lock) -> Result<(), Error> {
    let mut banks = banks(project, layout, lock)?.into_iter();
    let (mut variables, starts) =
        (layout.shared.variables(), layout.shared.fixed_variables(project));
    let (mut resident, mut used) = (layout.shared.bytes(), HashMap::new());
    let at =
        |start: Option<u16>, offset: usize| start.map(|start| start.wrapping_add(offset as u16));
    for index in 0..layout.assets.len() {
        let (earlier, [placed, ..]) = layout.assets.split_at_mut(index) else { break };
        for (index, piece) in placed.pieces.iter_mut().enumerate() {
            if let Some(original) = placed.same_as {
                piece.bank = earlier[original].pieces[index].bank;
                continue;
            }
            let own = piece.footprint.banks.first().map(|&(bank, _)| bank);
            piece.bank = own.or_else(|| banks.next()).expect("each piece has a bank");
            let (start, used) = match own {
                Some(_) => (project.source.org, &mut resident),
                None => (project.bank_org(), used.entry(piece.bank).or_default()),
            };
            piece.org = at(start, *used);
            *used += piece.bytes;
            piece.offsets = variables;
            for block in 0..2 {
                piece.variables[block] = at(starts[block], variables[block]);
                variables[block] += piece.variable_bytes[block];
            }
        }
    }
    let scenes = layout.stored_pieces().flat_map(|piece| &piece.footprint.banks).map(|bank| bank.1);
    let fullest = used.into_values().chain(scenes).max().unwrap_or(0);
    check_memory(project, starts, [resident, fullest], variables)
}

/// About what must always be in memory.
pub fn warnings(project: &Project, layout: &Layout) -> Result<Vec<String>, Error> {
    let resident = layout.stored_pieces().filter(|piece| piece.is_resident());
    let bytes = layout.shared.bytes() + resident.map(|piece| piece.bytes).sum::<usize>();
    let ([ram, zp], [ram_at, _]) = (layout.variables(), layout.shared.fixed_variables(project));
    let source = SourceOptions {
        ram: project.source.org.and(ram_at).or(project.source.ram),
        ..project.source.clone()
    };
    let toolchain = source.toolchain(project.target, SHARED.as_ref())?;
    toolchain.check_memory([bytes, ram, zp]).map_err(|error| Error::Shared(error.into()))
}

/// Those of the pieces that go in one.
fn banks(project: &Project, layout: &Layout, lock: &Lock) -> Result<Vec<u16>, Error> {
    // Without sections, variables that have no place lie among the bytes.
    let has_ram = !project.toolchain.dialect().has_sections()
        && project.source.ram_symbol.is_none()
        && layout.shared.fixed_variables(project)[0].is_none();
    let (mut items, mut numbers) = (Vec::new(), project.bank_numbers());
    for (placed, asset) in
        layout.assets.iter().zip(&project.assets).filter(|(placed, _)| placed.same_as.is_none())
    {
        for (index, piece) in placed.pieces.iter().enumerate() {
            numbers.retain(|&number| piece.footprint.banks.iter().all(|bank| bank.0 != number));
            items.extend((!piece.is_resident()).then(|| Item {
                name: &piece.name,
                bytes: piece.bytes + if has_ram { piece.variable_bytes[0] } else { 0 },
                group: placed.group.as_deref(),
                bank: placed.bank,
                before: lock.bank(&asset.name, index),
            }));
        }
    }
    if items.is_empty() {
        return Ok(Vec::new());
    }
    if numbers.is_empty() {
        return Err(Error::NoBankLeft);
    }
    banks::pack(&items, &numbers, project.bank_size())
}

/// What has an address must fit there, and keep clear of the rest.
fn check_memory(
    project: &Project,
    [ram_at, zp_at]: [Option<u16>; 2],
    [resident, fullest]: [usize; 2],
    [ram, zp]: [usize; 2],
) -> Result<(), Error> {
    let (fast, range) = project.processor.cpu.zero_page().unwrap_or(("zero page", 0..=0xFF));
    let (first, end) = (*range.start(), usize::from(*range.end()) + 1);
    let regions = [
        ("the shared file", project.source.org, resident, 0x1_0000),
        ("the fullest bank", project.bank_org(), fullest, 0x1_0000),
        ("work RAM", ram_at, ram, 0x1_0000),
        (fast, zp_at.or(Some(first)), zp, end),
    ];
    let mut taken = Vec::new();
    for (name, start, length, limit) in regions {
        let Some(start) = start.map(usize::from).filter(|_| length > 0) else { continue };
        let (last, excess) = (start + length - 1, (start + length).saturating_sub(limit));
        if excess > 0 {
            return Err(Error::PastEnd { name, start, length, excess });
        }
        if let Some(&other) = taken.iter().find(|(_, from, to)| *from <= last && start <= *to) {
            return Err(Error::Overlap { one: (name, start, last), other });
        }
        taken.push((name, start, last));
    }
    Ok(())
}
