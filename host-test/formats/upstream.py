"""A scripted LibreTranslate on loopback, whose translations are hard on file formats."""

import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

OPENING = 'Żółć "x" & a\\b l\''
LANGUAGES = ["ar", "en", "ja", "pl", "ru"]


def translated(text: str) -> str:
    """The apostrophe lands right before a leading placeholder, where ICU would take it to quote."""
    return OPENING + text


class Handler(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        self.answer([{"code": code, "name": code, "targets": LANGUAGES} for code in LANGUAGES])

    def do_POST(self) -> None:
        texts = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["q"]
        answer = translated(texts) if isinstance(texts, str) else [translated(t) for t in texts]
        self.answer({"translatedText": answer})

    def answer(self, value: object) -> None:
        body = json.dumps(value).encode()
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


@contextmanager
def serving() -> Iterator[str]:
    """Gives the server's URL."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
