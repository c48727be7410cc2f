//! The real assemblers and linkers. Each function gives the bytes from `org` on.

use crate::Scratch;

/// Where a linker is to put what the source leaves to it.
#[derive(Clone, Copy, Debug)]
pub struct Addresses {
    pub org: u16,
    pub ram: u16,
    pub zp: u16,
}

/// Runs a tool that must print no warning.
#[track_caller]
fn quietly(scratch: &Scratch, line: &str) {
    let ran = scratch.run(line);
    assert_eq!(ran.stderr, "", "{line}");
    ran.succeeds();
}

pub fn pasmo(source: &str, at: Addresses) -> Vec<u8> {
    let scratch = Scratch::default();
    scratch.write("a.asm", format!(" org {}\n{source}", at.org));
    quietly(&scratch, "pasmo a.asm a.bin");
    scratch.read("a.bin")
}

/// `port` is `z80` or `gb`.
pub fn sdas(port: &str, source: &str, at: Addresses) -> Vec<u8> {
    let scratch = Scratch::default();
    let Addresses { org, ram, zp } = at;
    scratch.write("a.asm", format!(" .area _CODE\n .area _DATA\n .area _HRAM\n{source}"));
    quietly(&scratch, &format!("sdas{port} -o a.rel a.asm"));
    quietly(
        &scratch,
        &format!("sdld{port} -n -i -b _CODE={org} -b _DATA={ram} -b _HRAM={zp} a.ihx a.rel"),
    );
    quietly(&scratch, "makebin -p -s 65536 a.ihx a.bin");
    scratch.read("a.bin").split_off(org.into())
}

pub fn ca65(source: &str, at: Addresses) -> Vec<u8> {
    let scratch = Scratch::default();
    let Addresses { org, ram, zp } = at;
    scratch.write("a.asm", source);
    scratch.write(
        "a.cfg",
        format!(
            "MEMORY {{ ZP: start={zp}, size=256-{zp}, file=\"\"; RAM: start={ram}, size=65536-{ram}, file=\"\";
                       ROM: start={org}, size=65536-{org}; }}
             SEGMENTS {{ ZEROPAGE: load=ZP, type=zp; BSS: load=RAM, type=bss; CODE: load=ROM; }}"
        ),
    );
    quietly(&scratch, "ca65 a.asm");
    quietly(&scratch, "ld65 -C a.cfg -o a.bin a.o");
    scratch.read("a.bin")
}
