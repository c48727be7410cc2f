//! Decides how each asset is stored.

use std::collections::{HashMap, HashSet};

use super::analysis::{Analysed, Choices};
use super::encoding::{Figures, Footprint, SharedCoder};
use super::error::{Error, Problem};
use super::joint::{self, Choice};
use super::lock::Saved;
use super::project::{Entry, Project};
use super::shared::Shared;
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
    /// What it and its duplicates ask for.
    pub bank: Option<u16>,
    pub group: Option<String>,
    pub pieces: Vec<PlacedPiece>,
}

/// An asset, or as much of a map as goes in one bank.
#[derive(Clone, Debug)]
pub struct PlacedPiece {
    pub name: String,
    /// The pieces that it stands for as well.
    pub duplicates: Vec<String>,
    pub screens: Option<usize>,
    pub choice: usize,
    pub footprint: Footprint,
    pub others: Vec<Figures>,
    /// These two leave out what is in the shared file.
    pub bytes: usize,
    pub variable_bytes: [usize; 2],
    /// For a scene with banks of its own, the first of those.
    pub bank: u16,
    /// Each of these is left to the user's linker unless the manifest gives an address.
    pub org: Option<u16>,
    pub variables: [Option<u16>; 2],
    /// How far its variables are from the shared file's first.
    pub offsets: [usize; 2],
}

impl Layout {
    /// The encodings that make the smallest game. They have no places yet.
    pub fn choose(project: &Project, analysed: &[Analysed]) -> Result<Self, Error> {
        let mut assets = with_duplicates(analysed);
        let stored = analysed.iter().zip(&assets).filter(|(_, placed)| placed.same_as.is_none());
        let pieces = Vec::from_iter(stored.flat_map(|(one, _)| &one.analysis.pieces));
        let mut choices = choices(&pieces).into_iter();
        for (placed, one) in assets.iter_mut().zip(analysed) {
            for (index, piece) in one.analysis.pieces.iter().enumerate() {
                let choice = placed.same_as.map_or_else(|| choices.next(), |_| None).unwrap_or(0);
                placed.pieces.push(PlacedPiece::new(piece_name(one, index), piece, choice));
            }
        }
        check_names(analysed, &assets)?;
        for duplicate in 0..assets.len() {
            let Some(original) = assets[duplicate].same_as else { continue };
            for index in 0..assets[original].pieces.len() {
                let name = assets[duplicate].pieces[index].name.clone();
                assets[original].pieces[index].duplicates.push(name);
            }
        }
        let shared =
            Shared::new(project, &Vec::from_iter(stored_pieces(&assets).map(|one| &one.footprint)))
                .map_err(|error| Error::Shared(error.into()))?;
        for piece in assets.iter_mut().flat_map(|placed| &mut placed.pieces) {
            piece.bytes = shared.own_bytes(&piece.footprint);
            piece.variable_bytes = shared.own_variables(&piece.footprint);
        }
        Ok(Self { shared, assets })
    }

    pub fn stored_pieces(&self) -> impl Iterator<Item = &PlacedPiece> {
        stored_pieces(&self.assets)
    }

    /// The bytes of work RAM and of zero page that the whole game takes.
    pub fn variables(&self) -> [usize; 2] {
        let own =
            |block: usize| self.stored_pieces().map(|one| one.variable_bytes[block]).sum::<usize>();
        [0, 1].map(|block| self.shared.variables()[block] + own(block))
    }
}

impl Placed {
    pub fn footprints(&self) -> impl Iterator<Item = &Footprint> {
        self.pieces.iter().map(|piece| &piece.footprint)
    }

    /// As the lock holds it.
    pub fn saved(&self, asset: &Entry) -> Vec<Saved> {
        let saved = |(index, piece): (usize, &PlacedPiece)| {
            let screens = piece.screens.filter(|_| index + 1 < self.pieces.len());
            Saved::new(
                &asset.fingerprint,
                &piece.footprint.plan,
                piece.bank,
                screens,
                &piece.others,
            )
        };
        self.pieces.iter().enumerate().map(saved).collect()
    }
}

impl PlacedPiece {
    /// A player that switches banks goes after the shared file, and in no bank.
    pub fn is_resident(&self) -> bool {
        !self.footprint.banks.is_empty()
    }

    fn new(name: String, piece: &Choices, choice: usize) -> Self {
        let (footprint, mut others) = (piece.footprints[choice].clone(), piece.figures.clone());
        others.iter().position(|other| *other == footprint.figures).map(|own| others.remove(own));
        let (duplicates, bytes, variable_bytes, bank, org, variables, offsets) = Default::default();
        Self {
            name,
            duplicates,
            screens: piece.screens,
            choice,
            footprint,
            others,
            bytes,
            variable_bytes,
            bank,
            org,
            variables,
            offsets,
        }
    }
}

fn stored_pieces(assets: &[Placed]) -> impl Iterator<Item = &PlacedPiece> {
    assets.iter().filter(|placed| placed.same_as.is_none()).flat_map(|placed| &placed.pieces)
}

fn piece_name(one: &Analysed, piece: usize) -> String {
    let name = &one.asset.name;
    if one.analysis.pieces.len() == 1 { name.clone() } else { format!("{name}_{piece}") }
}

fn check_names(analysed: &[Analysed], assets: &[Placed]) -> Result<(), Error> {
    let mut prefixes = HashSet::new();
    for (one, placed) in analysed.iter().zip(assets) {
        for prefix in placed.pieces.iter().map(|piece| symbol(&piece.name).to_lowercase()) {
            if !prefixes.insert(prefix.clone()) {
                return Err(Problem::PieceNameTaken(prefix).of(&one.asset.name));
            }
        }
    }
    Ok(())
}

/// Finds the assets that are alike, and that nothing asks to be in different banks.
fn with_duplicates(analysed: &[Analysed]) -> Vec<Placed> {
    fn agree<T: PartialEq>(one: &Option<T>, other: &Option<T>) -> bool {
        one.is_none() || other.is_none() || one == other
    }
    let (mut assets, mut originals) = (Vec::<Placed>::new(), HashMap::<_, Vec<usize>>::new());
    for (index, one) in analysed.iter().enumerate() {
        let (bank, group) = (one.asset.placing.bank, one.asset.placing.group.clone());
        let cuts = Vec::from_iter(one.analysis.pieces.iter().map(|piece| piece.screens));
        let alike = originals.entry((one.analysis.identity, cuts)).or_default();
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

fn choices(pieces: &[&Choices]) -> Vec<usize> {
    let (mut numbers, mut sizes) = (HashMap::<&SharedCoder, usize>::new(), Vec::new());
    let mut all = Vec::new();
    for piece in pieces {
        let choices = piece.footprints.iter().map(|footprint| {
            let coder = footprint.coder.as_ref().map(|coder| {
                *numbers.entry(coder).or_insert_with(|| {
                    sizes.push(coder.bytes);
                    sizes.len() - 1
                })
            });
            Choice { bytes: footprint.bytes, coder }
        });
        all.push(choices.collect());
    }
    joint::choose(&all, &sizes)
}
