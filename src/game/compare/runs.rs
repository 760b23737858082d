//! Lines up two lists of moves, and names the runs in which they part.

use std::collections::HashMap;
use std::hash::Hash;
use std::ops::Range;

use imara_diff::{Algorithm, Diff, InternedInput, Interner};

/// The moves of a ko fight that was copied in another order lie no further apart than this.
const MOST_MOVES_WITHIN_REORDERING: usize = 12;
/// A reordering is sought over no more runs than this, which keeps the work linear.
const MOST_RUNS_IN_REORDERING: usize = 24;
/// The best lining-up takes time in proportion to the moves left over. With more than this, a good one must do.
const MOST_UNPAIRED_IN_BEST: usize = 3_000;
/// Counting those takes more than linear time and memory, so longer lists get the good one at once.
const MOST_COUNTED: usize = 40_000;
/// Amid moves that differ, this many may agree by chance.
const MOST_CHANCE_MOVES: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum RunKind {
    /// Each record has moves of its own here.
    Differs,
    /// One record has moves here and the other has none.
    Missing,
    /// The other record has these moves too, under other numbers.
    Reordered,
}

impl RunKind {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// A stretch in which two lists part, as indices into each.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    pub kind: RunKind,
    pub first: Range<usize>,
    pub second: Range<usize>,
}

impl Run {
    fn new(first: Range<usize>, second: Range<usize>) -> Run {
        let kind = if first.is_empty() || second.is_empty() { RunKind::Missing } else { RunKind::Differs };
        Run { kind, first, second }
    }

    fn through(&self, last: &Run) -> Run {
        Run::new(self.first.start..last.first.end, self.second.start..last.second.end)
    }

    fn moves_until(&self, next: &Run) -> usize {
        next.first.start - self.first.end
    }

    fn len(&self) -> usize {
        self.first.len().max(self.second.len())
    }
}

/// How many moves can be paired off in their order. It compares 64 at a time (Crochemore and others, 2001).
pub fn common_count<T: Eq + Hash>(first: &[T], second: &[T]) -> usize {
    let words = first.len().div_ceil(64);
    let mut places: HashMap<&T, Vec<u64>> = HashMap::new();
    for (index, item) in first.iter().enumerate() {
        places.entry(item).or_insert_with(|| vec![0; words])[index / 64] |= 1 << (index % 64);
    }
    let mut unpaired = vec![u64::MAX; words];
    for matches in second.iter().filter_map(|item| places.get(item)) {
        let mut carry = false;
        for (word, matches) in unpaired.iter_mut().zip(matches) {
            let sum;
            (sum, carry) = word.carrying_add(*word & matches, carry);
            *word = sum | *word & !matches;
        }
    }
    unpaired.iter().map(|word| word.count_zeros() as usize).sum()
}

/// What is left when as many moves as possible have been paired off in their order.
pub fn gaps<T: Eq + Hash>(first: &[T], second: &[T]) -> Vec<Run> {
    let mut input = InternedInput { before: Vec::new(), after: Vec::new(), interner: Interner::new(first.len()) };
    input.update_before(first.iter());
    input.update_after(second.iter());
    let range = |range: Range<u32>| range.start as usize..range.end as usize;
    let moves = first.len() + second.len();
    let has_few_unpaired = || moves - 2 * common_count(first, second) <= MOST_UNPAIRED_IN_BEST;
    let is_quick = moves <= MOST_UNPAIRED_IN_BEST || moves <= MOST_COUNTED && has_few_unpaired();
    Diff::compute(if is_quick { Algorithm::MyersMinimal } else { Algorithm::Myers }, &input)
        .hunks()
        .map(|hunk| Run::new(range(hunk.before), range(hunk.after)))
        .collect()
}

/// The runs that turn `first` into `second`, as a reader would list them.
pub fn runs<T: Ord + Hash>(first: &[T], second: &[T]) -> Vec<Run> {
    let gaps = gaps(first, second);
    let mut runs: Vec<Run> = Vec::new();
    let mut rest = &gaps[..];
    while let Some(gap) = rest.first() {
        if let Some(last) = end_of_reordering(rest, first, second) {
            runs.push(Run { kind: RunKind::Reordered, ..gap.through(&rest[last]) });
            rest = &rest[last + 1..];
            continue;
        }
        match runs.last_mut().filter(|run| agree_by_chance(run, gap)) {
            Some(run) => *run = run.through(gap),
            None => runs.push(gap.clone()),
        }
        rest = &rest[1..];
    }
    mark_distant_reorderings(&mut runs, first, second);
    runs
}

fn agree_by_chance(run: &Run, next: &Run) -> bool {
    let between = run.moves_until(next);
    run.kind != RunKind::Reordered && between <= MOST_CHANCE_MOVES && run.len() + next.len() > 4 * between
}

/// The first of `gaps` by whose end both lists have had the same moves.
fn end_of_reordering<T: Ord>(gaps: &[Run], first: &[T], second: &[T]) -> Option<usize> {
    let near = gaps.windows(2).take_while(|pair| pair[0].moves_until(&pair[1]) <= MOST_MOVES_WITHIN_REORDERING);
    (0..=near.take(MOST_RUNS_IN_REORDERING).count()).find(|&last| {
        let whole = gaps[0].through(&gaps[last]);
        whole.first.len() == whole.second.len() && sorted(&first[whole.first]) == sorted(&second[whole.second])
    })
}

/// Two moves that have each other's numbers may lie far apart, and are then a run each.
fn mark_distant_reorderings<T: Ord>(runs: &mut [Run], first: &[T], second: &[T]) {
    // What follows the end of the other record has no place in that one.
    let is_ending = |run: &Run| run.first.end == first.len() && run.len() > MOST_MOVES_WITHIN_REORDERING;
    let open = || runs.iter().filter(|run| run.kind != RunKind::Reordered && !is_ending(run));
    let only_first = sorted(open().flat_map(|run| &first[run.first.clone()]));
    let only_second = sorted(open().flat_map(|run| &second[run.second.clone()]));
    let all_among = |moves: &[T], others: &[&T]| moves.iter().all(|one| others.binary_search(&one).is_ok());
    for run in runs {
        if all_among(&first[run.first.clone()], &only_second) && all_among(&second[run.second.clone()], &only_first) {
            run.kind = RunKind::Reordered;
        }
    }
}

fn sorted<'a, T: Ord>(moves: impl IntoIterator<Item = &'a T>) -> Vec<&'a T> {
    let mut moves: Vec<&T> = moves.into_iter().collect();
    moves.sort_unstable();
    moves
}
