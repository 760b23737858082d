//! One step of a network, in which each node learns from its other view and from its neighbours.

use super::dense::{Dense, ROWS};
use super::{Graph, Normal, States, WIDTH, narrowed, rounded};

const HIDDEN: usize = 96;

/// The hidden layer weighs a node's own view and its other one. For both views together that is half the work if it
/// weighs their sum and their difference, for those serve both.
pub struct Block {
    sum: Dense,
    difference: Dense,
    neighbours: Dense,
    narrow: Dense,
}

impl Block {
    pub fn read(numbers: &mut impl Iterator<Item = f32>) -> Block {
        let [own, other] = [(); 2].map(|()| numbers.take(WIDTH * HIDDEN).collect::<Vec<_>>());
        let mixed = |sign: f32| {
            let weights: Vec<_> = own.iter().zip(&other).map(|(own, other)| (own + sign * other) / 2.0).collect();
            Dense::new(&weights, &[0.0; HIDDEN])
        };
        Block {
            sum: mixed(1.0),
            difference: mixed(-1.0),
            neighbours: Dense::read(numbers, 2 * WIDTH, HIDDEN),
            narrow: Dense::read(numbers, HIDDEN, WIDTH),
        }
    }

    pub fn advance(&self, graph: &Graph, states: &mut States) {
        let normal = states.normalised();
        for (index, batches) in states.batches().chunks_mut(2).enumerate() {
            let first_node = index * ROWS;
            let of_views = self.weigh_views(&normal[2 * first_node..][..2 * ROWS]);
            for (half, (batch, mut sums)) in batches.iter_mut().zip(of_views).enumerate() {
                let first_row = 2 * first_node + half * ROWS;
                let mut gathered = [[[0; WIDTH]; 2]; ROWS];
                for (row, gathered) in (first_row..2 * graph.nodes.len()).zip(&mut gathered) {
                    for (gathered, links) in gathered.iter_mut().zip(&graph.links) {
                        gather(&normal, links.of(row / 2), row % 2, gathered);
                    }
                }
                self.neighbours.add_to(gathered.as_flattened().as_flattened(), &mut sums);
                let mut hidden = [[0; HIDDEN]; ROWS];
                for (hidden, &sum) in hidden.as_flattened_mut().iter_mut().zip(sums.as_flattened()) {
                    *hidden = narrowed(sum).max(0);
                }
                self.narrow.add_to(hidden.as_flattened(), batch);
            }
        }
    }

    /// For both views of [`ROWS`] nodes, as two batches.
    fn weigh_views(&self, views: &[Normal]) -> [[[i32; HIDDEN]; ROWS]; 2] {
        let mut sums = [[0; WIDTH]; ROWS];
        let mut differences = [[0; WIDTH]; ROWS];
        for (node, [black, white]) in views.as_chunks().0.iter().enumerate().take(ROWS) {
            for index in 0..WIDTH {
                sums[node][index] = black[index] + white[index];
                differences[node][index] = black[index] - white[index];
            }
        }
        let mut shared = [[0; HIDDEN]; ROWS];
        let mut opposed = [[0; HIDDEN]; ROWS];
        self.sum.add_to(sums.as_flattened(), &mut shared);
        self.difference.add_to(differences.as_flattened(), &mut opposed);
        let mut batches = [[[0; HIDDEN]; ROWS]; 2];
        for (node, [black, white]) in batches.as_flattened_mut().as_chunks_mut().0.iter_mut().enumerate() {
            for index in 0..HIDDEN {
                black[index] = shared[node][index] + opposed[node][index];
                white[index] = shared[node][index] - opposed[node][index];
            }
        }
        batches
    }
}

/// Half the numbers are summed over the neighbours, to count; of the rest the largest is kept, to find one among many.
fn gather(normal: &[Normal], neighbours: &[u16], view: usize, result: &mut Normal) {
    const HALF: usize = WIDTH / 2;
    let mut sums = [0; HALF];
    let mut peaks = [0; HALF];
    for &other in neighbours {
        let state = &normal[2 * usize::from(other) + view];
        for index in 0..HALF {
            sums[index] += i32::from(state[index]);
        }
        for index in 0..HALF {
            peaks[index] = state[HALF + index].max(peaks[index]);
        }
    }
    let scale = 1.0 / (neighbours.len().max(1) as f32).sqrt();
    for index in 0..HALF {
        result[index] = rounded(sums[index] as f32 * scale);
    }
    result[HALF..].copy_from_slice(&peaks);
}
