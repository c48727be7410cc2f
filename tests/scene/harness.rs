//! A small game in assembly, linked with a scene by SDCC's tools.

use tilecram_testkit::Scratch;

/// Bits of IE.
pub const VBLANK: u8 = 1;
pub const TIMER: u8 = 4;

/// Offsets in work RAM: how many times the handler has run, as a word; and 1 once `main` has returned.
const TICKS: usize = 0xF0;
const ENDED: usize = 0xF2;

pub const PLAY: &str = "
        ld a,#0xC0
        call a_start
1$:     call a_frame
        or a
        jr nz,1$
        jp a_finish";

/// Where GBDK notes the ROM bank that is selected.
pub const CURRENT_BANK: &str = "0xFF90";

#[derive(Default)]
pub struct Game<'a> {
    /// The interrupts that run the handler. The timer's comes 64 times a second, at normal speed.
    pub interrupts: u8,
    /// About what the handler takes.
    pub cycles: u32,
    /// The handler selects another bank, and puts back the one at [`CURRENT_BANK`].
    pub handler_switches_banks: bool,
    pub main: &'a str,
}

impl Game<'_> {
    /// Links it with `a.asm`.
    pub fn rom(&self, scratch: &Scratch, target: &str) -> Vec<u8> {
        self.link(scratch, target, &["a"])
    }

    /// `sources` lack their ending.
    pub fn link(&self, scratch: &Scratch, target: &str, sources: &[&str]) -> Vec<u8> {
        let Self { interrupts, cycles, handler_switches_banks, main } = self;
        let [enter, leave] = match handler_switches_banks {
            true => ["ld a,#7".into(), format!("ld a,({CURRENT_BANK})")]
                .map(|it| it + "\n ld (0x2000),a"),
            false => Default::default(),
        };
        let loops = cycles.saturating_sub(70) / 8 + 1;
        let source = format!(
            "
        .area _HEADER (ABS)
        .org 0x40
        jp handler
        .org 0x48
        jp a_split
        .org 0x50
        jp handler
        .org 0x100
        jp start
        .area _CODE
start:  di
        ld sp,#0xE000
        ld hl,#0xC000
        xor a
1$:     ld (hl+),a
        bit 0,h
        jr z,1$
        ldh (0x0F),a
        ld a,#0xC0
        ldh (0x05),a
        ldh (0x06),a
        ld a,#4
        ldh (0x07),a
        ld a,#{interrupts}
        ldh (0xFF),a
        call main
        ld a,#1
        ld (0xC000+{ENDED}),a
2$:     jr 2$
handler:
        push af
        push hl
        ld hl,#0xC000+{TICKS}
        inc (hl)
        jr nz,1$
        inc hl
        inc (hl)
1$:     {enter}
        ld hl,#{loops}
2$:     dec hl
        nop
        ld a,h
        or l
        jr nz,2$
        {leave}
        pop hl
        pop af
        reti
main:   {main}
        .area _DATA
        .area _HRAM
"
        );
        scratch.write("game.s", source);
        let colour = if target == "gbc" { "-yC" } else { "" };
        let objects = String::from_iter(sources.iter().map(|source| {
            scratch.run(&format!("sdasgb -o {source}.rel {source}.asm")).succeeds();
            format!(" {source}.rel")
        }));
        for line in [
            "sdasgb -g -o game.rel game.s",
            &format!(
                "sdcc -msm83 --no-std-crt0 --code-loc 0x150 --data-loc 0xC100 -Wl-b_HRAM=0xFF93 \
             -o game.ihx game.rel{objects}"
            ),
            &format!("makebin -Z -yt 0x19 -yo 8 {colour} game.ihx game.gb"),
        ] {
            scratch.run(line).succeeds();
        }
        scratch.read("game.gb")
    }
}

pub fn ticks(ram: &[u8]) -> usize {
    u16::from_le_bytes([ram[TICKS], ram[TICKS + 1]]).into()
}

pub fn has_ended(ram: &[u8]) -> bool {
    ram[ENDED] == 1
}
