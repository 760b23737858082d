//! Seeded property tests of `merge`, with `diff` as the judge of meaning.

use fastrand::Rng;

use crate::support::*;

const SEEDS: u64 = 60;

#[derive(Clone, Default)]
struct Node {
    point: String,
    comment: Vec<String>,
    triangles: Vec<String>,
    children: Vec<Node>,
}

/// Whoever changes a record. Each has two columns for its stones and marks, and words of its own.
struct Author {
    random: Rng,
    columns: [char; 2],
    unused: Vec<String>,
}

impl Author {
    fn new(seed: u64, columns: [char; 2]) -> Author {
        let mut random = Rng::with_seed(seed * 1000 + columns[0] as u64);
        let mut unused: Vec<_> = columns.iter().flat_map(|x| ('a'..='s').map(move |y| format!("{x}{y}"))).collect();
        random.shuffle(&mut unused);
        Author { random, columns, unused }
    }

    fn point(&mut self) -> String {
        self.unused.pop().unwrap()
    }

    fn line(&mut self, length: usize) -> Vec<Node> {
        (0..length).fold(Vec::new(), |children, _| vec![Node { point: self.point(), children, ..Node::default() }])
    }

    fn any_node<'a>(&mut self, node: &'a mut Node) -> &'a mut Node {
        if node.children.is_empty() || self.random.u8(0..5) == 0 {
            return node;
        }
        let child = self.random.usize(..node.children.len());
        self.any_node(&mut node.children[child])
    }

    fn add_to(&mut self, mut tree: Node) -> Node {
        for _ in 0..self.random.usize(1..9) {
            let node = self.any_node(&mut tree);
            match self.random.u8(0..3) {
                0 => node.comment.push(format!("{} writes {}", self.columns[0], self.random.u32(..))),
                1 => node.triangles.push(self.point()),
                _ if node.children.is_empty() => {}
                _ => node.children.extend(self.line(2)),
            }
        }
        tree
    }

    /// It also deletes, and corrects moves.
    fn change(&mut self, mut tree: Node) -> Node {
        for _ in 0..self.random.usize(0..4) {
            let node = self.any_node(&mut tree);
            match self.random.u8(0..5) {
                0 => _ = node.comment.pop(),
                1 => node.triangles.clear(),
                2 => node.children.truncate(1),
                3 => node.children.iter_mut().take(1).for_each(|next| next.point = self.point()),
                _ => node.comment = vec![format!("{} rewrites it", self.columns[0])],
            }
        }
        self.add_to(tree)
    }
}

impl Node {
    fn sgf(&self, depth: usize) -> String {
        let mut text =
            if depth == 0 { ";SZ[19]".to_owned() } else { format!(";{}[{}]", ["W", "B"][depth % 2], self.point) };
        if !self.comment.is_empty() {
            text += &format!("C[{}]", self.comment.join("\n"));
        }
        if !self.triangles.is_empty() {
            text += &format!("TR[{}]", self.triangles.join("]["));
        }
        match &self.children[..] {
            [only] => text + &only.sgf(depth + 1),
            children => children.iter().fold(text, |text, child| format!("{text}({})", child.sgf(depth + 1))),
        }
    }
}

/// Holds `base.sgf`, and what two authors have made of it in `a.sgf` and `b.sgf`.
fn sides(seed: u64, work: fn(&mut Author, Node) -> Node) -> Scratch {
    let mut author = Author::new(seed, ['c', 'e']);
    let game = Node { children: author.line(12), ..Node::default() };
    let base = author.add_to(game);
    let [a, b] = [['g', 'i'], ['l', 'n']].map(|columns| work(&mut Author::new(seed, columns), base.clone()));
    Scratch::with(
        [("base.sgf", base), ("a.sgf", a), ("b.sgf", b)].map(|(name, tree)| (name, format!("({})\n", tree.sgf(0)))),
    )
}

#[track_caller]
fn assert_no_rows(scratch: &Scratch, arguments: &str) {
    let run = scratch.run(&format!("diff {arguments} --format csv"));
    let files = || scratch.list("").iter().map(|name| format!("{name}: {}", scratch.read(name))).collect::<String>();
    assert!(run.status == 0, "diff {arguments}:\n{}{}", run.stdout, files());
}

#[test]
fn merging_with_an_unchanged_side_gives_the_other_side() {
    for seed in 0..SEEDS {
        let scratch = sides(seed, Author::change);
        // In another layout and orientation, so that no comparison of bytes can answer.
        scratch.ok("edit base.sgf --rotate 90 -o same.sgf");
        assert_eq!(scratch.ok("merge a.sgf same.sgf --base base.sgf").stdout, scratch.read("a.sgf"));
        scratch.ok("merge same.sgf a.sgf --base base.sgf -o merged.sgf");
        assert_no_rows(&scratch, "a.sgf merged.sgf");
    }
}

#[test]
fn the_order_of_the_sides_changes_no_meaning() {
    let mut clean = 0;
    for seed in 0..SEEDS {
        let scratch = sides(seed, Author::change);
        let status = scratch.run("merge a.sgf b.sgf --base base.sgf -o ab.sgf").status;
        assert_eq!(scratch.run("merge b.sgf a.sgf --base base.sgf -o ba.sgf").status, status, "seed {seed}");
        assert_eq!(scratch.table("validate ab.sgf", "code").contains(&"merge-conflict".to_owned()), status == 1);
        // In a conflict the first side's value stands.
        if status == 0 {
            clean += 1;
            assert_no_rows(&scratch, "ab.sgf ba.sgf");
        }
    }
    assert!(clean > SEEDS / 2);
}

#[test]
fn a_union_has_no_losses_against_either_side() {
    for seed in 0..SEEDS {
        let scratch = sides(seed, Author::add_to);
        scratch.ok("edit b.sgf --rotate 180 --in-place");
        scratch.ok("merge a.sgf b.sgf -o union.sgf");
        assert_no_rows(&scratch, "a.sgf union.sgf --losses");
        assert_no_rows(&scratch, "b.sgf union.sgf --losses");
    }
}
