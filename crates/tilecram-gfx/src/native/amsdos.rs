//! The 128 bytes that start a file on a CPC's disc.

const HEADER: usize = 128;
/// Where the file's length is, in three bytes. The sum of all before it follows.
const LENGTH_AT: usize = 64;
const SUM_AT: usize = 67;

/// The file's own bytes, without its header or what fills its last record.
pub fn without_header(bytes: &[u8]) -> &[u8] {
    let Some((header, rest)) = bytes.split_first_chunk::<HEADER>() else { return bytes };
    let sum: u16 = header[..SUM_AT].iter().map(|&byte| u16::from(byte)).sum();
    if sum == 0 || sum.to_le_bytes() != header[SUM_AT..SUM_AT + 2] {
        return bytes;
    }
    let length = header[LENGTH_AT..SUM_AT]
        .iter()
        .rev()
        .fold(0, |length, &byte| length << 8 | usize::from(byte));
    rest.get(..length).filter(|_| length > 0).unwrap_or(rest)
}
