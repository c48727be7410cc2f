//! Palette files: GIMP, JASC, a list of hexadecimal colours, or a picture.

use std::path::Path;

use rustc_hash::FxHashSet;

use super::{Error, Picture, Problem, Rgba, read_file};
use crate::FileSource;

/// The most colours in a palette file.
const MAX_COLOURS: usize = 1024;

/// The colours of a palette file, in its order.
///
/// An indexed picture gives its own palette. Any other gives its pixels in rows if there are at most 256, so that
/// a colour can stand in several places, and otherwise each colour once, as first seen.
pub fn read_palette(files: &dyn FileSource, path: &Path) -> Result<Vec<Rgba>, Error> {
    read_file(files, path).and_then(|bytes| decode(&bytes)).map_err(|problem| problem.at(path))
}

fn decode(bytes: &[u8]) -> Result<Vec<Rgba>, Problem> {
    let colours = if Picture::recognises(bytes) {
        of_picture(Picture::decode(bytes)?)
    } else {
        of_text(&encoding_rs::UTF_8.decode(bytes).0)?
    };
    match colours.len() {
        1..=MAX_COLOURS => Ok(colours),
        found => Err(Problem::PaletteSize { found, most: MAX_COLOURS }),
    }
}

fn of_picture(picture: Picture) -> Vec<Rgba> {
    match picture {
        Picture::Indexed { palette, .. } => palette,
        Picture::Direct(pixels) if pixels.size().area() <= 256 => pixels.into_cells(),
        Picture::Direct(pixels) => {
            let mut seen = FxHashSet::default();
            pixels.cells().iter().copied().filter(|&colour| seen.insert(colour)).collect()
        }
    }
}

#[derive(Clone, Copy)]
struct Line<'a> {
    number: usize,
    text: &'a str,
}

impl Line<'_> {
    fn expected(self, expected: &'static str) -> Problem {
        let found = self.text.chars().take(40).collect();
        Problem::PaletteLine { line: self.number, expected, found }
    }

    /// Red, green and blue in decimal, then perhaps alpha or a name.
    fn decimal(self) -> Result<Rgba, Problem> {
        let mut numbers = self.text.split_whitespace().map(str::parse);
        match [numbers.next(), numbers.next(), numbers.next()] {
            [Some(Ok(r)), Some(Ok(g)), Some(Ok(b))] => Ok(Rgba::opaque(r, g, b)),
            _ => Err(self.expected("red, green and blue from 0 to 255, with spaces between")),
        }
    }

    fn hexadecimal(self) -> impl Iterator<Item = Result<Rgba, Problem>> {
        let words = self.text.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty());
        words.map(move |word| {
            Rgba::from_hex(word).ok_or_else(|| self.expected("a colour such as 1A1C2C"))
        })
    }
}

fn of_text(text: &str) -> Result<Vec<Rgba>, Problem> {
    if text.contains('\0') {
        return Err(Problem::NotAPalette);
    }
    let separator = if text.contains('\n') { '\n' } else { '\r' };
    let mut lines = (1..)
        .zip(text.split(separator))
        .map(|(number, text)| Line { number, text: text.trim() })
        .filter(|line| !line.text.is_empty())
        .peekable();
    if lines.next_if(|line| line.text.eq_ignore_ascii_case("GIMP Palette")).is_some() {
        // The rest are comments, and headers such as `Name:` and `Columns:`.
        let is_colour =
            |line: &Line| line.text.starts_with(|c: char| c != '#' && !c.is_alphabetic());
        lines.filter(is_colour).map(Line::decimal).collect()
    } else if lines.next_if(|line| line.text.eq_ignore_ascii_case("JASC-PAL")).is_some() {
        // The first line is a version.
        let count = lines.nth(1).ok_or(Problem::NotAPalette)?;
        let stated = count.text.parse().map_err(|_| count.expected("the number of colours"))?;
        let colours = lines.map(Line::decimal).collect::<Result<Vec<_>, _>>()?;
        match colours.len() {
            found if found == stated => Ok(colours),
            found => Err(Problem::PaletteCount { stated, found }),
        }
    } else {
        let is_comment =
            |line: &Line| [";", "//", "# "].iter().any(|mark| line.text.starts_with(mark));
        lines.filter(|line| !is_comment(line)).flat_map(Line::hexadecimal).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_text_format_gives_the_same_colours() {
        let utf16: Vec<u8> =
            "\u{FEFF}1a1c2c\r\nff0080\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
        for file in [
            &b"GIMP Palette\nName: Two\nColumns: 4\n#\n 26  28  44\tNight\n255 0 128\n"[..],
            b"JASC-PAL\r\n0100\r\n2\r\n26 28 44\r\n255 0 128 255\r\n\r\n",
            b"\xEF\xBB\xBF; two\n1a1c2c\n\n#FF0080",
            b"#1a1c2c, #ff0080\r",
            &utf16,
        ] {
            assert_eq!(decode(file).unwrap(), [Rgba::hex(0x1A1C2C), Rgba::hex(0xFF0080)]);
        }
    }

    #[test]
    fn a_bad_palette_names_the_cause() {
        let error = |text: &str| decode(text.as_bytes()).unwrap_err().to_string();
        assert!(error("GIMP Palette\n\n1 2 300").starts_with("line 3: expected red, green"));
        assert!(error("JASC-PAL\n0100\n2\n1 2 3").contains("has 2 colours, but 1 follow"));
        assert!(error("\0\x7F").contains("not a picture"));
        assert!(error("").contains("this has 0"));
    }
}
