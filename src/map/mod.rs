//! `tilecram map`.

#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_: &Args) -> anyhow::Result<crate::outcome::Outcome> {
    anyhow::bail!("this command is not built yet")
}
