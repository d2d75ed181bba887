"""What the server writes in each format, that format's own tools accept and read the same."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree
from xml.sax.saxutils import escape

import pytest

import readers
from conftest import OpenProject
from project import CATALOG_SOURCES, sample
from upstream import OPENING

AWKWARD = [
    "\"Quoted\", and it's 'single' too",
    "back\\slash, \\n, \\u0041 and a last one \\",
    "R&D &amp; a < b > c ]]> -->",
    "two\nlines\n\n  and an indent",
    'a\n[b]\n*c\n.d = e\n# f\nmsgid "g"\nh: i',
    "  edge  spaces ",
    "tab\tand zażółć, 日本語, 😀, no\u00a0break",
    "# hash ; semicolon /* star */ // slash",
    "; semicolon",
    "= sign: colon",
    "? question",
    "- dash",
    "no",
    "1e3",
    "long enough to be wrapped by a format that wraps its lines at eighty columns, or near that",
]


def as_it_is(value: str) -> str:
    return value


def inner_text(markup: str) -> str:
    return "".join(ElementTree.fromstring(f"<target>{markup}</target>").itertext())


def without_styles(value: str) -> str:
    return re.sub(r"</?(b|a|xliff:g)\b[^<>]*>", "", value)


def fluent_source(text: str) -> str:
    return re.sub(r"(?<=\n)[\[*.]", r'{ "\g<0>" }', text)


def without_variant_indents(pattern: str) -> str:
    return re.sub(r"\n *(?=\*?\[\w+\] |\})", "\n", pattern) if "->" in pattern else pattern


@dataclass(frozen=True)
class Case:
    format_id: str
    pattern: str
    read: Callable[[Path], readers.Values]
    # The value that stands for a text, where values are source code.
    encode: Callable[[str], str] = as_it_is
    # What is left to compare, of the server's value and of the tool's.
    ours: Callable[[str], str] = as_it_is
    theirs: Callable[[str], str] = as_it_is
    more_awkward: tuple[str, ...] = ("@string/at",)


XLIFF = Case("xliff", "{locale}.xlf", readers.xliff, encode=escape, ours=inner_text)
# By the name of their sample.
CASES = {
    "i18next-json": Case("i18next-json", "{locale}.json", readers.json_tree),
    "next-intl-json": Case("next-intl-json", "{locale}.json", readers.json_tree),
    "vue-i18n-json": Case("vue-i18n-json", "{locale}.json", readers.json_tree, more_awkward=()),
    "ngx-translate-json": Case("ngx-translate-json", "{locale}.json", readers.ngx_translate),
    "arb": Case("arb", "{locale}.arb", readers.json_tree),
    "yaml": Case("yaml", "{locale}.yml", readers.rails_yaml),
    "gettext-po": Case("gettext-po", "{locale}.po", readers.po),
    "properties": Case("properties", "{locale}.properties", readers.properties),
    "ini": Case("ini", "{locale}.ini", readers.ini),
    "fluent": Case(
        "fluent",
        "{locale}.ftl",
        readers.fluent,
        encode=fluent_source,
        ours=without_variant_indents,
        theirs=without_variant_indents,
    ),
    "android-xml": Case(
        "android-xml",
        "res/{locale}/strings.xml",
        readers.android,
        ours=without_styles,
        theirs=without_styles,
    ),
    "resx": Case("resx", "{locale}.resx", readers.resx),
    "xliff": XLIFF,
    "xliff-2": XLIFF,
    "apple-strings": Case("apple-strings", "{locale}.lproj/App.strings", readers.apple_strings),
    "apple-xcstrings": Case("apple-xcstrings", "App{locale}.xcstrings", readers.xcstrings),
    "toml": Case("toml", "{locale}.toml", readers.toml),
    "php-array": Case("php-array", "lang/{locale}/app.php", readers.php),
    "laravel-json": Case("laravel-json", "lang/{locale}.json", readers.json_tree),
    "go-i18n": Case("go-i18n", "i18n/{locale}.yaml", readers.go_i18n_list),
    "webextension-json": Case(
        "webextension-json", "_locales/{locale}/messages.json", readers.json_records("message")
    ),
    "formatjs-json": Case("formatjs-json", "{locale}.json", readers.json_records("defaultMessage")),
    "compose-xml": Case("compose-xml", "composeResources/{locale}/strings.xml", readers.compose),
    "qt-ts": Case("qt-ts", "app_{locale}.ts", readers.qt),
}
COMPANIONS = {"apple-strings": ("{locale}.lproj/App.stringsdict", "apple-stringsdict")}


def source_files(name: str) -> dict[str, str]:
    files = [(CASES[name].pattern, name), *([COMPANIONS[name]] if name in COMPANIONS else [])]
    return {pattern: sample(sample_name) for pattern, sample_name in files}


def assert_reads_the_same(case: Case, path: Path, values: readers.Values) -> None:
    found = {key: case.theirs(text) for key, text in case.read(path).items() if key in values}
    assert found == {key: case.ours(value) for key, value in values.items()}


def test_every_sample_is_checked() -> None:
    samples = {path.stem for path in CATALOG_SOURCES.glob("*/samples/*.txt")}
    assert samples == {*CASES, *(name for _, name in COMPANIONS.values())}


@pytest.mark.parametrize("name", CASES)
def test_a_translated_catalog(name: str, open_project: OpenProject) -> None:
    case = CASES[name]
    project = open_project(case.format_id, source_files(name))
    sources = project.pending()
    values = project.translate()

    assert_reads_the_same(case, project.target, values)
    for key, source in sources.items():
        # A plural gains lines with its forms, and no text loses any.
        assert values[key].count("\n") >= source.count("\n"), key
    assert any(OPENING in case.ours(value) for value in values.values())


@pytest.mark.parametrize("name", CASES)
def test_awkward_edits(name: str, open_project: OpenProject) -> None:
    case = CASES[name]
    project = open_project(case.format_id, source_files(name))
    sources = project.pending()
    values = project.translate()
    keys = [key for key, text in sources.items() if re.fullmatch(r"[\w\s.,?&]+", text)]
    texts = [*AWKWARD, *case.more_awkward]
    assert keys

    # Three turns, so that a text meets several of the sample's ways to write a value.
    for turn in range(3):
        edits = [(keys[(at + turn) % len(keys)], text) for at, text in enumerate(texts)]
        for start in range(0, len(edits), len(keys)):
            for key, text in edits[start : start + len(keys)]:
                values[key] = case.encode(text)
                project.edit(key, values[key])
            assert_reads_the_same(case, project.target, values)
