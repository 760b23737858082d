//! Cuts three lists at the items that they all have.

use std::hash::Hash;
use std::ops::Range;

use crate::game::compare::gaps;

/// A stretch of each list.
#[derive(Clone, Debug)]
pub struct Region {
    pub base: Range<usize>,
    pub first: Range<usize>,
    pub other: Range<usize>,
}

/// What lies before each item that all three have, and then the rest. So such an item follows each region but the last.
///
/// `partners` give the place of each of the base's items in the first and the other list, which have these `lengths`.
pub fn regions(partners: [&[Option<usize>]; 2], lengths: [usize; 2]) -> Vec<Region> {
    let pairs = partners[0].iter().zip(partners[1]).enumerate();
    let shared = pairs.filter_map(|(base, (&first, &other))| Some([base, first?, other?]));
    let mut start = [0; 3];
    let region = |[base, first, other]: [usize; 3]| {
        let start = std::mem::replace(&mut start, [base + 1, first + 1, other + 1]);
        Region { base: start[0]..base, first: start[1]..first, other: start[2]..other }
    };
    shared.chain([[partners[0].len(), lengths[0], lengths[1]]]).map(region).collect()
}

/// The same for lists whose items are paired if they are equal.
pub fn regions_of<T: Eq + Hash>(base: &[T], first: &[T], other: &[T]) -> Vec<Region> {
    let partners = [first, other].map(|side| {
        let mut partners = Vec::with_capacity(base.len());
        let mut next = 0;
        for gap in gaps(base, side) {
            partners.extend((next..gap.second.start).map(Some).chain(gap.first.map(|_| None)));
            next = gap.second.end;
        }
        partners.extend((next..side.len()).map(Some));
        partners
    });
    regions([&partners[0], &partners[1]], [first.len(), other.len()])
}
