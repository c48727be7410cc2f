//! Prices edits to pictures, by converting and packing a changed copy.

use std::cmp::Reverse;
use std::path::Path;

use rayon::prelude::*;
use tilecram_codec::Proved;
use tilecram_gfx::{Component, Conversion, Source};

use super::{Compiled, Options, drawing, packing};
use crate::repaint::{self, Copies, Proposal};
use crate::report::Suggestion;

/// The best first. Files are named from `folder`.
pub fn suggest(compiled: &Compiled, folder: &Path) -> Vec<Suggestion> {
    let Compiled { conversion, pictures, .. } = compiled;
    let Some(converted_with) = &pictures.converted_with else { return Vec::new() };
    let chosen = compiled.packed.iter().map(|found| found.best().cost());
    let chosen = chosen.chain(compiled.drawn.iter().map(|it| it.loaders.best().cost())).next();
    let proposals = repaint::proposals(conversion, chosen.is_some());
    if proposals.is_empty() {
        return Vec::new();
    }
    // Today's format and order of tiles are kept, since a search for either takes seconds.
    let (mut options, keeps_order) =
        (compiled.options.clone(), compiled.options.packing.keep_order);
    let format = chosen.as_ref().and_then(|cost| repaint::format_in(&cost.pipeline));
    (options.packing.codec, options.packing.keep_order) = (options.packing.codec.or(format), true);
    let Some((packed, rest)) = bytes(compiled, conversion.clone(), &options) else {
        return Vec::new();
    };
    let exact = chosen.is_none_or(|cost| {
        cost.bytes.total() == packed && (keeps_order || !conversion.can_reorder())
    });

    let files = Vec::from_iter(pictures.sources.iter().map(|it| (it.name.as_ref(), &it.picture)));
    let price = |proposal: &Proposal| {
        let copies = Copies::new(&files, proposal.colours(conversion))?;
        let sources = pictures.sources.iter().zip(copies.pictures.clone());
        let sources =
            sources.map(|(it, picture)| Source { name: String::new(), picture, frame: it.frame });
        let mut new = tilecram_gfx::convert(&Vec::from_iter(sources), converted_with).ok()?;
        proposal.is_met(conversion, &new).then_some(())?;
        if !keeps_order {
            proposal.keep_order(conversion, &mut new);
        }
        let after = bytes(compiled, new, &options)?;
        let saving = (packed + rest) as isize - (after.0 + after.1) as isize;
        copies.suggestion(proposal, Some, (saving, exact), folder)
    };
    let mut suggestions = Vec::from_par_iter(proposals.par_iter().filter_map(price));
    suggestions.sort_by_key(|suggestion| Reverse(suggestion.edit.saving));
    suggestions
}

/// Those that are packed as `like` is, with their decoder; and the rest.
fn bytes(like: &Compiled, mut conversion: Conversion, options: &Options) -> Option<(usize, usize)> {
    if like.drawn.is_some() {
        let picture = drawing::search(&conversion, "", options).ok()?;
        return Some((picture.loaders.best().bytes.total(), 0));
    }
    let data = conversion.components().ok()?;
    let all: usize = Component::of(&conversion.format).iter().map(|&it| data.get(it).len()).sum();
    if like.packed.is_none() {
        return Some((0, all));
    }
    let found = packing::pack(&mut conversion, &options.packing, like.access).ok()?;
    Some((found.best().bytes.total(), all - data.get(Component::Tiles).len()))
}
