//! A small graph network. `tools/` trains it and writes its weights.
//!
//! Each node has a state for each player's view, and both views share their weights, so swapping
//! the colours swaps the answers.

mod block;
mod dense;
mod graph;
#[cfg(test)]
mod tests;

use block::Block;
use dense::{Dense, INPUT_SCALE, ROWS};
pub use graph::{Features, Graph, points_of, squash};

use half::f16;

use crate::go::ByColor;

/// The size of a node's state.
const WIDTH: usize = 64;
/// The numbers given for each node and view.
const OUTPUTS: usize = 4;

/// The state of one node in one view, on the scale of a layer's inputs.
type State = [i32; WIDTH];
/// A state that is scaled to a root mean square of 1.
type Normal = [i16; WIDTH];

/// What a network has made of each node, in Black's view and then in White's. Another can go on from it.
///
/// Spare rows at the end make up a whole number of batches.
#[derive(Clone, Debug)]
pub struct States(Vec<State>);

impl States {
    pub fn blank(graph: &Graph) -> States {
        States(vec![[0; WIDTH]; (2 * graph.nodes.len()).next_multiple_of(2 * ROWS)])
    }

    fn normalised(&self) -> Vec<Normal> {
        self.0.iter().map(normalised).collect()
    }

    fn batches(&mut self) -> &mut [[State; ROWS]] {
        self.0.as_chunks_mut().0
    }
}

fn normalised(state: &State) -> Normal {
    /// As in training, where it keeps a blank state from dividing by zero.
    const EPSILON: f32 = 1e-5;
    let mut squares = [0.0f32; 8];
    for values in state.as_chunks::<8>().0 {
        for (square, &value) in squares.iter_mut().zip(values) {
            *square += value as f32 * value as f32;
        }
    }
    let mean = squares.iter().sum::<f32>() / (WIDTH as f32 * INPUT_SCALE * INPUT_SCALE);
    let scale = 1.0 / (mean + EPSILON).sqrt();
    let mut normal = [0; WIDTH];
    for (normal, &value) in normal.iter_mut().zip(state) {
        *normal = rounded(value as f32 * scale);
    }
    normal
}

/// The nearest integer, or the nearest that fits. Unlike `round`, it is done for many values at once on any processor.
fn rounded(value: f32) -> i16 {
    /// Floats of this size count in whole steps, and the integer is then their lowest bits.
    const WHOLE_STEPS: f32 = 12_582_912.0;
    let whole = (value + WHOLE_STEPS).to_bits().wrapping_sub(WHOLE_STEPS.to_bits()).cast_signed();
    narrowed(whole)
}

fn narrowed(value: i32) -> i16 {
    value.clamp(i16::MIN.into(), i16::MAX.into()) as i16
}

pub struct Network {
    features: usize,
    embed: Dense,
    blocks: Vec<Block>,
    head: Dense,
}

impl Network {
    /// Little-endian `f16`s: the number of features, the number of blocks, then each layer.
    pub fn read(bytes: &[u8]) -> Network {
        let numbers = &mut bytes.as_chunks().0.iter().map(|&number| f16::from_le_bytes(number).to_f32());
        let [features, blocks] = [(); 2].map(|()| numbers.next().unwrap_or(0.0) as usize);
        Network {
            features,
            embed: Dense::read(numbers, features, WIDTH),
            blocks: (0..blocks).map(|_| Block::read(numbers)).collect(),
            head: Dense::read(numbers, WIDTH, OUTPUTS),
        }
    }

    /// Advances `states`, and gives the outputs for each node in each view.
    pub fn evaluate(&self, graph: &Graph, features: &Features, states: &mut States) -> Vec<ByColor<[f32; OUTPUTS]>> {
        debug_assert_eq!(features.0.len(), 2 * graph.nodes.len() * self.features, "retrain: see tools/");
        self.embed_features(features, states);
        self.blocks.iter().for_each(|block| block.advance(graph, states));
        let normal = states.normalised();
        let mut outputs = Vec::with_capacity(normal.len());
        for rows in normal.chunks(ROWS) {
            let mut sums = [[0; 16]; ROWS];
            self.head.add_to(rows.as_flattened(), &mut sums);
            for row in sums {
                outputs.push(std::array::from_fn(|index| row[index] as f32 / INPUT_SCALE));
            }
        }
        let views = outputs.as_chunks().0.iter().take(graph.nodes.len());
        views.map(|&[black, white]| ByColor::new(black, white)).collect()
    }

    fn embed_features(&self, features: &Features, states: &mut States) {
        let width = self.embed.inputs();
        let mut inputs = vec![0; states.0.len() * width];
        for (row, features) in inputs.chunks_mut(width).zip(features.0.chunks(self.features)) {
            for (input, feature) in row.iter_mut().zip(features) {
                *input = rounded(feature * INPUT_SCALE);
            }
        }
        for state in &mut states.0 {
            *state = normalised(state).map(i32::from);
        }
        for (inputs, batch) in inputs.chunks(ROWS * width).zip(states.batches()) {
            self.embed.add_to(inputs, batch);
        }
    }
}

pub fn probability(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}
