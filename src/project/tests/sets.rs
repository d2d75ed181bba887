//! How sets resolve to catalogs.

use super::*;
use crate::project::{HumanEdits, Project, ProjectError};

fn with_sets(sets: Value, paths: &[&str]) -> Fixture {
    let project = Fixture::of(&paths.iter().map(|path| (*path, "")).collect::<Vec<_>>());
    let config = json!({ "sourceLocale": "en", "targetLocales": ["de"], "sets": sets });
    project.write_json(CONFIG, config);
    project
}

fn open(project: &Fixture) -> Result<Project, ProjectError> {
    Project::open(&project.settings(""))
}

/// Each catalog's source, and the file of its first target.
fn resolved(format: &str, files: Value, paths: &[&str]) -> Vec<String> {
    let fixture = with_sets(json!([{ "format": format, "files": files }]), paths);
    let project = open(&fixture).unwrap();
    project.catalogs().iter().map(|one| format!("{} {}", one.name, one.path("de"))).collect()
}

#[test]
fn wildcards_match_sources_and_skip_what_is_not_the_projects_own() {
    let paths = [
        "l/en/a.json",
        "l/en/build/b.json",
        "l/en/.hidden.json",
        "l/en/node_modules/c.json",
        "l/de/orphan.json",
    ];
    assert_eq!(
        resolved("i18next-json", json!({ "pattern": "./l/{locale}/**/*.json" }), &paths),
        ["l/en/a.json l/de/a.json", "l/en/build/b.json l/de/build/b.json"]
    );
    let files = json!({
        "pattern": "**/res/{locale}/strings.xml",
        "localeStyle": "android",
        "exclude": ["demo", "**/test/**"],
    });
    let homes = ["", "app/", "app/build/", "vendor/x/", "demo/a/", "app/test/"];
    let paths = homes.map(|home| format!("{home}res/values/strings.xml"));
    assert_eq!(
        resolved("android-xml", files, &paths.each_ref().map(String::as_str)),
        [
            "app/res/values/strings.xml app/res/values-de/strings.xml",
            "res/values/strings.xml res/values-de/strings.xml"
        ]
    );
    assert_eq!(
        resolved("arb", json!({ "pattern": "*/build/{locale}.arb" }), &["a/build/en.arb"]),
        ["a/build/en.arb a/build/de.arb"]
    );
    assert_eq!(
        resolved(
            "apple-strings",
            json!({ "pattern": "{locale}.lproj/*.strings" }),
            &["en.lproj/A.stringsdict"]
        ),
        ["en.lproj/A.strings de.lproj/A.strings"]
    );
}

#[test]
fn a_translation_is_never_taken_for_a_source() {
    let files = json!({ "source": "**/*.resx", "pattern": "**/*.{locale}.resx" });
    let paths = [
        "a/F.resx",
        "a/F.de.resx",
        "a/F.ru.resx",
        "a/Gone.de.resx",
        "a/Gone.ru.resx",
        "a/F.Part.resx",
    ];
    assert_eq!(
        resolved("resx", files, &paths),
        ["a/F.Part.resx a/F.Part.de.resx", "a/F.resx a/F.de.resx"]
    );
    let files = json!({ "source": "docs/**/*.md", "pattern": "docs/{locale}/**/*.md" });
    let paths = ["docs/a.md", "docs/de/a.md", "docs/fr/a.md", "docs/it/desk.md", "docs/build/b.md"];
    assert_eq!(
        resolved("markdown", files, &paths),
        [
            "docs/a.md docs/de/a.md",
            "docs/build/b.md docs/de/build/b.md",
            "docs/it/desk.md docs/de/it/desk.md"
        ]
    );
    let files = json!({ "source": "*.json", "pattern": "{locale}/*.json" });
    assert_eq!(resolved("i18next-json", files, &["a.json", LOCK]), ["a.json de/a.json"]);
}

#[test]
fn a_bad_layout_is_refused_when_the_project_opens() {
    let set = |name: &str, pattern: &str| json!({ "name": name, "format": "arb", "files": { "pattern": pattern } });
    let filled =
        json!({ "format": "arb", "files": { "source": "*.arb", "pattern": "{locale}/**/*.arb" } });
    for (sets, code, words) in [
        (
            json!([set("one", "l/{locale}/*.arb"), set("two", "**/{locale}/a.arb")]),
            "LOCALE_PATH_COLLISION",
            "in the set \"one\" and the catalog of en in the set \"two\" are both the file l/en/a.arb",
        ),
        (json!([set("a", "../*/{locale}.arb")]), "LOCALE_LAYOUT_INVALID", "may lead out"),
        (json!([set("a", "l/*/../../../{locale}.arb")]), "LOCALE_LAYOUT_INVALID", "may lead out"),
        (json!([set("a", "/*/{locale}.arb")]), "LOCALE_LAYOUT_INVALID", "may lead out"),
        (json!([set("a", "l/{locale}/**.arb")]), "CONFIG_INVALID", "** must be a whole name"),
        (json!([filled]), "CONFIG_INVALID", "line 10: sets[0].files.source: its wildcards"),
        (
            json!([set("a", "{locale}.arb"), set("a", "l/{locale}.arb")]),
            "CONFIG_INVALID",
            "line 15: sets[1].name: \"a\" is there twice",
        ),
        (
            json!([{ "format": "arb" }]),
            "CONFIG_INVALID",
            "line 8: sets[0].files: the field is missing",
        ),
        (json!([{ "prune": true }]), "CONFIG_INVALID", "Move it to the top level"),
        (json!([]), "CONFIG_INVALID", "it must hold 1 to 500 sets"),
    ] {
        let failure = with_sets(sets, &["l/en/a.arb"]).failure("project_snapshot", json!({}));
        assert!(failure.code == code && failure.error.contains(words), "{failure:?}");
    }
}

