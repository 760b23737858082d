//! A small graph network, in plain arithmetic. `tools/` trains it and writes its weights.
//!
//! Each node has a state for each player's view, and both views share their weights, so swapping
//! the colours swaps the answers exactly.

mod graph;

pub use graph::{Graph, points_of, squash};

/// The size of a node's state, and of a block's hidden layer.
const WIDTH: usize = 32;
const HIDDEN: usize = 48;
/// The numbers given for each node and view.
const OUTPUTS: usize = 4;

/// Weights by input, then biases.
struct Dense<const N: usize> {
    rows: Vec<[f32; N]>,
    bias: [f32; N],
}

impl<const N: usize> Dense<N> {
    fn read(numbers: &mut impl Iterator<Item = f32>, inputs: usize) -> Dense<N> {
        let mut row = || std::array::from_fn(|_| numbers.next().unwrap_or(0.0));
        Dense { rows: (0..inputs).map(|_| row()).collect(), bias: row() }
    }

    fn apply(&self, input: &[f32]) -> [f32; N] {
        let mut output = self.bias;
        for (row, &value) in self.rows.iter().zip(input) {
            output.iter_mut().zip(row).for_each(|(sum, weight)| *sum += weight * value);
        }
        output
    }
}

pub struct Network {
    embed: Dense<WIDTH>,
    blocks: Vec<(Dense<HIDDEN>, Dense<WIDTH>)>,
    head: Dense<OUTPUTS>,
}

impl Network {
    /// Little-endian `f32`s: the number of features, the number of blocks, then each layer.
    pub fn read(bytes: &[u8]) -> Network {
        let numbers = &mut bytes.as_chunks().0.iter().map(|&number| f32::from_le_bytes(number));
        let [features, blocks] = [(); 2].map(|()| numbers.next().unwrap_or(0.0) as usize);
        Network {
            embed: Dense::read(numbers, features),
            blocks: (0..blocks).map(|_| (Dense::read(numbers, 4 * WIDTH), Dense::read(numbers, HIDDEN))).collect(),
            head: Dense::read(numbers, WIDTH),
        }
    }

    /// The outputs for each node, in Black's view and in White's.
    pub fn evaluate(&self, graph: &Graph) -> Vec<[[f32; OUTPUTS]; 2]> {
        let count = graph.features.len() / (2 * graph.nodes.len());
        let embed = |node: &[f32]| [&node[..count], &node[count..]].map(|view| self.embed.apply(view));
        let mut states: Vec<_> = graph.features.chunks(2 * count).map(embed).collect();
        for (widen, narrow) in &self.blocks {
            let normal: Vec<_> = states.iter().map(|views| views.map(normalised)).collect();
            for (node, views) in states.iter_mut().enumerate() {
                for (view, state) in views.iter_mut().enumerate() {
                    let gathered = graph.links.each_ref().map(|links| {
                        let (mut sum, scale) = ([0.0; WIDTH], 1.0 / (links[node].len().max(1) as f32).sqrt());
                        links[node].iter().for_each(|&other| add(&mut sum, &normal[usize::from(other)][view]));
                        sum.map(|value| value * scale)
                    });
                    let input = [normal[node][view], normal[node][1 - view], gathered[0], gathered[1]];
                    add(state, &narrow.apply(&widen.apply(input.as_flattened()).map(|value| value.max(0.0))));
                }
            }
        }
        states.into_iter().map(|views| views.map(|state| self.head.apply(&normalised(state)))).collect()
    }
}

fn add(sum: &mut [f32; WIDTH], other: &[f32; WIDTH]) {
    sum.iter_mut().zip(other).for_each(|(sum, value)| *sum += value);
}

/// Layer normalisation, without learned scales.
fn normalised(state: [f32; WIDTH]) -> [f32; WIDTH] {
    let mean = state.iter().sum::<f32>() / WIDTH as f32;
    let variance = state.iter().map(|value| (value - mean) * (value - mean)).sum::<f32>() / WIDTH as f32;
    let scale = 1.0 / (variance + 1e-5).sqrt();
    state.map(|value| (value - mean) * scale)
}

pub fn probability(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}
