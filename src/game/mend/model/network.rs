//! A small network that says how likely a strong player is to make a move. `tools/mend` trains it.
//!
//! It is trained to give probabilities that need no sum over the board, so that rating a game costs one
//! evaluation a move.

use std::sync::LazyLock;

use half::f16;

use super::shape::{INPUTS, Shape, WINDOW_RADIUS_SQUARED, squared_distance};
use crate::go::Point;

pub const FIRST_WIDTH: usize = 128;
pub const SECOND_WIDTH: usize = 32;
pub const OUTPUTS: usize = 4;
/// Where each layer's weights start. The first has no bias, because some input is always on.
pub const SECOND_LAYER: usize = INPUTS * FIRST_WIDTH;
pub const SECOND_BIAS: usize = SECOND_LAYER + FIRST_WIDTH * SECOND_WIDTH;
pub const OUTPUT_LAYER: usize = SECOND_BIAS + SECOND_WIDTH;
pub const WEIGHTS: usize = OUTPUT_LAYER + OUTPUTS * SECOND_WIDTH;

/// A knight's move, the furthest that counts as a direct answer.
const ANSWER_RADIUS_SQUARED: i32 = 5;

pub static TRAINED: LazyLock<ShapeNetwork> = LazyLock::new(|| {
    let halves: &[u8; 2 * WEIGHTS] = include_bytes!("weights.bin");
    ShapeNetwork { weights: halves.as_chunks().0.iter().map(|&bytes| f16::from_le_bytes(bytes).to_f32()).collect() }
});

/// What the network makes of one move, in natural logarithms: first its own likelihood, and then how much it
/// draws the next move close by, into its window, or elsewhere.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rating(pub [f32; OUTPUTS]);

impl Rating {
    /// The output of the move at `last` that bears on a move at `next`.
    pub fn output_for(last: Point, next: Point) -> usize {
        match squared_distance(last, next) {
            ..=ANSWER_RADIUS_SQUARED => 1,
            squared if squared <= WINDOW_RADIUS_SQUARED => 2,
            _ => 3,
        }
    }
}

pub struct ShapeNetwork {
    pub weights: Vec<f32>,
}

impl ShapeNetwork {
    pub fn row<const WIDTH: usize>(&self, layer: usize, index: usize) -> &[f32; WIDTH] {
        &self.weights[layer..].as_chunks().0[index]
    }

    pub fn rate(&self, shape: &Shape) -> Rating {
        self.output(&self.second_layer(&self.first_layer(shape)))
    }

    /// Its negative values count as 0 in the next layer.
    pub fn first_layer(&self, shape: &Shape) -> [f32; FIRST_WIDTH] {
        let mut first = [0.0; FIRST_WIDTH];
        for &input in shape {
            add_scaled(&mut first, self.row(0, input.into()), 1.0);
        }
        first
    }

    pub fn second_layer(&self, first: &[f32; FIRST_WIDTH]) -> [f32; SECOND_WIDTH] {
        let mut second = *self.row(SECOND_BIAS, 0);
        for index in positive(first) {
            add_scaled(&mut second, self.row(SECOND_LAYER, index), first[index]);
        }
        second.map(|value| value.max(0.0))
    }

    pub fn output(&self, second: &[f32; SECOND_WIDTH]) -> Rating {
        Rating(std::array::from_fn(|output| dot(second, self.row(OUTPUT_LAYER, output))))
    }
}

/// The indices of the units that are on. They are listed first, because a branch on each is unpredictable.
pub fn positive(first: &[f32; FIRST_WIDTH]) -> impl Iterator<Item = usize> + use<> {
    let mut indices = [0; FIRST_WIDTH];
    let mut count = 0;
    for (index, &value) in first.iter().enumerate() {
        indices[count % FIRST_WIDTH] = index as u8;
        count += usize::from(value > 0.0);
    }
    indices.into_iter().take(count).map(usize::from)
}

#[inline(always)]
pub fn add_scaled<const WIDTH: usize>(sums: &mut [f32; WIDTH], values: &[f32; WIDTH], scale: f32) {
    for index in 0..WIDTH {
        sums[index] += values[index] * scale;
    }
}

#[inline(always)]
pub fn dot(a: &[f32; SECOND_WIDTH], b: &[f32; SECOND_WIDTH]) -> f32 {
    const LANES: usize = 8;
    let mut sums = [0.0; LANES];
    for (a, b) in a.as_chunks::<LANES>().0.iter().zip(b.as_chunks::<LANES>().0) {
        for lane in 0..LANES {
            sums[lane] += a[lane] * b[lane];
        }
    }
    sums.iter().sum()
}
