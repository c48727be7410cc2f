//! Patches, applied by Floating IPS.

use super::*;

/// Inserts `pixels` as they are at `at`, and gives the IPS patch's length.
fn check(old: &[u8], at: usize, pixels: Grid<u8>) -> usize {
    let (scratch, size, mut new) = (scratch!(), pixels.size(), old.to_vec());
    new[at..][..size.area()].copy_from_slice(pixels.cells());
    let palette = (0..=255).map(|level| Rgba::opaque(level, level, level)).collect();
    scratch.write("a.png", Picture::Indexed { pixels, palette }.to_png());
    scratch.write("a.bin", old);
    for patch in ["a.IPS", "a.bps"] {
        let slot = format!("--at {at} --size {size} --pixels linear-8");
        scratch.run(&format!("tilecram rom insert a.bin a.png {slot} --patch {patch}")).succeeds();
    }
    assert!(scratch.read("a.bin") == old);
    assert!(flips::BpsPatch::new(scratch.read("a.bps")).apply(old).unwrap().as_ref() == new);
    let ips = scratch.read("a.IPS");
    assert!(flips::IpsPatch::new(&ips).apply(old).unwrap().as_ref() == new);
    ips.len()
}

#[test]
fn patches_give_the_changed_file() {
    let mut random = fastrand::Rng::with_seed(3);
    for rarity in [1, 2, 7, 50, 400] {
        let old = vec![0; 1000 + random.usize(..3) * 20_000];
        let pixels = Grid::from_fn(Size::new(40, 25), |_, _| {
            if random.u32(..rarity) == 0 { random.u8(1..) } else { 0 }
        });
        check(&old, old.len() - 1000, pixels);
    }
    assert_eq!(check(&[9; 100], 0, Grid::filled(Size::new(1, 1), 1)), 8 + 5 + 1);
}

#[test]
fn no_record_starts_at_the_offset_that_spells_eof() {
    let old = vec![0; 0x47_0000];
    for at in [0x45_4F46, 0x45_4F46 - 0xFFFF] {
        check(&old, at, Grid::filled(Size::new(300, 300), 1));
    }
}

#[test]
fn ips_cannot_reach_past_16_mib() {
    let scratch = game();
    scratch.write("big.bin", vec![0; (16 << 20) + 8000]);
    let insert = "tilecram rom insert big.bin title.png --at 0x1000000 --size 64x48 --pixels ps1-15 -o new.bin";
    assert_says(&scratch.run(&format!("{insert} --patch a.ips")).fails(1), "use .bps");
    assert!(!scratch.path("new.bin").exists());
}
