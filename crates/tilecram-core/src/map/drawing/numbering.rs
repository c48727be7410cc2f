//! Gives each kind of cell its number: the id that the editor shows, where that is free.

use std::collections::{BTreeMap, BTreeSet};

use tilecram_assets::level::Tile;

use super::Error;
use super::inventory::Cell;
use crate::draw::MAX_KINDS;
use crate::map::CellOptions;

#[derive(Clone, Debug, Default)]
pub struct Numbering {
    /// What each number shows.
    pub kinds: BTreeMap<u16, Cell>,
    pub numbers: BTreeMap<Cell, u16>,
    /// Kinds that no screen shows, and that nobody asked for.
    pub unused: usize,
    /// A tile would keep its number if no screen showed it.
    pub keeps_unused: bool,
    /// Numbers are below this, unless there are too many to be bytes.
    pub limit: usize,
}

impl Numbering {
    /// The first sheet has `count` tiles. `with_unused` gives them all their ids, as far as there is room.
    pub fn new(
        used: &BTreeSet<Cell>,
        count: usize,
        options: &CellOptions,
        with_unused: bool,
    ) -> Result<Self, Error> {
        let plain = |id: u16| Some(Tile { tileset: Some(0), ..Tile::bare(id) });
        let is_kept = |id: u16| {
            u8::try_from(id).is_ok_and(|id| options.keep.iter().any(|range| range.contains(&id)))
        };
        let keeps_id = |id: u16| !options.renumber || is_kept(id);
        let exists = |id: u16| usize::from(id) < count;
        let asked = (0..256).filter(|&id| exists(id) && is_kept(id)).map(plain);
        let mut cells = BTreeSet::from_iter(used.iter().copied().chain(asked));

        let mut numbering = Self { keeps_unused: with_unused, ..Self::default() };
        if let Some(empty) = options.empty.map(u16::from).filter(|_| cells.remove(&None)) {
            let shown = plain(empty).filter(|_| exists(empty) && keeps_id(empty));
            numbering.add(empty, shown);
            numbering.numbers.insert(None, empty);
            cells.remove(&shown);
        }
        let needed = cells.len() + numbering.kinds.len();
        if needed > MAX_KINDS {
            return Err(Error::TooManyKinds(needed));
        }
        numbering.limit = if needed <= 256 { 256 } else { MAX_KINDS };
        let all = 0..numbering.limit as u16;
        let own_id = |cell: &Cell| {
            let id = u16::try_from(cell.as_ref()?.id).ok();
            id.filter(|&id| *cell == plain(id) && all.contains(&id) && keeps_id(id))
        };
        let mut others = Vec::new();
        for cell in cells {
            match own_id(&cell).filter(|id| !numbering.kinds.contains_key(id)) {
                Some(id) => numbering.add(id, cell),
                None => others.push(cell),
            }
        }
        // The ids of unused tiles go last, and the highest of those first.
        let is_spare = |id: u16| is_kept(id) || (with_unused && exists(id) && keeps_id(id));
        let free = all.clone().filter(|id| !numbering.kinds.contains_key(id));
        let (spare, free): (Vec<_>, Vec<_>) = free.partition(|&id| is_spare(id));
        let mut free = free.into_iter().chain(spare.into_iter().rev());
        others
            .into_iter()
            .zip(free.by_ref())
            .for_each(|(cell, number)| numbering.add(number, cell));
        for id in free.filter(|&id| exists(id) && is_spare(id)) {
            numbering.add(id, plain(id));
            numbering.unused += 1;
        }
        Ok(numbering)
    }

    /// Gives a cell one more number, the lowest that is free.
    pub fn add_variant(&mut self, cell: Cell) -> u16 {
        let number = (0..).find(|number| !self.kinds.contains_key(number)).unwrap_or(u16::MAX);
        self.kinds.insert(number, cell);
        number
    }

    /// What is drawn for a cell, which `--empty` may make another tile.
    pub fn shown(&self, cell: Cell) -> Cell {
        self.kinds[&self.numbers[&cell]]
    }

    /// One more than the highest number.
    pub fn count(&self) -> usize {
        self.kinds.keys().next_back().map_or(0, |&last| usize::from(last) + 1)
    }

    fn add(&mut self, number: u16, cell: Cell) {
        self.kinds.insert(number, cell);
        self.numbers.insert(cell, number);
    }
}
