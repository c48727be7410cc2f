//! The table of machines.

use std::fmt;
use std::ops::Deref;

use serde::{Deserialize, Serialize};
use tilecram_asm::{Cpu, Dialect};
use tilecram_assets::Size;
use tilecram_assets::text::listed_with;

use crate::container::{self, Container};
use crate::machine::{Banks, Machine, Memory, NoDecoders, Processor};
use crate::video::{Chip, ColourFormat, Port, Video};

macro_rules! machines {
    ($($variant:ident = $name:literal: $machine:ident,)*) => {
        /// A machine, as `--target` names it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum Target {
            $(#[doc = concat!("`", $name, "`")] #[serde(rename = $name)] $variant,)*
        }

        impl Target {
            /// In the order that help lists them.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// As `--target` takes it.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            #[doc(hidden)]
            pub fn machine(self) -> &'static Machine {
                match self {
                    $(Self::$variant => &$machine,)*
                }
            }
        }
    };
}

machines! {
    Zx = "zx": ZX,
    Cpc = "cpc": CPC,
    Msx = "msx": MSX,
    Sms = "sms": SMS,
    Gg = "gg": GG,
    Sg1000 = "sg1000": SG1000,
    Coleco = "coleco": COLECO,
    Nes = "nes": NES,
    Gb = "gb": GB,
    Gbc = "gbc": GBC,
    Z80 = "z80": Z80,
    Mos6502 = "6502": MOS6502,
    Sm83 = "sm83": SM83,
    Snes = "snes": SNES,
    Md = "md": MD,
    Gba = "gba": GBA,
    Ps1 = "ps1": PS1,
}

/// A machine's driver: the templates in `drivers/` that start it, and drive its display and keys.
macro_rules! driver {
    ($($name:literal),*) => { concat!($(include_str!(concat!("drivers/", $name, ".asm"))),*) };
}

/// With a wait state in every opcode fetch, at worst one T-state in five is lost.
const FRAME_WITH_WAITS: u64 = 59_736 * 4 / 5;
const ANY_BANKS: Banks =
    Banks { numbers: &[0..=255], size: None, org: 0x8000, sdas_area: "_CODE_{bank}" };
const CARTRIDGE_BANKS: Banks = Banks { size: Some(0x4000), ..ANY_BANKS };
const ANY_Z80: Processor = Processor {
    cpu: Cpu::Z80,
    dialect: Dialect::Pasmo,
    cycles_per_frame: None,
    usual_ram: None,
    memory: Memory { ram: &[0..=0xFFFF], built_in: 0x1_0000 },
    banks: ANY_BANKS,
};
const ANY_6502: Processor = Processor { cpu: Cpu::Mos6502, dialect: Dialect::Ca65, ..ANY_Z80 };
const ANY_SM83: Processor = Processor {
    cpu: Cpu::Sm83,
    dialect: Dialect::Rgbds,
    usual_ram: Some(0xC000),
    banks: Banks { numbers: &[1..=255], org: 0x4000, ..ANY_BANKS },
    ..ANY_Z80
};

static ZX: Machine = Machine {
    title: "ZX Spectrum",
    processor: Some(Processor {
        cycles_per_frame: Some(69_888),
        memory: Memory { ram: &[0x4000..=0xFFFF], built_in: 0xC000 },
        // The other two pages are always in memory, with the screen and the program.
        banks: Banks { numbers: &[0..=1, 3..=4, 6..=7], org: 0xC000, ..ANY_BANKS },
        ..ANY_Z80
    }),
    video: Video::new(Chip::Spectrum, ColourFormat::Spectrum, Size::new(256, 192)),
    container: Some(Container {
        ending: "tap",
        driver: driver!("zx"),
        image: 0x6000..0xFF00,
        ram: &[],
        wrap: container::tape,
    }),
};

static CPC: Machine = Machine {
    title: "Amstrad CPC",
    processor: Some(Processor {
        // The Gate Array stretches each instruction to whole microseconds. A quarter is allowed for that.
        cycles_per_frame: Some(79_872 * 3 / 4),
        banks: Banks { org: 0x4000, ..ANY_BANKS },
        ..ANY_Z80
    }),
    video: Video::new(Chip::Cpc, ColourFormat::Cpc, Size::new(640, 200)),
    container: Some(Container {
        ending: "sna",
        driver: driver!("cpc"),
        image: 0x40..0xBF00,
        ram: &[],
        wrap: container::snapshot,
    }),
};

