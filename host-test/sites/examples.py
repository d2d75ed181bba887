"""Checks that the examples of a Markdown specification keep their tags.

GFM's are read by GitHub's own parser, and those of the later CommonMark by markdown-it.

Usage: examples.py SPEC.txt...
"""

import re
import sys
import tempfile
from pathlib import Path

import cmarkgfm
from cmarkgfm.cmark import Options
from garbling import SIGN, translate
from markdown_it import MarkdownIt
from rendered import Page

EXAMPLE = re.compile(r"^`{32} example[^\n]*\n(.*?)^\.\n", re.DOTALL | re.MULTILINE)


def tags(text: str, is_gfm: bool) -> list[str]:
    if is_gfm:
        extensions = ["autolink", "strikethrough", "table", "tasklist"]
        html = cmarkgfm.markdown_to_html_with_extensions(text, Options.CMARK_OPT_UNSAFE, extensions)
    else:
        html = MarkdownIt("commonmark").render(text)
    return [part for part in Page(html).shape if re.fullmatch(r"</?[a-z][\w-]*", part)]


def check(spec: Path, flavor: str) -> bool:
    examples = [example.replace("→", "\t") for example in EXAMPLE.findall(spec.read_text())]
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        (work / "en").mkdir()
        for number, example in enumerate(examples, 1):
            (work / f"en/{number}.md").write_text(example)
        translate(work, flavor)
        translations = [
            (work / f"de/{number}.md").read_text() for number in range(1, len(examples) + 1)
        ]
    is_gfm = "(extension)" in spec.read_text()
    damaged = [
        (old, new)
        for old, new in zip(examples, translations)
        if tags(old, is_gfm) != tags(new, is_gfm)
    ]
    for old, new in damaged:
        print(f"{old!r} became {new!r}", file=sys.stderr)
    changed = sum(SIGN in translation for translation in translations)
    counts = f"{len(examples)} examples, {changed} translated, {len(damaged)} damaged"
    print(f"{spec.name} as {flavor or 'no flavor'}: {counts}")
    return changed > 0 and not damaged


if __name__ == "__main__":
    verdicts = [check(Path(spec), flavor) for spec in sys.argv[1:] for flavor in ("gfm", "")]
    sys.exit(0 if verdicts and all(verdicts) else 1)
