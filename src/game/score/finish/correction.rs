//! Reads the finishing network's answer.
//!
//! For each node it gives the odds that Black, or White, ends up with one point more there than
//! the search found. It was trained on nothing but the sum of those, the recorded result.

use std::sync::LazyLock;

use super::super::life::Judgement;
use super::super::net::{Features, Network};
use crate::go::{ByColor, Color, Point};

static NETWORK: LazyLock<Network> = LazyLock::new(|| Network::read(include_bytes!("weights.bin")));

/// An output of 0 means these long odds, so that an untrained network changes nothing.
const PRIOR: f32 = 7.0;
/// The largest correction that is considered.
const REACH: usize = 7;

/// How likely it is that the players' count of territory gave Black so many points more than ours.
#[derive(Clone, Copy, Debug)]
pub struct ErrorChances {
    chances: [f32; 2 * REACH + 1],
    /// Where our count is among them.
    likeliest: usize,
}

impl ErrorChances {
    /// No count that it knows of is further than this from ours.
    pub const WIDTH: i32 = 2 * REACH as i32;

    /// For a board that the players finished themselves.
    pub const CERTAIN: ErrorChances = {
        let mut chances = [0.0; 2 * REACH + 1];
        chances[0] = 1.0;
        ErrorChances { chances, likeliest: 0 }
    };

    /// The same chances, for the count as the search found it.
    pub fn without_awards(self) -> ErrorChances {
        ErrorChances { likeliest: REACH, ..self }
    }

    pub fn chance(&self, points: i32) -> f32 {
        let index = self.likeliest.checked_add_signed(points as isize);
        index.and_then(|index| self.chances.get(index)).copied().unwrap_or(0.0)
    }
}

/// The points to award for the likeliest result, and the chances of the others.
pub fn awards(judgement: &Judgement, features: &Features) -> (Vec<(Color, Point)>, ErrorChances) {
    let Judgement { graph, states, .. } = judgement;
    let mut sums = [0.0; 2 * REACH + 1];
    sums[REACH] = 1.0;
    let mut surprise = 0.0;
    let mut candidates = ByColor::<Vec<(f32, Point)>>::default();
    for (&node, views) in graph.nodes.iter().zip(NETWORK.evaluate(graph, features, &mut states.clone())) {
        let views = Color::BOTH.map(|view| views[view]);
        let [black, white] = views.map(|outputs| (outputs[0] - PRIOR).min(30.0).exp());
        let [stay, up, down] = [1.0, black, white].map(|odds| odds / (1.0 + black + white));
        let at = |index: usize| sums.get(index).copied().unwrap_or(0.0);
        sums = std::array::from_fn(|index| stay * at(index) + up * at(index.wrapping_sub(1)) + down * at(index + 1));
        // The second output is the rate of errors that no single point explains.
        surprise += views.iter().map(|outputs| (outputs[1] - PRIOR - 2.0).min(30.0).exp().ln_1p()).sum::<f32>();
        candidates[Color::Black].push((up, node));
        candidates[Color::White].push((down, node));
    }
    let likeliest = (0..sums.len())
        .max_by(|&a, &b| sums[a].total_cmp(&sums[b]))
        .filter(|&index| sums[index] > 0.0)
        .unwrap_or(REACH);
    let lead = likeliest as i32 - REACH as i32;
    Color::BOTH.into_iter().for_each(|color| candidates[color].sort_by(|a, b| b.0.total_cmp(&a.0)));
    // Likely points that cancel out are awarded too, so that each side's own total is right.
    let needed = ByColor::from_fn(|color| (lead * color.sign()).max(0) as usize);
    let likely =
        |color: Color| candidates[color].iter().skip(needed[color]).take_while(|(chance, _)| *chance > 0.5).count();
    let pairs = likely(Color::Black).min(likely(Color::White));
    let of = |color: Color| candidates[color].iter().take(needed[color] + pairs).map(move |&(_, point)| (color, point));
    let errors = ErrorChances { chances: sums.map(|chance| chance * (-surprise).exp()), likeliest };
    (Color::BOTH.into_iter().flat_map(of).collect(), errors)
}
