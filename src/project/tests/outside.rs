//! Checks on real projects' catalogs, which are not part of the repository.

use super::*;
use crate::project::verbatra::LockText;

fn catalogs() -> PathBuf {
    std::env::var("CATALOGS_DIR").expect("CATALOGS_DIR is unset").into()
}

fn copy_of(original: &Path) -> Fixture {
    let (project, mut folders) = (Fixture::of(&[]), vec![original.to_owned()]);
    while let Some(folder) = folders.pop() {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let relative = path.strip_prefix(original).unwrap().to_str().unwrap();
            match path.is_dir() {
                true => folders.push(path),
                false => project.write(relative, fs::read(&path).unwrap()),
            }
        }
    }
    project
}

#[test]
#[ignore = "needs CATALOGS_DIR"]
fn a_project_of_verbatras_opens_up_to_date_and_keeps_its_lock_file() {
    let project = copy_of(&catalogs().join("verbatra-docs"));
    let lock = project.read("verbatra.lock.json");
    project.call("project_init", json!({}));
    let german =
        json!({ "locale": "de", "keyCount": 194, "missing": 0, "stale": 0, "upToDate": 194 });
    assert_eq!(project.call("lock_state", json!({}))["locales"][0], german);

    let file = Project::open(&project.settings("")).unwrap().state_files.lock;
    assert_eq!(
        LockText::read(&file).unwrap().parse().unwrap().bytes(&file).unwrap(),
        lock.as_bytes()
    );
    fs::remove_file(project.path("verbatra.lock.json")).unwrap();
    project.write(".verbatrarc.json", project.read(CONFIG));
    project.run(&FakeHost::echoing());
    assert_eq!(project.read("verbatra.lock.json"), lock);
}

#[test]
#[ignore = "needs CATALOGS_DIR"]
fn init_finds_each_real_project_and_a_run_completes_it() {
    for (name, format, targets) in [
        ("coteditor", "apple-xcstrings", 17),
        ("elk", "vue-i18n-json", 2),
        ("firefox-send", "fluent", 2),
        ("flutter-gallery", "arb", 2),
        ("hibernate-validator", "properties", 2),
        ("ntfy-android", "android-xml", 2),
        ("ntfy-web", "i18next-json", 2),
        ("overseerr", "next-intl-json", 2),
        ("rails-i18n", "yaml", 2),
        ("sparkle", "apple-strings", 2),
        ("symfony-validator", "xliff", 2),
        ("verbatra-docs", "next-intl-json", 3),
        ("wireguard-android", "android-xml", 2),
    ] {
        let project = copy_of(&catalogs().join(name));
        let config = &project.call("project_init", json!({}))["config"];
        let set = config["sets"].get(0).unwrap_or(config);
        assert_eq!(set["format"], format, "{name}");
        assert_eq!(config["targetLocales"].as_array().unwrap().len(), targets, "{name}");
        let summary = project.run(&FakeHost::echoing());
        assert_eq!([&summary["partial"], &summary["failed"]], [&json!([]); 2], "{name}");
        assert_eq!(project.call("status_check", json!({}))["inSync"], true, "{name}");
    }
}
