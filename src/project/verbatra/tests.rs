//! Values that verbatra gives. None of them may change, or a shared lock file would go stale.

use super::fnv::VerbatraHash;
use super::placeholders::{PlaceholderScanner, Release};
use super::*;
use crate::catalog::{self, Entry};
use crate::folder::Folder;
use fastrand::Rng;

fn placeholders(format: &'static str, release: Release, value: &str) -> Vec<String> {
    PlaceholderScanner { format, release }.placeholders(value)
}

#[test]
fn each_release_lists_these_placeholders() {
    let cases: &[(&str, &str, &[&str])] = &[
        (
            "i18next-json",
            "{{ a, n }} $t(k, {{b}}) {c} {{{d}}} $t(",
            &["{{ a, n }}", "$t(k, {{b}})", "{{d}}"],
        ),
        ("ngx-translate-json", "{{a}} $t(k) {b}", &["{{a}}"]),
        ("yaml", "%{a} {{b}}", &["{{b}}"]),
        ("vue-i18n-json", "{ a }|{0} {{b}} {'@'} @:c {1x} {d-e}", &["{a}", "{0}", "{d-e}"]),
        ("ini", "{a} {a} {b}} %s", &["{a}", "{a}"]),
        ("next-intl-json", "{a, number} <b>{c}</b><br/> '{d}'", &["{a}", "<b>", "{c}"]),
        ("arb", "{n, plural, one {# {a} {b}} other {# {a} {a}}}", &["{n}", "{a}"]),
        ("arb", "{a} {b", &[]),
        (
            "properties",
            "'{0}' { 1 , number , #.# } ${x} {a.b} {{c}}",
            &["{0}", "{1,number,#.#}", "{x}"],
        ),
        ("properties", "{0,choice,0#none|1<{0} of {1}}", &["{0,choice}", "{0}", "{1}"]),
        ("resx", "{0 , -10:C} {{a}} } {a b}", &["{0,-10:C}", "{{", "}}", "}", "{", "}"]),
        ("apple-strings", "%1$05.2f %lld %@ %% 5% sure %*d", &["%1$f", "%d", "%@", "%%"]),
        ("android-xml", "%1$s %,d %n <b>%S</b>", &["%1$s", "%d", "%S"]),
        ("gettext-po", "%(name)s %-5d %ld 5% sure {a}", &["%(name)s", "%d", "%s"]),
        ("xliff", "<g id=\"1\">a</g><x/><bpt>{{ b }}", &["<g id=\"1\">", "<x/>", "{ b }"]),
        ("fluent", "{NUMBER($a)} { -b(c: \"d\") } {\"{\"}", &["{ $a }", "{ -b }"]),
    ];
    for (format, value, expected) in cases {
        for release in [Release::Until0_11, Release::Current] {
            assert_eq!(placeholders(format, release, value), *expected, "{format}: {value}");
        }
    }
}

#[test]
fn the_current_release_knows_more_names() {
    let cases: &[(&str, &str, &[&str], &[&str])] = &[
        ("resx", "Hello {name}", &["{", "}"], &["{name}"]),
        ("vue-i18n-json", "{número} {$a}", &[], &["{número}", "{$a}"]),
        ("properties", "{名前}", &[], &["{名前}"]),
    ];
    for (format, value, old, new) in cases {
        assert_eq!(placeholders(format, Release::Until0_11, value), *old);
        assert_eq!(placeholders(format, Release::Current, value), *new);
    }
}

#[test]
fn these_entries_have_these_hashes() {
    let hash = |value: &str, description: Option<&str>, meaning: Option<&str>, is_plural| {
        let (description, meaning) = (description.map(Into::into), meaning.map(Into::into));
        let entry =
            Entry { value: value.into(), description, meaning, is_plural, ..Entry::default() };
        let format = if value.contains('%') { "gettext-po" } else { "i18next-json" };
        source_hash(&entry, catalog::format(format).unwrap()).as_str().to_owned()
    };
    assert_eq!(hash("Save", None, None, false), "0cbe00509526ec63");
    assert_eq!(hash("Hi {{name}}, {{count}} new", None, None, true), "4c6181af45dd6c56");
    assert_eq!(hash("Cafe\u{301}\r\n\"ok\"", Some("Menu"), None, false), "b8ee63c9061cf8e3");
    assert_eq!(hash("日本語 😀 %d", None, Some("%d files"), true), "9942631e1055382a");
}

