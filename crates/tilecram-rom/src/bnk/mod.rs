//! `tilecram bnk`: lists, extracts and changes BNK resource files.

pub mod bank;
mod entry;
mod error;
mod file_names;
mod summary;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use tilecram_assets::picture::Picture;
use tilecram_assets::{FileSource, Size, files};
use tilecram_core::{Artifacts, Existing, Outputs};

use self::bank::{Bank, Bitmap, Entry};
use self::entry::{Damage, Storage};
pub use self::error::Error;
use self::error::{MAX_EXTRACTED, Problem};
use self::file_names::FileNames;
use self::summary::{Row, Summary};

/// What to do with a bank.
#[derive(Debug)]
pub enum Action {
    List,
    /// With no names, every entry.
    Extract {
        names: Vec<String>,
        folder: PathBuf,
        png: bool,
    },
    /// It makes the bank if there is none.
    Add {
        pictures: Vec<PathBuf>,
        plain: bool,
    },
    Remove {
        names: Vec<String>,
    },
}

/// What an action has made so far.
#[derive(Default)]
struct Work {
    files: Outputs,
    rows: Vec<Row>,
    warnings: Vec<String>,
}

pub fn run(source: &dyn FileSource, path: &Path, action: &Action) -> Result<Artifacts, Error> {
    let in_bank = |problem| Error::Bank { path: path.into(), problem };
    let in_layout = |error| in_bank(Problem::Layout(error));
    let file = match files::read(source, path, bank::MAX_BYTES) {
        Err(error) if error.is_missing() && matches!(action, Action::Add { .. }) => {
            Bank::default().to_bytes().map_err(in_layout)?
        }
        file => file?,
    };
    let mut bank = Bank::parse(&file).map_err(in_layout)?;

    let mut work = Work::default();
    match action {
        Action::List => work.list(&bank),
        Action::Extract { names, folder, png } => {
            work.extract(&bank, names, folder, *png).map_err(in_bank)?
        }
        Action::Add { pictures, plain } => work.add(
            source,
            &mut bank,
            pictures,
            if *plain { Storage::Plain } else { Storage::Rle },
        )?,
        Action::Remove { names } => work.remove(&mut bank, names).map_err(in_bank)?,
    }
    if let Action::Add { .. } | Action::Remove { .. } = action {
        work.files.add_as(
            Existing::ReplaceInput(path.into()),
            path,
            bank.to_bytes().map_err(in_layout)?,
        );
    }
    Ok(Artifacts::new(work.files, &Summary { entries: work.rows }, work.warnings))
}

impl Work {
    fn list(&mut self, bank: &Bank) {
        for entry in &bank.entries {
            let contents =
                contents(entry).inspect_err(|error| self.warnings.push(error.to_string()));
            self.rows.push(Row::new(entry, contents.ok()));
        }
    }

    fn extract(
        &mut self,
        bank: &Bank,
        names: &[String],
        folder: &Path,
        png: bool,
    ) -> Result<(), Problem> {
        let chosen = match names {
            [] => (0..bank.entries.len()).collect(),
            _ => find_all(bank, names)?,
        };
        let entries = chosen.iter().map(|&index| &bank.entries[index]);
        let contents: Vec<_> = entries.clone().map(contents).collect::<Result<_, _>>()?;
        let pixels: usize = contents.iter().map(|(size, _)| size.area()).sum();
        if pixels > MAX_EXTRACTED {
            return Err(Problem::TooMany(pixels));
        }
        let mut file_names = FileNames::default();
        for (entry, (size, storage)) in entries.zip(contents) {
            let picture = opened(entry, |bitmap| entry::unpack(bitmap, storage))?;
            let (ending, bytes) =
                if png { ("png", picture.to_png()) } else { ("bmp", picture.to_bmp()) };
            let stem = file_names.claim(&entry.name);
            if stem != entry.name {
                self.warnings
                    .push(format!("the entry {:?} is written as {stem}.{ending}", entry.name));
            }
            let path = folder.join(format!("{stem}.{ending}"));
            let mut row = Row::new(entry, Some((size, storage)));
            row.file = Some(path.display().to_string());
            self.rows.push(row);
            self.files.add(path, bytes);
        }
        Ok(())
    }

    fn add(
        &mut self,
        source: &dyn FileSource,
        bank: &mut Bank,
        paths: &[PathBuf],
        wanted: Storage,
    ) -> Result<(), Error> {
        let mut sources = HashMap::new();
        for path in paths {
            let shown = path.display();
            let file_name = path.file_name().unwrap_or_default().to_string_lossy();
            let name = file_name.split('.').next().unwrap_or_default().to_owned();
            let in_picture = |cause| Error::Entry { path: path.clone(), cause };
            let (pixels, palette) =
                entry::indexed(Picture::read(source, path)?).map_err(in_picture)?;
            if name.is_empty() {
                return Err(Error::NoName(path.clone()));
            } else if let Some(first) = sources.insert(name.to_lowercase(), path) {
                return Err(Error::SameName { first: first.clone(), second: path.clone(), name });
            }
            if palette.iter().any(|colour| colour.a < 255) {
                self.warnings.push(format!(
                    "{shown}: a bank has no transparency, so all colours are opaque"
                ));
            }
            let (bytes, storage) = entry::pack(&pixels, palette, wanted).map_err(in_picture)?;
            let (place, entry) = (bank.find(&name), Entry { name, bytes: bytes.into() });
            let mut row = Row::new(&entry, Some((pixels.size(), storage)));
            row.change = Some(if place.is_some() { "replaced" } else { "added" });
            self.rows.push(row);
            match place {
                Some(index) => bank.entries[index] = entry,
                None => bank.entries.push(entry),
            }
        }
        Ok(())
    }

    fn remove(&mut self, bank: &mut Bank, names: &[String]) -> Result<(), Problem> {
        for (removed, index) in find_all(bank, names)?.into_iter().enumerate() {
            let entry = bank.entries.remove(index - removed);
            let mut row = Row::new(&entry, contents(&entry).ok());
            row.change = Some("removed");
            self.rows.push(row);
        }
        Ok(())
    }
}

fn opened<T>(entry: &Entry, read: impl Fn(&Bitmap) -> Result<T, Damage>) -> Result<T, Problem> {
    let result = Bitmap::parse(&entry.bytes).map_err(Damage::from).and_then(|bitmap| read(&bitmap));
    result.map_err(|damage| Problem::Damaged { name: entry.name.clone(), damage })
}

fn contents(entry: &Entry) -> Result<(Size, Storage), Problem> {
    opened(entry, |bitmap| Ok((bitmap.size, entry::storage(bitmap)?)))
}

/// The places of the named entries, each once and in the bank's order.
fn find_all(bank: &Bank, names: &[String]) -> Result<Vec<usize>, Problem> {
    let find = |name: &String| bank.find(name).ok_or_else(|| Problem::NoEntry(name.clone()));
    let mut places: Vec<_> = names.iter().map(find).collect::<Result<_, _>>()?;
    places.sort_unstable();
    places.dedup();
    Ok(places)
}
