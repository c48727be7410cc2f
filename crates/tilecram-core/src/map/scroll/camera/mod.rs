//! A camera that moves in pixels, for the consoles that scroll in hardware.
//!
//! The *window* is the tiles that the display may show some of: one more each way than fits. It lies in the name table
//! where its place in the level says, wrapped. A move of up to eight pixels brings in at most one row and one column.

mod prove;

use serde::Serialize;
use tilecram_asm::{Cpu, Module};
use tilecram_assets::Size;
use tilecram_codec::{View, templates};
use tilecram_target::video::{Background, Video};
use tilecram_target::{Chip, Convention, Place, Port, Target};

use crate::draw::{Error, Palettes, Tileset};
use crate::source::{CType, Function};

/// In tiles. Each strip of a cell takes a pointer in zero page.
const MOST_CELL_SIDE: usize = 4;
/// Its position is a word, and the NES counts the tiles of a row and a column in a byte.
const MOST_PIXELS: usize = 0xFFFF;
const MOST_TILES: usize = 255;

/// How a chip scrolls.
#[derive(Clone, Copy, Debug)]
struct Display {
    /// What is kept right, and where that is on the screen.
    pixels: Size,
    margin: (usize, usize),
    /// The tiles that the name tables wrap at.
    ring: Size,
    /// The CPU's cycles from the start of VBlank to its end, at 60 Hz.
    vblank: u64,
}

#[derive(Clone, Debug)]
pub struct Camera {
    /// It needs the decoder and the tileset's library.
    pub module: Module,
    pub cost: Cost,
    display: Display,
    view: View,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Cost {
    pub bytes: usize,
    /// With zero page.
    pub ram: usize,
    /// Besides the decoder's.
    #[serde(skip)]
    pub stack: usize,
    /// The most that `camera` takes, besides a step, a row and a column.
    pub cycles: u64,
    /// The most that `camera_vblank` takes, and how long VBlank is.
    pub vblank_cycles: u64,
    pub vblank_length: u64,
}

#[derive(Serialize)]
struct Parameters {
    chip: Chip,
    port: Option<Port>,
    palettes: Palettes,
    map: usize,
    changes: usize,
    /// Each of these is along x and along y.
    pixels: [usize; 2],
    margin: [usize; 2],
    /// In the window.
    tiles: [usize; 2],
    ring: [usize; 2],
    view: [usize; 2],
    /// In tiles, and as a power of two.
    cell: [usize; 2],
    shift: [u32; 2],
}

impl Display {
    fn of(video: &Video) -> Option<Self> {
        let (Size { width, height }, (left, top)) = (video.screen, video.corner);
        let (pixels, margin, ring, vblank) = match video.chip {
            // Two name tables side by side leave no rows to spare, so the seam lies in the lines that a television hides.
            Chip::Nes => ((256, 224), (0, 8), (64, 30), 2273),
            Chip::Gb | Chip::Gbc => ((160, 144), (0, 0), (32, 32), 1140),
            // With no column to spare, the seam lies under the one that the chip can blank.
            Chip::Sms => ((width.min(248), height), (8 * left.max(1), 8 * top), (32, 28), 15_960),
            _ => return None,
        };
        let size = |(width, height)| Size::new(width, height);
        Some(Self { pixels: size(pixels), margin, ring: size(ring), vblank })
    }

    fn window(self) -> Size {
        Size::new(self.pixels.width / 8 + 1, self.pixels.height / 8 + 1)
    }
}

impl Camera {
    pub fn suits(target: Target) -> bool {
        Display::of(&target.video).is_some()
    }

    /// On a machine that it [`suits`](Self::suits). The inner error says why these levels can have none.
    pub fn new(
        tileset: &Tileset,
        view: View,
        levels: &[Size],
    ) -> Result<Result<Self, String>, Error> {
        let (position, cell) = (tileset.position, tileset.cell);
        let Background { chip, target, map, .. } = position.background;
        let display = Display::of(&target.video).expect("the chip scrolls");
        if let Some(obstacle) = obstacle(tileset, display, view.size, levels) {
            return Ok(Err(obstacle));
        }
        let pair = |size: Size| [size.width, size.height];
        let parameters = Parameters {
            chip,
            port: target.video.port,
            palettes: Palettes::new(&position, cell),
            map,
            changes: view.changes,
            pixels: pair(display.pixels),
            margin: display.margin.into(),
            tiles: pair(display.window()),
            ring: pair(display.ring),
            view: pair(view.size),
            cell: pair(cell),
            shift: pair(cell).map(usize::ilog2),
        };
        let text = templates!(shared).render_after(
            include_str!("contract.asm"),
            position.cpu,
            &parameters,
        )?;
        let mut camera = Self {
            module: Module::parse(position.cpu, &text)?,
            cost: Cost::default(),
            display,
            view,
        };
        camera.cost = camera.measure(tileset)?;
        camera
            .module
            .constant("CAMERA_VBLANK_CYCLES", camera.cost.vblank_cycles as i32)
            .remark("the most that it takes");
        Ok(Ok(camera))
    }

    pub fn functions(&self, cpu: Cpu) -> Vec<Function> {
        let mut functions = vec![
            Function::word("camera_x", "The level's pixel at the left of what is shown."),
            Function::word("camera_y", "The level's pixel at the top of what is shown."),
            Function::new("camera_draw", "Draws all that the camera shows, with the display off."),
            Function::new(
                "camera",
                "Prepares what comes into view, after a move of at most 8 pixels each way.",
            ),
            Function::new("camera_vblank", "Writes that and sets the scroll, in VBlank."),
        ];
        if self.view.changes > 0 {
            let about = "Has a row of the view drawn again and returns 1, or returns 0 if it is busy with another.";
            let refresh =
                Function::new("camera_refresh", about).number("row", &Convention::unnumbered(cpu));
            functions.push(refresh.returns(CType::U8, Place::Registers("a")));
        }
        functions
    }
}

fn obstacle(tileset: &Tileset, display: Display, view: Size, levels: &[Size]) -> Option<String> {
    let (position, cell, window) = (tileset.position, tileset.cell, display.window());
    let Background { target, layout, map, .. } = position.background;
    let usual = Background::new(target, layout, None, None).map_or(map, |usual| usual.map);
    // The window may start at any tile of a cell.
    let least =
        Size::new((window.width - 2) / cell.width + 2, (window.height - 2) / cell.height + 2);
    let (tiles, longest) = (tileset.in_tiles(view), |size: Size| size.width.max(size.height));
    if ![cell.width, cell.height]
        .iter()
        .all(|&side| side.is_power_of_two() && side <= MOST_CELL_SIDE)
    {
        Some("its cells must have 8, 16 or 32 pixels on each side".into())
    } else if position.corner != target.video.corner || map != usual {
        Some("it takes the whole of the usual name table; leave out --at and --map-at".into())
    } else if view.width < least.width || view.height < least.height {
        Some(format!("a view of {view} does not cover the display; use --scroll {least}"))
    } else if tiles.width + tiles.height > MOST_TILES {
        Some(format!("a view of {view} is far larger than the display; use --scroll {least}"))
    } else if levels.iter().any(|&level| 8 * longest(tileset.in_tiles(level)) > MOST_PIXELS) {
        Some(format!("a level is over {MOST_PIXELS} pixels long"))
    } else {
        None
    }
}
