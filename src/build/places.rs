//! Gives every piece a bank, and any addresses that the manifest fixes.

use std::collections::HashMap;

use anyhow::{bail, ensure};
use tilecram_asm::{Cpu, Dialect};

use super::banks::{self, Item};
use super::layout::Layout;
use super::lock::Lock;
use super::manifest::Manifest;
use super::survey::Surveyed;

pub fn assign(
    manifest: &Manifest,
    layout: &mut Layout,
    assets: &[Surveyed],
    lock: &Lock,
) -> anyhow::Result<()> {
    let mut banks = banks(manifest, layout, assets, lock)?.into_iter();
    let (mut variables, starts) =
        (layout.shared.variables(), layout.shared.fixed_variables(manifest));
    let (mut resident, mut used) = (layout.shared.bytes(), HashMap::new());
    let at =
        |start: Option<u16>, offset: usize| start.map(|start| start.wrapping_add(offset as u16));
    for index in 0..layout.assets.len() {
        let (earlier, [placed, ..]) = layout.assets.split_at_mut(index) else { break };
        for (part, piece) in placed.pieces.iter_mut().enumerate() {
            if let Some(original) = placed.same_as {
                piece.bank = earlier[original].pieces[part].bank;
                continue;
            }
            let own = piece.offer.banks.first().map(|&(bank, _)| bank);
            piece.bank = own.or_else(|| banks.next()).expect("each piece has a bank");
            let (start, used) = match own {
                Some(_) => (manifest.game.source.org, &mut resident),
                None => (manifest.banks.org(&manifest.game), used.entry(piece.bank).or_default()),
            };
            piece.org = at(start, *used);
            *used += piece.bytes;
            for block in 0..2 {
                piece.variables[block] = at(starts[block], variables[block]);
                variables[block] += piece.offer.variables[block];
            }
        }
    }
    let scenes = layout.stored_pieces().flat_map(|piece| &piece.offer.banks).map(|bank| bank.1);
    let fullest = used.into_values().chain(scenes).max().unwrap_or(0);
    check_memory(manifest, starts, [resident, fullest], variables)
}

/// Those of the pieces that go in one.
fn banks(
    manifest: &Manifest,
    layout: &Layout,
    assets: &[Surveyed],
    lock: &Lock,
) -> anyhow::Result<Vec<u16>> {
    // pasmo has no sections, so variables without an address lie among the bytes.
    let has_ram =
        manifest.dialect == Dialect::Pasmo && layout.shared.fixed_variables(manifest)[0].is_none();
    let (mut items, mut numbers) = (Vec::new(), manifest.banks.numbers(manifest.game.target));
    for (placed, one) in
        layout.assets.iter().zip(assets).filter(|(placed, _)| placed.same_as.is_none())
    {
        for (part, piece) in placed.pieces.iter().enumerate() {
            numbers.retain(|&number| piece.offer.banks.iter().all(|bank| bank.0 != number));
            items.extend((!piece.is_resident()).then(|| Item {
                name: &piece.name,
                bytes: piece.bytes + if has_ram { piece.offer.variables[0] } else { 0 },
                group: placed.group.as_deref(),
                bank: placed.bank,
                before: lock.bank(&one.asset.name, part),
            }));
        }
    }
    if items.is_empty() {
        return Ok(Vec::new());
    }
    ensure!(!numbers.is_empty(), "the scenes take every bank; add to `numbers` under [banks]");
    banks::pack(&items, &numbers, manifest.banks.size)
}

/// What has an address must fit there, and keep clear of the rest.
fn check_memory(
    manifest: &Manifest,
    [ram_at, zp_at]: [Option<u16>; 2],
    [resident, fullest]: [usize; 2],
    [ram, zp]: [usize; 2],
) -> anyhow::Result<()> {
    let (fast, first, end) = match manifest.cpu {
        Cpu::Sm83 => ("HRAM", 0xFF80, 0xFFFF),
        Cpu::Z80 | Cpu::Mos6502 => ("zero page", 0, 0x100),
    };
    let regions = [
        ("the shared file", manifest.game.source.org, resident, 0x1_0000),
        ("the fullest bank", manifest.banks.org(&manifest.game), fullest, 0x1_0000),
        ("work RAM", ram_at, ram, 0x1_0000),
        (fast, zp_at.or(Some(first)), zp, end),
    ];
    let mut taken = Vec::<(&str, usize, usize)>::new();
    for (name, start, length, limit) in regions {
        let Some(start) = start.map(usize::from).filter(|_| length > 0) else { continue };
        let (last, excess) = (start + length - 1, (start + length).saturating_sub(limit));
        ensure!(
            excess == 0,
            "{name} takes {length} bytes from ${start:04X}, which is {excess} too many"
        );
        if let Some((other, from, to)) =
            taken.iter().find(|(_, from, to)| *from <= last && start <= *to)
        {
            bail!(
                "{name}, at ${start:04X} to ${last:04X}, overlaps {other}, at ${from:04X} to ${to:04X}; \
                 change `org` or `ram` at the top of the manifest, or `org` under [banks]"
            );
        }
        taken.push((name, start, last));
    }
    Ok(())
}
