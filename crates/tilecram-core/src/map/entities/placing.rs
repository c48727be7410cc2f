//! Puts each entity on its screen, and holds the screens to their limits.

use std::collections::BTreeSet;

use tilecram_assets::level::{Entity, Level, may_mean};
use tilecram_assets::text::{counted, listed};

use super::Error;
use super::field::{EntityOptions, Limit};
use crate::map::screen::Screen;

/// Each screen's entities, with their positions counted from its own corner.
pub fn place(
    levels: &[Level],
    screens: &[Screen],
    options: &EntityOptions,
    warnings: &mut Vec<String>,
) -> Result<Vec<Vec<Entity>>, Error> {
    let layers = &options.entity_layer;
    check_layers(levels, layers)?;
    let is_wanted = |entity: &&Entity| {
        layers.is_empty() || layers.iter().any(|wanted| may_mean(wanted, &entity.layer))
    };
    let mut lists = Vec::new();
    for screens in screens.chunk_by(|a, b| a.level == b.level) {
        let (level, first) = (&levels[screens[0].level], lists.len());
        lists.resize(first + screens.len(), Vec::new());
        let across = screens.partition_point(|screen| screen.corner.1 == screens[0].corner.1);
        let mut outside = Vec::new();
        for entity in level.entities.iter().filter(is_wanted) {
            match locate(entity, level, screens, across) {
                Some((screen, entity)) => lists[first + screen].push(entity),
                None => outside.push(entity),
            }
        }
        if let [Entity { kind, x, y, .. }, ..] = outside[..] {
            let count = counted(outside.len(), "entity");
            warnings.push(format!(
                "{level}: left out {count} outside the map, such as {kind:?} at {x},{y}"
            ));
        }
        let overhanging =
            || lists[first..].iter().flatten().filter(|entity| entity.x.min(entity.y) < 0);
        if let Some(Entity { kind, x, y, .. }) = overhanging().next() {
            let count = counted(overhanging().count(), "entity");
            warnings.push(format!(
                "{level}: x or y is negative for {count} over the map's edge, such as {kind:?} at {x},{y}; \
                 move those inside, or read positions as signed"
            ));
        }
    }
    if lists.iter().all(Vec::is_empty) {
        return Err(Error::None);
    }
    options.max_entities.iter().try_for_each(|limit| check_limit(limit, &lists, screens))?;
    Ok(lists)
}

/// An entity belongs to the screen that holds its top-left corner, or if that is off the map, its nearest pixel.
fn locate(
    entity: &Entity,
    level: &Level,
    screens: &[Screen],
    across: usize,
) -> Option<(usize, Entity)> {
    let ((left, top), (width, height)) = (screens[0].offset(level), screens[0].pixels());
    let step = |start: i64, length: i64, screen: i64, count: usize| {
        let step = (start.max(0) / screen) as usize;
        (start + length.max(1) > 0 && step < count).then_some(step)
    };
    let column = step(entity.x - left, entity.width, width, across)?;
    let row = step(entity.y - top, entity.height, height, screens.len() / across)?;
    let screen = row * across + column;
    let (left, top) = screens[screen].offset(level);
    Some((screen, Entity { x: entity.x - left, y: entity.y - top, ..entity.clone() }))
}

fn check_layers(levels: &[Level], wanted: &[String]) -> Result<(), Error> {
    let entities = levels.iter().flat_map(|level| &level.entities);
    let known: BTreeSet<_> = entities.map(|entity| &entity.layer).collect();
    match wanted.iter().find(|wanted| !known.iter().any(|layer| may_mean(wanted, layer))) {
        Some(wanted) => Err(Error::UnknownLayer { wanted: wanted.clone(), known: listed(known) }),
        None => Ok(()),
    }
}

fn check_limit(limit: &Limit, lists: &[Vec<Entity>], screens: &[Screen]) -> Result<(), Error> {
    let Limit { kind, most } = limit;
    let known: BTreeSet<_> = lists.iter().flatten().map(|entity| &entity.kind).collect();
    if let Some(kind) = kind.as_ref().filter(|kind| !known.contains(kind)) {
        return Err(Error::UnknownType { wanted: kind.clone(), known: listed(known) });
    }
    for (number, list) in lists.iter().enumerate() {
        let count = list
            .iter()
            .filter(|entity| kind.as_ref().is_none_or(|kind| *kind == entity.kind))
            .count();
        if count > *most {
            let of_type =
                kind.as_ref().map(|kind| format!(" of type {kind:?}")).unwrap_or_default();
            let found = counted(count, "entity") + &of_type;
            return Err(Error::OverLimit {
                number,
                screen: screens[number].to_string(),
                found,
                most: *most,
            });
        }
    }
    Ok(())
}
