//! What a command writes into a binary, and the files that come of it.

use std::ops::Range;
use std::path::{Path, PathBuf};

use tilecram_assets::{FileSource, files};
use tilecram_core::{Existing, Outputs};

use crate::binary::{self, Binary};
use crate::disc;
use crate::error::Error;
use crate::patch::{Edited, Patch};
use crate::region::{Region, check_apart};

/// The files to make.
#[derive(Clone, Debug, Default)]
pub struct Results {
    /// The changed binary.
    pub output: Option<PathBuf>,
    pub in_place: bool,
    pub patch: Option<PathBuf>,
}

pub struct Changes<'a> {
    results: &'a Results,
    patch: Option<Patch>,
    writes: Vec<(Region, Vec<u8>)>,
}

impl<'a> Changes<'a> {
    pub fn new(results: &'a Results) -> Result<Self, Error> {
        let patch = results.patch.as_deref().map(Patch::named).transpose()?;
        Ok(Self { results, patch, writes: Vec::new() })
    }

    /// `name` says what is written, as in `the palette of title.png`.
    pub fn write(&mut self, name: String, at: usize, bytes: Vec<u8>) {
        self.writes.push((Region::new(name, at..at + bytes.len()), bytes));
    }

    /// Makes the changes, and brings the binary's checks up to date.
    pub fn apply(
        self,
        source: &dyn FileSource,
        path: &Path,
        binary: Binary,
    ) -> Result<Outputs, Error> {
        check_apart(self.writes.iter().map(|(region, _)| region))?;
        let file = if binary.is_raw_disc {
            // Only the data was kept, and there may be no memory for both.
            drop(binary);
            self.on_disc(files::read(source, path, binary::MAX_BYTES)?)?
        } else {
            self.on_cartridge(binary)
        };
        let (mut files, Results { output, in_place, patch }) = (Outputs::default(), self.results);
        if let Some((path, patch)) = patch.as_ref().zip(self.patch) {
            files.add(path, patch.of(&file)?);
        }
        match output {
            Some(output) => files.add(output, file.into_bytes()),
            None if *in_place => {
                files.add_as(Existing::ReplaceInput(path.into()), path, file.into_bytes())
            }
            None => {}
        }
        Ok(files)
    }

    fn on_cartridge(&self, Binary { bytes, header, .. }: Binary) -> Edited {
        let mut file = Edited::new(bytes);
        self.writes.iter().for_each(|(region, bytes)| file.write(region.range.start, bytes));
        // An unedited picture gives an identical file, even if its checksums were wrong.
        for checksum in
            header.filter(|_| !file.changes(0).is_empty()).iter().flat_map(|it| &it.checksums)
        {
            let (at, bytes) = checksum.compute(file.bytes());
            file.write(at, &bytes);
        }
        file
    }

    /// A sector whose data stays keeps its checks, since some discs have wrong ones on purpose.
    fn on_disc(&self, raw: Vec<u8>) -> Result<Edited, Error> {
        let mut file = Edited::new(raw);
        for (Region { name, range, .. }, bytes) in &self.writes {
            for (number, Range { start, end }) in disc::split(range.clone()) {
                let old = file.bytes().chunks_exact(disc::RAW).nth(number).unwrap_or_default();
                let not_data = || Error::NotData { name: name.clone(), sector: number };
                let (at, mut sector) =
                    (disc::place(old, start).ok_or_else(not_data)?, old.to_vec());
                sector[at..][..end - start]
                    .copy_from_slice(&bytes[start - range.start..end - range.start]);
                if sector != old {
                    disc::seal(&mut sector);
                    file.write(number * disc::RAW, &sector);
                }
            }
        }
        Ok(file)
    }
}
