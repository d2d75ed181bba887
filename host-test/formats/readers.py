"""Each format as its own tools read it: a catalog's values, by the server's keys."""

import configparser
import gettext
import io
import json
import os
import plistlib
import re
import subprocess
import tempfile
import tomllib
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl
from xml.etree import ElementTree

import yaml
from fluent.syntax import ast, parse

HERE = Path(__file__).parent
CATEGORIES = ("zero", "one", "two", "few", "many", "other")
ANDROID_QUANTITIES = dict(enumerate(("other", *CATEGORIES[:-1]), start=0x01000004))
# Where Debian's android-framework-res puts what an SDK has as android.jar.
ANDROID_JAR = os.environ.get("ANDROID_JAR", "/usr/share/android-framework-res/framework-res.apk")
# Debian keeps Qt's tools off the PATH.
QT_TOOLS = Path(os.environ.get("QT_TOOLS", "/usr/lib/qt6/bin"))

Values = dict[str, str]


def run(*command: str | Path, given: bytes = b"") -> bytes:
    done = subprocess.run(command, input=given, capture_output=True, timeout=120, check=False)
    assert done.returncode == 0, done.stderr.decode(errors="replace")
    return done.stdout


def join(*names: object) -> str:
    return ".".join(re.sub(r"[\\.]", r"\\\g<0>", str(name)) for name in names)


def leaves(node: object, *path: object) -> Iterator[tuple[tuple[object, ...], str]]:
    if isinstance(node, str):
        yield path, node
    elif isinstance(node, dict | list):
        for name, child in node.items() if isinstance(node, dict) else enumerate(node):
            yield from leaves(child, *path, name)


def json_tree(path: Path) -> Values:
    return {join(*names): text for names, text in leaves(json.loads(path.read_bytes()))}


def ngx_translate(path: Path) -> Values:
    return {key.replace("\\.", "."): text for key, text in json_tree(path).items()}


def rails_yaml(path: Path) -> Values:
    tree = yaml.safe_load(path.read_bytes())[path.stem]
    return {join(*names): text for names, text in leaves(tree)}


def compiled(path: Path) -> gettext.GNUTranslations:
    return gettext.GNUTranslations(io.BytesIO(run("msgfmt", "--check", "-o", "-", path)))


def po(path: Path) -> Values:
    def key(msgid: str) -> str:
        return re.sub(r"[\\\[]", r"\\\g<0>", msgid).replace("\x04", "\ue000")

    messages = vars(compiled(path))["_catalog"]
    return {
        key(name) if isinstance(name, str) else f"{key(name[0])}[{name[1]}]": text
        for name, text in messages.items()
    }


def properties(path: Path, *message: str) -> Values:
    dump = run("java", HERE / "Dump.java", path, *message)
    return dict(parse_qsl(dump.decode(), keep_blank_values=True))


def ini(path: Path) -> Values:
    """configparser leaves quotes alone; what is inside them is escaped as in JSON."""

    class Parser(configparser.RawConfigParser):
        def optionxform(self, optionstr: str) -> str:
            return optionstr

    parser = Parser(strict=False)
    parser.read_string("[top level]\n" + path.read_text(encoding="utf-8"))
    return {
        join(name) if section == "top level" else join(section, name): (
            json.JSONDecoder(strict=False).raw_decode(text)[0] if text.startswith('"') else text
        )
        for section in parser.sections()
        for name, text in parser.items(section)
    }


def fluent(path: Path) -> Values:
    """Text as Fluent shows it, and placeables as they are written."""
    source = path.read_text(encoding="utf-8")

    def shown(element: Any) -> str:
        if isinstance(element, ast.TextElement):
            return element.value
        written = source[element.span.start : element.span.end]
        is_escape = re.fullmatch(r'\{"\\u....?"\}', written)
        return str(element.expression.parse()["value"]) if is_escape else written

    values = {}
    for entry in parse(source).body:
        assert not isinstance(entry, ast.Junk), (entry.content, entry.annotations[0].message)
        if isinstance(entry, ast.Message | ast.Term):
            name = ("-" if isinstance(entry, ast.Term) else "") + entry.id.name
            parts = {
                f"{name}.{attribute.id.name}": attribute.value for attribute in entry.attributes
            }
            for key, pattern in {name: entry.value, **parts}.items():
                if pattern:
                    values[key] = "".join(map(shown, pattern.elements))
    return values


