"""Translate one sentence through MCP, as a client would, and print that client's config."""

from __future__ import annotations

import json
import os
import re
import shlex
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

BINARY = os.environ["LIBRETRANSLATE_MCP_BIN"]
LIBRETRANSLATE = str(Path(__file__).resolve().parents[1] / "libretranslate")
LOOPBACK = "127.0.0.1"
USUAL_PORT = 5000
SENTENCE = "Hello {{user_name}}, you have {count} new messages."


@dataclass
class Instance:
    url: str
    # What starts it, if the demo did.
    command: list[str] | None = None

    def environment(self) -> dict[str, str]:
        # The demo speaks stdio, whatever the shell is set up for.
        return {**os.environ, "LIBRETRANSLATE_URL": self.url, "TRANSPORT": "stdio"}

    def doctor(self) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            [BINARY, "doctor"], env=self.environment(), capture_output=True, encoding="utf-8"
        )

    def translates(self) -> bool:
        return self.doctor().returncode == 0


def step(words: str) -> None:
    print(f"\n==> {words}", flush=True)


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, port)) == 0


def free_port() -> int:
    # On macOS, AirPlay has the usual one.
    with socket.socket() as probe:
        probe.bind((LOOPBACK, 0 if is_listening(USUAL_PORT) else USUAL_PORT))
        return int(probe.getsockname()[1])


@contextmanager
def started(models: list[str]) -> Iterator[Instance | None]:
    """A LibreTranslate of our own, or None if it does not come to translate."""
    port = free_port()
    command = [LIBRETRANSLATE, *models, "--port", str(port)]
    # In a group of its own, so that an installer under it ends with it.
    process = subprocess.Popen(command, stdin=subprocess.DEVNULL, start_new_session=True)
    try:
        while process.poll() is None and not is_listening(port):
            time.sleep(0.2)
        instance = Instance(f"http://{LOOPBACK}:{port}", command)
        yield instance if process.poll() is None and instance.translates() else None
    finally:
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGTERM)
            process.wait()


@contextmanager
def libretranslate() -> Iterator[Instance]:
    given = (os.getenv(f"LIBRETRANSLATE_{name}", "").strip() for name in ("URL", "API_URL"))
    url = next(filter(None, given), None)
    existing = Instance(url or f"http://localhost:{USUAL_PORT}")
    findings = existing.doctor()
    if findings.returncode == 0:
        step(f"Using the LibreTranslate at {without_credentials(existing.url)}")
        yield existing
        return
    # Exit code 2 is a bad setting, which no other instance would mend.
    if url or findings.returncode == 2:
        sys.exit(f"\nThe server does not work as configured:\n{findings.stdout}{findings.stderr}")

    step("Starting LibreTranslate with Argos's models for English and German")
    with started(["--load-only", "en,de"]) as instance:
        if instance:
            yield instance
            return
    step(
        "Falling back to the small TEST MODEL, as Argos's models did not load.\n"
        "    It translates only English to German, French and Romanian, and less well."
    )
    with started(["--test-model"]) as instance:
        if not instance:
            sys.exit("\nLibreTranslate did not start: see above. Or set LIBRETRANSLATE_URL.")
        yield instance


class Client:
    def __init__(self, server: subprocess.Popen[str]) -> None:
        assert server.stdin and server.stdout
        self._requests, self._replies = server.stdin, server.stdout
        self._last_id = 0
        client = {"name": "demo", "version": "1"}
        self._request(
            "initialize", protocolVersion="2025-11-25", capabilities={}, clientInfo=client
        )
        self._send(method="notifications/initialized")

    def call(self, tool: str, **arguments: str) -> Any:
        result = self._request("tools/call", name=tool, arguments=arguments)
        if result.get("isError"):
            sys.exit(f"{tool} failed: {result['content'][0]['text']}")
        return result["structuredContent"]

    def _send(self, **message: object) -> None:
        print(json.dumps({"jsonrpc": "2.0", **message}), file=self._requests, flush=True)

    def _request(self, method: str, **params: object) -> Any:
        self._last_id += 1
        self._send(id=self._last_id, method=method, params=params)
        reply = json.loads(self._replies.readline() or '{"error": "the server ended"}')
        if "error" in reply:
            sys.exit(f"{method} failed: {reply['error']}")
        return reply["result"]


def translate(instance: Instance) -> None:
    step("Calling the translate tool over MCP")
    pipe, environment = subprocess.PIPE, instance.environment()
    with subprocess.Popen(
        BINARY, env=environment, stdin=pipe, stdout=pipe, encoding="utf-8"
    ) as server:
        client = Client(server)
        offered = {each["code"]: each["targets"] for each in client.call("languages")["languages"]}
        targets = [code for code in offered.get("en", []) if code != "en"]
        if not targets:
            sys.exit("This LibreTranslate cannot translate from English, which the demo needs.")
        target = "de" if "de" in targets else targets[0]
        result = client.call("translate", q=SENTENCE, source="en", target=target)
    print(f"\n    en: {SENTENCE}\n    {target}: {result['translatedText']}")
    for warning in result.get("warnings", []):
        print(f"    warning: {warning['message']}")


def without_credentials(url: str) -> str:
    return re.sub(r"//[^/]*@", "//USER:PASSWORD@", url, count=1)


def advise(instance: Instance) -> None:
    settings = {"LIBRETRANSLATE_URL": without_credentials(instance.url)}
    if os.getenv("LIBRETRANSLATE_API_KEY"):
        settings["LIBRETRANSLATE_API_KEY"] = "YOUR_KEY"
    step("Paste this into your MCP client's config")
    server = {"command": BINARY, "args": ["--tools", "compact"], "env": settings}
    print(json.dumps({"mcpServers": {"libretranslate": server}}, indent=2))

    if not instance.command:
        step("Keep that LibreTranslate running while you use the server")
        print(f"    To run one of your own: {shlex.quote(LIBRETRANSLATE)} --load-only en,de")
        return
    step("The demo's LibreTranslate has stopped. To keep one running, leave this in a terminal")
    print(f"    {shlex.join(instance.command)}")
    if "--load-only" in instance.command:
        print("    For more languages, list them after --load-only and add --update-models.")


def main() -> None:
    # Leaving through an exception stops the LibreTranslate that we started.
    for request in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(request, lambda number, _: sys.exit(128 + number))
    with libretranslate() as instance:
        translate(instance)
    advise(instance)


if __name__ == "__main__":
    main()
