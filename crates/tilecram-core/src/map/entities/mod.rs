//! Each screen's entities, as records of bytes. `packing` stores them, and `walker` reads them back.

mod field;
mod packing;
mod placing;
mod walker;

use std::borrow::Cow;
use std::collections::BTreeSet;

use tilecram_assets::level::{Entity, Level};

use self::field::Source;
pub use self::field::{EntityOptions, Field, Limit};
pub use self::walker::{Cost, Walker, prove};
use super::screen::Screen;
use super::tables::{Constant, fit_bytes};
use super::values::{Numbered, Unstorable, Words};
use tilecram_assets::text::listed;

/// Routines count a record's bytes in a register, and each field may take two.
pub const MAX_FIELDS: usize = 64;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(
        "there are no entities on the screens; those that are hidden, or in hidden layers, are skipped"
    )]
    None,
    #[error("no entities are shown in a layer {wanted:?}; there are some in {known}")]
    UnknownLayer { wanted: String, known: String },
    #[error("no entity has the type {wanted:?}; the types are {known}")]
    UnknownType { wanted: String, known: String },
    #[error("no entity has the property {wanted:?}; they have {known}")]
    UnknownProperty { wanted: String, known: String },
    #[error("screen {number} ({screen}) has {found}, and --max-entities allows {most}")]
    OverLimit { number: usize, screen: String, found: String, most: usize },
    #[error("{entity}: {cause}")]
    Value { entity: String, cause: Unstorable },
    #[error(
        "{entity}: {field} is {value}, but its {} bits hold 0 to {mask} in steps of {}",
        mask.count_ones(), 1 << mask.trailing_zeros()
    )]
    DoesNotFit { entity: String, field: String, value: i32, mask: u16 },
    #[error("an entity can have at most {MAX_FIELDS} fields")]
    TooManyFields,
    #[error("the entities take {0} bytes, which is more than memory holds; split the set")]
    TooLarge(usize),
    #[error("the entity routines do not assemble, which is a bug in tilecram: {0}")]
    Assembly(tilecram_asm::Error),
    #[error("the entity routines failed on screen {screen}, which is a bug in tilecram: {fault}")]
    Proof { screen: usize, fault: String },
}

#[derive(Clone, Debug)]
pub struct Entities {
    /// By screen.
    pub lists: Vec<Vec<Record>>,
    /// For each byte of a record, the bits that the user asked to have stored.
    fixed: Vec<Option<u8>>,
    /// A record's first byte is the whole of its type.
    type_leads: bool,
    /// Offsets in a record, and the numbers of types and other words.
    constants: Vec<Constant>,
}

#[derive(Clone, Debug)]
pub struct Record {
    /// Positioned from its screen's corner.
    pub entity: Entity,
    /// As a game gets them: each field as a byte, or as a word with its low byte first.
    pub bytes: Vec<u8>,
}

impl Entities {
    pub fn collect(
        levels: &[Level],
        screens: &[Screen],
        options: &EntityOptions,
        given: &[Numbered],
        warnings: &mut Vec<String>,
    ) -> Result<Self, Error> {
        let fields = options.fields();
        if fields.len() > MAX_FIELDS {
            return Err(Error::TooManyFields);
        }
        let record = |entity| Record { entity, bytes: Vec::new() };
        let lists = placing::place(levels, screens, options, warnings)?;
        let lists = lists.into_iter().map(|list| list.into_iter().map(record).collect()).collect();
        let mut entities =
            Self { lists, fixed: Vec::new(), type_leads: false, constants: Vec::new() };
        fields.iter().try_for_each(|field| entities.add(field, screens, given))?;
        Ok(entities)
    }

    pub fn constants(&self) -> Vec<Constant> {
        let most = self.lists.iter().map(Vec::len).max().unwrap_or(0);
        let size = Constant::new("entity", "SIZE", self.fixed.len() as i32);
        [&[size, Constant::new("most", "ENTITIES", most as i32)], &self.constants[..]].concat()
    }

    pub fn records(&self) -> impl Iterator<Item = &Record> + Clone {
        self.lists.iter().flatten()
    }

    /// Adds a field to the end of every record.
    fn add(&mut self, field: &Field, screens: &[Screen], given: &[Numbered]) -> Result<(), Error> {
        let (numbers, words) = self.numbers(field, screens, given)?;
        let is_byte =
            field.mask.map_or_else(|| fit_bytes(numbers.iter().copied()), |mask| mask <= 0xFF);
        let (offset, length) = (self.fixed.len(), if is_byte { 1 } else { 2 });
        self.type_leads |= offset == 0 && field.source == Source::Type && is_byte;
        self.constants.push(Constant::new("entity", field.offset_name(), offset as i32));
        self.constants.extend(words);
        self.fixed.extend((0..length).map(|byte| field.mask.map(|mask| mask.to_le_bytes()[byte])));
        for (record, number) in self.lists.iter_mut().flatten().zip(numbers) {
            record.bytes.extend(&number.to_le_bytes()[..length]);
        }
        Ok(())
    }

    /// A field's value in each record, and the constants for its words.
    fn numbers(
        &self,
        field: &Field,
        screens: &[Screen],
        given: &[Numbered],
    ) -> Result<(Vec<i32>, Vec<Constant>), Error> {
        let mut values: Vec<_> = self.records().map(|record| field.value(&record.entity)).collect();
        // The editor's own `id` or `name` stands in only where no entity has a property of that name.
        if values.iter().all(Option::is_none) {
            let attributes = self.records().map(|record| record.entity.attributes.get(&field.name));
            values = attributes.map(|value| value.map(Cow::Borrowed)).collect();
        }
        if values.iter().all(Option::is_none) {
            let known: BTreeSet<_> =
                self.records().flat_map(|record| record.entity.properties.keys()).collect();
            return Err(Error::UnknownProperty {
                wanted: field.name.clone(),
                known: listed(known),
            });
        }
        // Every entity has a type. For any other field, 0 stands for none.
        let first = i32::from(field.source != Source::Type);
        let words =
            Words::new(&field.name, values.iter().flatten().map(|value| &**value), given, first);

        let owners = self
            .lists
            .iter()
            .enumerate()
            .flat_map(|(screen, list)| list.iter().map(move |record| (screen, record)));
        let number = |((screen, record), value): ((usize, &Record), Option<_>)| {
            let Entity { kind, x, y, .. } = &record.entity;
            let entity = || format!("{kind:?} at {x},{y} of screen {screen} ({})", screens[screen]);
            let value =
                words.number(value).map_err(|cause| Error::Value { entity: entity(), cause })?;
            match field.mask {
                Some(mask) if !fits(value, mask) => Err(Error::DoesNotFit {
                    entity: entity(),
                    field: field.name.clone(),
                    value,
                    mask,
                }),
                _ => Ok(value),
            }
        };
        let numbers = owners.zip(values.iter().map(Option::as_deref)).map(number);
        Ok((numbers.collect::<Result<_, _>>()?, words.constants().collect()))
    }
}

/// A negative number fits a field that reaches the sign bit of its byte or word.
fn fits(value: i32, mask: u16) -> bool {
    let stored = match i8::try_from(value) {
        Ok(small) if mask <= 0xFF => small.cast_unsigned().into(),
        _ => value as u16,
    };
    stored & !mask == 0
}
