//! One raw sector, as ECMA-130 and CD-ROM XA lay it out.
//!
//! | kind | after the sync pattern, address and mode |
//! |---|---|
//! | mode 1 | 2,048 bytes of data, EDC, 8 zeros, ECC |
//! | mode 2, form 1 | subheader, 2,048 bytes of data, EDC, ECC |
//! | mode 2, form 2 | subheader, 2,324 bytes of data, EDC or zeros |

use std::ops::Range;

use crc::{CRC_32_CD_ROM_EDC, Crc};

pub const RAW: usize = 2352;
const SYNC: [u8; 12] = [0, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 0];
const HEADER: Range<usize> = 12..16;
const MODE: usize = 15;
const SUBMODE: usize = 18;
const FORM_2: u8 = 0x20;
const EDC: Crc<u32> = Crc::<u32>::new(&CRC_32_CD_ROM_EDC);
/// The ECC takes the sector from its header on as rows of this many pairs of bytes.
const COLUMNS: usize = 43;
const ROWS: usize = 24;

/// Where the data starts, unless the sector holds sound.
pub fn payload(sector: &[u8]) -> Option<usize> {
    sector.starts_with(&SYNC).then(|| if sector[MODE] == 2 { 24 } else { 16 })
}

/// Gives a sector the EDC and ECC for its data.
pub fn seal(sector: &mut [u8]) {
    if sector[MODE] != 2 {
        write_edc(sector, 0..2064);
        write_ecc(sector);
    } else if sector[SUBMODE] & FORM_2 == 0 {
        write_edc(sector, 16..2072);
        // In this mode the ECC takes the header for zeros, so that a sector can be moved.
        let header = sector[HEADER].to_vec();
        sector[HEADER].fill(0);
        write_ecc(sector);
        sector[HEADER].copy_from_slice(&header);
    } else if sector[RAW - 4..] != [0; 4] {
        write_edc(sector, 16..RAW - 4);
    }
}

fn write_edc(sector: &mut [u8], covered: Range<usize>) {
    let edc = EDC.checksum(&sector[covered.clone()]);
    sector[covered.end..][..4].copy_from_slice(&edc.to_le_bytes());
}

/// Each column gets two more rows, and then each diagonal two more pairs. The bytes of a pair are coded apart.
fn write_ecc(sector: &mut [u8]) {
    let pairs = sector[HEADER.start..].as_chunks_mut::<2>().0;
    let (rows, after_rows) = (ROWS + 2, COLUMNS * (ROWS + 2));
    for half in [0, 1] {
        for column in 0..COLUMNS {
            let [first, second] = parity((0..ROWS).map(|row| pairs[row * COLUMNS + column][half]));
            pairs[ROWS * COLUMNS + column][half] = first;
            pairs[(ROWS + 1) * COLUMNS + column][half] = second;
        }
        for diagonal in 0..rows {
            let places = (0..COLUMNS).map(|column| (diagonal + column) % rows * COLUMNS + column);
            let [first, second] = parity(places.map(|place| pairs[place][half]));
            pairs[after_rows + diagonal][half] = first;
            pairs[after_rows + rows + diagonal][half] = second;
        }
    }
}

/// The remainder of a Reed-Solomon division by x² + 3x + 2, in the field whose polynomial is $11D.
fn parity(bytes: impl Iterator<Item = u8>) -> [u8; 2] {
    bytes.fold([0, 0], |[high, low], byte| {
        let quotient = high ^ byte;
        let doubled = quotient << 1 ^ if quotient < 0x80 { 0 } else { 0x1D };
        [low ^ doubled ^ quotient, doubled]
    })
}