def android(path: Path) -> Values:
    """The strings of an app that aapt2 builds. Their styles are kept apart from the text."""
    with tempfile.TemporaryDirectory() as folder:
        manifest, resources, app = (Path(folder, name) for name in ("m.xml", "r.zip", "a.apk"))
        manifest.write_text('<manifest package="org.example.check"/>', encoding="utf-8")
        run("aapt2", "compile", "--dir", path.parents[1], "-o", resources)
        run("aapt2", "link", "-I", ANDROID_JAR, "--manifest", manifest, "-o", app, resources)
        dump = run("aapt", "dump", "--values", "resources", app).decode(errors="surrogatepass")
    # aapt2 stores the two surrogates of an emoji apart.
    dump = dump.encode("utf-16", "surrogatepass").decode("utf-16")
    names = dict(re.findall(r"spec resource (\S+) \S+?:(\S+):", dump))

    values, locale = {}, path.parent.name.removeprefix("values-")
    config = name = key = ""
    for line in dump.split("\n"):
        if found := re.match(r"\s+config (.*):$", line):
            config = found[1]
        elif found := re.match(r"\s+resource \S+ \S+?:\w+/(\S+):", line):
            name = key = found[1]
        elif found := re.match(r"\s+#(\d+) \(Key=(\w+)\)", line):
            quantity = ANDROID_QUANTITIES.get(int(found[2], 16))
            key = f"{name}[{quantity}]" if quantity else f"{name}.{found[1]}"
        if config != locale:
            continue
        if found := re.search(r'\(string(?:8|16)\) (".*")$', line):
            values[key] = json.loads(found[1], strict=False)
        elif found := re.search(r"\(reference\) (\w+)$", line):
            values[key] = "@" + names[found[1]]
    return values


def xml(path: Path) -> ElementTree.Element:
    return ElementTree.fromstring(run("xmllint", "--nonet", "--c14n", path))


def resx(path: Path) -> Values:
    return {data.attrib["name"]: data.findtext("value", "") for data in xml(path).iter("data")}


def xliff(path: Path) -> Values:
    """Each target's text, without its inline elements."""
    values, root = {}, xml(path)
    for unit in root.findall(".//{*}trans-unit") + root.findall(".//{*}unit"):
        targets = unit.findall("{*}target") + unit.findall("{*}segment/{*}target")
        for index, target in enumerate(targets):
            key = unit.attrib["id"] + (f"#{index}" if len(targets) > 1 else "")
            values[key] = "".join(target.itertext())
    return values


def apple_strings(path: Path) -> Values:
    """GNU gettext reads the format, given a byte order mark, and plistlib its .stringsdict."""
    marked = path.read_text(encoding="utf-8").encode("utf-8-sig")
    header = b'"" = "Content-Type: text/plain; charset=UTF-8\\n";\n'
    table = run(
        "msgfmt", "--stringtable-input", "-o", "-", "-", given=marked[:3] + header + marked[3:]
    )
    values: Values = dict(vars(gettext.GNUTranslations(io.BytesIO(table)))["_catalog"])

    for key, rules in plistlib.loads(path.with_suffix(".stringsdict").read_bytes()).items():
        variables = {name: rule for name, rule in rules.items() if isinstance(rule, dict)}
        values[f"{key}[format]"] = rules.get("NSStringLocalizedFormatKey", "")
        for name, rule in variables.items():
            group = f"{key}[{name}]" if len(variables) > 1 else key
            for form, text in rule.items():
                values[f"{group}_{form}" if form in CATEGORIES else f"{group}[{form}]"] = text
    return values


