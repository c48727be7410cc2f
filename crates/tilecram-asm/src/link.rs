//! Gives a program addresses, and encodes it.

use rustc_hash::FxHashMap;

use crate::isa::Field;
use crate::module::Space;
use crate::program::{Meaning, Statement};
use crate::{Cpu, Error, ExportKind, Problem, Program, Region, Sizes};

/// Enough for any decoder.
const LEAST_STACK: usize = 24;

/// Where the image, its work RAM, and its zero page or HRAM start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Placement {
    pub org: u16,
    pub ram: u16,
    pub zp: u16,
}

impl Placement {
    /// Whether an image, work RAM and zero page of so many bytes fit here.
    pub fn check(&self, cpu: Cpu, [image, ram, zp]: [usize; 3]) -> Result<(), Error> {
        let (fast, fast_end) = match cpu {
            Cpu::Sm83 if zp > 0 && self.zp < 0xFF80 => return Err(Error::NotHram(self.zp)),
            Cpu::Sm83 => (Region::Hram, 0xFFFF),
            Cpu::Z80 | Cpu::Mos6502 => (Region::ZeroPage, 0x100),
        };
        let regions = [
            (Region::Image, self.org, image, 0x1_0000),
            (Region::Ram, self.ram, ram, 0x1_0000),
            (fast, self.zp, zp, fast_end),
        ];
        let mut taken: Vec<(Region, u16, u16)> = Vec::new();
        for (region, start, length, limit) in regions.into_iter().filter(|region| region.2 > 0) {
            let end = usize::from(start) + length;
            if end > limit {
                return Err(Error::PastEnd { region, start, length, excess: end - limit });
            }
            let first = (region, start, (end - 1) as u16);
            if let Some(&second) = taken.iter().find(|other| other.1 <= first.2 && start <= other.2)
            {
                return Err(Error::Overlap { first, second });
            }
            if cpu == Cpu::Mos6502
                && usize::from(start) < 0x100 + LEAST_STACK
                && end > 0x200 - LEAST_STACK
            {
                return Err(Error::NoStack(first));
            }
            taken.push(first);
        }
        Ok(())
    }
}

/// A program as bytes, for one placement.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    pub cpu: Cpu,
    pub placement: Placement,
    pub bytes: Vec<u8>,
    pub sizes: Sizes,
    /// Bytes of work RAM.
    pub ram: usize,
    /// Bytes of zero page or HRAM.
    pub zp: usize,
    /// Another image that is in memory too, whose routines and variables this one uses.
    pub companion: Option<Box<Image>>,
    symbols: FxHashMap<String, u16>,
}

impl Image {
    /// The value of any label, variable or constant, exported or not.
    pub fn symbol(&self, name: &str) -> Option<u16> {
        self.symbols.get(name).copied()
    }

    /// Where a 6502 decoder takes its destination: in `dest`, which starts the zero-page block.
    pub fn destination_word(&self) -> u16 {
        self.symbol("dest").unwrap_or(self.placement.zp)
    }

    /// Itself first.
    pub fn with_companions(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |image| image.companion.as_deref())
    }
}

impl Program {
    /// Each export's value: those of constants and, given the program's image, those of addresses.
    pub fn symbols(&self, image: Option<&Image>) -> impl Iterator<Item = (&str, i32)> {
        self.exports().filter_map(move |export| match export.kind {
            ExportKind::Constant(value) => Some((export.name, value)),
            _ => Some((export.name, image?.symbol(export.name)?.into())),
        })
    }

    pub fn link(&self, placement: &Placement) -> Result<Image, Error> {
        let (sizes, ram, zp) = (self.sizes(), self.ram(), self.zp());
        placement.check(self.cpu, [sizes.total(), ram, zp])?;
        if let Some(import) =
            self.symbols.iter().find(|symbol| matches!(symbol.meaning, Meaning::Import(_)))
        {
            return Err(self.lines[import.line]
                .source
                .error(Problem::Undefined(import.name.clone())));
        }
        let (offsets, values) = self.lay_out(placement, sizes)?;
        let mut bytes = vec![0; sizes.total()];
        for (line, offset) in self.lines.iter().zip(offsets) {
            let end = offset + line.statement.size();
            let next = i32::from(placement.org) + end as i32;
            encode(&line.statement, &values, next, &mut bytes[offset..end])
                .map_err(|problem| line.source.error(problem))?;
        }
        let symbols = (self.symbols.iter().zip(values))
            .filter_map(|(symbol, value)| Some((symbol.name.clone(), value? as u16)))
            .collect();
        let (cpu, placement) = (self.cpu, *placement);
        Ok(Image { cpu, placement, bytes, sizes, ram, zp, companion: None, symbols })
    }

    /// Each line's offset in the image, and each symbol's value.
    pub(crate) fn lay_out(
        &self,
        placement: &Placement,
        sizes: Sizes,
    ) -> Result<(Vec<usize>, Vec<Option<i32>>), Error> {
        let (offsets, mut values) = self.addresses(placement, sizes);
        for &id in &self.constants {
            let symbol = &self.symbols[id];
            if let Meaning::Constant(expr) = &symbol.meaning {
                let failed = |problem| self.lines[symbol.line].source.error(problem);
                values[id] = Some(expr.value(&values).map_err(failed)?);
            }
        }
        Ok((offsets, values))
    }

    /// The same without the constants that depend on addresses, which may need an import too.
    pub(crate) fn addresses(
        &self,
        placement: &Placement,
        sizes: Sizes,
    ) -> (Vec<usize>, Vec<Option<i32>>) {
        let mut ends = [0, sizes.code, sizes.code + sizes.tables, sizes.total() - sizes.data];
        let (mut ram, mut zp) = (i32::from(placement.ram), i32::from(placement.zp));
        let mut values = self.values.clone();
        let mut offsets = Vec::with_capacity(self.lines.len());
        for line in &self.lines {
            let end = &mut ends[line.section as usize];
            offsets.push(*end);
            if let Some(label) = line.label {
                values[label] = Some(i32::from(placement.org) + *end as i32);
            }
            *end += line.statement.size();
            if let Statement::Reserve(variable, space, size) = line.statement {
                let next = if space == Space::Ram { &mut ram } else { &mut zp };
                values[variable] = Some(*next);
                *next += size as i32;
            }
        }
        (offsets, values)
    }
}

/// `next` is the address after the statement.
fn encode(
    statement: &Statement,
    values: &[Option<i32>],
    next: i32,
    out: &mut [u8],
) -> Result<(), Problem> {
    let (field, items) = match statement {
        Statement::Instruction(instruction) => return instruction.encode(values, next, out),
        Statement::Literal(bytes) => {
            out.copy_from_slice(bytes);
            return Ok(());
        }
        Statement::Bytes(items) => (Field::Byte, items),
        Statement::Words(items) => (Field::Word, items),
        _ => return Ok(()),
    };
    for (item, out) in items.iter().zip(out.chunks_mut(field.size())) {
        let bits = field.bits(item.value(values)?, next)?;
        out.copy_from_slice(&bits.to_le_bytes()[..field.size()]);
    }
    Ok(())
}
