//! Packs every map set of the corpus, and rewrites the figures in docs/benchmark.md and its plot.
//!
//! `cargo bench -p tilecram-codec --bench maps -- CORPUS`

mod plot;

use std::collections::HashMap;
use std::error::Error;
use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::time::Instant;

use tilecram_asm::Cpu;
use tilecram_assets::{Grid, Size};
use tilecram_codec::map::{Job, Search, search};
use tilecram_codec::{Access, Budget, Effort};

use self::plot::Series;

type Fallible<T> = Result<T, Box<dyn Error>>;

/// The page's own words end here, and the figures follow.
const MARKER: &str = "<!-- The benchmark writes the rest. -->\n";
/// T-states a cell, for the slowest screen.
const BUDGETS: [u64; 3] = [1000, 250, 100];

struct Set {
    /// Its row of the baseline, by column.
    baseline: HashMap<String, String>,
    screens: Vec<Grid>,
}

struct Packed {
    pipeline: String,
    bytes: f64,
    /// The mean, for a cell.
    cycles: f64,
    ram: usize,
    seconds: f64,
}

impl Set {
    fn read(folder: &Path, heads: &str, row: &str) -> Fallible<Self> {
        let fields = |line: &str| Vec::from_iter(line.split('\t').map(String::from));
        let baseline: HashMap<_, _> = fields(heads).into_iter().zip(fields(row)).collect();
        let size = Size::new(baseline["width"].parse()?, baseline["height"].parse()?);
        let cells = fs::read(folder.join(format!("{}.bin", baseline["set"])))?;
        let screens =
            cells.chunks(size.area()).map(|cells| Grid::new(size, cells.into())).collect();
        Ok(Self { baseline, screens })
    }

    fn figure(&self, column: &str) -> f64 {
        self.baseline[column].parse().expect("a number in the baseline")
    }
}

fn pack(screens: &[Grid], cpu: Cpu, cycles_a_cell: Option<u64>) -> Fallible<Packed> {
    let (cells, start) = (screens[0].cells().len(), Instant::now());
    let job =
        Job { screens, cpu, access: Access::Whole, placement: None, effort: Effort::default() };
    let budget = Budget { cycles: cycles_a_cell.map(|cycles| cycles * cells as u64), ram: None };
    let found = search(job, &Search { budget, ..Search::default() })?;
    let best = found.best();
    Ok(Packed {
        pipeline: best.plan.to_string(),
        bytes: best.bytes.total() as f64,
        cycles: best.cycles.mean as f64 / cells as f64,
        ram: best.ram + best.zp,
        seconds: start.elapsed().as_secs_f64(),
    })
}

fn pack_all(sets: &[Set], cpu: Cpu, cycles_a_cell: Option<u64>) -> Fallible<Vec<Packed>> {
    sets.iter().map(|set| pack(&set.screens, cpu, cycles_a_cell)).collect()
}

fn geometric_mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    (values.map(f64::ln).sum::<f64>() / count).exp()
}

fn mean_ratio(sets: &[Set], packed: &[Packed], column: &str) -> f64 {
    geometric_mean(sets.iter().zip(packed).map(|(set, packed)| packed.bytes / set.figure(column)))
}

fn mean_cycles(packed: &[Packed]) -> f64 {
    geometric_mean(packed.iter().map(|packed| packed.cycles))
}

fn each_set(page: &mut String, sets: &[Set], packed: &[Packed]) -> Fallible<()> {
    writeln!(page, "\n### Each set on the Z80, with no budget\n")?;
    writeln!(
        page,
        "| set | cells | pipeline | bytes | of ZX0 | of expert | T-states a cell | seconds |"
    )?;
    writeln!(page, "|---|--:|---|--:|--:|--:|--:|--:|")?;
    for (set, Packed { pipeline, bytes, cycles, seconds, .. }) in sets.iter().zip(packed) {
        let [name, cells] = ["set", "raw"].map(|column| &set.baseline[column]);
        let [zx0, expert] = ["zx0_z80", "expert_z80"].map(|column| bytes / set.figure(column));
        writeln!(
            page,
            "| {name} | {cells} | `{pipeline}` | {bytes} | {zx0:.3} | {expert:.3} | {cycles:.0} | {seconds:.1} |"
        )?;
    }
    Ok(())
}

