//! `tilecram gfx`.

mod args;
mod containers;
mod listing;
mod packing;
mod pictures;
mod refusal;
mod report;
mod reverse;
mod summary;
mod warnings;

use tilecram_codec::block::Found;
use tilecram_gfx::{Conversion, Files, Part};

pub use self::args::{Args, SpriteSize};
pub use self::listing::Listing;
pub use self::pictures::Pictures;
use self::summary::Summary;
use crate::demo::{self, Demo, Unpacking};
use crate::flags::{Destination, Usage};
use crate::outcome::Outcome;
use crate::outputs::{Outputs, with_ending};
use crate::target::Target;

/// Pictures, converted and proved.
#[derive(Clone, Debug)]
pub struct Compiled {
    pub target: Target,
    pub pictures: Pictures,
    pub conversion: Conversion,
    /// The hardware's bytes.
    pub data: Files,
    /// With `--compress`, the ways to pack the tiles. They are in the order of the chosen one.
    pub packed: Option<Found>,
}

pub fn run(args: &Args) -> anyhow::Result<Outcome> {
    match (&args.reverse, args.target) {
        (Some(prefix), _) => reverse::run(prefix, &args.output),
        (None, Some(target)) => {
            listing::check(args, target)?;
            args.packing.check(target)?;
            args.demo.check(target)?;
            Compiled::new(args, target, Pictures::read(args)?)?.outcome(args)
        }
        (None, None) => Err(Usage("name the machine with --target".into()).into()),
    }
}

impl Compiled {
    pub fn new(args: &Args, target: Target, pictures: Pictures) -> anyhow::Result<Self> {
        let mut conversion = tilecram_gfx::convert(&pictures.sources, &args.options(target)?)
            .map_err(|error| refusal::explain(error, &pictures, args, target))?;
        let packed = args.packing.compress.then(|| packing::pack(&mut conversion, args, target));
        let (packed, data) = (packed.transpose()?, conversion.files()?);
        Ok(Self { target, pictures, conversion, data, packed })
    }

    /// The same pictures, with their tiles in the order of another of the ways to pack them.
    pub fn with_choice(&self, choice: usize) -> anyhow::Result<Self> {
        let mut other = self.clone();
        let Some(found) = &mut other.packed else { return Ok(other) };
        let (now, wanted) = (&found.best().order, &found.candidates[choice].order);
        if now != wanted {
            let mut places = vec![0; now.len()];
            now.iter().enumerate().for_each(|(place, &tile)| places[tile] = place);
            other.conversion.reorder(&Vec::from_iter(wanted.iter().map(|&tile| places[tile])));
            other.data = other.conversion.files()?;
        }
        found.chosen = choice;
        Ok(other)
    }

    pub fn warnings(&self) -> Vec<String> {
        warnings::all(self)
    }

    pub fn demo(&self, args: &Args) -> Result<Demo, demo::Error> {
        let unpacking = self.packed.as_ref().map(|found| Unpacking {
            decoder: found.best().decoder.source(),
            through_port: args.packing.to == Destination::Vram,
        });
        demo::of_pictures(&self.conversion, &self.data, unpacking)
    }

    pub fn outcome(&self, args: &Args) -> anyhow::Result<Outcome> {
        let mut files = Outputs::default();
        for part in Part::of(&self.conversion.format) {
            files.add(with_ending(&args.output, part.ending()), self.data.get(part));
        }
        files.append(containers::files(self, args)?);
        let description = serde_json::to_string_pretty(&self.conversion.description)? + "\n";
        files.add(with_ending(&args.output, reverse::DESCRIPTION), description);
        let mut warnings = self.warnings();
        files.append(Listing::new(self)?.files(args, &mut warnings)?);
        warnings.extend(args.demo.add(&mut files, || self.demo(args))?);
        let name = args.output.file_name().unwrap_or_default().to_string_lossy();
        args.report.add(&mut files, self.target, || self.report(&name));
        files.spare(args.inputs.iter().chain(&args.colours.palette))?;
        let summary = Summary::new(self, &files);
        Ok(Outcome { warnings, ..Outcome::new(files, &summary)? })
    }
}

/// The ending of the file for one of `count` pictures: `png`, or `2.png` for the second of several.
fn numbered(ending: &str, picture: usize, count: usize) -> String {
    if count == 1 { ending.into() } else { format!("{}.{ending}", picture + 1) }
}
