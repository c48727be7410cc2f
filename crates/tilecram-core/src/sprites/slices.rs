//! Each frame's origin and hit boxes.

use std::collections::BTreeSet;

use serde::Serialize;
use tilecram_assets::picture::Slice;
use tilecram_assets::text::{listed_with, no_such};

use super::sheets::Frame;
use super::{Error, Origin, Sheet, SpriteOptions};

/// How far from a frame's corner an origin or a box may lie, so that what is measured from one to the other fits a word.
pub const MAX_DISTANCE: i64 = 0x3FFF;

#[derive(Clone, Debug, Serialize)]
pub struct HitBox {
    pub name: String,
    /// For each frame: x and y from its origin, width and height. All are 0 where the slice is not.
    pub frames: Vec<[i32; 4]>,
}

/// Each frame, and then if asked each again, with whether it is mirrored.
fn frames<'a>(
    sheets: &'a [Sheet],
    options: &SpriteOptions,
) -> impl Iterator<Item = (Frame<'a>, bool)> {
    let sides = [false, true].into_iter().take(1 + usize::from(options.mirror));
    sides.flat_map(move |is_mirrored| {
        sheets.iter().flat_map(Sheet::frames).map(move |frame| (frame, is_mirrored))
    })
}

fn names(sheets: &[Sheet], wanted: impl Fn(&Slice) -> bool) -> BTreeSet<&str> {
    sheets
        .iter()
        .flat_map(|sheet| &sheet.slices)
        .filter(|slice| wanted(slice))
        .map(|slice| &slice.name[..])
        .collect()
}

fn near(frame: Frame, what: &str, distance: i64) -> Result<i16, Error> {
    let error = || Error::FarOff {
        name: frame.sheet.name.clone(),
        frame: frame.number,
        what: what.into(),
        distance,
    };
    (distance.abs() <= MAX_DISTANCE).then_some(distance as i16).ok_or_else(error)
}

/// Nothing, if they are the frames' corners.
pub fn origins(
    sheets: &[Sheet],
    options: &SpriteOptions,
    warnings: &mut Vec<String>,
) -> Result<Vec<(i16, i16)>, Error> {
    let pivots = names(sheets, |slice| slice.keys.iter().any(|key| key.pivot.is_some()));
    let quoted = || pivots.iter().map(|name| format!("{name:?}"));
    let (origin, slice) = match (&options.origin, pivots.first()) {
        (None, Some(name)) => {
            warnings.push(format!("the slice {name:?} has a pivot, which only --origin pivot uses; --origin top-left ignores it"));
            return Ok(Vec::new());
        }
        (None | Some(Origin::TopLeft), _) => return Ok(Vec::new()),
        (Some(Origin::Pivot(_)), None) => {
            return Err(Error::Pivot(
                "no slice has a pivot; give one a pivot in Aseprite, or give --origin X,Y".into(),
            ));
        }
        (Some(Origin::Pivot(None)), _) if pivots.len() > 1 => {
            return Err(Error::Pivot(format!(
                "{} have pivots; choose one with --origin pivot:NAME",
                listed_with("and", quoted())
            )));
        }
        (Some(Origin::Pivot(Some(name))), _) if !pivots.contains(&name[..]) => {
            return Err(Error::Pivot(no_such("slice with a pivot", name, pivots.iter().copied())));
        }
        (Some(origin @ Origin::Pivot(Some(name))), _) => (origin, &name[..]),
        (Some(origin), first) => (origin, first.copied().unwrap_or_default()),
    };
    let of_frame = |(frame, is_mirrored): (Frame, bool)| {
        let (width, height) = (frame.sheet.frame.width as i64, frame.sheet.frame.height as i64);
        let (x, y) = match *origin {
            Origin::TopLeft => (0, 0),
            Origin::Centre => (width / 2, height / 2),
            Origin::Bottom => (width / 2, height),
            Origin::At(x, y) => (x.into(), y.into()),
            Origin::Pivot(_) => {
                let pivot = frame.slices(slice).find_map(|key| Some((key.corner, key.pivot?)));
                let missing = || Error::NoPivot {
                    name: frame.sheet.name.clone(),
                    frame: frame.number,
                    slice: slice.into(),
                };
                let (corner, pivot) = pivot.ok_or_else(missing)?;
                (i64::from(corner.0) + i64::from(pivot.0), i64::from(corner.1) + i64::from(pivot.1))
            }
        };
        // A mirrored frame turns about its origin.
        let x = if is_mirrored { width - x } else { x };
        Ok((near(frame, "origin", x)?, near(frame, "origin", y)?))
    };
    frames(sheets, options).map(of_frame).collect()
}

/// One for each name that slices have.
pub fn boxes(
    sheets: &[Sheet],
    options: &SpriteOptions,
    origins: &[(i16, i16)],
    warnings: &mut Vec<String>,
) -> Result<Vec<HitBox>, Error> {
    let mut boxes = Vec::new();
    for name in names(sheets, |_| true) {
        let (what, mut twice) = (format!("slice {name:?}"), None);
        let of_frame = |(number, (frame, is_mirrored)): (usize, (Frame, bool))| {
            let mut keys = frame.slices(name);
            let Some(key) = keys.next() else { return Ok([0; 4]) };
            twice = twice
                .take()
                .or_else(|| keys.next().map(|_| (frame.sheet.name.clone(), frame.number)));
            let (left, width) = (i64::from(key.corner.0), key.size.width as i64);
            let left =
                if is_mirrored { frame.sheet.frame.width as i64 - left - width } else { left };
            let (x, y) = origins.get(number).copied().unwrap_or_default();
            let near = |distance| near(frame, &what, distance);
            Ok([
                near(left)? - x,
                near(key.corner.1.into())? - y,
                near(width)?,
                near(key.size.height as i64)?,
            ]
            .map(i32::from))
        };
        let frames =
            frames(sheets, options).enumerate().map(of_frame).collect::<Result<_, Error>>()?;
        warnings.extend(twice.map(|(sheet, frame)| format!("{sheet}: frame {frame} has more than one {what}, and only the first becomes its box")));
        boxes.push(HitBox { name: name.into(), frames });
    }
    Ok(boxes)
}
