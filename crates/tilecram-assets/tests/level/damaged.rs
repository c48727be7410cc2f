//! Damaged files give a level or an error, never a panic. `TILECRAM_FUZZ_ROUNDS` makes the run longer.

use tilecram_assets::level::{self, Hints};
use tilecram_testkit::{Disk, Scratch};

use crate::{TILESET, csv_layer, ldtk, packed, simple_tmx, tmx};

const NUMBERS: [&str; 9] =
    ["0", "-1", "65536", "2147483647", "-2147483648", "4294967295", "1e308", "NaN", "0.5"];

fn seeds() -> Vec<(&'static str, String)> {
    let objects = r#"<objectgroup offsetx="1"><object gid="1" x="1" y="2" width="3" rotation="90"/></objectgroup>"#;
    let chunks = r#"<layer><data encoding="csv"><chunk x="-2" y="0" width="2" height="1">1,2</chunk></data></layer>"#;
    let json = r#"{"tilewidth":8,"tileheight":8,"tilesets":[{"firstgid":1,"tiles":{"1":{"type":"a"}}}],
        "layers":[{"width":2,"height":1,"data":[1,2]},{"layers":[{"objects":[{"x":1,"gid":2,"properties":{"a":"1"}}]}]}]}"#;
    let mut seeds = vec![
        ("a.tmx", tmx("", &format!("{TILESET}{}{objects}", csv_layer("a", "1,2,3,4")))),
        ("a.tmx", tmx(r#"infinite="1""#, &format!("{TILESET}{chunks}{objects}"))),
        ("a.json", json.into()),
        ("a.ldtk", ldtk::sample()),
        ("a.nss", crate::nexxt::sample("")),
        ("a.csv", "Title\n,1,0x2,\r\n,-1,\"4\",\n".into()),
    ];
    for compression in ["zlib", "gzip", "zstd"] {
        let attributes = format!(r#"encoding="base64" compression="{compression}""#);
        seeds.push((
            "a.tmx",
            simple_tmx(&attributes, &packed(compression, &[1, 0, 0, 0].repeat(4))),
        ));
    }
    seeds
}

fn damage(bytes: &mut Vec<u8>, random: &mut fastrand::Rng) {
    let at = random.usize(..bytes.len());
    match random.u8(..4) {
        0 => bytes[at] = random.alphanumeric() as u8,
        1 => bytes.insert(at, bytes[random.usize(..bytes.len())]),
        2 => drop(bytes.remove(at)),
        _ => {
            let start = at + bytes[at..].iter().take_while(|byte| !byte.is_ascii_digit()).count();
            let digits = bytes[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
            bytes.splice(start..start + digits, NUMBERS[random.usize(..NUMBERS.len())].bytes());
        }
    }
}

#[test]
fn damaged_levels_never_panic() {
    let rounds =
        std::env::var("TILECRAM_FUZZ_ROUNDS").map_or(300, |rounds| rounds.parse().unwrap());
    let (scratch, mut random) = (Scratch::default(), fastrand::Rng::with_seed(1));
    for (name, seed) in seeds() {
        level::read(&Disk, &[scratch.write(name, &seed)], &Hints::default()).unwrap();
        let refused = (0..rounds).filter(|_| {
            let mut bytes = seed.clone().into_bytes();
            (0..random.u8(1..4)).for_each(|_| damage(&mut bytes, &mut random));
            level::read(&Disk, &[scratch.write(name, bytes)], &Hints::default()).is_err()
        });
        assert!(
            (1..rounds).contains(&refused.count()),
            "the damage to {name} is too mild or too harsh"
        );
    }
}

#[test]
fn an_empty_file_is_called_empty() {
    for name in
        ["a.tmx", "a.json", "a.world", "a.ldtk", "a.csv", "a.nam", "a.map", "a.gbm", "a.nss"]
    {
        assert_eq!(crate::error(name, ""), format!("{name}: the file is empty"));
    }
}
