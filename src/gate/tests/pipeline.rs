//! What the pipeline makes of each dialect, with good and hostile models, as the gate judges it.

use super::check_in;
use super::fuzz::FRAGMENTS;
use crate::message::Dialect::{self, *};
use crate::message::tests::{noise, prepare};
use crate::runtime::Call;
use crate::testing::{FakeHost, settings};
use crate::translate::{Glossary, Job, Translation, Translator};
use fastrand::Rng;
use std::cell::RefCell;

const SOURCES: &[(Dialect, &str)] = &[
    (I18next, "Hello {{name}}, read <0>the $t(terms) here</0> first."),
    (Mustache, "See <a href=\"{{url}}\">the {n, plural, one {note} other {# notes}}</a> here"),
    (Vue, "See @:menu.help or me{'@'}example.com | See {n} <b>pages</b> here"),
    (Icu, "He left {n, plural, =0 {none} one {a note} other {<b>#</b> notes}} in '{'{dir}'}' here"),
    (Icu, "{g, select, male {He kept {n} file{n, plural, one {} other {s}}.} other {They left.}}"),
    (Rails, "Dear %{name}, the fee is %<fee>.2f here"),
    (Generic, "Dear {name}, %s sent the %d files"),
    (Java, "Here''s {0,choice,0#no file|1<{0} files} for user {1}"),
    (Java, "must be less than ${inclusive ? 'or equal to ' : ''}{value} here"),
    (DotNet, "The fee is {0,-10:C} for the {{plan}} of {1}"),
    (Apple, "%@ sent %#@files@ at %lld%% speed"),
    (Android, "<xliff:g id=\"a\">%s</xliff:g> sent <b>the %d files</b> here"),
    (Gettext, "%s sent the %d files here"),
    (Gettext, "%(name)s sent the {count} files here"),
    (Xliff, "Press <g id=\"1\">the <ph id=\"2\">&lt;img&gt;</ph> key</g> &amp; <x id=\"3\"/> here"),
    (Symfony, "{0} Here are none|Here is one tree|Here are %count% trees"),
    (Laravel, "Dear :name, here is one tree|Dear :name, here are :count trees"),
    (I18next, "(1)[the one tree];(2-inf)[the {{count}} trees];"),
    (Flutter, "Press <Enter> to see {n, plural, =1{the tree} other{the {n} trees}} of '{name}'"),
    (FlutterEscaped, "Here''s the '{'tree'}' of {name}"),
    (Qt, "%1 sent the %n file(s) here"),
    (GoTemplate, "See the {{ .Count }} trees{{ if .Name }} beside {{ .Name }}{{ end }}"),
    (WebExtension, "See $LINK_START$the trees$LINK_END$ here for $$5 at $SITE$"),
    (Compose, "%1$s sent the %2$d files here"),
    (Xliff, "Select {{ limit }} choice.|Select {{ limit }} choices."),
    (
        Fluent,
        "{ -app } kept { $n ->\n    [one] one file\n   *[other] { $n } files\n} here.\nSee them.",
    ),
];

/// Each source in Russian, which needs more plural forms than English.
pub fn translate(host: &FakeHost, sources: &[(Dialect, &str)]) -> Vec<Translation> {
    let layouts =
        sources.iter().map(|(dialect, value)| prepare(*dialect, value, "ru").unwrap().layout);
    let (settings, glossary) = (settings(&[]), Glossary::default());
    let job = Job { source: Some("en"), target: "ru", glossary: &glossary, alternatives: 0 };
    let outcome =
        Translator::new(Call::new(host, &settings)).translate(&job, &Vec::from_iter(layouts));
    outcome.translations.into_iter().map(Option::unwrap).collect()
}

/// Drops, doubles, swaps and invents words and markers, and throws in syntax.
fn hostile(rng: &mut Rng, text: &str) -> String {
    let mut words: Vec<_> = text.split(' ').map(|word| word.replace('e', "é")).collect();
    let (a, b) = (rng.usize(..words.len()), rng.usize(..words.len()));
    match rng.u8(..8) {
        0 => words[a].clear(),
        1 => words.insert(a, words[b].clone()),
        2 => words.insert(a, format!("X{}X", rng.u8(..4))),
        3 | 4 => words.swap(a, b),
        5 => words[a].insert_str(0, &noise(rng, FRAGMENTS, 3)),
        _ => words[a].push_str(&noise(rng, FRAGMENTS, 3)),
    }
    words.join(" ")
}

#[test]
fn a_good_models_answers_pass_unflagged() {
    let host = FakeHost::translating(|text| text.replace('e', "é'e"));
    for ((dialect, source), translation) in SOURCES.iter().zip(translate(&host, SOURCES)) {
        assert!(translation.text.contains('é') && translation.flaws.is_empty(), "{source}");
        assert_eq!(
            check_in("ru", *dialect, source, &translation.text),
            Ok(()),
            "{}",
            translation.text
        );
    }
}

#[test]
fn an_echo_changes_nothing_but_the_plural_branches() {
    for ((dialect, source), translation) in
        SOURCES.iter().zip(translate(&FakeHost::echoing(), SOURCES))
    {
        assert_eq!(prepare(*dialect, source, "en").unwrap().layout.original(), *source);
        assert_eq!(prepare(*dialect, source, "ru").unwrap().layout.original(), translation.text);
    }
}

#[test]
fn a_hostile_models_answers_pass_or_are_flagged() {
    const ROUNDS: u64 = 60;
    let mut unflagged = 0;
    for seed in 0..ROUNDS {
        let rng = RefCell::new(Rng::with_seed(seed));
        let host = FakeHost::translating(move |text| hostile(&mut rng.borrow_mut(), text));
        for ((dialect, source), Translation { text, flaws, .. }) in
            SOURCES.iter().zip(translate(&host, SOURCES))
        {
            let verdict = check_in("ru", *dialect, source, &text);
            assert!(verdict.is_ok() || !flaws.is_empty(), "seed {seed}: {text:?}: {verdict:?}");
            unflagged += usize::from(flaws.is_empty());
        }
    }
    assert!(unflagged > SOURCES.len() * ROUNDS as usize / 4, "only {unflagged} were not flagged");
}
