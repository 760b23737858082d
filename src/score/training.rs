//! The examples that the networks are trained on. `tools/train.py` reads this format.

use super::life::{self, Evidence};
use super::net::Graph;
use super::regions::Regions;
use super::sandbox::Sandbox;
use super::territory::{surrounded, without};
use super::{Count, DeadFrom, Scorer};
use crate::go::{Color, Counting, PointSet};
use crate::record::Record;

/// Features are stored as bytes, in steps of one over this.
const SCALE: f32 = 60.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Subject {
    Life,
    Finish,
}

/// Appends the example that a counted game gives, if it gives one.
pub fn write_example(subject: Subject, name: &str, record: &Record<'_>, out: &mut Vec<u8>) -> Option<()> {
    let recorded = record.outcome?.lead()?;
    let count = Scorer::default().count(record).ok()?;
    let error = |count: &Count| count.outcome().lead().map_or(0, |lead| (recorded - lead).quarters());
    let (graph, labels, target) = match subject {
        Subject::Life => {
            let dead =
                if count.dead_from == DeadFrom::Marks { count.dead.clone() } else { explanation(&count, error)? };
            let living = without(&count.board.position, &dead);
            let (graph, owners) = (
                Evidence::gather(&mut Sandbox::new(&count.board.position), &count.board, count.terms.rules.counting)
                    .graph,
                surrounded(&living).1,
            );
            let labels =
                graph.nodes.iter().map(|&node| living[node].or(owners[node]).map_or(0, Color::sign) as i8).collect();
            (graph, labels, i32::from(count.dead_from == DeadFrom::Marks))
        }
        Subject::Finish => {
            let is_example =
                count.board.needs_finishing && count.dead_from == DeadFrom::Estimate && error(&count) % 4 == 0;
            if !is_example || count.terms.rules.counting != Counting::Territory {
                return None;
            }
            let (graph, searched) = super::finish::prepare(&count.board, &count.dead, count.terms.rules);
            let correction = count.tally.on_board(Counting::Territory)
                - searched.tally(count.terms.rules).on_board(Counting::Territory);
            let labels = vec![0; graph.nodes.len()];
            (graph, labels, error(&count) / 4 + correction)
        }
    };
    write(name, &graph, labels, target, out);
    Some(())
}

/// The dead stones that explain the recorded result: the estimate's, or those with one doubtful group turned.
fn explanation(count: &Count, error: impl Fn(&Count) -> i32) -> Option<PointSet> {
    // A forgotten defence costs a point or so; a misjudged stone costs two.
    let slack = if count.board.needs_finishing { 4 } else { 0 };
    if error(count).abs() <= slack {
        return Some(count.dead.clone());
    }
    let (position, chances) = (&count.board.position, life::judge(&count.board, count.terms.rules.counting).chances);
    let mut options = Vec::new();
    for color in Color::BOTH {
        for is_dead in [false, true] {
            let is_doubtful = |point| {
                position[point] == Some(color)
                    && count.dead.contains(point) == is_dead
                    && (0.002..0.998).contains(&chances[point])
            };
            let near: PointSet =
                position.size().points().filter(|&point| is_doubtful(point)).collect::<PointSet>().surroundings();
            let clusters = Regions::of(position.size(), |point| {
                is_doubtful(point) || position[point].is_none() && near.contains(point)
            });
            let chains = Regions::of(position.size(), is_doubtful);
            options.extend(
                clusters
                    .all
                    .into_iter()
                    .chain(chains.all)
                    .map(|points| points.into_iter().filter(|&point| is_doubtful(point)).collect::<PointSet>()),
            );
        }
    }
    let turned = options.iter().map(|group| {
        count.dead.difference(group).iter().chain(group.difference(&count.dead).iter()).collect::<PointSet>()
    });
    let errors = turned
        .map(|dead| (error(&Count::new(count.board.clone(), dead.clone(), count.dead_from, count.terms)).abs(), dead));
    let allowed = if error(count).abs() > 16 { 4 } else { 0 };
    errors.filter(|(error, _)| *error <= allowed).min_by_key(|(error, _)| *error).map(|(_, dead)| dead)
}

fn write(name: &str, graph: &Graph, labels: Vec<i8>, target: i32, out: &mut Vec<u8>) {
    let pairs = graph.links.each_ref().map(|links| {
        let of_node =
            |(others, node): (&Vec<u16>, u16)| others.iter().flat_map(move |&other| [node, other]).collect::<Vec<_>>();
        links.iter().zip(0..).flat_map(of_node).collect::<Vec<_>>()
    });
    let sizes = [name.len(), graph.nodes.len(), graph.features.len(), pairs[0].len(), pairs[1].len()];
    out.extend(sizes.map(|size| size as i32).into_iter().chain([target]).flat_map(i32::to_le_bytes));
    out.extend(name.bytes().chain(labels.into_iter().map(i8::cast_unsigned)));
    out.extend(graph.features.iter().map(|feature| ((feature * SCALE).round() as i8).cast_unsigned()));
    out.extend(pairs.iter().flatten().flat_map(|node| node.to_le_bytes()));
}
