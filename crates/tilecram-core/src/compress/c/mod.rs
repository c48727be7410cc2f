//! `compress --target c`: a stream, and a freestanding C99 decoder for its format.

use std::path::Path;

use tilecram_asm::symbol;
use tilecram_assets::FileSource;
use tilecram_codec::stream::{Format, Rle};

use super::{Error, Options, PIPE, bare};
use crate::artifacts::{Artifacts, Outputs, with_ending};
use crate::options::{Destination, Usage};
use crate::source::SourceOptions;

/// Makes `PREFIX.bin`, `PREFIX.h` and `PREFIX.c`. Of `source`, only the symbol prefix applies.
pub fn with_c_decoder(
    files: &dyn FileSource,
    options: &Options,
    source: &SourceOptions,
    output: &Path,
) -> Result<Artifacts, Error> {
    let symbol_prefix = source.symbol_prefix.clone();
    let name = output.file_name().unwrap_or_default().to_string_lossy();
    let prefix = symbol(symbol_prefix.as_deref().unwrap_or(&name));
    let is_plain = *source == SourceOptions { symbol_prefix, ..SourceOptions::default() }
        && options.to == Destination::Memory;
    if !is_plain || options.search.has_budget() || output.as_os_str() == PIPE {
        let advice = "--target c takes no budgets, no --to and no source flag but --symbol-prefix, and -o is not a pipe";
        return Err(Usage(advice.into()).into());
    }
    let format = options.format.format()?.unwrap_or(Format::Lzo1x);
    let (header, source) = decoder(format)?;

    let (stream, summary) = bare::pack(files, options, format)?;
    let mut files = Outputs::default();
    files.add(with_ending(output, "bin"), stream);
    for (ending, text) in [("h", header), ("c", source)] {
        let notice = format!(
            "/* A decoder for {format}, from tilecram. Licence: 0BSD, so no credit is owed. */"
        );
        let text = format!("{notice}\n\n{text}").replace("PREFIX", &prefix);
        files.add(with_ending(output, ending), text);
    }
    Ok(Artifacts::new(files, &summary, Vec::new()))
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
