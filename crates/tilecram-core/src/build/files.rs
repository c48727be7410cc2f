//! Puts a build's files together.

use std::collections::BTreeMap;

use super::layout::Layout;
use super::link::{self, Chunk, Linked};
use super::lock::Lock;
use super::project::{Project, SHARED};
use super::shared::{Shared, Stored};
use crate::artifacts::Outputs;
use crate::report;
use crate::source::{self, SourceOptions};

/// How each bank's source starts.
pub const BANK_OPENING: &str = "; Made by `tilecram build`: bank";
/// The page's name in the output folder.
pub const REPORT: &str = "report.html";
const SHARED_TITLE: &str = "Shared decoders";

/// What is in each bank, with its asset's name. `None` is what follows the shared file.
pub type Banks<'a> = BTreeMap<Option<u16>, Vec<(&'a str, &'a Chunk)>>;

pub fn banks<'a>(layout: &'a Layout, linked: &'a [Linked]) -> Banks<'a> {
    let mut banks = Banks::from([(None, Vec::new())]);
    for (placed, linked) in layout.assets.iter().zip(linked) {
        for (piece, made) in placed.pieces.iter().zip(&linked.pieces) {
            for chunk in &made.chunks {
                banks.entry(chunk.bank).or_default().push((&piece.name, chunk));
            }
        }
    }
    banks
}

pub fn all(
    project: &Project,
    layout: &Layout,
    linked: &[Linked],
) -> Result<Outputs, source::Error> {
    let (mut lock, mut files, banks) = (Lock::default(), Outputs::default(), banks(layout, linked));
    for (asset, placed) in project.assets.iter().zip(&layout.assets) {
        lock.insert(&asset.name, placed.saved(asset));
    }
    files.add(&project.lock, lock.text());
    files.append(code(project, layout, linked, &banks)?);
    for (name, bytes) in linked.iter().flat_map(|linked| &linked.files) {
        files.add(project.output.join(name), bytes.as_slice());
    }
    files.add(project.output.join(REPORT), page(project, layout, linked, &banks));
    Ok(files)
}

/// The sources and, if there are addresses, the images and their symbols.
fn code(
    project: &Project,
    layout: &Layout,
    linked: &[Linked],
    banks: &Banks,
) -> Result<Outputs, source::Error> {
    let (dialect, shared) = (project.toolchain.dialect(), &layout.shared);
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
                shared_source(project, shared, linked, &mut symbols)?,
                shared.image.bytes.clone(),
            ),
        };
        for (_, chunk) in chunks {
            source.extend(["\n", &chunk.source]);
            image.extend(&chunk.image);
            symbols.extend(chunk.symbols.iter().cloned());
        }
        files.add(project.output.join(format!("{name}.asm")), source);
        if project.source.org.is_some() {
            files.add(project.output.join(format!("{name}.bin")), image);
        }
    }
    if project.source.org.is_some() {
        let mut text =
            String::from("; Made by `tilecram build`, for a program that uses the .bin files.\n");
        text.extend(symbols.iter().map(|(name, value)| dialect.constant(name, *value, false)));
        files.add(project.output.join("symbols.inc"), text);
    }
    Ok(files)
}

fn shared_source(
    project: &Project,
    shared: &Shared,
    linked: &[Linked],
    symbols: &mut Vec<(String, i32)>,
) -> Result<String, source::Error> {
    let ([ram, zp], asm) = (shared.fixed_variables(project), Some(project.toolchain.dialect()));
    // C has nothing to call in it.
    let [ram_symbol, zp_symbol] = project.toolchain.bases();
    let options =
        SourceOptions { c: false, asm, ram, zp, ram_symbol, zp_symbol, ..project.source.clone() };
    let toolchain = options
        .toolchain(project.target, SHARED.as_ref())
        .expect("the project checked its options");
    let program = toolchain.complete(&shared.module, &[])?;
    symbols.extend(link::symbols(&project.shared_prefix(), &program, &shared.image));
    let aliases = linked.iter().flat_map(|linked| &linked.pieces).flat_map(|piece| &piece.aliases);
    let prefix = project.shared_prefix().len() + 1;
    let aliases = aliases.map(|(alias, symbol)| (alias.clone(), symbol[prefix..].into())).collect();
    Ok(toolchain.with_aliases(aliases).print(&program, &[], &[], &mut Outputs::default())?.source)
}

fn page(project: &Project, layout: &Layout, linked: &[Linked], banks: &Banks) -> String {
    let shared = &layout.shared;
    let made = linked.iter().flat_map(|linked| &linked.pieces);
    let mut sections = Vec::from_iter(made.map(|made| made.section.clone()));
    let mut banks = Vec::from_iter(banks.iter().map(|(number, chunks)| report::Bank {
        name: number.map_or("Always in memory".into(), |number| format!("Bank {number}")),
        capacity: number.map(|_| project.bank_size()),
        contents: chunks.iter().map(|&(name, chunk)| (name.into(), chunk.bytes)).collect(),
    }));
    if shared.bytes() > 0 {
        let facts = shared.contents().map(|Stored { label, bytes, users }| {
            (label.clone(), format!("{bytes} bytes, for {users} assets"))
        });
        let (name, about) = (SHARED_TITLE.into(), "stored once, outside the banks".into());
        let (bytes, facts) = (shared.image.sizes, facts.collect());
        sections.push(
            report::Asset { name, about, bytes, facts, ..Default::default() }
                .section(project.target),
        );
        banks[0].contents.push((SHARED_TITLE.into(), bytes));
    }
    banks.rotate_left(1);
    banks.retain(|bank| !bank.contents.is_empty());
    report::page(&project.title, project.target, &sections, &banks)
}
