//! Describes a scene to the report.

use tilecram_asm::Sizes;
use tilecram_scene::{BANK_BYTES, BANK_SLOTS, Part, SCREEN, Snapshot};

use super::Compiled;
use crate::report::{self, Asset, Bank, Figure, Load, Stay};

impl Compiled {
    /// `written` is the size of the player, and of the stream unless that is in banks.
    pub fn report(&self, name: &str, written: Sizes) -> Asset {
        let (scene, player) = (&self.scene, &self.player);
        let stay = |tile: &tilecram_scene::TileLoad| Stay {
            slot: tile.slot,
            loaded: tile.loaded,
            needed: tile.needed.clone(),
        };
        let load = |&used: &u32| Load { used: used.into(), available: scene.cycles_allowed.into() };
        Asset {
            name: name.into(),
            about: format!("a scene of {:.1} seconds", scene.frames() as f64 / 59.73),
            bytes: self.with_banks(written),
            breakdown: self.breakdown(written),
            banks: self.banks(written),
            facts: vec![
                (scene.exact_frames().to_string(), format!("of {} frames exact", scene.frames())),
                ((player.ram() + player.zp()).to_string(), "bytes of RAM".into()),
            ],
            figures: scene.snapshots.iter().flat_map(figures).collect(),
            scene: Some(report::Scene {
                video_banks: scene.video_banks,
                bank_slots: BANK_SLOTS,
                stays: scene.tile_loads.iter().map(stay).collect(),
                frames: scene.cycles.iter().map(load).collect(),
            }),
            ..Asset::default()
        }
    }

    /// The largest part first.
    fn breakdown(&self, written: Sizes) -> Vec<(String, usize)> {
        let name = |part| match part {
            Part::Tiles => "Tiles",
            Part::TilesByDma => "Tiles for DMA, which are not packed",
            Part::Cells => "Map cells and attributes",
            Part::Sprites => "Sprite positions",
            Part::Colours => "Palettes",
            Part::Registers => "Scrolling, the window and other registers",
            Part::Framing => "Frame markers and cues",
        };
        let stream = &self.scene.breakdown;
        let player = self.with_banks(written).total() - stream.values().sum::<usize>();
        let parts = stream
            .iter()
            .map(|(&part, &bytes)| (name(part), bytes))
            .chain([("The player", player)]);
        let mut parts = Vec::from_iter(parts.filter(|it| it.1 > 0).map(|it| (it.0.into(), it.1)));
        parts.sort_by_key(|&(_, bytes)| std::cmp::Reverse(bytes));
        parts
    }

    /// None, if the stream follows the player.
    fn banks(&self, written: Sizes) -> Vec<Bank> {
        let (banks, tile_banks) = (&self.scene.banks, self.scene.tile_banks);
        let resident = banks.first().map(|_| Bank {
            name: "Always in memory".into(),
            capacity: None,
            contents: vec![("the player".into(), written)],
        });
        let own = banks.iter().enumerate().map(|(index, bank)| {
            let what =
                if index + tile_banks < banks.len() { "the stream" } else { "tiles for DMA" };
            Bank {
                name: format!("Bank {}", bank.number),
                capacity: Some(BANK_BYTES),
                contents: vec![(what.into(), Sizes { data: bank.bytes.len(), ..Sizes::default() })],
            }
        });
        resident.into_iter().chain(own).collect()
    }
}

fn figures(snapshot: &Snapshot) -> Vec<Figure> {
    let Snapshot { frame, bands, background, window, sprites } = snapshot;
    let tops = bands.iter().filter(|top| (1..SCREEN.height).contains(top)).map(usize::to_string);
    let background_name = match &Vec::from_iter(tops)[..] {
        [] => "background".into(),
        tops => format!("background, with a new scroll from line {}", tops.join(", ")),
    };
    let layers = [
        (&background_name[..], Some(background)),
        ("window", window.as_ref()),
        ("sprites", sprites.as_ref()),
    ];
    let figure = |(layer, pixels): (&str, Option<&_>)| {
        Some(Figure { caption: format!("Frame {frame}: {layer}"), pixels: Clone::clone(pixels?) })
    };
    layers.into_iter().filter_map(figure).collect()
}