#[test]
fn a_hash_of_either_release_is_current() {
    let resx = catalog::format("resx").unwrap();
    let entry = Entry { value: "Hello {name}".into(), ..Entry::default() };
    assert_eq!(source_hash(&entry, resx).as_str(), "3896a862eb0de374");
    assert!(is_hash_of(VerbatraHash::written("3896a862eb0de374"), &entry, resx));
    assert!(is_hash_of(VerbatraHash::written("98b31de2f5966b2b"), &entry, resx));
    assert!(!is_hash_of(VerbatraHash::written("0cbe00509526ec63"), &entry, resx));
}

#[test]
fn keys_are_in_javascripts_order() {
    let mut keys = ["b", "10", "\u{ff5e}", "9", "😀", "09", "A"];
    keys.sort_by(|one, other| javascript_order(one, other));
    assert_eq!(keys, ["9", "10", "09", "A", "b", "😀", "\u{ff5e}"]);
}

#[test]
fn no_value_makes_a_scanner_panic() {
    let fragments = [
        "{", "}", "%", "$t(", "(", ")", "1", "$", ".", "ll", "d", "<x", ">", ",", ":", "choice",
        "é", "😀", " ",
    ];
    let mut rng = Rng::with_seed(1);
    for _ in 0..500 {
        let value: String = (0..12).filter_map(|_| rng.choice(fragments)).collect();
        for format in catalog::formats() {
            let found = placeholders(format.id(), Release::Current, &value);
            assert!(found.len() <= value.len(), "{value}");
        }
    }
}

const PROVENANCE: &str = r#"{
  "version": 1,
  "locales": {
    "de": {
      "7": {"origin":"import","valueHash":"7ccb2dfb8f828dca"},
      "a": {"origin":"machine","provider":"deepl","valueHash":"7ccb2dfb8f828dca","reviewState":"approved","reviewer":"R","reviewedSourceHash":"0cbe00509526ec63","later":1}
    }
  }
}
"#;

#[test]
fn a_provenance_file_is_read_and_written_as_verbatra_does() {
    let temporary = tempfile::TempDir::new().unwrap();
    let settings = crate::testing::settings(&[("PROJECT_DIR", temporary.path().to_str().unwrap())]);
    let file = Folder::granted(&settings).unwrap().resolve(files::PROVENANCE).unwrap();
    let empty = Provenance::read(&file).unwrap().bytes().unwrap();
    assert_eq!(empty, b"{\n  \"version\": 1,\n  \"locales\": {}\n}\n");

    file.write(PROVENANCE.as_bytes()).unwrap();
    let mut provenance = Provenance::read(&file).unwrap();
    assert_eq!(provenance.bytes().unwrap(), PROVENANCE.as_bytes());
    let imported = provenance.record("de", "7").unwrap();
    assert_eq!(imported.author(), Author::Human);
    assert_eq!(imported.value_hash(), value_hash("Eins\r\n").as_str());
    assert_ne!(imported.value_hash(), value_hash("Eins").as_str());
    let approved = provenance.record("de", "a").unwrap();
    assert!(approved.is_approved(Some(VerbatraHash::written("0cbe00509526ec63"))));
    assert!(!approved.is_approved(Some(VerbatraHash::written("4c6181af45dd6c56"))));

    provenance.set(
        "fr",
        "a",
        Some(ProvenanceRecord::new(Author::Machine, value_hash("Eins\n")).rejected()),
    );
    let line = r#""a": {"origin":"machine","provider":"libretranslate","valueHash":"7ccb2dfb8f828dca","reviewState":"rejected"}"#;
    assert!(String::from_utf8(provenance.bytes().unwrap()).unwrap().contains(line));

    file.write(PROVENANCE.replace("\"version\": 1", "\"version\": 2").as_bytes()).unwrap();
    assert!(Provenance::read(&file).is_err());
}

#[test]
fn a_network_policy_permits_these_hosts() {
    for (policy, hosts, host, expected) in [
        ("any", "", "lt.example", true),
        ("local-only", "", "localhost", true),
        ("local-only", "", "192.168.1.4", true),
        ("local-only", "", "[::1]", true),
        ("local-only", "", "[::ffff:10.0.0.1]", true),
        ("local-only", "", "192.0.2.1", false),
        ("local-only", "", "localhost.example", false),
        ("local-only", "LT.example.", "lt.example", true),
        ("allowlist", "lt.example", "localhost", false),
        ("allowlist", "a.example, *.corp.example", "lt.corp.example", true),
        ("allowlist", "*.corp.example", "notcorp.example", false),
        ("allowlist", "192.0.2.0/25", "192.0.2.127", true),
        ("allowlist", "192.0.2.0/25", "192.0.2.128", false),
        ("allowlist", "2001:db8::/32", "[2001:db8::7]", true),
    ] {
        let rule = NetworkRule::of_variables(policy, hosts).unwrap();
        assert_eq!(rule.permits(host), expected, "{policy} {hosts} {host}");
    }
}
