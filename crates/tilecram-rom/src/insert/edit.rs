//! Puts the edited pictures into their slots' unpacked streams.

use tilecram_assets::FileSource;
use tilecram_assets::picture::Picture;

use crate::changes::Changes;
use crate::error::{Error, SlotError, all};
use crate::list::Item;
use crate::slot::{Edit, retile};
use crate::store::Store;

/// What became of one slot's picture.
#[derive(Clone, Default)]
pub struct Outcome {
    pub has_new_palette: bool,
    /// If it has a map.
    pub tiles: Option<usize>,
    pub warnings: Vec<String>,
}

pub fn apply(
    source: &dyn FileSource,
    items: &[Item],
    file: &[u8],
    store: &mut Store,
    changes: &mut Changes,
) -> Result<Vec<Outcome>, Error> {
    let mut edits = all(items.iter().zip(&store.links).map(|(item, &link)| {
        let edit = || -> Result<Edit, SlotError> {
            let picture = Picture::read(source, &item.picture).map_err(|error| error.problem)?;
            Ok(item.slot.edit(
                &picture,
                store.parts(link, file),
                store.entries[link.pixels].stored.is_none(),
            )?)
        };
        (item.name(), edit())
    }))?;
    let mut outcomes = vec![Outcome::default(); items.len()];
    for (((item, link), edit), outcome) in
        items.iter().zip(&store.links).zip(&mut edits).zip(&mut outcomes)
    {
        let entry = &mut store.entries[link.pixels];
        edit.data
            .drain(..)
            .for_each(|(at, bytes)| entry.data[at..][..bytes.len()].copy_from_slice(&bytes));
        if let Some((at, bytes)) = edit.palette.take() {
            changes.write(format!("the palette of {}", item.name()), at, bytes);
            outcome.has_new_palette = true;
        }
        outcome.warnings.extend(edit.warning.map(String::from));
        if entry.stored.is_none() {
            let at = entry.stream.at;
            outcome.warnings.push(format!(
                "there was no such picture at 0x{at:X}, so its room was taken as free"
            ));
        }
    }
    let mut mapped = Vec::from_iter((0..items.len()).filter(|&slot| edits[slot].screen.is_some()));
    let links = store.links.clone();
    mapped.sort_by_key(|&slot| links[slot].pixels);
    all(mapped.chunk_by(|&one, &other| links[one].pixels == links[other].pixels).map(|sharing| {
        let names = Vec::from_iter(sharing.iter().map(|&slot| items[slot].name()));
        (names.join(" and "), merge_tiles(items, sharing, store, &mut edits, &mut outcomes))
    }))?;
    Ok(outcomes)
}

/// For the slots whose maps are `sharing` one stream of tiles.
fn merge_tiles(
    items: &[Item],
    sharing: &[usize],
    store: &mut Store,
    edits: &mut [Edit],
    outcomes: &mut [Outcome],
) -> Result<(), SlotError> {
    let mut screens = Vec::from_iter(sharing.iter().filter_map(|&slot| edits[slot].screen.take()));
    let (first, entry) =
        (&items[sharing[0]].slot, &mut store.entries[store.links[sharing[0]].pixels]);
    let Some(layout) = first.layout.tiled() else { return Ok(()) };
    let (codec, before) = (entry.stream.new_codec(), entry.data.len());
    let tiles = retile(layout, &mut entry.data, first.pixels.start, !codec.is_raw(), &mut screens)?;
    if entry.data.len() > before && !codec.has_end() {
        let warning = format!(
            "it has grown to {tiles} tiles, which {codec} does not record; make the game load that many"
        );
        outcomes[sharing[0]].warnings.push(warning);
    }
    for (&slot, screen) in sharing.iter().zip(&screens) {
        outcomes[slot].tiles = Some(tiles);
        if let Some((map, entry)) = items[slot].slot.map.as_ref().zip(store.links[slot].map) {
            map.write(screen, &mut store.entries[entry].data);
        }
    }
    Ok(())
}