#[test]
fn a_project_past_a_limit_is_refused() {
    let paths: Vec<_> = (0..251).map(|number| format!("en/{number}.arb")).collect();
    let targets: Vec<_> = (0..1000).map(|number| format!("x{number}")).collect();
    let set = json!({ "format": "arb", "targetLocales": targets, "files": { "pattern": "{locale}/*.arb" } });
    let project = with_sets(json!([set]), &paths.iter().map(String::as_str).collect::<Vec<_>>());
    assert!(open(&project).err().unwrap().to_string().contains("limit of 250000 targets"));
}

#[test]
fn a_set_takes_from_the_top_level_what_it_lacks() {
    let fixture = Fixture::of(&[]);
    let config = json!({
        "sourceLocale": "en",
        "targetLocales": ["de", "kab"],
        "checkOnlyLocales": ["kab"],
        "humanEdits": "protect",
        "pinnedKeys": ["brand.*"],
        "sets": [
            { "name": "web", "format": "arb", "files": { "pattern": "web/{locale}.arb" } },
            {
                "name": "mail", "format": "arb", "files": { "pattern": "mail/{locale}.arb" },
                "targetLocales": ["DE", "ga-ES"], "localeMap": { "ga_ES": "gl" },
                "humanEdits": "overwrite", "pinnedKeys": [], "markForReview": true,
            },
        ],
    });
    fixture.write_json(CONFIG, config);
    let project = open(&fixture).unwrap();
    assert_eq!(project.config.target_locales, ["de", "kab", "ga-ES"]);
    let [web, mail] = project.catalogs() else { panic!() };
    assert!(web.is_pinned("brand.name") && !mail.is_pinned("brand.name"));
    assert!(web.set.is_check_only("kab") && !web.set.mark_for_review && mail.set.mark_for_review);
    assert_eq!(
        [web.set.human_edits, mail.set.human_edits],
        [HumanEdits::Protect, HumanEdits::Overwrite]
    );
    assert_eq!([mail.set.instance_code("ga-ES"), &mail.path("de")], ["gl", "mail/DE.arb"]);
    assert_eq!(project.catalogs_in(Some(&["mail".into()])).unwrap().len(), 1);
    let unknown = project.catalogs_in(Some(&["app".into()])).err().unwrap();
    assert!(unknown.to_string().ends_with("which has web, mail."));
}

#[test]
fn a_locale_is_spelled_as_its_platform_looks_for_it() {
    let android = ("android-xml", "android", "{locale}/s.xml");
    let gettext = ("gettext-po", "posix", "{locale}.po");
    for ((format, style, pattern), config, locale, present, expected) in [
        (android, CONFIG, "he", "x", "values-iw/s.xml"),
        (android, CONFIG, "id-ID", "x", "values-in-rID/s.xml"),
        (android, CONFIG, "he", "values-he/s.xml", "values-he/s.xml"),
        (android, CONFIG, "kab", "values-b+kab/s.xml", "values-b+kab/s.xml"),
        (gettext, CONFIG, "es-419", "x", "es_419.po"),
        (gettext, CONFIG, "sr-Latn", "x", "sr@latin.po"),
        (gettext, CONFIG, "sr-Latn", "sr_Latn.po", "sr_Latn.po"),
        (gettext, CONFIG, "zh-Hans", "x", "zh_Hans.po"),
        (gettext, ".verbatrarc.json", "zh-Hant-TW", "x", "zh_TW.po"),
        (("arb", "posix", "{locale}.arb"), ".verbatrarc.json", "sr-Latn", "x", "sr_Latn.arb"),
    ] {
        let fixture = Fixture::of(&[(present, "")]);
        let files = json!({ "pattern": pattern, "localeStyle": style });
        fixture.write_json(
            config,
            json!({ "sourceLocale": "en", "targetLocales": [locale], "format": format, "files": files }),
        );
        assert_eq!(open(&fixture).unwrap().catalogs()[0].path(locale), expected);
    }
}
