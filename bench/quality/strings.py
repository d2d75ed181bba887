"""English strings with their projects' own German, and the tokens that a translation must keep."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

JSON_CATALOGS = {
    "ntfy-web": ("en.json", "de.json"),
    "overseerr": ("en.json", "de.json"),
    "elk": ("en.json", "de-DE.json"),
    "flutter-gallery": ("intl_en.arb", "intl_de.arb"),
    "verbatra-docs": ("messages/en.json", "messages/de.json"),
}
ANDROID_CATALOGS = ["ntfy-android", "wireguard-android"]

# Written apart from the product's own scanner, so that it can find what that one misses.
TOKEN = re.compile(
    r"""\{\{[^{}]+\}\} | \{\s*\w+\s*(?:,\s*(?:number|date|time)[^{}]*)?\}
      | \{\s*\w+\s*,\s*(?:plural|select|selectordinal)\s*,
      | </?\w+(?:\s[^<>]*)?/?> | %(?:\d+\$)?[\d.]*[sdf] | https?://[^\s<>"]*[\w/] | &\w+;""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class String:
    english: str
    german: str


# In an ICU choice, `one {Movie}` is a branch and no placeholder.
BRANCH = re.compile(r"(?<=[,}])\s*(=\d+|zero|one|two|few|many|other)\s*\{")


def tokens(text: str) -> Counter[str]:
    return Counter(TOKEN.findall(BRANCH.sub(" ", text)) + BRANCH.findall(text))


def is_intact(source: str, translation: str) -> bool:
    def braces(text: str) -> tuple[int, int]:
        return text.count("{"), text.count("}")

    return tokens(source) == tokens(translation) and braces(source) == braces(translation)


def json_leaves(node: object, path: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(node, str):
        yield path, node
    elif isinstance(node, dict):
        for key, child in node.items():
            if not key.startswith("@"):
                yield from json_leaves(child, f"{path}/{key}")


def read_json(path: Path) -> dict[str, str]:
    return dict(json_leaves(json.loads(path.read_bytes())))


def read_android(path: Path) -> dict[str, str]:
    plain = (e for e in ElementTree.parse(path).iter("string") if len(e) == 0)
    return {
        e.attrib["name"]: re.sub(r"\\(['\"])", r"\1", e.text or "").replace("\\n", "\n")
        for e in plain
    }


def load(catalogs: Path) -> list[String]:
    pairs = [
        (read_json(catalogs / name / english), read_json(catalogs / name / german))
        for name, (english, german) in JSON_CATALOGS.items()
    ] + [
        (
            read_android(catalogs / name / "values/strings.xml"),
            read_android(catalogs / name / "values-de/strings.xml"),
        )
        for name in ANDROID_CATALOGS
    ]
    german_of = {
        en[key]: de[key] for en, de in pairs for key in en if en[key].strip() and de.get(key)
    }
    return [String(english, german) for english, german in german_of.items()]
