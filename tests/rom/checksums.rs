//! Cartridges' checksums, each worked out here as its machine does it.

use super::*;

fn noise(length: usize, parts: &[(usize, &[u8])]) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(9);
    let mut rom = Vec::from_iter((0..length).map(|_| random.u8(..)));
    parts.iter().for_each(|(at, bytes)| rom[*at..][..bytes.len()].copy_from_slice(bytes));
    rom
}

/// The ROM with a white tile at `at`. A patch must give the same, and an unedited picture must change nothing.
fn edited(rom: &[u8], at: usize) -> Vec<u8> {
    let (scratch, slot) = (scratch!(), format!("--at {at} --size 8x8 --pixels gb"));
    scratch.write("a.bin", rom);
    scratch.run(&format!("tilecram rom extract a.bin {slot} -o a.png")).succeeds();
    let insert = format!("tilecram rom insert a.bin a.png {slot} -o b.bin --patch b.ips");
    scratch.run(&insert).succeeds();
    assert!(scratch.read("b.bin") == rom);
    paint(&scratch, "a.png", |pixels| pixels.cells_mut().fill(Rgba::WHITE));
    scratch.run(&insert).succeeds();
    let new = scratch.read("b.bin");
    assert!(flips::IpsPatch::new(scratch.read("b.ips")).apply(rom).unwrap().as_ref() == new);
    new
}

fn sum(bytes: &[u8]) -> u16 {
    bytes.iter().map(|&byte| u32::from(byte)).sum::<u32>() as u16
}

fn big_words(bytes: &[u8]) -> impl Iterator<Item = u16> {
    bytes.as_chunks().0.iter().map(|&pair| u16::from_be_bytes(pair))
}

#[test]
fn game_boy() {
    let rom = edited(&noise(0x8000, &[(0x104, b"\xCE\xED\x66\x66")]), 0x134);
    let check = rom[0x134..0x14D].iter().fold(0u8, |x, &byte| x.wrapping_sub(byte).wrapping_sub(1));
    assert_eq!(rom[0x14D], check);
    assert_eq!(rom[0x14E..0x150], sum(&[&rom[..0x14E], &rom[0x150..]].concat()).to_be_bytes());
}

#[test]
fn master_system_and_game_gear() {
    for (copier, length, header, size, summed) in [
        (0, 0x8000, 0x7FF0, 0x4C, 0x8000),
        (0, 0x4_0000, 0x7FF0, 0x6F, 0x2_0000),
        (512, 0x4_0000, 0x7FF0, 0x40, 0x4_0000),
        (0, 0x2000, 0x1FF0, 0x4A, 0x2000),
    ] {
        let marks = [(copier + header, &b"TMR SEGA"[..]), (copier + header + 15, &[size])];
        let rom = &edited(&noise(copier + length, &marks), 0x1000)[copier..];
        let expected = sum(&[&rom[..header], &rom[header + 16..summed]].concat());
        assert_eq!(rom[header + 10..][..2], expected.to_le_bytes(), "{size:X}");
    }
}

#[test]
fn codemasters() {
    let rom = edited(&noise(0x1_0000, &[(0x7FE0, &[4]), (0x7FE6, &words([1, 0xFFFF]))]), 0x9000);
    let summed = [&rom[..0x7FF0], &rom[0x8000..]].concat();
    let total = big_words(&summed).map(u16::swap_bytes).fold(0, u16::wrapping_add);
    assert_eq!(rom[0x7FE6..0x7FEA], words([total, total.wrapping_neg()]));
}

#[test]
fn mega_drive() {
    let total = |rom: &[u8], end| big_words(&rom[0x200..end]).fold(0, u16::wrapping_add);
    let cancelled = |rom: &[u8]| big_words(rom).fold(0, |all, word| all ^ word);
    let mut old =
        noise(0x4000, &[(0x100, b"SEGA"), (0x1A4, &[0, 0, 0x1F, 0xFF]), (0x18E, &[0, 0])]);
    // The old checksum is none, is up to the header's end, or is SGDK's.
    for (checksum, end) in [(0, 0x4000), (total(&old, 0x2000), 0x2000), (cancelled(&old), 0x4000)] {
        old[0x18E..0x190].copy_from_slice(&checksum.to_be_bytes());
        let new = edited(&old, 0x1000);
        assert_eq!(new[0x18E..0x190], total(&new, end).to_be_bytes());
        assert_eq!(cancelled(&new) == 0, cancelled(&old) == 0);
        assert_eq!(new[0x190..0x200] == old[0x190..0x200], cancelled(&old) != 0);
    }
}

#[test]
fn snes() {
    for (copier, length, header, mode) in
        [(0, 0x2_0000, 0x7FC0, 0x20), (512, 0x5_0000, 0xFFC0, 0x31)]
    {
        let fields = [&b"A GAME               "[..], &[mode, 0, 9, 0]].concat();
        let marks = [(copier + header, &fields[..]), (copier + header + 0x3C, &[0, 0x80])];
        let rom = &edited(&noise(copier + length, &marks), 0x1_F000)[copier..];
        let mirrors = rom[length.min(0x4_0000)..].repeat(3);
        let total = sum(&[rom, &mirrors].concat());
        assert_eq!(rom[header + 0x1C..][..4], words([!total, total]));
    }
}

#[test]
fn gba() {
    let rom = edited(&noise(0x1000, &[(4, b"\x24\xFF\xAE\x51")]), 0xA0);
    assert_eq!((sum(&rom[0xA0..=0xBD]) + 0x19) as u8, 0);
}

#[test]
fn other_files_have_none() {
    let old = noise(0x2_0000, &[]);
    assert!(edited(&old, 0)[16..] == old[16..]);
}
