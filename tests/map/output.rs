//! The search, the summary and the files.

use crate::*;

const SAMPLE: &str = "sample/world.tmx --screen 16x12";

#[test]
fn the_search_beats_zx0_on_the_samples_and_gives_the_same_cells() {
    let scratch = samples();
    for (cpu, input) in [(Cpu::Z80, SAMPLE), (Cpu::Sm83, "platformer/levels.tmx --screen 16x12")] {
        let mut game = Game::build(&scratch, cpu, &format!("{input} --effort 1"));
        assert_eq!(game.screens(), Game::plain(&scratch, input).screens());
        let zx0 = Game::build(&scratch, cpu, &format!("{input} --effort 1 --codec zx0"));
        assert!(number(&game.json["bytes"]["total"]) < number(&zx0.json["bytes"]["total"]));
        assert_eq!(game.symbol("decode"), 0x1000);
    }
}

#[test]
fn objects_win_on_the_platformer_when_time_is_short() {
    let arguments = "platformer/levels.tmx --screen 16x12 --max-cycles 20000";
    assert_eq!(Game::build(&samples(), Cpu::Z80, arguments).json["pipeline"], "objects");
}

#[test]
fn the_output_is_the_same_with_one_thread_or_many() {
    let scratch = samples();
    let source = |threads| {
        let line = format!("map {SAMPLE} --effort 2 --target zx -o rooms");
        let mut command = scratch.command("tilecram");
        command.args(line.split(' ')).env("RAYON_NUM_THREADS", threads);
        tilecram_testkit::Ran::from(&mut command).succeeds() + &scratch.text("rooms.asm")
    };
    assert!(source("1") == source("5"));
}

#[test]
fn the_table_marks_the_choice_and_shows_plain_zx0() {
    let text =
        samples().run(&format!("tilecram map {SAMPLE} --effort 1 --target zx -o rooms")).succeeds();
    assert!(text.starts_with("24 screens of 16x12: 4608 cells, 39 tiles\n"), "{text}");
    assert_eq!(text.lines().filter(|line| line.starts_with('*')).count(), 1);
    assert!(text.contains("(plain ZX0, for scale)") && text.ends_with("wrote rooms.asm\n"));
}

#[test]
fn a_failed_run_leaves_earlier_output_whole() {
    let scratch = scratch_with(&[("a.csv", "1,2,3"), ("out.asm", "earlier")]);
    assert!(refusal(&scratch, "a.csv --org 0xFFFE").contains("past the end"));
    assert!(refusal(&scratch, "a.csv --max-cycles 1").contains("the nearest is"));
    assert_eq!(scratch.text("out.asm"), "earlier");
    assert!(!scratch.path("out.bin").exists());
}

#[test]
fn a_set_far_too_large_is_refused_on_a_sample() {
    let (scratch, mut random) = (scratch!(), fastrand::Rng::with_seed(1));
    scratch.write("a.bin", Vec::from_iter((0..1 << 20).map(|_| random.u8(..16))));
    assert!(refusal(&scratch, "a.bin --size 16x16").contains("would take about 52"));
}

#[test]
fn levels_of_different_sizes_come_whole_or_in_strips() {
    let scratch = scratch_with(&[("a.csv", "1,2,3\n4,5,6"), ("b.csv", "7\n8\n9")]);
    for cpu in Cpu::ALL {
        let mut game = Game::build(&scratch, cpu, "a.csv b.csv --effort 1");
        assert_eq!(game.screens(), [vec![1, 2, 3, 4, 5, 6], vec![7, 8, 9]]);
        assert_eq!([game.table("widths", 2), game.table("heights", 2)], [[3, 1], [2, 3]]);

        for (strips, wanted) in [
            ("rows", &b"\x01\x02\x03 \x04\x05\x06"[..]),
            ("columns", b"\x01\x04 \x02\x05 \x03\x06"),
        ] {
            let mut game =
                Game::build(&scratch, cpu, &format!("b.csv a.csv --effort 1 --stream {strips}"));
            game.call("open", 1, 2);
            for strip in wanted.split(|&byte| byte == b' ') {
                game.call("next", 0, 1);
                assert_eq!(game.written(strip.len()), strip);
            }
        }
    }
}

#[test]
fn an_input_is_never_overwritten() {
    let scratch = scratch_with(&[("out.bin", "abcd")]);
    assert!(refusal(&scratch, "./out.bin --size 2x2 --codec raw --org 0").contains("is an input"));
    assert_eq!(scratch.text("out.bin"), "abcd");
}

#[test]
fn flags_that_make_no_sense_are_wrong_usage() {
    let scratch = scratch_with(&[("a.csv", "1")]);
    for (flags, message) in [
        ("-o out/", "-o needs a name after the folder"),
        ("-o .", "-o needs a name after the folder"),
        ("-o out --layer a --layer a", r#"--layer names "a" twice"#),
        ("-o out --tile-table a,a", r#"--tile-table names "a" twice"#),
        ("-o out --entity-field x,x:4", r#"--entity-field names "x" twice"#),
    ] {
        let said = scratch.run(&format!("tilecram map a.csv --target zx {flags}")).fails(2);
        assert!(said.contains(message), "{said}");
    }
}
