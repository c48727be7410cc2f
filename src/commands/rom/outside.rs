//! Runs a slot's outside commands. No shell reads them, so each word reaches the program as it was written.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{ErrorKind, Read};
use std::path::{self, Path};
use std::process::{self, Stdio};

use tilecram_assets::FileSource;
use tilecram_rom::{Command, CommandError, Commands};

use crate::disk::Disk;

/// These stand for files, for a program that does not use its standard input or output.
const INPUT: &str = "{in}";
const OUTPUT: &str = "{out}";
/// How much of what a failed command said is shown, in bytes.
const SAID: u64 = 2000;

pub struct Processes;

impl Commands for Processes {
    fn run(&self, command: &Command, input: &[u8], limit: usize) -> Result<Vec<u8>, CommandError> {
        let scratch = tempfile::tempdir()?;
        let [input_file, output_file, log] =
            ["in", "out", "log"].map(|name| scratch.path().join(name));
        fs::write(&input_file, input)?;
        let folder = path::absolute(Path::new(".").join(&command.folder))?;
        // A bare name is looked for on the PATH, and a path starts from the list's folder.
        let program = Path::new(&command.program);
        let program =
            if program.components().count() > 1 { folder.join(program) } else { program.into() };
        let filled = |word: &String| match word
            .split_once(INPUT)
            .zip(Some(&input_file))
            .or(word.split_once(OUTPUT).zip(Some(&output_file)))
        {
            Some(((before, after), file)) => {
                OsString::from_iter([before.as_ref(), file.as_os_str(), after.as_ref()])
            }
            None => word.into(),
        };
        let writes_file = command.arguments.iter().any(|word| word.contains(OUTPUT));
        let said = File::create(&log)?;
        let mut child = (process::Command::new(program).args(command.arguments.iter().map(filled)))
            .current_dir(folder)
            .stdin(File::open(&input_file)?)
            .stdout(if writes_file { said.try_clone()?.into() } else { Stdio::piped() })
            .stderr(said)
            .spawn()?;

        let mut output = Vec::new();
        child
            .stdout
            .take()
            .map(|pipe| pipe.take(limit as u64 + 1).read_to_end(&mut output))
            .transpose()?;
        if output.len() > limit {
            child.kill().and_then(|()| child.wait())?;
            return Err(CommandError::TooLong(limit));
        }
        let status = child.wait()?;
        if !status.success() {
            let mut said = Vec::new();
            File::open(log)?.take(SAID).read_to_end(&mut said)?;
            return Err(CommandError::Failed {
                status,
                said: String::from_utf8_lossy(&said).trim().into(),
            });
        }
        match writes_file.then(|| Disk::Files.read(&output_file, limit)) {
            Some(Err(error)) if error.kind() == ErrorKind::FileTooLarge => {
                Err(CommandError::TooLong(limit))
            }
            Some(Err(error)) if error.kind() == ErrorKind::NotFound => Err(CommandError::NoOutput),
            Some(written) => Ok(written?),
            None => Ok(output),
        }
    }
}