static MSX: Machine = Machine {
    title: "MSX",
    processor: Some(Processor {
        cycles_per_frame: Some(FRAME_WITH_WAITS),
        usual_ram: Some(0xC000),
        banks: CARTRIDGE_BANKS,
        ..ANY_Z80
    }),
    video: Video {
        port: Some(Port { chip: Chip::Tms9918, data: 0x98, address: 0x99 }),
        ..Video::new(Chip::Tms9918, ColourFormat::Msx, Size::new(256, 192))
    },
    container: Some(Container {
        ending: "rom",
        driver: driver!("msx", "screen2", "vdp"),
        image: 0x4000..0xC000,
        ram: &[(0xC000, 0xF200)],
        wrap: container::padded,
    }),
};

const SEGA_PROCESSOR: Processor = Processor {
    dialect: Dialect::Sdas,
    cycles_per_frame: Some(59_736),
    usual_ram: Some(0xC000),
    memory: Memory { ram: &[0x8000..=0xDFFF], built_in: 0x2000 },
    banks: Banks { numbers: &[2..=255], sdas_area: "_BANK{bank}", ..CARTRIDGE_BANKS },
    ..ANY_Z80
};
const SMS_VIDEO: Video = Video {
    port: Some(Port { chip: Chip::Sms, data: 0xBE, address: 0xBF }),
    ..Video::new(Chip::Sms, ColourFormat::Sms, Size::new(256, 192))
};
const SMS_CARTRIDGE: Container = Container {
    ending: "sms",
    driver: driver!("sega", "mode4", "vdp"),
    image: 0..container::SMS_HEADER,
    ram: &[(0xC000, 0xDF00)],
    wrap: container::sega::<4>,
};
const SG1000_VIDEO: Video = Video {
    port: Some(Port { chip: Chip::Tms9918, data: 0xBE, address: 0xBF }),
    ..Video::new(Chip::Tms9918, ColourFormat::Msx, Size::new(256, 192))
};

static SMS: Machine = Machine {
    title: "Master System",
    processor: Some(SEGA_PROCESSOR),
    video: SMS_VIDEO,
    container: Some(SMS_CARTRIDGE),
};

static GG: Machine = Machine {
    title: "Game Gear",
    processor: Some(SEGA_PROCESSOR),
    // It shows the middle of a Master System's picture.
    video: Video {
        colours: ColourFormat::GameGear,
        screen: Size::new(160, 144),
        corner: (6, 3),
        ..SMS_VIDEO
    },
    container: Some(Container { ending: "gg", wrap: container::sega::<6>, ..SMS_CARTRIDGE }),
};

static SG1000: Machine = Machine {
    title: "SG-1000",
    processor: Some(Processor {
        memory: Memory { ram: &[0x2000..=0x3FFF, 0x8000..=0xC3FF], built_in: 0x400 },
        ..SEGA_PROCESSOR
    }),
    video: SG1000_VIDEO,
    container: Some(Container {
        ending: "sg",
        driver: driver!("sega", "screen2", "vdp"),
        image: 0..0x8000,
        ram: &[(0xC000, 0xC3C0)],
        wrap: container::padded,
    }),
};

static COLECO: Machine = Machine {
    title: "ColecoVision",
    processor: Some(Processor {
        cycles_per_frame: Some(FRAME_WITH_WAITS),
        usual_ram: Some(0x7000),
        // Its 1K repeats from $6000 to $7FFF, and programs use either of these.
        memory: Memory { ram: &[0x6000..=0x63FF, 0x7000..=0x73FF], built_in: 0x400 },
        // A MegaCart changes its bank when any of the last 64 bytes is read.
        banks: Banks {
            numbers: &[1..=63],
            size: Some(0x3FC0),
            org: 0xC000,
            ..SEGA_PROCESSOR.banks
        },
        ..SEGA_PROCESSOR
    }),
    video: SG1000_VIDEO,
    container: Some(Container {
        ending: "col",
        driver: driver!("coleco", "screen2", "vdp"),
        image: 0x8000..0x1_0000,
        ram: &[(0x7000, 0x73C0)],
        wrap: container::padded,
    }),
};

