//! The texts that a spreadsheet's formulas depend on. `COUNTIF(A:A,"Paid")` counts nothing once the
//! cells say "Bezahlt", and `Sales[Price]` breaks when its column has another name.

use crate::runtime::{Warning, excerpt};
use std::collections::HashSet;

/// Enough of a cell to find it.
const MAX_QUOTED_CHARS: usize = 60;

/// Texts in lower case, since spreadsheets compare them without regard to case.
#[derive(Default)]
pub struct FormulaTexts {
    texts: HashSet<String>,
    /// The first text that was kept for their sake, and how many were.
    first_kept: Option<String>,
    kept: usize,
}

impl FormulaTexts {
    pub fn add(&mut self, text: &str) {
        if text.contains(char::is_alphabetic) {
            self.texts.insert(text.trim().to_lowercase());
        }
    }

    /// Adds the strings in `formula`, and the columns that it names in square brackets.
    pub fn add_formula(&mut self, formula: &str) {
        // A quote inside a string is doubled.
        let formula = formula.replace("\"\"", "\0");
        for (index, piece) in formula.split('"').enumerate() {
            if index % 2 == 1 {
                self.add_criterion(&piece.replace('\0', "\""));
            } else {
                let columns = piece.split('[').skip(1).filter_map(|rest| rest.split_once(']'));
                for (column, _) in columns {
                    self.add(&unescaped_column(column.trim_start_matches('@')));
                }
            }
        }
    }

    /// Adds a string that may be a comparison, such as `<>Paid`, or a list of choices.
    fn add_criterion(&mut self, criterion: &str) {
        self.add(criterion);
        self.add(criterion.trim_start_matches(['<', '>', '=']).trim_matches('*'));
        criterion.split(',').for_each(|choice| self.add(choice));
    }

    /// Whether `text` must stay as it is. It is then counted for the warning.
    pub fn keeps(&mut self, text: &str) -> bool {
        let is_kept = !self.texts.is_empty() && self.texts.contains(&text.trim().to_lowercase());
        if is_kept {
            self.first_kept.get_or_insert_with(|| excerpt(text, MAX_QUOTED_CHARS));
            self.kept += 1;
        }
        is_kept
    }

    /// Names the cells that were kept, if any were.
    pub fn warning(&self) -> Option<Warning> {
        let first = self.first_kept.as_ref()?;
        let more = if self.kept > 1 { " and others" } else { "" };
        let message = format!(
            "Formulas, filters or lists of choices depend on some cells, so those were not \
             translated: \"{first}\"{more}."
        );
        Some(Warning::new("KEPT_FOR_FORMULAS", message))
    }
}

/// In a column's name, an apostrophe escapes the character after it.
fn unescaped_column(name: &str) -> String {
    name.split("''").map(|piece| piece.replace('\'', "")).collect::<Vec<_>>().join("'")
}
