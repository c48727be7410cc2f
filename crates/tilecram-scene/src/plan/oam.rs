//! Keeps each sprite in the same entry of OAM from frame to frame, so that most changes are small moves.

use crate::console::SPRITES;

/// Y, X, tile and attributes. A Y of 0 hides it.
pub type Entry = [u8; 4];
pub type Oam = [Entry; SPRITES];

/// A sprite this near to one of the last frame is taken to be the same one.
const SMALL_MOVE: u8 = 7;

/// Puts `sprites` in the first `entries` of OAM, each where it changes least.
pub fn arrange(old: &Oam, sprites: &[Entry], entries: usize) -> Oam {
    let cost = |sprite: &Entry, old: &Entry| {
        let distance = sprite[0].abs_diff(old[0]).max(sprite[1].abs_diff(old[1]));
        let is_near = old[0] != 0 && distance <= SMALL_MOVE;
        let bytes =
            2 * u8::from(!is_near) + u8::from(sprite[2] != old[2]) + u8::from(sprite[3] != old[3]);
        (bytes, if is_near { distance } else { 0 })
    };
    let pairs =
        (0..sprites.len()).flat_map(|sprite| (0..entries).map(move |entry| (sprite, entry)));
    let mut pairs: Vec<_> =
        pairs.map(|(sprite, entry)| (cost(&sprites[sprite], &old[entry]), entry, sprite)).collect();
    pairs.sort_unstable();
    let mut oam = old.map(|[_, x, tile, attributes]| [0, x, tile, attributes]);
    let mut is_placed = vec![false; sprites.len()];
    for (_, entry, sprite) in pairs {
        if !is_placed[sprite] && oam[entry][0] == 0 {
            (is_placed[sprite], oam[entry]) = (true, sprites[sprite]);
        }
    }
    oam
}
