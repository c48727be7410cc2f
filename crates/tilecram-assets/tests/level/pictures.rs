//! Pictures whose cells are numbered by a tileset.

use tilecram_assets::{Grid, Size};

use crate::*;

/// A pixel for each digit, with a slash between rows.
fn picture(rows: &str) -> Vec<u8> {
    let rows: Vec<_> = rows.split('/').map(str::as_bytes).collect();
    Picture::Direct(Grid::from_fn(Size::new(rows[0].len(), rows.len()), |x, y| {
        Rgba::opaque(rows[y][x], 0, 0)
    }))
    .to_png()
}

fn numbered(map: &str, sheet: &str) -> Result<World, String> {
    let hints = Hints { cell: Some(Size::new(2, 2)), ..with_tileset("t.png") };
    try_with(&[("a.png", picture(map)), ("t.png", picture(sheet))], &hints)
}

#[test]
fn a_cell_is_the_first_tile_that_looks_the_same_and_else_a_flip_of_one() {
    let world = numbered("55006512213443/55008734431221", "000055/000055/125621/347843").unwrap();
    assert_eq!(cells(&world), "2 0 4f1 3 5 3f2 5f2");
    assert_eq!(world.tilesets.len(), 1);
    assert!(world.tilesets[0].sheet.as_ref().unwrap().path.ends_with("t.png"));
}

#[test]
fn a_cell_that_the_tileset_lacks_is_an_error_with_its_position() {
    assert_eq!(
        numbered("0000/0000/0012/0039/9900/9900", "0012/0034").unwrap_err(),
        "a.png: cell 1,1 (from pixel 2,2) is not in t.png, flipped or not, and nor is 1 other cell; \
         tile 1 is nearest, and differs in 1 pixel, from 3,3; redraw the cell, or add it to the tileset"
    );
    assert!(
        numbered("00/00", "000/000")
            .unwrap_err()
            .starts_with("a.png: t.png: its 3x2 pixels are not a whole")
    );
}
