//! A scratch folder to run sgfkit in, and ways to read what it wrote.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub type Row = BTreeMap<String, String>;

/// Black on column E and White on column F of a 9x9 board: 36 points against 27.
pub const WALLS: &str =
    ";B[ea];W[fa];B[eb];W[fb];B[ec];W[fc];B[ed];W[fd];B[ee];W[fe];B[ef];W[ff];B[eg];W[fg];B[eh];W[fh];B[ei];W[fi]";
/// Black has just taken a ko; White's retake is `bb`.
pub const KO: &str = ";B[ba];W[ca];B[ab];W[db];B[bc];W[cc];B[gg];W[bb];B[cb]";

pub struct Scratch(tempfile::TempDir);

pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

pub fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures").join(name)
}

/// The files of a folder, without the archives that cannot be read whole.
pub fn sound_fixtures(folder: &str) -> impl Iterator<Item = fs::DirEntry> {
    let entries = fs::read_dir(fixture(folder)).unwrap().map(Result::unwrap);
    entries.filter(|entry| entry.file_name() != "corrupt-archive.zip")
}

/// A standard 9x9 game with these further root properties and nodes.
pub fn game(rest: &str) -> String {
    format!("(;GM[1]FF[4]CA[UTF-8]SZ[9]{rest})\n")
}

pub fn parse_csv(text: &str) -> Vec<Row> {
    csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
}

/// The named cells of each row, joined by `|`.
pub fn cells(rows: &[Row], columns: &str) -> Vec<String> {
    rows.iter().map(|row| columns.split(' ').map(|column| row[column].as_str()).collect::<Vec<_>>().join("|")).collect()
}

/// Runs a command on one file that holds `content`, and returns the named cells of its rows.
pub fn table_of(command: &str, content: impl AsRef<[u8]>, columns: &str) -> Vec<String> {
    Scratch::with([("a.sgf", content)]).table(&format!("{command} a.sgf"), columns)
}

impl Scratch {
    pub fn new() -> Scratch {
        Scratch(tempfile::tempdir().unwrap())
    }

    pub fn with<C: AsRef<[u8]>>(files: impl IntoIterator<Item = (&'static str, C)>) -> Scratch {
        let scratch = Scratch::new();
        files.into_iter().for_each(|(name, content)| scratch.write(name, content));
        scratch
    }

    /// Holds a copy of the files in one folder of `fixtures`, but for the archives that would fail any run.
    pub fn with_fixtures(folder: &str) -> Scratch {
        let scratch = Scratch::new();
        for entry in sound_fixtures(folder) {
            fs::copy(entry.path(), scratch.0.path().join(entry.file_name())).unwrap();
        }
        scratch
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.path(name)).unwrap()).into_owned()
    }

    /// Every file below a folder, sorted.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let root = self.path(folder);
        let files = walkdir::WalkDir::new(&root)
            .sort_by_file_name()
            .into_iter()
            .map(Result::unwrap)
            .filter(|entry| entry.file_type().is_file());
        files.map(|entry| entry.path().strip_prefix(&root).unwrap().to_string_lossy().replace('\\', "/")).collect()
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sgfkit"));
        command.args(shlex::split(arguments).unwrap()).current_dir(self.0.path());
        command.env_remove("GITHUB_STEP_SUMMARY");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        self.pipe(arguments, b"")
    }

    pub fn pipe(&self, arguments: &str, input: &[u8]) -> Run {
        let mut child = self.command(arguments).spawn().unwrap();
        // It may rightly fail before it reads.
        _ = child.stdin.take().unwrap().write_all(input);
        let output = child.wait_with_output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        assert!(!stderr.contains("panicked"), "sgfkit {arguments}: {stderr}");
        Run { status: output.status.code().unwrap(), stdout, stderr }
    }

    /// Runs git without the user's own configuration, and gives its exit status.
    pub fn try_git(&self, arguments: &str) -> i32 {
        let mut git = Command::new("git");
        git.args(["-c", "user.name=Keeper", "-c", "user.email=keeper@example.org"]);
        git.args(shlex::split(arguments).unwrap()).current_dir(self.0.path());
        git.env("GIT_CONFIG_GLOBAL", self.path("none")).env("GIT_CONFIG_NOSYSTEM", "1");
        git.output().unwrap().status.code().unwrap()
    }

    pub fn git(&self, arguments: &str) {
        assert_eq!(self.try_git(arguments), 0, "git {arguments}");
    }

    pub fn commit(&self) {
        self.git("add --all");
        self.git("commit --message Change");
    }

    /// Runs a command that must succeed.
    pub fn ok(&self, arguments: &str) -> Run {
        let run = self.run(arguments);
        assert_eq!(run.status, 0, "sgfkit {arguments}: {}{}", run.stdout, run.stderr);
        run
    }

    /// Runs a command that cannot make a change, and must say so.
    pub fn refuses(&self, arguments: &str, message: &str) -> Run {
        let run = self.run(arguments);
        assert!(run.status == 1 && run.stderr.contains(message), "sgfkit {arguments}: {} {}", run.status, run.stderr);
        run
    }

    /// Runs a command that must fail with status 2 and this in its message.
    pub fn fails(&self, arguments: &str, message: &str) {
        let run = self.run(arguments);
        assert!(run.status == 2 && run.stderr.contains(message), "sgfkit {arguments}: {} {}", run.status, run.stderr);
    }

    pub fn rows(&self, arguments: &str) -> Vec<Row> {
        let run = self.run(&format!("{arguments} --format csv"));
        assert!(run.status < 2, "sgfkit {arguments}: {}", run.stderr);
        parse_csv(&run.stdout)
    }

    /// As [`table`](Self::table), for a run that gives what it can of a damaged archive, names that, and fails.
    pub fn salvaged(&self, command: &str, archive: &str, columns: &str) -> Vec<String> {
        let run = self.run(&format!("{command} {archive} --format csv --quiet"));
        assert!(run.status == 2 && run.stderr.contains(archive), "sgfkit {command}: {} {}", run.status, run.stderr);
        cells(&parse_csv(&run.stdout), columns)
    }

    pub fn table(&self, arguments: &str, columns: &str) -> Vec<String> {
        cells(&self.rows(arguments), columns)
    }
}

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "`{part}` is not in:\n{text}"));
}
