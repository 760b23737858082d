//! How a record relates to the one that is kept, in words.

use super::{Kinship, Member};
use crate::game::compare::Field;
use crate::record::diagnostic::text::game_name;

pub fn field_names(fields: &[Field], separator: &str) -> String {
    fields.iter().map(|field| field.name()).collect::<Vec<_>>().join(separator)
}

pub fn describe_difference(first_difference: u32) -> String {
    match first_difference {
        0 => "the starting stones differ".to_owned(),
        number => format!("move {number} is the first to differ"),
    }
}

/// The message of the finding that `member` is a duplicate.
pub fn describe_duplicate(member: &Member, kept: &Member) -> String {
    let relation = match member.kinship {
        Kinship::Identical => String::new(),
        Kinship::Symmetric => ", turned or mirrored".to_owned(),
        Kinship::Truncated => "; this record stops earlier".to_owned(),
        Kinship::Longer => "; this record goes on longer".to_owned(),
        Kinship::Similar { first_difference } => format!("; {}", describe_difference(first_difference)),
    };
    format!("{} has the same game{relation}", game_name(&kept.description.file, kept.description.game))
}
