//! The networks compute here what they computed in training. `tools/reference.py` writes the stored case.

use serde::Deserialize;

use super::graph::Links;
use super::{Features, Graph, Network, States};
use crate::go::{Color, Point};

#[derive(Deserialize)]
struct Case {
    /// For each node, its links along the lines and across.
    links: Vec<[Vec<u16>; 2]>,
    scale: f32,
    life: Pass,
    finish: Pass,
}

#[derive(Deserialize)]
struct Pass {
    features: Vec<i8>,
    outputs: Vec<f32>,
}

#[test]
fn both_networks_give_the_outputs_of_the_trainer() {
    let case: Case = serde_json::from_str(include_str!("../../../../fixtures/networks/reference.json")).unwrap();
    let mut links = [Links::default(), Links::default()];
    for node in &case.links {
        links.iter_mut().zip(node).for_each(|(links, others)| links.push(others));
    }
    let graph = Graph { nodes: vec![Point::new(0, 0); case.links.len()], links };
    let mut states = States::blank(&graph);
    let weights = [&include_bytes!("../life/weights.bin")[..], include_bytes!("../finish/weights.bin")];
    for (weights, pass) in weights.into_iter().zip([&case.life, &case.finish]) {
        let features = Features(pass.features.iter().map(|&feature| f32::from(feature) / case.scale).collect());
        let views = Network::read(weights).evaluate(&graph, &features, &mut states);
        let outputs: Vec<f32> =
            views.iter().flat_map(|views| Color::BOTH.map(|color| views[color])).flatten().collect();
        assert_eq!(outputs.len(), pass.outputs.len());
        for (ours, theirs) in outputs.iter().zip(&pass.outputs) {
            // The trainer multiplies with eight bits of precision.
            assert!((ours - theirs).abs() < 0.2, "{ours} is not the trainer's {theirs}");
        }
    }
}
