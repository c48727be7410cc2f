//! Blocks and tiles. A search fails unless every candidate's decoder writes the right bytes, in memory or in a model
//! of the video chip, so these tests choose inputs and check what was tried.

use fastrand::Rng;
use tilecram_asm::Cpu;
use tilecram_assets::{Grid, Size};
use tilecram_codec::block::{self, Error, Found, Job};
use tilecram_codec::stream::Format;
use tilecram_codec::tiles::{self, Planes, Tiles};
use tilecram_codec::vram::MAX_RAM;
use tilecram_codec::{Access, Budget, Effort, map};
use tilecram_target::{Port, Target};

use crate::samples::{mixture, noise};

fn ports() -> impl Iterator<Item = Port> {
    let mut ports = Vec::from_iter(Target::ALL.iter().filter_map(|target| target.video.port));
    ports.dedup();
    ports.into_iter()
}

/// Tiles in families, shuffled. Each is its family's first with one byte changed, and half are mirrored.
fn families(count: usize, planes: Planes) -> Vec<u8> {
    let (mut rng, size) = (Rng::with_seed(count as u64), planes.tile_bytes());
    let firsts = Vec::from_iter((0..count.div_ceil(8)).map(|_| mixture(&mut rng, size)));
    let tile = |_| {
        let mut tile = firsts[rng.usize(..firsts.len())].clone();
        tile[rng.usize(..size)] ^= 1 << rng.u8(..8);
        if rng.bool() { tile } else { tile.into_iter().map(u8::reverse_bits).collect() }
    };
    (0..count).flat_map(tile).collect()
}

fn total(found: &Found, pipeline: &str) -> usize {
    let candidate = found.candidates.iter().find(|one| one.pipeline == pipeline);
    candidate.unwrap_or_else(|| panic!("{pipeline} was not tried")).bytes.total()
}

fn search(job: Job<'_>, planes: Planes, free: std::ops::Range<usize>) -> Found {
    let job = Job { effort: Effort::LEAST, ..job };
    tiles::search(job, Tiles { planes, free }, None, Budget::default()).unwrap()
}

#[test]
fn every_console_gets_its_own_layout_back_and_only_free_tiles_move() {
    for (cpu, port, planes) in [
        (Cpu::Sm83, None, Planes::Interleaved(2)),
        (Cpu::Mos6502, None, Planes::Separate(2)),
        (Cpu::Z80, None, Planes::Interleaved(4)),
        (Cpu::Mos6502, Target::Nes.video.port, Planes::Separate(2)),
        (Cpu::Z80, Target::Sms.video.port, Planes::Interleaved(4)),
    ] {
        let data = families(257, planes);
        let found = search(
            Job { access: port.map_or(Access::Whole, Access::Vram), ..Job::new(&data, cpu) },
            planes,
            2..250,
        );
        assert!(total(&found, "order+zx0") < total(&found, "zx0"), "{cpu}");
        total(&found, "order+planes+zx0");
        for candidate in &found.candidates {
            let mut order = candidate.order.clone();
            order[2..250].sort_unstable();
            assert_eq!(order, Vec::from_iter(0..257), "{}", candidate.pipeline);
        }
        total(&found, "order+rice");
        if planes.count() == 2 {
            assert_eq!(found.best().pipeline, "order+pixels");
        }
        for modelled in found.candidates.iter().filter(|one| one.pipeline.ends_with("rice")) {
            assert!(cpu == Cpu::Sm83 || modelled.ram + modelled.zp <= MAX_RAM);
        }
    }
}

#[test]
fn pixels_take_noise_flat_colour_and_one_tile() {
    let inputs = [noise(&mut Rng::with_seed(1), 320), vec![0xFF; 320], vec![0; 16]];
    for (cpu, planes) in [(Cpu::Sm83, Planes::Interleaved(2)), (Cpu::Mos6502, Planes::Separate(2))]
    {
        for data in &inputs {
            let found = search(Job::new(data, cpu), planes, 0..0);
            total(&found, "pixels");
            assert!(found.candidates.iter().all(|one| one.order.is_sorted()));
        }
    }
}

#[test]
fn rice_takes_noise_flat_colour_and_one_tile() {
    let inputs = [noise(&mut Rng::with_seed(1), 640), vec![0xFF; 2048], vec![0; 32]];
    for (cpu, planes, decoders) in [
        (Cpu::Sm83, Planes::Interleaved(2), 2),
        (Cpu::Mos6502, Planes::Separate(2), 2),
        (Cpu::Z80, Planes::Interleaved(4), 1),
    ] {
        for data in inputs.iter().map(Vec::as_slice).chain([&inputs[0][..planes.tile_bytes()]]) {
            let found = search(Job::new(data, cpu), planes, 0..usize::MAX);
            let rice = found.candidates.iter().filter(|one| one.pipeline.ends_with("rice"));
            assert_eq!(rice.count(), decoders, "{cpu}");
        }
    }
}

