//! The conversion as source: constants for its counts and, where there is an assembler, its data.

use tilecram_asm::{Module, Section};
use tilecram_gfx::{Colouring, Component, Mode};

use super::{Compiled, Error};
use crate::artifacts::{Outputs, with_ending};
use crate::options::Usage;
use crate::output::Output;
use crate::source::{Clash, Emitted, Function, Symbols, Toolchain, symbol};
use crate::{draw, sprites};

/// More data than this must be put in banks, which only the user can do.
const MAX_LISTED_BYTES: usize = 0xC000;

#[derive(Default)]
pub struct Listing {
    constants: Vec<Constant>,
    /// All but packed tiles.
    data: Module,
    bytes: usize,
    pub symbols: Symbols,
    /// The tables of numbers among the data, each with its label and what it is.
    tables: Vec<(String, String, Vec<i32>)>,
}

struct Constant {
    name: String,
    value: usize,
    about: &'static str,
}

/// Refuses source options that cannot be met, before the slow work.
pub fn check(output: &Output) -> Result<(), Usage> {
    let source = &output.source;
    let needs_assembler = source.asm.is_some() || source.org.is_some() || source.section.is_some();
    if needs_assembler || output.target.processor.is_some() {
        output.toolchain()?;
    }
    Ok(())
}

impl Listing {
    pub fn new(compiled: &Compiled) -> Result<Self, Error> {
        let mut listing = Self::default();
        listing.data.blank().section(Section::Data);
        listing.add_counts(compiled)?;
        if let Some(picture) = &compiled.drawn {
            listing.data = picture.extras()?;
        }
        for component in Component::of(&compiled.conversion.format) {
            // A loader holds all the rest.
            if compiled.drawn.is_none() || component == Component::Meta {
                listing.add_component(compiled, component)?;
            }
        }
        if compiled.conversion.format.mode.is_sprites() {
            sprites::add_frames(&mut listing, compiled)?;
            sprites::add_tables(&mut listing, compiled)?;
        }
        if let Some(oam) = &compiled.oam {
            listing.constant("OAM", oam.address.into(), "the address of the copy of OAM");
            listing.constant("OAM_BYTES", oam.table.bytes(), "its length");
            listing.data.append(&oam.module);
        }
        Ok(listing)
    }

    pub fn constant(&mut self, name: impl Into<String>, value: usize, about: &'static str) {
        self.constants.push(Constant { name: name.into(), value, about });
    }

    /// Of one of the pictures with these `names`. If there are several, it ends in that one's.
    pub fn picture_constant(
        &mut self,
        name: &str,
        (names, picture): (&[String], usize),
        value: usize,
        about: &'static str,
    ) -> Result<(), Clash> {
        let name = if names.len() == 1 {
            name.into()
        } else {
            self.symbols.constant(name, &names[picture])?
        };
        self.constant(name, value, about);
        Ok(())
    }

    pub fn table(
        &mut self,
        label: &str,
        about: &str,
        values: impl Iterator<Item = i32>,
        are_words: bool,
    ) {
        let (values, mask) = (Vec::from_iter(values), if are_words { 0xFFFF } else { 0xFF });
        let stored = Vec::from_iter(values.iter().map(|value| value & mask));
        self.data.comment(about).public_label(label).numbers(&stored, are_words);
        self.tables.push((label.into(), about.into(), values));
    }

    /// A table of addresses, each so many bytes past `base`.
    pub fn pointers(
        &mut self,
        label: &str,
        about: &str,
        base: &str,
        offsets: impl Iterator<Item = usize>,
    ) {
        self.data.comment(about).public_label(label);
        offsets.for_each(|offset| _ = self.data.pointer(base, offset));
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
        for (number, outline) in description.pictures.iter().take(pictures.names.len()).enumerate()
        {
            let size = outline.frame.unwrap_or(outline.size);
            let (unit, about) =
                if format.mode == Mode::Tiles { (8, "in cells") } else { (1, "in pixels") };
            for (side, length) in [("WIDTH", size.width), ("HEIGHT", size.height)] {
                self.picture_constant(
                    side,
                    (&pictures.names, number),
                    length.div_ceil(unit),
                    about,
                )?;
            }
        }
        Ok(())
    }

