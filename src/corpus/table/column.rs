//! The declaration of columns.

use std::borrow::Cow;

use super::Value;

/// What the cells of a column hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[non_exhaustive]
#[strum(serialize_all = "kebab-case")]
pub enum ColumnType {
    /// Text.
    Text,
    /// Whole numbers.
    Integer,
    /// Any numbers.
    Decimal,
    /// True or false.
    Boolean,
    /// Days, each given as a [`Value::Word`] such as `2021-03-14`.
    Date,
}

impl ColumnType {
    /// As the manual gives it.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// One column of a table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Column {
    /// As the header gives it.
    pub name: Cow<'static, str>,
    /// What its cells hold.
    pub kind: ColumnType,
    /// As the manual gives it.
    pub meaning: &'static str,
}

impl Column {
    pub(crate) const fn new(name: &'static str, kind: ColumnType, meaning: &'static str) -> Column {
        Column { name: Cow::Borrowed(name), kind, meaning }
    }
}

/// A row whose columns are known when compiling.
pub trait Row {
    /// Its columns, in order.
    fn columns() -> Vec<Column>;

    /// Gives each cell in the order of the columns.
    fn cells(&self, cell: impl FnMut(Value<'_>));
}

/// Declares a struct that is a [`Row`]. A field's name, type and doc comment are its column's name, type and meaning.
macro_rules! row {
    (
        $(#[$attribute:meta])*
        $visibility:vis struct $row:ident<$life:lifetime> {
            $($(#[doc = $meaning:literal])+ $field:ident: $kind:ty,)*
        }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Debug)]
        #[non_exhaustive]
        $visibility struct $row<$life> {
            $($(#[doc = $meaning])+ pub $field: $kind,)*
        }

        impl<$life> $crate::corpus::table::Row for $row<$life> {
            fn columns() -> Vec<$crate::corpus::table::Column> {
                vec![$($crate::corpus::table::Column::new(
                    stringify!($field).trim_start_matches("r#"),
                    <$kind as $crate::corpus::table::Cell>::TYPE,
                    concat!($($meaning),+).trim(),
                )),*]
            }

            #[inline]
            fn cells(&self, mut cell: impl FnMut($crate::corpus::table::Value<'_>)) {
                $($crate::corpus::table::Cell::give(&self.$field, &mut cell);)*
            }
        }
    };
}

pub(crate) use row;
