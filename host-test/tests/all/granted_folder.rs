//! `--project`, as a client's config gives it.

use crate::common::*;
use host_test::*;
use serde_json::json;

#[test]
fn the_home_folder_is_found_without_a_shell() {
    let (upstream, folder) = (Upstream::start(healthy), Folder::with(&[("home/app/a.md", "")]));
    let doctor = |project: &str| {
        let mut doctor = folder.command(&upstream.url(), &["doctor", "--project", project]);
        doctor.env("HOME", folder.path("home"));
        doctor
    };
    let opens = |project: &str, expected: &str| {
        let line = format!("folder: {};", folder.path(expected).display());
        assert_holds(&succeeds(&mut doctor(project)), &[&line]);
    };
    for project in ["~/app", "$HOME/app", "${HOME}/app", "${userHome}/app"] {
        opens(project, "home/app");
    }
    opens("~", "home");
    for project in ["~app", "$HOMEapp", "${workspaceFolder}"] {
        assert_holds(&exits(2, &mut doctor(project)).stderr, &[project]);
    }
    folder.write("~/app/a.md", "");
    opens("~/app", "~/app");
}

#[test]
fn a_linked_folder_is_known_by_both_of_its_paths() {
    let (upstream, folder) = (Upstream::start(healthy), Folder::with(&[("real/a.md", "Hello.")]));
    folder.link("link", folder.path("real"));
    let arguments = ["--project", "link", "--allow-spend"];
    let mut server = Stdio::start(&mut folder.command(&upstream.url(), &arguments));
    let mut translate = |path: &str| {
        let path = folder.path(path);
        let call = json!({ "path": path, "source": "en", "target": "de", "overwrite": true });
        server.call("translate_file", call)
    };
    for path in ["link/a.md", "real/a.md"] {
        assert_eq!(translate(path).unwrap()["output"], "a.de.md");
    }
    assert_eq!(folder.read("real/a.de.md"), "DE Hello.");
    assert_fails(translate("link/../a.md"), "OUTSIDE_FOLDER", &[]);
}
