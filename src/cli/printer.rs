//! Writes what a workflow gives, as the rows of a table or as text.

use std::io::Write;
use std::path::Path;

use anyhow::Result;

use super::flags::formats::pick_format;
use super::table::{Rows, Table, TableStyle, TableWriter};
use crate::corpus::output::Output;
use crate::corpus::table::Row;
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
    writer: Option<TableWriter>,
}

impl Printer {
    pub fn new(mut out: Output, table: Option<&Table>) -> Result<Printer> {
        let writer = table.map(|table| table.begin(&mut out)).transpose()?;
        Ok(Printer { out, writer })
    }

    /// For the table of `--rejects`.
    pub fn of_rejects(path: Option<&Path>, has_header: bool) -> Result<Option<Printer>> {
        let style = TableStyle { format: pick_format(None, path)?, has_header, has_bom: false, is_raw_text: false };
        let table = Table::of::<RejectRow<'_>>(style);
        path.map(|_| Printer::new(Output::open(path)?.dispensable(), Some(&table))).transpose()
    }

    /// What has been found can be read while the run goes on.
    pub fn write(&mut self, printed: Printed) -> Result<(), RunError> {
        match &mut self.writer {
            Some(writer) => writer.write(printed.rows, &mut self.out)?,
            None => self.out.write_all(printed.text.as_bytes())?,
        }
        Ok(self.out.flush()?)
    }

    /// For what is made one row at a time on this thread.
    pub fn push(&mut self, row: &impl Row, text: impl FnOnce() -> String) -> Result<(), RunError> {
        Ok(match &mut self.writer {
            Some(writer) => writer.push(row, &mut self.out),
            None => self.out.write_all(text().as_bytes()),
        }?)
    }

    pub fn finish(mut self) -> Result<()> {
        self.writer.map(|mut writer| writer.end(&mut self.out)).transpose()?;
        Ok(self.out.finish()?)
    }
}
