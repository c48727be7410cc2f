//! `tilecram rom insert`, and `tilecram rom hook`.

mod edit;
mod free;
mod summary;

use std::cmp::Reverse;
use std::ops::Range;
use std::path::Path;

use tilecram_assets::FileSource;
use tilecram_codec::stream::Format;
use tilecram_core::Artifacts;

use self::free::{FreeSpace, Move};
use self::summary::{Placed, Row, Summary};
use crate::binary::{self, Binary};
use crate::changes::{Changes, Results};
use crate::error::{Error, Misfit, SlotError, all};
use crate::header::Mapping;
use crate::hook::{Hook, HookSettings};
use crate::list::List;
use crate::pointer::Held;
use crate::region::{Region, check_apart};
use crate::store::{Entry, Store};
use crate::stream::{Commands, Stream};

/// Puts each slot's picture into the binary at `path`, and the list's hook if it has one.
pub fn insert(
    source: &dyn FileSource,
    commands: &dyn Commands,
    path: &Path,
    List { items, space, hook }: &List,
    results: &Results,
) -> Result<Artifacts, Error> {
    let (mut changes, binary) = (Changes::new(results)?, Binary::read(source, path)?);
    let (file, mapping) =
        (&binary.bytes, binary.header.as_ref().and_then(|it| it.mapping.as_ref()));
    let mut store = Store::read(items, file, commands, true)?;
    let free = space.free.iter().map(|range| {
        binary::range(
            file,
            *range.start(),
            (range.end() - range.start()).saturating_add(1),
            "free space",
        )
    });
    let free: Vec<_> = free.collect::<Result<_, _>>()?;
    let mut regions = store.regions(items, file)?;
    regions.extend(free.iter().map(|range| Region::new("the free space".into(), range.clone())));
    let hook = hook.as_ref().map(|settings| Hook::new(settings, file)).transpose()?;
    if let Some(hook) = &hook {
        all(store
            .entries
            .iter()
            .map(|entry| (entry.name.clone(), check_tag(&entry.stream, hook))))?;
        regions.push(hook.region());
        hook.writes().for_each(|(at, bytes)| changes.write("the hook".into(), at, bytes));
    }
    check_apart(&regions)?;

    let outcomes = edit::apply(source, items, file, &mut store, &mut changes)?;
    let packed =
        all(store.entries.iter().map(|it| (it.name.clone(), pack(it, file, mapping, commands))))?;
    let placed = place(&store.entries, packed, &mut FreeSpace::new(&free, mapping), &mut changes)?;

    let (mut rows, mut warnings) = (Vec::new(), Vec::new());
    for ((item, link), outcome) in items.iter().zip(&store.links).zip(outcomes) {
        warnings
            .extend(outcome.warnings.iter().map(|warning| format!("{}: {warning}", item.name())));
        let (mut pixels, map) =
            (placed[link.pixels].clone(), link.map.map(|map| placed[map].clone()));
        pixels.changed |= outcome.has_new_palette;
        rows.push(Row { picture: item.name(), pixels, tiles: outcome.tiles, map });
    }
    let moved = store.entries.iter().zip(&placed).filter(|(_, placed)| placed.moved_from.is_some());
    warnings.extend(
        moved.filter_map(|(it, to)| binary::not_padding(file, to.at..to.at + to.bytes, &it.name)),
    );
    warnings.extend(hook.iter().filter_map(|hook| hook.warning(file)));
    let summary = Summary { slots: rows, hook: hook.map(|hook| hook.summary()) };
    Ok(Artifacts::new(changes.apply(source, path, binary)?, &summary, warnings))
}

/// Hooks the routine in the binary at `path`, and writes the hook's source to any `listing`.
pub fn hook(
    source: &dyn FileSource,
    path: &Path,
    settings: &HookSettings,
    results: &Results,
    listing: Option<&Path>,
) -> Result<Artifacts, Error> {
    let (mut changes, binary) = (Changes::new(results)?, Binary::read(source, path)?);
    let hook = Hook::new(settings, &binary.bytes)?;
    hook.writes().for_each(|(at, bytes)| changes.write("the hook".into(), at, bytes));
    let warnings = Vec::from_iter(hook.warning(&binary.bytes));
    let mut files = changes.apply(source, path, binary)?;
    listing.into_iter().for_each(|path| files.add(path, hook.listing.as_str()));
    Ok(Artifacts::new(files, &hook.summary(), warnings))
}

