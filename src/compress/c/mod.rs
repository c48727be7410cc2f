//! `compress --target c`: a stream, and a freestanding C99 decoder for its format.

use std::sync::LazyLock;

use clap::ValueEnum;
use clap::builder::PossibleValue;
use tilecram_asm::symbol;
use tilecram_codec::stream::{Format, Rle};

use super::{Args, bare, files};
use crate::flags::Usage;
use crate::outcome::Outcome;
use crate::outputs::{Outputs, with_ending};
use crate::source::SourceFlags;
use crate::target::Target;

/// What `compress` writes a decoder for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DecoderTarget {
    Machine(Target),
    C,
}

impl ValueEnum for DecoderTarget {
    fn value_variants<'a>() -> &'a [Self] {
        static ALL: LazyLock<Vec<DecoderTarget>> = LazyLock::new(|| {
            let machines = Target::value_variants().iter().copied().map(DecoderTarget::Machine);
            machines.chain([DecoderTarget::C]).collect()
        });
        &ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        match self {
            Self::Machine(target) => target.to_possible_value(),
            Self::C => Some(PossibleValue::new("c")),
        }
    }
}

pub fn compress(args: &Args) -> anyhow::Result<Outcome> {
    let symbol_prefix = args.source.symbol_prefix.clone();
    let name = args.output.file_name().unwrap_or_default().to_string_lossy();
    let prefix = symbol(symbol_prefix.as_deref().unwrap_or(&name));
    let is_plain = args.source == SourceFlags { symbol_prefix, ..SourceFlags::default() }
        && args.to == Default::default();
    if !is_plain || args.search.budget() != Default::default() || files::is_pipe(&args.output) {
        let advice = "--target c takes no budgets, no --to and no source flag but --symbol-prefix, and -o is not a pipe";
        return Err(Usage(advice.into()).into());
    }
    let format = args.format.format()?.unwrap_or(Format::Lzo1x);
    let (header, source) = decoder(format)?;

    let (stream, summary) = bare::pack(args, format)?;
    let mut files = Outputs::default();
    files.add(with_ending(&args.output, "bin"), stream);
    for (ending, text) in [("h", header), ("c", source)] {
        let notice = format!(
            "/* A decoder for {format}, from tilecram. Licence: 0BSD, so no credit is owed. */"
        );
        let text = format!("{notice}\n\n{text}").replace("PREFIX", &prefix);
        files.add(with_ending(&args.output, ending), text);
    }
    files.spare(args.inputs())?;
    Outcome::new(files, &summary)
}

/// The header, and a source file that stands without it.
fn decoder(format: Format) -> Result<(String, String), Usage> {
    let (size, body) = match format {
        Format::Lzo1x => {
            ("dst_size is the most that it may write.", include_str!("lzo1x.c").into())
        }
        Format::Rle(scheme @ (Rle::Flag(bias) | Rle::Signed(bias)), unit) => {
            let count = match scheme {
                Rle::Flag(_) => "((header) & 0x3F)",
                _ => "((header) & 0x80 ? 256 - (header) : (header))",
            };
            let body = format!(
                "#define UNIT {}u /* bytes that a run repeats */\n\
                 #define BIAS {}u /* added to a stored count */\n\
                 #define COUNT(header) {count}\n\n{}",
                unit.size(),
                bias as u8,
                include_str!("rle.c")
            );
            (
                "dst_size is the exact length of the output, since the stream has no end marker.",
                body,
            )
        }
        _ => {
            return Err(Usage(format!(
                "there is no C decoder for {format}; lzo1x, rle-flag and rle-signed have one"
            )));
        }
    };
    let header = include_str!("unpack.h").replace("DST_SIZE", size);
    Ok((header.clone(), format!("{header}\n{body}")))
}
