//! The streams of a list's slots, unpacked. Several slots may share one, as the TIM files of an archive do.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::binary;
use crate::error::{Error, SlotError, all};
use crate::list::Item;
use crate::region::{Access, Region, check_apart};
use crate::slot::Parts;
use crate::stream::{Commands, Stored, Stream};

/// In all the streams together, since they are in memory before any is written.
const MAX_UNPACKED: usize = 1 << 29;

pub struct Entry {
    /// As in `title.png`, or `the map of title.png`.
    pub name: String,
    pub stream: Stream,
    /// Nothing if the slot's room was taken as free.
    pub stored: Option<Stored>,
    /// What it is to hold.
    pub data: Vec<u8>,
    pub room: Range<usize>,
}

/// A slot's entries, by number.
#[derive(Clone, Copy)]
pub struct Link {
    pub pixels: usize,
    pub map: Option<usize>,
}

#[derive(Default)]
pub struct Store {
    pub entries: Vec<Entry>,
    /// One for each slot.
    pub links: Vec<Link>,
    /// The entries at each offset.
    by_offset: FxHashMap<usize, Vec<usize>>,
    unpacked: usize,
}

impl Store {
    /// With `allows_blank`, a slot that states its room need not hold a stream.
    pub fn read(
        items: &[Item],
        file: &[u8],
        commands: &dyn Commands,
        allows_blank: bool,
    ) -> Result<Self, Error> {
        let (mut store, mut links) = (Self::default(), Vec::new());
        for item in items {
            links.push((item.name(), store.link(item, file, commands, allows_blank)));
            if store.unpacked > MAX_UNPACKED {
                return Err(Error::TooMuch(MAX_UNPACKED));
            }
        }
        store.links = all(links)?;
        store.check_sharing(items)?;
        Ok(store)
    }

    pub fn parts<'a>(&'a self, link: Link, file: &'a [u8]) -> Parts<'a> {
        let map = link.map.map_or(&[][..], |map| &self.entries[map].data);
        Parts { file, data: &self.entries[link.pixels].data, map }
    }

    /// The parts of the binary that the slots stand on.
    pub fn regions(&self, items: &[Item], file: &[u8]) -> Result<Vec<Region>, Error> {
        let palettes = all(items.iter().map(|item| {
            let region = |(range, is_written)| Region {
                name: format!("the palette of {}", item.name()),
                range,
                access: Access::Shared { is_written },
            };
            (
                item.name(),
                item.slot.palette_range(file).map(|found| found.map(region)).map_err(Into::into),
            )
        }))?;
        let rooms = self
            .entries
            .iter()
            .map(|it| Region::new(format!("the slot of {}", it.name), it.room.clone()));
        Ok(rooms.chain(palettes.into_iter().flatten()).collect())
    }

    fn link(
        &mut self,
        item: &Item,
        file: &[u8],
        commands: &dyn Commands,
        allows_blank: bool,
    ) -> Result<Link, SlotError> {
        let (slot, mut stream, mut map) = (&item.slot, item.slot.stream.clone(), None);
        if let Some((tile_map, layout)) = slot.map.as_ref().zip(slot.layout.tiled()) {
            let name = format!("the map of {}", item.name());
            let entry = *map.insert(self.entry(name, &tile_map.stream, file, commands)?);
            let data = &self.entries[entry].data;
            if tile_map.counts_tiles && data.len() >= tile_map.entries.end {
                stream.length =
                    slot.pixels.start + tile_map.tiles_named(data) * layout.tile_bytes();
            }
        }
        let is_unreadable = || {
            let check = |stored: Stored| slot.check(Parts { file, data: &stored.data, map: &[] });
            !stream.read(file, commands).is_ok_and(|stored| check(stored).is_ok())
        };
        let pixels = if allows_blank && slot.may_be_blank() && is_unreadable() {
            self.add(item.name(), stream, None, file)?
        } else {
            self.entry(item.name(), &stream, file, commands)?
        };
        let link = Link { pixels, map };
        slot.check(self.parts(link, file))?;
        Ok(link)
    }

    /// The entry for a stream, which is read unless an earlier slot has it.
    fn entry(
        &mut self,
        name: String,
        stream: &Stream,
        file: &[u8],
        commands: &dyn Commands,
    ) -> Result<usize, SlotError> {
        let known = self.by_offset.get(&stream.at).into_iter().flatten();
        let Some(number) = known.copied().find(|&it| self.entries[it].stream.is_like(stream))
        else {
            return self.add(name, stream.clone(), Some(stream.read(file, commands)?), file);
        };
        let entry = &mut self.entries[number];
        if stream.length > entry.data.len() && !stream.codec.has_end() {
            let stored = stream.read(file, commands)?;
            self.unpacked += stored.data.len() - entry.data.len();
            (entry.data, entry.stored) = (stored.data.clone(), Some(stored));
        }
        entry.stream.room = entry.stream.room.max(stream.room);
        entry.stream.pointers.extend(&stream.pointers);
        entry.room = room(&entry.stream, entry.stored.as_ref(), file)?;
        Ok(number)
    }

    fn add(
        &mut self,
        name: String,
        stream: Stream,
        stored: Option<Stored>,
        file: &[u8],
    ) -> Result<usize, SlotError> {
        let data =
            stored.as_ref().map_or_else(|| vec![0; stream.length], |stored| stored.data.clone());
        let room = room(&stream, stored.as_ref(), file)?;
        self.unpacked += data.len();
        self.by_offset.entry(stream.at).or_default().push(self.entries.len());
        self.entries.push(Entry { name, stream, stored, data, room });
        Ok(self.entries.len() - 1)
    }

    /// Slots that share a stream must use different bytes of it, unless they are maps of the same tiles.
    fn check_sharing(&self, items: &[Item]) -> Result<(), Error> {
        let mut uses = vec![Vec::new(); self.entries.len()];
        let mut tilesets = Vec::new();
        for (item, link) in items.iter().zip(&self.links) {
            let (slot, mut pixels) = (&item.slot, item.slot.pixels.clone());
            let region =
                |what, range| Region::new(format!("the unpacked {what} of {}", item.name()), range);
            if let Some((map, entry)) = slot.map.as_ref().zip(link.map) {
                uses[entry].push(region("map", map.entries.clone()));
                pixels.end = self.entries[link.pixels].data.len();
                if tilesets.contains(&(link.pixels, pixels.start, slot.layout)) {
                    continue;
                }
                tilesets.push((link.pixels, pixels.start, slot.layout));
            }
            uses[link.pixels].push(region("pixels", pixels));
        }
        Ok(uses.iter().try_for_each(check_apart)?)
    }
}

fn room(stream: &Stream, stored: Option<&Stored>, file: &[u8]) -> Result<Range<usize>, SlotError> {
    let bytes = stream.room.or(stored.map(|stored| stored.bytes)).unwrap_or(0);
    Ok(binary::range(file, stream.at, bytes, "the slot's room")?)
}
