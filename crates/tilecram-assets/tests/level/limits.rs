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
