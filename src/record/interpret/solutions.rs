//! Which lines of a problem are right, as far as its record says.

use super::Record;
use super::prose::pattern;
use crate::record::sgf::{Id, value};

/// What one node is to the solver of a problem.
#[derive(Clone, Copy, Debug, Default)]
pub struct ProblemNode {
    /// The node at which its problem is set. A record may have several problems, as branches with stones of their own.
    pub start: usize,
    /// Whether the line up to it is right. `None` where the line goes on undecided, or nothing is said.
    pub is_right: Option<bool>,
}

impl Record<'_> {
    /// Authors mostly mark only the right lines, so in a problem that has one, a line that ends unmarked is wrong.
    pub fn problem_nodes(&self) -> Vec<ProblemNode> {
        let nodes = self.tree.nodes();
        let parent = |node: usize| nodes[node].parent as usize;
        let mut children = vec![0_u32; nodes.len()];
        (1..nodes.len()).for_each(|node| children[parent(node)] += 1);
        let mut all = vec![ProblemNode::default(); nodes.len()];
        let mut solvers = vec![None; nodes.len()];
        for node in 1..nodes.len() {
            let ids = || self.tree.properties(node).map(|property| property.id);
            let mover = ids().find(|id| matches!(id, Id::B | Id::W));
            solvers[node] = solvers[parent(node)].or(mover);
            let start = all[parent(node)].start;
            let goes_on_setting = start == parent(node) && children[start] == 1;
            all[node] = if solvers[node].is_none() && (goes_on_setting || ids().any(|id| id.family() == Some(Id::AB))) {
                ProblemNode { start: node, is_right: None }
            } else {
                // A good or bad move of the other player says nothing of the solver.
                ProblemNode { start, is_right: self.said_of_line(node, mover.is_some() && mover == solvers[node]) }
            };
        }
        let mut is_right_later = vec![false; nodes.len()];
        for node in (1..nodes.len()).rev() {
            is_right_later[parent(node)] |= is_right_later[node] || all[node].is_right == Some(true);
        }
        for node in 1..nodes.len() {
            let ProblemNode { start, is_right: said } = all[node];
            let is_unmarked_end = children[node] == 0 && is_right_later[start];
            let is_right = said.or(all[parent(node)].is_right).or(is_unmarked_end.then_some(false));
            all[node].is_right = is_right.filter(|_| !is_right_later[node]);
        }
        all
    }

    /// By the first words of a node's comment or name, the word of goproblems.com, or its mark of a good or bad move.
    fn said_of_line(&self, node: usize, is_solver: bool) -> Option<bool> {
        let right = pattern!(
            r"^\s*(?i:(also |that's |that is )?(correct|right|success|solved)\s*($|[.,!:;(\n-])|(correct|right) (answer|solution))|\bRIGHT\b|^\s*(正解|正确|正確|成功|정해|정답)"
        );
        let wrong = pattern!(r"^\s*(?i:(wrong|incorrect|fail(s|ed|ure)?)\b|失败|失敗|错误|錯誤|不正解|실패|오답)");
        let properties = || self.tree.properties(node);
        let texts = properties().filter(|property| matches!(property.id, Id::C | Id::N));
        let in_words = texts
            .map(|property| value::text(property.value()))
            .find_map(|text| if wrong.is_match(&text) { Some(false) } else { right.is_match(&text).then_some(true) });
        let mark = properties().find(|property| matches!(property.id, Id::TE | Id::BM));
        in_words.or_else(|| mark.filter(|_| is_solver).map(|property| property.id == Id::TE))
    }
}
