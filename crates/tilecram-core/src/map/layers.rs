//! Which of a level's tile layers are packed.

use tilecram_assets::Size;
use tilecram_assets::level::{Layer, Level, may_mean};
use tilecram_assets::text::listed;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0} has no tile layer")]
    None(String),
    #[error("{level} has several tile layers; choose with --layer: {layers}")]
    Several { level: String, layers: String },
    #[error("{level} has no tile layer {wanted:?}; it has {layers}")]
    Unknown { level: String, wanted: String, layers: String },
    #[error(
        "{level} has more than one tile layer {wanted:?}: {layers}; give the group too, or rename one"
    )]
    Ambiguous { level: String, wanted: String, layers: String },
    #[error("{level}: layer {:?} is {} cells, but {:?} is {}; pack them separately", first.0, first.1, other.0, other.1)]
    Sizes { level: String, first: (String, Size), other: (String, Size) },
}

/// The layers that `wanted` names, in that order; or with no names, the only one that is shown.
pub fn choose<'a>(level: &'a Level, wanted: &[String]) -> Result<Vec<&'a Layer>, Error> {
    if level.layers.is_empty() {
        return Err(Error::None(level.to_string()));
    }
    if wanted.is_empty() {
        return only(level).map(|layer| vec![layer]);
    }
    let layers = wanted.iter().map(|name| named(level, name)).collect::<Result<Vec<_>, _>>()?;
    let describe = |layer: &Layer| (layer.name.clone(), layer.cells.size());
    match layers.iter().find(|layer| layer.cells.size() != layers[0].cells.size()) {
        Some(other) => Err(Error::Sizes {
            level: level.to_string(),
            first: describe(layers[0]),
            other: describe(other),
        }),
        None => Ok(layers),
    }
}

/// What is lost from the layers that were chosen for each level, or suggests that the wrong ones were.
pub fn warnings(levels: &[Level], chosen: &[Vec<&Layer>]) -> Vec<String> {
    let mut warnings = Vec::new();
    for (level, layers) in levels.iter().zip(chosen) {
        let mut warn = |layer: &Layer, what: &str| {
            warnings.push(format!("{}, layer {:?}: {what}", level, layer.name));
        };
        for layer in layers {
            layer.lost.iter().chain(&layer.unshown).for_each(|what| warn(layer, what));
            let (x, y) = (layer.offset.0 - layers[0].offset.0, layer.offset.1 - layers[0].offset.1);
            if (x, y) != (0, 0) {
                warn(
                    layer,
                    &format!(
                        "its offset of {x},{y} pixels from {:?} is not applied",
                        layers[0].name
                    ),
                );
            }
        }
        if layers.iter().flat_map(|layer| layer.cells.cells()).all(Option::is_none) {
            warn(layers[0], "nothing is drawn in it");
        }
    }
    warnings
}

fn only(level: &Level) -> Result<&Layer, Error> {
    let lone = level.layers.len() == 1;
    match level.layers.iter().filter(|layer| lone || layer.visible).collect::<Vec<_>>()[..] {
        [layer] => Ok(layer),
        _ => Err(Error::Several { level: level.to_string(), layers: names(&level.layers) }),
    }
}

fn named<'a>(level: &'a Level, wanted: &str) -> Result<&'a Layer, Error> {
    let mut found: Vec<_> = level.layers.iter().filter(|layer| layer.name == wanted).collect();
    if found.is_empty() {
        found.extend(level.layers.iter().filter(|layer| may_mean(wanted, &layer.name)));
    }
    let (name, wanted) = (level.to_string(), wanted.to_owned());
    match found[..] {
        [layer] => Ok(layer),
        [] => Err(Error::Unknown { level: name, wanted, layers: names(&level.layers) }),
        _ => Err(Error::Ambiguous { level: name, wanted, layers: names(found) }),
    }
}

fn names<'a>(layers: impl IntoIterator<Item = &'a Layer>) -> String {
    listed(layers.into_iter().map(|layer| &layer.name))
}
