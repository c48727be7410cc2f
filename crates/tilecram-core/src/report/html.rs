//! The templates, and how they write numbers.

use std::sync::LazyLock;

use minijinja::{Environment, UndefinedBehavior, Value};

const TEMPLATES: [(&str, &str); 11] = [
    ("head.html", include_str!("templates/head.html")),
    ("failure.html", include_str!("templates/failure.html")),
    ("edits.html", include_str!("templates/edits.html")),
    ("page.html", include_str!("templates/page.html")),
    ("parts.html", include_str!("templates/parts.html")),
    ("banks.html", include_str!("templates/banks.html")),
    ("section.html", include_str!("templates/section.html")),
    ("world.html", include_str!("templates/world.html")),
    ("plot.html", include_str!("templates/plot.html")),
    ("timeline.html", include_str!("templates/timeline.html")),
    ("style.css", include_str!("templates/style.css")),
];

static ENVIRONMENT: LazyLock<Environment> = LazyLock::new(|| {
    let mut environment = Environment::new();
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.set_trim_blocks(true);
    environment.set_lstrip_blocks(true);
    environment.add_filter("grouped", grouped);
    environment.add_function("percent", percent);
    for (name, text) in TEMPLATES {
        environment.add_template(name, text).expect("the templates are valid");
    }
    environment
});

pub fn render(template: &str, values: Value) -> String {
    let rendered = ENVIRONMENT.get_template(template).and_then(|template| template.render(values));
    rendered.expect("the templates use only the values that they are given")
}

/// As in `12,345`.
pub fn grouped(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}

/// A length in CSS.
pub fn percent(part: i64, whole: i64) -> String {
    format!("{:.3}%", 100.0 * part as f64 / whole.max(1) as f64)
}
