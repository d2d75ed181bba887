"""Translates real UI strings through us and through @libretranslate/mcp, and scores both.

Usage: run.py OUR_BINARY PEER_SERVER_JS, with CATALOGS_DIR and LIBRETRANSLATE_URL set.
"""

import json
import os
import random
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import strings
from sacrebleu.metrics.chrf import CHRF
from strings import String

SEED = 1
SAMPLE_SIZE = 300


@dataclass(frozen=True)
class Result:
    text: str
    warnings: list[str]


class Server:
    """An MCP server on stdio."""

    def __init__(self, *command: str) -> None:
        url = os.environ["LIBRETRANSLATE_URL"]
        environment = {**os.environ, "LIBRETRANSLATE_API_URL": url, "LOG_LEVEL": "error"}
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment
        )
        client = {"name": "bench", "version": "1"}
        self.ask(
            "initialize",
            {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client},
        )

    def ask(self, method: str, params: dict[str, object]) -> Any:
        assert self.process.stdin and self.process.stdout
        message = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        self.process.stdin.write(json.dumps(message).encode() + b"\n")
        self.process.stdin.flush()
        return json.loads(self.process.stdout.readline())["result"]

    def translate(self, text: str) -> Result:
        arguments = {"text": text, "source": "en", "target": "de"}
        content = self.ask("tools/call", {"name": "translate", "arguments": arguments})["content"]
        answer = json.loads(content[0]["text"])
        return Result(answer["translatedText"], [w["code"] for w in answer.get("warnings", [])])


def score(name: str, server: Server, sample: list[String]) -> None:
    results = [server.translate(string.english) for string in sample]

    def share(count: int) -> str:
        return f"{100 * count / len(sample):.1f}%"

    intact = sum(strings.is_intact(s.english, r.text) for s, r in zip(sample, results, strict=True))
    whole = sum("TRANSLATED_IN_PIECES" not in r.warnings for r in results)
    unchanged = sum(s.english == r.text for s, r in zip(sample, results, strict=True))
    chrf = CHRF().corpus_score([r.text for r in results], [[s.german for s in sample]]).score
    print(
        f"| {name} | {share(intact)} | {share(whole)} | {share(unchanged)} | {chrf:.1f} |",
        flush=True,
    )


def main(ours: str, peer: str) -> None:
    found = strings.load(Path(os.environ["CATALOGS_DIR"]))
    servers = {"libretranslate-mcp": Server(ours), "@libretranslate/mcp": Server("node", peer)}
    for title, has_tokens in [("with tokens", True), ("without tokens", False)]:
        population = [s for s in found if bool(strings.tokens(s.english)) == has_tokens]
        sample = random.Random(SEED).sample(population, SAMPLE_SIZE)
        print(f"\n{SAMPLE_SIZE} of {len(population)} strings {title}\n")
        print(
            "| Server | Tokens intact | Whole sentences | Unchanged | chrF |\n|---|---|---|---|---|"
        )
        for name, server in servers.items():
            score(name, server, sample)
    for server in servers.values():
        server.process.terminate()


if __name__ == "__main__":
    main(*sys.argv[1:])
