//! The routines, as C calls them.

use tilecram_codec::Access;
use tilecram_target::{Convention, Place};

use super::{Compiled, scroll};
use crate::source::{CType, Function};

/// A tileset's loader.
pub fn load_function(label: &str) -> Function {
    Function::new(label, "Puts the tiles and palettes in video memory, with the display off.")
}

impl Compiled<'_> {
    pub fn functions(&self) -> Vec<Function> {
        let (set, cpu, access) = (&self.set, self.encoder.cpu, self.encoder.access);
        let (grids, plain) = (Convention::new(cpu, set.grids.len()), Convention::unnumbered(cpu));
        let mut functions = if let Some(view) = access.view() {
            scroll::functions(cpu, view)
        } else if access.is_strips() {
            let open = Function::new("open", "Chooses a screen to read strips from.");
            let next = Function::new("next", "Writes the screen's next strip.");
            vec![open.number("screen", &grids), next.destination(access, &plain)]
        } else {
            let decode = Function::new("decode", "Writes one screen's cells, in rows.");
            vec![decode.number("screen", &grids).destination(access, &grids)]
        };
        if let Some(tileset) = set.tileset() {
            let draw =
                Function::new("draw", "Decodes a screen and shows it, with the display off.");
            functions.extend(
                (!access.is_strips())
                    .then(|| draw.number("screen", &grids).destination(access, &grids)),
            );
            functions.extend(tileset.functions());
            functions.extend(self.extras.camera.iter().flat_map(|camera| camera.functions(cpu)));
        }
        if let Some(entities) = &set.entities {
            let owner = if set.regions.is_some() { "region" } else { "screen" };
            let open =
                Function::new("entities_open", format!("Chooses a {owner}'s list of entities."));
            let next = Function::new(
                "entities_next",
                "Writes the next entity and returns 1, or returns 0 at the end.",
            );
            functions.push(open.number(owner, &Convention::new(cpu, entities.lists.len())));
            let next = next.destination(Access::Whole, &plain);
            functions.push(next.returns(CType::U8, Place::Registers("a")));
        }
        functions
    }
}
