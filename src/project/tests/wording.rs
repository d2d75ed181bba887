//! A run words its translations as the project's people do.

use super::*;
use crate::testing::answer;

/// A model whose second choice is the project's word.
fn hesitant_model() -> FakeHost {
    FakeHost::new(|seen| {
        let others =
            if seen.body.get("alternatives").is_some() { vec!["Anfragen"] } else { vec![] };
        answer(200, json!({ "translatedText": "Forderungen", "alternatives": others }))
    })
}

fn project(config: Value) -> Fixture {
    let fixture = Fixture::new(json!({ "new": "New request", "all": "Requests" }), config);
    fixture.write_json("de.json", json!({ "new": "Neue Anfrage" }));
    fixture
}

#[test]
fn peoples_translations_choose_among_the_alternatives_unless_the_config_says_no() {
    for (uses_memory, expected) in [(true, "Anfragen"), (false, "Forderungen")] {
        let fixture = project(json!({ "useMemory": uses_memory }));
        fixture.run(&hesitant_model());
        assert_eq!(fixture.json("de.json")["all"], expected);
        assert_eq!(fixture.origins()["all"], "machine");
    }
}

#[test]
fn machine_text_teaches_nothing() {
    let fixture = Fixture::new(json!({ "new": "New request" }), json!({}));
    fixture.run(&FakeHost::translating(|_| "Neue Anfrage".into()));
    fixture.write_json("en.json", json!({ "new": "New request", "all": "Requests" }));
    fixture.run(&hesitant_model());
    assert_eq!(fixture.json("de.json")["all"], "Forderungen");
}
