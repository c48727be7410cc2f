//! What a loader puts in video memory.

use std::collections::BTreeMap;
use std::ops::Range;

use tilecram_assets::Grid;
use tilecram_codec::stripes::Rows;
use tilecram_codec::tiles::Planes;
use tilecram_gfx::{Component, Components, Conversion};
use tilecram_target::Chip;
use tilecram_target::video::background::{COLOURS, THIRD};
use tilecram_target::video::{Background, VideoMemory};

/// The bytes of the Spectrum's screen that are pixels.
pub const SPECTRUM_PIXELS: usize = 0x1800;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Contents {
    /// Any tiles come first.
    pub parts: Vec<Part>,
    /// Palettes, each with its offset among the machine's.
    pub colours: Vec<(usize, Vec<u8>)>,
    /// The first part is a Spectrum's screen, with each tile's eight lines together. That packs better, and the loader
    /// then moves each to its place.
    pub is_in_tiles: bool,
}

/// Bytes that are packed together.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Part {
    pub name: String,
    /// It is written at each of these.
    pub addresses: Vec<usize>,
    /// Bytes from one place to the next.
    pub step: usize,
    /// One that is None is left alone.
    pub places: Vec<Option<u8>>,
    /// If the places that are written are a rectangle.
    pub rows: Option<Rows>,
    /// If they are tiles.
    pub planes: Option<Planes>,
    /// It has eight bytes for each cell of a whole screen.
    pub is_screen: bool,
}

impl Part {
    pub fn new(name: &str, address: usize, bytes: &[u8]) -> Self {
        let places = bytes.iter().copied().map(Some).collect();
        Self {
            name: name.into(),
            addresses: vec![address],
            step: 1,
            places,
            rows: None,
            planes: None,
            is_screen: false,
        }
    }

    /// From bytes by their addresses, which are multiples of `step` apart.
    pub fn scattered(name: &str, bytes: &BTreeMap<usize, u8>, step: usize) -> Self {
        let [first, last] = [bytes.keys().next(), bytes.keys().next_back()]
            .map(|it| *it.expect("a picture has pixels"));
        let places = (first..=last).step_by(step).map(|at| bytes.get(&at).copied()).collect();
        Self { step, places, ..Self::new(name, first, &[]) }
    }

    /// A rectangle of a table whose rows are `pitch` bytes apart.
    pub fn table(name: &str, address: usize, (step, pitch): (usize, usize), bytes: &Grid) -> Self {
        let placed = |(x, y)| (address + y * pitch + x * step, bytes[(x, y)]);
        let rows = Rows { pitch, left: address % pitch / step * step, width: bytes.width() * step };
        let part = Self::scattered(name, &bytes.size().positions().map(placed).collect(), step);
        Self { rows: (rows.width < pitch).then_some(rows), ..part }
    }

    /// Its bytes, if they lie together.
    pub fn block(&self) -> Option<Vec<u8>> {
        self.places.iter().copied().collect::<Option<_>>().filter(|_| self.step == 1)
    }

    /// With its gaps written too, each as the byte before it.
    pub fn filled(mut self) -> Self {
        for at in 1..self.places.len() {
            self.places[at] = self.places[at].or(self.places[at - 1]);
        }
        Self { rows: None, ..self }
    }
}

impl Contents {
    /// A conversion's palettes and, where the chip holds them, its tiles. A TMS9918 gets them in these thirds.
    pub fn of_tiles(
        conversion: &Conversion,
        components: &Components,
        background: &Background,
        thirds: Range<usize>,
    ) -> Self {
        let (chip, description) = (background.chip, &conversion.description);
        let (first, size) = (description.base_tile, background.layout.tile_bytes());
        let mut parts = Vec::new();
        if chip == Chip::Tms9918 {
            // With more tiles than that, each third has its own.
            let thirds = if conversion.tile_count() > 256 { 0..1 } else { thirds };
            let table = |name, address: usize, component| Part {
                addresses: thirds.clone().map(|third| address + third * THIRD).collect(),
                ..Part::new(name, address, components.get(component))
            };
            parts.push(table("tiles", background.tile(first), Component::Tiles));
            parts.push(table("tile_colours", background.tile_colours(first), Component::Attr));
        } else if chip.holds_tiles() {
            let tiles = components.get(Component::Tiles).chunks(size).zip(first..);
            let tiles =
                Vec::from_iter(tiles.map(|(bytes, number)| (background.tile(number), bytes)));
            for (index, run) in tiles.chunk_by(|a, b| a.0 + size == b.0).enumerate() {
                let name = if index == 0 { "tiles".into() } else { format!("tiles_{}", index + 1) };
                let bytes = Vec::from_iter(run.iter().flat_map(|tile| tile.1).copied());
                parts.push(Part::new(&name, run[0].0, &bytes));
            }
        }
        let bits = background.layout.bits;
        let planes =
            if chip == Chip::Nes { Planes::Separate(bits) } else { Planes::Interleaved(bits) };
        let are_tiles = |part: &&mut Part| part.name.starts_with("tiles");
        parts.iter_mut().filter(are_tiles).for_each(|part| part.planes = Some(planes));

        let (format, palettes) = (&conversion.format, components.get(Component::Pal));
        let offset = description.base_palette * format.colours.palette_bytes(format.palette_size());
        let mut colours =
            Vec::from_iter((!palettes.is_empty()).then(|| (offset, palettes.to_vec())));
        // Every palette shows the first one's first colour.
        colours.extend((format.backdrop && offset > 0).then(|| (0, palettes[..1].to_vec())));
        Self { parts, colours, is_in_tiles: false }
    }

    /// Unpacked.
    pub fn bytes(&self) -> usize {
        let parts = self.parts.iter().map(|part| part.places.iter().flatten().count());
        parts.chain(self.colours.iter().map(|(_, bytes)| bytes.len())).sum()
    }

    /// Does what its loader must.
    pub fn load_into(&self, memory: &mut VideoMemory) {
        for (offset, bytes) in &self.colours {
            memory.load(COLOURS + offset, bytes);
        }
        for (index, part) in self.parts.iter().enumerate() {
            let is_moved = |place: usize| self.is_in_tiles && index == 0 && place < SPECTRUM_PIXELS;
            for (place, byte) in part.places.iter().enumerate() {
                let offset =
                    if is_moved(place) { spectrum_place(place) } else { place * part.step };
                for address in &part.addresses {
                    memory.load(address + offset, byte.as_slice());
                }
            }
        }
    }
}

/// Where the Spectrum's screen has a byte of a screen that is stored tile by tile.
pub fn spectrum_place(stored: usize) -> usize {
    stored & !0x7FF | (stored & 7) << 8 | stored >> 3 & 0xFF
}
