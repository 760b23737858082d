//! Writes rows as CSV, JSON or Parquet.

mod parquet;
mod printer;
mod rows;
mod text;

pub use printer::{Printed, Printer};
pub use rows::Rows;

use crate::corpus::table::{Column, Row};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowEncoding {
    Csv,
    /// JSON Lines.
    Json,
    Parquet,
}

/// How the user wants tables written.
#[derive(Clone, Copy, Debug)]
pub struct TableStyle {
    pub encoding: RowEncoding,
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
