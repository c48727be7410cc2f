//! The ways to pack one part.

use std::collections::BTreeMap;

use tilecram_asm::{Cpu, Module, Program, Space};
use tilecram_codec::block::{self, Candidate, Job};
use tilecram_codec::decoder::arguments;
use tilecram_codec::stripes::Stripes;
use tilecram_codec::tiles::{self, Tiles};
use tilecram_codec::{Access, Budget, Decoder, Routine};

use super::Search;
use crate::draw::contents::Part;
use crate::draw::{Error, Position};

/// A block longer than this is a bitmap or tiles, where stripes never win.
const LONGEST_TABLE: usize = 2048;
/// About what `pixels` takes for a byte of a name table, on either CPU.
const MODELLED_CYCLES_A_PLACE: u64 = 600;

#[derive(Clone, Debug)]
pub struct Method {
    pub pipeline: String,
    /// One, unless the first unpacks the stream of the second into RAM.
    pub stages: Vec<Stage>,
    /// Without the coders.
    pub bytes: usize,
    /// Of writing the part once. For stripes and tables it is an estimate.
    pub cycles: u64,
    pub ram: usize,
    /// Its coder serves both tiles and name tables, and is too large for one part alone.
    pub needs_partner: bool,
}

#[derive(Clone, Debug)]
pub struct Stage {
    /// The decoder's entry point.
    pub label: String,
    pub decoder: Decoder,
    pub coder: Routine,
    pub coder_bytes: usize,
}

impl Stage {
    fn new(label: &str, decoder: Decoder) -> Result<Self, Error> {
        let (cpu, coder) = (decoder.cpu, decoder.coder.clone().expect("every block has a coder"));
        let coder_bytes =
            Program::new(cpu, arguments(cpu, true).append(&coder.module(cpu)?))?.sizes().total();
        Ok(Self { label: label.into(), decoder, coder, coder_bytes })
    }
}

impl Method {
    fn of_block(label: &str, candidate: &Candidate) -> Result<Self, Error> {
        let stage = Stage::new(label, candidate.decoder.clone())?;
        Ok(Self {
            pipeline: candidate.pipeline.clone(),
            bytes: candidate.bytes.total() - stage.coder_bytes,
            stages: vec![stage],
            cycles: candidate.cycles,
            ram: candidate.ram + candidate.zp,
            needs_partner: false,
        })
    }

    /// With its own coder, and with any that another part could share.
    fn with_each_coder(job: &Job, candidate: &Candidate) -> Result<Vec<Self>, Error> {
        let mut methods = vec![Self::of_block(job.label, candidate)?];
        if let Some(coder) = tiles::coder_with_tables(job, candidate)? {
            let decoder = Decoder { coder: Some(coder), ..candidate.decoder.clone() };
            let stages = vec![Stage::new(job.label, decoder)?];
            methods.push(Self { stages, needs_partner: true, ..methods[0].clone() });
        }
        Ok(methods)
    }
}

fn job<'a>(label: &'a str, data: &'a [u8], position: &Position, search: &Search) -> Job<'a> {
    let access = position.background.target.video.port.map_or(Access::Whole, Access::Vram);
    Job { label, access, effort: search.effort, ..Job::new(data, position.cpu) }
}

pub fn all(part: &Part, position: &Position, search: &Search) -> Result<Vec<Method>, Error> {
    let mut methods = Vec::new();
    if let Some(data) = part.block() {
        let (job, budget) = (job(&part.name, &data, position, search), Budget::default());
        let found = match part.planes {
            Some(planes) => {
                tiles::search(job, Tiles { planes, free: 0..0 }, search.format, budget)?
            }
            None => block::search(job, search.format, budget)?,
        };
        let is_modelled = search.format.is_none() && part.is_screen;
        let modelled = if is_modelled { tiles::screen_part(job)? } else { Vec::new() };
        for candidate in &found.candidates {
            methods.extend(Method::with_each_coder(&job, candidate)?);
        }
        for candidate in &modelled {
            methods.push(Method::of_block(&part.name, candidate)?);
        }
    }
    if methods.is_empty() || (search.format.is_none() && part.places.len() <= LONGEST_TABLE) {
        methods.extend(in_stripes(part, position, search)?);
    }
    if search.format.is_none() && part.planes.is_none() && part.step == 1 {
        methods.extend(as_table(part, position, search)?);
    }
    Ok(methods)
}

