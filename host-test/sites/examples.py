"""Checks that the examples of a Markdown specification keep their tags, under GitHub's own parser.

Usage: examples.py SPEC.txt...
"""

import re
import sys
import tempfile
from pathlib import Path

import cmarkgfm
from cmarkgfm.cmark import Options
from garbling import SIGN, translate
from rendered import Page

EXAMPLE = re.compile(r"^`{32} example[^\n]*\n(.*?)^\.\n", re.DOTALL | re.MULTILINE)


def tags(text: str) -> list[str]:
    html = cmarkgfm.markdown_to_html_with_extensions(
        text, options=Options.CMARK_OPT_UNSAFE, extensions=["autolink", "strikethrough", "table", "tasklist"]
    )
    return [part for part in Page(html).shape if re.fullmatch(r"</?[a-z][\w-]*", part)]


def check(spec: Path, flavor: str) -> bool:
    examples = [example.replace("→", "\t") for example in EXAMPLE.findall(spec.read_text())]
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        (work / "en").mkdir()
        for number, example in enumerate(examples, 1):
            (work / f"en/{number}.md").write_text(example)
        translate(work, flavor)
        translations = [(work / f"de/{number}.md").read_text() for number in range(1, len(examples) + 1)]
    damaged = [(old, new) for old, new in zip(examples, translations) if tags(old) != tags(new)]
    for old, new in damaged:
        print(f"{old!r} became {new!r}", file=sys.stderr)
    changed = sum(SIGN in translation for translation in translations)
    print(f"{spec.name} as {flavor or 'no flavor'}: {len(examples)} examples, {changed} translated, {len(damaged)} damaged")
    return changed > 0 and not damaged


if __name__ == "__main__":
    verdicts = [check(Path(spec), flavor) for spec in sys.argv[1:] for flavor in ("gfm", "")]
    sys.exit(0 if verdicts and all(verdicts) else 1)
