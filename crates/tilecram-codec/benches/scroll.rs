//! Packs the corpus's large levels to scroll, and prints the table that docs/benchmark.md has.
//!
//! `cargo bench -p tilecram-codec --bench scroll -- CORPUS`

use std::collections::HashMap;
use std::error::Error;
use std::path::Path;

use tilecram_asm::Cpu;
use tilecram_assets::level::{self, Hints};
use tilecram_assets::{Grid, Size};
use tilecram_codec::map::{Job, Search, search};
use tilecram_codec::{Access, Budget, Effort, View};
use tilecram_testkit::Disk;

type Fallible<T> = Result<T, Box<dyn Error>>;

/// A name, a folder, the ending of its files, and the view.
const SETS: [(&str, &str, &str, Size); 4] = [
    ("Transball", "editors/transball-msx/graphics", ".tmx", Size::new(32, 24)),
    ("XRacing", "editors/xracing-msx/tiled", ".tmx", Size::new(32, 24)),
    ("nesdoug", "editors/nesdoug-platformer/BG", ".tmx", Size::new(17, 15)),
    ("town", "images", "gb_town.png", Size::new(21, 19)),
];
/// The cycles of a step, with tables alone and with a cache.
const BUDGETS: [(Cpu, [u64; 2]); 3] =
    [(Cpu::Z80, [10_000, 35_000]), (Cpu::Mos6502, [7000, 15_000]), (Cpu::Sm83, [3000, 9000])];
/// What the baseline is allowed for its routines.
const LOOKUP_CODE: usize = 100;

fn read(folder: &Path, ending: &str) -> Fallible<Vec<Grid>> {
    let paths = std::fs::read_dir(folder)?.flatten().map(|entry| entry.path());
    let mut paths = Vec::from_iter(paths.filter(|path| path.to_string_lossy().ends_with(ending)));
    paths.sort();
    let levels = level::read(&Disk, &paths, &Hints::default())?.levels;
    let cells =
        |level: &level::Level| level.layers[0].cells.map(|tile| tile.map_or(0, |it| it.id as u8));
    Ok(levels.iter().map(cells).collect())
}

/// What scrolling games ship: up to `depth` tiers of 2x2 or 4x4 meta-tiles, with words where bytes will not do.
fn nested_bytes(levels: &[Grid<usize>], depth: usize, unit: usize) -> usize {
    let with_tier = |side: usize| {
        let mut numbers = HashMap::new();
        let reduce = |level: &Grid<usize>| {
            let Size { width, height } = level.size();
            Grid::from_fn(Size::new(width.div_ceil(side), height.div_ceil(side)), |column, row| {
                let block = Grid::from_fn(Size::new(side, side), |x, y| {
                    level[((column * side + x).min(width - 1), (row * side + y).min(height - 1))]
                });
                let next = numbers.len();
                *numbers.entry(block).or_insert(next)
            })
        };
        let reduced = Vec::from_iter(levels.iter().map(reduce));
        numbers.len() * side * side * unit
            + nested_bytes(&reduced, depth - 1, 1 + usize::from(numbers.len() > 256))
    };
    let plain = levels.iter().map(|level| level.cells().len() * unit).sum();
    [2, 4].into_iter().filter(|_| depth > 0).map(with_tier).fold(plain, usize::min)
}

fn baseline(levels: &[Grid]) -> usize {
    let levels = Vec::from_iter(levels.iter().map(|level| level.map(|&cell| usize::from(cell))));
    let apart = levels.chunks(1).map(|level| nested_bytes(level, 2, 1)).sum();
    nested_bytes(&levels, 2, 1).min(apart) + LOOKUP_CODE
}

fn main() -> Fallible<()> {
    let corpus = std::env::args()
        .skip(1)
        .find(|argument| !argument.starts_with('-'))
        .ok_or("name the corpus")?;
    println!(
        "| CPU | levels | meta-tiles | tables: bytes | step | `cell` | RAM | three views of RAM: bytes | step | `cell` | RAM |"
    );
    println!("|---|---|{}", "--:|".repeat(9));
    for (cpu, cycles) in BUDGETS {
        let mut ratios = [1.0_f64; 2];
        for (name, folder, ending, size) in SETS {
            let screens = &read(&Path::new(&corpus).join(folder), ending)?;
            let (access, baseline) = (Access::View(View { size, changes: 0 }), baseline(screens));
            let job = Job { screens, cpu, access, placement: None, effort: Effort::default() };
            print!("| {cpu} | {name} | {baseline} |");
            for (family, ram) in [32, 3 * size.area()].into_iter().enumerate() {
                let budget = Budget { cycles: Some(cycles[family]), ram: Some(ram) };
                let found = search(job, &Search { budget, ..Search::default() })?;
                let (best, cell) = (found.best(), found.best().calls.unwrap_or_default().cell);
                print!(
                    " {} | {} | {cell} | {} |",
                    best.bytes.total(),
                    best.cycles.worst,
                    best.ram + best.zp
                );
                ratios[family] *= best.bytes.total() as f64 / baseline as f64;
            }
            println!();
        }
        let [tables, cached] = ratios.map(|product| product.powf(1.0 / SETS.len() as f64));
        println!("| {cpu} | of meta-tiles | | **{tables:.2}** | | | | **{cached:.2}** | | | |");
    }
    Ok(())
}
