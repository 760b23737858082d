//! Chooses the format of an output.

use std::path::Path;

use anyhow::{Result, bail};
use clap::ValueEnum;

use super::super::table::TableFormat;
use super::values::flag_values;
use crate::corpus::output::is_gzip;

/// Other programs open a file by these extensions, so it must hold that format. Any other, such as `.log`, promises none.
const WELL_KNOWN: &str = "7z arrow bmp bz2 csv db doc docx duckdb eps feather gib gif html jpeg jpg json junit ngf ods odt \
    orc parquet pdf png pptx ps rar rtf sarif sgf sqlite sqlite3 svg tar tbz tbz2 tgz tif tiff toml tsv txz tzst ugf ugi webp \
    xls xlsm xlsx xz yaml yml zip zst";

flag_values!(TableFormat {
    Csv "csv",
    Json "json" "JSON Lines",
    Parquet "parquet",
});

/// The formats of commands that have text as well as rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum ListFormat {
    Text,
    Csv,
    /// JSON Lines
    Json,
    Parquet,
}

impl ListFormat {
    /// `None` for text.
    pub fn table(self) -> Option<TableFormat> {
        match self {
            ListFormat::Text => None,
            ListFormat::Csv => Some(TableFormat::Csv),
            ListFormat::Json => Some(TableFormat::Json),
            ListFormat::Parquet => Some(TableFormat::Parquet),
        }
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
        "htm" => "html",
        "txt" => "text",
        "sgfs" => "sgf",
        other => other,
    }
}

/// Which of the `offered` formats the file's extension names. It is an error if it names another well-known one.
pub fn named_by_extension(path: Option<&Path>, offered: &[&str]) -> Result<Option<usize>> {
    let Some((path, extension)) = path.zip(path.and_then(extension)) else { return Ok(None) };
    let name = format_name(&extension);
    let found = offered.iter().position(|&format| format == name);
    if found.is_none() && WELL_KNOWN.split(' ').any(|known| known == name) {
        bail!("{}: this cannot be written as .{extension}, only as {}", path.display(), offered.join(", "));
    }
    Ok(found)
}

/// The format that was asked for, or else that the file's extension names, or else the first.
pub fn pick_format<F: ValueEnum>(asked: Option<F>, path: Option<&Path>) -> Result<F> {
    if let Some(asked) = asked {
        return Ok(asked);
    }
    let values: Vec<_> = F::value_variants().iter().filter_map(F::to_possible_value).collect();
    let names: Vec<_> = values.iter().map(|value| value.get_name()).collect();
    Ok(F::value_variants()[named_by_extension(path, &names)?.unwrap_or(0)].clone())
}
