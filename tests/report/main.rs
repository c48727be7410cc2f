//! The report, as a user reads it and acts on it.

mod browser;
mod chart;
mod edits;
mod failures;
mod looks;
mod maps;
mod pictures;
mod room;
mod scenes;

use base64::Engine;
use serde_json::Value;
use tilecram_assets::Grid;
use tilecram_assets::picture::{Picture, Rgba};
use tilecram_testkit::{Scratch, repository, scratch};

fn sample() -> Scratch {
    let scratch = scratch!();
    scratch.copy(repository("examples/sample"), ".");
    scratch
}

/// A Tiled map with 16-pixel tiles.
fn tmx(body: &str) -> String {
    format!(
        r#"<map tilewidth="16" tileheight="16"><tileset firstgid="1" name="first"/>{body}</map>"#
    )
}

/// `rows` holds global ids, with a slash between rows.
fn layer(name: &str, rows: &str) -> String {
    let (height, cells) = (rows.split('/').count(), rows.replace('/', ","));
    let width = cells.split(',').count() / height;
    format!(
        r#"<layer name="{name}" width="{width}" height="{height}"><data encoding="csv">{cells}</data></layer>"#
    )
}

fn write_png(scratch: &Scratch, name: &str, pixels: &Grid<Rgba>) {
    scratch.write(name, Picture::Direct(pixels.clone()).to_png());
}

/// Runs a single command, and gives its summary and its page.
#[track_caller]
fn report(scratch: &Scratch, command: &str) -> (Value, String) {
    let json = scratch.run(&format!("tilecram {command} -o out --report a.html --json")).json();
    (json, scratch.text("a.html"))
}

#[track_caller]
fn build(scratch: &Scratch) -> (Value, String) {
    (scratch.run("tilecram build --json").json(), scratch.text("build/report.html"))
}

#[track_caller]
fn number(value: &Value) -> i64 {
    value.as_i64().unwrap_or_else(|| panic!("{value} is no number"))
}

#[track_caller]
fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    let rest = text.split_once(start).unwrap_or_else(|| panic!("there is no {start:?}")).1;
    rest.split_once(end).unwrap_or_else(|| panic!("there is no {end:?}")).0
}

/// A number as the page writes it.
#[track_caller]
fn figure(text: &str) -> i64 {
    text.replace(',', "").parse().unwrap_or_else(|_| panic!("{text:?} is no number"))
}

/// The text in each cell of each row of some tables, without their headings.
fn rows(html: &str) -> Vec<Vec<String>> {
    let text = |cell: &str| {
        let parts = cell.split('<').map(|part| part.split_once('>').map_or(part, |it| it.1));
        String::from_iter(parts).trim().to_owned()
    };
    let cells = |row: &str| Vec::from_iter(row.split("<td>").skip(1).map(text));
    let rows = html.split("<tr").skip(1).map(|row| cells(row.split("</tr>").next().unwrap()));
    rows.filter(|row| !row.is_empty()).collect()
}

fn decode_png(base64: &str) -> Grid<Rgba> {
    let png = base64::engine::general_purpose::STANDARD.decode(base64).unwrap();
    Picture::decode(&png).unwrap().into_rgba()
}

/// The picture of the figure whose caption has these words.
#[track_caller]
fn picture(page: &str, caption: &str) -> Grid<Rgba> {
    let mut figures = page.split("<figure>").skip(1);
    let figure = figures.find(|it| between(it, "<figcaption>", "</figcaption>").contains(caption));
    decode_png(between(figure.unwrap_or_else(|| panic!("no {caption:?}")), "base64,", "\""))
}
