use super::{Kind, only_doors_change};
use crate::document::{DocumentError, MAX_DEPTH, MAX_DOCUMENT_BYTES, MAX_MARKS};

#[test]
fn a_document_past_the_size_limit_is_refused() {
    let text = "a".repeat(MAX_DOCUMENT_BYTES + 1);
    assert_eq!(Kind::Html.layout(&text).err(), Some(DocumentError::TooLarge));
    let text = "|a".repeat(MAX_MARKS + 1);
    assert_eq!(Kind::Markdown.layout(&text).err(), Some(DocumentError::TooDense));
}

#[test]
fn nesting_is_translated_up_to_the_limit_and_refused_past_it() {
    for (kind, opener) in [(Kind::Html, "<div>"), (Kind::Markdown, "> ")] {
        let nested = |depth| format!("\n{}A door", opener.repeat(depth));
        only_doors_change(kind, &[&nested(MAX_DEPTH - 1)]);
        let refusal = kind.layout(&nested(MAX_DEPTH + 1)).err();
        assert_eq!(refusal, Some(DocumentError::TooDeep { line: 2 }));
    }
}

#[test]
fn nested_admonitions_count_as_nesting() {
    let text: String =
        (0..=MAX_DEPTH).map(|depth| format!("{}!!! note\n", "\t".repeat(depth))).collect();
    assert_eq!(
        Kind::Markdown.layout(&text).err(),
        Some(DocumentError::TooDeep { line: MAX_DEPTH + 1 })
    );
}

#[test]
fn omitted_end_tags_do_not_add_up_to_nesting() {
    for repeated in
        ["<p><font>A door", "<li>A door", "<tr><td>A door", "<dt>A door<dd>", "<option>A door"]
    {
        only_doors_change(Kind::Html, &[&repeated.repeat(MAX_DEPTH + 1)]);
    }
}
