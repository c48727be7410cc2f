//! Writes the part of a scene that goes in switchable banks.

use std::path::Path;

use tilecram_asm::Dialect;
use tilecram_scene::Bank;

use crate::artifacts::{Outputs, with_ending};
use crate::source::{Emitted, Toolchain};

/// The player's files, with the banks at the end of its source and, if it is linked, in `PREFIX.bankN.bin` too.
pub fn add(player: &Emitted, banks: &[Bank], toolchain: &Toolchain, prefix: &Path) -> Outputs {
    let sections = String::from_iter(banks.iter().map(|bank| section(bank, toolchain)));
    let mut files = Outputs::default();
    for (path, contents) in player.files.iter() {
        let is_source = path == with_ending(prefix, "asm");
        files.add(path, [contents, if is_source { sections.as_bytes() } else { &[] }].concat());
    }
    for Bank { number, bytes } in banks.iter().filter(|_| player.image.is_some()) {
        files.add(with_ending(prefix, &format!("bank{number}.bin")), bytes.as_slice());
    }
    files
}

pub fn section(Bank { number, bytes }: &Bank, toolchain: &Toolchain) -> String {
    let name = toolchain.name(&format!("bank_{number}"));
    let lines = |directive: &str, hex: &str| {
        String::from_iter(bytes.chunks(16).map(|line| {
            let values = Vec::from_iter(line.iter().map(|byte| format!("{hex}{byte:02X}")));
            format!("    {directive} {}\n", values.join(","))
        }))
    };
    match toolchain.dialect() {
        Dialect::Rgbds => format!(
            "\n    PUSHS\n    SECTION \"{name}\", ROMX[$4000], BANK[{number}]\n{}    POPS\n",
            lines("db", "$")
        ),
        Dialect::Wla => format!(
            "\n    .section \"{name}\" bank {number} slot $4000 orga $4000 force keep\n{}    .ends\n",
            lines(".db", "$")
        ),
        // The linker takes the bank from the top of the address.
        _ => format!("\n    .area {name} (ABS)\n    .org 0x{number:X}4000\n{}", lines(".db", "0x")),
    }
}
