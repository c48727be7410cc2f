//! The page in a browser.

use tilecram_assets::Size;
use tilecram_testkit::Ran;
use tilecram_testkit::clips::{GREYS, SCREEN, texture};

use crate::browser::{Browser, ENTER, TAB};
use crate::*;

const MARKUP: &str = "<img src=x onerror=alert(1)>\"'&amp;";

#[test]
#[ignore = "needs chromium"]
fn costs_show_on_hover_names_stay_text_and_nothing_is_fetched() {
    let in_xml = MARKUP.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;");
    let scratch = scratch!();
    scratch.write(
        "a.tmx",
        tmx(&(layer(&in_xml, "2,3,3,3/4,4,5,6") + &layer("Roof", "2,2,2,2/3,3,3,3"))),
    );
    let mut command = scratch.command("tilecram");
    command.args("map a.tmx --screen 2x2 --codec raw --target zx --report a.html".split(' '));
    Ran::from(command.args(["--layer", MARKUP, "--layer", "Roof", "-o", MARKUP])).succeeds();

    let mut browser = Browser::open(&scratch.path("a.html"));
    let mut text =
        |place| browser.evaluate(&format!("document.querySelector('{place}').textContent"));
    for place in ["h1", "h2", ".areas figcaption"] {
        assert_eq!(text(place), MARKUP);
    }
    assert!(text(".edit p").as_str().unwrap().contains(MARKUP));
    assert_eq!(browser.evaluate("document.querySelectorAll('[onerror], script').length"), 0);
    assert_eq!(browser.evaluate("[...document.images].every(image => image.naturalWidth)"), true);

    assert_eq!(browser.content(".screen", "before"), "none");
    browser.hover(".screen", (0.75, 0.25));
    assert_eq!(browser.content(".screen i:hover", "after"), r#""x 1, y 0: tile 2, 8.0 bits""#);
    assert_eq!(browser.content(".screen:hover", "before"), r#""screen 0: 4 bytes""#);
    browser.hover(".screen + .screen", (0.25, 0.25));
    assert_eq!(
        browser.content(".screen i:hover", "after"),
        r#""x 2 to 3, y 0: tile 2, 8.0 bits each""#
    );

    let heat = "getComputedStyle(document.querySelector('.heat')).display";
    // Every cell of `raw` costs the same, so the heat map starts switched off.
    assert_eq!(browser.evaluate(heat), "none");
    browser.evaluate("document.querySelector('label').click()");
    assert_eq!(browser.evaluate(heat), "block");

    for kind in ["Log.entryAdded", "Runtime.exceptionThrown", "Runtime.consoleAPICalled"] {
        assert_eq!(browser.events(kind), [] as [&Value; 0]);
    }
    let requests = browser.events("Network.requestWillBeSent");
    let addresses = requests.iter().map(|request| request["request"]["url"].as_str().unwrap());
    let fetched: Vec<_> = addresses.filter(|address| !address.starts_with("data:")).collect();
    assert_eq!(fetched, [format!("file://{}", scratch.path("a.html").display())]);
}

/// A yellow map with a few costly cells, a white sprite and a scene.
fn game() -> Scratch {
    let scratch = scratch!();
    write_png(&scratch, "yellow.png", &Grid::filled(Size::new(64, 8), Rgba::hex(0xFFF05A)));
    let is_inside = |x: usize, y: usize| x.min(y) >= 4 && x.max(y) < 12;
    let ghost = |x, y| if is_inside(x, y) { Rgba::WHITE } else { Rgba::CLEAR };
    write_png(&scratch, "ghost.png", &Grid::from_fn(Size::new(16, 16), ghost));
    write_png(&scratch, "still.png", &Grid::from_fn(SCREEN, |x, y| texture(1, 9, GREYS, (x, y))));
    let row = |y: usize| {
        Vec::from_iter((0..32).map(|x| if (x, y) == (8, 4) { "5" } else { "0" })).join(",") + "\n"
    };
    scratch.write("a.csv", String::from_iter((0..16).map(row)));
    let map = "[map.a]\ninput = 'a.csv'\ntileset = 'yellow.png'\nscreen = '32x8'\ncodec = 'model'";
    let rest = "[sprites.ghost]\ninput = 'ghost.png'\n[scene.still]\ninput = 'still.png'";
    scratch
        .write("tilecram.toml", format!("version = 1\ntarget = 'gbc'\neffort = 1\n{map}\n{rest}"));
    build(&scratch);
    scratch
}

#[test]
#[ignore = "needs chromium"]
fn on_a_phone_the_keyboard_reaches_every_figure() {
    let scratch = game();
    let mut browser = Browser::open(&scratch.path("build/report.html"));
    browser.emulate(360, "light");
    let focus_is_closed = "document.activeElement.matches('details:not([open]) > summary')";
    for _ in 0..40 {
        browser.press(TAB);
        if browser.evaluate(focus_is_closed) == true {
            browser.press(ENTER);
        }
    }
    assert_eq!(browser.evaluate("document.querySelectorAll('details:not([open])').length"), 0);

    // Every number that a mouse would bring up is in the text.
    let unreachable = r"{
        const numbers = text => text.match(/\d[\d,.]*\d|\d/g) ?? [];
        const shown = element => numbers(element.closest('section').innerText);
        [...document.querySelectorAll('[data-tip], [data-screen]')]
            .filter(it => !it.closest('.screen p') || it.closest('.screen') == document.querySelector('.screen'))
            .filter(it => numbers(it.dataset.tip ?? it.dataset.screen).some(one => !shown(it).includes(one)))
            .map(it => it.outerHTML)
    }";
    assert_eq!(browser.evaluate(unreachable), Value::Array(Vec::new()));
    let cut_off = "[...document.querySelectorAll('main *')]
        .filter(it => it.getBoundingClientRect().right > 360 && !it.parentElement.closest('.scroll[tabindex]'))
        .map(it => it.outerHTML.slice(0, 80))";
    assert_eq!(browser.evaluate(cut_off), Value::Array(Vec::new()));
}

#[test]
#[ignore = "needs chromium"]
fn white_sprites_and_heat_over_yellow_art_show_in_both_schemes() {
    let scratch = game();
    let mut browser = Browser::open(&scratch.path("build/report.html"));
    let lightness = |colour: Rgba| colour.rgb().map(i32::from).iter().sum::<i32>() / 3;
    for scheme in ["light", "dark"] {
        browser.emulate(1000, scheme);
        let sprite = browser.photograph(".figures img");
        let (figure, ground) = (sprite[(sprite.width() / 2, sprite.height() / 2)], sprite[(3, 3)]);
        assert!(
            figure == Rgba::WHITE && (80..180).contains(&lightness(ground)),
            "{figure} on {ground}"
        );

        let screen = browser.photograph(".screen");
        let cell = |x: usize, y: usize| {
            screen[((2 * x + 1) * screen.width() / 64, (2 * y + 1) * screen.height() / 16)]
        };
        let (hot, cold) = (cell(8, 4), cell(20, 2));
        let colourfulness = |colour: Rgba| colour.r.abs_diff(colour.b);
        assert!(colourfulness(hot) > 100 && colourfulness(cold) < 20, "{hot} beside {cold}");
    }
}
