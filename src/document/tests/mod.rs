mod html;
mod limits;
mod markdown;
mod notebook;
mod properties;
mod structure;
mod subtitles;
mod text_file;

use super::Kind;
use crate::runtime::Call;
use crate::testing::{FakeHost, settings};
use crate::translate::{Glossary, Job, Translator};

type Phrases = &'static [(&'static str, &'static str)];

fn through(host: &FakeHost, kind: Kind, text: &str) -> String {
    let layout = kind.layout(text).unwrap();
    assert_eq!(layout.original(), text);
    let settings = settings(&[]);
    let glossary = Glossary::default();
    let job = Job { source: Some("en"), target: "de", glossary: &glossary, alternatives: 0 };
    let outcome = Translator::new(Call::new(host, &settings)).translate(&job, &[layout]);
    outcome.into_whole().unwrap().0.text
}

/// With a model that knows only these phrases.
fn translated(kind: Kind, text: &str, phrases: Phrases) -> String {
    let model =
        |text: &str| phrases.iter().fold(text.into(), |text: String, (a, b)| text.replace(a, b));
    through(&FakeHost::translating(model), kind, text)
}

/// Asserts that every `door` becomes `Tür` and nothing else changes. `DOOR` is one that must stay.
#[track_caller]
fn only_doors_change(kind: Kind, texts: &[&str]) {
    for text in texts {
        let expected = text.replace("door", "Tür").replace("DOOR", "door");
        assert_eq!(translated(kind, &text.replace("DOOR", "door"), &[("door", "Tür")]), expected);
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
