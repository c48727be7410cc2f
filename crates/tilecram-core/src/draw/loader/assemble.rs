//! Writes a plan's routine.

use serde::Serialize;
use tilecram_asm::{Module, Section};
use tilecram_codec::decoder::arguments;
use tilecram_codec::{Decoder, templates};
use tilecram_target::video::background::{GAME_BOY_SPRITE_COLOURS, SECOND_BANK};
use tilecram_target::{Chip, Port};

use super::method::Stage;
use super::plan::Plan;
use crate::draw::{Error, Position};

#[derive(Serialize)]
struct Parameters<'a> {
    chip: Chip,
    port: Option<Port>,
    colours: &'a [(usize, Vec<u8>)],
    /// The offset from which a Game Boy's are those of sprites.
    sprite_colours: usize,
    calls: Vec<Call<'a>>,
    /// The high byte of a Spectrum's screen whose lines must be moved to their places.
    in_tiles: Option<usize>,
    /// The last call is to what comes next.
    runs_on: bool,
}

#[derive(Serialize)]
struct Call<'a> {
    label: &'a str,
    destination: String,
    bank: usize,
}

pub fn decoder(plan: &Plan, position: &Position) -> Result<Decoder, Error> {
    let (cpu, background) = (position.cpu, &position.background);
    let stages = Vec::from_iter(plan.methods.iter().flat_map(|method| &method.stages));
    let calls = calls(plan);
    let is_last = |stage: &Stage| calls.last().is_some_and(|call| call.label == stage.label);
    // Each coder follows the entry points that use it, and the last of those runs on into it.
    let groups = Vec::from_iter(plan.coders.iter().map(|&(_, coder)| {
        let mut users =
            Vec::from_iter(stages.iter().copied().filter(|stage| stage.coder == *coder));
        users.sort_by_key(|stage| !is_last(stage));
        (coder, users)
    }));
    let parameters = Parameters {
        chip: background.chip,
        port: background.target.video.port,
        colours: &plan.contents.colours,
        sprite_colours: GAME_BOY_SPRITE_COLOURS,
        in_tiles: plan.contents.is_in_tiles.then_some(background.map >> 8),
        runs_on: groups.first().is_some_and(|(_, users)| is_last(users[0])),
        calls,
    };
    let mut body = Module::parse(cpu, &templates!(shared).render(cpu, &parameters)?)?;
    for (index, (coder, users)) in groups.iter().enumerate() {
        let label = format!("coder_{index}");
        for (place, stage) in users.iter().enumerate() {
            body.blank().append(&stage.decoder.body.without_exports());
            if place + 1 < users.len() {
                body.append(&Module::parse(
                    cpu,
                    &format!("{} {label}", cpu.jump_call_return()[0]),
                )?);
            }
        }
        if index + 1 < groups.len() {
            body.blank().append(&Module::parse(cpu, coder.text.trim_end())?.scoped(&label));
        } else {
            body.section(Section::Code).label(&label);
        }
    }
    Ok(Decoder {
        cpu,
        contract: Module::default(),
        arguments: arguments(cpu, stages.iter().any(|stage| stage.coder.takes_length)),
        body,
        coder: groups.last().map(|group| group.0.clone()),
        data: stages.iter().map(|stage| &stage.decoder.data).collect(),
    })
}

/// The Game Boy Color's second bank comes first, so that the first is left chosen.
fn calls<'a>(plan: &Plan<'a>) -> Vec<Call<'a>> {
    let mut calls = Vec::new();
    for (part, method) in plan.contents.parts.iter().zip(&plan.methods) {
        let (last, earlier) = method.stages.split_last().expect("a method has a stage");
        let bank = part.addresses[0] / SECOND_BANK;
        let unpack = |stage: &'a Stage| Call {
            label: &stage.label,
            destination: format!("{}_data", last.label),
            bank,
        };
        calls.extend(earlier.iter().map(unpack));
        calls.extend(part.addresses.iter().map(|address| Call {
            label: &last.label,
            destination: format!("${:04X}", address % SECOND_BANK),
            bank,
        }));
    }
    calls.sort_by_key(|call| std::cmp::Reverse(call.bank));
    calls
}
