//! The one place that decides where output may go, and puts files there safely.

mod destination;
mod error;
mod file;
mod file_name;
mod in_place;
mod mirror;
mod replacing;
mod template;

pub use destination::{Destination, Target, Written};
pub(crate) use error::OutputError;
pub use file::{Output, check_distinct, check_replaceable, ensure_not_output};
#[cfg(feature = "cli")]
pub use file::{holds_games, is_gzip};
pub use in_place::{InPlace, Obstacle};
pub use mirror::{ChosenName, mirrored_path};
pub use replacing::Replaces;
#[cfg(feature = "cli")]
pub use replacing::first_loss;
pub use template::NameTemplate;
