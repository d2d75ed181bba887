"""Real catalogs as pairs of an English string and its translation by the project's own people."""

import json
import random
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

import strings

SEED = 1
HIDDEN_SHARE = 0.1


@dataclass(frozen=True)
class Pair:
    english: str
    translation: str


@dataclass(frozen=True)
class Catalog:
    name: str
    language: str
    # The JSON format whose strings have this catalog's syntax.
    format: str
    # Whether the rules and weights were chosen while looking at its scores.
    is_for_tuning: bool
    pairs: list[Pair]

    def hidden(self) -> list[int]:
        """The positions of the translations that a sync must make anew."""
        count = round(len(self.pairs) * HIDDEN_SHARE)
        return sorted(random.Random(SEED).sample(range(len(self.pairs)), count))


def paired(english: dict[str, str], translated: dict[str, str]) -> list[Pair]:
    return [
        Pair(text, translated[key])
        for key, text in english.items()
        if text.strip() and translated.get(key, "").strip()
    ]


def two_files(read: Callable[[Path], dict[str, str]], english: Path, other: Path) -> list[Pair]:
    return paired(read(english), read(other))


def read_resx(path: Path) -> dict[str, str]:
    texts = (
        data
        for data in ElementTree.parse(path).iter("data")
        if "type" not in data.attrib and "mimetype" not in data.attrib
    )
    return {data.attrib["name"]: data.findtext("value", "") for data in texts}


def resx_pairs(folder: Path, language: str) -> list[Pair]:
    ending = f".{language}.resx"
    return [
        pair
        for path in sorted(folder.rglob(f"*{ending}"))
        for pair in two_files(read_resx, path.with_name(path.name.replace(ending, ".resx")), path)
    ]


def xliff_pairs(path: Path) -> list[Pair]:
    def text(element: ElementTree.Element) -> str:
        inner = "".join(f"{{{{{x.attrib['id']}}}}}{x.tail or ''}" for x in element)
        return " ".join(f"{element.text or ''}{inner}".split())

    pairs = []
    for unit in ElementTree.parse(path).iterfind(".//{*}trans-unit"):
        source, target = unit.find("{*}source"), unit.find("{*}target")
        if source is not None and target is not None and target.get("state") != "new":
            pairs.append(Pair(text(source), text(target)))
    return pairs


def xcstrings_pairs(path: Path, language: str) -> list[Pair]:
    entries = json.loads(path.read_bytes())["strings"]

    def values(locale: str) -> dict[str, str]:
        units = {
            key: entry.get("localizations", {}).get(locale, {}).get("stringUnit", {})
            for key, entry in entries.items()
        }
        return {key: u["value"] for key, u in units.items() if u.get("state") == "translated"}

    return paired(values("en"), values(language))


def qt_pairs(path: Path) -> list[Pair]:
    finished = (
        message
        for message in ElementTree.parse(path).iter("message")
        if message.find("translation[@type]") is None
    )
    pairs = (Pair(m.findtext("source", ""), m.findtext("translation", "")) for m in finished)
    return [pair for pair in pairs if pair.translation.strip()]


def load(catalogs: Path, apps: Path) -> list[Catalog]:
    def of_json(name: str) -> list[Pair]:
        english, german = strings.JSON_CATALOGS[name]
        return two_files(strings.read_json, catalogs / name / english, catalogs / name / german)

    def of_android(name: str) -> list[Pair]:
        english, german = (catalogs / name / f"values{end}/strings.xml" for end in ["", "-de"])
        return two_files(strings.read_android, english, german)

    ghostfolio = apps / "ghostfolio/apps/client/src/locales/messages.fr.xlf"
    icecubes = apps / "icecubes/IceCubesApp/Resources/Localization/Localizable.xcstrings"
    flameshot = apps / "flameshot/data/translations/Internationalization_de_DE.ts"
    plain, icu, vue = "i18next-json", "next-intl-json", "vue-i18n-json"
    return [
        Catalog("overseerr", "de", icu, True, of_json("overseerr")),
        Catalog("ntfy-web", "de", plain, True, of_json("ntfy-web")),
        Catalog("elk", "de", vue, True, of_json("elk")),
        Catalog("ghostfolio", "fr", plain, True, xliff_pairs(ghostfolio)),
        Catalog("flutter-gallery", "de", icu, False, of_json("flutter-gallery")),
        Catalog("ntfy-android", "de", plain, False, of_android("ntfy-android")),
        Catalog("wireguard-android", "de", plain, False, of_android("wireguard-android")),
        Catalog("flameshot", "de", plain, False, qt_pairs(flameshot)),
        Catalog("icecubes", "de", plain, False, xcstrings_pairs(icecubes, "de")),
        Catalog("icecubes", "fr", plain, False, xcstrings_pairs(icecubes, "fr")),
        Catalog("sharex", "fr", plain, False, resx_pairs(apps / "sharex", "fr")),
    ]
