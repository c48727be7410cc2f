//! Puts a build's files together.

use std::collections::BTreeMap;

use super::layout::Layout;
use super::lock::Lock;
use super::manifest::{Manifest, SHARED};
use super::product::{self, Chunk, Product};
use super::shared::Shared;
use super::survey::Surveyed;
use super::{Project, depfile};
use crate::outputs::Outputs;
use crate::report;
use crate::source::SourceFlags;

/// How each bank's source starts.
pub const BANK_OPENING: &str = "; Made by `tilecram build`: bank";
const SHARED_TITLE: &str = "Shared decoders";

/// What is in each bank, with its asset's name. `None` is what follows the shared file.
pub type Banks<'a> = BTreeMap<Option<u16>, Vec<(&'a str, &'a Chunk)>>;

pub fn banks<'a>(layout: &'a Layout, products: &'a [Product]) -> Banks<'a> {
    let mut banks = Banks::from([(None, Vec::new())]);
    for (placed, product) in layout.assets.iter().zip(products) {
        for (piece, made) in placed.pieces.iter().zip(&product.pieces) {
            for chunk in &made.chunks {
                banks.entry(chunk.bank).or_default().push((&piece.name, chunk));
            }
        }
    }
    banks
}

pub fn all(
    project: Project,
    assets: &[Surveyed],
    layout: &Layout,
    products: &[Product],
) -> anyhow::Result<Outputs> {
    let (manifest, banks) = (project.manifest, banks(layout, products));
    let (mut lock, mut files) = (Lock::default(), code(manifest, layout, &banks)?);
    for (name, bytes) in products.iter().flat_map(|product| &product.files) {
        files.add(manifest.output.join(name), bytes.as_slice());
    }
    files.add(manifest.output.join("report.html"), page(manifest, layout, products, &banks));

    let read = assets.iter().flat_map(|one| one.survey.stamps.keys());
    let mut inputs = vec![manifest.file.path().to_owned()];
    inputs.extend(read.map(|name| manifest.file.folder().join(name)));
    let rules = depfile::text(manifest, &files, &inputs);
    files.add(manifest.output.join(depfile::NAME), rules);

    for (one, placed) in assets.iter().zip(&layout.assets) {
        lock.insert(&one.asset.name, placed.saved(one.asset));
    }
    // To Make the lock is an input, so it must not be the newest.
    let mut all = Outputs::default();
    all.add(manifest.lock(), lock.text()?);
    all.append(files);
    all.spare(&inputs)?;
    Ok(all)
}

/// The sources and, if there are addresses, the images and their symbols.
fn code(manifest: &Manifest, layout: &Layout, banks: &Banks) -> anyhow::Result<Outputs> {
    let (Manifest { game, dialect, .. }, shared) = (manifest, &layout.shared);
    let (mut files, mut symbols) = (Outputs::default(), Vec::new());
    for (number, chunks) in banks {
        let (name, mut source, mut image) = match number {
            Some(number) => {
                let bytes = chunks.iter().map(|(_, chunk)| chunk.bytes.total() as i32).sum();
                let constant = format!("BANK{number}_BYTES");
                let size = dialect.constant(&constant, bytes, true);
                symbols.push((constant, bytes));
                let opening = format!("{BANK_OPENING} {number}. It needs {SHARED}.asm.\n{size}");
                (format!("bank{number}"), opening, Vec::new())
            }
            None => (
                SHARED.into(),
                shared_source(manifest, shared, &mut symbols)?,
                shared.image.bytes.clone(),
            ),
        };
        for (_, chunk) in chunks {
            source.extend(["\n", &chunk.source]);
            image.extend(&chunk.image);
            symbols.extend(chunk.symbols.iter().cloned());
        }
        files.add(manifest.output.join(format!("{name}.asm")), source);
        if game.source.org.is_some() {
            files.add(manifest.output.join(format!("{name}.bin")), image);
        }
    }
    if game.source.org.is_some() {
        let mut text =
            String::from("; Made by `tilecram build`, for a program that uses the .bin files.\n");
        text.extend(symbols.iter().map(|(name, value)| dialect.constant(name, *value, false)));
        files.add(manifest.output.join("symbols.inc"), text);
    }
    Ok(files)
}

fn shared_source(
    manifest: &Manifest,
    shared: &Shared,
    symbols: &mut Vec<(String, i32)>,
) -> anyhow::Result<String> {
    let (game, [ram, zp]) = (&manifest.game, shared.fixed_variables(manifest));
    // C has nothing to call in it.
    let flags =
        SourceFlags { c: false, asm: Some(manifest.dialect), ram, zp, ..game.source.clone() };
    let toolchain = flags.toolchain(game.target, SHARED.as_ref())?;
    let program = toolchain.complete(shared.program.source(), &[])?;
    symbols.extend(product::symbols(&manifest.shared_prefix(), &program, &shared.image));
    toolchain.print(&program, &[], &[], &mut Outputs::default())
}

fn page(manifest: &Manifest, layout: &Layout, products: &[Product], banks: &Banks) -> String {
    let (game, shared) = (&manifest.game, &layout.shared);
    let made = products.iter().flat_map(|product| &product.pieces);
    let mut sections = Vec::from_iter(made.map(|made| made.section.clone()));
    let mut banks = Vec::from_iter(banks.iter().map(|(number, chunks)| report::Bank {
        name: number.map_or("Always in memory".into(), |number| format!("Bank {number}")),
        capacity: number.map(|_| manifest.banks.size),
        contents: chunks.iter().map(|&(name, chunk)| (name.into(), chunk.bytes)).collect(),
    }));
    if shared.bytes() > 0 {
        let facts = shared.coders.iter().map(|(coder, (label, users))| {
            (label.clone(), format!("{} bytes, for {users} assets", coder.bytes))
        });
        let (name, about) = (SHARED_TITLE.into(), "stored once, outside the banks".into());
        let (bytes, facts) = (shared.image.sizes, facts.collect());
        sections.push(
            report::Asset { name, about, bytes, facts, ..Default::default() }.section(game.target),
        );
        banks[0].contents.push((SHARED_TITLE.into(), bytes));
    }
    banks.rotate_left(1);
    banks.retain(|bank| !bank.contents.is_empty());
    report::page(&game.title, game.target, &sections, &banks)
}
