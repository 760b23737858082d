//! Finds which position of one record is which of another.

use std::collections::{HashMap, VecDeque};

use super::super::runs::gaps;
use super::{Arrival, Outline};

/// So many moves in a row may have been corrected. A longer run is another line, to which the comments do not belong.
const MOST_CORRECTED_MOVES: usize = 4;

/// For each position of `old`, the same one in `new`.
///
/// That is the one to which the same moves lead, even if a variation has become the main line. But where moves of the
/// main line have been corrected, added or left out, the rest of it is still paired.
pub fn pair(old: &Outline, new: &Outline) -> Vec<Option<usize>> {
    let strict = follow(old, new, vec![Some(0)]);
    let common = old.main_line().zip(new.main_line()).take_while(|(old, new)| old == new).count();
    if common + 1 == old.main_line_len.min(new.main_line_len) {
        return strict;
    }
    let aligned = follow(old, new, align(old, new));
    let agreeing = |partners: &[Option<usize>]| {
        let pairs = old.nodes.iter().zip(partners).skip(common + 1);
        pairs
            .filter(|(node, partner)| partner.is_some_and(|partner| new.nodes[partner].arrival == node.arrival))
            .count()
    };
    let is_in_main_line = |partner: &Option<usize>| partner.is_some_and(|partner| partner < new.main_line_len);
    let has_changed_places = strict[common + 1].is_some() || strict[old.main_line_len..].iter().any(is_in_main_line);
    if has_changed_places && agreeing(&strict) >= agreeing(&aligned) { strict } else { aligned }
}

/// The partners of the main line's positions.
fn align(old: &Outline, new: &Outline) -> Vec<Option<usize>> {
    let [before, after] = [old, new].map(|outline| outline.main_line().collect::<Vec<_>>());
    let mut partners = vec![Some(0)];
    let mut next = 1;
    for gap in gaps(&before, &after) {
        partners.extend((next..=gap.second.start).map(Some));
        let movers = |line: &[&Arrival]| line.iter().map(|arrival| arrival.mover()).collect::<Vec<_>>();
        let is_corrected = gap.first.len() <= MOST_CORRECTED_MOVES
            && movers(&before[gap.first.clone()]) == movers(&after[gap.second.clone()]);
        partners.extend((0..gap.first.len()).map(|offset| is_corrected.then_some(gap.second.start + offset + 1)));
        next = gap.second.end + 1;
    }
    partners.extend((next..new.main_line_len).map(Some));
    partners
}

/// Goes on from the first positions' partners, to wherever the same moves lead.
fn follow(old: &Outline, new: &Outline, mut partners: Vec<Option<usize>>) -> Vec<Option<usize>> {
    let mut is_taken = vec![false; new.nodes.len()];
    partners.iter().flatten().for_each(|&partner| is_taken[partner] = true);
    partners.resize(old.nodes.len(), None);
    let (mut olds, mut news) = (Vec::new(), Vec::new());
    for node in 0..old.nodes.len() {
        let Some(partner) = partners[node] else { continue };
        olds.splice(.., old.children(node).filter(|&child| partners[child].is_none()));
        news.splice(.., new.children(partner).filter(|&child| !is_taken[child]));
        olds.iter().zip(pair_siblings(old, &olds, new, &news)).for_each(|(&child, found)| partners[child] = found);
    }
    partners
}

/// What tells apart siblings that have one move, the surest first.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Likeness<'a> {
    MainLine,
    Whole(u64),
    Next(Option<&'a Arrival>),
    Any,
}

/// For each of the siblings `olds`, the one of `news` that has its move.
pub fn pair_siblings(old: &Outline, olds: &[usize], new: &Outline, news: &[usize]) -> Vec<Option<usize>> {
    fn likeness(outline: &Outline, node: usize, round: usize) -> Option<(&Arrival, Likeness<'_>)> {
        let arrival = &outline.nodes[node].arrival;
        let likeness = match round {
            0 => (node < outline.main_line_len).then_some(Likeness::MainLine)?,
            1 => Likeness::Whole(outline.digest(node)),
            2 => Likeness::Next(outline.continuation(node).map(|next| &outline.nodes[next].arrival)),
            // Variations that start with words alone have nothing in common for that.
            _ => (*arrival != Arrival::Setup(Vec::new())).then_some(Likeness::Any)?,
        };
        Some((arrival, likeness))
    }
    match (olds, news) {
        ([], _) | (_, []) => return vec![None; olds.len()],
        (&[only], &[other]) => return vec![(old.nodes[only].arrival == new.nodes[other].arrival).then_some(other)],
        _ => {}
    }
    let mut partners = vec![None; olds.len()];
    let mut free: Vec<_> = news.iter().copied().map(Some).collect();
    for round in 0..4 {
        let mut places: HashMap<_, VecDeque<usize>> = HashMap::new();
        for (place, key) in free.iter().enumerate().filter_map(|(at, node)| Some((at, likeness(new, (*node)?, round)?)))
        {
            places.entry(key).or_default().push_back(place);
        }
        for (&node, partner) in olds.iter().zip(&mut partners).filter(|(_, partner)| partner.is_none()) {
            let place = likeness(old, node, round).and_then(|key| places.get_mut(&key)?.pop_front());
            *partner = place.and_then(|place| free[place].take());
        }
    }
    partners
}
