//! Writes what a command gives in order, as the rows of a table or as text.

use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;

use super::parquet::ParquetFile;
use super::{RowEncoding, Rows, Table, TableStyle};
use crate::cli::flags::formats::Formats;
use crate::corpus::output::Output;
use crate::corpus::table::{Row, Value};
use crate::corpus::{RejectRow, RunError};

/// What one thread has made of some games. Only one of the two is used.
#[derive(Default)]
pub struct Printed {
    pub rows: Rows,
    pub text: String,
}

pub struct Printer {
    pub out: Output,
    /// `None` for text.
    table: Option<Table>,
    parquet: Option<Box<ParquetFile>>,
}

impl Printer {
    pub fn new(out: Output, table: Option<&Table>) -> io::Result<Printer> {
        let mut printer = Printer { out, table: None, parquet: None };
        table.map(|table| printer.begin(table)).transpose()?;
        Ok(printer)
    }

    /// For the table of `--rejects`.
    pub fn of_rejects(path: Option<&Path>, has_header: bool) -> Result<Option<Printer>> {
        let Some(encoding) = Formats::ROWS.pick(None, path)?.encoding().filter(|_| path.is_some()) else {
            return Ok(None);
        };
        let table = Table::of::<RejectRow<'_>>(TableStyle { encoding, has_header, has_bom: false, is_raw_text: false });
        Ok(Some(Printer::new(Output::open(path)?.dispensable(), Some(&table))?))
    }

    /// Writes what comes before the rows, even if there will be none.
    pub fn begin(&mut self, table: &Table) -> io::Result<()> {
        match table.style.encoding {
            RowEncoding::Csv => {
                let mut header = Rows::default();
                header.bytes.extend(if table.style.has_bom { "\u{FEFF}" } else { "" }.as_bytes());
                for column in table.columns.iter().filter(|_| table.style.has_header) {
                    header.push_cell(table, Value::Text(&column.name));
                }
                self.out.write_all(&header.bytes)?;
            }
            RowEncoding::Json => {}
            RowEncoding::Parquet => self.parquet = Some(Box::new(ParquetFile::new(&table.columns)?)),
        }
        self.table = Some(table.clone());
        Ok(())
    }

    /// What has been found can be read while the run goes on.
    pub fn write(&mut self, printed: Printed) -> Result<(), RunError> {
        self.write_rows(printed.rows)?;
        self.out.write_all(printed.text.as_bytes())?;
        Ok(self.out.flush()?)
    }

    pub fn write_rows(&mut self, rows: Rows) -> io::Result<()> {
        match &mut self.parquet {
            Some(parquet) => parquet.append(rows.columns, &mut self.out),
            None => self.out.write_all(&rows.bytes),
        }
    }

    /// For what is made one row at a time on this thread.
    pub fn push(&mut self, row: &impl Row, text: impl FnOnce() -> String) -> Result<(), RunError> {
        let Some(table) = &self.table else { return Ok(self.out.write_all(text().as_bytes())?) };
        let mut rows = Rows::default();
        rows.push(table, row);
        Ok(self.write_rows(rows)?)
    }

    pub fn finish(mut self) -> Result<()> {
        self.parquet.map(|parquet| parquet.end(&mut self.out)).transpose()?;
        Ok(self.out.finish()?)
    }
}
