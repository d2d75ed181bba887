"""A scripted LibreTranslate on loopback that changes every word, in a way that can be undone."""

import json
import os
import re
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

# No source page holds this letter. It is not ASCII, so each generator's slug rule has work to do.
SIGN = "ŵ"
WORD = re.compile(r"\b[^\W\d_]+\b")


def garbled(text: str) -> str:
    """Markers hold digits, so they are no words."""
    return WORD.sub(lambda word: changed(word[0]), text)


def changed(word: str) -> str:
    """An acronym with an ending would count as the same acronym, inflected."""
    return word[0] + SIGN + word[1:] if word.isupper() else word + SIGN


class Handler(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        texts = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["q"]
        answer = garbled(texts) if isinstance(texts, str) else [garbled(text) for text in texts]
        body = json.dumps({"translatedText": answer}).encode()
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        pass


def run(work: Path, *arguments: str) -> subprocess.CompletedProcess[str]:
    """Runs the binary in `work`, against this upstream."""
    command = [os.environ["LIBRETRANSLATE_MCP_BIN"], *arguments]
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        environment = {**os.environ, "LIBRETRANSLATE_URL": f"http://127.0.0.1:{server.server_port}"}
        done = subprocess.run(command, cwd=work, env=environment, capture_output=True, text=True)
        server.shutdown()
    return done


def translate(work: Path, flavor: str) -> str:
    """Translates the folder `en` of `work` into its folder `de`, and gives what the binary said."""
    arguments = ["translate", "--from", "en", "--to", "de", "--file", "en", "--output", "de"]
    arguments += ["--front-matter", "title,description"]
    arguments += ["--flavor", flavor] if flavor else []
    done = run(work, *arguments)
    return done.stdout + done.stderr


def sync(work: Path, flavor: str) -> str:
    """As `translate`, but as a project with a set for each ending. `check` must pass after it."""
    endings = sorted({page.suffix for page in (work / "en").rglob("*") if page.is_file()})
    sets = [
        {
            "name": ending.lstrip("."),
            "format": "markdown",
            "files": {"pattern": f"{{locale}}/**/*{ending}"},
            "frontMatter": ["title", "description"],
            **({"flavor": flavor} if flavor else {}),
        }
        for ending in endings
    ]
    config = {"sourceLocale": "en", "targetLocales": ["de"], "sets": sets}
    (work / "translations.config.json").write_text(json.dumps(config))
    said = ""
    for command in ("sync", "check"):
        done = run(work, command)
        said += done.stdout + done.stderr
        if done.returncode != 0:
            sys.exit(f"{command} failed:\n{said}")
    return said
