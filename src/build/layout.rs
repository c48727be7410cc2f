//! Decides how each asset is stored.

use std::collections::{HashMap, HashSet};

use anyhow::ensure;

use super::encoding::{Coder, Figures, Offer};
use super::joint::{self, Choice};
use super::lock::Saved;
use super::manifest::{Asset, Manifest};
use super::shared::Shared;
use super::survey::{Part, Surveyed};
use crate::source::symbol;

pub struct Layout {
    pub shared: Shared,
    /// In the manifest's order.
    pub assets: Vec<Placed>,
}

#[derive(Clone, Debug)]
pub struct Placed {
    /// An earlier asset that is the same, and is stored for both.
    pub same_as: Option<usize>,
    /// What it and its twins ask for.
    pub bank: Option<u16>,
    pub group: Option<String>,
    pub pieces: Vec<Piece>,
}

/// An asset, or as much of a map as goes in one bank.
#[derive(Clone, Debug)]
pub struct Piece {
    pub name: String,
    /// The pieces that it stands for as well.
    pub twins: Vec<String>,
    pub screens: Option<usize>,
    pub choice: usize,
    pub offer: Offer,
    pub others: Vec<Figures>,
    /// Without its coder, if that is shared.
    pub bytes: usize,
    /// For a scene with banks of its own, the first of those.
    pub bank: u16,
    /// Each of these is left to the user's linker unless the manifest gives an address.
    pub org: Option<u16>,
    pub variables: [Option<u16>; 2],
}

impl Layout {
    /// The encodings that make the smallest game. They have no places yet.
    pub fn choose(manifest: &Manifest, surveyed: &[Surveyed]) -> anyhow::Result<Self> {
        let mut assets = with_twins(surveyed);
        let stored = surveyed.iter().zip(&assets).filter(|(_, placed)| placed.same_as.is_none());
        let parts = Vec::from_iter(stored.flat_map(|(one, _)| &one.survey.parts));
        let mut choices = choices(&parts).into_iter();
        for (placed, one) in assets.iter_mut().zip(surveyed) {
            for (index, part) in one.survey.parts.iter().enumerate() {
                let choice = placed.same_as.map_or_else(|| choices.next(), |_| None).unwrap_or(0);
                placed.pieces.push(Piece::new(piece_name(one, index), part, choice));
            }
        }
        check_names(manifest, surveyed, &assets)?;
        for twin in 0..assets.len() {
            let Some(original) = assets[twin].same_as else { continue };
            for index in 0..assets[original].pieces.len() {
                let name = assets[twin].pieces[index].name.clone();
                assets[original].pieces[index].twins.push(name);
            }
        }
        let shared =
            Shared::new(manifest, &Vec::from_iter(stored_pieces(&assets).map(|one| &one.offer)))?;
        for piece in assets.iter_mut().flat_map(|placed| &mut placed.pieces) {
            piece.bytes = shared.own_bytes(&piece.offer);
        }
        Ok(Self { shared, assets })
    }

    pub fn stored_pieces(&self) -> impl Iterator<Item = &Piece> {
        stored_pieces(&self.assets)
    }

    /// The bytes of work RAM and of zero page that the whole game takes.
    pub fn variables(&self) -> [usize; 2] {
        let own = |block: usize| {
            self.stored_pieces().map(|one| one.offer.variables[block]).sum::<usize>()
        };
        [0, 1].map(|block| self.shared.variables()[block] + own(block))
    }
}

impl Placed {
    /// As the lock holds it.
    pub fn saved(&self, asset: &Asset) -> Vec<Saved> {
        let saved = |(index, piece): (usize, &Piece)| {
            let screens = piece.screens.filter(|_| index + 1 < self.pieces.len());
            Saved::new(&asset.options, &piece.offer.plan, piece.bank, screens, &piece.others)
        };
        self.pieces.iter().enumerate().map(saved).collect()
    }
}

impl Piece {
    /// A player that switches banks goes after the shared file, and in no bank.
    pub fn is_resident(&self) -> bool {
        !self.offer.banks.is_empty()
    }

    fn new(name: String, part: &Part, choice: usize) -> Self {
        let (offer, mut others) = (part.offers[choice].clone(), part.figures.clone());
        others.iter().position(|other| *other == offer.figures).map(|own| others.remove(own));
        let (twins, bytes, bank, org, variables) = Default::default();
        Self {
            name,
            twins,
            screens: part.screens,
            choice,
            offer,
            others,
            bytes,
            bank,
            org,
            variables,
        }
    }
}

fn stored_pieces(assets: &[Placed]) -> impl Iterator<Item = &Piece> {
    assets.iter().filter(|placed| placed.same_as.is_none()).flat_map(|placed| &placed.pieces)
}

fn piece_name(one: &Surveyed, part: usize) -> String {
    let name = &one.asset.name;
    if one.survey.parts.len() == 1 { name.clone() } else { format!("{name}_{part}") }
}

fn check_names(
    manifest: &Manifest,
    surveyed: &[Surveyed],
    assets: &[Placed],
) -> anyhow::Result<()> {
    let mut prefixes = HashSet::new();
    for (one, placed) in surveyed.iter().zip(assets) {
        for prefix in placed.pieces.iter().map(|piece| symbol(&piece.name).to_lowercase()) {
            let problem = format!("a map that is split has the symbols {prefix}_* too; rename one");
            ensure!(prefixes.insert(prefix), manifest.blame(one.asset, problem));
        }
    }
    Ok(())
}

/// Finds the assets that are alike, and that nothing asks to be in different banks.
fn with_twins(surveyed: &[Surveyed]) -> Vec<Placed> {
    fn agree<T: PartialEq>(one: &Option<T>, other: &Option<T>) -> bool {
        one.is_none() || other.is_none() || one == other
    }
    let (mut assets, mut originals) = (Vec::<Placed>::new(), HashMap::<_, Vec<usize>>::new());
    for (index, one) in surveyed.iter().enumerate() {
        let (bank, group) = (one.asset.placing.bank, one.asset.placing.group.clone());
        let cuts = Vec::from_iter(one.survey.parts.iter().map(|part| part.screens));
        let alike = originals.entry((one.survey.identity, cuts)).or_default();
        // A group may be tied to a bank by another of its members, so a `bank` never meets a different asset's group.
        let same_as = alike.iter().copied().find(|&other| {
            let other = &assets[other];
            let is_free = (bank.is_none() && group.is_none())
                || (other.bank.is_none() && other.group.is_none());
            is_free || (agree(&bank, &other.bank) && group == other.group)
        });
        match same_as.map(|other| &mut assets[other]) {
            Some(other) => {
                (other.bank, other.group) =
                    (other.bank.or(bank), other.group.take().or(group.clone()))
            }
            None => alike.push(index),
        }
        assets.push(Placed { same_as, bank, group, pieces: Vec::new() });
    }
    assets
}

fn choices(parts: &[&Part]) -> Vec<usize> {
    let (mut numbers, mut sizes) = (HashMap::<&Coder, usize>::new(), Vec::new());
    let mut all = Vec::new();
    for part in parts {
        let choices = part.offers.iter().map(|offer| {
            let coder = offer.coder.as_ref().map(|coder| {
                *numbers.entry(coder).or_insert_with(|| {
                    sizes.push(coder.bytes);
                    sizes.len() - 1
                })
            });
            Choice { bytes: offer.bytes, coder }
        });
        all.push(choices.collect());
    }
    joint::choose(&all, &sizes)
}
