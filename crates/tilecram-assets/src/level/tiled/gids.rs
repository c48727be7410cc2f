//! Unpacks a layer's data to Tiled's global tile ids.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

use super::data::Data;
use super::document::Layer;
use crate::Size;
use crate::level::Problem;

/// Exactly the cells of `size`, which is within the limit. Nothing much longer is ever unpacked.
pub fn unpack(data: &Data, layer: &Layer, size: Size) -> Result<Vec<u32>, Problem> {
    let gids = match (data, layer.encoding.as_str()) {
        (Data::Gids(gids), _) => gids.clone(),
        (Data::Text(text), "csv") => from_csv(text, size.area() + 1)?,
        (Data::Text(text), "base64") => {
            let bytes = decompress(from_base64(text)?, &layer.compression, size)?;
            bytes.as_chunks().0.iter().map(|&gid| u32::from_le_bytes(gid)).collect()
        }
        (Data::Text(_), other) => return Err(Problem::UnknownEncoding("encoding", other.into())),
    };
    match gids.len() {
        found if found < size.area() => Err(Problem::CellCount { found, size }),
        found if found > size.area() => Err(Problem::SurplusCells(size)),
        _ => Ok(gids),
    }
}

pub fn from_base64(text: &str) -> Result<Vec<u8>, Problem> {
    let text: Vec<u8> = text.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
    STANDARD.decode(text).map_err(Problem::damaged)
}

fn from_csv(text: &str, enough: usize) -> Result<Vec<u32>, Problem> {
    text.split(|c: char| c == ',' || c.is_whitespace())
        .filter(|field| !field.is_empty())
        .take(enough)
        .map(|field| field.parse().map_err(|_| Problem::NotAGid(field.chars().take(20).collect())))
        .collect()
}

fn decompress(packed: Vec<u8>, compression: &str, size: Size) -> Result<Vec<u8>, Problem> {
    let enough = 4 * (size.area() + 1);
    let mut source = packed.as_slice();
    let stream: Box<dyn Read> = match compression {
        "" => return Ok(packed),
        "zlib" => Box::new(ZlibDecoder::new(source)),
        "gzip" => Box::new(GzDecoder::new(source)),
        "zstd" => {
            // The streaming decoder would first fill whatever window the data asks for.
            let mut frame = FrameDecoder::new();
            frame.init(&mut source).map_err(Problem::damaged)?;
            let until = BlockDecodingStrategy::UptoBytes(enough);
            if !frame.decode_blocks(source, until).map_err(Problem::damaged)? {
                return Err(Problem::SurplusCells(size));
            }
            Box::new(frame)
        }
        other => return Err(Problem::UnknownEncoding("compression", other.into())),
    };
    let mut bytes = Vec::new();
    stream.take(enough as u64).read_to_end(&mut bytes).map_err(Problem::damaged)?;
    Ok(bytes)
}
