//! Banks that are cut short, or lie.

use tilecram_rom::bnk::bank::{Bank, Bitmap};

use super::*;

#[test]
fn each_lie_is_named() {
    let (scratch, good) = (scratch!(), sample());
    let footer = 4 + plain().0.len() + packed().0.len();
    let (positions, second) = (good.len() - 8, 4 + plain().0.len());
    for (at, value, message) in [
        (0, i32::MAX, "its footer would be at position 2147483647"),
        (0, 0, "its footer would be at position 0"),
        (0, 100, "there is no list at offset 99"),
        (footer + 2, i32::MAX, "has 2147483647 entries"),
        (footer + 10, 0xFFFF, "cut short"),
        (positions - 8, 1, "2 names but 1 positions"),
        (positions, -1, "has position 4294967295"),
        (positions + 4, 5, "taken twice"),
        (positions + 4, 20, "fewer than a bitmap's headers"),
        (4 + 18, i32::MAX, "claims to be 2147483647x2"),
        (4 + 22, -2, "claims to be 3x-2"),
        (4 + 28, 24, "not a bitmap of 8 bits"),
        (second + 22, 4_000_000, "6x4000000 pixels take 32000000 bytes"),
        (second + 1078, i32::MAX - 1, "\"sea\" is damaged"),
    ] {
        let mut file = good.clone();
        file[at..at + 4].copy_from_slice(&value.to_le_bytes());
        scratch.write("a.bnk", file);
        let error = scratch.run("tilecram bnk extract a.bnk -o out").fails(1);
        assert!(error.contains(message), "{error}");
        assert!(!scratch.path("out").exists());
    }
}

#[test]
fn a_damaged_entry_is_listed_and_can_be_removed() {
    let scratch = scratch!();
    scratch.write("a.bnk", bank(&[(b"bad", entry(64, 64, 4096, &[])), (b"sea", packed().0)]));
    assert!(scratch.run("tilecram bnk list a.bnk").succeeds().contains("damaged"));
    scratch.run("tilecram bnk remove a.bnk bad").succeeds();
    assert_eq!(scratch.read("a.bnk"), bank(&[(b"sea", packed().0)]));
}

#[test]
fn every_cut_is_noticed() {
    let good = sample();
    assert!((0..good.len()).all(|length| Bank::parse(&good[..length]).is_err()));
}

#[test]
fn whatever_is_read_after_random_damage_can_be_written_again() {
    let (good, mut random) = (sample(), fastrand::Rng::with_seed(2));
    for _ in 0..5000 {
        let mut file = good.clone();
        for place in [random.usize(..40), good.len() - random.usize(1..40)] {
            file[place] ^= random.u8(..) & random.u8(..) & random.u8(..);
        }
        let Ok(bank) = Bank::parse(&file) else { continue };
        assert_eq!(Bank::parse(&bank.to_bytes().unwrap()).unwrap(), bank);
        for bitmap in bank.entries.iter().flat_map(|entry| Bitmap::parse(&entry.bytes)) {
            assert_eq!(Bitmap::parse(&bitmap.to_bytes()).unwrap(), bitmap);
        }
    }
}
