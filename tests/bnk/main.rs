//! `tilecram bnk`, against banks assembled here byte by byte.

mod changes;
mod damaged;

use tilecram_assets::picture::{Picture, Rgba};
use tilecram_assets::{Grid, Size};
use tilecram_testkit::{Disk, scratch};

/// Entries repeat, and most are unused.
fn palette() -> Vec<Rgba> {
    (0..=255).map(|index| Rgba::opaque(index / 2, 200 - index / 2, 7)).collect()
}

/// An entry whose rows take `length` bytes when plain.
fn entry(width: i32, height: i32, length: i32, body: &[u8]) -> Vec<u8> {
    let mut bytes = b"BM".to_vec();
    bytes.extend([1078 + length, 0, 1078, 40, width, height].map(i32::to_le_bytes).concat());
    bytes.extend([1, 0, 8, 0]);
    bytes.extend([0, length - 1, 0, 0, 0, 0].map(i32::to_le_bytes).concat());
    bytes.extend(palette().iter().flat_map(|colour| [colour.b, colour.g, colour.r, 0]));
    assert_eq!(bytes.len(), 1078);
    [&bytes, body].concat()
}

fn bank(entries: &[(&[u8], Vec<u8>)]) -> Vec<u8> {
    let list = [1, 0, entries.len() as u8, 0, 0, 0, 0, 0, 0, 0];
    let (mut bodies, mut names, mut positions) = (Vec::new(), list.to_vec(), list.to_vec());
    for (name, entry) in entries {
        positions.extend((5 + bodies.len() as i32).to_le_bytes());
        names.extend([&[name.len() as u8, 0], *name].concat());
        bodies.extend_from_slice(entry);
    }
    [(5 + bodies.len() as i32).to_le_bytes().to_vec(), bodies, names, positions].concat()
}

fn plain() -> (Vec<u8>, Picture) {
    let pixels = Grid::new(Size::new(3, 2), vec![1, 2, 3, 4, 5, 255]);
    (entry(3, 2, 8, &[4, 5, 255, 0, 1, 2, 3, 0]), Picture::Indexed { pixels, palette: palette() })
}

/// Its runs take in the padding and cross rows.
fn packed() -> (Vec<u8>, Picture) {
    let pixels = Grid::new(Size::new(6, 2), vec![0, 0, 9, 9, 9, 1, 7, 7, 7, 7, 7, 0]);
    let body = [14, 0, 0, 0, 7, 7, 7, 2, 0, 0, 0, 2, 9, 9, 9, 0, 1, 0, 0];
    (entry(6, 2, 16, &body), Picture::Indexed { pixels, palette: palette() })
}

fn sample() -> Vec<u8> {
    bank(&[(b"Caf\xE9", plain().0), (b"sea", packed().0)])
}

#[test]
fn a_bank_extracts_to_its_pictures() {
    let scratch = scratch!();
    scratch.write("a.bnk", [sample(), b"stale bytes".to_vec()].concat());
    for (flag, ending) in [("", "bmp"), ("--png", "png")] {
        scratch.run(&format!("tilecram bnk extract a.bnk -o out {flag}")).succeeds();
        for (name, picture) in [("Café", plain().1), ("sea", packed().1)] {
            let path = scratch.path(format!("out/{name}.{ending}"));
            assert_eq!(Picture::read(&Disk, &path).unwrap(), picture);
        }
    }
    scratch.run("tilecram bnk extract a.bnk SEA -o one").succeeds();
    assert_eq!(std::fs::read_dir(scratch.path("one")).unwrap().count(), 1);
}

#[test]
fn the_list_tells_plain_from_packed() {
    let scratch = scratch!();
    // This stream and its length take just as many bytes as the plain rows would.
    let even = entry(8, 1, 8, &[3, 0, 0, 0, 7, 7, 7, 5]);
    scratch.write("a.bnk", bank(&[(b"Caf\xE9", plain().0), (b"even", even)]));
    assert_eq!(
        scratch.run("tilecram bnk list a.bnk").succeeds(),
        "       size  storage     bytes  name
        3x2  plain        1086  Café
        8x1  rle          1086  even\n"
    );
    assert_eq!(
        scratch.run("tilecram bnk list a.bnk --json").json()["entries"][1]["storage"],
        "rle"
    );
}

#[test]
fn no_name_writes_outside_the_folder() {
    let scratch = scratch!();
    let absolute = scratch.path("up").display().to_string();
    let names: [&[u8]; 7] = [b"../up", b"..\\up", b"C:up", absolute.as_bytes(), b"", b"a", b"A"];
    scratch.write("a.bnk", bank(&names.map(|name| (name, plain().0))));
    scratch.run("tilecram bnk extract a.bnk -o out").succeeds();
    let count = |folder| std::fs::read_dir(scratch.path(folder)).unwrap().count();
    assert_eq!((count(""), count("out")), (2, names.len()));
}
