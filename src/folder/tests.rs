use super::granted::MAX_PATH_BYTES;
use super::*;
use crate::runtime::Coded;
use crate::runtime::settings::PROJECT_ALIAS;
use crate::testing::settings;
use std::fs;
#[cfg(unix)]
use std::path::Path;
use tempfile::TempDir;

fn granted() -> (TempDir, Folder) {
    granted_as("")
}

/// A folder that the host calls `alias`.
fn granted_as(alias: &str) -> (TempDir, Folder) {
    let dir = TempDir::new().unwrap();
    let variables = [("PROJECT_DIR", dir.path().to_str().unwrap()), (PROJECT_ALIAS, alias)];
    let folder = Folder::granted(&settings(&variables));
    (dir, folder.unwrap())
}

fn names(folder: &Folder, path: &str) -> Vec<String> {
    folder.resolve(path).unwrap().children().unwrap().into_iter().map(|child| child.name).collect()
}

fn resolved(folder: &Folder, path: &str) -> String {
    folder.resolve(path).map_or_else(|error| error.code().into(), |inside| inside.to_string())
}

#[test]
fn a_folder_must_be_granted_and_exist() {
    assert!(matches!(Folder::granted(&settings(&[])), Err(FolderError::NotGranted)));
    let (dir, _) = granted();
    let absent = dir.path().join("absent");
    let refused = Folder::granted(&settings(&[("PROJECT_DIR", absent.to_str().unwrap())]));
    assert!(matches!(refused, Err(FolderError::NoFolder { .. })));
}

#[test]
fn paths_resolve_inside_or_are_refused() {
    let (dir, folder) = granted_as("/home/ann/app");
    let root = dir.path().display();
    for (path, expected) in [
        ("./a//b/../c.md", "a/c.md"),
        ("", "."),
        (&format!("{root}/a/b"), "a/b"),
        ("/home/ann/app/a/b", "a/b"),
        (r"..\a:b", r"..\a:b"),
        ("C:/a", "C:/a"),
        ("/home/ann/APP/a", "OUTSIDE_FOLDER"),
        ("..", "OUTSIDE_FOLDER"),
        ("a/../../b", "OUTSIDE_FOLDER"),
        ("/home/ann/app2/a", "OUTSIDE_FOLDER"),
        ("/home/ann/app/../b", "OUTSIDE_FOLDER"),
        ("a\0b", "INVALID_PATH"),
        (&"a/".repeat(MAX_PATH_BYTES), "INVALID_PATH"),
    ] {
        assert_eq!(resolved(&folder, path), expected, "{path}");
    }
}

#[test]
fn a_windows_host_has_drives_and_backslashes_and_ignores_case() {
    let (_dir, folder) = granted_as(r"\\?\C:\Users\Änne\app");
    for (path, expected) in [
        (r"docs\.\a.md", "docs/a.md"),
        (r"C:\Users\Änne\app\docs\a.md", "docs/a.md"),
        ("c:/users/änne/APP/Docs/a.md", "Docs/a.md"),
        (r"\\?\C:\Users\Änne\app", "."),
        (r"docs\..\..\a.md", "OUTSIDE_FOLDER"),
        (r"C:\Users\Änne\app2\a.md", "OUTSIDE_FOLDER"),
        (r"D:\Users\Änne\app\a.md", "OUTSIDE_FOLDER"),
        (r"\Users\Änne\app\a.md", "OUTSIDE_FOLDER"),
        (r"\\server\share\a.md", "OUTSIDE_FOLDER"),
        ("C:a.md", "OUTSIDE_FOLDER"),
        ("a.md:stream", "INVALID_PATH"),
    ] {
        assert_eq!(resolved(&folder, path), expected, "{path}");
    }
    let (_dir, share) = granted_as(r"\\?\UNC\server\share\app");
    assert_eq!(resolved(&share, r"\\SERVER\share\app\a.md"), "a.md");
    assert_eq!(resolved(&share, r"\\server\other\app\a.md"), "OUTSIDE_FOLDER");
}

#[test]
fn a_short_name_may_be_hidden_only_on_windows() {
    let hidden = |alias| {
        let (_dir, folder) = granted_as(alias);
        let names = [".git", "GIT~1", "ENV~12.MD", "..", "a.md", "a.md~1", "long-chapter~1.md"];
        names.into_iter().filter(|name| folder.may_be_hidden(name)).collect::<Vec<_>>()
    };
    assert_eq!(hidden(r"C:\app"), [".git", "GIT~1", "ENV~12.MD"]);
    assert_eq!(hidden("/app"), [".git"]);
}

