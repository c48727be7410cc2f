//! The fields of an entity that a user asks for, and the options that choose entities.

use std::borrow::Cow;
use std::str::FromStr;

use tilecram_assets::level::{Entity, Value};

use tilecram_assets::text::{ValueError, number};

/// Which entities are stored, and what of each. Each field is the flag of the same name, and any asks for entities.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct EntityOptions {
    pub entities: bool,
    pub entity_field: Vec<Field>,
    pub entity_layer: Vec<String>,
    pub max_entities: Vec<Limit>,
}

impl EntityOptions {
    pub(crate) fn wanted(&self) -> bool {
        let lists = [self.entity_field.len(), self.entity_layer.len(), self.max_entities.len()];
        self.entities || lists != [0; 3]
    }

    /// The type and position come first, unless the user placed them.
    pub(crate) fn fields(&self) -> Vec<Field> {
        let is_left_out =
            |field: &Field| self.entity_field.iter().all(|own| own.source != field.source);
        let always = ["type", "x", "y"].into_iter().map(Field::named).filter(is_left_out);
        always.chain(self.entity_field.iter().cloned()).collect()
    }
}

/// What is stored of each entity. It parses from `NAME[:BITS[/STEP]]`.
#[derive(Clone, Debug)]
pub struct Field {
    pub(crate) name: String,
    pub(crate) source: Source,
    /// The bits of its value that are stored, if the user fixed them.
    pub(crate) mask: Option<u16>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    Type,
    X,
    Y,
    Width,
    Height,
    Property(String),
}

impl Field {
    fn named(name: &str) -> Self {
        let source = match name {
            "type" => Source::Type,
            "x" => Source::X,
            "y" => Source::Y,
            "width" => Source::Width,
            "height" => Source::Height,
            _ => Source::Property(name.strip_prefix("property.").unwrap_or(name).into()),
        };
        Self { name: name.into(), source, mask: None }
    }

    /// `ENTITY_SIZE` is the size of a record, so a property of that name goes by its longer one.
    pub(crate) fn offset_name(&self) -> &str {
        if self.name.eq_ignore_ascii_case("size") { "property.size" } else { &self.name }
    }

    pub(crate) fn value<'a>(&self, entity: &'a Entity) -> Option<Cow<'a, Value>> {
        let pixels = |pixels: i64| Some(Cow::Owned(Value::Number(pixels as f64)));
        match &self.source {
            Source::Type => Some(match entity.attributes.get("type") {
                Some(number) => Cow::Borrowed(number),
                None => Cow::Owned(Value::Text(entity.kind.clone())),
            }),
            Source::X => pixels(entity.x),
            Source::Y => pixels(entity.y),
            Source::Width => pixels(entity.width),
            Source::Height => pixels(entity.height),
            Source::Property(name) => entity.properties.get(name).map(Cow::Borrowed),
        }
    }
}

impl FromStr for Field {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, &'static str> {
        let Some((name, size)) = text.trim().rsplit_once(':') else {
            return Ok(Self::named(text.trim()));
        };
        let (bits, step) = size.split_once('/').unwrap_or((size, "1"));
        let bits = number(bits).ok().filter(|bits: &u8| (1..=16).contains(bits));
        let step = number(step).ok().filter(|step: &u16| step.is_power_of_two());
        let ones = (1_u32 << bits.ok_or("BITS runs from 1 to 16")?) - 1;
        let mask = ones * u32::from(step.ok_or("STEP is a power of two, such as 8 or 16")?);
        let mask = mask.try_into().map_err(|_| "that many steps pass 65535")?;
        Ok(Self { mask: Some(mask), ..Self::named(name) })
    }
}

/// The most entities on a screen, in all or of one type. It parses from `[TYPE=]N`.
#[derive(Clone, Debug)]
pub struct Limit {
    pub(crate) kind: Option<String>,
    pub(crate) most: usize,
}

impl FromStr for Limit {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let (kind, most) =
            text.rsplit_once('=').map_or((None, text), |(kind, most)| (Some(kind), most));
        Ok(Self { kind: kind.map(|kind| kind.trim().into()), most: number(most)? })
    }
}
