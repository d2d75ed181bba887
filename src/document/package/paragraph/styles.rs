//! Editors cut text into runs wherever someone once typed, selected or corrected. Here the styles
//! are tidied until they change only where a reader would say that they do: between words.

use super::atom::{Atom, Markup, MarkupKind, StyleId};
use super::escaping::Escaping;
use crate::message::{Inline, protect};
use std::cmp::Reverse;

/// A raised or lowered stretch of up to this length is a sign, as in m², H₂O and 1ˢᵗ.
const MAX_SIGN_CHARS: usize = 4;
/// More text than this in a typewriter font, and more than half of its paragraph, is not code.
const MAX_CODE_CHARS: usize = 80;
/// In the name of a character style or a font, in lower case and without spaces.
const CODE_NAMES: [&str; 9] = [
    "code",
    "consolas",
    "courier",
    "menlo",
    "monaco",
    "mono",
    "sourcetext",
    "teletype",
    "verbatim",
];

/// How a run of text looks, and the XML around it.
#[derive(Clone, Default)]
pub struct RunStyle {
    /// The same for runs that look the same.
    pub key: String,
    pub start: String,
    pub end: String,
    /// Word and Excel drop the spaces at the ends of a text, unless its tag asks to keep them.
    pub is_trimmed: bool,
    /// How many of bold, italic, underlined and the like it is.
    pub emphasis: usize,
    pub kind: StyleKind,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum StyleKind {
    #[default]
    Prose,
    /// Superscript or subscript.
    Raised,
    Code,
}

impl StyleKind {
    /// The kind of a character style or a font of this name.
    pub fn named(name: &str) -> Self {
        let name = name.to_lowercase().replace("_20_", "").replace(' ', "");
        let is_like_code = ["monotype", "unicode"].iter().any(|other| name.contains(other));
        let is_code = CODE_NAMES.iter().any(|code| name.contains(code)) && !is_like_code;
        if is_code { Self::Code } else { Self::Prose }
    }
}

impl RunStyle {
    /// A run of `text`, which is escaped already.
    pub(super) fn run(&self, text: &str) -> String {
        match self.start.strip_suffix('>') {
            Some(start) if self.is_trimmed && text.trim() != text => {
                format!("{start} xml:space=\"preserve\">{text}{}", self.end)
            }
            _ => format!("{}{text}{}", self.start, self.end),
        }
    }

    fn weight(&self) -> usize {
        self.emphasis + usize::from(self.kind != StyleKind::Prose)
    }
}

/// Tidies the styles of `atoms`, and gives the plain one, which needs no marker.
pub(super) fn tidy(atoms: &mut Vec<Atom>, styles: &[RunStyle], escaping: &Escaping) -> StyleId {
    if styles.len() <= 1 {
        return 0;
    }
    let base = plainest(atoms, styles);
    settle_spaces(atoms, base);
    keep_signs_and_code(atoms, styles, base, escaping);
    for stretch in atoms.split_mut(|atom| atom.char().is_none()) {
        unify_protected(stretch, styles);
        for word in stretch.split_mut(|atom| !atom.is_in_word()) {
            unify(word, styles);
        }
    }
    base
}

/// The style with the least emphasis, and of those the one with the most text.
fn plainest(atoms: &[Atom], styles: &[RunStyle]) -> StyleId {
    let mut counts = vec![0_usize; styles.len()];
    for atom in atoms {
        if let Atom::Char(c, style) = atom
            && !c.is_whitespace()
        {
            counts[*style] += 1;
        }
    }
    let used = (0..styles.len()).filter(|&style| counts[style] > 0);
    used.min_by_key(|&style| (styles[style].weight(), Reverse(counts[style]))).unwrap_or(0)
}

/// A space between two words of one style has that style, and any other is plain. A longer gap
/// keeps its own, since it may be an underlined blank to fill in.
fn settle_spaces(atoms: &mut [Atom], base: StyleId) {
    let is_space = |atom: Option<&Atom>| atom.and_then(Atom::char) == Some(' ');
    for index in 0..atoms.len() {
        let before = index.checked_sub(1).and_then(|before| atoms.get(before));
        let after = atoms.get(index + 1);
        if is_space(atoms.get(index)) && !is_space(before) && !is_space(after) {
            let style = match (before.and_then(Atom::style), after.and_then(Atom::style)) {
                (Some(left), Some(right)) if left == right => left,
                _ => base,
            };
            atoms[index] = Atom::Char(' ', style);
        }
    }
}

/// Turns what must stay as it is into markup, as backticks do in Markdown.
fn keep_signs_and_code(
    atoms: &mut Vec<Atom>,
    styles: &[RunStyle],
    base: StyleId,
    escaping: &Escaping,
) {
    let in_code_font = |style: &StyleId| styles[*style].kind == StyleKind::Code;
    let code_chars = atoms.iter().filter_map(Atom::style).filter(in_code_font).count();
    let is_typewritten = code_chars > MAX_CODE_CHARS.max(atoms.len() / 2);
    let mut rest = std::mem::take(atoms).into_iter().peekable();
    while let Some(atom) = rest.next() {
        let Atom::Char(first, id) = atom else {
            atoms.push(atom);
            continue;
        };
        let mut text = String::from(first);
        while let Some(next) = rest.next_if(|next| next.style() == Some(id)) {
            text.extend(next.char());
        }
        let style = &styles[id];
        let is_kept = match style.kind {
            _ if style.kind == styles[base].kind => false,
            StyleKind::Prose => false,
            StyleKind::Raised => text.chars().count() <= MAX_SIGN_CHARS,
            StyleKind::Code => !is_typewritten,
        };
        if is_kept {
            let run = style.run(&escaping.escaped(&text, false));
            atoms.push(Atom::Markup(Box::new(Markup::new(MarkupKind::Word, run))));
        } else {
            atoms.extend(text.chars().map(|c| Atom::Char(c, id)));
        }
    }
}

/// Gives each placeholder, address and the like one style, so that it is found whole.
fn unify_protected(stretch: &mut [Atom], styles: &[RunStyle]) {
    if has_one_style(stretch) {
        return;
    }
    let text: String = stretch.iter().filter_map(Atom::char).collect();
    let mut start = 0;
    for inline in protect::inlines(&text) {
        match inline {
            Inline::Text(words) => start += words.chars().count(),
            Inline::Token(token) => {
                let end = start + token.content.original().chars().count();
                let protected = stretch.get_mut(start..end).unwrap_or_default();
                if protected.iter().filter_map(Atom::char).any(char::is_alphanumeric) {
                    unify(protected, styles);
                }
                start = end;
            }
        }
    }
}

/// Gives all of `word` the style with the most emphasis, or else the one in its middle.
fn unify(word: &mut [Atom], styles: &[RunStyle]) {
    if has_one_style(word) {
        return;
    }
    let candidates = word.iter().chain(word.get(word.len() / 2)).filter_map(Atom::style);
    let Some(best) = candidates.max_by_key(|&style| styles[style].emphasis) else { return };
    for atom in word {
        if let Atom::Char(_, style) = atom {
            *style = best;
        }
    }
}

fn has_one_style(atoms: &[Atom]) -> bool {
    atoms.windows(2).all(|two| two[0].style() == two[1].style())
}
