//! Makes just the named repairs, each in the text that it concerns.
//!
//! The full repair says what every property should become. Here only the properties that the findings point at take
//! that form, so the two cannot disagree.

use std::collections::BTreeSet;

use super::super::names::name_of;
use super::super::{Draft, Fact, Meaning, ProvenDraft, RewriteError, TextEdits};
use super::{Repaired, Standard, syntax};
use crate::game::GameView;
use crate::record::Record;
use crate::record::diagnostic::{Code, RawFinding};
use crate::record::sgf::{DocumentProperty, Id, Property, Scope};

/// A pass sees only the findings that are listed, and some faults show only when another is gone.
const MOST_PASSES: usize = 200;
/// How komi and result are read depends on each other, on the rules, and on the program that wrote them.
const TERMS: [&str; 4] = ["KM", "RE", "RU", "AP"];

pub fn repair_only<'a>(codes: &[Code], game: &'a GameView<'a>, record: &Record<'a>) -> Result<Repaired, RewriteError> {
    let wanted = Meaning::of(record);
    let mut draft = make_passes(codes, false, game, record)?;
    if !draft.is_changed {
        return Ok(Repaired { game: ProvenDraft::copy(game, record)?, remarks: Vec::new() });
    }
    let lost = draft.read(game, |_, repaired| Ok(wanted.differences(repaired)))?;
    if lost.iter().any(|fact| matches!(fact, Fact::Komi | Fact::Result | Fact::Rules)) {
        draft = make_passes(codes, true, game, record)?;
    }
    Ok(Repaired { game: draft.prove(game, &wanted)?, remarks: Vec::new() })
}

fn make_passes(
    codes: &[Code],
    with_terms: bool,
    game: &GameView<'_>,
    record: &Record<'_>,
) -> Result<Draft, RewriteError> {
    let mut edits = TextEdits::new(game, record);
    make_pass(codes, with_terms, &mut edits, record)?;
    let mut rewritten = edits.finish()?;
    if !rewritten.is_changed {
        return Ok(rewritten);
    }
    // The charset has been settled, and reading the result in it hides whether CA is right.
    let codes: Vec<_> = codes.iter().copied().filter(|&code| !is_about_charset(code)).collect();
    for _ in 1..MOST_PASSES {
        let before = rewritten.text.clone();
        // A pass goes by the findings, so the draft is read in full.
        rewritten = rewritten.read(game, |current, record| {
            let mut edits = TextEdits::new(current, record);
            make_pass(&codes, false, &mut edits, record)?;
            rewritten.after(edits, game)
        })?;
        if rewritten.text == before {
            return Ok(rewritten);
        }
    }
    Err(RewriteError::Damaged)
}

fn is_about_charset(code: Code) -> bool {
    matches!(code, Code::CharsetUndeclared | Code::CharsetMismatch | Code::CharsetGuessed | Code::DamagedText)
}

fn make_pass(
    codes: &[Code],
    with_terms: bool,
    edits: &mut TextEdits<'_>,
    record: &Record<'_>,
) -> Result<(), RewriteError> {
    let mut findings =
        edits.game().findings.listed().iter().filter(|finding| codes.contains(&finding.code)).collect::<Vec<_>>();
    if findings.extract_if(.., |finding| is_about_charset(finding.code)).count() > 0 {
        edits.convert_to_utf8();
    }
    // Repairs of different kinds could overlap, so a pass makes one kind.
    let Some(code) = findings.iter().map(|finding| finding.code).min() else { return Ok(()) };
    findings.retain(|finding| finding.code == code);
    if syntax::repair(code, &findings, edits) {
        return Ok(());
    }
    let standard = Standard::of(record)?;
    let mut chosen: BTreeSet<(usize, String)> =
        findings.iter().flat_map(|finding| concerned(finding, record, &standard)).collect();
    if with_terms {
        chosen.extend([0, standard.info_node].into_iter().flat_map(|node| TERMS.map(|name| (node, name.to_owned()))));
    }
    if code == Code::MixedNode {
        let nodes: BTreeSet<_> = findings.iter().map(|finding| record.tree.node_at(finding.place.offset)).collect();
        nodes.into_iter().for_each(|node| split(node, &standard, edits));
    } else {
        chosen.iter().for_each(|(node, name)| adopt(*node, name, &standard, edits));
    }
    let replaced = standard
        .originals
        .iter()
        .filter(|original| original.place.as_ref().is_some_and(|place| chosen.contains(place)));
    replaced.for_each(|original| edits.note(original.line()));
    Ok(())
}

