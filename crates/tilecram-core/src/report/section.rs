//! Draws one asset.

use minijinja::{Value, context};
use tilecram_assets::picture::Rgba;
use tilecram_assets::text::counted;

use super::html::{self, grouped};
use super::{Asset, Candidate, Figure, Section, Suggestion, picture, plot, timeline, world};
use tilecram_target::Target;

/// Small pictures are enlarged by whole steps, up to about this many pixels across.
const FIGURE_SIDE: usize = 520;

impl Asset {
    pub fn section(&self, target: Target) -> Section {
        let Self { name, about, bytes, candidates, choosing, breakdown, .. } = self;
        let per_frame = target.cycles_per_frame();
        let figures = self.figures.iter().filter(|figure| figure.pixels.size().area() > 0);
        let swatches = |palette: &Vec<(Rgba, u16)>| {
            palette
                .iter()
                .map(|(colour, code)| (colour.to_string(), format!("${code:02X}")))
                .collect()
        };
        let values = context! {
            name, about, bytes, choosing, breakdown,
            edits => self.suggestions.iter().map(Suggestion::view).collect::<Vec<_>>(),
            facts => self.facts(per_frame),
            world => self.world.as_ref().map(world::view),
            plot => (!candidates.is_empty()).then(|| plot::view(candidates, per_frame)),
            figures => figures.map(figure).collect::<Vec<_>>(),
            palettes => self.palettes.iter().map(swatches).collect::<Vec<Vec<_>>>(),
            timeline => self.scene.as_ref().map(timeline::view),
        };
        let html = html::render("section.html", values);
        Section { name: name.clone(), bytes: *bytes, growth: self.growth, html }
    }

    fn chosen(&self) -> Option<&Candidate> {
        self.candidates.iter().find(|candidate| candidate.chosen)
    }

    /// The headline figures, each with its label.
    fn facts(&self, cycles_per_frame: Option<u64>) -> Vec<(String, String)> {
        let total = self.bytes.total();
        let mut facts = vec![(grouped(total as u64), "bytes in all".into())];
        // Entities and tables that go beside the packed data are no part of a comparison with it.
        let packed = self.chosen().map_or(total, |chosen| chosen.bytes.total().min(total));
        if packed < total {
            facts.push((grouped(packed as u64), "of them packed".into()));
        }
        let share = |of: usize| format!("{:.0}%", 100.0 * packed as f64 / of.max(1) as f64);
        if let Some(plain) = self.plain_bytes {
            facts.push((share(plain), format!("of {} unpacked", grouped(plain as u64))));
        }
        let plain_zx0 = self.candidates.iter().filter(|candidate| candidate.pipeline == "zx0");
        let plain_zx0 = plain_zx0.map(|candidate| candidate.bytes.total()).min();
        if let Some(zx0) = plain_zx0.filter(|&zx0| zx0 != packed) {
            facts.push((share(zx0), format!("of {} with ZX0", grouped(zx0 as u64))));
        }
        if let Some(chosen) = self.chosen() {
            let label = format!("{} a call, at worst", plot::time_unit(cycles_per_frame));
            facts.push((plot::spell_time(chosen.cycles, cycles_per_frame), label));
            facts.push((
                chosen.pipeline.clone(),
                format!("with {} of RAM", counted(chosen.ram, "byte")),
            ));
        }
        [facts, self.facts.clone()].concat()
    }
}

fn figure(Figure { caption, pixels }: &Figure) -> Value {
    let zoom = (FIGURE_SIDE / pixels.width().max(pixels.height())).clamp(1, 4);
    context! { caption, width => pixels.width() * zoom, picture => picture::address(pixels) }
}
