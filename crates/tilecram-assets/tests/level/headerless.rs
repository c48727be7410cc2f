use tilecram_assets::Size;
use tilecram_assets::level::{self, Hints};
use tilecram_testkit::{Disk, Scratch};

use crate::{drawn, error, read};

fn sized(width: usize, height: usize) -> Hints {
    Hints { size: Some(Size::new(width, height)), ..Hints::default() }
}

#[test]
fn maps_lie_back_to_back() {
    let scratch = Scratch::default();
    let paths = [scratch.write("rooms.MAP", [0, 1, 2, 3, 4, 5, 6, 255])];
    let world = level::read(&Disk, &paths, &sized(2, 2)).unwrap();
    let maps: Vec<_> = world.levels.iter().map(|level| drawn(&level.layers[0])).collect();
    assert_eq!(maps, ["0 1 / 2 3", "4 5 / 6 255"]);

    let error = level::read(&Disk, &paths, &sized(3, 2)).unwrap_err().to_string();
    assert!(error.contains("8 bytes are not a whole number of 3x2 maps, which take 6 each"));
}

#[test]
fn a_name_tables_attributes_are_not_cells() {
    let world = read("title.nam", [[7; 960].as_slice(), &[9; 64]].concat());
    let [names, attributes] = &world.levels[0].layers[..] else { panic!("two layers") };
    assert_eq!(drawn(names), drawn(&read("plain.nam", [7; 960]).levels[0].layers[0]));
    assert_eq!(names.cells.size(), Size::new(32, 30));
    assert!(!attributes.visible && drawn(attributes).starts_with("9 9 9 9 9 9 9 9 / 9"));
}

#[test]
fn other_files_are_told_what_they_need() {
    assert!(error("a.map", [0; 6]).contains("--size WxH"));
    assert!(error("a.fmp", [0; 6]).contains("save it as .map"));
    assert!(error("a.tsx", "<tileset/>").contains("give a Tiled map"));
}
