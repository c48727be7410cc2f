//! Finds the assets that are over a limit, which a new search or another choice may mend.

use super::analysis::{Analysed, Remedy};
use super::error::{Error, Problem};
use super::layout::{Layout, Placed};
use super::link::Linked;
use super::project::Project;

/// The position of an asset, and what to do about it.
pub type Violation = (usize, Remedy);

pub fn before_placing(
    project: &Project,
    layout: &Layout,
    assets: &[Analysed],
) -> Result<Vec<Violation>, Error> {
    let oversized = |(asset, (placed, one)): (usize, (&Placed, &Analysed))| {
        let own_banks =
            placed.pieces.iter().flat_map(|piece| &piece.footprint.banks).map(|bank| bank.1);
        let loader = one.asset.drawn_map().map(|_| &layout.assets[asset + 1].pieces[0]);
        let bytes: usize =
            placed.pieces.iter().chain(loader).map(|piece| piece.bytes).chain(own_banks).sum();
        let has_outgrown = placed.pieces.iter().any(|piece| piece.bytes > project.bank_size());
        let problem = match one.asset.placing.max_bytes.filter(|&most| bytes > most) {
            Some(most) => Problem::OverMaxBytes { bytes, excess: bytes - most },
            // A search would split it. After one, the bank's own error says more.
            None if has_outgrown && !one.analysis.is_complete => Problem::PlanOutgrown,
            None => return None,
        };
        Some((asset, Remedy::Search(problem)))
    };
    let all = layout.assets.iter().zip(assets).enumerate();
    let violations = Vec::from_iter(all.filter_map(oversized));
    if violations.is_empty() { misplaced_scenes(project, layout, assets) } else { Ok(violations) }
}

/// A scene's banks follow one another, and hold nothing else. Those with a `bank` key choose first.
fn misplaced_scenes(
    project: &Project,
    layout: &Layout,
    assets: &[Analysed],
) -> Result<Vec<Violation>, Error> {
    let stored = layout.assets.iter().enumerate().filter(|(_, placed)| placed.same_as.is_none());
    let (mut scenes, others): (Vec<_>, Vec<_>) =
        stored.partition(|(_, placed)| placed.pieces[0].is_resident());
    let mut free = project.bank_numbers();
    free.retain(|&bank| {
        (1..=255).contains(&bank) && others.iter().all(|(_, placed)| placed.bank != Some(bank))
    });
    scenes.sort_by_key(|(_, placed)| placed.bank.is_none());
    let mut violations = Vec::new();
    for (asset, placed) in scenes {
        let banks = &placed.pieces[0].footprint.banks;
        let (wanted, count) = (banks[0].0, banks.len() as u16);
        let has_room = |first: &u16| (*first..first + count).all(|bank| free.contains(&bank));
        let elsewhere = free.iter().copied().filter(|_| placed.bank.is_none());
        let Some(first) = [wanted].into_iter().chain(elsewhere).find(has_room) else {
            return Err(
                Problem::NoBanksInARow { count, from: placed.bank }.of(&assets[asset].asset.name)
            );
        };
        free.retain(|bank| !(first..first + count).contains(bank));
        violations.extend((first != wanted).then_some((asset, Remedy::Move(first))));
    }
    Ok(violations)
}

/// On the 6502 a decoder's speed depends on where it lies, so that is known only once it has been placed.
pub fn too_slow(layout: &Layout, linked: &[Linked]) -> Vec<Violation> {
    let violation = |(asset, (placed, linked)): (usize, (&Placed, &Linked))| {
        placed.pieces.iter().zip(&linked.pieces).enumerate().find_map(|(index, (piece, made))| {
            let excess = made
                .cycles
                .checked_sub(piece.footprint.max_cycles?)
                .filter(|&excess| excess > 0)?;
            let problem = Problem::OverMaxCycles { cycles: made.cycles, excess };
            Some((asset, Remedy::Without { piece: index, choice: piece.choice, problem }))
        })
    };
    layout.assets.iter().zip(linked).enumerate().filter_map(violation).collect()
}
