//! The routines, called from real C compilers.

use tilecram_testkit::toolchains::run_c;

use crate::*;

const PROGRAM: &str = "
    static uint8_t strip[W_WIDTH];
    void test(void) {
        uint8_t at;
        w_open(0);
        w_x = w_level_width - W_WIDTH;
        w_y = 3;
        w_move();
        put(w_change(99, 2, 1));
        w_row(1, strip);
        for (at = 0; at < W_WIDTH; at++) put(strip[at]);
        w_column(4, strip);
        for (at = 0; at < W_HEIGHT; at++) put(strip[at]);
        put(w_cell(5, 2));
    }";

#[test]
#[ignore = "needs sdcc and cc65"]
fn c_moves_the_view_and_reads_it() {
    let mut level = level(7, Size::new(300, 12));
    let flags =
        ["z80", "z80 --sdcccall 0", "sm83 --codec zx0", "6502", "6502 --codec meta:2x1+tokens"];
    for (cpu, flags) in
        [Cpu::Z80, Cpu::Z80, Cpu::Sm83, Cpu::Mos6502, Cpu::Mos6502].into_iter().zip(flags)
    {
        let scratch = scratch!();
        save(&scratch, "a.csv", &level);
        scratch
            .run(&format!(
                "tilecram map a.csv --scroll 8x6 --changes 1 --effort 1 --c -o w --target {flags}"
            ))
            .succeeds();
        let before = std::mem::replace(&mut level[(294, 4)], 99);
        let (row, column) =
            (level.crop(292, 4, Size::new(8, 1)), level.crop(296, 3, Size::new(1, 6)));
        let wanted = [&[1], row.cells(), column.cells(), &[level[(297, 5)]]].concat();
        assert_eq!(run_c(&scratch, cpu, &["w"], PROGRAM), wanted, "{flags}");
        level[(294, 4)] = before;
    }
}
