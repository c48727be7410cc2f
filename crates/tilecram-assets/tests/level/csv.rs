use crate::{cells, error, read};

#[test]
fn every_way_of_saving_a_table_gives_the_same_cells() {
    for text in [
        "1,2,30\n-1,5,6\n",
        "1,2,30\r\n-1,5,6",
        "1,2,30\r-1,5,6\r",
        "\u{FEFF}1,2,30\n-1,5,6\n",
        "1;2;30\n-1;5;6\n",
        "1\t2\t30\n-1\t5\t6\n",
        "1|2|30\n-1|5|6\n",
        " 1  2 30\n-1  5  6\n",
        "1, 2,\t30 \n -1 , 5, 6\n",
        "1,2,30,\n-1,5,6\n",
        "1,2,30,,\n-1,5,6,,\n,,,,\n",
        "\n\n1,2,30\n\n \n-1,5,6\n\n\x1A",
        "\"1\",\"2\",\"30\"\n\"-1\",\"5\",\"6\"\n",
        "0x01,$02,0X1e\n-1,05,6.0\n",
        "# caves, 3x2\n1,2,30\n-1,5,6\n",
    ] {
        let world = read("a.CSV", text);
        assert_eq!(cells(&world), "1 2 30 / . 5 6", "{text:?}");
        assert!(world.warnings.is_empty(), "{text:?}");
    }
}

#[test]
fn utf16_is_read_in_either_byte_order() {
    let units = || "\u{FEFF}1\t2\r\n3\t4\r\n".encode_utf16();
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        assert_eq!(cells(&read("a.txt", units().flat_map(bytes).collect::<Vec<_>>())), "1 2 / 3 4");
    }
}

#[test]
fn titles_are_skipped_with_a_warning() {
    for title in ["Level 1", "Level 1,,", "Caves, 2", "A,B,C", "sep=,", "Höhle\n\nx0,x1,x2"] {
        let world = read("a.csv", format!("{title}\n1,2,3\n4,5,6\n"));
        assert_eq!(cells(&world), "1 2 3 / 4 5 6", "{title}");
        assert!(world.warnings[0].ends_with("is taken as a title"));
    }
}

#[test]
fn blank_columns_on_the_left_are_skipped_with_a_warning() {
    let world = read("a.csv", ",,1,2\n,,3,4\n");
    assert_eq!(cells(&world), "1 2 / 3 4");
    assert!(world.warnings[0].ends_with("is taken to start in column 3"));
}

#[test]
fn tileds_signed_numbers_are_flipped_tiles() {
    assert_eq!(cells(&read("a.csv", "-2147483643,1073741829\n")), "5f1 5f2");
}

#[test]
fn a_short_row_is_named_by_its_line() {
    assert_eq!(
        error("a.csv", "1,2,3\r\n\r\n4,5\r\n7,8,9\r\n"),
        "a.csv: line 3 has 2 cells, but line 1 has 3"
    );
}

#[test]
fn what_is_not_an_id_is_never_guessed_at() {
    for (text, place) in [
        ("l,2,3\n4,5,6", r#"line 1, value 1: "l""#),
        ("0A,FF\n01,02", r#"line 1, value 1: "0A""#),
        ("1,2,3\n4,,6", r#"line 2, value 2: """#),
        ("1,2\n-2,6", r#"line 2, value 1: "-2""#),
        ("1;2\n1.000;6", r#"line 2, value 1: "1.000""#),
        ("#DIV/0!,2\n3,4", r##"line 1, value 1: "#DIV/0!""##),
        ("1,2\n#N/A,#N/A\n3,4", r##"line 2, value 1: "#N/A""##),
        ("1,70000", r#"line 1, value 2: "70000""#),
    ] {
        let error = error("a.csv", text);
        assert!(error.contains(&format!("{place} is not a tile id")), "{error}");
    }
}

#[test]
fn a_file_without_cells_is_an_error() {
    for text in ["\n,,\n", "Caves\n"] {
        assert_eq!(
            error("a.csv", text),
            "a.csv: there are no cells in it; if each character is one, give --letters"
        );
    }
}
