//! The conversion as source: constants for its counts and, where there is an assembler, its data.

use tilecram_asm::byte_lines;
use tilecram_gfx::{Body, Colouring, Mode, Part};

use super::{Args, Compiled};
use crate::compress;
use crate::flags::Usage;
use crate::outputs::{Outputs, with_ending};
use crate::source::{Clash, Symbols, symbol};
use crate::target::Target;

/// More data than this must be put in banks, which only the user can do.
const MAX_LISTED_BYTES: usize = 0xC000;

pub struct Listing {
    target: Target,
    constants: Vec<Constant>,
    /// What unpacks the tiles, with its stream. It and `data` are in the house syntax.
    decoder: Option<String>,
    data: String,
    bytes: usize,
    symbols: Symbols,
}

struct Constant {
    name: String,
    value: usize,
    about: &'static str,
}

/// Refuses source flags that cannot be met, before the slow work.
pub fn check(args: &Args, target: Target) -> Result<(), Usage> {
    let source = &args.source;
    let needs_assembler = source.asm.is_some() || source.org.is_some() || source.section.is_some();
    if needs_assembler || target.processor().is_ok() {
        source.toolchain(target, &args.output)?;
    }
    Ok(())
}

impl Listing {
    pub fn new(compiled: &Compiled) -> Result<Self, Clash> {
        let (constants, data, symbols) = Default::default();
        let decoder = compiled.packed.as_ref().map(|found| found.best().decoder.source());
        let mut listing =
            Self { target: compiled.target, decoder, constants, data, bytes: 0, symbols };
        listing.add_counts(compiled)?;
        for part in Part::of(&compiled.conversion.format) {
            listing.add_part(compiled, part)?;
        }
        listing.add_tags(compiled)?;
        Ok(listing)
    }

    fn constant(&mut self, name: impl Into<String>, value: usize, about: &'static str) {
        self.constants.push(Constant { name: name.into(), value, about });
    }

    fn label(&mut self, label: &str) {
        self.data += &format!(".export {label}\n{label}:\n");
    }

    fn add_counts(&mut self, compiled: &Compiled) -> Result<(), Clash> {
        let Compiled { conversion, pictures, .. } = compiled;
        let (format, description) = (&conversion.format, &conversion.description);
        if format.mode.has_tiles() {
            self.constant("TILE_COUNT", conversion.tile_count(), "8x8 tiles");
            self.constant("BASE_TILE", description.base_tile, "the number of the first tile");
        }
        if format.colouring == Colouring::Palettes {
            self.constant("PALETTE_COUNT", conversion.palettes.colours.len(), "palettes");
            self.constant(
                "BASE_PALETTE",
                description.base_palette,
                "the number of the first palette",
            );
        }
        if let Body::Sprites { frames, .. } = &conversion.body {
            self.constant("FRAME_COUNT", frames.len(), "frames");
        }
        for (outline, name) in description.pictures.iter().zip(&pictures.names) {
            let size = outline.frame.unwrap_or(outline.size);
            let (unit, about) =
                if format.mode == Mode::Tiles { (8, "in cells") } else { (1, "in pixels") };
            for (side, length) in [("WIDTH", size.width), ("HEIGHT", size.height)] {
                let name = if pictures.names.len() == 1 {
                    side.into()
                } else {
                    self.symbols.constant(side, name)?
                };
                self.constant(name, length.div_ceil(unit), about);
            }
        }
        Ok(())
    }