static NES: Machine = Machine {
    title: "NES",
    processor: Some(Processor {
        cycles_per_frame: Some(29_781),
        usual_ram: Some(0x300),
        memory: Memory { ram: &[0..=0x7FF, 0x6000..=0x7FFF], built_in: 0x800 },
        banks: CARTRIDGE_BANKS,
        ..ANY_6502
    }),
    video: Video {
        port: Some(Port { chip: Chip::Nes, data: 0x2007, address: 0x2006 }),
        ..Video::new(Chip::Nes, ColourFormat::Nes, Size::new(256, 240))
    },
    container: Some(Container {
        ending: "nes",
        driver: driver!("nes"),
        image: 0x8000..0xFFFA,
        ram: &[(0x300, 0x800), (container::NES_EXTRA_RAM, 0x8000)],
        wrap: container::ines,
    }),
};

const GAME_BOY_PROCESSOR: Processor = Processor {
    cycles_per_frame: Some(17_556),
    memory: Memory { ram: &[0xA000..=0xDFFF, 0xFF80..=0xFFFE], built_in: 0x2000 },
    banks: Banks { size: CARTRIDGE_BANKS.size, ..ANY_SM83.banks },
    ..ANY_SM83
};
const GAME_BOY_CARTRIDGE: Container = Container {
    ending: "gb",
    driver: driver!("gb"),
    image: 0x150..0x8000,
    ram: &[(0xC000, 0xDF00)],
    wrap: container::game_boy::<false>,
};

static GB: Machine = Machine {
    title: "Game Boy",
    processor: Some(GAME_BOY_PROCESSOR),
    video: Video::new(Chip::Gb, ColourFormat::Shades, Size::new(160, 144)),
    container: Some(GAME_BOY_CARTRIDGE),
};

static GBC: Machine = Machine {
    title: "Game Boy Color",
    processor: Some(GAME_BOY_PROCESSOR),
    video: Video::new(Chip::Gbc, ColourFormat::Rgb555, Size::new(160, 144)),
    container: Some(Container {
        ending: "gbc",
        wrap: container::game_boy::<true>,
        ..GAME_BOY_CARTRIDGE
    }),
};

static Z80: Machine = bare("Z80", ANY_Z80);
static MOS6502: Machine = bare("6502", ANY_6502);
static SM83: Machine = bare("SM83", ANY_SM83);

static SNES: Machine =
    pictures_only("Super NES", Chip::Snes, ColourFormat::Rgb555, Size::new(256, 224));
static MD: Machine =
    pictures_only("Mega Drive", Chip::Md, ColourFormat::MegaDrive, Size::new(320, 224));
static GBA: Machine =
    pictures_only("Game Boy Advance", Chip::Gba, ColourFormat::Rgb555, Size::new(240, 160));
static PS1: Machine =
    pictures_only("PlayStation", Chip::Ps1, ColourFormat::PlayStation, Size::new(320, 240));

const fn bare(title: &'static str, processor: Processor) -> Machine {
    let video = Video::new(Chip::None, ColourFormat::Rgb555, Size::new(0, 0));
    Machine { title, processor: Some(processor), video, container: None }
}

const fn pictures_only(
    title: &'static str,
    chip: Chip,
    colours: ColourFormat,
    screen: Size,
) -> Machine {
    Machine { title, processor: None, video: Video::new(chip, colours, screen), container: None }
}

impl Target {
    /// Fails for the targets that only pictures are converted for.
    #[doc(hidden)]
    pub fn processor(self) -> Result<&'static Processor, NoDecoders> {
        let others = || Self::names_of(|machine| machine.processor.is_some());
        self.machine()
            .processor
            .as_ref()
            .ok_or_else(|| NoDecoders { name: self.name(), others: others() })
    }

    /// In its CPU's own cycles. None for a bare CPU, and for a machine without decoders.
    pub fn cycles_per_frame(self) -> Option<u64> {
        self.processor.as_ref()?.cycles_per_frame
    }

    /// As in `nes, msx and sms`.
    #[doc(hidden)]
    pub fn names_of(is_wanted: impl Fn(&Machine) -> bool) -> String {
        listed_with("and", Self::ALL.iter().filter(|target| is_wanted(target)))
    }
}

impl Deref for Target {
    type Target = Machine;

    fn deref(&self) -> &Machine {
        self.machine()
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
