//! Describes a scene to the report.

use tilecram_scene::{SCREEN, Snapshot};

use super::Compiled;
use crate::report::{self, Asset, Figure, Load, Stay};

impl Compiled {
    pub fn report(&self, name: &str) -> Asset {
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
            bytes: self.with_banks(player.sizes()),
            facts: vec![
                (scene.exact_frames().to_string(), format!("of {} frames exact", scene.frames())),
                ((player.ram() + player.zp()).to_string(), "bytes of RAM".into()),
            ],
            figures: scene.snapshots.iter().flat_map(figures).collect(),
            scene: Some(report::Scene {
                slots: scene.tile_loads.iter().map(|tile| tile.slot + 1).max().unwrap_or(0),
                stays: scene.tile_loads.iter().map(stay).collect(),
                frames: scene.cycles.iter().map(load).collect(),
            }),
            ..Asset::default()
        }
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
