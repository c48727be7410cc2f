//! The packers and the reference decoders.

use fastrand::Rng;
use tilecram_codec::Effort;
use tilecram_codec::stream::{Damage, Extent, Format, PackError, UnpackError};

use crate::samples::{self, inputs, mixture, noise};

const PLENTY: Extent = Extent::AtMost(1 << 20);

fn format(name: &str) -> Format {
    name.parse().unwrap()
}

fn pack(format: Format, data: &[u8]) -> Vec<u8> {
    format.compress(data, Effort::default()).unwrap()
}

fn whole_units(format: Format, data: &[u8]) -> &[u8] {
    &data[..data.len() - data.len() % format.block()]
}

fn formats() -> Vec<Format> {
    let options =
        ["lz77:wram", "lzss:fill=0:header=packed", "lzss:window=1024:start=0:header=unpacked"];
    [samples::formats(), options.map(format).into()].concat()
}

#[test]
fn the_worked_examples_are_what_the_packers_write() {
    let fourteen = [&[0; 14][..], &[1, 2]].concat();
    let eight = [0, 0, 0, 1, 2, 0, 0, 0];
    let examples: [(&str, &[u8], &[u8]); 25] = [
        ("rle-pairs", &fourteen, &[0, 14, 1, 1, 2, 1]),
        ("rle-escape:99", &fourteen, &[99, 0, 14, 1, 2]),
        ("rle-signed", &eight, b"\x03\x00\xFE\x01\x02\x03\x00"),
        ("rle-flag", &eight, b"\x02\x00\x81\x01\x02\x02\x00"),
        ("rle-flag:bias=0", &eight, b"\x03\x00\x82\x01\x02\x03\x00"),
        ("rle-flag:unit=2", b"ABABABCD", b"\x02AB\x80CD"),
        ("rle-triple", b"AA", b"AA"),
        ("rle-triple", b"AAA", b"AAA\x00"),
        ("rle-triple", &[b'A'; 257], b"AAA\xFDA"),
        ("rle-triple", b"AAAAAAAAAABAAAAAAAAAA", b"AAA\x07BAAA\x07"),
        ("zx0", b"ABABABAB", b"\x39AB\xFC\xD5\x55\x60"),
        ("aplib", b"ABABABAB", b"A\x52B\x02\x60\x00"),
        ("nrv2b", b"ABABABAB", b"\xD9AB\x01\x80\0\0\0\0\x02\x40\xFF"),
        ("lzo1x", b"ABABABAB", b"\x13AB\xA4\x00\x11\x00\x00"),
        ("lz77", b"ABABABAB", b"\x10\x08\0\0\x20AB\x30\x01"),
        ("lzss", b"ABABABAB", b"\x03AB\xEE\xF3"),
        ("lz2", b"ABABABAB", b"\x47AB\xFF"),
        ("kosinski", b"ABABABAB", b"\x2B\x00AB\xFE\xFC\x00\xF0\x00"),
        ("zx7", b"ABABABAB", b"A\x4BB\x01\x00\x00\x80"),
        ("pletter", b"ABABABAB", b"\x0DAB\xBF\x01\xFF\xFF\xFF\xF0"),
        ("pb16", b"ABABABAB", b"\x3FAB"),
        ("packbits", &eight, b"\xFE\x00\x01\x01\x02\xFE\x00"),
        ("rle-konami", &eight, b"\x03\x00\x82\x01\x02\x03\x00\xFF"),
        ("psgaiden", &b"\xFF\x00\x0F\xF0".repeat(8), b"\x01\x00\x4A\xFF\x0F\x12"),
        ("nemesis", &[0x11; 32], b"\x00\x01\x81\x71\x00\xFF\x00"),
    ];
    for (name, data, stream) in examples {
        assert_eq!(pack(format(name), data), stream, "{name}");
        assert_eq!(format(name).decompress(stream, PLENTY).unwrap().bytes, data, "{name}");
    }
}

#[test]
fn every_format_comes_back_at_every_effort() {
    for (index, data) in inputs().iter().enumerate() {
        for format in formats() {
            let data = whole_units(format, data);
            if data.is_empty() {
                continue;
            }
            let format = format.settled([data]);
            let mut stream =
                format.compress(data, Effort::new(index as u8 % 5 + 1).unwrap()).unwrap();
            let unpacked = format.decompress(&stream, PLENTY).unwrap();
            assert!(unpacked.bytes == data, "{format}, input {index}");
            assert_eq!(unpacked.consumed, stream.len());

            stream.extend(data);
            let measured = format.measure(&stream, Extent::Exactly(data.len())).unwrap();
            assert_eq!((measured.consumed, measured.gap), (unpacked.consumed, unpacked.gap));
        }
    }
}

#[test]
fn names_come_back_with_their_options() {
    for format in formats() {
        assert_eq!(format.to_string().parse(), Ok(format));
    }
    assert_eq!(serde_json::to_string(&format("RLE-escape:$63")).unwrap(), "\"rle-escape:99\"");
    for name in [
        "zx1",
        "zx0:1",
        "rle-pairs:bias=1",
        "rle-flag:unit=3",
        "rle-escape:65536",
        "lzss:window=100",
        "lz77:1",
    ] {
        assert!(name.parse::<Format>().is_err(), "{name}");
    }
}

