//! Where lines break, and how long lists are set in columns.

use unicode_width::UnicodeWidthChar;

use super::{Options, heading::Heading};

pub(super) const LONGEST_UNGROUPED: usize = 6;
const SEPARATOR: &str = ", ";

pub fn new_line(indent: usize) -> String {
    format!("\n{:indent$}", "")
}

/// The length that JavaScript would give.
pub fn length(text: &str) -> usize {
    text.encode_utf16().count()
}

/// The columns that the text takes on a terminal.
pub fn width(text: &str) -> usize {
    text.chars().filter_map(UnicodeWidthChar::width).sum()
}

/// Node measures with ICU, which treats marks, joiners, flags and skin tones in its own way.
pub fn has_known_width(text: &str) -> bool {
    text.chars().all(|c| match c {
        '\u{1f1e6}'..='\u{1f1ff}' | '\u{1f3fb}'..='\u{1f3ff}' | '\u{590}'..='\u{1dff}' => false,
        _ => c == '\n' || matches!(c.width(), Some(1 | 2)),
    })
}

/// Puts the entries between brackets: on one line if they may and fit, or else on one each.
pub(super) fn enclose(
    heading: &Heading,
    entries: &[String],
    may_share_line: bool,
    options: &Options,
    indent: usize,
) -> String {
    /// Room that Node leaves for what stands around the object.
    const MARGIN: usize = 11;
    let (Heading { base, prefix, .. }, (open, close)) = (heading, heading.brackets());
    let start =
        if base.is_empty() { format!("{prefix}{open}") } else { format!("{base} {prefix}{open}") };
    let entry_lengths: usize = entries.iter().map(|entry| length(entry) + SEPARATOR.len()).sum();
    let needed = indent + length(base) + length(prefix) + entry_lengths + MARGIN;
    let has_break = entries.iter().chain([base]).any(|text| text.contains('\n'));
    if may_share_line && needed <= options.break_length && !has_break {
        return format!("{start} {} {close}", entries.join(SEPARATOR));
    }
    let line = new_line(indent + 2);
    format!("{start}{line}{}{}{close}", entries.join(&format!(",{line}")), new_line(indent))
}

/// Joins short entries into rows. Numbers are aligned on the right.
pub(super) fn columns(
    mut entries: Vec<String>,
    is_numeric: bool,
    options: &Options,
    indent: usize,
) -> Vec<String> {
    let has_remainder = entries.len() > options.max_array_length;
    let cells = entries.len() - usize::from(has_remainder);
    let widths = Vec::from_iter(entries[..cells].iter().map(|entry| width(entry)));
    let count = column_count(&widths, entries.len(), options, indent);
    if count <= 1 {
        return entries;
    }
    let remainder = entries.split_off(cells);
    let widest =
        |column: usize| widths.iter().skip(column).step_by(count).max().copied().unwrap_or(0);
    let row = |cells: &[String]| {
        let mut row = String::new();
        for (column, cell) in cells.iter().enumerate() {
            let padding = " ".repeat(widest(column) - width(cell));
            row += &match (is_numeric, column + 1 == cells.len()) {
                (true, true) => format!("{padding}{cell}"),
                (true, false) => format!("{padding}{cell}{SEPARATOR}"),
                (false, true) => cell.clone(),
                (false, false) => format!("{cell}{SEPARATOR}{padding}"),
            };
        }
        row
    };
    entries.chunks(count).map(row).chain(remainder).collect()
}

/// Aims at a block that looks square, given that a character is taller than it is wide.
fn column_count(widths: &[usize], entries: usize, options: &Options, indent: usize) -> usize {
    const CHARACTER_ASPECT: f64 = 2.5;
    const MOST: usize = 15;
    let cell = widths.iter().max().unwrap_or(&0) + SEPARATOR.len();
    let total = widths.iter().sum::<usize>() + widths.len() * SEPARATOR.len();
    let has_outlier = total <= cell * 5 && cell > 8;
    if cell * 3 + indent >= options.break_length || has_outlier {
        return 1;
    }
    let slack = (cell as f64 - total as f64 / entries as f64).sqrt();
    let typical = (cell as f64 - 3.0 - slack).max(1.0);
    let square = ((CHARACTER_ASPECT * typical * widths.len() as f64).sqrt() / typical).round();
    let fitting = (options.break_length - indent) / cell;
    (square as usize).min(fitting).min(options.compact.saturating_mul(4)).min(MOST)
}
