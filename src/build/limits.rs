//! Finds the assets that are over a limit, which a new search or another choice may mend.

use anyhow::bail;

use super::layout::{Layout, Placed};
use super::manifest::Manifest;
use super::product::Product;
use super::survey::Surveyed;

pub struct Breach {
    pub asset: usize,
    pub remedy: Remedy,
    /// What to say if the remedy has been tried.
    pub problem: String,
}

#[derive(Clone, Copy)]
pub enum Remedy {
    Search,
    /// A search, and failing that any encoding but this one.
    Without {
        part: usize,
        offer: usize,
    },
    /// A scene's own banks are to start here.
    Move(u16),
}

pub fn before_placing(
    manifest: &Manifest,
    layout: &Layout,
    assets: &[Surveyed],
) -> anyhow::Result<Vec<Breach>> {
    let oversized = |(asset, (placed, one)): (usize, (&Placed, &Surveyed))| {
        let own_banks =
            placed.pieces.iter().flat_map(|piece| &piece.offer.banks).map(|bank| bank.1);
        let bytes: usize = placed.pieces.iter().map(|piece| piece.bytes).chain(own_banks).sum();
        let has_outgrown = placed.pieces.iter().any(|piece| piece.bytes > manifest.banks.size);
        let problem = match one.asset.placing.max_bytes.filter(|&most| bytes > most) {
            Some(most) => format!("it takes {bytes} bytes, {} over its `max-bytes`", bytes - most),
            // A search would split it. After one, the bank's own error says more.
            None if has_outgrown && !one.survey.is_complete => String::new(),
            None => return None,
        };
        Some(Breach { asset, remedy: Remedy::Search, problem })
    };
    let all = layout.assets.iter().zip(assets).enumerate();
    let breaches = Vec::from_iter(all.filter_map(oversized));
    if breaches.is_empty() { misplaced_scenes(manifest, layout, assets) } else { Ok(breaches) }
}

/// A scene's banks follow one another, and hold nothing else. Those with a `bank` key choose first.
fn misplaced_scenes(
    manifest: &Manifest,
    layout: &Layout,
    assets: &[Surveyed],
) -> anyhow::Result<Vec<Breach>> {
    let stored = layout.assets.iter().enumerate().filter(|(_, placed)| placed.same_as.is_none());
    let (mut scenes, others): (Vec<_>, Vec<_>) =
        stored.partition(|(_, placed)| placed.pieces[0].is_resident());
    let mut free = manifest.banks.numbers(manifest.game.target);
    free.retain(|&bank| {
        (1..=255).contains(&bank) && others.iter().all(|(_, placed)| placed.bank != Some(bank))
    });
    scenes.sort_by_key(|(_, placed)| placed.bank.is_none());
    let mut breaches = Vec::new();
    for (asset, placed) in scenes {
        let banks = &placed.pieces[0].offer.banks;
        let (wanted, count) = (banks[0].0, banks.len() as u16);
        let has_room = |first: &u16| (*first..first + count).all(|bank| free.contains(&bank));
        let elsewhere = free.iter().copied().filter(|_| placed.bank.is_none());
        let Some(first) = [wanted].into_iter().chain(elsewhere).find(has_room) else {
            let from = placed.bank.map(|bank| format!(", from bank {bank}")).unwrap_or_default();
            let problem = format!(
                "it needs {count} of the banks to itself, one after another{from}; \
                 change a `bank` key, or add to `numbers` under [banks]"
            );
            bail!(manifest.blame(assets[asset].asset, problem));
        };
        free.retain(|bank| !(first..first + count).contains(bank));
        let remedy = Remedy::Move(first);
        breaches.extend((first != wanted).then(|| Breach {
            asset,
            remedy,
            problem: String::new(),
        }));
    }
    Ok(breaches)
}

/// On the 6502 a decoder's speed depends on where it lies, so that is known only once it has been placed.
pub fn overdue(layout: &Layout, products: &[Product]) -> Vec<Breach> {
    let breach = |(asset, (placed, product)): (usize, (&Placed, &Product))| {
        placed.pieces.iter().zip(&product.pieces).enumerate().find_map(|(part, (piece, made))| {
            let excess =
                made.cycles.checked_sub(piece.offer.max_cycles?).filter(|&excess| excess > 0)?;
            let problem = format!(
                "where it lies, its decoder takes {} cycles, {excess} over its `max-cycles`",
                made.cycles
            );
            Some(Breach { asset, remedy: Remedy::Without { part, offer: piece.choice }, problem })
        })
    };
    layout.assets.iter().zip(products).enumerate().filter_map(breach).collect()
}
