//! Chooses the format of an output.

use std::path::Path;

use anyhow::{Result, bail};
use clap::ValueEnum;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::cli::report::selection::FileNames;
use crate::cli::table::RowEncoding;
use crate::corpus::output::is_gzip;

/// Other programs open a file by these extensions, so it must hold that format. Any other, such as `.log`, promises none.
const WELL_KNOWN: &str = "7z arrow bmp bz2 csv db doc docx duckdb eps feather gib gif html jpeg jpg json junit ngf ods odt \
    orc parquet pdf png pptx ps rar rtf sarif sgf sqlite sqlite3 svg tar tbz tbz2 tgz tif tiff toml tsv txz tzst ugf ugi webp \
    xls xlsm xlsx xz yaml yml zip zst";

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Csv,
    /// JSON Lines
    Json,
    Parquet,
    /// One page, which needs no network
    Html,
    Svg,
    Sgf,
    /// GitHub Actions annotations
    Github,
    /// SARIF 2.1.0
    Sarif,
    /// JUnit XML
    Junit,
    /// A summary for a pull request
    Markdown,
}

impl Format {
    /// `None` unless it holds rows.
    pub fn encoding(self) -> Option<RowEncoding> {
        match self {
            Format::Csv => Some(RowEncoding::Csv),
            Format::Json => Some(RowEncoding::Json),
            Format::Parquet => Some(RowEncoding::Parquet),
            _ => None,
        }
    }

    pub fn file_names(self) -> FileNames {
        if self == Format::Html { FileNames::Bare } else { FileNames::WithFolders }
    }
}

/// The formats that a command offers. The first is its default.
#[derive(Clone, Copy)]
pub struct Formats(pub &'static [Format]);

impl Formats {
    pub const ROWS: Formats = Formats(&[Format::Csv, Format::Json, Format::Parquet]);
    pub const TEXT_OR_ROWS: Formats = Formats(&[Format::Text, Format::Csv, Format::Json, Format::Parquet]);
    pub const REPORT: Formats = Formats(&[Format::Text, Format::Csv, Format::Json, Format::Html, Format::Parquet]);
    pub const GAMES: Formats = Formats(&[Format::Sgf]);

    fn values(self) -> impl Iterator<Item = PossibleValue> {
        self.0.iter().filter_map(Format::to_possible_value)
    }

    /// For `--format`.
    pub fn parser(self) -> impl TypedValueParser<Value = Format> {
        PossibleValuesParser::new(self.values()).try_map(|name| Format::from_str(&name, false))
    }

    /// The one that was asked for, or else that the file's extension names, or else the first.
    ///
    /// It is an error if the extension names another well-known format.
    pub fn pick(self, asked: Option<Format>, path: Option<&Path>) -> Result<Format> {
        let (None, Some((path, extension))) = (asked, path.zip(path.and_then(extension))) else {
            return Ok(asked.unwrap_or(self.0[0]));
        };
        let name = format_name(&extension);
        let named = Format::from_str(name, false).ok().filter(|format| self.0.contains(format));
        if named.is_none() && WELL_KNOWN.split(' ').any(|known| known == name) {
            let offered: Vec<_> = self.values().map(|value| value.get_name().to_owned()).collect();
            bail!("{}: this cannot be written as .{extension}, only as {}", path.display(), offered.join(", "));
        }
        Ok(named.unwrap_or(self.0[0]))
    }
}

/// In lower case, and before any `.gz`.
fn extension(path: &Path) -> Option<String> {
    let inner = if is_gzip(path) { Path::new(path.file_stem()?) } else { path };
    Some(inner.extension()?.to_string_lossy().to_lowercase())
}

fn format_name(extension: &str) -> &str {
    match extension {
        "jsonl" | "ndjson" => "json",
        "xml" => "junit",
        "md" => "markdown",
        "htm" => "html",
        "txt" => "text",
        "sgfs" => "sgf",
        other => other,
    }
}