def xcstrings(path: Path) -> Values:
    def texts(key: str, node: Any) -> Iterator[tuple[str, str]]:
        if "stringUnit" in node:
            assert node["stringUnit"]["state"] == "translated", key
            yield key, node["stringUnit"]["value"]
        for name, variable in node.get("substitutions", {}).items():
            yield from texts(f"{key}[{name}]", variable)
        for kind, variants in node.get("variations", {}).items():
            for name, variant in variants.items():
                device = "" if name == "other" else f"[{name}]"
                yield from texts(key + (f"_{name}" if kind == "plural" else device), variant)

    strings = json.loads(path.read_bytes())["strings"]
    polish = {key: string.get("localizations", {}).get("pl", {}) for key, string in strings.items()}
    return {key: text for name, node in polish.items() for key, text in texts(name, node)}


def toml(path: Path) -> Values:
    tree = tomllib.loads(path.read_text(encoding="utf-8"))
    return {join(*names): text for names, text in leaves(tree)}


def php(path: Path) -> Values:
    code = "echo json_encode(require $argv[1], JSON_THROW_ON_ERROR);"
    tree = json.loads(run("php", "-r", code, path))
    return {join(*names): text for names, text in leaves(tree)}


def json_records(field: str) -> Callable[[Path], Values]:
    return lambda path: {key: item[field] for key, item in json.loads(path.read_bytes()).items()}


def go_i18n_list(path: Path) -> Values:
    return {
        ".".join(map(str, (item["id"], *form))): text
        for item in yaml.safe_load(path.read_bytes())
        for form, text in leaves(item["translation"])
    }


def compose(path: Path) -> Values:
    """No build of Compose's own is light enough, so this follows the rule in its source."""

    def shown(element: ElementTree.Element) -> str:
        escapes = r"\\(u[0-9a-fA-F]{4}|[nt\\])"
        text = "".join(element.itertext())
        return re.sub(escapes, lambda escape: json.loads(f'"{escape[0]}"'), text)

    values = {}
    for resource in xml(path):
        name = resource.attrib["name"]
        if resource.tag == "string":
            values[name] = shown(resource)
        for index, item in enumerate(resource.iter("item")):
            quantity = item.get("quantity")
            values[f"{name}[{quantity}]" if quantity else f"{name}.{index}"] = shown(item)
    return values


def qt(path: Path) -> Values:
    """The finished translations that lrelease compiles, as lconvert reads them back."""
    values = {}
    for by_id in ([], ["-idbased"]):
        with tempfile.TemporaryDirectory() as folder:
            compiled = Path(folder, "app.qm")
            run(QT_TOOLS / "lrelease", "-nounfinished", *by_id, path, "-qm", compiled)
            root = ElementTree.fromstring(run(QT_TOOLS / "lconvert", "-of", "ts", compiled))
        for context in root.iter("context"):
            for message in context.iter("message"):
                parts = [context.findtext("name"), *map(message.findtext, ("source", "comment"))]
                key = re.sub(r"[\\\[]", r"\\\g<0>", "\ue000".join(filter(None, parts)))
                values[key] = message.findtext("translation", "")
                for index, form in enumerate(message.iter("numerusform")):
                    values[f"{key}[{index}]"] = form.text or ""
    return values


def laravel(path: Path, *calls: tuple[str, Mapping[str, object]]) -> list[str]:
    """What Laravel's translator makes of each key with its values."""
    return list(json.loads(run("php", HERE / "laravel.php", path, json.dumps(calls))))


def hugo(path: Path, *calls: str) -> list[str]:
    """What Hugo makes of each `i18n CALL`, in a site whose only language is that of `path`."""
    with tempfile.TemporaryDirectory() as folder:
        site = Path(folder)
        shown = " ".join(f"(i18n {call})" for call in calls)
        files = {
            "config.toml": f'defaultContentLanguage = "{path.stem}"',
            "layouts/index.html": f"{{{{ jsonify (slice {shown}) }}}}",
            f"i18n/{path.name}": path.read_text(encoding="utf-8"),
        }
        for name, text in files.items():
            (site / name).parent.mkdir(exist_ok=True)
            (site / name).write_text(text, encoding="utf-8")
        run("hugo", "--source", site)
        return list(json.loads((site / "public" / "index.html").read_bytes()))


def formatted(library: str, path: Path, *calls: tuple[str, Mapping[str, object]]) -> list[str]:
    """What an npm package makes of each key with its values."""
    return list(
        json.loads(run("node", HERE / "format.js", library, path, path.stem, json.dumps(calls)))
    )