/// The nodes and names of the properties that the repair of a finding changes.
fn concerned(finding: &RawFinding, record: &Record<'_>, standard: &Standard) -> Vec<(usize, String)> {
    let tree = record.tree;
    let node = tree.node_at(finding.place.offset);
    let each = |nodes: &[usize], names: &str| -> Vec<_> {
        nodes.iter().flat_map(|&node| names.split(' ').map(move |name| (node, name.to_owned()))).collect()
    };
    let holders = |name: &str| -> Vec<_> {
        let named = tree.stored_properties().filter(|property| name_of(property) == name);
        named.map(|property| property.node as usize).chain([0, standard.info_node]).collect()
    };
    let property = tree.properties(node).take_while(|property| property.offset <= finding.place.offset).last();
    match (finding.code, property) {
        (Code::MixedNode, _) => tree.properties(node).map(|property| (node, name_of(&property))).collect(),
        (Code::AssumedKomi, _) => each(&holders("KM"), "KM"),
        (Code::DialectHeader, _) => each(&[0, standard.info_node], "TE RD KO HD LT EV DT KM HA OT PB PW"),
        (Code::ImpliedHandicap, _) => each(&[0], "AB"),
        (Code::HandicapAsMoves, _) => {
            let opening: Vec<_> =
                (0..standard.emptied.max(1) + record.handicap.as_moves).take(tree.nodes().len()).collect();
            [each(&opening, "B W AB"), each(&holders("HA"), "HA")].concat()
        }
        (Code::OldFormat, _) => [("FF", "FF"), ("L", "L LB"), ("M", "M MA TR"), ("KI", "KI KM"), ("VW", "VW")]
            .into_iter()
            .filter(|&(old, _)| old == "FF" || tree.stored_properties().any(|property| property.id.name() == old))
            .flat_map(|(old, names)| each(&holders(old), names))
            .collect(),
        (_, None) => Vec::new(),
        (_, Some(property)) if matches!(property.id.scope(), Scope::Root | Scope::GameInfo) => {
            each(&holders(&name_of(&property)), &name_of(&property))
        }
        (_, Some(property)) => each(&[node], &rivals(&property)),
    }
}

/// The property's name, and those of the properties that its repair may change with it.
fn rivals(property: &Property<'_>) -> String {
    match (property.id, property.id.family()) {
        (Id::B, _) => "B AB".to_owned(),
        (Id::W, _) => "W AW".to_owned(),
        (_, Some(Id::AB)) => "AB AW AE".to_owned(),
        (_, Some(Id::CR)) => "CR MA SL SQ TR".to_owned(),
        (_, Some(Id::BM)) => "BM TE DO IT".to_owned(),
        (_, Some(Id::DM)) => "DM GB GW UC".to_owned(),
        _ => name_of(property),
    }
}

/// Gives a node's properties of one name their standard form.
fn adopt(node: usize, name: &str, standard: &Standard, edits: &mut TextEdits<'_>) {
    let parts = standard.parts_of(node).iter().flat_map(|part| &part.properties);
    let new: Vec<_> = parts.filter(|property| property.name == name).collect();
    let old: Vec<_> = edits.tree().properties(node).filter(|property| name_of(property) == name).collect();
    if old.len() == new.len() && old.iter().zip(&new).all(|(&old, &new)| DocumentProperty::from(old) == *new) {
        return;
    }
    let text: String = new.iter().map(ToString::to_string).collect();
    let replaced = usize::from(!text.is_empty());
    match old.first() {
        Some(&first) if replaced > 0 => edits.replace(edits.span(first), text),
        _ => edits.append(node, &text),
    }
    old.into_iter().skip(replaced).for_each(|property| edits.remove_property(property));
}

fn split(node: usize, standard: &Standard, edits: &mut TextEdits<'_>) {
    let parts = standard.parts_of(node).iter().map(|part| part.properties.iter().map(ToString::to_string).collect());
    edits.split_node(node, &parts.collect::<Vec<String>>());
}
