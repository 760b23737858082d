//! Carries the merged positions over to the first record's own tree.

use super::positions::MergedPosition;
use crate::game::Game;
use crate::game::compare::tree::{Outline, Statement, by_name, plain_line};
use crate::game::edit::{Draft, GameTree, NodeId};
use crate::record::sgf::{Id, Scope};

/// `None` unless the result reads back as the merged positions.
pub fn write(merged: &[MergedPosition], first: &Outline, game: &Game) -> Option<Draft> {
    let mut anew = GameTree::new(first.size, None);
    build(&mut anew, merged, None)?;
    let mut wanted = Outline::of_document(anew.to_document(), first.size, true);
    wanted.wordings.clone_from(&first.wordings);

    let mut tree = GameTree::of(game).ok()?;
    let source = Source::of(&tree, first)?;
    build(&mut tree, merged, Some(&source))?;
    let draft = tree.write().ok()?;
    let found = draft.read(&game.view(), |_, record| Outline::of(record)).ok()?;
    wanted.changes(&found).is_empty().then_some(draft)
}

/// Where the first record has what its outline says.
struct Source<'a> {
    outline: &'a Outline,
    /// For each position, its nodes.
    nodes: Vec<Vec<NodeId>>,
    /// The node with the game information.
    header: NodeId,
}

impl<'a> Source<'a> {
    fn of(tree: &GameTree, outline: &'a Outline) -> Option<Source<'a>> {
        let written = Outline::of_document(tree.to_document(), outline.size, false);
        let nodes = written.nodes.iter().map(|node| node.frames.iter().map(|frame| NodeId(frame.node)).collect());
        let mut nodes: Vec<Vec<_>> = nodes.collect();
        // The outline has the handicap in its root, also where the record has it in the nodes after that.
        let root = nodes.drain(..=nodes.len().checked_sub(outline.nodes.len())?).flatten().collect();
        nodes.insert(0, root);
        let is_header = |name: &&str| Id::from_name(name.as_bytes()).scope() == Scope::GameInfo;
        let header =
            nodes[..outline.main_line_len].iter().flatten().find(|&&node| tree.names(node).iter().any(is_header));
        Some(Source { outline, header: header.copied().unwrap_or_default(), nodes })
    }

    /// Makes a node say `new` in the place of `old`.
    fn update(&self, tree: &mut GameTree, node: NodeId, old: &[Statement], new: &[Statement]) {
        let removed = by_name(old, new).filter_map(|(old, new)| old.filter(|_| new.is_none()));
        let changed = new.iter().filter(|statement| !old.contains(statement));
        for (statement, stays) in removed.map(|it| (it, false)).chain(changed.map(|it| (it, true))) {
            let id = statement.property.id;
            let node = if node == tree.root() && id.scope() == Scope::GameInfo { self.header } else { node };
            let mut kept = stays.then(|| statement.clone());
            if id == Id::GC {
                let comment = tree.values(node, id.name()).join("\n");
                let wordings = comment.lines().filter(|line| self.outline.wordings.contains(&plain_line(line)));
                let lines: Vec<_> = kept.iter().map(Statement::text).chain(wordings.map(str::to_owned)).collect();
                kept = (!lines.is_empty()).then(|| Statement::of_text(id, &lines.join("\n")));
            }
            match kept {
                Some(kept) => tree.put(node, kept.property),
                None => tree.take_out(node, statement.name()),
            }
        }
    }
}

/// Without a source, the tree has only its root.
fn build(tree: &mut GameTree, merged: &[MergedPosition], source: Option<&Source<'_>>) -> Option<()> {
    let nodes = merged.iter().enumerate().map(|(index, position)| nodes_of(tree, position, index == 0, source));
    let nodes: Vec<Vec<NodeId>> = nodes.collect::<Option<_>>()?;
    for (position, own) in merged.iter().zip(&nodes) {
        let mut children: Vec<Vec<NodeId>> = own[1..].iter().map(|&next| vec![next]).chain([Vec::new()]).collect();
        // A line that follows an earlier node comes later in the file.
        let mut frame = own.len() - 1;
        for &child in &position.children {
            frame = frame.min(merged[child].parent_frame.unwrap_or(frame));
            children[frame].push(nodes[child][0]);
        }
        own.iter().zip(children).for_each(|(&node, children)| tree.set_children(node, children));
    }
    Some(())
}

/// The nodes of one position, each with its properties.
fn nodes_of(
    tree: &mut GameTree,
    position: &MergedPosition,
    is_root: bool,
    source: Option<&Source<'_>>,
) -> Option<Vec<NodeId>> {
    let known = source.zip(position.first).map(|(source, at)| (source, &source.outline.nodes[at], &source.nodes[at]));
    let mut nodes = Vec::new();
    let mut added = Vec::new();
    for frame in &position.frames {
        match known.filter(|(_, old, _)| frame.index < old.frames.len()) {
            Some((source, old, written)) => {
                let node = *written.get(frame.index)?;
                source.update(tree, node, &old.frames[frame.index].statements, &frame.statements);
                nodes.push(node);
            }
            None => added.push(frame),
        }
    }
    if let Some((_, old, written)) = known {
        nodes.extend(written.iter().skip(old.frames.len()));
        if old.arrival != position.arrival {
            let new = position.arrival.properties();
            for gone in old.arrival.properties().iter().filter(|old| new.iter().all(|new| new.id != old.id)) {
                tree.take_out(nodes[0], &gone.name);
            }
            new.into_iter().for_each(|property| tree.put(nodes[0], property));
        }
    }
    for frame in added {
        let node = if is_root && nodes.is_empty() { tree.root() } else { tree.add_loose() };
        let play = if nodes.is_empty() { position.arrival.properties() } else { Vec::new() };
        let said = frame.statements.iter().map(|statement| statement.property.clone());
        play.into_iter().chain(said).for_each(|property| tree.put(node, property));
        nodes.push(node);
    }
    Some(nodes)
}
