"""Translated messages work in the libraries that show them, each plural form for its own counts."""

import re
from collections.abc import Sequence

import pytest

import readers
from conftest import OpenProject
from project import Project, sample
from upstream import translated

POLISH = {0: "many", 1: "one", 2: "few", 5: "many", 12: "many", 21: "many", 22: "few", 101: "many"}

TEMPLATE = r"""#, fuzzy
msgid ""
msgstr ""
"Project-Id-Version: PACKAGE VERSION\n"
"Language: \n"
"Content-Type: text/plain; charset=CHARSET\n"
"Plural-Forms: nplurals=INTEGER; plural=EXPRESSION;\n"

#, c-format
msgid "One file"
msgid_plural "%d files"
msgstr[0] ""
msgstr[1] ""
"""


def counted(library: str, project: Project, key: str, counts: Sequence[float]) -> list[str]:
    return readers.formatted(library, project.target, *((key, {"count": n}) for n in counts))


def test_i18next(open_project: OpenProject) -> None:
    project = open_project("i18next-json", {"{locale}.json": sample("i18next-json")})
    project.translate()

    calls: list[tuple[str, dict[str, object]]] = [("greeting", {"name": "Ola"}), ("menu.open", {})]
    assert readers.formatted("i18next", project.target, *calls) == [
        translated("Hello, Ola!"),
        translated("Open " + translated("Recipe box")),
    ]
    assert counted("i18next", project, "recipes", [0, 1, 2, 5, 1.5]) == [
        translated(text)
        for text in ["No recipes", "1 recipe", "2 recipes", "5 recipes", "1.5 recipes"]
    ]

    for form in ("zero", "one", "few", "many"):
        project.edit(f"recipes_{form}", "{{count}} " + form)
    assert counted("i18next", project, "recipes", [*POLISH][1:]) == [
        f"{count} {form}" for count, form in POLISH.items() if count > 0
    ]


@pytest.mark.parametrize(
    ("format_id", "key", "expected"),
    [
        ("next-intl-json", r"app\.recipes", ["0 recipes", "1 recipe", "2 recipes", "5 recipes"]),
        ("arb", "recipes", ["No recipes", "One recipe", "2 recipes", "5 recipes"]),
    ],
)
def test_intl_messageformat(
    format_id: str, key: str, expected: list[str], open_project: OpenProject
) -> None:
    project = open_project(format_id, {"{locale}.json": sample(format_id)})
    values = project.translate()
    library = "intl-messageformat flutter" if format_id == "arb" else "intl-messageformat"
    name = key.replace("\\", "")

    assert counted(library, project, name, [0, 1, 2, 5]) == [translated(text) for text in expected]
    assert {"one", "few", "many", "other"} <= set(re.findall(r"(\w+) ?\{", values[key]))

    arguments: dict[str, object] = {"name": "Ola", "count": 3}
    calls = [(each.replace("\\", ""), arguments) for each in values]
    for text in readers.formatted(library, project.target, *calls):
        assert text.startswith(translated(""))
        assert "{" not in text

    forms = " ".join(f"{form} {{{{count}} {form}}}" for form in ("one", "few", "many", "other"))
    project.edit(key, f"{{count, plural, {forms}}}")
    assert counted(library, project, name, [*POLISH]) == [
        f"{n} {form}" for n, form in POLISH.items()
    ]


def test_java_message_format(open_project: OpenProject) -> None:
    source = "due = {0} books are due in {1} days.\n"
    project = open_project("properties", {"{locale}.properties": source})
    project.translate()

    shown = readers.properties(project.target, "due", "3", "7")
    assert shown == {"due": translated("3 books are due in 7 days.")}


@pytest.mark.parametrize("is_copied", [False, True], ids=["new file", "copy of the template"])
@pytest.mark.parametrize(
    ("locale", "forms"),
    [
        ("pl", {1: 0, 2: 1, 22: 1, 5: 2, 12: 2, 21: 2}),
        ("ru", {1: 0, 21: 0, 2: 1, 5: 2, 11: 2}),
        ("ar", {0: 0, 1: 1, 2: 2, 3: 3, 11: 4, 100: 5}),
        ("ja", {1: 0, 2: 0}),
    ],
)
def test_gettext_plurals(
    locale: str, forms: dict[int, int], is_copied: bool, open_project: OpenProject
) -> None:
    project = open_project("gettext-po", {"{locale}.po": TEMPLATE}, locale)
    if is_copied:
        project.target.write_text(TEMPLATE, encoding="utf-8")
    project.translate()

    catalog = readers.compiled(project.target)
    assert catalog.info()["language"] == locale
    for count in forms:
        # A form that serves other counts too must show the number.
        text = "One file" if count == 1 and locale in ("pl", "ar") else "%d files"
        assert catalog.ngettext("One file", "%d files", count) == translated(text)

    for form in set(forms.values()):
        project.edit(f"One file[{form}]", f"%d in form {form}")
    catalog = readers.compiled(project.target)
    for count, form in forms.items():
        assert catalog.ngettext("One file", "%d files", count) == f"%d in form {form}"


def test_gettext_falls_back_while_a_plural_lacks_forms(open_project: OpenProject) -> None:
    project = open_project("gettext-po", {"{locale}.po": TEMPLATE})
    project.edit("One file[0]", "Jeden plik")

    assert readers.compiled(project.target).ngettext("One file", "%d files", 2) == "%d files"


def test_gettext_takes_a_revived_msgid(open_project: OpenProject) -> None:
    project = open_project("gettext-po", {"{locale}.po": sample("gettext-po")})
    project.target.write_text('#~ msgid "Your library"\n#~ msgstr "Stare"\n', encoding="utf-8")
    project.translate()

    assert readers.po(project.target)["Your library"] == translated("Your library")


def test_fluent_has_every_part_of_a_half_translated_message(open_project: OpenProject) -> None:
    project = open_project("fluent", {"{locale}.ftl": sample("fluent")})
    project.edit("settings-button.title", "Ustawienia")

    values = readers.fluent(project.target)
    assert values["settings-button.title"] == "Ustawienia"
    assert "Café & reading settings" in values["settings-button"]
    assert "settings-button" in project.pending()
