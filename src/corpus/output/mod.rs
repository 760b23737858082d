//! The one place that decides where output may go, and puts files there safely.

mod covering;
mod destination;
mod error;
mod file;
mod file_name;
mod in_place;
mod mirror;
mod replacing;
mod shelf;
mod template;

pub use covering::{OldReview, loss};
pub use destination::{Destination, Target, Written};
pub(crate) use error::OutputError;
pub use file::{Output, check_distinct, check_replaceable, ensure_not_output, holds_games, is_gzip};
pub use in_place::{InPlace, Obstacle};
pub use mirror::{ChosenName, mirrored_path};
pub use replacing::{Replaces, first_loss};
pub use shelf::Shelf;
pub use template::NameTemplate;
