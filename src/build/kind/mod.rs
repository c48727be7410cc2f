//! What the build asks of each kind of asset. The commands do the work.

mod block;
mod file;
mod map;
mod picture;
mod scene;

use std::path::PathBuf;

use anyhow::bail;
use clap::{ArgMatches, Args as _, Command, FromArgMatches as _};
use tilecram_asm::Image;

use super::encoding::Encoding;
use super::lock::Saved;
use super::manifest::{Asset, Manifest};
use crate::demo::Demo;
use crate::outputs::Outputs;
use crate::{gfx, report};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Map,
    Picture,
    Sprites,
    Scene,
    File,
}

/// The command line that an asset's table stands for.
#[derive(Debug)]
pub enum Job {
    Map(Box<crate::map::Args>),
    Picture(Box<gfx::Args>),
    Scene(Box<crate::scene::Args>),
    File(Box<file::Args>),
}

impl Kind {
    pub const ALL: [Self; 5] = [Self::Map, Self::Picture, Self::Sprites, Self::Scene, Self::File];

    /// As in `[map.rooms]`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Map => "map",
            Self::Picture => "picture",
            Self::Sprites => "sprites",
            Self::Scene => "scene",
            Self::File => "file",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.name() == name)
    }

    pub fn takes_several(self) -> bool {
        !matches!(self, Self::Scene | Self::File)
    }

    pub fn command(self) -> Command {
        let command = Command::new(self.name());
        match self {
            Self::Map => crate::map::Args::augment_args(command),
            Self::Picture | Self::Sprites => gfx::Args::augment_args(command),
            Self::Scene => crate::scene::Args::augment_args(command),
            Self::File => file::Args::augment_args(command),
        }
    }

    pub fn job(self, matches: &ArgMatches) -> Result<Job, clap::Error> {
        Ok(match self {
            Self::Map => Job::Map(Box::from_arg_matches(matches)?),
            Self::Picture | Self::Sprites => Job::Picture(Box::from_arg_matches(matches)?),
            Self::Scene => Job::Scene(Box::from_arg_matches(matches)?),
            Self::File => Job::File(Box::from_arg_matches(matches)?),
        })
    }
}

#[derive(Clone, Copy)]
pub struct Request<'a, 'b> {
    pub asset: &'a Asset,
    pub manifest: &'a Manifest,
    /// The plans to follow. Without any, it searches.
    pub saved: &'b [Saved],
    /// Told of every file: before it is read, if that is known.
    pub read: &'b (dyn Fn(&[PathBuf]) + Sync),
}

pub type Part<'a> = Box<dyn Compiled + 'a>;

/// An asset, in the parts that each go in one bank. Only a large map has several.
pub struct Parts<'a> {
    pub parts: Vec<Part<'a>>,
    /// A hash of what it gives a game.
    pub identity: u64,
    pub warnings: Vec<String>,
}

impl<'a> Request<'a, '_> {
    pub fn compile(&self) -> anyhow::Result<Parts<'a>> {
        (self.read)(&self.asset.inputs);
        match &self.asset.job {
            Job::Map(args) => map::compile(args, self),
            Job::Picture(args) => picture::compile(args, self),
            Job::Scene(args) => scene::compile(args, self),
            Job::File(args) => file::compile(args, self),
        }
    }
}

/// One part of an asset. A `choice` is a position among its encodings.
pub trait Compiled: Send + Sync {
    /// Smallest first. Each has been proved by itself.
    fn encodings(&self) -> &[Encoding];

    /// Runs the decoder in `image`, compares what it writes with the input, and gives the slowest call's cycles.
    fn prove(&self, choice: usize, image: &Image) -> anyhow::Result<u64>;

    fn report(&self, choice: usize, name: &str) -> anyhow::Result<report::Asset>;

    fn demo(&self, _choice: usize) -> anyhow::Result<Demo> {
        bail!("a plain file has no demo")
    }

    fn screens(&self) -> Option<usize> {
        None
    }

    /// What goes beside the banks.
    fn files(&self) -> Outputs {
        Outputs::default()
    }
}
