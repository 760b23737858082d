//! Writes rows as CSV, JSON or Parquet.

mod parquet;
mod rows;
mod text;
mod writer;

pub use rows::Rows;
pub use writer::TableWriter;

use crate::corpus::table::{Column, Row};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableFormat {
    Csv,
    /// JSON Lines.
    Json,
    Parquet,
}

/// How the user wants tables written.
#[derive(Clone, Copy, Debug)]
pub struct TableStyle {
    pub format: TableFormat,
    pub has_header: bool,
    pub has_bom: bool,
    /// Text is written as it is, even if a spreadsheet would run it.
    pub is_raw_text: bool,
}

/// The columns of a table and its style: all that a thread needs to encode rows.
#[derive(Clone, Debug)]
pub struct Table {
    pub style: TableStyle,
    pub columns: Vec<Column>,
}

impl Table {
    pub fn of<R: Row>(style: TableStyle) -> Table {
        Table { style, columns: R::columns() }
    }
}
