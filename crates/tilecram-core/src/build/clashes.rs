//! Finds assets whose symbols have the same names.

use std::collections::{BTreeSet, HashMap};

use tilecram_asm::Dialect;

use super::analysis::Analysed;
use super::error::{Error, Problem};
use super::link::Linked;
use super::project::Project;

/// Different prefixes can give the same symbol: `m` and `entities_open`, or `m_entities` and `open`.
pub fn check_symbols(
    project: &Project,
    assets: &[Analysed],
    linked: &[Linked],
) -> Result<(), Error> {
    // Elsewhere, each bank's file can be assembled by itself, which hides what it does not export.
    let dialect = project.toolchain.dialect();
    let hides_nothing = !dialect.has_sections() || dialect == Dialect::Wla;
    let mut seen = HashMap::<&str, Vec<_>>::new();
    for (one, linked) in assets.iter().zip(linked) {
        for chunk in linked.pieces.iter().flat_map(|piece| &piece.chunks) {
            for (symbol, is_exported) in BTreeSet::from_iter(&chunk.names) {
                let others = seen.entry(symbol).or_default();
                let clash = others.iter().find(|&&(_, bank, was_exported)| {
                    hides_nothing || bank == chunk.bank || (*is_exported && was_exported)
                });
                if let Some(&(other, ..)) = clash {
                    let (other, symbol) = (String::clone(other), symbol.clone());
                    return Err(Problem::SymbolTaken { other, symbol }.of(&one.asset.name));
                }
                others.push((&one.asset.name, chunk.bank, *is_exported));
            }
        }
    }
    Ok(())
}