    fn add_part(&mut self, compiled: &Compiled, part: Part) -> Result<(), Clash> {
        let (label, bytes, shares) =
            (part.ending(), compiled.data.get(part), compiled.data.shares(part));
        self.constant(
            format!("{}_BYTES", label.to_uppercase()),
            bytes.len(),
            "the length of that part",
        );
        if let (Part::Tiles, Some(found)) = (part, &compiled.packed) {
            self.bytes += found.best().bytes.total();
            return Ok(());
        }
        self.bytes += bytes.len();
        self.label(label);
        if part == Part::Meta {
            let mut offset = 0;
            self.data += &shares.iter().map(|share| byte_lines(share)).collect::<String>();
            self.data += "; Where each frame's count of sprites is, with its sprites after it.\n";
            self.label("frames");
            for share in shares {
                self.data += &format!(".word meta+{offset}\n");
                offset += share.len();
            }
        } else if shares.len() > 1 {
            for (share, name) in shares.into_iter().zip(&compiled.pictures.names) {
                let own = self.symbols.label(label, name)?;
                self.label(&own);
                self.data += &byte_lines(share);
            }
        } else {
            self.data += &byte_lines(bytes);
        }
        Ok(())
    }

    fn add_tags(&mut self, compiled: &Compiled) -> Result<(), Clash> {
        for tag in &compiled.pictures.tags {
            let (name, sequence) = (self.symbols.constant("TAG", &tag.name)?, tag.sequence());
            self.constant(format!("{name}_FIRST"), tag.frames.start, "its first frame");
            self.constant(format!("{name}_FRAMES"), tag.frames.len(), "how many frames it has");
            self.constant(
                format!("{name}_STEPS"),
                sequence.len(),
                "how many are shown in one cycle",
            );
            let label = self.symbols.label("tag", &tag.name)?;
            self.data += "; The frames of one cycle, in the order that they are shown.\n";
            self.label(&label);
            let starts: Vec<_> = (compiled.data.shares(Part::Meta).iter())
                .scan(0, |start, share| Some(std::mem::replace(start, *start + share.len())))
                .collect();
            self.data
                .extend(sequence.iter().map(|&frame| format!(".word meta+{}\n", starts[frame])));
        }
        Ok(())
    }

    pub fn constants(&self) -> String {
        let line = |Constant { name, value, about }: &Constant| {
            format!("{name} = {value} ; {about}\n.export {name}\n")
        };
        self.constants.iter().filter(|constant| constant.value <= 0xFFFF).map(line).collect()
    }

    /// All but packed tiles.
    pub fn data(&self) -> String {
        format!("\n.data\n{}", self.data)
    }

    /// `PREFIX.asm` and whatever else the source flags ask for; or, with no assembler, `PREFIX.h` and `PREFIX.inc`.
    pub fn files(&self, args: &Args, warnings: &mut Vec<String>) -> anyhow::Result<Outputs> {
        let Ok(processor) = self.target.processor() else { return Ok(self.headers(args)) };
        let mut text =
            self.decoder.as_ref().map_or(String::new(), |decoder| format!("{decoder}\n"));
        text += &self.constants();
        if self.bytes <= MAX_LISTED_BYTES || args.source.org.is_some() || self.decoder.is_some() {
            text += &self.data();
        } else {
            warnings.push(format!(
                "{} bytes are too many for one bank, so the source has only the constants",
                self.bytes
            ));
        }
        let decode = compress::function("decode", processor.cpu, args.packing.to);
        let functions = Vec::from_iter(self.decoder.is_some().then_some(decode));
        Ok(args.source.toolchain(self.target, &args.output)?.emit(&text, &functions)?.files)
    }

    fn headers(&self, args: &Args) -> Outputs {
        let name = args.output.file_name().unwrap_or_default().to_string_lossy();
        let prefix = symbol(args.source.symbol_prefix.as_deref().unwrap_or(&name)).to_uppercase();
        let (mut header, mut include) = (String::new(), String::new());
        for Constant { name, value, about } in &self.constants {
            header += &format!("#define {prefix}_{name} {value} /* {about} */\n");
            include += &format!("{prefix}_{name} = {value}\n");
        }
        let mut files = Outputs::default();
        files.add(with_ending(&args.output, "h"), header);
        files.add(with_ending(&args.output, "inc"), include);
        files
    }
}
