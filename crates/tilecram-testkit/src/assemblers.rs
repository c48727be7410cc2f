//! The real assemblers, with their linkers.
//!
//! Debian has only some. The tests that need the others have `unpackaged` in their names, which is how `scripts/test`
//! leaves them out, and look for them on `PATH`.

use tilecram_asm::{Cpu, Dialect, Placement};

use crate::Scratch;

/// What every game here defines, at the addresses of its work RAM and its zero page.
pub const GAME_SYMBOLS: [&str; 2] = ["game_ram", "game_zp"];

#[derive(Clone, Copy, Debug)]
pub struct Assembler {
    pub program: &'static str,
    pub dialect: Dialect,
    pub cpu: Cpu,
}

const fn assembler(program: &'static str, dialect: Dialect, cpu: Cpu) -> Assembler {
    Assembler { program, dialect, cpu }
}

pub const PACKAGED: [Assembler; 4] = [
    assembler("pasmo", Dialect::Pasmo, Cpu::Z80),
    assembler("sdasz80", Dialect::Sdas, Cpu::Z80),
    assembler("ca65", Dialect::Ca65, Cpu::Mos6502),
    assembler("sdasgb", Dialect::Sdas, Cpu::Sm83),
];

pub const UNPACKAGED: [Assembler; 10] = [
    assembler("sjasmplus", Dialect::Pasmo, Cpu::Z80),
    assembler("rasm", Dialect::Pasmo, Cpu::Z80),
    assembler("glass", Dialect::Pasmo, Cpu::Z80),
    assembler("rgbasm", Dialect::Rgbds, Cpu::Sm83),
    assembler("wla-z80", Dialect::Wla, Cpu::Z80),
    assembler("wla-6502", Dialect::Wla, Cpu::Mos6502),
    assembler("wla-gb", Dialect::Wla, Cpu::Sm83),
    assembler("z88dk-z80asm", Dialect::Z88dk, Cpu::Z80),
    assembler("asm6", Dialect::Asm6, Cpu::Mos6502),
    assembler("asm6f", Dialect::Asm6, Cpu::Mos6502),
];

/// Tries them all, so that one failure does not hide the others.
#[track_caller]
pub fn each(assemblers: impl IntoIterator<Item = Assembler>, test: fn(Assembler)) {
    let failed =
        assemblers.into_iter().filter(|&one| std::panic::catch_unwind(|| test(one)).is_err());
    assert_eq!(Vec::from_iter(failed.map(|one| one.program)), [""; 0]);
}

impl Assembler {
    /// Addresses that every linker can reach, and at which no two bytes of one are alike.
    pub fn placement(self) -> Placement {
        match self.cpu {
            Cpu::Z80 => Placement { org: 0x81F0, ram: 0xC000, zp: 0 },
            Cpu::Mos6502 => Placement { org: 0x81F0, ram: 0x300, zp: 0x20 },
            Cpu::Sm83 => Placement { org: 0x1F0, ram: 0xC000, zp: 0xFF80 },
        }
    }

    /// The bytes from `at.org` on. A linker puts at `at` whatever the sources leave to it, and each source is an object
    /// of its own where the assembler allows.
    #[track_caller]
    pub fn assemble(self, sources: &[&str], at: Placement) -> Vec<u8> {
        let scratch = Scratch::default();
        let game = GAME_SYMBOLS.into_iter().zip([at.ram, at.zp]);
        let game =
            String::from_iter(game.map(|(name, at)| self.dialect.constant(name, at.into(), true)));
        // asm6 must know an address in zero page before it is used.
        let sources = match self.dialect {
            Dialect::Asm6 => [&[game.as_str()], sources].concat(),
            _ => [sources, &[&game]].concat(),
        };
        match self.dialect {
            Dialect::Pasmo | Dialect::Asm6 => self.one_file(&scratch, &sources, at),
            Dialect::Sdas => self.sdas(&scratch, &sources, at),
            Dialect::Ca65 => ca65(&scratch, &sources, at),
            Dialect::Rgbds => rgbds(&scratch, &sources, at),
            Dialect::Wla => self.wla(&scratch, &sources, at),
            Dialect::Z88dk => z88dk(&scratch, &sources, at),
        }
    }

    fn one_file(self, scratch: &Scratch, sources: &[&str], at: Placement) -> Vec<u8> {
        scratch.write("a.asm", format!(" org {}\n{}", at.org, sources.concat()));
        let flags = match self.program {
            "sjasmplus" => "--nologo --msg=war a.asm --raw=a.bin",
            "rasm" => "a.asm -twe -ob a.bin",
            _ => "a.asm a.bin",
        };
        scratch.quietly(&format!("{} {flags}", self.program));
        scratch.read("a.bin")
    }

