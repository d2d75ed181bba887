use super::prepare;
use crate::message::Dialect::{self, *};
use crate::message::{Inline, Part};

#[track_caller]
fn assert_forms(dialect: Dialect, value: &str, locale: &str, expected: &str, is_guess: bool) {
    let prepared = prepare(dialect, value, locale).unwrap();
    assert_eq!((&*prepared.layout.original(), prepared.has_guessed_forms), (expected, is_guess));
}

/// The counts that a model is shown, in the order of the branches.
fn samples(dialect: Dialect, value: &str, locale: &str) -> Vec<u8> {
    let parts = prepare(dialect, value, locale).unwrap().layout.parts;
    let inlines = parts.into_iter().flat_map(|part| match part {
        Part::Prose(passage) => passage.inlines,
        Part::Copied(_) => Vec::new(),
    });
    inlines
        .filter_map(|inline| if let Inline::Token(t) = inline { t.sample } else { None })
        .collect()
}

#[test]
fn a_branch_is_worded_for_a_count_that_picks_it_in_the_target() {
    let icu = "{n, plural, one {# file} other {# files}}";
    assert_eq!(samples(Icu, icu, "de"), [1, 25]);
    assert_eq!(samples(Icu, icu, "ar"), [1, 0, 2, 3, 25, 100]);
    let fluent = "{ $n ->\n [one] { $n } file\n *[other] { $n } files\n}";
    assert_eq!(samples(Fluent, fluent, "lt"), [1, 3, 25, 10]);
    let symfony = "%count% file|%count% files";
    assert_eq!(samples(Xliff, symfony, "ro"), [1, 3, 25]);
    assert_eq!(samples(Xliff, symfony, "lv"), [0, 1, 25]);
    // Vue's three forms are for none, one and more in every language.
    assert_eq!(samples(Vue, "no files | {n} file | {n} files", "ro"), [1, 25]);
}

#[test]
fn a_count_that_an_exact_branch_takes_is_no_sample_for_another() {
    let narrowed = "{n, plural, one {a file} other {# files}}";
    assert_eq!(samples(Icu, narrowed, "ru"), [21, 3, 25, 25]);
    let offset = "{n, plural, offset:1 =2 {you and # other} other {you and # others}}";
    assert_eq!(samples(Icu, offset, "de"), [1, 25]);
}

#[test]
fn a_target_gets_its_own_categories() {
    let value = "{n, plural, one {# file} other {# files}}";
    assert_forms(Icu, value, "de", value, false);
    assert_forms(Icu, value, "ja", "{n, plural, other {# files}}", false);
    let polish = "{n, plural, one {# file} few {# files} many {# files} other {# files}}";
    assert_forms(Icu, value, "pl", polish, true);
    assert_forms(Mustache, value, "pl", polish, true);
    let ordinal = "{n, selectordinal, one {#st} two {#nd} other {#th}}";
    assert_forms(Icu, ordinal, "de", "{n, selectordinal, other {#th}}", true);
}

#[test]
fn a_category_that_exact_branches_cover_is_not_added() {
    let value = "{n,plural,=1{a} other{# b}}";
    assert_forms(Icu, value, "de", value, false);
    assert_forms(Icu, value, "is", "{n,plural,=1{a} one{# b} other{# b}}", true);
    let offset = "{n,plural,offset:1 =1{a} other{# b}}";
    assert_forms(Icu, offset, "de", "{n,plural,offset:1 =1{a} one{# b} other{# b}}", true);
}

#[test]
fn one_file_is_not_shown_for_21() {
    let value = "{n, plural, one {a file} other {# files}}";
    assert_forms(Icu, value, "de", value, false);
    assert_forms(Icu, value, "is", "{n, plural, =1 {a file} one {# files} other {# files}}", true);
    assert_forms(
        Fluent,
        "{ $n ->\n    [one] a file\n   *[other] { $n } files\n}",
        "is",
        "{ $n ->\n    [1] a file\n    [one] { $n } files\n   *[other] { $n } files\n}",
        true,
    );
}

#[test]
fn selects_keep_their_branches_and_plurals_in_them_change() {
    let value = "{g, select, one {{n, plural, one {a} other {b}}} other {c}}";
    assert_forms(Icu, value, "ja", "{g, select, one {{n, plural, other {b}}} other {c}}", false);
    let fluent = "{ PLATFORM() ->\n [macos] a\n*[other] b\n}";
    assert_forms(Fluent, fluent, "pl", fluent, false);
}

