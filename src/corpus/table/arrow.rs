//! Tables as Arrow's record batches, with the types that Parquet files get.

use std::sync::Arc;

use arrow_array::builder::{BooleanBuilder, Date32Builder, Float64Builder, Int64Builder, StringBuilder};
use arrow_array::cast::AsArray;
use arrow_array::{ArrayRef, RecordBatch};
use arrow_schema::{DataType, Field, Schema, SchemaRef};

use super::cell::days_since_1970;
use super::{Column, ColumnType, Row, Value};

/// As many as a row group of Parquet has.
const BATCH_ROWS: usize = 1 << 16;
/// For tables with long texts.
const BATCH_TEXT_BYTES: usize = 32 << 20;

/// The columns of a table, as Arrow has them. An empty cell is null.
#[derive(Clone, Debug)]
pub struct ArrowTable {
    schema: SchemaRef,
    kinds: Vec<ColumnType>,
}

/// Rows on their way into a record batch. Any thread can gather some, and [`append`](Self::append) joins them.
///
/// ```
/// use sgfkit::ArrowRows;
/// use sgfkit::table::{ArrowTable, Row};
/// use sgfkit::export::MoveRow;
///
/// let table = ArrowTable::new(&MoveRow::columns());
/// let mut all = ArrowRows::default();
/// sgfkit::export_moves(
///     &sgfkit::Corpus::new(["fixtures/games"])?,
///     |row, rows: &mut ArrowRows| rows.push(&table, row),
///     |rows| Ok(all.append(&table, rows)),
/// )?;
/// assert!(all.finish(&table).num_rows() > 0);
/// # Ok::<(), sgfkit::RunError>(())
/// ```
#[derive(Debug, Default)]
pub struct ArrowRows {
    /// Empty until the first cell comes.
    columns: Vec<ColumnBuilder>,
    /// Of the next cell.
    column: usize,
    rows: usize,
}

#[derive(Debug)]
enum ColumnBuilder {
    Text(StringBuilder),
    Integer(Int64Builder),
    Decimal(Float64Builder),
    Boolean(BooleanBuilder),
    Date(Date32Builder),
}

impl ArrowTable {
    /// A table with these columns.
    pub fn new(columns: &[Column]) -> ArrowTable {
        let field = |column: &Column| {
            let kind = match column.kind {
                ColumnType::Text => DataType::Utf8,
                ColumnType::Integer => DataType::Int64,
                ColumnType::Decimal => DataType::Float64,
                ColumnType::Boolean => DataType::Boolean,
                ColumnType::Date => DataType::Date32,
            };
            Field::new(&*column.name, kind, true)
        };
        let schema = Arc::new(Schema::new(columns.iter().map(field).collect::<Vec<_>>()));
        ArrowTable { schema, kinds: columns.iter().map(|column| column.kind).collect() }
    }

    /// That of each of its batches.
    pub fn schema(&self) -> SchemaRef {
        Arc::clone(&self.schema)
    }
}

impl ArrowRows {
    /// Adds a row, or the first cells of one if the table has more columns.
    pub fn push(&mut self, table: &ArrowTable, row: &impl Row) {
        row.cells(|value| self.push_cell(table, value));
    }

    /// For tables whose columns depend on the run. A row ends with its last column.
    ///
    /// # Panics
    ///
    /// If the value is not of its column's type.
    pub fn push_cell(&mut self, table: &ArrowTable, value: Value<'_>) {
        self.begin(table);
        self.columns[self.column].push(value);
        self.column += 1;
        if self.column == self.columns.len() {
            self.column = 0;
            self.rows += 1;
        }
    }

    /// Puts more rows behind these.
    pub fn append(&mut self, table: &ArrowTable, mut more: ArrowRows) {
        self.begin(table);
        self.columns.iter_mut().zip(&mut more.columns).for_each(|(column, more)| column.append(&more.finish()));
        self.rows += more.rows;
    }

    /// Whether there is no row.
    pub fn is_empty(&self) -> bool {
        self.rows == 0
    }

