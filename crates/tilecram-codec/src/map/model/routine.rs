//! Writes the decoder with only the features that a model uses, and its rules with a comment each.

use serde::Serialize;
use tilecram_asm::{Error, byte_lines, render};

use super::Model;
use super::predictor::Special;
use super::rule::{Operand, Rule};
use crate::map::portable::{Stage, numbers};
use crate::map::stage::Spec;
use crate::{Access, Routine, templates};

/// The parameters of the templates in this folder.
#[derive(Serialize)]
struct Parameters<'a> {
    access: Access,
    width: usize,
    cells: usize,
    /// Unless one byte can count the cells.
    counters: Option<Counters>,
    specials: &'a [Special],
    /// The specials' descriptions, and their tables as lines of source.
    names: Vec<String>,
    tables: Vec<String>,
    counts_rows: bool,
    holds: bool,
    orders: bool,
    spare: u8,
    seed: u8,
    rules: Vec<Listed>,
}

/// Two bytes that count down to the end of the screen.
#[derive(Serialize)]
struct Counters {
    column: u8,
    row: u8,
    /// What `column` starts again from. At 0 it just wraps, and the two are not the true column and row.
    reload: u8,
}

#[derive(Serialize)]
struct Listed {
    operand: String,
    operation: String,
    comment: String,
}

pub fn routine(model: &Model, spec: Spec) -> Result<Routine, Error> {
    let parameters = parameters(model, spec);
    let text = templates!().render_after(include_str!("about.asm"), spec.cpu, &parameters)?;
    Ok(Routine { name: "model".into(), text, takes_length: spec.access == Access::Rows })
}

pub fn in_c(model: &Model, spec: Spec) -> Result<Stage, Error> {
    let tables = model.specials.iter().filter_map(|special| match special {
        Special::Usual { table, .. } => Some(table),
        _ => None,
    });
    let parameters =
        Parameters { tables: tables.clone().map(numbers).collect(), ..parameters(model, spec) };
    Ok(Stage {
        text: render(include_str!("decoder.c"), parameters)?,
        table_bytes: 2 * model.rules.len() + tables.map(Vec::len).sum::<usize>(),
        code_bytes: 450 + 30 * model.specials.len(),
    })
}

fn parameters(model: &Model, spec: Spec) -> Parameters<'_> {
    let (specials, size) = (model.specials.as_slice(), spec.size);
    let counters = if specials.iter().any(|special| special.needs_columns(size)) {
        Some(Counters {
            column: size.width as u8,
            row: size.height as u8,
            reload: size.width as u8,
        })
    } else {
        let (column, row) = (size.area() as u8, size.area().div_ceil(256) as u8);
        (size.area() > 256).then_some(Counters { column, row, reload: 0 })
    };
    let table = |special: &Special| match special {
        Special::Usual { table, .. } => byte_lines(table),
        _ => String::new(),
    };
    Parameters {
        access: spec.access,
        width: size.width,
        cells: size.area(),
        counters,
        specials,
        names: specials.iter().map(Special::to_string).collect(),
        tables: specials.iter().map(table).collect(),
        counts_rows: specials.iter().any(|special| matches!(special, Special::Row { .. })),
        holds: model.decoded_rules().any(|rule| matches!(rule, Rule::Hold(_))),
        orders: model.decoded_rules().any(|rule| matches!(rule, Rule::AtLeast { .. })),
        spare: model.spare,
        seed: model.plain.seed(),
        rules: listing(model),
    }
}

/// The rules, with comments indented under the tests that guard them.
fn listing(model: &Model) -> Vec<Listed> {
    let name = |operand| match operand {
        Operand::Constant(value) => value.to_string(),
        Operand::Back(distance) => format!("{distance} back"),
        Operand::Special(number) => model.specials[number].to_string(),
    };
    let mut block_ends = Vec::new();
    let list = |(at, (rule, [operand, operation])): (usize, (Rule, &[u8; 2]))| {
        block_ends.retain(|&end| end >= at);
        let indent = "  ".repeat(block_ends.len());
        if let Rule::Equal { skip, .. } | Rule::AtLeast { skip, .. } = rule {
            block_ends.push(at + skip);
        }
        let meaning = match rule {
            Rule::Equal { to, .. } => format!("if it is {}", name(to)),
            Rule::AtLeast { least, .. } => format!("if it is at least {least}"),
            Rule::Hold(operand) => format!("hold {}", name(operand)),
            Rule::Guess { odds: 0, .. } => "read plain bits".into(),
            Rule::Guess { tile, .. } => format!("guess {}", name(tile)),
        };
        let [operand, operation] = [operand, operation].map(|byte| format!("${byte:02X}"));
        Listed { operand, operation, comment: indent + &meaning }
    };
    model.decoded_rules().zip(&model.rules).enumerate().map(list).collect()
}
