//! The HTML report.

use tilecram_testkit::Ran;

use crate::browser::Browser;
use crate::*;

const MARKUP: &str = "<img src=x onerror=alert(1)>\"'&amp;";

fn report(scratch: &Scratch, arguments: &str) -> String {
    scratch
        .run(&format!("tilecram map {arguments} --target zx -o rooms --report a.html"))
        .succeeds();
    scratch.text("a.html")
}

#[test]
fn the_page_gives_the_dearest_screens_the_rare_tiles_and_the_room_left() {
    let (twin, busy) = ("1,2,".repeat(6) + "1,1,1,1,", "2,3,".repeat(7) + "2,7,");
    let scratch = scratch_with(&[("a.csv", &[&*twin, &busy, &twin, &"3,".repeat(16)].concat())]);
    let page = report(&scratch, "a.csv --screen 16x1 --codec rle-pairs");
    let dearest = page.split_once("The dearest screens").unwrap().1;
    let place = |screen| dearest.find(&format!("<figcaption>screen {screen}:")).unwrap();
    assert!([1, 0, 3, 2].map(place).is_sorted());
    assert!(page.contains("screen 2: repeats another"));
    assert!(page.contains("<b>tile 7</b><br>screen 1, cell 15,0"));
    assert_eq!(page.matches("<b>tile ").count(), 1);

    let json = Game::build(&scratch, Cpu::Z80, "a.csv --screen 16x1 --codec rle-pairs").json;
    let [total, index, data] = ["total", "index", "data"].map(|part| number(&json["bytes"][part]));
    let more = (0x4000 - total) * 4 / (index + data);
    assert!(page.replace(',', "").contains(&format!("about <b>{more}</b> more screens")));
}

#[test]
fn a_long_strip_of_screens_is_folded() {
    let scratch = scratch_with(&[("a.csv", &"1,".repeat(32))]);
    assert!(report(&scratch, "a.csv --screen 1x1 --codec raw").contains("aspect-ratio:64/35"));
}

#[test]
fn the_page_is_the_same_on_one_thread() {
    let scratch = samples();
    let arguments = "sample/world.tmx --screen 16x12 --codec bits";
    let page = report(&scratch, arguments);
    let mut command = scratch.command("tilecram");
    let line = format!("map {arguments} --target zx -o rooms --report b.html");
    Ran::from(command.args(line.split(' ')).env("RAYON_NUM_THREADS", "1")).succeeds();
    assert!(page == scratch.text("b.html"));
}

#[test]
#[ignore = "needs chromium"]
fn in_a_browser_costs_show_on_hover_names_stay_text_and_nothing_is_fetched() {
    let in_xml = MARKUP.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;");
    let map = tmx(&(layer(&in_xml, "2,3,3,3/4,4,5,6") + &layer("Roof", "2,2,2,2/3,3,3,3")));
    let scratch = scratch_with(&[("a.tmx", &map)]);
    let mut command = scratch.command("tilecram");
    command.args("map a.tmx --screen 2x2 --codec raw --target zx --report a.html".split(' '));
    Ran::from(command.args(["--layer", MARKUP, "--layer", "Roof", "-o", MARKUP])).succeeds();

    let mut browser = Browser::open(&scratch.path("a.html"));
    for place in ["h1", "h2", ".areas figcaption"] {
        assert_eq!(
            browser.evaluate(&format!("document.querySelector('{place}').textContent")),
            MARKUP
        );
    }
    assert_eq!(browser.evaluate("document.querySelectorAll('[onerror], script').length"), 0);
    assert_eq!(browser.evaluate("[...document.images].every(image => image.naturalWidth)"), true);

    assert_eq!(browser.content(".screen", "before"), "none");
    browser.hover(".screen", (0.75, 0.25));
    assert_eq!(browser.content(".screen i:hover", "after"), r#""tile 2: 8.0 bits""#);
    assert_eq!(browser.content(".screen:hover", "before"), r#""screen 0: 4 bytes""#);
    browser.hover(".screen + .screen", (0.25, 0.25));
    assert_eq!(browser.content(".screen i:hover", "after"), r#""tile 2: 8.0 bits each""#);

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

#[test]
fn a_missing_tileset_picture_is_only_a_warning() {
    let scratch = scratch_with(&[("a.csv", "1,2")]);
    let game = Game::plain(&scratch, "a.csv --tileset lost.png --report a.html");
    assert!(game.warnings.starts_with("warning: \"lost\" cannot be drawn: "), "{}", game.warnings);
    assert!(scratch.text("a.html").contains("2 tiles in use"));
}
