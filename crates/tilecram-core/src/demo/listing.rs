//! Puts the viewer, a machine's driver and the views together, and assembles them.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Write;

use serde::Serialize;
use tilecram_asm::{Module, Program, Space, byte_lines};
use tilecram_codec::Access;
use tilecram_codec::templates;
use tilecram_gfx::{Code, Component, Mode};
use tilecram_target::Chip;

use super::loads::{self, Load, Source};
use super::video::Video;
use super::views::View;
use super::{Demo, Error, keys};
use tilecram_target::Container;

const VIEW_BYTES: usize = 12;
const LOAD_BYTES: usize = 11;
pub const MSX_BLACK: Code = 1;

/// How the tiles get out of their stream.
pub struct Unpacking {
    pub decoder: Module,
    pub access: Access,
}

/// What the viewer needs to show screens of cells.
#[derive(Serialize)]
pub struct Drawing {
    #[serde(skip)]
    pub decoder: Module,
    pub access: Access,
    /// Screens' numbers take two bytes.
    pub wide: bool,
    /// So do the cells that the decoder writes, and those that `put` takes.
    pub wide_cells: bool,
    pub wide_kinds: bool,
    /// Each view is a whole screen, which `draw` shows.
    pub draws: bool,
    /// The most bytes of cells that a view keeps.
    pub buffer: usize,
}

#[derive(Serialize)]
struct Parameters {
    chip: Chip,
    drawing: Option<Drawing>,
    /// The bytes that the tiles' decoder writes to memory, before the setup.
    unpacked: usize,
    /// Or where it writes them in video RAM, after the setup.
    unpacked_at: Vec<usize>,
    /// `draw` shows the only view, and `split` is to be called for it.
    picture: bool,
    split: bool,
    sprites: bool,
    tall: bool,
    backdrop: Code,
    cpc_mode: u32,
    pens: Vec<Code>,
}

pub struct Listing<'a> {
    pub drawing: Option<Drawing>,
    pub unpacking: Option<Unpacking>,
    /// The routines of `gfx --draw`, and whether `split` is among them.
    pub picture: Option<(Module, bool)>,
    /// The colour behind everything on the MSX, which has no palette to say it in.
    pub backdrop: Code,
    video: Video<'a>,
    container: &'static Container,
    data: String,
    /// The label of each piece of data, by its text.
    items: HashMap<String, String>,
    components: BTreeMap<Component, String>,
    views: usize,
    /// Enough of the size so far to refuse a huge demo early.
    bytes: usize,
}

impl<'a> Listing<'a> {
    pub fn new(video: Video<'a>) -> Result<Self, Error> {
        let container = super::container(video.conversion.format.target)?;
        let (data, items, components) = (String::from(".data\n"), HashMap::new(), BTreeMap::new());
        Ok(Self {
            drawing: None,
            unpacking: None,
            picture: None,
            backdrop: MSX_BLACK,
            video,
            container,
            data,
            items,
            components,
            views: 0,
            bytes: 0,
        })
    }

    /// The label of some data, which is stored only once.
    pub fn item(&mut self, text: String) -> String {
        let label = format!("item{}", self.items.len());
        let store = |text: &String| {
            let _ = write!(self.data, "{label}:\n{text}");
            label
        };
        self.items.entry(text).or_insert_with_key(store).clone()
    }

    /// Adds the next view, whose record ends with `rest`.
    pub fn view(&mut self, view: &View, loads: Vec<Load>, rest: &str) -> Result<(), Error> {
        let links = view.links.map(|link| link.map_or("0".into(), |view| format!("view{view}")));
        let loads = self.loads(loads);
        let _ =
            write!(self.data, "view{}: .word {}, {loads}\n{rest}", self.views, links.join(", "));
        self.views += 1;
        self.bytes += VIEW_BYTES;
        Ok(self.container.check_size(self.bytes)?)
    }

    pub fn finish(mut self, mut setup: Vec<Load>) -> Result<Demo, Error> {
        let through_port =
            self.unpacking.as_ref().map(|unpacking| unpacking.access.port().is_some());
        let is_unpacked = |load: &mut Load| {
            through_port == Some(true) && load.source == Source::Component(Component::Tiles)
        };
        let unpacked_at = setup.extract_if(.., is_unpacked).flat_map(Load::addresses).collect();
        let setup = self.loads(setup);
        self.container.check_size(self.bytes)?;
        let Self { drawing, unpacking, picture, backdrop, video, container, data, .. } = self;
        let format = &video.conversion.format;
        let parameters = Parameters {
            chip: format.chip,
            drawing,
            unpacked: if through_port == Some(false) {
                video.files.get(Component::Tiles).len()
            } else {
                0
            },
            unpacked_at,
            picture: picture.is_some(),
            split: matches!(picture, Some((_, true))),
            sprites: format.mode.is_sprites(),
            tall: matches!(format.mode, Mode::TallSprites | Mode::LargeSprites),
            backdrop,
            cpc_mode: 2_u32.saturating_sub(format.layout.bits.ilog2()),
            pens: video.palettes(1),
        };
        let cpu = format.target.processor().map_err(|_| Error::NoDemo)?.cpu;
        let viewer = templates!("viewer/").for_cpu(cpu);
        let mut module = Module::default();
        for template in [container.driver, viewer, include_str!("viewer/view.asm")] {
            module.append(&Module::render(cpu, template, &parameters)?);
        }
        module.append(&keys::module(cpu)?);
        if let Some(drawing) = &parameters.drawing {
            module.append(&drawing.decoder.scoped("map"));
        }
        if parameters.unpacked > 0 {
            module.variable("unpacked", Space::Ram, parameters.unpacked);
        }
        if let Some(art) = unpacking.map(|it| it.decoder).or(picture.map(|(module, _)| module)) {
            module.append(&art.scoped("art"));
        }
        module.append(&Module::parse(cpu, include_str!("viewer/load.asm"))?);
        module.alias("setup", &setup).append(&Module::parse(cpu, &data)?);
        let bytes = container.file(&Program::new(cpu, &module)?)?;
        Ok(Demo::new(bytes, container.ending))
    }

    /// The label of a list of loads.
    fn loads(&mut self, loads: Vec<Load>) -> String {
        let (loads, mut text) = (loads::joined(loads), String::new());
        for Load { address, source, offset, length, times, steps } in &loads {
            let (source, (address_step, source_step)) = (self.source(source), steps);
            let _ = writeln!(
                text,
                ".word {length}, {address}, {source}+{offset}, {address_step}, {source_step}"
            );
            let _ = writeln!(text, ".byte {}", times % 256);
        }
        text += ".word 0\n";
        self.bytes += if self.items.contains_key(&text) { 0 } else { loads.len() * LOAD_BYTES };
        self.item(text)
    }

    fn source(&mut self, source: &Source) -> String {
        let bytes = source.bytes(self.video.files);
        let Source::Component(component) = source else { return self.item(byte_lines(bytes)) };
        if *component == Component::Tiles && self.unpacking.is_some() {
            return "unpacked".into();
        }
        if !self.components.contains_key(component) {
            self.bytes += bytes.len();
            let label = self.item(byte_lines(bytes));
            self.components.insert(*component, label);
        }
        self.components[component].clone()
    }
}
