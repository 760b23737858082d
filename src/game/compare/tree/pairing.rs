//! Finds which position of one record is which of another.

use std::collections::{HashMap, VecDeque};

use super::outline::{Arrival, Outline};

/// For each position of `old`, the one of `new` to which the same moves lead.
///
/// Of siblings with one move, the first goes with the first. The main line only goes with the main line, for it is
/// the game and a variation is not.
pub fn pair(old: &Outline, new: &Outline) -> Vec<Option<usize>> {
    let mut children: HashMap<(usize, &Arrival), VecDeque<usize>> = HashMap::new();
    for (index, node) in new.nodes.iter().enumerate().skip(1) {
        children.entry((node.parent, &node.arrival)).or_default().push_back(index);
    }
    let starts_alike = old.size == new.size && old.nodes[0].arrival == new.nodes[0].arrival;
    let mut partners = vec![starts_alike.then_some(0)];
    for (index, node) in old.nodes.iter().enumerate().skip(1) {
        let partner = partners[node.parent].and_then(|parent| children.get_mut(&(parent, &node.arrival))?.pop_front());
        partners.push(partner.filter(|&partner| index >= old.main_line_len || partner < new.main_line_len));
    }
    partners
}
