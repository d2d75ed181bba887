"""Each site's own parser. From a folder of pages, it gives each page's HTML.

The sites come without their themes, so their own shortcodes, includes and directives get stand-ins
that show what they were given.
"""

from __future__ import annotations

import html
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import markdown
from links import route

HERE = Path(__file__).parent
Rendered = dict[str, str]

MKDOCS_EXTENSIONS = """
abbr admonition attr_list def_list footnotes md_in_html tables toc pymdownx.arithmatex
pymdownx.betterem pymdownx.blocks.caption pymdownx.caret pymdownx.critic pymdownx.details
pymdownx.emoji pymdownx.highlight pymdownx.keys pymdownx.magiclink pymdownx.mark
pymdownx.smartsymbols pymdownx.superfences pymdownx.tabbed pymdownx.tasklist pymdownx.tilde
"""
SPHINX_CONF = """
from docutils import nodes
from docutils.parsers.rst import Directive, directives

extensions = ["myst_parser", "sphinx_design"]
myst_enable_extensions = (
    "amsmath attrs_block attrs_inline colon_fence deflist dollarmath fieldlist html_admonition "
    "html_image strikethrough substitution tasklist"
).split()
myst_heading_anchors = 6
highlight_language = "none"
html_permalinks = html_use_index = html_copy_source = smartquotes = False
html_theme = "basic"
# Sphinx then has fewer English words of its own to add.
language = "ja"
html_sidebars = {"**": []}
templates_path = ["templates"]

class Shown(Directive):
    has_content = True
    def run(self):
        return [nodes.literal_block(text="\\n".join(self.content))]

def setup(app):
    for name in ["myst-example", "include", "literalinclude", "eval-rst"]:
        app.add_directive(name, Shown, override=True)
"""
SHORTCODE = re.compile(r"\{\{([<%])\s*(/?)\s*([A-Za-z_][\w/-]*)")
ARGUMENTS = """{{ range $k, $v := .Params }} {{ printf "a-%v" $k
| replaceRE "^a-([a-z])" "$1" | safeHTMLAttr }}="{{ $v }}"{{ end }}"""
IS_CODE = """{{ $code := or (.Get "code") (strings.HasSuffix .Name "comment") }}
{{- if and (strings.HasSuffix .Name "tab") .Parent }}
{{- $code = not (or (.Get "text") (.Parent.Get "text")) }}{{ end -}}"""


def pages(folder: Path) -> list[str]:
    files = (file for file in folder.rglob("*") if file.suffix in (".md", ".mdx"))
    return sorted(file.relative_to(folder).as_posix() for file in files)


def run(*command: str | Path) -> str:
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode != 0:
        sys.exit(f"{command[0]} failed:\n{done.stderr[-3000:]}")
    return done.stdout


def write(file: Path, text: str) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)


def built(folder: Path, output: Path, element: str) -> Rendered:
    """The `element` of each page that a generator has written to `output`."""
    files = {route(file.relative_to(output).as_posix()): file for file in output.rglob("*.html")}
    found = {path: files[route(path)].read_text() for path in pages(folder) if route(path) in files}
    return {
        path: text.partition(f"<{element}>")[2].rpartition(f"</{element}>")[0]
        for path, text in found.items()
    }


def mkdocs(folder: Path, scratch: Path) -> Rendered:
    settings = {
        "pymdownx.arithmatex": {"generic": True},
        "pymdownx.tabbed": {"alternate_style": True},
    }
    parser = markdown.Markdown(extensions=MKDOCS_EXTENSIONS.split(), extension_configs=settings)
    rendered = {}
    for path in pages(folder):
        text = re.sub(r"\A---\n.*?\n---\n", "", (folder / path).read_text(), flags=re.DOTALL)
        # The theme brings these icons.
        text = re.sub(r":(material|octicons|fontawesome|simple)-[a-z0-9-]+:", ":smile:", text)
        rendered[path] = parser.reset().convert(text)
    return rendered


def myst(folder: Path, scratch: Path) -> Rendered:
    shutil.copytree(folder, scratch / "source")
    write(scratch / "source/conf.py", SPHINX_CONF + f"root_doc = {route(pages(folder)[0])!r}")
    write(scratch / "source/templates/page.html", "<main>{{ body }}</main>")
    run(sys.executable, "-m", "sphinx", "-q", scratch / "source", scratch / "site")
    return built(folder, scratch / "site", "main")


def hugo(folder: Path, scratch: Path) -> Rendered:
    """A stand-in cannot tell which delimiter called it, so each delimiter gets its own."""
    paired: dict[str, bool] = {}

    def renamed(found: re.Match[str]) -> str:
        name = ("html-" if found[1] == "<" else "markdown-") + found[3]
        paired[name] = paired.get(name, False) or bool(found[2])
        return f"{{{{{found[1]} {found[2]}{name}"

    for path in pages(folder):
        write(scratch / "content" / path, SHORTCODE.sub(renamed, (folder / path).read_text()))
    for name, has_body in paired.items():
        write(scratch / f"layouts/_shortcodes/{name}.html", shortcode(name, has_body))
    write(
        scratch / "layouts/all.html",
        "<main><p>{{ .Title }}</p><p>{{ .Description }}</p>{{ .Content }}</main>",
    )
    write(
        scratch / "hugo.toml",
        "disableAliases = true\ndisablePathToLower = true\nbuildDrafts = true\n"
        "[markup.highlight]\ncodeFences = false\n"
        "[markup.goldmark]\nrenderer.unsafe = true\nparser.attribute.block = true\n",
    )
    run("hugo", "--source", scratch)
    return built(folder, scratch / "public", "main")


def shortcode(name: str, has_body: bool) -> str:
    if not has_body:
        return (
            "{{ .Params | jsonify | md5 }}"
            if re.search("(param|ref|version)$", name)
            else f"<img{ARGUMENTS}>"
        )
    code = '<pre>{{ replace (htmlEscape .Inner) "\\n" "&#10;" | safeHTML }}</pre>'
    prose = "\n\n{{ .InnerDeindent }}\n\n"
    if name.startswith("html-"):
        prose = (
            "{{ .Inner }}" if name.endswith("pane") else "{{ .Page.RenderString .InnerDeindent }}"
        )
    return (
        f"{IS_CODE}<div{ARGUMENTS}>{{{{ if $code }}}}{code}{{{{ else }}}}{prose}{{{{ end }}}}</div>"
    )


def mdbook(folder: Path, scratch: Path) -> Rendered:
    shutil.copytree(folder, scratch / "src")
    for path in pages(folder):
        # A page that is shown as code in another would show its translation there.
        write(
            scratch / "src" / path,
            re.sub(r"\{\{#include \S+\.md", r"\\\g<0>", (folder / path).read_text()),
        )
    write(scratch / "book.toml", "[output.html.search]\nenable = false\n")
    run("mdbook", "build", scratch)
    return built(folder, scratch / "book", "main")


def through(*command: str | Path) -> Rendered:
    """Runs a script that prints, for each page, its `html` or its `error`."""
    results = json.loads(run(*command))
    return {
        path: one.get("html", f"<refused>{html.escape(one.get('error', ''))}")
        for path, one in results.items()
    }


def mdx(folder: Path, scratch: Path) -> Rendered:
    return through("node", HERE / "mdx.js", folder, *pages(folder))


def vitepress(folder: Path, scratch: Path) -> Rendered:
    return through("node", HERE / "vitepress.js", folder, *pages(folder))


def jekyll(folder: Path, scratch: Path) -> Rendered:
    return through("ruby", HERE / "jekyll.rb", folder, *pages(folder))
