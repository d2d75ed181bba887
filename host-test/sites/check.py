"""Sends whole sites through an upstream that changes every word, and has each site's own parser
compare the result with the source.

Usage: check.py [--guess] [--missed] [--sets] FOLDER [SITE...]
"""

from __future__ import annotations

import argparse
import shutil
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import generators
from garbling import SIGN, sync, translate
from links import Site
from rendered import Page

MAX_MISSED_SHARE = 0.01


@dataclass
class Generator:
    flavor: str
    render: Callable[[Path, Path], generators.Rendered]


# By the name of the site's folder.
SITES = {
    "docusaurus": Generator("mdx", generators.mdx),
    "hugo-docsy": Generator("hugo", generators.hugo),
    "jekyll": Generator("jekyll", generators.jekyll),
    "mdbook": Generator("gfm", generators.mdbook),
    "mkdocs": Generator("mkdocs", generators.mkdocs),
    "myst": Generator("myst", generators.myst),
    # Its .md pages are not MDX, so each page's ending decides.
    "starlight": Generator("", generators.mdx),
    "vitepress": Generator("vitepress", generators.vitepress),
}


@dataclass
class Findings:
    pages: int = 0
    words: int = 0
    links: int = 0
    unreadable: list[str] = field(default_factory=list)
    damaged: dict[str, list[str]] = field(default_factory=dict)
    missed: dict[str, list[str]] = field(default_factory=dict)
    broken: list[str] = field(default_factory=list)

    def missed_share(self) -> float:
        return sum(map(len, self.missed.values())) / max(self.words, 1)

    def is_sound(self) -> bool:
        is_whole = not self.damaged and not self.broken
        return self.words > 0 and is_whole and self.missed_share() <= MAX_MISSED_SHARE


def compare(source: generators.Rendered, translated: generators.Rendered) -> Findings:
    findings = Findings(
        unreadable=[path for path, html in source.items() if html.startswith("<refused>")]
    )
    before = {path: Page(html) for path, html in source.items() if path not in findings.unreadable}
    after = {path: Page(translated.get(path, "")) for path in before}
    old_site, new_site = Site(before), Site(after)
    for path, page in before.items():
        findings.pages += 1
        findings.words += len(after[path].words)
        findings.missed[path] = [word for word in after[path].words if SIGN not in word]
        if differences := page.differences(after[path]):
            findings.damaged[path] = differences
        for old_link, new_link in zip(page.links, after[path].links):
            old, new = old_site.target(path, old_link), new_site.target(path, new_link)
            if old and old[1].is_of_heading:
                findings.links += 1
                if not new or (new[0], new[1].heading) != (old[0], old[1].heading):
                    findings.broken.append(f"{path}: {old_link} became {new_link}")
    return findings


def check(folder: Path, generator: Generator, guesses: bool, as_sets: bool) -> Findings:
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        for path in generators.pages(folder):
            (work / "en" / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(folder / path, work / "en" / path)
        flavor = "" if guesses else generator.flavor
        said = sync(work, flavor) if as_sets else translate(work, flavor)
        if generators.pages(work / "de") != generators.pages(work / "en"):
            print(said, file=sys.stderr)
        source = generator.render(work / "en", work / "source")
        return compare(source, generator.render(work / "de", work / "translation"))


def report(name: str, findings: Findings, lists_missed: bool) -> None:
    for path in findings.unreadable:
        print(f"{name}/{path}: NOT CHECKED, as the parser refuses its source", file=sys.stderr)
    for path, differences in findings.damaged.items():
        print(f"{name}/{path}: damaged", *differences[:4], sep="\n    ", file=sys.stderr)
    for link in findings.broken:
        print(f"{name}/{link}", file=sys.stderr)
    for path, words in findings.missed.items():
        if lists_missed and words:
            print(f"{name}/{path}: missed {len(words)}:", *words[:30], file=sys.stderr)
    print(
        f"| {name} | {findings.pages} | {len(findings.damaged)} | {findings.words} "
        f"| {findings.missed_share():.2%} | {findings.links} | {len(findings.broken)} |",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--guess", action="store_true", help="do not give the flavor")
    parser.add_argument("--missed", action="store_true", help="list the words that were missed")
    parser.add_argument("--sets", action="store_true", help="use sync in place of translate")
    parser.add_argument("folder", type=Path, help="holds a folder for each site")
    parser.add_argument("sites", nargs="*", help=", ".join(SITES))
    arguments = parser.parse_intermixed_args()
    print("| Site | Pages | Damaged | Words | Missed | Links to headings | Broken |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    verdicts = []
    for name in arguments.sites or SITES:
        if not (arguments.folder / name).is_dir():
            print(f"WARNING: {name} WAS NOT CHECKED, as its folder is missing.", file=sys.stderr)
            continue
        findings = check(arguments.folder / name, SITES[name], arguments.guess, arguments.sets)
        report(name, findings, arguments.missed)
        verdicts.append(findings.is_sound())
    sys.exit(0 if verdicts and all(verdicts) else 1)


if __name__ == "__main__":
    main()
