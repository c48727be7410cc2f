//! A scene. Its plan is the first of its own banks, if it has any.

use anyhow::ensure;
use tilecram_asm::Image;
use tilecram_scene::BANK_BYTES;

use super::{Compiled, Parts, Request};
use crate::build::cache::hash;
use crate::build::encoding::{Encoding, Figures};
use crate::demo::Demo;
use crate::report;
use crate::scene::{self, Args, Film};
use crate::target::Target;

struct Part {
    target: Target,
    compiled: scene::Compiled,
    encoding: [Encoding; 1],
}

pub fn compile<'a>(args: &'a Args, request: &Request) -> anyhow::Result<Parts<'a>> {
    args.options()?;
    let saved = request.saved.first().and_then(|saved| saved.plan.parse().ok());
    let args = Args { bank: args.bank.or(saved), ..args.clone() };
    let film = Film::read(&args, &|_, _| {})?;
    (request.read)(&film.files);
    let compiled = scene::Compiled::new(&args, film, &|_, _| {})?;
    let scene = &compiled.scene;
    ensure!(
        scene.banks.is_empty() || request.manifest.banks.size == BANK_BYTES,
        "a scene's banks hold {BANK_BYTES} bytes, so `size` under [banks] must say the same"
    );
    let (bytes, player) = (compiled.report("")?.bytes, compiled.player()?);
    let cycles = scene.cycles.iter().copied().max().unwrap_or(0).into();
    let encoding = Encoding {
        plan: scene.banks.first().map(|bank| bank.number.to_string()).unwrap_or_default(),
        figures: Figures {
            pipeline: "scene".into(),
            bytes,
            ram: player.ram() + player.zp(),
            cycles,
        },
        rest: scene.source.clone(),
        functions: compiled.functions(),
        banks: scene.banks.clone(),
        ..Encoding::default()
    };
    let (identity, warnings) = (hash(&scene.demo), compiled.warnings.clone());
    let part = Part { target: args.target, compiled, encoding: [encoding] };
    Ok(Parts { parts: vec![Box::new(part)], identity, warnings })
}

impl Compiled for Part {
    fn encodings(&self) -> &[Encoding] {
        &self.encoding
    }

    /// It shares nothing, so its command's proof stands.
    fn prove(&self, _: usize, _: &Image) -> anyhow::Result<u64> {
        Ok(self.encoding[0].figures.cycles)
    }

    fn report(&self, _: usize, name: &str) -> anyhow::Result<report::Asset> {
        self.compiled.report(name)
    }

    fn demo(&self, _: usize) -> anyhow::Result<Demo> {
        Ok(self.compiled.demo(self.target))
    }
}