#[test]
fn symfony_gets_a_form_for_each_place_that_it_picks() {
    let value = "%count% file|%count% files";
    assert_forms(Xliff, value, "fr", value, false);
    assert_forms(Xliff, value, "pl", "%count% file|%count% files|%count% files", true);
    assert_forms(Xliff, value, "ja", "%count% files", false);
    assert_forms(Xliff, "Yes|No", "pl", "Yes|No", false);
    assert_forms(Vue, "{n} file | {n} files", "pl", "{n} file | {n} files", false);
}

#[test]
fn symfony_shows_the_count_wherever_one_serves_a_larger_number() {
    let value = "One file|%count% files";
    let counted = |forms| vec!["%count% files"; forms].join("|");
    assert_forms(Xliff, value, "de", value, false);
    assert_forms(Xliff, value, "ja", &counted(1), false);
    assert_forms(Xliff, value, "mk", &counted(2), true);
    assert_forms(Xliff, value, "ru", &counted(3), true);
    assert_forms(Xliff, value, "sl", &counted(4), true);
}

#[test]
fn symfony_follows_its_own_table_where_cldr_differs() {
    let value = "One file|%count% files";
    assert_forms(Xliff, value, "tr", "%count% files", false);
    assert_forms(Xliff, value, "he", value, false);
    assert_forms(Xliff, value, "pt_PT", value, false);
    assert_forms(Xliff, value, "DE", value, false);
    assert_forms(Xliff, value, "sr@latin", "%count% files|%count% files|%count% files", true);
    assert_forms(Xliff, value, "ga", "One file|%count% files|%count% files", true);
}

#[test]
fn no_files_is_not_shown_as_one_file() {
    let value = "{n, plural, one {a file} other {# files}}";
    let french = "{n, plural, =1 {a file} one {# files} many {# files} other {# files}}";
    assert_forms(Icu, value, "fr", french, true);
    let with_zero = "{n, plural, =0 {none} one {a file} many {#} other {# files}}";
    assert_forms(Icu, with_zero, "fr", with_zero, false);
    assert_forms(Symfony, "One file|%count% files", "fr", "%count% file|%count% files", false);
    assert_forms(Laravel, "Book|:count books", "fr", ":count books|:count books", true);
    let counted =
        "{n, plural, =1{It is {n} file} many{They are {n} files} other{They are {n} files}}";
    assert_forms(
        Flutter,
        "{n, plural, =1{It is a file} other{They are {n} files}}",
        "fr",
        counted,
        true,
    );
}

#[test]
fn flutters_exact_one_is_its_category_one() {
    let value = "{n, plural, =1{a file} other{{n} files}}";
    assert_forms(Flutter, value, "de", value, false);
    assert_forms(Flutter, value, "ja", value, false);
    assert_forms(Flutter, value, "is", "{n, plural, one{{n} files} other{{n} files}}", true);
}

#[test]
fn intervals_stay_and_the_other_forms_follow_the_language() {
    let apples = "{0} No apples|One apple|%count% apples";
    let russian = "{0} No apples|%count% apples|%count% apples|%count% apples";
    assert_forms(Symfony, apples, "ru", russian, true);
    assert_forms(Symfony, apples, "fr", apples, false);
    assert_forms(Symfony, "apple|apples", "pl", "apple|apples|apples", true);
    let ranges = "{0} None|[1,19] Some|[20,*] Many";
    assert_forms(Laravel, ranges, "de", ranges, false);
    assert_forms(Laravel, ranges, "ru", ranges, true);
    // Laravel counts the interval's place too, so the forms that go by place must come first.
    assert_forms(
        Laravel,
        "{0} None|A book|:count books",
        "de",
        "A book|:count books|{0} None",
        false,
    );
    assert_forms(Laravel, "Home | :count items", "ja", "Home | :count items", false);
}

#[test]
fn a_language_that_cldr_lacks_keeps_the_sources_branches() {
    let value = "{n, plural, one {a file} other {# files}}";
    assert_forms(Icu, value, "qaa", value, false);
}

#[test]
fn nested_plurals_cannot_blow_up() {
    let nested = |depth| "{n,plural,other{".repeat(depth) + "x" + &"}}".repeat(depth);
    assert!(prepare(Icu, &nested(2), "ar").is_some());
    assert!(prepare(Icu, &nested(20), "ar").is_none());
}

#[test]
fn only_some_values_are_plurals_by_their_text() {
    assert!(Icu.is_plural("{g, select, other {{n, selectordinal, other {#}}}}"));
    assert!(!Icu.is_plural("{g, select, other {x}}"));
    assert!(!Icu.is_plural("{n, plural, one {x}}"));
    assert!(!Xliff.is_plural("one|many"));
}
