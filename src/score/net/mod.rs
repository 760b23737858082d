//! A small graph network. `tools/` trains it and writes its weights.
//!
//! Each node has a state for each player's view, and both views share their weights, so swapping
//! the colours swaps the answers exactly.

mod graph;

pub use graph::{Features, Graph, points_of, squash};
use half::f16;
use ndarray::{Array1, Array2, ArrayView2};

use crate::go::ByColor;

/// The size of a node's state, and of a block's hidden layer.
const WIDTH: usize = 64;
const HIDDEN: usize = 96;
/// The numbers given for each node and view.
const OUTPUTS: usize = 4;

type State = [f32; WIDTH];

/// What a network has made of each node, in Black's view and in White's. Another can go on from it.
#[derive(Clone, Debug)]
pub struct States(Vec<[State; 2]>);

impl States {
    pub fn blank(graph: &Graph) -> States {
        States(vec![[[0.0; WIDTH]; 2]; graph.nodes.len()])
    }

    fn add(&mut self, changes: &Array2<f32>) {
        for (state, change) in self.0.as_flattened_mut().iter_mut().zip(changes.rows()) {
            state.iter_mut().zip(change.as_slice().unwrap_or_default()).for_each(|(sum, value)| *sum += value);
        }
    }

    /// Each state, scaled to a root mean square of 1.
    fn normalised(&self) -> Vec<[State; 2]> {
        let normalised = |state: State| {
            let scale = 1.0 / (ndarray::aview1(&state).dot(&ndarray::aview1(&state)) / WIDTH as f32 + 1e-5).sqrt();
            state.map(|value| value * scale)
        };
        self.0.iter().map(|views| views.map(normalised)).collect()
    }
}

/// Weights by input, then biases.
struct Dense {
    weights: Array2<f32>,
    bias: Array1<f32>,
}

impl Dense {
    fn read(numbers: &mut impl Iterator<Item = f32>, inputs: usize, outputs: usize) -> Dense {
        let mut next = || numbers.next().expect("the weights are built in, and fit the network");
        let weights = Array2::from_shape_simple_fn((inputs, outputs), &mut next);
        Dense { weights, bias: Array1::from_shape_simple_fn(outputs, next) }
    }

    /// `rows` has the inputs of each node and view, one after the other.
    fn apply(&self, rows: &[f32]) -> Array2<f32> {
        let inputs = self.weights.nrows();
        let rows = ArrayView2::from_shape((rows.len() / inputs, inputs), rows);
        rows.expect("the rows were counted").dot(&self.weights) + &self.bias
    }
}

pub struct Network {
    embed: Dense,
    blocks: Vec<(Dense, Dense)>,
    head: Dense,
}

impl Network {
    /// Little-endian `f16`s: the number of features, the number of blocks, then each layer.
    pub fn read(bytes: &[u8]) -> Network {
        let numbers = &mut bytes.as_chunks().0.iter().map(|&number| f16::from_le_bytes(number).to_f32());
        let [features, blocks] = [(); 2].map(|()| numbers.next().unwrap_or(0.0) as usize);
        let mut layer = |inputs, outputs| Dense::read(numbers, inputs, outputs);
        Network {
            embed: layer(features, WIDTH),
            blocks: (0..blocks).map(|_| (layer(4 * WIDTH, HIDDEN), layer(HIDDEN, WIDTH))).collect(),
            head: layer(WIDTH, OUTPUTS),
        }
    }

    /// Advances `states`, and gives the outputs for each node in each view.
    pub fn evaluate(&self, graph: &Graph, features: &Features, states: &mut States) -> Vec<ByColor<[f32; OUTPUTS]>> {
        debug_assert_eq!(features.0.len(), 2 * graph.nodes.len() * self.embed.weights.nrows(), "retrain: see tools/");
        states.0 = states.normalised();
        states.add(&self.embed.apply(&features.0));
        let mut inputs = Vec::with_capacity(8 * graph.nodes.len());
        for (widen, narrow) in &self.blocks {
            let normal = states.normalised();
            inputs.clear();
            for (node, view) in (0..normal.len()).flat_map(|node| [(node, 0), (node, 1)]) {
                inputs.extend([normal[node][view], normal[node][1 - view]]);
                inputs.extend(graph.links.iter().map(|links| gathered(&normal, &links[node], view)));
            }
            let hidden = widen.apply(inputs.as_flattened()).mapv_into(|value| value.max(0.0));
            states.add(&narrow.apply(hidden.as_slice().unwrap_or_default()));
        }
        let outputs = self.head.apply(states.normalised().as_flattened().as_flattened());
        let row = |row: usize| std::array::from_fn(|index| outputs[(row, index)]);
        (0..graph.nodes.len()).map(|node| ByColor::new(row(2 * node), row(2 * node + 1))).collect()
    }
}

/// Half the numbers are summed over the neighbours, to count; of the rest the largest is kept, to find one among many.
fn gathered(states: &[[State; 2]], neighbours: &[u16], view: usize) -> State {
    let (mut result, scale) = ([0.0; WIDTH], 1.0 / (neighbours.len().max(1) as f32).sqrt());
    let (sums, peaks) = result.split_at_mut(WIDTH / 2);
    for &other in neighbours {
        let (low, high) = states[usize::from(other)][view].split_at(WIDTH / 2);
        sums.iter_mut().zip(low).for_each(|(sum, value)| *sum += value * scale);
        peaks.iter_mut().zip(high).for_each(|(peak, &value)| *peak = if value > *peak { value } else { *peak });
    }
    result
}

pub fn probability(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}
