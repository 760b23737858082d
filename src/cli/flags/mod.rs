//! The flags that commands share.

pub mod filters;
pub mod formats;
pub mod misuse;
pub mod ranking;
pub mod rewriting;
pub mod scoring;
pub mod unique;
pub mod values;

use formats::Format;

use std::io::{self, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use clap::{Args, ColorChoice};
use encoding_rs::Encoding;

use super::progress::StandardError;
use super::report::listing::Width;
use super::table::TableStyle;
use crate::corpus::output::Output;
use crate::corpus::{ConfigFile, Corpus, CorpusOptions, Layer, Reader, RunTotals, Shard, parse_encoding, parse_rules};
use crate::game::draw::Palette;
use crate::go::{KoRule, Rules, Suicide};
use crate::record::RuleOverrides;
use crate::record::diagnostic::text::{Counted, grouped, harmless};
use crate::record::diagnostic::{Code, Level};

/// Whether the terminal understands escape sequences. A Windows console must first be told to.
fn takes_escapes() -> bool {
    anstyle_query::term_supports_color()
        && (anstyle_query::windows::enable_ansi_colors() != Some(false) || anstyle_query::term_supports_ansi_color())
}

/// How records are read, whether one or many.
#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Reading")]
pub struct ReadingArgs {
    /// Read every record in this charset (gb18030, shift_jis, euc-kr, big5, latin1, ...)
    #[arg(long, value_name = "CHARSET", value_parser = parse_encoding)]
    encoding: Option<&'static Encoding>,
    /// Read every record as played under these rules: japanese, korean, chinese, aga, bga, french,
    /// new-zealand, ing, tromp-taylor, stone-scoring, or a KataGo rule string
    #[arg(long, value_parser = parse_rules)]
    rules: Option<Rules>,
    /// Override the ko rule
    #[arg(long, value_name = "RULE")]
    ko: Option<KoRule>,
    /// Override the suicide rule
    #[arg(long, value_name = "RULE")]
    suicide: Option<Suicide>,
    /// Make every departure from FF[4] an error
    #[arg(long)]
    strict: bool,
    /// Do not report these codes
    #[arg(long, value_name = "CODE", value_delimiter = ',')]
    ignore: Vec<Code>,
    /// A CSV with the columns name and alias, which gives each player one name
    #[arg(long, value_name = "FILE")]
    players: Option<PathBuf>,
    /// Use this configuration, not the nearest sgfkit.toml
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Use no configuration
    #[arg(long, conflicts_with = "config")]
    no_config: bool,
    /// When to use colour
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    color: ColorChoice,
}

impl ReadingArgs {
    /// `outputs` are the files that the run will write.
    pub fn options(&self, outputs: &[Option<&Path>], is_quiet: bool) -> CorpusOptions {
        let config = match &self.config {
            Some(path) => ConfigFile::At(path.clone()),
            None if self.no_config => ConfigFile::None,
            None => ConfigFile::Nearest,
        };
        let reader = Reader(Layer {
            encoding: self.encoding,
            rules: RuleOverrides { rules: self.rules, ko: self.ko, suicide: self.suicide },
            strict: self.strict,
            levels: self.ignore.iter().map(|&code| (code, Level::Off)).collect(),
            ..Layer::default()
        });
        CorpusOptions {
            reader,
            config,
            players: self.players.clone(),
            outputs: outputs.iter().flatten().map(PathBuf::from).collect(),
            watcher: Some(Arc::new(StandardError { is_quiet })),
            ..CorpusOptions::default()
        }
    }

    pub fn palette(&self, is_terminal: bool) -> Palette {
        let is_colored = match self.color {
            ColorChoice::Never => false,
            ColorChoice::Auto => is_terminal && !anstyle_query::no_color() && takes_escapes(),
            ColorChoice::Always => {
                anstyle_query::windows::enable_ansi_colors();
                true
            }
        };
        Palette { is_colored }
    }
}

/// Which files are read.
#[derive(Args, Clone, Debug)]
pub struct InputArgs {
    /// Files, folders or archives; - is standard input
    #[arg(value_name = "PATH", required_unless_present_any = ["files_from", "allow_empty"], help_heading = None)]
    paths: Vec<PathBuf>,
    /// Also read the paths in FILE, one a line or NUL-separated; - is standard input
    #[arg(long, value_name = "FILE", help_heading = "Input")]
    files_from: Option<PathBuf>,
    /// Skip the files, folders and archive members that match
    #[arg(long, value_name = "GLOB", help_heading = "Input")]
    exclude: Vec<String>,
    /// Read only part I, from 0, of N parts; each game is in one of them
    #[arg(long, value_name = "I/N", help_heading = "Input")]
    shard: Option<Shard>,
    /// Succeed even if there are no game files
    #[arg(long, help_heading = "Input")]
    allow_empty: bool,
    /// Worker threads [default: one a core]
    #[arg(short, long, value_name = "N", help_heading = "Input")]
    jobs: Option<NonZeroUsize>,
    /// No progress and no summary
    #[arg(short, long, help_heading = "Input")]
    pub quiet: bool,
    #[command(flatten)]
    pub reading: ReadingArgs,
}

impl InputArgs {
    /// `outputs` are the files that the run will write.
    pub fn options(&self, outputs: &[Option<&Path>]) -> CorpusOptions {
        CorpusOptions {
            paths: self.paths.clone(),
            files_from: self.files_from.clone(),
            exclude: self.exclude.clone(),
            shard: self.shard,
            allows_empty: self.allow_empty,
            jobs: self.jobs,
            ..self.reading.options(outputs, self.quiet)
        }
    }

    /// The paths for a command that is suggested, or a stand-in, and how they are read. A page gives no folder away.
    pub fn for_shell(&self, is_for_page: bool) -> String {
        const MOST_PATHS: usize = 3;
        let word = |path: &PathBuf| {
            let is_private = is_for_page && (path.is_absolute() || path.components().count() > 1);
            let text = path.to_str().filter(|text| !is_private && !text.starts_with('-') && harmless(text) == *text)?;
            shlex::try_quote(text).ok().map(String::from)
        };
        let words: Option<Vec<_>> = self.paths.iter().map(word).collect();
        let words = words.filter(|words| (1..=MOST_PATHS).contains(&words.len()) && self.files_from.is_none());
        let ReadingArgs { encoding, rules, .. } = &self.reading;
        let mut words = words.unwrap_or(vec!["PATH".to_owned()]);
        let excluded = self.exclude.iter().filter_map(|glob| word(&glob.into()));
        words.extend(excluded.map(|glob| format!("--exclude {glob}")));
        words.extend(encoding.map(|encoding| format!("--encoding {}", encoding.name())));
        words.extend(rules.map(|rules| format!("--rules {}", rules.set.name())));
        words.join(" ")
    }

    /// Writes the closing summary. A closed standard error is no reason to fail.
    pub fn summarise(&self, write: impl FnOnce(&mut io::Stderr) -> io::Result<()>) {
        if !self.quiet {
            _ = write(&mut io::stderr());
        }
    }

    /// The usual summary: how many games were read, and then `rest`.
    pub fn summarise_totals(&self, totals: RunTotals, rest: &str) {
        let unreadable = match totals.unreadable {
            0 => String::new(),
            count => format!(" ({} unreadable; `sgfkit validate` says why)", grouped(count)),
        };
        self.summarise(|err| writeln!(err, "{} read{unreadable}{rest}", Counted(totals.games, "game")));
    }
}

/// Where results go, and how tables are written.
#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Output")]
pub struct OutputArgs {
    /// Write to FILE; its extension picks the format unless --format does
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Leave out the CSV header, so that the outputs of several runs concatenate
    #[arg(long)]
    no_header: bool,
    /// Start CSV with a byte order mark, which Excel needs
    #[arg(long)]
    bom: bool,
    /// In CSV, do not put an apostrophe before text that a spreadsheet would take for a formula
    #[arg(long)]
    raw_text: bool,
}

impl OutputArgs {
    pub fn path(&self) -> Option<&Path> {
        self.output.as_deref()
    }

    pub fn open(&self, corpus: &Corpus) -> Result<Output> {
        Ok(Output::open(self.path())?.made_from(&corpus.damaged))
    }

    pub fn is_terminal(&self) -> bool {
        self.output.is_none() && io::stdout().is_terminal()
    }

    /// `None` unless the format holds rows.
    pub fn style(&self, format: Format) -> Option<TableStyle> {
        let encoding = format.encoding()?;
        Some(TableStyle { encoding, has_header: self.has_header(), has_bom: self.bom, is_raw_text: self.raw_text })
    }

    pub fn has_header(&self) -> bool {
        !self.no_header
    }

    /// A file is not kept to the width of the terminal.
    pub fn width(&self) -> Width {
        if self.path().is_some_and(|path| path.as_os_str() != "-") { Width(None) } else { Width::of_stdout() }
    }
}