#[test]
fn a_uri_names_the_file_as_the_host_does() {
    for (alias, path, uri) in [
        ("/my app", r"a\b.md", "file:///my%20app/a%5Cb.md"),
        ("/", "a.md", "file:///a.md"),
        (r"\\?\C:\my app", "docs/a.md", "file:///C:/my%20app/docs/a.md"),
        (r"D:\", "a.md", "file:///D:/a.md"),
        (r"\\?\UNC\server\share", "a.md", "file://server/share/a.md"),
    ] {
        assert_eq!(granted_as(alias).1.uri(path), uri);
    }
}

#[test]
fn a_folder_with_a_relative_path_takes_no_absolute_one_for_its_own() {
    let folder = Folder::granted(&settings(&[("PROJECT_DIR", ".")])).unwrap();
    assert_eq!(resolved(&folder, "/src/lib.rs"), "OUTSIDE_FOLDER");
}

#[cfg(unix)]
#[test]
fn links_are_followed_while_they_stay_inside() {
    let (dir, folder) = granted();
    let elsewhere = TempDir::new().unwrap();
    fs::create_dir_all(dir.path().join("real/deep")).unwrap();
    for (link, target) in [
        ("short", Path::new("real/deep")),
        ("real/deep/absolute", &dir.path().join("real")),
        ("dangling", Path::new("real/new.md")),
        ("real/up", Path::new("../..")),
        ("away", elsewhere.path()),
        ("loop", Path::new("loop")),
    ] {
        std::os::unix::fs::symlink(target, dir.path().join(link)).unwrap();
    }
    for (path, expected) in [
        ("short/a.md", "real/deep/a.md"),
        ("short/../a.md", "real/a.md"),
        ("short/absolute/a.md", "real/a.md"),
        ("real/up/a.md", "OUTSIDE_FOLDER"),
        ("absent/../away/a.md", "OUTSIDE_FOLDER"),
        ("loop", "INVALID_PATH"),
    ] {
        assert_eq!(resolved(&folder, path), expected, "{path}");
    }
    folder.resolve("dangling").unwrap().write(b"new").unwrap();
    assert!(dir.path().join("dangling").is_symlink());
    assert_eq!(fs::read(dir.path().join("real/new.md")).unwrap(), b"new");
}

#[cfg(unix)]
#[test]
fn only_regular_files_are_read_or_replaced() {
    let (dir, folder) = granted();
    let made = std::process::Command::new("mkfifo").arg(dir.path().join("pipe")).status();
    assert!(made.unwrap().success());
    for path in ["pipe", "."] {
        let inside = folder.resolve(path).unwrap();
        assert_eq!(inside.read(10).unwrap_err().code(), "NOT_A_FILE");
        assert_eq!(inside.write(b"").unwrap_err().code(), "NOT_A_FILE");
    }
}

#[test]
fn a_read_has_a_limit_and_absence_is_no_error() {
    let (_dir, folder) = granted();
    let file = folder.resolve("new/folders/a.txt").unwrap();
    assert_eq!(file.read(4).unwrap(), None);
    file.write(b"four").unwrap();
    assert_eq!(file.read(4).unwrap().unwrap(), b"four");
    assert_eq!(file.read(3).unwrap_err().code(), "INPUT_TOO_LARGE");
    assert!(file.remove().unwrap());
    assert!(!file.remove().unwrap());
}

#[test]
fn a_write_that_is_called_off_or_fails_leaves_nothing() {
    let (dir, folder) = granted();
    let file = folder.resolve("a.txt").unwrap();
    assert!(file.create(b"first").unwrap());
    assert!(!file.create(b"second").unwrap());
    assert!(!file.write_if(b"third", || Ok::<_, FolderError>(false)).unwrap());
    assert!(file.write_if(b"fourth", || Err(FolderError::NotGranted)).is_err());
    assert_eq!(file.read(10).unwrap().unwrap(), b"first");

    let blocked = folder.resolve("b").unwrap().write_if(b"", || {
        fs::create_dir(dir.path().join("b")).unwrap();
        Ok::<_, FolderError>(true)
    });
    assert_eq!(blocked.unwrap_err().code(), "WRITE_FAILED");
    folder.resolve("c/d.txt").unwrap().check_writable().unwrap();
    let under_a_file = folder.resolve("a.txt/d.txt").unwrap().check_writable();
    assert_eq!(under_a_file.unwrap_err().code(), "WRITE_FAILED");
    assert_eq!(names(&folder, "."), ["a.txt", "b"]);
}

#[test]
fn text_is_encoded_as_it_was_found() {
    for (bytes, encoding) in [
        (&b"\xc3\xa4\r\n"[..], Encoding::Utf8),
        (b"\xef\xbb\xbf\xc3\xa4\r\n", Encoding::Utf8WithBom),
        (b"\xff\xfe\xe4\0\r\0\n\0", Encoding::Utf16Le),
        (b"\xfe\xff\0\xe4\0\r\0\n", Encoding::Utf16Be),
    ] {
        let text = Text::decode(bytes, "a").unwrap();
        assert_eq!(text, Text { text: "ä\r\n".into(), encoding });
        assert_eq!(text.encode(), bytes);
    }
    assert_eq!(Text::decode(b"", "a").unwrap(), Text::default());
}

#[test]
fn bad_bytes_get_their_line() {
    let message = |bytes| Text::decode(bytes, "a.srt").unwrap_err().to_string();
    assert!(
        message(b"one\ntwo\ncaf\xe9\n").starts_with("a.srt, line 3: the bytes are not valid UTF-8")
    );
    assert!(message(b"\xff\xfe\n\0\0\xd8").contains("line 2: the bytes are not valid UTF-16LE"));
}

#[test]
fn a_killed_writers_temporary_file_is_discarded_and_no_other() {
    let dir = tempfile::tempdir().unwrap();
    let settings = crate::testing::settings(&[("PROJECT_DIR", dir.path().to_str().unwrap())]);
    let folder = Folder::granted(&settings).unwrap();
    let files = ["de.json", "fr.json"].map(|name| folder.resolve(name).unwrap());
    let count = || std::fs::read_dir(dir.path()).unwrap().count();
    let discarding = |file: &Inside| {
        file.discard_temporary_files();
        count()
    };
    let mut counts = Vec::new();
    let unwanted = || {
        counts.extend([discarding(&files[1]), discarding(&files[0])]);
        Ok::<_, FolderError>(false)
    };
    files[0].write_if(b"{}", unwanted).unwrap();
    assert_eq!(counts, [1, 0]);
}
