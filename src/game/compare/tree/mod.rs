//! Compares two whole records by what they say, node by node and whatever the properties are.
//!
//! Both are first given the form that `fix` would give them. So layout, charset, spelling and the order of properties
//! make no difference.

mod outline;
mod pairing;
mod statement;

pub use outline::Outline;
use pairing::pair;
use statement::Statement;

use std::fmt;

/// Something that one record says and another does not.
#[derive(Clone, Copy, Debug)]
pub struct Loss<'a> {
    /// How many moves lead there.
    move_number: u32,
    is_in_variation: bool,
    /// `None` where the node itself is missing, with all that follows it.
    statement: Option<&'a Statement>,
}

impl Outline {
    /// What this record says that `new` does not, in file order.
    pub fn losses<'a>(&'a self, new: &'a Outline) -> impl Iterator<Item = Loss<'a>> {
        let partners = pair(self, new);
        self.nodes.iter().enumerate().flat_map(move |(index, node)| {
            let loss = |statement| Loss {
                move_number: node.move_number,
                is_in_variation: index >= self.main_line_len,
                statement,
            };
            let Some(partner) = partners[index].map(|partner| &new.nodes[partner]) else {
                let is_first_missing = index == 0 || partners[node.parent].is_some();
                return Vec::from_iter(is_first_missing.then(|| loss(None)));
            };
            let is_lost = |old: &&Statement| !partner.statement(&old.name).is_some_and(|new| new.includes(old));
            node.statements.iter().filter(is_lost).map(|old| loss(Some(old))).collect()
        })
    }
}

/// What follows `it has` in a sentence.
impl fmt::Display for Loss<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let number = self.move_number;
        match (self.statement, self.is_in_variation) {
            (Some(statement), false) if number == 0 => write!(f, "{}", statement.name),
            (Some(statement), false) => write!(f, "{} at move {number}", statement.name),
            (Some(statement), true) => write!(f, "{} at move {number} of a variation", statement.name),
            (None, false) if number == 0 => f.write_str("a starting position"),
            (None, false) => write!(f, "moves from move {number} on"),
            (None, true) => write!(f, "a variation at move {number}"),
        }
    }
}
