//! Patches, applied by Floating IPS and by xdelta3.

use super::*;

/// Version 3, with its check and no undo data.
fn apply_ppf(patch: &[u8], old: &[u8]) -> Vec<u8> {
    let (mut new, checked) = (old.to_vec(), old.get(0x9320..0x9720).unwrap_or_default());
    assert_eq!(
        [&patch[..6], &patch[56..60]].concat(),
        [b"PPF30\x02", &[0, !checked.is_empty() as u8, 0, 0][..]].concat()
    );
    let mut rest = patch[60..].strip_prefix(checked).unwrap();
    while let Some((&at, [length, tail @ ..])) = rest.split_first_chunk() {
        let (bytes, after) = tail.split_at(usize::from(*length));
        new[u64::from_le_bytes(at) as usize..][..bytes.len()].copy_from_slice(bytes);
        rest = after;
    }
    new
}

/// Inserts `pixels` as they are at `at`, and gives the IPS patch's length.
fn check(old: &[u8], at: usize, pixels: Grid<u8>) -> usize {
    let (scratch, size, mut new) = (scratch!(), pixels.size(), old.to_vec());
    new[at..][..size.area()].copy_from_slice(pixels.cells());
    let palette = (0..=255).map(|level| Rgba::opaque(level, level, level)).collect();
    scratch.write("a.png", Picture::Indexed { pixels, palette }.to_png());
    scratch.write("a.bin", old);
    for patch in ["a.IPS", "a.bps", "a.ppf"] {
        let slot = format!("--at {at} --size {size} --pixels linear-8");
        scratch.run(&format!("tilecram rom insert a.bin a.png {slot} --patch {patch}")).succeeds();
    }
    assert!(scratch.read("a.bin") == old);
    assert!(flips::BpsPatch::new(scratch.read("a.bps")).apply(old).unwrap().as_ref() == new);
    assert!(apply_ppf(&scratch.read("a.ppf"), old) == new);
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

#[test]
#[ignore = "needs xdelta3"]
fn xdelta_applies_a_patch_across_windows_and_only_to_the_right_file() {
    let (scratch, mut old) =
        (game(), Vec::from_iter((0..17 << 20).map(|at: u32| (at / 999) as u8)));
    scratch.write("big.bin", &old);
    let slot = "--at 0x7FF000 --size 64x48 --pixels ps1-15";
    scratch
        .run(&format!("tilecram rom insert big.bin title.png {slot} -o new.bin --patch a.xdelta"))
        .succeeds();
    assert!(scratch.read("a.xdelta").len() < 6400);
    scratch.run("xdelta3 -d -s big.bin a.xdelta theirs.bin").succeeds();
    assert!(scratch.read("theirs.bin") == scratch.read("new.bin"));
    old[5] ^= 1;
    scratch.write("big.bin", old);
    assert_says(
        &scratch.run("xdelta3 -f -d -s big.bin a.xdelta theirs.bin").fails(1),
        "checksum mismatch",
    );
}
