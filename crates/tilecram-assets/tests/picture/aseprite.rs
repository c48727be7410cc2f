//! The fields of Aseprite's format that change what is shown.

use std::io::Read;

use tilecram_assets::files::MemoryFiles;

use crate::*;

const YELLOW: Rgba = Rgba::hex(0xFFFF00);
const COMPOSED: u16 = 3;

fn sized(body: &[u8]) -> Vec<u8> {
    [&(body.len() as u32 + 4).to_le_bytes(), body].concat()
}

fn chunk(fields: &[u16], rest: &[u8]) -> Vec<u8> {
    sized(&[&words(fields), rest].concat())
}

/// A sprite of 2x1 pixels, whose frames have no duration of their own.
fn sprite(bits: u16, flags: u16, frames: &[&[Vec<u8>]]) -> Vec<u8> {
    let mut file = words(&[0, 0, 0xA5E0, frames.len() as u16, 2, 1, bits, flags, 0, 70]);
    file.resize(128, 0);
    for chunks in frames {
        file.extend(chunk(&[0xF1FA, chunks.len() as u16, 0, 0, 0, 0], &chunks.concat()));
    }
    file
}

fn layer(depth: u16, mode: u16, opacity: u16) -> Vec<u8> {
    chunk(&[0x2004, 1, 0, depth, 0, 0, mode, opacity, 0, 0], &[])
}

fn group(mode: u16, opacity: u16) -> Vec<u8> {
    chunk(&[0x2004, 1, 1, 0, 0, 0, mode, opacity, 0, 0], &[])
}

fn any_cel(layer: u16, x: u16, kind: u8, z_index: i16, rest: &[u8]) -> Vec<u8> {
    let fields = [&[255, kind, 0][..], &z_index.to_le_bytes(), &[0; 5], rest];
    chunk(&[0x2005, layer, x, 0], &fields.concat())
}

/// One pixel, at the left.
fn cel(layer: u16, pixel: &[u8]) -> Vec<u8> {
    any_cel(layer, 0, 0, 0, &[&[1, 0, 1, 0], pixel].concat())
}

fn bytes(Rgba { r, g, b, a }: Rgba) -> [u8; 4] {
    [r, g, b, a]
}

fn palette(length: u16, first: u16, colours: &[Rgba]) -> Vec<u8> {
    let last = first + colours.len() as u16 - 1;
    let entries = colours.iter().flat_map(|&Rgba { r, g, b, a }| [0, 0, r, g, b, a]);
    chunk(&[0x2019, length, 0, first, 0, last, 0, 0, 0, 0, 0], &Vec::from_iter(entries))
}

fn open(file: Vec<u8>) -> Clip<'static> {
    let files = Box::leak(Box::new(MemoryFiles::from_iter([("a.ase", file)])));
    Clip::open(files, "a.ase".as_ref()).unwrap()
}

#[test]
fn a_palette_may_be_long_change_in_part_or_have_six_bits() {
    let mut long = vec![RED; 300];
    long[255] = BLUE;
    let first = [palette(300, 0, &long), layer(0, 0, 255), cel(0, &[255])];
    let second = [palette(300, 255, &[YELLOW]), cel(0, &[255])];
    let (delay, hidden) = (Some(Duration::from_millis(70)), Rgba { a: 0, ..RED });
    assert_eq!(
        played(&sprite(8, 1, &[&first, &second])),
        [(vec![BLUE, hidden], delay), (vec![YELLOW, hidden], delay)]
    );
    let old = [chunk(&[0x0011, 1], &[1, 1, 63, 63, 0]), layer(0, 0, 255), cel(0, &[1])];
    assert_eq!(colours(&sprite(8, 1, &[&old]))[0], YELLOW);
}

#[test]
fn a_translucent_entry_mixes_with_what_is_under_it() {
    let entries = palette(3, 0, &[CLEAR, BLUE, Rgba { a: 128, ..RED }]);
    let chunks = [entries, layer(0, 0, 255), layer(0, 0, 255), cel(1, &[2]), cel(0, &[1])];
    assert_eq!(colours(&sprite(8, 1, &[&chunks]))[0], Rgba::opaque(128, 0, 127));
    assert_eq!(indices(&sprite(8, 1, &[&chunks[..4]])), [2, 0]);
}

#[test]
fn a_group_is_merged_first_if_the_file_says_so() {
    let shown = |flags, group, member| {
        let cels = [cel(0, &bytes(BLUE)), cel(2, &bytes(YELLOW)), cel(3, &bytes(RED))];
        let layers = [layer(0, 0, 255), group, layer(1, 0, 255), member];
        colours(&sprite(32, flags, &[&[&layers[..], &cels].concat()]))[0]
    };
    assert_eq!(shown(1, group(0, 0), layer(1, 0, 255)), RED);
    assert_eq!(shown(COMPOSED, group(0, 0), layer(1, 0, 255)), BLUE);
    assert_eq!(shown(COMPOSED, group(0, 128), layer(1, 0, 255)), Rgba::opaque(128, 0, 127));
    let (addition, difference) = (16, 10);
    assert_eq!(
        shown(COMPOSED, group(addition, 255), layer(1, difference, 255)),
        Rgba::hex(0x00FFFF)
    );
}

