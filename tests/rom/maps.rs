//! Slots with tile maps.

use super::*;

/// A Mega Drive's tile with one pixel of `ink` in its top row.
fn tile(x: usize, ink: u8) -> Vec<u8> {
    let mut tile = vec![0; 32];
    tile[x / 2] = ink << (4 - x % 2 * 4);
    tile
}

fn entries(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_be_bytes()).collect()
}

/// Two palettes at 0; four tiles at 0x100, numbered from 16, of which no map has the last; and maps at 0x200 and 0x210.
fn cartridge() -> Scratch {
    let (scratch, mut file) = (scratch!(), vec![0; 0x300]);
    file[..64]
        .copy_from_slice(&entries(&Vec::from_iter((0..32).map(|n| (n % 8) << 1 | (n / 8) << 5))));
    file[0x100..0x180].copy_from_slice(&[tile(0, 1), tile(1, 2), tile(2, 3), tile(3, 4)].concat());
    // Plain; flipped, with priority; in the second palette; and another picture's tile.
    file[0x200..0x208].copy_from_slice(&entries(&[16, 0x8800 | 16, 0x2000 | 17, 3]));
    file[0x210..0x212].copy_from_slice(&entries(&[17]));
    scratch.write("a.bin", file);
    scratch.write("a.toml", format!("version = 1\n{}", slot("a.png", "32x8", 0x200)));
    scratch
}

fn slot(name: &str, size: &str, map: usize) -> String {
    format!(
        "[[slot]]\npicture = '{name}'\nat = 0x100\nsize = '{size}'\npixels = 'md'\nlength = 128\nmap-at = {map}\n\
         base-tile = 16\npalette-at = 0\npalette-size = 32\n"
    )
}

const EXTRACT: &str = "tilecram rom extract a.bin --slots a.toml";
const INSERT: &str = "tilecram rom insert a.bin --slots a.toml -o b.bin";

fn indices(scratch: &Scratch, name: &str) -> (Grid<u8>, Vec<Rgba>) {
    let Picture::Indexed { pixels, palette } = picture(scratch, name) else {
        panic!("it is indexed")
    };
    (pixels, palette)
}

/// Changes `a.png`'s top row, and saves it as RGB.
fn draw(scratch: &Scratch, marks: &[(usize, u8)]) {
    let palette = indices(scratch, "a.png").1;
    paint(scratch, "a.png", |pixels| {
        marks.iter().for_each(|&(x, ink)| pixels[(x, 0)] = palette[usize::from(ink)])
    });
}

fn comes_back(scratch: &Scratch) {
    scratch.run("tilecram rom extract b.bin --slots a.toml -o back").succeeds();
    assert_eq!(picture(scratch, "back/a.png").into_rgba(), picture(scratch, "a.png").into_rgba());
}

#[test]
fn the_picture_is_the_screen_and_goes_back_unchanged() {
    let scratch = cartridge();
    scratch.run(EXTRACT).succeeds();
    let pixels = indices(&scratch, "a.png").0;
    assert_eq!([0, 15, 16, 17, 24].map(|x| pixels[(x, 0)]), [1, 1, 16, 18, 0]);
    draw(&scratch, &[]);
    scratch.run(INSERT).succeeds();
    assert_eq!(scratch.read("b.bin"), scratch.read("a.bin"));
}

#[test]
fn tiles_are_merged_again_with_their_flips() {
    let scratch = cartridge();
    scratch.run(EXTRACT).succeeds();
    // The first two cells become each other's mirror images, and the last is as the spare tile.
    draw(&scratch, &[(0, 0), (15, 0), (6, 5), (9, 5), (27, 4)]);
    scratch.run(INSERT).succeeds();
    let new = scratch.read("b.bin");
    assert_eq!(new[0x100..0x180], [tile(6, 5), tile(1, 2), tile(2, 3), tile(3, 4)].concat());
    assert_eq!(new[0x200..0x208], entries(&[16, 0x8800 | 16, 0x2000 | 17, 19]));
    comes_back(&scratch);
}

#[test]
fn a_cell_may_change_its_palette_but_not_mix_two() {
    let scratch = cartridge();
    scratch.run(EXTRACT).succeeds();
    let palette = indices(&scratch, "a.png").1;
    paint(&scratch, "a.png", |pixels| {
        Size::new(8, 8).positions().for_each(|place| pixels[place] = palette[16]);
        pixels[(0, 0)] = palette[17];
    });
    scratch.run(INSERT).succeeds();
    assert_eq!(scratch.read("b.bin")[0x200..0x202], entries(&[0x2000 | 16]));
    paint(&scratch, "a.png", |pixels| pixels[(1, 0)] = palette[1]);
    assert_says(&scratch.run(INSERT).fails(1), "the cell at (0, 0) are not all in one palette");
}

#[test]
fn more_tiles_need_leave_and_room() {
    let scratch = cartridge();
    scratch.run(EXTRACT).succeeds();
    draw(&scratch, &[(1, 7)]);
    assert_says(&scratch.run(INSERT).fails(1), "a.png: it needs 5 tiles, which is 1 over the 4");
    let list = scratch.text("a.toml");
    scratch.write("a.toml", format!("{list}max-tiles = 9\n"));
    assert_says(&scratch.run(INSERT).fails(1), "32 over the room of 128");
    scratch.write("a.toml", format!("{list}max-tiles = 9\nroom = 160\n"));
    assert_says(&scratch.run(INSERT).fails(0), "make the game load that many");
    scratch.write("a.toml", list.replace("128", "160"));
    comes_back(&scratch);
}

#[test]
fn a_tile_that_another_listed_map_shows_is_spared() {
    let scratch = cartridge();
    let list =
        scratch.text("a.toml") + "max-tiles = 5\nroom = 160\n" + &slot("other.png", "8x8", 0x210);
    scratch.write("a.toml", &list);
    scratch.run(EXTRACT).succeeds();
    draw(&scratch, &[(18, 19)]);
    scratch.run(INSERT).succeeds();
    scratch.write("a.toml", list.replace("128", "160"));
    comes_back(&scratch);
    assert_eq!(picture(&scratch, "back/other.png"), picture(&scratch, "other.png"));
}

#[test]
fn a_packed_map_may_be_wider_than_its_picture() {
    let scratch = scratch!();
    let tiles = [[0; 16], [0xFF; 16]].concat();
    scratch.write(
        "a.bin",
        [tiles, pack("packbits", &[0x80, 0x81, 9, 9, 0x81, 0x81, 9, 9]), vec![0; 9]].concat(),
    );
    let slot = "--at 0 --size 16x16 --pixels gb --map-at 32 --map-codec packbits --map-width 4 --base-tile 0x80 --map-room 12";
    scratch.run(&format!("tilecram rom extract a.bin {slot} -o a.png")).succeeds();
    paint(&scratch, "a.png", |pixels| pixels.cells_mut().fill(Rgba::BLACK));
    scratch.run(&format!("tilecram rom insert a.bin a.png {slot} --in-place")).succeeds();
    assert!(
        scratch.read("a.bin")[32..]
            .starts_with(&pack("packbits", &[0x81, 0x81, 9, 9, 0x81, 0x81, 9, 9]))
    );
}