/// Through the coder of `pixels`, which the tiles may have paid for already.
fn as_table(part: &Part, position: &Position, search: &Search) -> Result<Option<Method>, Error> {
    let (data, width) = match part.rows {
        Some(rows) => (Some(part.places.iter().flatten().copied().collect()), rows.width),
        None => (part.block(), position.background.pitch()),
    };
    let Some(data) = data else { return Ok(None) };
    let job = job(&part.name, &data, position, search);
    let Some(decoder) = tiles::table_decoder(&job, width)? else { return Ok(None) };
    let stage = Stage::new(&part.name, decoder)?;
    Ok(Some(Method {
        pipeline: "pixels".into(),
        bytes: stage.decoder.program()?.sizes().total() - stage.coder_bytes,
        stages: vec![stage],
        cycles: data.len() as u64 * MODELLED_CYCLES_A_PLACE,
        // Its partner counts the coder's variables.
        ram: 0,
        needs_partner: true,
    }))
}

/// The methods for tiles that may be renumbered, by the order that each puts them in.
pub fn for_each_order(
    part: &Part,
    position: &Position,
    search: &Search,
) -> Result<BTreeMap<Vec<usize>, Vec<Method>>, Error> {
    let (data, planes) =
        (part.block().expect("tiles lie together"), part.planes.expect("they are tiles"));
    let free = Tiles { planes, free: 0..usize::MAX };
    let job = job(&part.name, &data, position, search);
    let (found, in_order) = rayon::join(
        || tiles::search(job, free, search.format, Budget::default()),
        // The order that they were first seen in makes a map smaller, which may be worth more.
        || all(part, position, search),
    );
    let mut orders =
        BTreeMap::from([(Vec::from_iter(0..data.len() / planes.tile_bytes()), in_order?)]);
    for candidate in found?.candidates.iter().filter(|candidate| !candidate.order.is_sorted()) {
        orders
            .entry(candidate.order.clone())
            .or_default()
            .extend(Method::with_each_coder(&job, candidate)?);
    }
    Ok(orders)
}

fn in_stripes(part: &Part, position: &Position, search: &Search) -> Result<Vec<Method>, Error> {
    let within_rows = Vec::from_iter(part.places.iter().copied().filter(Option::is_some));
    let shapes =
        [(None, &part.places)].into_iter().chain(part.rows.map(|rows| (Some(rows), &within_rows)));
    let mut methods = Vec::new();
    for (rows, places) in shapes {
        for stripes in Stripes::all(part.step, rows) {
            let Some(stream) = stripes.encode(places) else { continue };
            let job = job(&part.name, &stream, position, search);
            let stage = Stage::new(&part.name, stripes.decoder(&job)?)?;
            let program = stage.decoder.program()?;
            let method = Method {
                pipeline: "stripes".into(),
                bytes: program.sizes().total() - stage.coder_bytes,
                stages: vec![stage],
                cycles: places.len() as u64 * cycles_a_place(position.cpu),
                ram: program.ram() + program.zp(),
                needs_partner: false,
            };
            // Runs would only hide repeats from the first stage.
            let is_plain =
                stripes.literals && !stripes.repeats && stripes.skips == places.contains(&None);
            if is_plain && job.access == Access::Whole {
                methods.extend(packed_again(&method, &job, search)?);
            }
            methods.push(method);
        }
    }
    Ok(methods)
}

/// The stream of stripes as a block, which is unpacked into RAM and then drawn from there.
fn packed_again(stripes: &Method, job: &Job, search: &Search) -> Result<Vec<Method>, Error> {
    let (label, length) = (format!("{}_packed", job.label), job.data.len());
    let mut second = stripes.stages[0].clone();
    second.decoder.data = Module::default();
    second.decoder.body.variable(&format!("{}_data", job.label), Space::Ram, length);
    let found = block::search(Job { label: &label, ..*job }, search.format, Budget::default())?;
    let method = |candidate| {
        let first = Method::of_block(&label, candidate)?;
        Ok(Method {
            pipeline: format!("stripes+{}", first.pipeline),
            bytes: first.bytes + stripes.bytes - length,
            cycles: first.cycles + stripes.cycles,
            ram: first.ram + stripes.ram + length,
            needs_partner: false,
            stages: [first.stages, vec![second.clone()]].concat(),
        })
    };
    found.candidates.iter().map(method).collect()
}

fn cycles_a_place(cpu: Cpu) -> u64 {
    match cpu {
        Cpu::Z80 => 110,
        Cpu::Mos6502 => 50,
        Cpu::Sm83 => 25,
    }
}