    fn add_component(&mut self, compiled: &Compiled, component: Component) -> Result<(), Clash> {
        let (label, bytes, shares) =
            (component.ending(), compiled.data.get(component), compiled.data.shares(component));
        self.constant(
            format!("{}_BYTES", label.to_uppercase()),
            bytes.len(),
            "the length of that part",
        );
        if let (Component::Tiles, Some(found)) = (component, &compiled.packed) {
            self.bytes += found.best().bytes.total();
            return Ok(());
        }
        self.bytes += bytes.len();
        self.data.section(Section::Data).public_label(label);
        if component == Component::Meta {
            for share in &shares {
                self.data.bytes(share);
            }
        } else if shares.len() > 1 && !compiled.conversion.format.mode.is_sprites() {
            for (share, name) in shares.into_iter().zip(&compiled.pictures.names) {
                let own = self.symbols.label(label, name)?;
                self.data.public_label(&own).bytes(share);
            }
        } else {
            self.data.bytes(bytes);
        }
        Ok(())
    }

    fn constants(&self) -> Module {
        let mut module = Module::default();
        for constant in self.constants.iter().filter(|constant| constant.value <= 0xFFFF) {
            module.constant(&constant.name, constant.value as i32).remark(constant.about);
        }
        module
    }

    /// The constants, and all the data but packed tiles.
    pub fn module(&self) -> Module {
        Module::from_iter([&self.constants(), &self.data])
    }

    /// `PREFIX.asm` and whatever else the source options ask for, if the machine has an assembler.
    pub fn emit(
        &self,
        compiled: &Compiled,
        output: &Output,
        warnings: &mut Vec<String>,
    ) -> Result<Option<Emitted>, Error> {
        if output.target.processor.is_none() {
            return Ok(None);
        }
        let toolchain = output.toolchain()?;
        let mut emitted = match &compiled.drawn {
            Some(picture) => self.emit_drawn(picture, compiled, &toolchain)?,
            None => {
                self.emit_components(compiled, &toolchain, output.source.org.is_some(), warnings)?
            }
        };
        emitted.image.iter().try_for_each(|image| compiled.prove_functions(image))?;
        warnings.append(&mut emitted.warnings);
        Ok(Some(emitted))
    }

    fn emit_drawn(
        &self,
        picture: &draw::Picture,
        compiled: &Compiled,
        toolchain: &Toolchain,
    ) -> Result<Emitted, Error> {
        let (function, draw::Picture { loaders, position, .. }) = (picture.function(), picture);
        let routine = loaders.best().decoder(function.label(), picture.contract()?).module()?;
        let mut emitted = toolchain.emit(
            &Module::from_iter([&routine, &self.module()]),
            &[vec![function], compiled.functions()].concat(),
        )?;
        picture.prove(
            loaders.chosen,
            &position.image_to_prove(&emitted.program, emitted.image.as_ref())?,
        )?;
        emitted.warnings.extend(position.warning(emitted.image.as_ref()));
        Ok(emitted)
    }

    fn emit_components(
        &self,
        compiled: &Compiled,
        toolchain: &Toolchain,
        is_linked: bool,
        warnings: &mut Vec<String>,
    ) -> Result<Emitted, Error> {
        let decoder =
            compiled.packed.as_ref().map(|found| found.best().decoder.module()).transpose()?;
        let rest = if self.bytes <= MAX_LISTED_BYTES || is_linked || decoder.is_some() {
            self.module()
        } else {
            warnings.push(format!(
                "{} bytes are too many for one bank, so the source has only the constants",
                self.bytes
            ));
            self.constants()
        };
        let functions = Vec::from_iter(
            decoder
                .iter()
                .map(|_| Function::unpacker(toolchain.cpu(), compiled.access))
                .chain(compiled.functions()),
        );
        Ok(toolchain.emit(&Module::from_iter(decoder.iter().chain([&rest])), &functions)?)
    }

    /// `PREFIX.h` and `PREFIX.inc`, for a machine with no assembler.
    pub fn headers(&self, compiled: &Compiled, output: &Output) -> Outputs {
        let name = output.name();
        let prefix = symbol(output.source.symbol_prefix.as_deref().unwrap_or(&name)).to_uppercase();
        let (mut header, mut include) = (String::new(), String::new());
        for Constant { name, value, about } in &self.constants {
            header += &format!("#define {prefix}_{name} {value} /* {about} */\n");
            include += &format!("{prefix}_{name} = {value}\n");
        }
        for (label, about, values) in &self.tables {
            let values = Vec::from_iter(values.iter().map(i32::to_string)).join(", ");
            header +=
                &format!("/* {about} */\n#define {prefix}_{} {{{values}}}\n", label.to_uppercase());
        }
        header.extend(compiled.portable.iter().map(|portable| portable.declaration(output)));
        let mut files = Outputs::default();
        files.add(with_ending(&output.prefix, "h"), header);
        files.add(with_ending(&output.prefix, "inc"), include);
        files
    }
}
