//! The flags that keep gettext from showing a translation.
//!
//! gettext has one such flag, `fuzzy`, for a whole message, while we write a plural form by form.
//! Flags of our own beside it, which gettext's tools ignore, say which forms it is about.

use super::scan::{PoMessage, flags_of};

const FUZZY: &str = "fuzzy";
/// The forms are good, but not all there yet. Gettext would show the others as empty strings, and
/// `msgfmt --check` would refuse the file.
const INCOMPLETE: &str = "incomplete";
/// Followed by an index: only the forms that are named so are fuzzy.
const FUZZY_FORM: &str = "fuzzy-form-";

/// For each `msgstr` of `message`, whether it holds a text that is fuzzy.
pub fn fuzzy_forms(message: &PoMessage) -> Vec<bool> {
    let is_fuzzy = message.has_flag(FUZZY) && !(message.has_flag(INCOMPLETE) && message.has_gaps());
    let named = message.flags.iter().filter_map(|flag| flag.strip_prefix(FUZZY_FORM));
    let named: Vec<usize> = named.filter_map(|index| index.parse().ok()).collect();
    let is_named = |index| named.is_empty() || named.contains(&index);
    let strings = message.strings.iter().enumerate();
    strings.map(|(index, string)| is_fuzzy && is_named(index) && !string.value.is_empty()).collect()
}

/// What each `msgstr` of `message` stands for. One that is empty or fuzzy stands for nothing in a
/// target, and for its msgid in a source.
pub fn final_texts(message: &PoMessage, is_source: bool) -> Vec<&str> {
    let mut texts = message.texts();
    for (index, is_fuzzy) in fuzzy_forms(message).into_iter().enumerate() {
        if is_fuzzy || texts[index].is_empty() {
            texts[index] = if is_source { message.id_of_form(index) } else { "" };
        }
    }
    texts
}

/// Whether gettext shows this message's translation.
pub fn is_in_use(message: &PoMessage) -> bool {
    !message.has_flag(FUZZY) && message.strings.first().is_some_and(|it| !it.value.is_empty())
}

/// The flags for a message with `values`, of which those that `fuzzy_forms` names are fuzzy.
/// `may_have_gaps` is for a message that gettext already shows with empty forms.
pub fn flags(values: &[&str], fuzzy_forms: &[bool], may_have_gaps: bool) -> Vec<String> {
    let filled = || (0..values.len()).filter(|&index| !values[index].is_empty());
    let fuzzy: Vec<usize> = filled().filter(|&at| fuzzy_forms.get(at) == Some(&true)).collect();
    if fuzzy.is_empty() {
        // Gettext takes a message as translated once its first form is.
        let shows_gaps = filled().next() == Some(0) && values.contains(&"") && !may_have_gaps;
        return if shows_gaps { vec![FUZZY.into(), INCOMPLETE.into()] } else { Vec::new() };
    }
    let mut flags = vec![FUZZY.to_owned()];
    if fuzzy.len() < filled().count() {
        flags.extend(fuzzy.iter().map(|index| format!("{FUZZY_FORM}{index}")));
    }
    flags
}

/// A message's `comments` with `marks` in place of those that it had. The previous msgid, behind
/// `#|`, stays only while some text is fuzzy.
pub fn with_marks(comments: &str, marks: &[String], line_end: &str) -> String {
    let keeps_previous = !marks.is_empty() && !marks.iter().any(|mark| mark == INCOMPLETE);
    // The marks go on the first line of flags, or else on a new one at the end.
    let mut unwritten: Vec<&str> = marks.iter().map(String::as_str).collect();
    let mut edited = String::new();
    for line in comments.split_inclusive('\n') {
        if let Some(flags) = flags_of(line).map(Vec::from_iter)
            && (!unwritten.is_empty() || flags.iter().any(|flag| is_mark(flag)))
        {
            let mut kept = std::mem::take(&mut unwritten);
            kept.extend(flags.into_iter().filter(|flag| !is_mark(flag)));
            edited += &flag_line(&kept, line_end);
        } else if keeps_previous || !line.trim_start().starts_with("#|") {
            edited += line;
        }
    }
    edited + &flag_line(&unwritten, line_end)
}

fn flag_line(flags: &[&str], line_end: &str) -> String {
    if flags.is_empty() { String::new() } else { format!("#, {}{line_end}", flags.join(", ")) }
}

fn is_mark(flag: &str) -> bool {
    flag == FUZZY || flag == INCOMPLETE || flag.starts_with(FUZZY_FORM)
}
