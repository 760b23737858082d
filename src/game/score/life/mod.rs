//! Which stones are dead: proof where there is one, and otherwise a network that weighs
//! playouts, capture search and shape.

pub mod benson;
mod evidence;
pub mod playout;

pub use evidence::Evidence;

use std::sync::LazyLock;

use super::FinalBoard;
use super::net::{Graph, Network, States, probability};
use crate::go::{PointSet, Sandbox};

static NETWORK: LazyLock<Network> = LazyLock::new(|| Network::read(include_bytes!("weights.bin")));

/// For each player moving first. More than this gain nothing that can be measured.
pub const PLAYOUTS: u32 = 10;

/// An engine is asked about a chain only if the network gives the other answer this chance, so that a weak or
/// badly set engine cannot spoil what is sure.
const LEAST_DOUBT_TO_ASK: f32 = 0.1;

#[derive(Clone, Debug)]
pub struct Judgement {
    pub dead: PointSet,
    /// The expected number of chains that are judged wrongly.
    pub doubt: f32,
    /// The stones whose life or death is open enough for an engine to know better.
    pub doubtful: PointSet,
    /// The position as the network came to see it. Finishing goes on from there.
    pub graph: Graph,
    pub states: States,
}

pub fn judge(end: &FinalBoard) -> Judgement {
    let mut board = Sandbox::new(&end.position);
    let evidence = Evidence::gather(&mut board, end, PLAYOUTS, 0);
    Judgement::new(&board, &evidence)
}

impl Judgement {
    pub fn new(board: &Sandbox, Evidence { graph, features, settled }: &Evidence) -> Judgement {
        let mut states = States::blank(graph);
        let mut dead = PointSet::default();
        let mut doubt = 0.0;
        let mut doubtful = PointSet::default();
        for (&node, views) in graph.nodes.iter().zip(NETWORK.evaluate(graph, features, &mut states)) {
            let Some(color) = board.stone(node) else { continue };
            let chance = match settled[node] {
                Some(owner) => f32::from(owner != color),
                None => probability(views[color.opponent()][0] - views[color][0]),
            };
            doubt += chance.min(1.0 - chance);
            if chance.min(1.0 - chance) > LEAST_DOUBT_TO_ASK {
                board.chain(node).for_each(|stone| _ = doubtful.insert(stone));
            }
            if chance > 0.5 {
                board.chain(node).for_each(|stone| _ = dead.insert(stone));
            }
        }
        Judgement { dead, doubt, doubtful, graph: graph.clone(), states }
    }
}