    /// Whether there are enough for a batch: 65,536 rows, or fewer with long texts.
    pub fn is_full(&self) -> bool {
        let text_bytes = |column: &ColumnBuilder| match column {
            ColumnBuilder::Text(texts) => texts.values_slice().len(),
            _ => 0,
        };
        self.rows >= BATCH_ROWS || self.columns.iter().map(text_bytes).sum::<usize>() >= BATCH_TEXT_BYTES
    }

    /// Takes all the rows out.
    ///
    /// # Panics
    ///
    /// If the last row lacks some cells.
    pub fn finish(&mut self, table: &ArrowTable) -> RecordBatch {
        self.begin(table);
        self.rows = 0;
        let columns = self.columns.iter_mut().map(ColumnBuilder::finish).collect();
        RecordBatch::try_new(table.schema(), columns).expect("each row is whole")
    }

    #[inline]
    fn begin(&mut self, table: &ArrowTable) {
        if self.columns.is_empty() {
            self.columns.extend(table.kinds.iter().map(|&kind| ColumnBuilder::new(kind)));
        }
    }
}

impl ColumnBuilder {
    /// It starts with no room, for a thread may gather only a few rows.
    fn new(kind: ColumnType) -> ColumnBuilder {
        match kind {
            ColumnType::Text => ColumnBuilder::Text(StringBuilder::with_capacity(0, 0)),
            ColumnType::Integer => ColumnBuilder::Integer(Int64Builder::with_capacity(0)),
            ColumnType::Decimal => ColumnBuilder::Decimal(Float64Builder::with_capacity(0)),
            ColumnType::Boolean => ColumnBuilder::Boolean(BooleanBuilder::with_capacity(0)),
            ColumnType::Date => ColumnBuilder::Date(Date32Builder::with_capacity(0)),
        }
    }

    fn push(&mut self, value: Value<'_>) {
        match (self, value) {
            (ColumnBuilder::Text(column), Value::Text(text) | Value::Word(text)) => column.append_value(text),
            (ColumnBuilder::Integer(column), Value::Integer(number)) => column.append_value(number),
            (ColumnBuilder::Integer(column), Value::Decimal(number)) => column.append_value(number as i64),
            (ColumnBuilder::Decimal(column), Value::Decimal(number)) => column.append_value(number),
            (ColumnBuilder::Decimal(column), Value::Integer(number)) => column.append_value(number as f64),
            (ColumnBuilder::Boolean(column), Value::Boolean(truth)) => column.append_value(truth),
            (ColumnBuilder::Date(column), Value::Word(day)) => column.append_value(days_since_1970(day)),
            (ColumnBuilder::Text(column), Value::Unknown) => column.append_null(),
            (ColumnBuilder::Integer(column), Value::Unknown) => column.append_null(),
            (ColumnBuilder::Decimal(column), Value::Unknown) => column.append_null(),
            (ColumnBuilder::Boolean(column), Value::Unknown) => column.append_null(),
            (ColumnBuilder::Date(column), Value::Unknown) => column.append_null(),
            (_, value) => panic!("{value:?} is not of its column's type"),
        }
    }

    fn append(&mut self, more: &ArrayRef) {
        match self {
            ColumnBuilder::Text(column) => column.append_array(more.as_string()).expect("a batch has less than 2 GiB"),
            ColumnBuilder::Integer(column) => column.append_array(more.as_primitive()),
            ColumnBuilder::Decimal(column) => column.append_array(more.as_primitive()),
            ColumnBuilder::Boolean(column) => column.append_array(more.as_boolean()),
            ColumnBuilder::Date(column) => column.append_array(more.as_primitive()),
        }
    }

    fn finish(&mut self) -> ArrayRef {
        match self {
            ColumnBuilder::Text(column) => Arc::new(column.finish()),
            ColumnBuilder::Integer(column) => Arc::new(column.finish()),
            ColumnBuilder::Decimal(column) => Arc::new(column.finish()),
            ColumnBuilder::Boolean(column) => Arc::new(column.finish()),
            ColumnBuilder::Date(column) => Arc::new(column.finish()),
        }
    }
}
