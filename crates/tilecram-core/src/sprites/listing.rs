//! The constants and tables that describe frames, in source.

use tilecram_gfx::components::FrameLayout;
use tilecram_gfx::{Component, Mode};

use super::animations::Animation;
use super::{DIRECTIONS, frame_count};
use crate::gfx::{Compiled, Listing};
use crate::source::Clash;

/// The component that holds the frames one after another.
fn holder(compiled: &Compiled) -> Component {
    if compiled.conversion.format.mode == Mode::SoftwareSprites {
        Component::Tiles
    } else {
        Component::Meta
    }
}

/// Whether the source has that component as it is, so that a frame has an address.
fn has_addresses(compiled: &Compiled) -> bool {
    compiled.target.processor.is_some()
        && (holder(compiled) == Component::Meta || compiled.packed.is_none())
}

/// How many frames there are, how large, and where.
pub fn add_frames(listing: &mut Listing, compiled: &Compiled) -> Result<(), Clash> {
    let Compiled { conversion, data, pictures, .. } = compiled;
    let (format, options, count) =
        (&conversion.format, &conversion.description.sprites, frame_count(conversion));
    listing.constant("FRAME_COUNT", count, "frames");
    if options.mirror {
        listing.constant(
            "MIRRORED",
            count / 2,
            "added to a frame's number, it gives the mirror image",
        );
    }
    let software =
        pictures.sheets.iter().enumerate().filter(|_| format.mode == Mode::SoftwareSprites);
    for (number, sheet) in software {
        let layout = FrameLayout::new(sheet.frame, format, options);
        let sizes = [
            ("ROW_BYTES", Some(layout.size.width), "bytes of pixels across a frame"),
            (
                "SHIFT_BYTES",
                options.shifts.map(|_| layout.copy_bytes()),
                "from one shifted copy to the next",
            ),
            ("COLUMN_BYTES", layout.column_bytes(), "from one column to the next"),
            ("FRAME_BYTES", Some(layout.bytes()), "from one frame to the next"),
        ];
        for (name, size, about) in sizes {
            size.map(|size| listing.picture_constant(name, (&pictures.names, number), size, about))
                .transpose()?;
        }
    }
    let (label, starts) = (holder(compiled).ending(), data.starts(holder(compiled)));
    if has_addresses(compiled) {
        listing.pointers("frames", "Where each frame starts.", label, starts.iter().copied());
    } else {
        let about = format!("Where each frame starts in the bytes of `{label}`.");
        listing.table("frame_offsets", &about, starts.iter().map(|&start| start as i32), true);
    }
    Ok(())
}

/// Origins, delays, animations and hit boxes.
pub fn add_tables(listing: &mut Listing, compiled: &Compiled) -> Result<(), Clash> {
    let annotations = &compiled.pictures.annotations;
    // Hardware sprites are placed from their origins already.
    if holder(compiled) == Component::Tiles && !annotations.origins.is_empty() {
        let origins = annotations.origins.iter().flat_map(|&(x, y)| [x, y]).map(i32::from);
        let are_words = origins.clone().any(|value| u8::try_from(value).is_err());
        listing.constant("ORIGIN_BYTES", 2 << usize::from(are_words), "for each frame, in origins");
        listing.table(
            "origins",
            "Each frame's origin: x and y from its corner.",
            origins,
            are_words,
        );
    }
    let delays = &annotations.animations.delays;
    if !delays.is_empty() {
        let about = "For how many of the display's frames each frame is shown.";
        listing.table("delays", about, delays.iter().map(|&delay| delay.into()), false);
    }
    for tag in &annotations.animations.tags {
        add_animation(listing, compiled, tag)?;
    }
    for hit_box in &annotations.boxes {
        let fits = |&[x, y, width, height]: &[i32; 4]| {
            [x, y].into_iter().all(|at| i8::try_from(at).is_ok()) && width.max(height) <= 255
        };
        let (name, label) = (
            listing.symbols.constant("BOX_BYTES", &hit_box.name)?,
            listing.symbols.label("box", &hit_box.name)?,
        );
        let are_words = !hit_box.frames.iter().all(fits);
        listing.constant(name, 4 << usize::from(are_words), "for each frame");
        let about =
            "For each frame: x and y from its origin, which are signed, then width and height.";
        listing.table(&label, about, hit_box.frames.iter().flatten().copied(), are_words);
    }
    Ok(())
}

fn add_animation(listing: &mut Listing, compiled: &Compiled, tag: &Animation) -> Result<(), Clash> {
    let name = listing.symbols.constant("TAG", &tag.name)?;
    let direction = DIRECTIONS.iter().take_while(|(known, _)| *known != tag.direction).count();
    listing.constant(format!("{name}_FIRST"), tag.first, "its first frame");
    listing.constant(format!("{name}_FRAMES"), tag.frames, "how many frames it has");
    listing.constant(format!("{name}_STEPS"), tag.steps.len(), "how many are shown in one cycle");
    listing.constant(
        format!("{name}_DIRECTION"),
        direction,
        "0 forward, 1 reverse, 2 ping-pong, 3 ping-pong from the end",
    );
    let [addresses, steps, delays] =
        ["tag", "steps", "delays"].map(|group| listing.symbols.label(group, &tag.name));
    if has_addresses(compiled) {
        let (about, starts) = (
            "The frames of one cycle, in the order that they are shown.",
            compiled.data.starts(holder(compiled)),
        );
        listing.pointers(
            &addresses?,
            about,
            holder(compiled).ending(),
            tag.steps.iter().map(|&frame| starts[frame]),
        );
    }
    let are_words = frame_count(&compiled.conversion) > 256;
    listing.table(
        &steps?,
        "The number of each step's frame.",
        tag.steps.iter().map(|&frame| frame as i32),
        are_words,
    );
    let about = "For how many of the display's frames each step is shown.";
    listing.table(&delays?, about, tag.delays.iter().map(|&delay| delay.into()), false);
    Ok(())
}
