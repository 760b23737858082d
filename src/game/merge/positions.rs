//! Merges the trees: which lines there are, in which order, and which of them is the game.

use std::collections::HashSet;

use super::properties::{MergedFrame, merge_frames};
use super::{Places, Sides, Unmergeable, agreed, main_line};
use crate::game::compare::tree::{Arrival, Outline, dispute, pair_siblings};

pub struct MergedPosition {
    /// The same position in the first record.
    pub first: Option<usize>,
    pub arrival: Arrival,
    pub frames: Vec<MergedFrame>,
    /// The frame of its parent that it follows, unless that is the last.
    pub parent_frame: Option<usize>,
    pub children: Vec<usize>,
}

/// The root comes first.
pub fn merge(sides: Sides<'_>) -> Result<Vec<MergedPosition>, Unmergeable> {
    let line = main_line::merge(sides)?;
    let last = line.len() - 1;
    let mut merged = Vec::new();
    let mut places = Vec::new();
    for (index, (own, arrival)) in line.into_iter().enumerate() {
        let children = Vec::from_iter((index < last).then_some(index + 1));
        merged.push(MergedPosition { arrival, children, ..sides.position(own) });
        places.push(own);
    }
    let mut end_of_main_line = last;
    let mut index = 0;
    while let Some(&own) = places.get(index) {
        let mut fork = Fork::at(sides, own, index < last);
        let goes_on = index == end_of_main_line && fork.choose_main_line();
        if goes_on {
            end_of_main_line = merged.len();
        }
        if let Some((frame, conflict)) = merged[index].frames.last_mut().zip(fork.conflict()) {
            frame.add_conflict(&conflict);
        }
        for child in fork.order.into_iter().map(|branch| fork.branches[branch]) {
            merged[index].children.push(places.len());
            merged.push(sides.position(child));
            places.push(child);
        }
        index += 1;
    }
    Ok(merged)
}

impl<'a> Sides<'a> {
    /// The first side that has a position, and its place there.
    fn holder(self, places: Places) -> (&'a Outline, usize) {
        let own = places.first.map(|node| (self.first, node));
        own.or(places.other.map(|node| (self.other, node))).expect("a side has each position that is kept")
    }

    fn position(self, places: Places) -> MergedPosition {
        let (side, node) = self.holder(places);
        let frames = merge_frames(
            self.base.zip(places.base).map(|(base, node)| &base.nodes[node]),
            places.first.map(|node| &self.first.nodes[node]),
            places.other.map(|node| &self.other.nodes[node]),
        );
        MergedPosition {
            first: places.first,
            arrival: side.nodes[node].arrival.clone(),
            frames,
            parent_frame: (!side.follows_last_frame(node)).then_some(side.nodes[node].parent_frame),
            children: Vec::new(),
        }
    }
}

/// Whether a side says something at a position, or in the lines from it, that the base does not.
///
/// Without `follows_main_line`, the main line's next position is left out.
pub fn adds_to(side: &Outline, node: usize, base: &Outline, old: usize, follows_main_line: bool) -> bool {
    let mut waiting = vec![(node, old)];
    while let Some((node, old)) = waiting.pop() {
        let [own, olds] = [(side, node), (base, old)].map(|(it, node)| children(it, Some(node), !follows_main_line));
        let partners: Option<Vec<_>> = pair_siblings(side, &own, base, &olds).into_iter().collect();
        match partners.filter(|_| base.nodes[old].includes(&side.nodes[node])) {
            Some(partners) => waiting.extend(own.into_iter().zip(partners)),
            None => return true,
        }
    }
    false
}

fn children(side: &Outline, node: Option<usize>, skips_main_line: bool) -> Vec<usize> {
    let all = node.into_iter().flat_map(|node| side.children(node));
    all.filter(|&child| !skips_main_line || child >= side.main_line_len).collect()
}

/// The lines that go on from one position.
struct Fork<'a> {
    sides: Sides<'a>,
    places: Places,
    /// The base's come first, in its order.
    branches: Vec<Places>,
    /// Those that are kept.
    order: Vec<usize>,
    /// Those that the first side and the other insist on, against each other.
    disputed: [Vec<usize>; 2],
    /// For the base, the first side and the other, the branch with which its line goes on.
    continuations: [Option<usize>; 3],
}

