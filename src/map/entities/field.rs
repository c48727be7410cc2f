//! The fields of an entity that a user asks for, and the flags that choose entities.

use std::borrow::Cow;

use tilecram_assets::level::{Entity, Value};

use crate::flags;

#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Entities")]
pub struct EntityFlags {
    /// Also write each screen's objects or entities (type, x and y), and a routine to walk them
    #[arg(long)]
    pub entities: bool,

    /// Store a property, or width or height. BITS fixes a field's size, and STEP its unit: x:4/16
    #[arg(long, value_name = "NAME[:BITS[/STEP]]", value_delimiter = ',', value_parser = Field::parse)]
    pub entity_field: Vec<Field>,

    /// Take entities from this layer only; may be repeated [default: all that are not hidden]
    #[arg(long, value_name = "NAME")]
    pub entity_layer: Vec<String>,

    /// Refuse a screen with more entities than this, in all or of one type; may be repeated
    #[arg(long, value_name = "[TYPE=]N", value_delimiter = ',', value_parser = Limit::parse)]
    pub max_entities: Vec<Limit>,
}

impl EntityFlags {
    /// Any of the flags asks for entities.
    pub fn wanted(&self) -> bool {
        let lists = [self.entity_field.len(), self.entity_layer.len(), self.max_entities.len()];
        self.entities || lists != [0; 3]
    }

    /// The type and position come first, unless the user placed them.
    pub fn fields(&self) -> Vec<Field> {
        let is_left_out =
            |field: &Field| self.entity_field.iter().all(|own| own.source != field.source);
        let always = ["type", "x", "y"].into_iter().map(Field::named).filter(is_left_out);
        always.chain(self.entity_field.iter().cloned()).collect()
    }
}

#[derive(Clone, Debug)]
pub struct Field {
    pub name: String,
    pub source: Source,
    /// The bits of its value that are stored, if the user fixed them.
    pub mask: Option<u16>,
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

    fn parse(text: &str) -> Result<Self, &'static str> {
        let Some((name, size)) = text.trim().rsplit_once(':') else {
            return Ok(Self::named(text.trim()));
        };
        let (bits, step) = size.split_once('/').unwrap_or((size, "1"));
        let bits = flags::number(bits).ok().filter(|bits: &u8| (1..=16).contains(bits));
        let step = flags::number(step).ok().filter(|step: &u16| step.is_power_of_two());
        let ones = (1_u32 << bits.ok_or("BITS runs from 1 to 16")?) - 1;
        let mask = ones * u32::from(step.ok_or("STEP is a power of two, such as 8 or 16")?);
        let mask = mask.try_into().map_err(|_| "that many steps pass 65535")?;
        Ok(Self { mask: Some(mask), ..Self::named(name) })
    }

    /// `ENTITY_SIZE` is the size of a record, so a property of that name goes by its longer one.
    pub fn offset_name(&self) -> &str {
        if self.name.eq_ignore_ascii_case("size") { "property.size" } else { &self.name }
    }

    pub fn value<'a>(&self, entity: &'a Entity) -> Option<Cow<'a, Value>> {
        let number = |pixels: i64| Some(Cow::Owned(Value::Number(pixels as f64)));
        match &self.source {
            Source::Type => Some(Cow::Owned(Value::Text(entity.kind.clone()))),
            Source::X => number(entity.x),
            Source::Y => number(entity.y),
            Source::Width => number(entity.width),
            Source::Height => number(entity.height),
            Source::Property(name) => entity.properties.get(name).map(Cow::Borrowed),
        }
    }
}

/// `--max-entities`.
#[derive(Clone, Debug)]
pub struct Limit {
    pub kind: Option<String>,
    pub most: usize,
}

impl Limit {
    fn parse(text: &str) -> Result<Self, flags::ValueError> {
        let (kind, most) =
            text.rsplit_once('=').map_or((None, text), |(kind, most)| (Some(kind), most));
        Ok(Self { kind: kind.map(|kind| kind.trim().into()), most: flags::number(most)? })
    }
}
