//! Merges the moves that each side has corrected, added or left out within the main line.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::positions::adds_to;
use super::regions::{Region, regions};
use super::{Places, Sides, Unmergeable, agreed};
use crate::game::compare::tree::{Arrival, Outline, pair};

/// The merged main line from its root, as far as the sides can be lined up. It ends at a position that all have.
pub fn merge(sides: Sides<'_>) -> Result<Vec<(Places, Arrival)>, Unmergeable> {
    let Sides { first, other, .. } = sides;
    let root = Places { base: sides.base.map(|_| 0), first: Some(0), other: Some(0) };
    let mut line = vec![(root, start(sides).ok_or(Unmergeable::OtherStart)?)];
    let Some(base) = sides.base else { return Ok(line) };
    let partners = [first, other].map(|side| {
        let in_main_line = |partner: Option<usize>| partner.filter(|&partner| partner < side.main_line_len);
        pair(base, side).into_iter().take(base.main_line_len).map(in_main_line).collect::<Vec<_>>()
    });
    let regions = regions([&partners[0], &partners[1]], [first.main_line_len, other.main_line_len]);
    // The first region lies before the root, and the last has no position after it.
    for region in &regions[1..regions.len() - 1] {
        let [in_base, in_first, in_other] = [region.base.end, region.first.end, region.other.end];
        let next = agreed(&base.nodes[in_base].arrival, &first.nodes[in_first].arrival, &other.nodes[in_other].arrival);
        let is_open = base.nodes[region.base.start..=in_base].iter().any(|node| node.is_disputed);
        let Some((between, next)) = between(region, base, sides).zip(next).filter(|_| !is_open) else { break };
        line.extend(between);
        line.push((Places { base: Some(in_base), first: Some(in_first), other: Some(in_other) }, next.clone()));
    }
    Ok(line)
}

/// The starting stones. Without a base they must be the same, for their union would be a third position.
fn start(Sides { base, first, other }: Sides<'_>) -> Option<Arrival> {
    let stones = |side: &Outline| side.nodes[0].arrival.stones().iter().copied().collect::<BTreeMap<_, _>>();
    let (first, other) = (stones(first), stones(other));
    let Some(base) = base.map(stones) else {
        return (first == other).then(|| Arrival::Setup(first.into_iter().collect()));
    };
    let mut merged = Vec::new();
    for point in first.keys().chain(other.keys()).collect::<BTreeSet<_>>() {
        merged.extend(agreed(base.get(point), first.get(point), other.get(point))?.map(|&stone| (*point, stone)));
    }
    Some(Arrival::Setup(merged))
}

/// The positions of a region. `None` if the sides differ on it, or one has annotated a move that the other took out.
fn between(region: &Region, base: &Outline, Sides { first, other, .. }: Sides<'_>) -> Option<Vec<(Places, Arrival)>> {
    let moves = |side: &Outline, range: &Range<usize>| -> Vec<Arrival> {
        side.nodes[range.clone()].iter().map(|node| node.arrival.clone()).collect()
    };
    let (old, own, others) = (moves(base, &region.base), moves(first, &region.first), moves(other, &region.other));
    let is_untouched = |side: &Outline, range: &Range<usize>, moves: &[Arrival]| {
        moves == old && region.base.clone().zip(range.clone()).all(|(old, new)| !adds_to(side, new, base, old, false))
    };
    let (in_first, in_other, arrivals) = match () {
        () if own == others => (true, true, own),
        () if is_untouched(other, &region.other, &others) => (true, false, own),
        () if is_untouched(first, &region.first, &own) => (false, true, others),
        () => return None,
    };
    let places = |offset: usize| Places {
        base: None,
        first: in_first.then_some(region.first.start + offset),
        other: in_other.then_some(region.other.start + offset),
    };
    Some((0..).map(places).zip(arrivals).collect())
}
