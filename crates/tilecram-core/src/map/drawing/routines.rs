//! `draw`, which joins the decoder to `show`, and all that goes with it.

use rayon::prelude::*;
use serde::Serialize;
use tilecram_asm::{Image, Module, Program, Space};
use tilecram_assets::{Grid, Size};
use tilecram_codec::decoder::arguments;
use tilecram_codec::{Decoder, templates};
use tilecram_target::Convention;

use super::Error;
use crate::draw::Tileset;
use crate::map::screen::Screen;

/// More than `draw` takes on any CPU, besides `decode` and `show`.
const OWN_CYCLES: u64 = 200;

#[derive(Clone, Debug)]
pub struct Routines {
    /// To follow the decoder. It is empty for a stream, which has no whole screen to draw.
    pub draw: Module,
    /// What `draw` takes for each screen, besides decoding it.
    pub cycles: Vec<u64>,
}

#[derive(Serialize)]
struct Parameters {
    /// Screens' numbers take two bytes.
    wide: bool,
    /// So do cells.
    wide_cells: bool,
    /// Unless screens differ in size.
    size: Option<Size>,
}

impl Routines {
    /// `screens` repeat for each layer of `cells`.
    pub fn new(
        tileset: &Tileset,
        screens: &[Screen],
        cells: &[Grid<u16>],
        is_streamed: bool,
    ) -> Result<Self, Error> {
        let position = &tileset.position;
        if is_streamed {
            return Ok(Self { draw: Module::default(), cycles: vec![0; cells.len()] });
        }
        for screen in screens {
            let remedy = "cut the map with --screen, or scroll it with --scroll or --stream";
            position.check(screen, tileset.in_tiles(screen.size), remedy)?;
        }
        let size =
            Some(screens[0].size).filter(|&size| screens.iter().all(|other| other.size == size));
        let parameters =
            Parameters { wide: cells.len() > 256, wide_cells: tileset.is_wide(), size };
        let text = templates!(shared)
            .render(position.cpu, parameters)
            .map_err(crate::draw::Error::from)?;
        Ok(Self {
            draw: Module::parse(position.cpu, &text).map_err(crate::draw::Error::from)?,
            cycles: show_each(tileset, cells)?,
        })
    }

    /// Runs `draw` on every screen, and `put` on every kind of cell. The result is the most cycles and stack of `draw`.
    pub fn prove(
        &self,
        tileset: &Tileset,
        image: &Image,
        cells: &[Grid<u16>],
    ) -> Result<(u64, usize), Error> {
        tileset.prove_cells(image)?;
        if self.draw.is_empty() {
            return Ok((0, 0));
        }
        let mut bench = tileset.bench(image)?;
        let most = cells.iter().map(|cells| tileset.bytes(cells.cells()).len()).max().unwrap_or(0);
        let destination = bench
            .emulator
            .free_gap(most)
            .ok_or_else(|| bench.failure("there is no room for a screen"))?;
        bench.emulator.allow(destination, most);
        let convention = Convention::new(image.cpu, cells.len());
        let calls = cells.par_iter().enumerate().map_with(bench, |bench, (screen, cells)| {
            bench.emulator.scramble_variables(image);
            let arguments =
                convention.pass(&mut bench.emulator, image, Some(screen as u16), Some(destination));
            let (call, wanted) = (bench.call("draw", arguments)?, tileset.bytes(cells.cells()));
            if bench.emulator.read(destination, wanted.len()) != wanted {
                return Err(
                    bench.failure(format!("screen {screen} is not left at the destination"))
                );
            }
            tileset.must_have_drawn(bench, cells).map(|()| call)
        });
        let calls = Vec::from_par_iter(calls).into_iter().collect::<Result<Vec<_>, _>>()?;
        Ok(calls
            .iter()
            .fold((0, 0), |most, call| (call.cycles.max(most.0), call.stack.max(most.1))))
    }
}

fn show_each(tileset: &Tileset, cells: &[Grid<u16>]) -> Result<Vec<u64>, crate::draw::Error> {
    let program = Program::new(tileset.position.cpu, &tileset.library)?;
    let image = tileset.position.image_to_prove(&program, None)?;
    let show = |bench: &mut _, cells| Ok(tileset.show(bench, cells)?.cycles + OWN_CYCLES);
    Vec::from_par_iter(cells.par_iter().map_with(tileset.bench(&image)?, show))
        .into_iter()
        .collect()
}

/// A map's decoder and its tileset's loader. They never run at once, so they have the same variables.
pub fn with_loader(decoder: &Decoder, loader: &Decoder) -> Result<Module, tilecram_asm::Error> {
    let cpu = decoder.cpu;
    let arguments = arguments(cpu, true);
    let block = |space: Space| ["scratch", "scratch_zp"][space as usize].to_owned();
    let overlaid = |decoder: &Decoder| {
        let code = Decoder {
            contract: Module::default(),
            arguments: Module::default(),
            ..decoder.clone()
        }
        .module()?;
        Ok::<_, tilecram_asm::Error>(
            Program::new(cpu, &Module::from_iter([&code, &arguments]))?.overlay(&code, block),
        )
    };
    let ((own, own_bytes), (load, load_bytes)) = (overlaid(decoder)?, overlaid(loader)?);
    let mut variables = arguments.clone();
    for space in Space::ALL {
        let bytes = own_bytes[space as usize].max(load_bytes[space as usize]);
        if bytes > 0 {
            variables.variable(&block(space), space, bytes);
        }
    }
    let mut load = load.scoped("load");
    load.export("load");
    Ok(Module::from_iter([&decoder.contract, &variables, &own, &load]))
}