impl<'a> Fork<'a> {
    /// With `skips_main_line`, the main line has been merged beyond here.
    fn at(sides: Sides<'a>, places: Places, skips_main_line: bool) -> Fork<'a> {
        let Sides { first, other, .. } = sides;
        let base = sides.base.unwrap_or(first);
        let olds = children(base, places.base, skips_main_line);
        let own = children(first, places.first, skips_main_line);
        let others = children(other, places.other, skips_main_line);
        let (in_first, in_other) =
            (pair_siblings(base, &olds, first, &own), pair_siblings(base, &olds, other, &others));
        let new_own = without(&own, &in_first);
        let new_others = without(&others, &in_other);
        let in_both = pair_siblings(first, &new_own, other, &new_others);

        let old = |index: usize| Places { base: Some(olds[index]), first: in_first[index], other: in_other[index] };
        let mut branches: Vec<_> = (0..olds.len()).map(old).collect();
        branches.extend(new_own.iter().zip(&in_both).map(|(&own, &other)| Places {
            base: None,
            first: Some(own),
            other,
        }));
        branches.extend(
            without(&new_others, &in_both).into_iter().map(|it| Places { other: Some(it), ..Places::default() }),
        );

        let branch_of = |side: &Outline, node: Option<usize>, place: fn(&Places) -> Option<usize>| {
            let next = side.continuation(node?)?;
            branches.iter().position(|branch| place(branch) == Some(next))
        };
        let continuations = [
            branch_of(base, places.base, |branch| branch.base),
            branch_of(first, places.first, |branch| branch.first),
            branch_of(other, places.other, |branch| branch.other),
        ];
        let mut fork = Fork { sides, places, branches, order: Vec::new(), disputed: Default::default(), continuations };
        let is_kept: Vec<_> = (0..fork.branches.len()).map(|branch| fork.settle_removal(branch)).collect();
        fork.order = fork.merged_order(&is_kept, olds.len());
        fork
    }

    /// Whether a branch stays. One that a side has removed only does if the other has added to it, as a conflict.
    fn settle_removal(&mut self, branch: usize) -> bool {
        let places = self.branches[branch];
        let Some((base, old)) = self.sides.base.zip(places.base) else { return true };
        let (keeper, side, node) = match (places.first, places.other) {
            (Some(node), None) => (0, self.sides.first, node),
            (None, Some(node)) => (1, self.sides.other, node),
            (first, _) => return first.is_some(),
        };
        let is_promoted = node < side.main_line_len && old >= base.main_line_len;
        let stays = is_promoted || base.nodes[old].is_disputed || adds_to(side, node, base, old, true);
        if stays {
            self.disputed[keeper].push(branch);
            self.branches[branch].base = None;
        }
        stays
    }

    /// The first side's order, unless only the other has changed it. The first `olds` branches are the base's.
    fn merged_order(&self, is_kept: &[bool], olds: usize) -> Vec<usize> {
        let order = |place: fn(&Places) -> Option<usize>| {
            let mut order: Vec<_> =
                (0..is_kept.len()).filter(|&it| is_kept[it] && place(&self.branches[it]).is_some()).collect();
            order.sort_by_key(|&branch| place(&self.branches[branch]));
            order
        };
        let (own, others) = (order(|branch| branch.first), order(|branch| branch.other));
        let keeps_order = |order: &[usize]| order.iter().filter(|&&branch| branch < olds).is_sorted();
        let other_leads = keeps_order(&own) && (!keeps_order(&others) || own.iter().all(|&branch| branch < olds));
        let (leading, following) = if other_leads { (others, own) } else { (own, others) };
        let mut seen = HashSet::new();
        leading.into_iter().chain(following).filter(|&branch| seen.insert(branch)).collect()
    }

    /// Puts the branch first with which the game goes on, and returns whether there is one.
    fn choose_main_line(&mut self) -> bool {
        let [old, own, others] = self.continuations;
        let is_open = self
            .sides
            .base
            .zip(self.places.base)
            .is_some_and(|(base, node)| base.continuation(node).is_some_and(|next| base.nodes[next].is_disputed));
        // One side has put another move in the place of one that the other has annotated.
        let is_contested =
            own.is_some() && others.is_some() && self.disputed.iter().flatten().any(|&it| Some(it) == old);
        let chosen = agreed((!is_open && !is_contested).then_some(old), Some(own), Some(others));
        let follows = |&branch: &usize| {
            let (side, node) = self.sides.holder(self.branches[branch]);
            side.follows_last_frame(node)
        };
        let wanted = chosen.flatten().unwrap_or(own.or(others));
        let main =
            wanted.filter(|branch| self.order.contains(branch)).or_else(|| self.order.iter().copied().find(follows));
        if chosen.is_none() {
            self.disputed.iter_mut().zip([own, others]).for_each(|(disputed, branch)| disputed.extend(branch));
        } else if let Some(branch) = main.filter(|_| main != wanted) {
            // One side has ended the game here, and the other's variation would go on with it.
            self.disputed[usize::from(self.branches[branch].first.is_none())].push(branch);
        }
        self.order.sort_by_key(|&branch| Some(branch) != main);
        main.is_some()
    }

    fn conflict(&self) -> Option<String> {
        let [first, other] = self.disputed.clone().map(|mut branches| {
            branches.sort_unstable();
            branches.dedup();
            branches.into_iter().map(|branch| {
                let (side, node) = self.sides.holder(self.branches[branch]);
                dispute::move_line(&side.nodes[node].arrival.describe(side.size))
            })
        });
        (first.len() + other.len() > 0).then(|| dispute::write(first, other))
    }
}

/// The nodes that are nobody's partner.
fn without(nodes: &[usize], partners: &[Option<usize>]) -> Vec<usize> {
    let taken: HashSet<_> = partners.iter().flatten().collect();
    nodes.iter().copied().filter(|node| !taken.contains(node)).collect()
}
