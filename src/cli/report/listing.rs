//! Tables for people, which fit a terminal or a phone.

use std::io::{self, Write};

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use crate::record::diagnostic::text::harmless;

/// The width that text is kept to in a file or a pipe.
const USUAL_WIDTH: usize = 120;
/// Nearly every name is this short, so columns are left out before names are wrapped any further.
const ROOMY_LABEL: usize = 24;
/// Text wrapped to less than this cannot be read, and a date fits.
const NARROWEST_LABEL: usize = 10;
const GAP: &str = "  ";

/// How many characters a line may have, if something says so.
#[derive(Clone, Copy, Debug)]
pub struct Width(pub Option<usize>);

impl Width {
    /// What `COLUMNS` says, or else the terminal that standard output is.
    pub fn of_stdout() -> Width {
        let stated = std::env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok());
        let measured = || terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| width.0.into());
        Width(stated.filter(|&columns| columns > 0).or_else(measured))
    }

    fn limit(self) -> usize {
        self.0.unwrap_or(USUAL_WIDTH)
    }

    pub fn write_paragraph(self, text: &str, out: &mut impl Write) -> io::Result<()> {
        wrap(&harmless(text), self.limit()).iter().try_for_each(|line| writeln!(out, "{line}"))
    }
}

fn wrap(text: &str, width: usize) -> Vec<String> {
    textwrap::wrap(text, width).into_iter().map(String::from).collect()
}

/// Its cells with tabs between, which a [`harmless`] cell lacks. A string for each would take several times the memory.
#[derive(Clone, Debug)]
struct Row(String);

impl Row {
    fn new(cells: Vec<String>) -> Row {
        Row(cells.iter().map(|cell| harmless(cell)).collect::<Vec<_>>().join("\t"))
    }

    fn cells(&self) -> impl Iterator<Item = &str> {
        self.0.split('\t')
    }
}

impl Serialize for Row {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.cells())
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Heading {
    title: &'static str,
    /// Text, which aligns left and may wrap.
    is_label: bool,
    /// Left out, from the right, where there is no room.
    is_spare: bool,
}

impl Heading {
    pub fn label(title: &'static str) -> Heading {
        Heading { title, is_label: true, is_spare: false }
    }

    pub fn figure(title: &'static str) -> Heading {
        Heading { title, is_label: false, is_spare: false }
    }

    pub fn spare(self) -> Heading {
        Heading { is_spare: true, ..self }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Listing {
    headings: Vec<Heading>,
    rows: Vec<Row>,
}

/// A column that is shown.
struct ShownColumn {
    index: usize,
    heading: Heading,
    width: usize,
}

impl Listing {
    /// If no heading has a title, there is no line of headings.
    pub fn new(headings: Vec<Heading>, rows: impl IntoIterator<Item = Vec<String>>) -> Listing {
        Listing { headings, rows: rows.into_iter().map(Row::new).collect() }
    }

    /// The columns line up whatever the script.
    pub fn write_text(&self, width: Width, indent: &str, out: &mut impl Write) -> io::Result<()> {
        let columns = self.layout(width, indent.len());
        if self.headings.iter().any(|heading| !heading.title.is_empty()) {
            let mut titles: Vec<_> = columns.iter().map(|column| wrap(column.heading.title, column.width)).collect();
            // Headings stand on their columns.
            let height = titles.iter().map(Vec::len).max().unwrap_or(0);
            titles.iter_mut().for_each(|lines| drop(lines.splice(..0, vec![String::new(); height - lines.len()])));
            write_row(&columns, &titles, indent, out)?;
        }
        for row in &self.rows {
            let row: Vec<_> = row.cells().collect();
            // A row may end early.
            let cell = |column: &ShownColumn| wrap(row.get(column.index).unwrap_or(&""), column.width);
            let cells: Vec<_> = columns.iter().map(cell).collect();
            write_row(&columns, &cells, indent, out)?;
        }
        let is_left_out = |&index: &usize| columns.iter().all(|column| column.index != index);
        let left_out: Vec<_> = (0..self.headings.len()).filter(is_left_out).map(|at| self.headings[at].title).collect();
        match left_out.is_empty() {
            true => Ok(()),
            false => width.write_paragraph(&format!("(No room for: {}.)", left_out.join(", ")), out),
        }
    }

    /// Makes room by wrapping long labels, then by wrapping headings, and only on a known width by leaving columns out.
    fn layout(&self, width: Width, indent: usize) -> Vec<ShownColumn> {
        let mut widest_cells = vec![0; self.headings.len()];
        for row in &self.rows {
            widest_cells.iter_mut().zip(row.cells()).for_each(|(widest, cell)| *widest = cell.width().max(*widest));
        }
        let placed = |(index, &heading): (usize, &Heading)| {
            let width = widest_cells[index].max(heading.title.width());
            ShownColumn { index, heading, width }
        };
        let mut columns: Vec<_> = self.headings.iter().enumerate().map(placed).collect();
        let fits = |columns: &[ShownColumn], label: usize| {
            let all: usize = columns.iter().map(|column| column.width_within(label) + GAP.len()).sum();
            indent + all <= width.limit() + GAP.len()
        };
        if !fits(&columns, ROOMY_LABEL) {
            for column in &mut columns {
                let words = column.heading.title.split(' ').map(UnicodeWidthStr::width);
                column.width = words.fold(widest_cells[column.index], usize::max);
            }
        }
        while width.0.is_some()
            && !fits(&columns, ROOMY_LABEL)
            && let Some(spare) = columns.iter().rposition(|column| column.heading.is_spare)
        {
            columns.remove(spare);
        }
        let least = if width.0.is_some() { NARROWEST_LABEL } else { ROOMY_LABEL };
        let most = columns.iter().map(|column| column.width).max().unwrap_or(0).min(width.limit());
        let label = (least..=most).rev().find(|&label| fits(&columns, label)).unwrap_or(least);
        columns.iter_mut().for_each(|column| column.width = column.width_within(label));
        columns
    }
}

impl ShownColumn {
    fn width_within(&self, widest_label: usize) -> usize {
        if self.heading.is_label { self.width.min(widest_label) } else { self.width }
    }
}

/// Each cell is its lines.
fn write_row(columns: &[ShownColumn], cells: &[Vec<String>], indent: &str, out: &mut impl Write) -> io::Result<()> {
    for line in 0..cells.iter().map(Vec::len).max().unwrap_or(0) {
        let padded = columns.iter().zip(cells).map(|(column, lines)| {
            let text = lines.get(line).map_or("", String::as_str);
            let padding = " ".repeat(column.width.saturating_sub(text.width()));
            if column.heading.is_label { format!("{text}{padding}") } else { format!("{padding}{text}") }
        });
        writeln!(out, "{indent}{}", padded.collect::<Vec<_>>().join(GAP).trim_end())?;
    }
    Ok(())
}

/// Writes rows in columns that line up whatever the script. The first `labels` columns align left.
pub fn write_columns(rows: &[Vec<String>], labels: usize, indent: &str, out: &mut impl Write) -> io::Result<()> {
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let headings = (0..columns).map(|at| if at < labels { Heading::label("") } else { Heading::figure("") });
    // Other programs pick lines out of these lists, so only a known width wraps them.
    let width = Width(Width::of_stdout().0.or(Some(usize::from(u16::MAX))));
    Listing::new(headings.collect(), rows.iter().cloned()).write_text(width, indent, out)
}

pub fn percent(share: f64) -> String {
    format!("{:.1}%", share * 100.0)
}
