//! What GBDK adds to SDCC: HRAM of its own, and symbols that say which bank a thing is in.

use std::ops::RangeInclusive;

use tilecram_asm::{Dialect, ExportKind, PrintOptions, Program};

/// Its routine that copies the sprites, and its variables.
pub const HRAM: RangeInclusive<u16> = 0xFF80..=0xFF92;
/// Where ours start, which leaves it room to grow.
pub const FREE_HRAM: u16 = 0xFFA0;

/// What `BANK()` takes: the prefix, and each routine and table in this file.
fn banked(program: &Program, options: &PrintOptions) -> Vec<String> {
    let labels = program.exports().filter(|export| export.kind == ExportKind::Label);
    let own = labels.map(|export| export.name).filter(|name| program.import_behind(name).is_none());
    let others = own.filter(|&name| name != PrintOptions::PREFIX_ALONE);
    [options.prefix.clone()].into_iter().chain(others.map(|name| options.name(name))).collect()
}

/// The bank is in the area's name. Where that is 255, GBDK's `bankpack` chooses another, and rewrites these to match.
pub fn definitions(program: &Program, options: &PrintOptions) -> String {
    let area = options.sections.rom.as_deref().unwrap_or_default();
    let number = ["_CODE_", "_LIT_"].iter().find_map(|start| area.strip_prefix(start));
    let bank = number.and_then(|number| number.parse().ok()).unwrap_or(0);
    let define = |name| Dialect::Sdas.constant(&format!("___bank_{name}"), bank, true);
    format!("\n; For BANK().\n{}", String::from_iter(banked(program, options).iter().map(define)))
}

/// As `BANKREF_EXTERN` writes them.
pub fn declarations(program: &Program, options: &PrintOptions) -> String {
    let declare = |name| format!("extern const void __bank_{name};\n");
    format!(
        "/* For BANK(). */\n{}",
        String::from_iter(banked(program, options).iter().map(declare))
    )
}
