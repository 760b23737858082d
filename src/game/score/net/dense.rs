//! One layer of a network, in 16-bit integers.
//!
//! Integers are multiplied twice as fast as floats, and give the same sums on every processor.

/// Inputs are given in steps of one over this, which leaves them a range of 128 either way.
pub const INPUT_SCALE: f32 = 256.0;
/// The same for weights, which then have a range of 8.
const WEIGHT_BITS: u32 = 12;
/// Rows are multiplied this many at a time, and outputs this many: what fits in the registers.
pub const ROWS: usize = 4;
const LANES: usize = 16;

/// Two neighbouring inputs, or their weights for one output.
pub type Pair = [i16; 2];
/// The weights of one pair of inputs for [`LANES`] outputs.
type WeightLine = [Pair; LANES];
type Sums = [[i32; LANES]; ROWS];

/// Weights by input, then biases.
pub struct Dense {
    pairs: usize,
    /// For each group of outputs, a line for each pair of inputs.
    lines: Vec<WeightLine>,
    biases: Vec<[i32; LANES]>,
}

impl Dense {
    /// `weights` has those of each input in turn, one for each of the `biases`.
    pub fn new(weights: &[f32], biases: &[f32]) -> Dense {
        let outputs = biases.len();
        let inputs = weights.len() / outputs;
        let pairs = inputs.div_ceil(2);
        let groups = outputs.div_ceil(LANES);
        let weight_scale = (1 << WEIGHT_BITS) as f32;
        let mut lines = vec![[[0; 2]; LANES]; groups * pairs];
        for input in 0..inputs {
            for output in 0..outputs {
                let line = &mut lines[output / LANES * pairs + input / 2];
                line[output % LANES][input % 2] = (weights[input * outputs + output] * weight_scale).round() as i16;
            }
        }
        let mut scaled = vec![[0; LANES]; groups];
        for (scaled, bias) in scaled.as_flattened_mut().iter_mut().zip(biases) {
            // Half a step more makes the final shift round to the nearest.
            *scaled = (bias * weight_scale * INPUT_SCALE).round() as i32 + (1 << (WEIGHT_BITS - 1));
        }
        Dense { pairs, lines, biases: scaled }
    }

    pub fn read(numbers: &mut impl Iterator<Item = f32>, inputs: usize, outputs: usize) -> Dense {
        let weights: Vec<_> = numbers.take(inputs * outputs).collect();
        Dense::new(&weights, &numbers.take(outputs).collect::<Vec<_>>())
    }

    /// How many inputs a row has, with the one that pads an odd number.
    pub fn inputs(&self) -> usize {
        2 * self.pairs
    }

    /// Adds to `outputs` those of [`ROWS`] rows, on the scale of the inputs. `N` is a multiple of 16.
    pub fn add_to<const N: usize>(&self, inputs: &[i16], outputs: &mut [[i32; N]; ROWS]) {
        let rows = std::array::from_fn(|row| &inputs.as_chunks().0[row * self.pairs..][..self.pairs]);
        for (group, (lines, biases)) in self.lines.chunks(self.pairs).zip(&self.biases).enumerate() {
            for (row, sums) in outputs.iter_mut().zip(&multiply(rows, lines)) {
                for ((output, sum), bias) in row[group * LANES..][..LANES].iter_mut().zip(sums).zip(biases) {
                    *output += sum.wrapping_add(*bias) >> WEIGHT_BITS;
                }
            }
        }
    }
}

fn multiply(rows: [&[Pair]; ROWS], lines: &[WeightLine]) -> Sums {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        // The networks take half the time of a float matrix library, and safe code cannot pick instructions
        // at run time. SAFETY: the function only needs AVX2, which this processor has.
        #[allow(unsafe_code)]
        return unsafe { multiply_with_avx2(rows, lines) };
    }
    multiply_anywhere(rows, lines)
}

fn multiply_anywhere(rows: [&[Pair]; ROWS], lines: &[WeightLine]) -> Sums {
    rows.map(|row| {
        let mut sums = [0i32; LANES];
        for (inputs, line) in row.iter().zip(lines) {
            for (sum, weights) in sums.iter_mut().zip(line) {
                let product = |index: usize| i32::from(inputs[index]) * i32::from(weights[index]);
                *sum = sum.wrapping_add(product(0)).wrapping_add(product(1));
            }
        }
        sums
    })
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn multiply_with_avx2(rows: [&[Pair]; ROWS], lines: &[WeightLine]) -> Sums {
    use std::arch::x86_64::{__m256i, _mm256_add_epi32, _mm256_madd_epi16, _mm256_set1_epi32, _mm256_setzero_si256};

    let [first, second, third, fourth] = rows;
    let mut sums = [[_mm256_setzero_si256(); 2]; ROWS];
    for ((((&line, &a), &b), &c), &d) in lines.iter().zip(first).zip(second).zip(third).zip(fourth) {
        let weights: [__m256i; 2] = bytemuck::cast(line);
        for (sums, pair) in sums.iter_mut().zip([a, b, c, d]) {
            let inputs = _mm256_set1_epi32(bytemuck::cast(pair));
            sums[0] = _mm256_add_epi32(sums[0], _mm256_madd_epi16(inputs, weights[0]));
            sums[1] = _mm256_add_epi32(sums[1], _mm256_madd_epi16(inputs, weights[1]));
        }
    }
    bytemuck::cast(sums)
}

#[cfg(all(test, target_arch = "x86_64"))]
mod tests {
    use super::*;

    #[test]
    #[ignore = "needs a processor with AVX2"]
    fn every_processor_gets_the_same_sums() {
        assert!(is_x86_feature_detected!("avx2"));
        let mut rng = fastrand::Rng::with_seed(1);
        let mut pair = || [rng.i16(..), rng.i16(..)];
        let rows: [Vec<Pair>; ROWS] = std::array::from_fn(|_| (0..50).map(|_| pair()).collect());
        let lines: Vec<WeightLine> = (0..50).map(|_| std::array::from_fn(|_| pair())).collect();
        let rows = rows.each_ref().map(Vec::as_slice);
        assert_eq!(multiply(rows, &lines), multiply_anywhere(rows, &lines));
    }
}