#[test]
fn parts_of_screens_take_noise_flat_colour_and_ramps() {
    let mut rng = Rng::with_seed(5);
    let counting = Vec::from_iter((0..=255).cycle().take(1024));
    let inputs = [noise(&mut rng, 1024), mixture(&mut rng, 2048), vec![0x80; 32], counting];
    let through_ports =
        ports().filter(|port| port.cpu() == Cpu::Z80).map(|port| (port.cpu(), Access::Vram(port)));
    for (cpu, access) in through_ports.chain([(Cpu::Z80, Access::Whole)]) {
        let tried = |data| tiles::screen_part(Job { access, ..Job::new(data, cpu) }).unwrap().len();
        assert!(inputs.iter().all(|data| tried(data) == 1), "{cpu}");
        assert_eq!(tried(&inputs[0][..33]), 0);
    }
}

#[test]
fn more_effort_finds_a_better_order_and_a_forced_format_is_kept_to() {
    let (planes, format) = (Planes::Interleaved(2), Some(Format::Zx0));
    let data = families(60, planes);
    let [quick, slow] = [1, 2].map(|effort| {
        let job = Job { effort: Effort::new(effort).unwrap(), ..Job::new(&data, Cpu::Sm83) };
        tiles::search(job, Tiles { planes, free: 0..usize::MAX }, format, Budget::default())
            .unwrap()
    });
    assert!(slow.best().bytes.total() < quick.best().bytes.total());
    assert!(slow.candidates.iter().all(|one| one.pipeline.ends_with("zx0")));
}

#[test]
fn a_port_takes_all_of_video_ram_and_no_more_and_zx0_loses_nothing() {
    for port in ports() {
        let data = mixture(&mut Rng::with_seed(2), port.capacity() + 1);
        let job = Job {
            access: Access::Vram(port),
            effort: Effort::LEAST,
            ..Job::new(&data, port.cpu())
        };
        let search = |job| block::search(job, None, Budget::default());
        assert!(matches!(search(job), Err(Error::TooLong { .. })));
        let found = search(Job { data: &data[1..], ..job }).unwrap();
        assert_eq!(found.candidates.iter().filter(|one| one.variant.needs.is_all()).count(), 5);
        assert_eq!(found.best().stream, Format::Zx0.compress(&data[1..], Effort::LEAST).unwrap());
        let again = search(Job { data: &data[..500], dictionary: &data[..600], ..job }).unwrap();
        assert!(again.best().stream.len() < 12);
    }
}

#[test]
fn trimmed_decoders_work_through_every_port_and_the_general_one_stays() {
    let mut rng = Rng::with_seed(4);
    let mut inputs = vec![b"abcdefgh".repeat(4), b"abcdefgh".repeat(40), vec![3; 64]];
    inputs.extend([32, 128, 256, 640].map(|length| mixture(&mut rng, length)));
    for (port, data) in ports().flat_map(|port| inputs.iter().map(move |data| (port, data))) {
        let planes =
            if port.cpu() == Cpu::Z80 { Planes::Interleaved(4) } else { Planes::Separate(2) };
        let job = Job { access: Access::Vram(port), ..Job::new(data, port.cpu()) };
        let found = search(job, planes, 0..0);
        for pipeline in ["zx0", "planes+zx0"] {
            let last = found.candidates.iter().rfind(|one| one.pipeline == pipeline).unwrap();
            assert!(last.variant.needs.is_all());
            assert!(data.len() > 255 || total(&found, pipeline) < last.bytes.total());
        }
    }
}

#[test]
fn screens_go_to_a_name_table_within_the_budgets() {
    let mut rng = Rng::with_seed(3);
    for (target, size, count) in [
        (Target::Nes, Size::new(32, 30), 2),
        (Target::Nes, Size::new(3, 2), 257),
        (Target::Msx, Size::new(2, 2), 257),
        (Target::Sms, Size::new(20, 12), 3),
    ] {
        let screens =
            Vec::from_iter((0..count).map(|_| Grid::new(size, mixture(&mut rng, size.area()))));
        let port = target.video.port.unwrap();
        let (cpu, access, effort) = (port.cpu(), Access::Vram(port), Effort::LEAST);
        let job = map::Job { screens: &screens, cpu, access, placement: None, effort };
        let within = |cycles| {
            let budget = Budget { cycles, ram: None };
            map::search(job, &map::Search { budget, ..Default::default() })
        };
        let best = within(None).unwrap().best().clone();
        assert!(best.ram + best.zp <= MAX_RAM && best.cycles.worst > 10 * size.area() as u64);
        if target == Target::Sms {
            assert!(within(Some(100)).unwrap_err().to_string().contains("raise --max-cycles"));
        }
    }
}
