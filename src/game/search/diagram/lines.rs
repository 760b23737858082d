//! Tells the lines that draw a diagram from the titles, captions and markup around them.

use super::error::{DiagramError, DiagramFault};
use crate::go::Color;

/// A line of the file that is not blank.
#[derive(Clone)]
pub(super) struct DiagramLine {
    pub number: usize,
    /// Without `$$`, and in ASCII where a character has a plain twin.
    pub text: String,
    /// It starts with `$$`, as on Sensei's Library.
    pub has_prefix: bool,
    /// It is the first with `$$`, which is the title if there is one.
    is_head: bool,
    /// Sensei's Library opens a diagram with its options, as in `$$Wcm31 Title`.
    has_options: bool,
}

impl DiagramLine {
    pub fn error(&self, fault: DiagramFault) -> DiagramError {
        DiagramError { line: self.number, fault }
    }

    pub fn with_text(&self, text: String) -> DiagramLine {
        DiagramLine { text, ..*self }
    }

    pub fn symbols(&self) -> impl Iterator<Item = char> {
        self.text.chars().filter(|symbol| !symbol.is_whitespace())
    }

    pub fn is_edge(&self) -> bool {
        self.text.contains('-') && self.symbols().all(|symbol| matches!(symbol, '-' | '+' | '|' | '_'))
    }

    /// The colour of the first move, if this is a title that gives one.
    pub fn first_color(&self) -> Option<Color> {
        let options =
            &self.text[..self.text.find(|symbol: char| !"BWcm0123456789".contains(symbol)).unwrap_or(self.text.len())];
        Color::BOTH.into_iter().find(|color| self.has_options && options.contains(color.letter()))
    }

    /// Whether it is words or markup. A row with a mistyped point is not, so that it gets a message.
    pub fn is_text(&self) -> bool {
        let text = &self.text;
        let is_letter = |symbol: char| symbol.is_alphabetic() && !"XOxo".contains(symbol);
        let has_word = text.chars().zip(text.chars().skip(1)).any(|(one, next)| is_letter(one) && is_letter(next));
        let letters = text.chars().filter(|&symbol| is_letter(symbol)).count();
        let points = text.chars().filter(|symbol| "XOxo.*|".contains(*symbol)).count();
        // Marked stones and labels spell words in a row without spaces.
        let is_packed_row = text.starts_with(['.', '|']) && !self.is_spaced();
        self.has_options || text.starts_with("```") || has_word && letters > points && !is_packed_row
    }

    fn is_spaced(&self) -> bool {
        self.text.contains(char::is_whitespace)
    }

    /// Whether it belongs to the diagram, whatever stands around it.
    fn is_surely_drawn(&self) -> bool {
        let length = self.symbols().count();
        let is_plain = self.symbols().all(|symbol| "XOxo.*|".contains(symbol));
        let is_mostly_points = 2 * self.symbols().filter(|symbol| "XO.*|".contains(*symbol)).count() > length;
        let is_spaced_out = length > 1 && self.text.split_whitespace().count() == length;
        let is_below_head = self.has_prefix && !self.is_head;
        !self.is_text() && (self.is_edge() || is_plain || is_mostly_points || is_spaced_out || is_below_head)
    }

    /// Whether it could be the row next to `row`.
    fn continues(&self, row: &DiagramLine) -> bool {
        let width = |line: &DiagramLine| match line.is_spaced() {
            true => line.text.split_whitespace().count(),
            false => line.symbols().count(),
        };
        let has_word = self.is_spaced() && self.text.split_whitespace().any(is_word);
        let is_alike = self.is_spaced() == row.is_spaced() && width(self) == width(row);
        is_alike && self.has_prefix == row.has_prefix && !self.is_text() && !has_word && !row.is_edge()
    }
}

/// More than one point's symbol or number.
pub(super) fn is_word(token: &str) -> bool {
    token.chars().nth(1).is_some() && !token.bytes().all(|byte| byte.is_ascii_digit())
}

/// Leaves out the blank lines, the `>` of a quotation, and the links and arrows of Sensei's Library.
pub(super) fn read_lines(text: &str) -> Vec<DiagramLine> {
    let mut lines = Vec::new();
    let mut has_head = false;
    for (line, number) in text.replace("\r\n", "\n").split(['\n', '\r']).zip(1..) {
        let line = line.chars().map(plain).collect::<String>().replace('…', "...");
        let line = without_wrapper(line.trim_start_matches(['>', ' ']).trim());
        let rest = line.strip_prefix("$$");
        let text = rest.unwrap_or(line).trim();
        let has_prefix = rest.is_some();
        let is_head = has_prefix && !has_head;
        has_head |= has_prefix;
        let is_blank = text.chars().all(|symbol| symbol == '_' || symbol.is_whitespace());
        let is_link_or_arrow = has_prefix && text.starts_with(['[', '{']);
        if !is_blank && !is_link_or_arrow {
            let has_options = rest.is_some_and(|rest| rest.starts_with(['B', 'W', 'c', 'm']));
            lines.push(DiagramLine { number, text: text.to_owned(), has_prefix, is_head, has_options });
        }
    }
    lines
}

/// Forums put a diagram between `[go]` and `[/go]`.
fn without_wrapper(line: &str) -> &str {
    let lower = line.to_ascii_lowercase();
    let end = lower.find("[/go]").unwrap_or(line.len());
    let start = lower[..end].find("[go]").map_or(0, |at| at + "[go]".len());
    line[start..end].trim()
}

/// Undoes what web pages and word processors do to a diagram. A comma marks a star point.
fn plain(symbol: char) -> char {
    match symbol {
        '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}' => ' ',
        '‐'..='―' | '−' | '─' => '-',
        '│' => '|',
        '┌' | '┐' | '└' | '┘' => '+',
        ',' | '·' => '.',
        _ => symbol,
    }
}

/// The lines without a title above the diagram or a caption below it.
pub(super) fn drawn_lines(lines: &[DiagramLine]) -> &[DiagramLine] {
    let span =
        |is_drawn: fn(&DiagramLine) -> bool| lines.iter().position(is_drawn).zip(lines.iter().rposition(is_drawn));
    let Some((mut first, mut last)) = span(DiagramLine::is_surely_drawn).or(span(|line| !line.is_text())) else {
        return &[];
    };
    while first > 0 && lines[first - 1].continues(&lines[first]) {
        first -= 1;
    }
    while lines.get(last + 1).is_some_and(|line| line.continues(&lines[last])) {
        last += 1;
    }
    &lines[first..=last]
}
