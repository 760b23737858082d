//! Writes a table's rows in order.

use std::io::{self, Write};

use super::parquet::ParquetFile;
use super::{Rows, Table, TableFormat};
use crate::corpus::table::{Row, Value};

pub struct TableWriter {
    table: Table,
    parquet: Option<Box<ParquetFile>>,
}

impl Table {
    /// Writes what comes before the rows, even if there will be none.
    pub fn begin(&self, out: &mut dyn Write) -> io::Result<TableWriter> {
        if self.style.format == TableFormat::Csv {
            out.write_all(if self.style.has_bom { "\u{FEFF}" } else { "" }.as_bytes())?;
            if self.style.has_header {
                let mut header = Rows::default();
                self.columns.iter().for_each(|column| header.push_cell(self, Value::Text(&column.name)));
                out.write_all(&header.bytes)?;
            }
        }
        let parquet =
            (self.style.format == TableFormat::Parquet).then(|| ParquetFile::new(&self.columns)).transpose()?;
        Ok(TableWriter { table: self.clone(), parquet: parquet.map(Box::new) })
    }
}

impl TableWriter {
    /// For rows that are made one at a time on the writing thread.
    pub fn push(&mut self, row: &impl Row, out: &mut dyn Write) -> io::Result<()> {
        let mut rows = Rows::default();
        rows.push(&self.table, row);
        self.write(rows, out)
    }

    pub fn write(&mut self, rows: Rows, out: &mut dyn Write) -> io::Result<()> {
        match &mut self.parquet {
            Some(parquet) => parquet.append(rows.columns, out),
            None => out.write_all(&rows.bytes),
        }
    }

    /// Writes what comes after the rows.
    pub fn end(&mut self, out: &mut dyn Write) -> io::Result<()> {
        self.parquet.take().map_or(Ok(()), |parquet| parquet.end(out))
    }
}
