//! Tells which of the lines that `fix` keeps in GC only give the header in other words.

use super::statement::plain_line;
use crate::record::diagnostic::{Findings, Severity};
use crate::record::sgf::conform::{Conformity, conformity};
use crate::record::sgf::{self, Id, Kind, ORIGINAL, TreeStorage, value};
use crate::record::{Record, RuleOverrides, Source};

/// What a result or a komi is read in the light of.
const TERMS: [Id; 7] = [Id::SZ, Id::AP, Id::RU, Id::HA, Id::KM, Id::RE, Id::DT];

/// The property and the text of a line such as `Original RE[Black wins]`.
fn original(line: &str) -> Option<(Id, &str)> {
    let (name, text) = line.strip_prefix(ORIGINAL)?.strip_suffix(']')?.split_once('[')?;
    Some((Id::from_name(name.as_bytes()), text))
}

/// Those lines of the standard game comment, each as [`plain_line`] gives it.
pub fn wordings(record: &Record<'_>, comment: &str) -> Vec<String> {
    let originals = || comment.lines().filter_map(original);
    let komi = originals().find(|&(id, _)| id == Id::KM);
    let is_wording = |line: &&str| original(line).is_some_and(|(id, text)| is_wording(record, id, text, komi));
    comment.lines().filter(is_wording).map(plain_line).collect()
}

/// `komi` is the original KM, if there is one.
fn is_wording(record: &Record<'_>, id: Id, text: &str, komi: Option<(Id, &str)>) -> bool {
    let says_the_same = |read: &Record<'_>| match id {
        Id::KM => read.komi.is_some() && read.komi == record.komi,
        Id::RE => read.outcome.is_some() && read.outcome == record.outcome && !read.is_cut_short(),
        Id::HA => read.handicap.stated.is_some_and(|stated| stated < 2 || stated == record.handicap.stones),
        _ => read.date.as_ref().zip(record.date.as_ref()).is_some_and(|(a, b)| a.text == b.text),
    };
    let is_converted = || record.source.is_some_and(Source::has_habits) && id != Id::DT;
    match id {
        Id::GM | Id::SZ | Id::AP | Id::ST | Id::KI => true,
        Id::TM => matches!(conformity(Kind::Seconds, text, record.size), Conformity::Repaired(_)),
        // What stands in brackets is a remark, which the standard value does not have.
        Id::KM | Id::RE | Id::HA | Id::DT if !text.contains(['(', '（']) => {
            let given: Vec<_> = [(id, text)].into_iter().chain(komi.filter(|_| id == Id::RE)).collect();
            let is_read = |read: &Record<'_>, is_whole| is_whole && says_the_same(read);
            is_converted() && text.contains(|c: char| c.is_ascii_digit())
                || reread(record, &given, is_read) == Some(true)
        }
        _ => false,
    }
}

/// Reads the record's terms alone, with these texts in the place of its own.
///
/// `visit` also learns whether the first of the texts was read without a warning.
pub fn reread<T>(record: &Record<'_>, given: &[(Id, &str)], visit: impl FnOnce(&Record<'_>, bool) -> T) -> Option<T> {
    let write = |id: Id, raw: &str| format!("{}[{raw}]", id.name());
    let mut properties: Vec<_> = given.iter().map(|&(id, text)| write(id, &value::escape(text))).collect();
    let own = TERMS.into_iter().filter(|id| given.iter().all(|(other, _)| other != id));
    properties.extend(own.filter_map(|id| Some(write(id, &value::close_escapes(record.header.get(id)?.value())))));
    let text = format!("(;{})", properties.concat());
    let first = 0..2 + properties.first().map_or(0, String::len) as u32;

    let mut storage = TreeStorage::default();
    let mut findings = Findings::new(None);
    let mut steps = Vec::new();
    let tree = sgf::parse(&text, &mut storage, &mut findings)?;
    let read = Record::read(tree, &RuleOverrides::default(), &mut steps, &mut findings)?;
    let mut about_first = findings.listed().iter().filter(|finding| first.contains(&finding.place.offset));
    Some(visit(&read, about_first.all(|finding| finding.severity < Severity::Warning)))
}
