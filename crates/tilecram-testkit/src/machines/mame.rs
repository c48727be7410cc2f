//! The Z80 machines, in MAME. Free firmware stands in for the makers' own.

use super::{HOLD, Key};
use crate::libretro::Screen;
use crate::{Ran, Scratch};

struct System {
    name: &'static str,
    /// The flag that takes the file, and the file's name.
    medium: [&'static str; 2],
    /// The name that MAME wants, and the file to give it.
    firmware: Option<(&'static str, Vec<u8>)>,
    /// Frames that the firmware takes to start.
    start: usize,
    /// A Lua table: the input port and bit of each [`Key`].
    keys: &'static str,
}

fn system(target: &str) -> System {
    let read = |path| std::fs::read(path).unwrap_or_else(|error| panic!("{path}: {error}"));
    match target {
        "zx" => System {
            name: "spectrum",
            medium: ["-cass", "a.tap"],
            firmware: Some(("spectrum.rom", read("/usr/share/spectrum-roms/opense.rom"))),
            start: 100,
            keys: "{':LINE5',2},{':LINE5',1},{':LINE2',1},{':LINE1',1},{':LINE7',1}",
        },
        // A snapshot that keeps the ROMs off needs none.
        "cpc" => System {
            name: "cpc464",
            medium: ["-dump", "a.sna"],
            firmware: Some(("cpc464.rom", vec![0; 0x8000])),
            start: 10,
            keys: "{':kbrow.1',1},{':kbrow.0',2},{':kbrow.0',1},{':kbrow.0',4},{':kbrow.5',128}",
        },
        "msx" => System {
            name: "canonv20",
            medium: ["-cart1", "a.rom"],
            firmware: Some(("v20bios.rom", read("/usr/share/cbios/cbios_main_msx1.rom"))),
            start: 200,
            keys: "{':KEY8',16},{':KEY8',128},{':KEY8',32},{':KEY8',64},{':KEY8',1}",
        },
        // The Mark III is the Master System without its firmware.
        "sms" => System {
            name: "sg1000m3",
            medium: ["-cart", "a.sms"],
            firmware: None,
            start: 0,
            keys: "{PAD,4},{PAD,8},{PAD,1},{PAD,2},{PAD,16}",
        },
        "gg" => System {
            name: "gamegear",
            medium: ["-cart", "a.gg"],
            firmware: None,
            start: 0,
            keys: "{GG,4},{GG,8},{GG,1},{GG,2},{GG,16}",
        },
        "sg1000" => System { name: "sg1000", medium: ["-cart", "a.sg"], ..system("sms") },
        // For a cartridge that skips the title screen, the firmware only jumps to the address at $800A.
        "coleco" => System {
            name: "coleco",
            medium: ["-cart", "a.col"],
            firmware: Some(("313 10031-4005 73108a.u2", [0x2A, 0x0A, 0x80, 0xE9].repeat(0x800))),
            start: 0,
            keys: "{STICK,8},{STICK,2},{STICK,1},{STICK,4},{STICK,64}",
        },
        _ => panic!("no emulator for {target}"),
    }
}

pub fn play(target: &str, file: &[u8], keys: &[Key], patience: usize) -> Vec<Screen> {
    let (System { name, medium, firmware, start, keys: wiring }, scratch) =
        (system(target), Scratch::default());
    scratch.write(medium[1], file);
    if let Some((rom, bytes)) = firmware {
        scratch.write(&format!("{name}/{rom}"), bytes);
    }
    let presses: String = keys.iter().map(|&key| format!("{},", key as usize + 1)).collect();
    let settings = format!(
        "PAD = ':ctrl1:mspad:JOYPAD'\nGG, STICK = ':GG_PORT_DC', ':STD_JOY1'\n\
         KEYS, PRESSES = {{{wiring}}}, {{{presses}}}\n\
         START, HOLD, PATIENCE, TAPE = {start}, {HOLD}, {patience}, {}\n",
        target == "zx"
    );
    scratch.write("play.lua", settings + include_str!("play.lua"));
    // With a short time limit MAME shows no warnings, which would wait for a key.
    let flags = "-noreadconfig -rompath . -video none -sound none -nothrottle -seconds_to_run 299 \
                 -autoboot_delay 0 -autoboot_script play.lua";
    let mut mame = scratch.command("/usr/games/mame");
    mame.env("SDL_VIDEODRIVER", "dummy").env("HOME", scratch.path(""));
    let printed = Ran::from(mame.arg(name).args(medium).args(flags.split(' '))).succeeds();

    let widths = printed.lines().filter_map(|line| line.strip_prefix("width ")?.parse().ok());
    let screen = |(number, width): (usize, usize)| {
        let bytes = scratch.read(&format!("{number}.bgra"));
        let pixels = Vec::from_iter(bytes.chunks(4).map(|pixel| [pixel[2], pixel[1], pixel[0]]));
        Screen { width, height: pixels.len() / width, pixels }
    };
    let screens = Vec::from_iter(widths.enumerate().map(screen));
    assert_eq!(screens.len(), keys.len() + 1, "{printed}");
    screens
}
