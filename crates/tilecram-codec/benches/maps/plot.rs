//! Size against speed as SVG: a small dot for each set, and a large one for their geometric mean.

use std::fmt::{Error, Write};

use crate::geometric_mean;

const OURS: [&str; 4] = ["#0b5cad", "#1b8fc9", "#15a08a", "#5aa62e"];
const PEERS: [&str; 2] = ["#c2410c", "#9333ea"];

pub struct Series {
    pub name: String,
    /// T-states a cell, and size as a share of ZX0's.
    pub points: Vec<(f64, f64)>,
}

impl Series {
    fn centre(&self) -> (f64, f64) {
        let mean = |side: fn(&(f64, f64)) -> f64| geometric_mean(self.points.iter().map(side));
        place((mean(|point| point.0), mean(|point| point.1)))
    }
}

fn place((cycles, size): (f64, f64)) -> (f64, f64) {
    (60.0 + 280.0 * (cycles / 25.0).log10(), 370.0 - 400.0 * (size - 0.25))
}

pub fn draw(ours: &[Series], peers: &[Series]) -> Result<String, Error> {
    let mut svg = String::from(concat!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 740 420" font-family="sans-serif" font-size="13" fill="#444">"##,
        "\n<rect width=\"740\" height=\"420\" fill=\"white\"/>\n",
        "<text x=\"14\" y=\"20\">Size with the decoder, as a share of ZX0's</text>\n",
        "<text x=\"390\" y=\"408\" text-anchor=\"middle\">Z80 T-states a cell</text>\n",
    ));
    for cycles in [30, 100, 300, 1000, 3000] {
        let (x, _) = place((cycles.into(), 0.0));
        writeln!(
            svg,
            r##"<path d="M{x:.0} 34V370" stroke="#e5e5e5"/><text x="{x:.0}" y="388" text-anchor="middle">{cycles}</text>"##
        )?;
    }
    for size in [0.4, 0.6, 0.8, 1.0] {
        let (_, y) = place((25.0, size));
        writeln!(
            svg,
            r##"<path d="M60 {y:.0}H726" stroke="#e5e5e5"/><text x="52" y="{y:.0}" dy="4" text-anchor="end">{size:.1}</text>"##
        )?;
    }
    let line: Vec<_> =
        ours.iter().map(Series::centre).map(|(x, y)| format!("{x:.0},{y:.0}")).collect();
    writeln!(
        svg,
        r#"<polyline points="{}" fill="none" stroke="{}" stroke-width="2"/>"#,
        line.join(" "),
        OURS[0]
    )?;
    let all = || ours.iter().zip(OURS).chain(peers.iter().zip(PEERS));
    for (series, colour) in all() {
        for (x, y) in series.points.iter().copied().map(place) {
            writeln!(
                svg,
                r#"<circle cx="{x:.0}" cy="{y:.0}" r="3" fill="{colour}" opacity="0.35"/>"#
            )?;
        }
    }
    for (series, colour) in all() {
        let ((x, y), name) = (series.centre(), &series.name);
        writeln!(
            svg,
            r#"<g fill="{colour}" font-weight="bold"><circle cx="{x:.0}" cy="{y:.0}" r="7"/><text x="{x:.0}" y="{y:.0}" dx="9" dy="-9">{name}</text></g>"#
        )?;
    }
    Ok(svg + "</svg>\n")
}
