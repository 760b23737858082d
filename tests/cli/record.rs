//! How a record is read, whatever the command.

mod conflicts;
mod dialects;
mod limits;
mod random;
mod syntax;
