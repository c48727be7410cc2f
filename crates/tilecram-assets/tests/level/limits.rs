use crate::{TILESET, error, ldtk, packed, simple_tmx, tmx};

const CELL_LIMIT: &str = "the limit of 4194304 cells";

#[test]
fn a_tiny_file_cannot_declare_a_huge_map() {
    let map = simple_tmx(r#"encoding="csv""#, "1").replace(r#""2""#, r#""4000000000""#);
    assert!(error("a.tmx", map).contains(CELL_LIMIT));
    let project = ldtk::sample().replace(r#""__cWid":2"#, r#""__cWid":4000000000"#);
    assert!(error("a.ldtk", project).contains(CELL_LIMIT));
}

#[test]
fn chunks_may_be_neither_far_apart_nor_huge() {
    let infinite = |chunks: &str| {
        let body =
            format!(r#"{TILESET}<layer name="a"><data encoding="csv">{chunks}</data></layer>"#);
        error("a.tmx", tmx(r#"infinite="1""#, &body))
    };
    let far = infinite(
        r#"<chunk x="-2000000000" y="0" width="1" height="1">1</chunk>
        <chunk x="2000000000" y="2000000000" width="1" height="1">1</chunk>"#,
    );
    assert!(
        far.contains("from (-2000000000, 0) to (2000000000, 2000000000)")
            && far.contains(CELL_LIMIT)
    );
    assert!(
        infinite(r#"<chunk x="0" y="0" width="99999" height="99999">1</chunk>"#)
            .contains(CELL_LIMIT)
    );
}

#[test]
fn a_layer_is_not_inflated_past_its_size() {
    for compression in ["zlib", "gzip", "zstd"] {
        // The stream is cut short, which only a reader that went on to the end would notice.
        let data = packed(compression, &vec![0; 4 << 20]);
        let attributes = format!(r#"encoding="base64" compression="{compression}""#);
        let error = error("a.tmx", simple_tmx(&attributes, &data[..data.len() - 16]));
        assert!(error.ends_with("holds more cells than 2x2 needs"), "{error}");
    }
}

#[test]
fn deep_nesting_does_not_overflow_the_stack() {
    let groups = "<group>".repeat(50_000) + &"</group>".repeat(50_000);
    assert!(error("a.tmx", tmx("", &groups)).contains("the limit of 32 levels of nesting"));
    let layers = r#"{"layers":["#.repeat(50_000);
    assert!(error("a.tmj", layers).contains("recursion limit exceeded"));
}
#[test]
fn a_table_of_too_many_values_is_refused_before_its_rows_are_compared() {
    assert!(error("a.csv", "1,1\n".to_owned() + &"1\n".repeat(1 << 22)).contains(CELL_LIMIT));
}

#[test]
fn objects_are_counted_before_they_are_read() {
    let objects = format!("<objectgroup>{}</objectgroup>", r#"<object x="?"/>"#.repeat(65_537));
    assert!(error("a.tmx", tmx("", &objects)).contains("the limit of 65536 entities"));
    for name in ["a.tmj", "a.ldtk", "a.world"] {
        assert!(error(name, "{}".repeat(600_000)).contains("the limit of 524288 JSON objects"));
    }
}

#[test]
fn what_is_written_once_cannot_be_copied_without_end() {
    let long = "x".repeat(1 << 20);
    let tileset = format!(
        r#"<tileset firstgid="1"><tile id="0"><properties>
        <property name="a" value="{long}"/></properties></tile></tileset>"#
    );
    let body =
        format!("{tileset}<objectgroup>{}</objectgroup>", r#"<object gid="1"/>"#.repeat(999));
    assert!(error("a.tmx", tmx("", &body)).contains("the limit of 64 MB of properties"));
    let defined = format!(r#"<!DOCTYPE map [<!ENTITY a "{long}">]><map>&a;&a;</map>"#);
    assert!(error("a.tmx", defined).contains("its DOCTYPE defines entities"));
}

#[test]
fn groups_may_be_32_deep_in_xml_and_in_json() {
    let xml = |depth| {
        let object = r#"<objectgroup><object><properties><property name="a" type="class"><properties>
            <property name="b" value="1"/></properties></property></properties></object></objectgroup>"#;
        let layers = format!("{}{object}", crate::csv_layer("a", "1,1,1,1"));
        tmx(
            "",
            &format!("{TILESET}{}{layers}{}", "<group>".repeat(depth), "</group>".repeat(depth)),
        )
    };
    let json = |depth| {
        let groups = r#"{"layers":["#.repeat(depth)
            + r#"{"width":1,"height":1,"data":[0]}"#
            + &"]}".repeat(depth);
        format!(r#"{{"tilewidth":8,"tileheight":8,"layers":[{groups}]}}"#)
    };
    for (fits, too_deep) in [(xml(32), xml(33)), (json(32), json(33))] {
        assert_eq!(crate::read("a.tmx", fits).levels[0].layers.len(), 1);
        assert!(error("a.tmx", too_deep).contains("the limit of 32 levels of nesting"));
    }
}
