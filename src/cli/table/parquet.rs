//! Tables as Parquet, with real types and nulls.

use std::io::{self, Write};
use std::sync::Arc;

use parquet::basic::{Compression, LogicalType, Repetition, Type as PhysicalType};
use parquet::column::writer::{ColumnWriter, ColumnWriterImpl};
use parquet::data_type::{ByteArray, ByteArrayType, DataType};
use parquet::errors::ParquetError;
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::types::Type;

use crate::corpus::table::{Column, ColumnType, Value, days_since_1970};

/// A row group is held in memory until it is written. This size is what readers expect, and stays within tens of megabytes.
const GROUP_ROWS: usize = 1 << 16;
/// For tables with long texts.
const GROUP_TEXT_BYTES: usize = 32 << 20;
/// The crate wants an object for each text. Made so many at a time, they stay in the cache.
const BATCH_ROWS: usize = 64;

/// Some rows of one column. Only the values of its type are used.
#[derive(Default)]
pub struct ColumnValues {
    /// For each row, 1 if it has a value, as Parquet's definition levels are.
    levels: Vec<i16>,
    integers: Vec<i64>,
    decimals: Vec<f64>,
    booleans: Vec<bool>,
    days: Vec<i32>,
    texts: Texts,
}

impl ColumnValues {
    #[inline(always)]
    pub fn push(&mut self, kind: ColumnType, value: Value<'_>) {
        self.levels.push(i16::from(!matches!(value, Value::Unknown)));
        match value {
            Value::Unknown => {}
            Value::Text(text) => self.texts.push_or_repeat(text),
            Value::Word(day) if kind == ColumnType::Date => self.days.push(days_since_1970(day)),
            Value::Word(word) => self.texts.push(word),
            Value::Integer(number) if kind == ColumnType::Decimal => self.decimals.push(number as f64),
            Value::Integer(number) => self.integers.push(number),
            Value::Decimal(number) if kind == ColumnType::Integer => self.integers.push(number as i64),
            Value::Decimal(number) => self.decimals.push(number),
            Value::Boolean(truth) => self.booleans.push(truth),
        }
    }

    fn append(&mut self, mut more: ColumnValues) {
        self.levels.append(&mut more.levels);
        self.integers.append(&mut more.integers);
        self.decimals.append(&mut more.decimals);
        self.booleans.append(&mut more.booleans);
        self.days.append(&mut more.days);
        self.texts.bytes.append(&mut more.texts.bytes);
        self.texts.repeats.append(&mut more.texts.repeats);
    }

    /// Writes the first `rows` rows and removes them. The vectors keep their room for the next row group.
    fn write_first(&mut self, rows: usize, writer: &mut ColumnWriter<'_>) -> Result<(), ParquetError> {
        fn write<T: DataType>(
            values: &mut Vec<T::T>,
            levels: &[i16],
            writer: &mut ColumnWriterImpl<'_, T>,
        ) -> Result<(), ParquetError> {
            let written = writer.write_batch(values, Some(levels), None)?;
            values.drain(..written);
            Ok(())
        }
        let levels = self.levels.drain(..rows.min(self.levels.len()));
        match writer {
            ColumnWriter::Int64ColumnWriter(writer) => write(&mut self.integers, levels.as_slice(), writer),
            ColumnWriter::DoubleColumnWriter(writer) => write(&mut self.decimals, levels.as_slice(), writer),
            ColumnWriter::BoolColumnWriter(writer) => write(&mut self.booleans, levels.as_slice(), writer),
            ColumnWriter::Int32ColumnWriter(writer) => write(&mut self.days, levels.as_slice(), writer),
            ColumnWriter::ByteArrayColumnWriter(writer) => self.texts.write(levels.as_slice(), writer),
            _ => unreachable!("the schema has no other type"),
        }
    }
}

/// A text that repeats is held once, for a table of moves has the file's name in every row.
#[derive(Default)]
struct Texts {
    bytes: Vec<u8>,
    repeats: Vec<Repeat>,
}

/// Rows that have the same text.
struct Repeat {
    bytes: u32,
    rows: u32,
}

impl Texts {
    #[inline(always)]
    fn push(&mut self, text: &str) {
        self.bytes.extend_from_slice(text.as_bytes());
        self.repeats.push(Repeat { bytes: text.len() as u32, rows: 1 });
    }

