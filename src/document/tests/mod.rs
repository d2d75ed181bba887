mod flavor_properties;
mod flavors;
mod front_matter;
mod html;
mod limits;
mod links;
mod markdown;
mod notebook;
mod properties;
mod refusals;
mod structure;
mod subtitles;
mod text_file;
pub mod writers;

use super::{Flavor, Kind, Options};
use crate::runtime::Call;
use crate::testing::{FakeHost, settings};
use crate::translate::{Glossary, Job, Translator};

type Phrases = &'static [(&'static str, &'static str)];

fn through(host: &FakeHost, kind: Kind, text: &str) -> String {
    through_with(host, kind, text, &Options::default())
}

fn through_with(host: &FakeHost, kind: Kind, text: &str, options: &Options) -> String {
    let layout = kind.read(text, options).unwrap().layout;
    assert_eq!(layout.original(), text);
    let settings = settings(&[]);
    let glossary = Glossary::default();
    let job = Job { source: Some("en"), target: "de", glossary: &glossary, alternatives: 0 };
    let outcome = Translator::new(Call::new(host, &settings)).translate(&job, &[layout]);
    outcome.into_whole().unwrap().0.text
}

/// With a model that knows only these phrases.
fn translated(kind: Kind, text: &str, phrases: Phrases) -> String {
    translated_with(kind, text, phrases, &Options::default())
}

fn translated_with(kind: Kind, text: &str, phrases: Phrases, options: &Options) -> String {
    let model =
        |text: &str| phrases.iter().fold(text.into(), |text: String, (a, b)| text.replace(a, b));
    through_with(&FakeHost::translating(model), kind, text, options)
}

fn flavored(flavor: Flavor) -> Options {
    Options { flavor: Some(flavor), ..Options::default() }
}

/// Asserts that every `door` becomes `Tür` and nothing else changes. `DOOR` is one that must stay.
#[track_caller]
fn only_doors_change(kind: Kind, texts: &[&str]) {
    only_doors_change_with(kind, texts, &Options::default());
}

#[track_caller]
fn only_doors_change_with(kind: Kind, texts: &[&str], options: &Options) {
    for text in texts {
        let expected = text.replace("door", "Tür").replace("DOOR", "door");
        let source = text.replace("DOOR", "door");
        assert_eq!(
            translated_with(kind, &source, &[("door", "Tür")], options),
            expected,
            "{options:?}"
        );
    }
}

/// The sentences that the model gets, without their markers.
fn sentences(kind: Kind, text: &str) -> Vec<String> {
    let host = FakeHost::translating(|text| format!("Ja {text}"));
    through(&host, kind, text);
    let without_markers = |sent: &String| {
        let mut words = sent.clone();
        (0..20).for_each(|number| words = words.replace(&format!("X{number}X"), " "));
        words.split_whitespace().collect::<Vec<_>>().join(" ")
    };
    host.texts_sent().iter().map(without_markers).collect()
}
