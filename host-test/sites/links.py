"""Follows the links of a rendered site to its headings."""

from __future__ import annotations

import posixpath
import re
from urllib.parse import unquote

from rendered import Anchor, Page


def route(path: str) -> str:
    """What the ways of naming one page have in common."""
    stem = re.sub(r"\.(mdx?|html)$", "", posixpath.normpath(path))
    return re.sub(r"(^|/)(_?index|README|\.)$", "", stem)


class Site:
    def __init__(self, pages: dict[str, Page]) -> None:
        self.pages = {route(path): page for path, page in pages.items()}

    def target(self, path: str, link: str) -> tuple[str, Anchor] | None:
        """The route and the anchor that `link` leads to from the page at `path`."""
        address, _, fragment = unquote(link).partition("#")
        for candidate in self.candidates(path, address):
            page = self.pages.get(candidate)
            if page and fragment in page.anchors:
                return candidate, page.anchors[fragment]
        return None

    def candidates(self, path: str, address: str) -> list[str]:
        if not address:
            return [route(path)]
        if address.startswith("/"):
            # The site's own prefix, such as /docs, is not among its files.
            parts = route(address).split("/")
            return ["/".join(parts[start:]) for start in range(1, len(parts))]
        bases = [posixpath.dirname(path), route(path)]
        return [route(posixpath.join(base, address)) for base in bases]
