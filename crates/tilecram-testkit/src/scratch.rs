//! A temporary folder to run commands in.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// A [`Scratch`] whose `tilecram` is the binary that Cargo built for this test.
#[macro_export]
macro_rules! scratch {
    () => {
        $crate::Scratch::with_binary(env!("CARGO_BIN_EXE_tilecram"))
    };
}

/// A folder that is deleted when dropped.
pub struct Scratch {
    folder: tempfile::TempDir,
    binary: PathBuf,
}

impl Default for Scratch {
    fn default() -> Self {
        Self::with_binary("tilecram")
    }
}

impl Scratch {
    pub fn with_binary(binary: &str) -> Self {
        Self { folder: tempfile::tempdir().expect("a temporary folder"), binary: binary.into() }
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().expect("a file has a folder")).expect("a new folder");
        fs::write(&path, contents).expect("a new file");
        path
    }

    /// Copies a file, or a folder and all below it, to `name`.
    pub fn copy(&self, from: impl AsRef<Path>, name: &str) {
        let from = from.as_ref();
        if from.is_dir() {
            for entry in fs::read_dir(from).expect("a folder").flatten() {
                self.copy(entry.path(), &format!("{name}/{}", entry.file_name().display()));
            }
        } else {
            self.write(
                name,
                fs::read(from).unwrap_or_else(|error| panic!("{}: {error}", from.display())),
            );
        }
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    #[track_caller]
    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).expect("UTF-8 text")
    }

    /// A command that starts in this folder.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(if program.as_ref() == "tilecram" {
            self.binary.as_ref()
        } else {
            program.as_ref()
        });
        command.current_dir(self.folder.path());
        command
    }

    /// Runs a command line such as `tilecram map a.csv -o a`, split at spaces.
    #[track_caller]
    pub fn run(&self, line: &str) -> Ran {
        let mut words = line.split_whitespace();
        Ran::from(self.command(words.next().expect("a program")).args(words))
    }

    /// Runs a tool that must succeed, and print no warning.
    #[track_caller]
    pub fn quietly(&self, line: &str) {
        let ran = self.run(line);
        assert_eq!(ran.stderr, "", "{line}");
        ran.succeeds();
    }
}

/// What a finished command printed.
#[derive(Debug)]
#[must_use]
pub struct Ran {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<&mut Command> for Ran {
    #[track_caller]
    fn from(command: &mut Command) -> Self {
        let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self {
            status: output.status.code(),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        }
    }
}

impl Ran {
    /// Standard output of a command that must have succeeded.
    #[track_caller]
    pub fn succeeds(self) -> String {
        assert_eq!(self.status, Some(0), "{}{}", self.stdout, self.stderr);
        self.stdout
    }

    /// The `--json` summary of a command that must have succeeded.
    #[track_caller]
    pub fn json(self) -> serde_json::Value {
        serde_json::from_str(&self.succeeds()).expect("a JSON summary")
    }

    /// Standard error of a command that must have exited with `status`.
    #[track_caller]
    pub fn fails(self, status: i32) -> String {
        assert_eq!(self.status, Some(status), "{}{}", self.stdout, self.stderr);
        self.stderr
    }
}
