//! Sizes and CPU times of the LZ packers, against each format's reference packer.
//!
//! `cargo bench -p tilecram-codec --bench stream -- CORPUS [--with-zx0-crate]`

use std::error::Error;
use std::fs;
use std::path::PathBuf;

use cpu_time::ProcessTime;
use tilecram_codec::Effort;
use tilecram_codec::stream::Format;

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = ProcessTime::now();
    (work(), start.elapsed().as_secs_f64())
}

fn pack(format: Format, data: &[u8], effort: Effort) -> (usize, f64) {
    timed(|| format.compress(data, effort).expect("a small file").len())
}

fn main() -> Result<(), Box<dyn Error>> {
    let corpus = std::env::args().nth(1).filter(|word| !word.starts_with('-'));
    let folder = PathBuf::from(corpus.ok_or("name the corpus folder")?).join("tiles");
    let baseline = fs::read_to_string(folder.join("baseline.tsv"))?;
    let rows = Vec::from_iter(baseline.lines().map(|line| Vec::from_iter(line.split('\t'))));
    let files: Vec<_> =
        rows[1..].iter().map(|row| fs::read(folder.join(row[0]))).collect::<Result<_, _>>()?;

    println!("format  reference   bytes and seconds at effort 1 to 5");
    for (column, name) in rows[0].iter().enumerate() {
        let Ok(format) = name.parse() else { continue };
        let reference: usize =
            rows[1..].iter().map(|row| row[column].parse::<usize>()).sum::<Result<_, _>>()?;
        print!("{name:8}{reference:9}");
        for effort in (1..=5).filter_map(Effort::new) {
            let packed = files.iter().map(|data| pack(format, data, effort));
            let (bytes, seconds) = packed.fold((0, 0.0), |sum, one| (sum.0 + one.0, sum.1 + one.1));
            print!("{bytes:8} {seconds:.3}");
        }
        println!();
    }

    let largest = files.iter().max_by_key(|data| data.len()).ok_or("the corpus has no tiles")?;
    let all = files.concat();
    // Each copy has other byte values, so that it is no long match for the one before.
    let varied = Vec::from_iter((0..20).flat_map(|copy| all.iter().map(move |byte| byte ^ copy)));
    let inputs = [
        ("the largest file", &largest[..]),
        ("zeros", &vec![0; 1 << 16]),
        ("the files, varied", &varied[..varied.len() / 10]),
        ("the files, varied", &varied),
    ];
    for (name, data) in inputs {
        let (bytes, seconds) = pack(Format::Zx0, data, Effort::default());
        println!("zx0, {name}: {} to {bytes} bytes in {seconds:.3} s", data.len());
    }
    if std::env::args().any(|word| word == "--with-zx0-crate") {
        let (bytes, seconds) = timed(|| zx0::compress(largest).len());
        println!("the zx0 crate, the largest file: {bytes} bytes in {seconds:.3} s");
    }
    Ok(())
}