/// The values follow from the W3C's formulas.
#[test]
fn every_blend_mode_gives_its_colour() {
    let (below, top) = (Rgba::opaque(204, 102, 51), Rgba::opaque(51, 153, 255));
    let expected = [
        [51, 153, 255],
        [41, 61, 51],
        [214, 194, 255],
        [173, 122, 102],
        [51, 102, 51],
        [204, 153, 255],
        [255, 255, 255],
        [0, 0, 51],
        [82, 133, 255],
        [180, 114, 114],
        [153, 51, 204],
        [173, 133, 204],
        [65, 141, 218],
        [229, 93, 25],
        [44, 146, 248],
        [210, 108, 57],
        [255, 255, 255],
        [153, 0, 0],
        [255, 170, 51],
    ];
    for (mode, expected) in (0..).zip(expected) {
        let chunks =
            [layer(0, 0, 255), layer(0, mode, 255), cel(0, &bytes(below)), cel(1, &bytes(top))];
        assert_eq!(colours(&sprite(32, 1, &[&chunks]))[0].rgb(), expected, "mode {mode}");
        let alone = [&chunks[..2], &chunks[3..]].concat();
        assert_eq!(colours(&sprite(32, 1, &[&alone]))[0], top, "mode {mode}");
    }
}

#[test]
fn a_linked_cel_has_its_own_position_and_order() {
    let first = [layer(0, 0, 255), layer(0, 0, 255), cel(0, &bytes(RED)), cel(1, &bytes(BLUE))];
    let link = |layer, x, z_index, frame| any_cel(layer, x, 1, z_index, &[frame, 0]);
    let frames =
        [&first[..], &[link(0, 1, 0, 0), link(1, 0, 0, 0)], &[link(0, 0, 1, 1), link(1, 0, 0, 1)]];
    let shown = played(&sprite(32, 1, &frames)).into_iter().map(|(pixels, _)| pixels);
    assert_eq!(Vec::from_iter(shown), [[BLUE, CLEAR], [BLUE, RED], [RED, CLEAR]]);
}

#[test]
fn a_tilemap_is_read_by_its_own_masks() {
    let packed = |bytes: &[u8]| {
        let mut packed = Vec::new();
        flate2::read::ZlibEncoder::new(bytes, flate2::Compression::fast())
            .read_to_end(&mut packed)
            .unwrap();
        packed
    };
    let tiles = packed([CLEAR, CLEAR, RED, BLUE].map(bytes).as_flattened());
    let tileset = chunk(&[&[0x2023, 0, 0, 6, 0, 2, 0, 2, 1][..], &[0; 11]].concat(), &tiles);
    let layer = chunk(&[0x2004, 1, 2, 0, 0, 0, 0, 255, 0, 0, 0, 0], &[]);
    let header = words(&[1, 1, 16, 0xFF, 0, 0x100, 0, 0x200, 0, 0x400, 0, 0, 0, 0, 0, 0]);
    let cel = any_cel(0, 0, 3, 0, &[header, packed(&[1, 1])].concat());
    assert_eq!(colours(&sprite(32, 1, &[&[tileset, layer, cel]])), [BLUE, RED]);
}

#[test]
fn slices_move_and_hide() {
    let key = |frame, x, width| [frame, 0, x, 0, 0, 0, width, 0, 1, 0, 1, 0, 2, 0];
    let keys = words([key(1, 5, 3), key(3, 0, 0)].as_flattened());
    let slice = chunk(&[0x2022, 2, 0, 2, 0, 0, 0, 3], &[b"hit", &keys[..]].concat());
    let clip = open(sprite(32, 1, &[&[slice]]));
    let at =
        |frame| clip.slices[0].in_frame(frame).map(|key| (key.corner, key.size.width, key.pivot));
    assert_eq!(clip.slices[0].name, "hit");
    assert_eq!([0, 2, 3].map(at), [None, Some(((5, 0), 3, Some((1, 2)))), None]);
}

#[test]
fn what_is_not_honoured_gets_a_warning() {
    let tag = |plays| {
        chunk(
            &[0x2018, 1, 0, 0, 0, 0, 0, 0],
            &[2, plays, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, b'x'],
        )
    };
    for (chunk, warning) in [
        (tag(3), r#"a.ase: tag "x" is set to play 3 times"#),
        (chunk(&[0x2007, 2, 0], &[]), "a.ase: its colour profile is not applied"),
        (chunk(&[0x2004, 1, 9, 0, 0, 0, 0, 255, 0, 0], &[]), r#"a.ase: left out layer """#),
        (chunk(&[0x2099], &[]), "a.ase: left out a chunk of the unknown type 0x2099"),
    ] {
        assert!(open(sprite(32, 1, &[&[chunk]])).warnings[0].starts_with(warning), "{warning}");
    }
    let once = open(sprite(32, 1, &[&[tag(1), chunk(&[0x2007, 1, 0], &[])]]));
    assert_eq!((once.warnings.len(), once.tags[0].direction), (0, Direction::Forward));
}
