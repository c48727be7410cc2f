//! A map's layers, with what they take from the groups that hold them.

use std::collections::BTreeSet;

use super::document::Layer;
use crate::level::Problem;
use crate::level::limits::MAX_NESTING;
use crate::level::tally::{Tally, within};

pub const PARALLAX: &str = "parallax";

pub struct Placed<'a> {
    pub layer: &'a Layer,
    /// As in `Scenery/Walls`.
    pub name: String,
    pub visible: bool,
    pub offset: (f64, f64),
    /// What changes how the editor shows it.
    pub effects: BTreeSet<&'static str>,
    depth: usize,
}

/// Every layer and group, from the bottom up.
pub fn all<'a>(
    layers: &'a [Layer],
    group: Option<&Placed>,
    tally: &mut Tally,
) -> Result<Vec<Placed<'a>>, Problem> {
    let mut placed = Vec::new();
    for layer in layers {
        let (x, y) = group.map_or((0.0, 0.0), |group| group.offset);
        let own = Placed {
            layer,
            name: group.map_or_else(String::new, |group| group.name.clone() + "/") + &layer.name,
            visible: layer.visible != Some(false) && group.is_none_or(|group| group.visible),
            offset: (x + layer.offsetx, y + layer.offsety),
            effects: effects(layer)
                .chain(group.iter().flat_map(|group| &group.effects).copied())
                .collect(),
            depth: group.map_or(0, |group| group.depth + 1),
        };
        within(own.depth, MAX_NESTING, "levels of nesting")?;
        if group.is_some() {
            tally.add(own.name.len())?;
        }
        placed.extend(all(&layer.layers, Some(&own), tally)?);
        placed.push(own);
    }
    Ok(placed)
}

fn effects(layer: &Layer) -> impl Iterator<Item = &'static str> {
    let is_not_one = |factor: Option<f64>| factor.is_some_and(|factor| factor != 1.0);
    let is_not_white = |colour: &String| colour.contains(|digit| !matches!(digit, '#' | 'f' | 'F'));
    let effects = [
        ("opacity", is_not_one(layer.opacity)),
        ("tint colour", layer.tintcolor.as_ref().is_some_and(is_not_white)),
        ("blend mode", layer.mode.as_ref().is_some_and(|mode| mode != "normal")),
        (PARALLAX, is_not_one(layer.parallaxx) || is_not_one(layer.parallaxy)),
    ];
    effects.into_iter().filter_map(|(effect, is_set)| is_set.then_some(effect))
}
