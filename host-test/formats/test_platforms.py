"""Laravel, Hugo, Qt, i18next's releases and msgfmt show what we write, each form for its counts."""

import json
import subprocess
from xml.etree import ElementTree

import pytest

import readers
from conftest import OpenProject
from project import sample
from upstream import translated

COUNTS = [0, 1, 2, 5, 11, 21, 22, 101]
RUSSIAN_PLACES = [2, 0, 1, 2, 2, 0, 1, 0]

HUGO_SOURCES = {
    "yaml": '- id: files\n  translation:\n    one: One file\n    other: "{{ .Count }} files"\n',
    "toml": '[files]\ndescription = "A note"\none = "One file"\nother = "{{ .Count }} files"\n',
    "json": '{"files": {"one": "One file", "other": "{{ .Count }} files"}}',
}

FLAGGED = r"""#, python-format
msgid "%(name)s has 40%% of %(total)d"
msgstr ""

#, no-python-format
msgid "Sales grew 40% since May."
msgstr ""

#, java-format
msgid "{0} is due"
msgstr ""

#, kde-format
msgid "One dog"
msgid_plural "%1 dogs"
msgstr[0] ""
msgstr[1] ""

#, python-brace-format
msgid "Hello, {name}"
msgstr ""
"""


def test_laravel(open_project: OpenProject) -> None:
    source = """<?php return [
        'hello' => 'Hello, :name. :Name is :NAME',
        'files' => ':count file|:count files',
        'notes' => '{0} No notes|{1} One note|[2,*] :count notes',
    ];"""
    project = open_project("php-array", {"lang/{locale}/app.php": source}, "ru")
    project.translate()

    def counted(key: str) -> list[str]:
        return readers.laravel(project.target, *((key, {"count": count}) for count in COUNTS))

    (hello,) = readers.laravel(project.target, ("hello", {"name": "ola"}))
    assert hello.replace(translated(""), "") == "Hello, ola. Ola is OLA"
    assert counted("notes")[:3] == [translated(it) for it in ("No notes", "One note", "2 notes")]
    for count, text in zip(COUNTS, counted("files"), strict=True):
        assert text.startswith(translated(f"{count} file"))

    project.edit("files", ":count is 0|:count is 1|:count is 2")
    assert counted("files") == [
        f"{n} is {place}" for n, place in zip(COUNTS, RUSSIAN_PLACES, strict=True)
    ]


def test_laravel_json(open_project: OpenProject) -> None:
    project = open_project("laravel-json", {"lang/{locale}.json": sample("laravel-json")})
    project.translate()

    shown = readers.laravel(project.target, ("Hello, :name.", {"name": "Ola"}))
    assert shown == [translated("Hello, Ola.")]


@pytest.mark.parametrize("ending", HUGO_SOURCES)
def test_hugo(ending: str, open_project: OpenProject) -> None:
    project = open_project("go-i18n", {f"i18n/{{locale}}.{ending}": HUGO_SOURCES[ending]}, "ru")
    project.translate()
    calls = [f'"files" {count}' for count in COUNTS]

    assert readers.hugo(project.target, *calls) == [translated(f"{n} files") for n in COUNTS]
    for place, form in enumerate(("one", "few", "many")):
        project.edit(f"files.{form}", f"{{{{ .Count }}}} is {place}")
    assert readers.hugo(project.target, *calls) == [
        f"{n} is {place}" for n, place in zip(COUNTS, RUSSIAN_PLACES, strict=True)
    ]


@pytest.mark.parametrize("locale", ["ar", "ja", "pl", "ru"])
def test_qt_takes_every_numerus_form_and_asks_for_no_more(
    locale: str, open_project: OpenProject
) -> None:
    project = open_project("qt-ts", {"app_{locale}.ts": sample("qt-ts")}, locale)
    project.translate()

    # lconvert gives each plural the number of forms that Qt has for the target language.
    converted = readers.run(
        readers.QT_TOOLS / "lconvert", "-target-language", locale, "-of", "ts", project.target
    )
    ours, theirs = (
        [form.text for form in ElementTree.fromstring(text).iter("numerusform")]
        for text in (project.target.read_bytes(), converted)
    )
    assert ours == theirs
    assert ours
    assert all(ours)

    release = [readers.QT_TOOLS / "lrelease", project.target]
    report = subprocess.run(release, capture_output=True, text=True, check=True)
    assert "6 finished and 0 unfinished" in report.stdout
    assert report.stderr == ""


@pytest.mark.parametrize("locale", ["ar", "ja", "pl", "ru"])
@pytest.mark.parametrize(
    ("library", "suffixes"),
    [
        ("i18next-23 v3", ("", "_plural")),
        ("i18next-23", ("", "_other")),
        ("i18next-26", ("", "_other")),
        ("i18next-26", ("_one", "_other")),
    ],
)
def test_i18next_layouts(
    library: str, suffixes: tuple[str, str], locale: str, open_project: OpenProject
) -> None:
    source = {f"item{suffixes[0]}": "One item", f"item{suffixes[1]}": "{{count}} items"}
    project = open_project("i18next-json", {"{locale}.json": json.dumps(source)}, locale)
    project.translate()

    shown = readers.formatted(library, project.target, *(("item", {"count": n}) for n in COUNTS))
    for count, text in zip(COUNTS, shown, strict=True):
        is_worded = count == 1 and locale in ("ar", "pl")
        assert text == translated("One item" if is_worded else f"{count} items")


@pytest.mark.parametrize("library", ["i18next-23", "i18next-26"])
def test_i18next_intervals(library: str, open_project: OpenProject) -> None:
    source = {"item_interval": "(1)[One item];(2-7)[A few items];(8-inf)[{{count}} items];"}
    project = open_project("i18next-json", {"{locale}.json": json.dumps(source)})
    project.translate()

    calls = [("item_interval", {"count": n, "postProcess": "interval"}) for n in (1, 3, 9)]
    assert readers.formatted(library, project.target, *calls) == [
        translated(text) for text in ("One item", "A few items", "9 items")
    ]


def test_msgfmt_accepts_each_flags_syntax(open_project: OpenProject) -> None:
    project = open_project("gettext-po", {"{locale}.po": FLAGGED}, "ru")
    values = project.translate()

    assert readers.po(project.target).items() >= values.items()


def test_msgfmt_reads_a_latin1_file_after_each_edit(open_project: OpenProject) -> None:
    source = 'msgid "Hello"\nmsgstr ""\n\nmsgid "Bye"\nmsgstr ""\n'
    project = open_project("gettext-po", {"{locale}.po": source})
    header = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=ISO-8859-1\\n"\n\n'
    project.target.write_text(header + 'msgid "Hello"\nmsgstr "Grüße"\n', encoding="latin-1")

    for value, encoding in (("Tschüß", "latin-1"), ("Cześć", "utf-8")):
        project.edit("Bye", value)
        assert value in project.target.read_text(encoding=encoding)
        assert readers.po(project.target).items() >= {"Hello": "Grüße", "Bye": value}.items()