    fn sdas(self, scratch: &Scratch, sources: &[&str], at: Placement) -> Vec<u8> {
        let Placement { org, ram, zp } = at;
        let areas = " .area _CODE\n .area _DATA\n .area _HRAM\n";
        let objects =
            objects(scratch, areas, sources, &format!("{} -o #.rel #.asm", self.program), "rel");
        let linker = self.program.replace("sdas", "sdld");
        scratch.quietly(&format!(
            "{linker} -n -i -b _CODE={org} -b _DATA={ram} -b _HRAM={zp} a.ihx {objects}"
        ));
        scratch.quietly("makebin -p -s 65536 a.ihx a.bin");
        scratch.read("a.bin").split_off(org.into())
    }

    fn wla(self, scratch: &Scratch, sources: &[&str], at: Placement) -> Vec<u8> {
        let Placement { org, ram, zp } = at;
        let fast = if self.cpu == Cpu::Z80 {
            String::new()
        } else {
            format!("slot 2 {zp} 127 \"ZEROPAGE\"\n")
        };
        let map = format!(
            ".memorymap\ndefaultslot 0\nslot 0 {org} $3E00\nslot 1 {ram} $2000 \"RAM\"\n{fast}.endme\n\
             .rombanksize $3E00\n.rombanks 1\n.bank 0 slot 0\n.org 0\n"
        );
        let objects =
            objects(scratch, &map, sources, &format!("{} -o #.o #.asm", self.program), "o");
        scratch.write("link", format!("[objects]\n{}\n", objects.replace(' ', "\n")));
        // This leaves out what follows the last byte that is used.
        scratch.quietly("wlalink -b link a.bin");
        scratch.read("a.bin")
    }
}

/// Runs `command` on each source, with its name for `#`, and lists the objects.
fn objects(
    scratch: &Scratch,
    opening: &str,
    sources: &[&str],
    command: &str,
    ending: &str,
) -> String {
    let object = |(number, source): (usize, &&str)| {
        scratch.write(&format!("s{number}.asm"), [opening, source].concat());
        scratch.quietly(&command.replace('#', &format!("s{number}")));
        format!("s{number}.{ending}")
    };
    Vec::from_iter(sources.iter().enumerate().map(object)).join(" ")
}

fn ca65(scratch: &Scratch, sources: &[&str], Placement { org, ram, zp }: Placement) -> Vec<u8> {
    scratch.write(
        "a.cfg",
        format!(
            "MEMORY {{ ZP: start={zp}, size=256-{zp}, file=\"\"; RAM: start={ram}, size=65536-{ram}, file=\"\";
                       ROM: start={org}, size=65536-{org}; }}
             SEGMENTS {{ ZEROPAGE: load=ZP, type=zp; BSS: load=RAM, type=bss; CODE: load=ROM; }}"
        ),
    );
    // A game's variables are labels, which have the size of their segment.
    let (sources, _) = sources.split_at(sources.len() - 1);
    let [in_ram, in_zp] = GAME_SYMBOLS;
    let game = format!(".export {in_ram}: abs = {ram}\n.export {in_zp}: zp = {zp}\n");
    let objects = objects(scratch, "", &[sources, &[&game]].concat(), "ca65 #.asm", "o");
    scratch.quietly(&format!("ld65 -C a.cfg -o a.bin {objects}"));
    scratch.read("a.bin")
}

/// Variables go at the start of WRAM0 and of HRAM.
fn rgbds(scratch: &Scratch, sources: &[&str], at: Placement) -> Vec<u8> {
    let padding = format!("SECTION \"padding\", ROM0[0]\nds {}\n", at.org);
    let (sources, game) = sources.split_at(sources.len() - 1);
    let objects = objects(
        scratch,
        "",
        &[&padding, &sources.concat(), game[0]],
        "rgbasm -Wall -o #.o #.asm",
        "o",
    );
    scratch.quietly(&format!("rgblink -x -o a.bin {objects}"));
    scratch.read("a.bin").split_off(at.org.into())
}

fn z88dk(scratch: &Scratch, sources: &[&str], Placement { org, ram, .. }: Placement) -> Vec<u8> {
    let map = format!("SECTION code_user\norg {org}\nSECTION bss_user\norg {ram}\n");
    let objects =
        objects(scratch, "", &[&[map.as_str()], sources].concat(), "z88dk-z80asm #.asm", "o");
    scratch.quietly(&format!("z88dk-z80asm -b -oa.bin {objects}"));
    // Each section that has an address is a file.
    let sections = sources.iter().flat_map(|source| source.lines());
    let sections = sections.filter_map(|line| line.trim().strip_prefix("SECTION "));
    let mut sections = Vec::from_iter(sections.filter(|&name| name != "bss_user"));
    sections.dedup();
    sections.iter().flat_map(|name| scratch.read(&format!("a_{name}.bin"))).collect()
}