fn check_tag(stream: &Stream, hook: &Hook) -> Result<(), SlotError> {
    match &stream.hook {
        Some((tag, known)) if *tag != hook.tag || known.format != Some(Format::Lzo1x) => {
            Err(SlotError::OtherHook)
        }
        _ => Ok(()),
    }
}

struct Packed {
    /// Nothing if the old stream will do.
    stream: Option<Vec<u8>>,
    pointers: Vec<Held>,
}

fn pack(
    entry: &Entry,
    file: &[u8],
    mapping: Option<&Mapping>,
    commands: &dyn Commands,
) -> Result<Packed, SlotError> {
    let Entry { stream, stored, data, room, .. } = entry;
    let pointers = stream.pointers.iter().map(|pointer| pointer.read(file, mapping, stream.at));
    let pointers = pointers.collect::<Result<_, _>>()?;
    let is_as_wanted = stored.as_ref().is_some_and(|old| {
        old.data == *data && old.tagged == stream.hook.is_some() && old.bytes <= room.len()
    });
    let stream = Stream { length: data.len(), ..stream.clone() };
    Ok(Packed {
        stream: (!is_as_wanted).then(|| stream.pack(data, commands)).transpose()?,
        pointers,
    })
}

/// Leaves each stream in its room, or moves it. The longest choose first.
fn place(
    entries: &[Entry],
    packed: Vec<Packed>,
    free: &mut FreeSpace,
    changes: &mut Changes,
) -> Result<Vec<Placed>, Error> {
    let mut order = Vec::from_iter(entries.iter().zip(packed).enumerate());
    order.sort_by_key(|(_, (_, packed))| Reverse(packed.stream.as_ref().map(Vec::len)));
    let results = order
        .into_iter()
        .map(|(number, (entry, packed))| (number, place_one(entry, packed, free, changes)));
    let mut results = Vec::from_iter(results);
    results.sort_by_key(|&(number, _)| number);
    all(results.into_iter().map(|(number, result)| (entries[number].name.clone(), result)))
}

fn place_one(
    entry: &Entry,
    packed: Packed,
    free: &mut FreeSpace,
    changes: &mut Changes,
) -> Result<Placed, SlotError> {
    let (Entry { name, stream, stored, data, room: Range { start, end } }, codec) =
        (entry, entry.stream.new_codec());
    let mut placed = Placed {
        at: *start,
        bytes: packed
            .stream
            .as_ref()
            .map(Vec::len)
            .or(stored.as_ref().map(|old| old.bytes))
            .unwrap_or(0),
        room: end - start,
        codec: codec.to_string(),
        changed: packed.stream.is_some(),
        moved_from: None,
        pointers: Vec::new(),
    };
    let Some(bytes) = packed.stream else { return Ok(placed) };
    if placed.bytes > placed.room {
        let Placed { bytes, room, .. } = placed;
        let Move { to, mut writes } =
            free.take(*start, bytes, &packed.pointers).map_err(|obstacle| {
                let (fitting, is_tagged) = (stream.fitting(data, room), stream.hook.is_some());
                SlotError::Misfit(
                    Misfit { bytes, room, codec, obstacle, fitting, is_tagged }.into(),
                )
            })?;
        // Slots that share the stream may each name the same pointer, and pointers may share a bank's number.
        writes.sort_unstable();
        writes.dedup();
        writes
            .into_iter()
            .for_each(|(at, byte)| changes.write(format!("a pointer to {name}"), at, vec![byte]));
        (placed.at, placed.moved_from) = (to, Some(*start));
        placed.pointers = stream.pointers.iter().map(ToString::to_string).collect();
        placed.pointers.dedup();
    }
    changes.write(format!("the stream of {name}"), placed.at, bytes);
    Ok(placed)
}
