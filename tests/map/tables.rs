//! Tile properties and neighbours.

use crate::*;

fn tileset(values: &[(u8, &str)]) -> String {
    let tile = |(id, value): &(u8, &str)| {
        format!(
            r#"<tile id="{id}"><properties><property name="hit" value="{value}"/></properties></tile>"#
        )
    };
    format!(
        r#"<tileset firstgid="9" name="t">{}</tileset>"#,
        values.iter().map(tile).collect::<String>()
    )
}

fn map_with(values: &[(u8, &str)]) -> String {
    tmx(&(tileset(values) + &layer("L", "9,13")))
}

#[test]
fn a_tile_table_holds_numbers_truth_values_and_words() {
    let scratch =
        scratch_with(&[("a.tmx", &map_with(&[(0, "wall"), (1, "true"), (2, "ice"), (3, "lava")]))]);
    let game = Game::plain(&scratch, "a.tmx --tile-table hit --number lava=0x80");
    assert_eq!(game.table("tile_hit", 5), [3, 1, 2, 128, 0]);
    assert_eq!(["HIT_ICE", "HIT_WALL", "HIT_LAVA"].map(|name| game.symbol(name)), [2, 3, 128]);
}

#[test]
fn a_tile_table_follows_renumbering_and_widens_to_words() {
    let scratch = scratch_with(&[("a.tmx", &map_with(&[(0, "7"), (4, "1000")]))]);
    let mut game = Game::plain(&scratch, "a.tmx --tile-table hit --renumber");
    let cells = game.screens().concat();
    let words = game.table("tile_hit", 4).as_chunks().0;
    assert_eq!(
        cells.iter().map(|&cell| u16::from_le_bytes(words[usize::from(cell)])).collect::<Vec<_>>(),
        [7, 1000]
    );
}

#[test]
fn a_tile_table_that_cannot_be_made_says_why() {
    let maps = [("a.tmx", "1"), ("b.tmx", "2"), ("c.tmx", "0.5")]
        .map(|(name, value)| (name, map_with(&[(0, value)])));
    let scratch = scratch_with(&maps.each_ref().map(|(name, map)| (*name, &**map)));
    assert!(refusal(&scratch, "a.tmx --tile-table solid").contains(r#"the tiles have "hit""#));
    assert!(
        refusal(&scratch, "a.tmx b.tmx --tile-table hit").contains("differs between the tilesets")
    );
    assert!(refusal(&scratch, "c.tmx --tile-table hit").contains("tile 0: hit is 0.5"));
}

fn neighbours(game: &Game, length: usize) -> [&[u8]; 4] {
    ["left", "right", "up", "down"].map(|side| game.table(&format!("neighbours_{side}"), length))
}

#[test]
fn screens_of_separate_maps_are_not_neighbours() {
    let scratch = scratch_with(&[("a.csv", "1,2\n3,4"), ("b.csv", "5")]);
    let game = Game::plain(&scratch, "a.csv b.csv --screen 1x1 --neighbours");
    let no = game.symbol("NO_SCREEN") as u8;
    assert_eq!(
        neighbours(&game, 5),
        [[no, 0, no, 2, no], [1, no, 3, no, no], [no, no, 0, 1, no], [2, 3, no, no, no]]
    );
}

#[test]
fn in_a_world_the_neighbour_is_the_map_that_touches_the_most() {
    let world = r#"{"maps": [{"fileName": "tall.tmx", "x": -16, "y": 0},
        {"fileName": "small.tmx", "x": 0, "y": -8}, {"fileName": "small.tmx", "x": 0, "y": 8}]}"#;
    let (tall, small) = (tmx(&layer("L", "2/2")), tmx(&layer("L", "2")));
    let scratch = scratch_with(&[("a.world", world), ("tall.tmx", &tall), ("small.tmx", &small)]);
    let game = Game::plain(&scratch, "a.world --neighbours");
    assert_eq!(neighbours(&game, 3), [[255, 0, 0], [2, 255, 255], [255, 255, 1], [255, 2, 255]]);
}

#[test]
fn over_255_screens_the_neighbours_are_words() {
    let scratch = scratch_with(&[("a.csv", &"1,".repeat(256))]);
    let game = Game::plain(&scratch, "a.csv --screen 1x1 --neighbours");
    assert_eq!(game.table("neighbours_right", 512)[508..], [255, 0, 255, 255]);
    assert_eq!(game.symbol("NO_SCREEN"), 0xFFFF);
}

#[test]
fn a_tile_does_not_take_a_property_from_another_tileset() {
    let (a, b, c) = (map_with(&[(0, "1")]), map_with(&[(4, "1")]), tmx(&layer("L", "1,5")));
    let scratch = scratch_with(&[("a.tmx", &a), ("b.tmx", &b), ("c.tmx", &c)]);
    assert!(refusal(&scratch, "a.tmx b.tmx --tile-table hit").contains("differs between"));
    // A tileset that never uses the property, such as one for decoration, has no say.
    assert_eq!(Game::plain(&scratch, "a.tmx c.tmx --tile-table hit").table("tile_hit", 1), [1]);
}

#[test]
fn a_word_that_tiles_and_entities_share_needs_one_number() {
    let object = r#"<objectgroup><object type="Bat"><properties>
        <property name="hit" value="wall"/></properties></object></objectgroup>"#;
    let map = tmx(&(tileset(&[(0, "ice"), (4, "wall")]) + &layer("L", "9,13") + object));
    let (scratch, both) = (scratch_with(&[("a.tmx", &map)]), "--tile-table hit --entity-field hit");
    assert_eq!(
        refusal(&scratch, &format!("a.tmx {both}")),
        "error: HIT_WALL would be both 2 and 1; settle it with --number wall=N\n"
    );
    assert_eq!(
        Game::plain(&scratch, &format!("a.tmx {both} --number wall=5")).symbol("HIT_WALL"),
        5
    );
}

#[test]
fn a_map_table_gives_each_screen_its_own_maps_property() {
    let map = |music: &str, cells| {
        let properties =
            format!(r#"<properties><property name="music" value="{music}"/></properties>"#);
        tmx(&(properties + &layer("L", cells)))
    };
    let (town, cave, plain) = (map("town", "1,2"), map("cave", "3"), tmx(&layer("L", "4")));
    let scratch = scratch_with(&[("a.tmx", &town), ("b.tmx", &cave), ("c.tmx", &plain)]);
    let game = Game::plain(&scratch, "a.tmx b.tmx c.tmx --screen 1x1 --map-table music");
    assert_eq!((game.table("map_music", 4), game.symbol("MUSIC_TOWN")), (&[2, 2, 1, 0][..], 2));
    assert!(refusal(&scratch, "a.tmx --map-table exit").contains(r#"the maps have "music""#));
}

#[test]
fn actors_in_a_tile_layer_are_entities_and_no_cells() {
    let scratch =
        scratch_with(&[("a.tmx", &tmx(&(layer("ground", "1,2,3") + &layer("actors", "0,8,6"))))]);
    let mut game = Game::plain(&scratch, "a.tmx --entity-layer actors");
    assert_eq!(
        (game.screens().concat(), &game.json["entities"]["count"]),
        (vec![0, 1, 2], &2.into())
    );
}
