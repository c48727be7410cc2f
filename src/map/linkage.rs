//! The routines, as C calls them.

use tilecram_asm::Cpu;
use tilecram_codec::map::Delivery;

use super::args::Args;
use super::set::Set;
use crate::source::{Function, Kind, Place};

pub fn functions(set: &Set, cpu: Cpu, args: &Args) -> Vec<Function> {
    let with_screen = |function: Function, count: usize| {
        let (kind, registers) = match cpu {
            _ if count <= 256 => (Kind::U8, "a"),
            Cpu::Z80 => (Kind::U16, "hl"),
            Cpu::Sm83 => (Kind::U16, "de"),
            Cpu::Mos6502 => (Kind::U16, "xa"),
        };
        function.parameter("screen", kind, Place::Registers(registers))
    };
    let with_destination = |function: Function, kind, registers| {
        let place = match cpu {
            Cpu::Mos6502 => Place::Variable("dest".into()),
            Cpu::Z80 | Cpu::Sm83 => Place::Registers(registers),
        };
        function.parameter("destination", kind, place)
    };

    let mut functions = Vec::new();
    let grids = set.grids.len();
    if args.delivery() == Delivery::Whole {
        let decode =
            with_screen(Function::new("decode", "Writes one screen's cells, in rows."), grids);
        functions.push(with_destination(
            decode,
            args.to.kind(),
            if cpu == Cpu::Sm83 && grids > 256 { "bc" } else { "de" },
        ));
    } else {
        functions.push(with_screen(
            Function::new("open", "Chooses a screen to read strips from."),
            grids,
        ));
        functions.push(with_destination(
            Function::new("next", "Writes the screen's next strip."),
            Kind::Pointer,
            "de",
        ));
    }
    if set.entities.is_some() {
        let open = Function::new("entities_open", "Chooses a screen's list of entities.");
        let next = Function::new(
            "entities_next",
            "Writes the next entity and returns 1, or returns 0 at the end.",
        );
        functions.push(with_screen(open, set.screens.len()));
        functions.push(
            with_destination(next, Kind::Pointer, "de").returns(Kind::U8, Place::Registers("a")),
        );
    }
    functions
}
