//! Makes assembly text from templates and from bytes.

use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use minijinja::syntax::SyntaxConfig;
use minijinja::{Environment, UndefinedBehavior, Value, context};
use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::{Cpu, Error, isa};

const NAME: &str = "template";
const BYTES_PER_LINE: usize = 16;

/// Fills in a minijinja template whose statements are lines that start with `#`, such as `#if wide`.
/// An undefined parameter is an error.
pub fn render(template: &'static str, parameters: impl Serialize) -> Result<String, Error> {
    compiled(template)
        .and_then(|environment| environment.get_template(NAME)?.render(parameters))
        .map_err(|error| {
            let line = error.line().and_then(|line| template.lines().nth(line.checked_sub(1)?));
            Error::Template(format!("{error}: `{}`", line.unwrap_or_default().trim()))
        })
}

impl Cpu {
    /// As [`render`], with `cpu` as one more parameter. The template may be one that the Z80 and the SM83 share, as
    /// `isa/idioms.rs` describes.
    pub fn render(
        self,
        template: &'static str,
        parameters: impl Serialize,
    ) -> Result<String, Error> {
        let parameters = context! { cpu => self, ..Value::from_serialize(parameters) };
        Ok(isa::lower(self, &render(template, parameters)?))
    }
}

fn compiled(template: &'static str) -> Result<Arc<Environment<'static>>, minijinja::Error> {
    type Cache = FxHashMap<&'static str, Arc<Environment<'static>>>;
    static CACHE: LazyLock<Mutex<Cache>> = LazyLock::new(Mutex::default);

    let mut cache = CACHE.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(environment) = cache.get(template) {
        return Ok(environment.clone());
    }
    let mut environment = Environment::new();
    environment.set_syntax(SyntaxConfig::builder().line_statement_prefix("#").build()?);
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.set_keep_trailing_newline(true);
    environment.add_template(NAME, template)?;
    Ok(cache.entry(template).or_insert(Arc::new(environment)).clone())
}

/// `.byte` lines, each ending in a line feed.
pub fn byte_lines(bytes: &[u8]) -> String {
    let digit = |nibble: u8| char::from(b"0123456789ABCDEF"[usize::from(nibble)]);
    let mut text = String::with_capacity(5 * bytes.len() + 16);
    for line in bytes.chunks(BYTES_PER_LINE) {
        text.push_str("    .byte ");
        for byte in line {
            text.extend(['$', digit(byte >> 4), digit(byte & 15), ',']);
        }
        text.pop();
        text.push('\n');
    }
    text
}