#[test]
fn the_settled_escape_is_the_cheapest_over_all_inputs() {
    let mut rng = Rng::with_seed(1);
    let inputs = [noise(&mut rng, 2000), mixture(&mut rng, 2000)];
    let total = |format| inputs.iter().map(|data| pack(format, data).len()).sum::<usize>();
    let least = (0..256).map(|escape| total(format(&format!("rle-escape:{escape}")))).min();
    assert_eq!(Some(total(format("rle-escape").settled(inputs.iter().map(Vec::as_slice)))), least);
}

#[test]
fn packets_are_as_short_as_trying_every_one_makes_them() {
    let mut rng = Rng::with_seed(2);
    for (name, longest_run, literals) in [
        ("rle-signed", 127, 1..=128),
        ("rle-signed:bias=1", 128, 2..=129),
        ("rle-flag", 64, 1..=64),
    ] {
        for _ in 0..20 {
            let data = mixture(&mut rng, 500);
            let mut least = vec![0; data.len() + 1];
            for at in (0..data.len()).rev() {
                let run = data[at..].iter().take(longest_run).take_while(|&&byte| byte == data[at]);
                let runs = (1..=run.count()).map(|count| 2 + least[at + count]);
                let copies =
                    literals.clone().filter_map(|count| Some(1 + count + least.get(at + count)?));
                least[at] = runs.chain(copies).min().unwrap();
            }
            assert_eq!(pack(format(name), &data).len(), least[0], "{name}");
        }
    }
}

#[test]
fn a_dictionary_is_copied_from_and_needed_to_unpack() {
    let dictionary = noise(&mut Rng::with_seed(3), 40_000);
    let data = &dictionary[39_000..39_500];
    for format in Format::ALL {
        let packed = format.compress_after(&dictionary, data, Effort::default());
        if !format.takes_dictionary() {
            assert_eq!(packed, Err(PackError::NoDictionary(format)));
            continue;
        }
        let stream = packed.unwrap();
        assert!(stream.len() < 12, "{format}");
        assert_eq!(format.decompress_after(&dictionary, &stream, PLENTY).unwrap().bytes, data);
        assert_eq!(
            format.decompress(&stream, PLENTY).unwrap_err().damage,
            Damage::BeforeStart(1000)
        );
    }
}

#[test]
fn cut_and_damaged_streams_fail_within_bounds() {
    let mut rng = Rng::with_seed(4);
    let data = mixture(&mut rng, 608);
    for format in formats() {
        let format = format.settled([&data[..]]);
        let stream = pack(format, &data);
        for offset in 0..stream.len() {
            let outcome = format.decompress(&stream[..offset], Extent::Exactly(data.len()));
            assert_eq!(outcome, Err(UnpackError { offset, damage: Damage::Truncated }), "{format}");
        }
        let limited = format.decompress(&stream, Extent::AtMost(607));
        assert_eq!(limited.unwrap_err().damage, Damage::PastLimit(607));
        for _ in 0..500 {
            let mut damaged = stream.clone();
            let at = rng.usize(..stream.len());
            let byte = rng.u8(..);
            damaged[at..stream.len().min(at + rng.usize(1..12))]
                .fill(rng.choice([0, 255, byte]).unwrap());
            match format.decompress(&damaged, Extent::AtMost(1000)) {
                Ok(unpacked) => assert!(unpacked.bytes.len() <= 1000),
                Err(error) => assert!(error.offset <= damaged.len()),
            }
        }
    }
}

#[test]
fn nothing_packs_to_nothing_where_the_format_can_say_so() {
    for format in Format::ALL.map(|format| format.settled([])) {
        match format.compress(&[], Effort::default()) {
            Ok(stream) => assert!(format.decompress(&stream, PLENTY).unwrap().bytes.is_empty()),
            Err(error) => assert_eq!(error, PackError::Empty(format)),
        }
    }
}

#[test]
fn input_that_a_format_cannot_hold_is_refused() {
    let refusal =
        |name, length| format(name).compress(&vec![0; length], Effort::LEAST).unwrap_err();
    assert!(refusal("nemesis", 48).to_string().contains("packs 32 bytes at a time"));
    assert!(refusal("pb16", 9).to_string().contains("packs 8 bytes at a time"));
    assert!(refusal("lz2", 65_537).to_string().contains("more than the 65536 that lz2 can pack"));
}

#[test]
fn a_preview_is_the_start_of_the_output() {
    let data = mixture(&mut Rng::with_seed(8), 3200);
    for format in formats().into_iter().map(|format| format.settled([&data[..]])) {
        let stream = pack(format, &data);
        let preview = format.preview(&stream, 100);
        let length = preview.bytes.len();
        assert!((100..1200).contains(&length) && data.starts_with(&preview.bytes), "{format}");
        let last = preview.marks.last().unwrap();
        assert!(last.length == length && last.consumed < stream.len(), "{format}");
    }
}
