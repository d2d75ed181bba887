"""What a generator made of a page, in a form that a translation must match."""

from __future__ import annotations

import difflib
import re
from dataclasses import dataclass
from html.parser import HTMLParser

from garbling import SIGN

# mdBook gives the terms of a definition list anchors too.
HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6", "dt"}
CODE = {
    "code",
    "kbd",
    "math",
    "mjx-container",
    "pre",
    "samp",
    "script",
    "style",
    "svg",
    "textarea",
    "tt",
}
# The last holds Sphinx's own words.
CODE_CLASSES = {"arithmatex", "math", "notranslate", "lang", "versionmodified"}
VOID = {"area", "br", "col", "hr", "img", "input", "link", "meta", "source", "wbr"}
PROSE_ATTRIBUTES = re.compile(
    r"alt|aria-label|caption|description|footer|header|placeholder|.*(text|title|label)"
)
# These may change. The links are checked apart, by where they lead.
LINK_ATTRIBUTES = {"href", "src", "srcset"}
# Generators show the path of a picture or an include that is missing, and it has been rebased.
MISSING_FILE = re.compile(r"[\w./-]*/([\w-]+\.(png|rs))")
PLAIN_WORD = re.compile(rf"[(\"“]?[A-Za-z][a-z]+{SIGN}?[.,:;!?)\"”]*")


@dataclass
class Anchor:
    """`heading` counts the headings up to the one that it stands in or before."""

    heading: int
    is_of_heading: bool


class Page(HTMLParser):
    def __init__(self, html: str) -> None:
        super().__init__()
        # Tags, code and words, with the translation's sign taken off where it may stand.
        self.shape: list[str] = []
        self.words: list[str] = []
        self.links: list[str] = []
        self.anchors: dict[str, Anchor] = {}
        self.headings = 0
        self.open_code: list[str] = []
        self.is_in_kept_anchor = False
        self.feed(html)
        self.close()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {name: value or "" for name, value in attrs}
        # Sphinx puts a heading's anchors on the section that it opens.
        is_of_heading = tag in HEADINGS or tag == "section"
        self.is_in_kept_anchor = tag in ("a", "span") and list(attributes) == ["id"]
        if "id" in attributes:
            self.anchors.setdefault(attributes["id"], Anchor(self.headings + 1, is_of_heading))
        self.headings += tag in HEADINGS
        if tag == "a" and "href" in attributes and "header" not in attributes.get("class", ""):
            self.links.append(attributes["href"])
        is_code = tag in CODE or CODE_CLASSES & set(attributes.get("class", "").split())
        if tag not in VOID and (is_code or tag in self.open_code):
            self.open_code.append(tag)
        is_numbered = re.fullmatch(r"id\d+", attributes.get("id", ""))
        if is_of_heading or is_numbered or tag == "nav" or "header" in attributes.get("class", ""):
            attributes.pop("id", None)
            attributes.pop("aria-label", None)
        if not self.is_in_kept_anchor:
            self.shape.append(f"<{tag}")
            self.shape += [attribute(name, value) for name, value in sorted(attributes.items())]

    def handle_endtag(self, tag: str) -> None:
        if self.open_code and self.open_code[-1] == tag:
            self.open_code.pop()
        if not self.is_in_kept_anchor:
            self.shape.append(f"</{tag}")
        self.is_in_kept_anchor = False

    def handle_data(self, data: str) -> None:
        if self.open_code:
            self.shape.append(data)
            return
        self.words += [word for word in data.split() if PLAIN_WORD.fullmatch(word)]
        self.shape += plain(data).split()

    def handle_comment(self, data: str) -> None:
        self.shape.append(f"<!--{data}")

    def differences(self, translation: Page) -> list[str]:
        """How `translation` differs from this page, apart from its words."""
        ours, theirs = self.shape, translation.shape
        if ours == theirs:
            return []
        changes = difflib.SequenceMatcher(None, ours, theirs).get_opcodes()
        return [
            f"after {' '.join(ours[max(i - 6, 0) : i])[-80:]!r}: "
            f"{ours[i:j][:12]} became {theirs[k:m][:12]}"
            for kind, i, j, k, m in changes
            if kind != "equal"
        ]


def attribute(name: str, value: str) -> str:
    if name in LINK_ATTRIBUTES:
        is_local = ":" not in value.partition("#")[0]
        # A local path may get another way to the same name.
        value = value.partition("#")[0].rpartition("/")[2] if is_local else value
    elif PROSE_ATTRIBUTES.fullmatch(name):
        value = " ".join(plain(value).split())
    return f"{name}={value}"


def plain(text: str) -> str:
    """Smart quotes depend on the letters beside them, and a sentence may get a capital."""
    text = MISSING_FILE.sub(r"\1", text)
    return text.lower().replace(SIGN, "").translate(str.maketrans("“”‘’", "\"\"''"))
