//! Tables with typed columns. A column is declared once, and every format and the manual come from that.

#[cfg(feature = "arrow")]
mod arrow;
mod cell;
mod column;
mod games;
mod names;

#[cfg(feature = "arrow")]
pub use arrow::{ArrowRows, ArrowTable};
pub use cell::{Cell, FileName, Number, Value, Verbatim, Word, days_since_1970};
pub(crate) use column::row;
pub use column::{Column, ColumnType, Row};
pub use games::{GameRow, RankCell, property_cell};
pub use names::{PointName, RegionName};
