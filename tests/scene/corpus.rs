//! Footage of real games.

use tilecram_assets::picture::Clip;
use tilecram_testkit::{Disk, corpus, scratch};

use crate::{figure, must_play};

fn plays(clip: &str, target: &str, most_bytes: u64) {
    let (scratch, path) = (scratch!(), corpus(&format!("footage/{clip}.png")));
    scratch.copy(&path, "clip");
    let clip = Clip::open(&Disk, &path).unwrap();
    let frames =
        Vec::from_iter(clip.frames().unwrap().map(|frame| frame.unwrap().picture.into_rgba()));
    let summary = must_play(&scratch, target, "--effort 1", &frames);
    assert!(figure(&summary, "/bytes/total") <= most_bytes, "{summary}");
}

#[test]
#[ignore = "needs the corpus and Gambatte"]
fn an_intro_on_gb() {
    plays("tobu-intro", "gb", 5000);
}

#[test]
#[ignore = "needs the corpus and Gambatte"]
fn a_city_with_menus_on_gbc() {
    plays("ucity-play", "gbc", 11_000);
}