    fn push_or_repeat(&mut self, text: &str) {
        match self.repeats.last_mut() {
            Some(repeat) if repeat.bytes as usize == text.len() && self.bytes.ends_with(text.as_bytes()) => {
                repeat.rows += 1
            }
            _ => self.push(text),
        }
    }

    /// Writes as many as `levels` has, and removes them.
    fn write(&mut self, levels: &[i16], writer: &mut ColumnWriterImpl<'_, ByteArrayType>) -> Result<(), ParquetError> {
        let all = ByteArray::from(&self.bytes[..]);
        let mut bytes_done = 0;
        let mut repeats_done = 0;
        let mut values = Vec::new();
        for levels in levels.chunks(BATCH_ROWS) {
            values.resize(levels.iter().filter(|&&level| level == 1).count(), all.clone());
            for value in &mut values {
                let repeat = &mut self.repeats[repeats_done];
                let length = repeat.bytes as usize;
                // To compare with the last batch is cheaper than to make an object.
                if *value.data() != self.bytes[bytes_done..][..length] {
                    *value = all.slice(bytes_done, length);
                }
                repeat.rows -= 1;
                if repeat.rows == 0 {
                    bytes_done += length;
                    repeats_done += 1;
                }
            }
            writer.write_batch(&values, Some(levels), None)?;
        }
        self.bytes.drain(..bytes_done);
        self.repeats.drain(..repeats_done);
        Ok(())
    }
}

pub struct ParquetFile {
    /// Its bytes are passed on after each row group.
    writer: SerializedFileWriter<Vec<u8>>,
    waiting: Vec<ColumnValues>,
}

fn field(column: &Column) -> Result<Arc<Type>, ParquetError> {
    let (physical, logical) = match column.kind {
        ColumnType::Text => (PhysicalType::BYTE_ARRAY, Some(LogicalType::String)),
        ColumnType::Integer => (PhysicalType::INT64, None),
        ColumnType::Decimal => (PhysicalType::DOUBLE, None),
        ColumnType::Boolean => (PhysicalType::BOOLEAN, None),
        ColumnType::Date => (PhysicalType::INT32, Some(LogicalType::Date)),
    };
    let field = Type::primitive_type_builder(&column.name, physical).with_repetition(Repetition::OPTIONAL);
    field.with_logical_type(logical).build().map(Arc::new)
}

impl ParquetFile {
    pub fn new(columns: &[Column]) -> io::Result<ParquetFile> {
        let fields = columns.iter().map(field).collect::<Result<_, _>>()?;
        let schema = Type::group_type_builder("sgfkit").with_fields(fields).build()?;
        let mut properties = WriterProperties::builder().set_compression(Compression::SNAPPY);
        // To find the least and greatest text would take a tenth of the time, and seldom lets a reader skip rows.
        for column in columns.iter().filter(|column| column.kind == ColumnType::Text) {
            properties = properties.set_column_statistics_enabled((&*column.name).into(), EnabledStatistics::None);
        }
        let writer = SerializedFileWriter::new(Vec::new(), Arc::new(schema), Arc::new(properties.build()))?;
        Ok(ParquetFile { writer, waiting: columns.iter().map(|_| ColumnValues::default()).collect() })
    }

    pub fn append(&mut self, columns: Vec<ColumnValues>, out: &mut dyn Write) -> io::Result<()> {
        self.waiting.iter_mut().zip(columns).for_each(|(waiting, more)| waiting.append(more));
        let text_bytes =
            |columns: &[ColumnValues]| columns.iter().map(|column| column.texts.bytes.len()).sum::<usize>();
        while self.waiting[0].levels.len() >= GROUP_ROWS || text_bytes(&self.waiting) >= GROUP_TEXT_BYTES {
            self.write_group(out)?;
        }
        Ok(())
    }

    fn write_group(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let mut group = self.writer.next_row_group()?;
        for waiting in &mut self.waiting {
            let mut column = group.next_column()?.expect("the schema has a field for each column");
            waiting.write_first(GROUP_ROWS, column.untyped())?;
            column.close()?;
        }
        group.close()?;
        out.write_all(&std::mem::take(self.writer.inner_mut()))
    }

    pub fn end(mut self, out: &mut dyn Write) -> io::Result<()> {
        if !self.waiting[0].levels.is_empty() {
            self.write_group(out)?;
        }
        out.write_all(&self.writer.into_inner()?)
    }
}
