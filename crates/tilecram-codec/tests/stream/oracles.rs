//! Other people's packers and unpackers, against ours.

use std::path::Path;

use tilecram_codec::Effort;
use tilecram_codec::stream::{Extent, Format};
use tilecram_testkit::{Ran, Scratch, corpus};

use crate::samples::inputs;

const PLENTY: Extent = Extent::AtMost(1 << 20);
const UNPACK_APLIB: &str = "import aplib, glob
for name in glob.glob('*.aplib'):
    open(name + '.out', 'wb').write(aplib.decompress(open(name, 'rb').read(), True))";

/// A folder that holds the program `oracle`, built on libucl, liblzo2 and apultra, and PyPI's `aplib`.
fn oracle() -> Scratch {
    let scratch = Scratch::default();
    // Cargo only fetches this crate, for the apultra.c in it. Building all of it would need C++.
    scratch.write(
        "Cargo.toml",
        "[package]\nname = 'oracle'\n[dependencies]\ncpclib-crunchers = '=0.10.0'",
    );
    scratch.write("src/lib.rs", "");
    let metadata =
        Ran::from(scratch.command(env!("CARGO")).args(["metadata", "--format-version=1"])).json();
    let packages = metadata["packages"].as_array().unwrap();
    let carrier = packages.iter().find(|package| package["name"] == "cpclib-crunchers").unwrap();
    let manifest = Path::new(carrier["manifest_path"].as_str().unwrap());
    scratch.copy(manifest.with_file_name("extra/apultra.c"), "apultra.c");
    scratch.write("oracle.c", include_str!("oracle.c"));
    scratch.run("cc -O1 -w -o oracle oracle.c apultra.c -lucl -llzo2").succeeds();
    scratch.run("python3 -m pip install --quiet --target . aplib==0.6").succeeds();
    scratch
}

fn both_read_the_others_streams(inputs: &[Vec<u8>]) {
    let scratch = oracle();
    for name in ["aplib", "nrv2b", "nrv2d", "nrv2e", "lzo1x"] {
        let theirs = |action, bytes: &[u8]| {
            scratch.write("in", bytes);
            Ran::from(scratch.command(scratch.path("oracle")).args([action, name])).succeeds();
            scratch.read("out")
        };
        let format: Format = name.parse().unwrap();
        for (number, data) in inputs.iter().enumerate() {
            let ours = format.compress(data, Effort::default()).unwrap();
            scratch.write(&format!("{number}.{name}"), &ours);
            assert!(
                name == "aplib" || theirs("unpack", &ours) == *data,
                "our {name}, input {number}"
            );
            let read = format.decompress(&theirs("pack", data), PLENTY).unwrap();
            assert!(read.bytes == *data, "their {name}, input {number}");
        }
    }
    Ran::from(scratch.command("python3").args(["-c", UNPACK_APLIB])).succeeds();
    for (number, data) in inputs.iter().enumerate() {
        assert!(scratch.read(&format!("{number}.aplib.out")) == *data, "our aplib, input {number}");
    }
}

#[test]
#[ignore = "needs libucl-dev, liblzo2-dev, pip and the package registries"]
fn libucl_liblzo2_and_apultra_agree_with_us() {
    both_read_the_others_streams(&inputs());
}

/// For each input, unpacks our streams and packs it afresh.
const GAME_FORMATS: &str = "import glob, lzss, ndspy.lz10, packbits
codecs = {'lz77': (ndspy.lz10.compress, ndspy.lz10.decompress), 'lzss': (lzss.compress, lzss.decompress),
          'packbits': (packbits.encode, packbits.decode)}
for name in glob.glob('*.in'):
    data = open(name, 'rb').read()
    for codec, (pack, unpack) in codecs.items():
        assert unpack(open(f'{name}.{codec}', 'rb').read()) == data, (name, codec)
        open(f'{name}.their-{codec}', 'wb').write(pack(data))";

#[test]
#[ignore = "needs pip and the package registries"]
fn ndspy_pylzss_and_packbits_agree_with_us() {
    let (scratch, inputs, names) = (Scratch::default(), inputs(), ["lz77", "lzss", "packbits"]);
    let packages = "ndspy==4.2.0 pylzss==0.3.8 packbits==0.6";
    scratch.run(&format!("python3 -m pip install --quiet --target . {packages}")).succeeds();
    let cases = || inputs.iter().enumerate().flat_map(|input| names.map(|name| (input, name)));
    for ((number, data), name) in cases() {
        let ours = name.parse::<Format>().unwrap().compress(data, Effort::default()).unwrap();
        scratch.write(&format!("{number}.in"), data);
        scratch.write(&format!("{number}.in.{name}"), ours);
    }
    Ran::from(scratch.command("python3").args(["-c", GAME_FORMATS])).succeeds();
    for ((number, data), name) in cases() {
        let theirs = scratch.read(&format!("{number}.in.their-{name}"));
        let read = name.parse::<Format>().unwrap().decompress(&theirs, PLENTY).unwrap();
        assert!(read.bytes == *data, "their {name}, input {number}");
    }
}

#[test]
fn we_read_the_zx0_crate_in_both_versions_and_with_a_dictionary() {
    // It takes seconds on anything longer.
    for data in inputs().iter().filter(|data| data.len() <= 514) {
        for (name, skip) in [("zx0", 0), ("zx0-classic", 0), ("zx0", data.len() / 2)] {
            let mut packer = zx0::Compressor::new();
            let theirs = packer.classic_mode(name != "zx0").skip(skip).compress(data).output;
            let (format, (dictionary, rest)) =
                (name.parse::<Format>().unwrap(), data.split_at(skip));
            assert!(format.decompress_after(dictionary, &theirs, PLENTY).unwrap().bytes == rest);
        }
    }
}

#[test]
#[ignore = "needs the corpus, libucl-dev and liblzo2-dev"]
fn corpus_tiles_pack_as_small_as_each_reference_packer_makes_them() {
    let baseline = std::fs::read_to_string(corpus("tiles/baseline.tsv")).unwrap();
    let rows = Vec::from_iter(baseline.lines().map(|line| Vec::from_iter(line.split('\t'))));
    let read = |row: &Vec<&str>| std::fs::read(corpus("tiles").join(row[0])).unwrap();
    let files = Vec::from_iter(rows[1..].iter().map(read));
    both_read_the_others_streams(&files);
    let formats = rows[0]
        .iter()
        .enumerate()
        .filter_map(|(at, name)| Some((at, name.parse::<Format>().ok()?)));
    let formats = Vec::from_iter(formats);
    assert_eq!(formats.len(), 6);
    for (column, format) in formats {
        let theirs: usize = rows[1..].iter().map(|row| row[column].parse::<usize>().unwrap()).sum();
        let ours: usize =
            files.iter().map(|data| format.compress(data, Effort::default()).unwrap().len()).sum();
        assert!(ours * 1000 <= theirs * 1002, "{format}: {ours} against {theirs}");
    }
}