fn summary_row(
    page: &mut String,
    name: &str,
    sets: &[Set],
    packed: &[Packed],
    expert: &str,
) -> Fallible<()> {
    let [zx0, mean] = ["zx0_z80", expert].map(|column| mean_ratio(sets, packed, column));
    let ratios = sets.iter().zip(packed).map(|(set, packed)| packed.bytes / set.figure(expert));
    let (worst, cycles) = (ratios.fold(0.0, f64::max), mean_cycles(packed));
    let ram = packed.iter().map(|packed| packed.ram).max().unwrap_or(0);
    Ok(writeln!(page, "| {name} | {zx0:.3} | {mean:.3} | {worst:.3} | {cycles:.0} | {ram} |")?)
}

/// Times the largest set against a tenth of it.
fn growth(page: &mut String, sets: &[Set]) -> Fallible<()> {
    let set =
        sets.iter().max_by_key(|set| set.figure("raw") as u64).ok_or("the corpus has no maps")?;
    let tenth = set.screens.len() / 10;
    let seconds = |count| pack(&set.screens[..count], Cpu::Z80, None).map(|packed| packed.seconds);
    let (few, many, name) = (seconds(tenth)?, seconds(10 * tenth)?, &set.baseline["set"]);
    Ok(writeln!(
        page,
        "\n{} screens of {name} take {:.1} times as long as {tenth}.",
        10 * tenth,
        many / few
    )?)
}

fn main() -> Fallible<()> {
    let corpus = std::env::args().nth(1).filter(|word| !word.starts_with('-'));
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let folder = root.join(corpus.ok_or("name the corpus folder")?).join("maps");
    let baseline = fs::read_to_string(folder.join("baseline.tsv"))?;
    let (heads, rows) = baseline.split_once('\n').ok_or("the baseline is empty")?;
    let sets: Vec<_> =
        rows.lines().map(|row| Set::read(&folder, heads, row)).collect::<Fallible<_>>()?;

    let points = |packed: &[Packed]| {
        Vec::from_iter(
            sets.iter()
                .zip(packed)
                .map(|(set, one)| (one.cycles, one.bytes / set.figure("zx0_z80"))),
        )
    };
    let mut page = String::from("\n### All sets\n\n");
    writeln!(
        page,
        "| CPU and budget | of ZX0 | of expert | worst set, of expert | cycles a cell | most RAM |"
    )?;
    writeln!(page, "|---|--:|--:|--:|--:|--:|")?;
    let smallest = pack_all(&sets, Cpu::Z80, None)?;
    summary_row(&mut page, "Z80", &sets, &smallest, "expert_z80")?;
    let mut ours = vec![Series { name: "no budget".into(), points: points(&smallest) }];
    for budget in BUDGETS {
        let packed = pack_all(&sets, Cpu::Z80, Some(budget))?;
        summary_row(
            &mut page,
            &format!("Z80, {budget} T-states a cell"),
            &sets,
            &packed,
            "expert_z80",
        )?;
        ours.push(Series { name: format!("budget {budget}"), points: points(&packed) });
    }
    for (cpu, expert) in [(Cpu::Mos6502, "expert_6502"), (Cpu::Sm83, "expert_sm83")] {
        summary_row(&mut page, &cpu.to_string(), &sets, &pack_all(&sets, cpu, None)?, expert)?;
    }
    each_set(&mut page, &sets, &smallest)?;
    growth(&mut page, &sets)?;

    let zx0 = sets.iter().map(|set| (set.figure("zx0_tstates_per_cell"), 1.0)).collect();
    let upkr = sets.iter().filter(|set| set.baseline["expert_z80_scheme"].starts_with("upkr"));
    let upkr = upkr.map(|set| {
        (set.figure("upkr_tstates_per_cell"), set.figure("expert_z80") / set.figure("zx0_z80"))
    });
    let peers = [
        Series { name: "ZX0".into(), points: zx0 },
        Series { name: "upkr".into(), points: upkr.collect() },
    ];
    fs::write(root.join("docs/benchmark.svg"), plot::draw(&ours, &peers)?)?;

    let path = root.join("docs/benchmark.md");
    let old = fs::read_to_string(&path)?;
    let (words, _) = old.split_once(MARKER).ok_or("docs/benchmark.md has lost its marker")?;
    print!("{page}");
    Ok(fs::write(path, [words, MARKER, &page].concat())?)
}
