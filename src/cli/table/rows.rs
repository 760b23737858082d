//! Encodes rows in memory, on any thread.

use super::parquet::ColumnValues;
use super::text::{guarded, is_plain};
use super::{RowEncoding, Table};
use crate::corpus::table::{Row, Value};
use crate::record::diagnostic::text::LOG_COMMAND;

/// Rows that wait for a [`Printer`](super::Printer).
#[derive(Default)]
pub struct Rows {
    pub(super) bytes: Vec<u8>,
    /// Parquet keeps a column's values together, so its rows are not encoded yet.
    pub(super) columns: Vec<ColumnValues>,
    /// Of the next cell.
    column: usize,
}

impl Rows {
    /// Inlined, each cell's type is known here, and a number costs a few instructions.
    pub fn push(&mut self, table: &Table, row: &impl Row) {
        match table.style.encoding {
            RowEncoding::Csv => self.push_csv(table, row),
            RowEncoding::Parquet => self.push_parquet(table, row),
            RowEncoding::Json => row.cells(|value| self.push_cell(table, value)),
        }
    }

    fn push_parquet(&mut self, table: &Table, row: &impl Row) {
        self.columns.resize_with(table.columns.len(), ColumnValues::default);
        row.cells(
            #[inline(always)]
            |value| {
                self.columns[self.column].push(table.columns[self.column].kind, value);
                self.column += 1;
            },
        );
        if self.column == table.columns.len() {
            self.column = 0;
        }
    }

    fn push_csv(&mut self, table: &Table, row: &impl Row) {
        row.cells(
            #[inline(always)]
            |value| {
                self.csv(value, table.style.is_raw_text);
                self.bytes.push(b',');
                self.column += 1;
            },
        );
        if self.column == table.columns.len() {
            self.column = 0;
            self.bytes.pop();
            self.bytes.push(b'\n');
        }
    }

    /// For tables whose columns depend on the run. A row ends with its last column.
    pub fn push_cell(&mut self, table: &Table, value: Value<'_>) {
        let column = self.column;
        let is_last = column + 1 == table.columns.len();
        self.column = if is_last { 0 } else { column + 1 };
        match table.style.encoding {
            RowEncoding::Csv => {
                self.csv(value, table.style.is_raw_text);
                self.bytes.push(if is_last { b'\n' } else { b',' });
            }
            RowEncoding::Parquet => {
                self.columns.resize_with(table.columns.len(), ColumnValues::default);
                self.columns[column].push(table.columns[column].kind, value);
            }
            RowEncoding::Json => {
                self.bytes.push(if column == 0 { b'{' } else { b',' });
                self.json(&table.columns[column].name, value);
                self.bytes.extend_from_slice(if is_last { b"}\n" } else { b"" });
            }
        }
    }

    /// Only text that may need quotes goes through the csv crate, which costs more a cell than replaying a move does.
    #[inline(always)]
    fn csv(&mut self, value: Value<'_>, is_raw_text: bool) {
        match value {
            Value::Unknown => {}
            Value::Text(text) => self.text(text, is_raw_text),
            Value::Word(word) => self.word(word),
            Value::Integer(number) => self.integer(number),
            Value::Decimal(number) => self.decimal(number),
            Value::Boolean(true) => self.bytes.extend_from_slice(b"true"),
            Value::Boolean(false) => self.bytes.extend_from_slice(b"false"),
        }
    }

    /// Copies of a known length need no call.
    #[inline]
    fn word(&mut self, word: &str) {
        match *word.as_bytes() {
            [a] => self.bytes.push(a),
            [a, b] => self.bytes.extend_from_slice(&[a, b]),
            [a, b, c] => self.bytes.extend_from_slice(&[a, b, c]),
            ref longer => self.bytes.extend_from_slice(longer),
        }
    }

    fn text(&mut self, text: &str, is_raw_text: bool) {
        if is_plain(text) {
            return self.bytes.extend_from_slice(text.as_bytes());
        }
        let text = if is_raw_text { text.into() } else { guarded(text) };
        let mut writer = csv::WriterBuilder::new().buffer_capacity(256).from_writer(&mut self.bytes);
        writer.write_record([text.as_bytes()]).expect("memory takes any write");
        drop(writer);
        // The record's line break.
        self.bytes.pop();
    }

    fn json(&mut self, name: &str, value: Value<'_>) {
        self.bytes.push(b'"');
        self.bytes.extend_from_slice(name.as_bytes());
        self.bytes.extend_from_slice(b"\":");
        match value {
            Value::Unknown => self.bytes.extend_from_slice(b"null"),
            Value::Text(text) if text.contains(LOG_COMMAND) => {
                // The same text to a JSON reader.
                let escaped = serde_json::Value::from(text).to_string().replace(LOG_COMMAND, "##\\u005b");
                self.bytes.extend_from_slice(escaped.as_bytes());
            }
            Value::Text(text) | Value::Word(text) => {
                serde_json::to_writer(&mut self.bytes, text).expect("memory takes any write");
            }
            // CSV spells these as JSON does.
            Value::Integer(_) | Value::Decimal(_) | Value::Boolean(_) => self.csv(value, true),
        }
    }

    #[inline]
    fn integer(&mut self, number: i64) {
        // Nearly all are small, and a copy of a known length needs no call.
        let digit = |unit: i64| b'0' + (number / unit % 10) as u8;
        match number {
            0..10 => self.bytes.push(digit(1)),
            10..100 => self.bytes.extend_from_slice(&[digit(10), digit(1)]),
            100..1000 => self.bytes.extend_from_slice(&[digit(100), digit(10), digit(1)]),
            _ => self.bytes.extend_from_slice(itoa::Buffer::new().format(number).as_bytes()),
        }
    }

    fn decimal(&mut self, number: f64) {
        if number == (number as i64) as f64 {
            self.integer(number as i64);
        } else {
            serde_json::to_writer(&mut self.bytes, &number).expect("memory takes any write");
        }
    }
}
