"""A scripted LibreTranslate on loopback. It puts a mark before each word, so that a test can tell
what was translated, and starts each answer with what XML and spreadsheets take for syntax."""

import json
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

MARK = "ü"
OPENING = '=A1&"<b>" '


def translated(text: str) -> str:
    return OPENING + re.sub(r"\b(?!X\d+X)(?=[^\W\d_])", MARK, text)


def english_in(text: str) -> list[str]:
    """The words of a translation that were not translated."""
    words = re.findall(r"[^\W\d_]+", text.replace(OPENING, ""))
    return [word for word in words if not word.lower().startswith(MARK)]


class Model(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        asked = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["q"]
        answer = (
            [translated(one) for one in asked] if isinstance(asked, list) else translated(asked)
        )
        body = json.dumps({"translatedText": answer}).encode()
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        """Requests are not logged."""


@contextmanager
def serving() -> Iterator[str]:
    """Gives the server's URL."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), Model)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    yield f"http://127.0.0.1:{server.server_port}"
    server.shutdown()
