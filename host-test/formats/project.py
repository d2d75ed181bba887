"""A locale project in a folder, with the server running on it over stdio."""

import json
import os
import subprocess
import threading
from collections.abc import Mapping
from pathlib import Path
from typing import Any

CATALOG_SOURCES = Path(__file__).resolve().parents[2] / "src" / "catalog"

# A server that hangs is ended, which fails its test and lets the others run.
LIFETIME_SECONDS = 300


def sample(name: str) -> str:
    (path,) = CATALOG_SOURCES.glob(f"*/samples/{name}.txt")
    return path.read_text(encoding="utf-8")


class Project:
    def __init__(
        self, folder: Path, upstream: str, format_id: str, files: Mapping[str, str], locale: str
    ) -> None:
        """`files` maps patterns to the source's texts. The first pattern is the config's."""
        pattern = next(iter(files))
        is_android = format_id in ("android-xml", "compose-xml")
        source_name, target_name = ("values", f"values-{locale}") if is_android else ("en", locale)
        if format_id == "apple-xcstrings":
            source_name = target_name = ""
        for name, text in files.items():
            source = folder / name.format(locale=source_name)
            source.parent.mkdir(parents=True, exist_ok=True)
            source.write_text(text, encoding="utf-8")
        config = {
            "sourceLocale": "en",
            "targetLocales": [locale],
            "format": format_id,
            "files": {"pattern": pattern, "localeStyle": "android" if is_android else "literal"},
        }
        (folder / "translations.config.json").write_text(json.dumps(config), encoding="utf-8")

        self.locale = locale
        self.target = folder / pattern.format(locale=target_name)
        self._last_id = 0
        self._server = subprocess.Popen(
            [os.environ["LIBRETRANSLATE_MCP_BIN"], "--project", folder, "--allow-spend"],
            env={**os.environ, "LIBRETRANSLATE_URL": upstream},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )
        self._watchdog = threading.Timer(LIFETIME_SECONDS, self._server.kill)
        self._watchdog.daemon = True
        self._watchdog.start()
        client = {"name": "format-checks", "version": "1"}
        self._request(
            "initialize", protocolVersion="2025-06-18", capabilities={}, clientInfo=client
        )
        self._send({"method": "notifications/initialized"})

    def close(self) -> None:
        self._server.communicate()
        self._watchdog.cancel()

    def pending(self) -> dict[str, str]:
        """The missing keys, with the source's text for each."""
        (locale,) = self._call("status_diff")["locales"]
        return {key: self._key_value(key)["source"] for key in locale["missing"]}

    def translate(self) -> dict[str, str]:
        """Translates all that is missing, and gives the values as the server reads them."""
        keys = list(self.pending())
        summary = self._call("translation_translate_pending")
        assert keys
        assert self._call("status_check")["inSync"], summary
        return {key: self._key_value(key)["target"] for key in keys}

    def edit(self, key: str, value: str) -> None:
        result = self._call("translation_edit_entry", locale=self.locale, key=key, value=value)
        assert result["accepted"], (key, result)

    def _key_value(self, key: str) -> Any:
        return self._call("key_value", locale=self.locale, key=key)

    def _call(self, tool: str, **arguments: str) -> Any:
        result = self._request("tools/call", name=tool, arguments=arguments)
        assert not result.get("isError"), (tool, arguments, result["content"])
        return result["structuredContent"]

    def _request(self, method: str, **params: object) -> Any:
        self._last_id += 1
        self._send({"id": self._last_id, "method": method, "params": params})
        assert self._server.stdout
        for line in self._server.stdout:
            message = json.loads(line)
            if message.get("id") == self._last_id:
                assert "result" in message, message
                return message["result"]
        raise AssertionError(f"the server ended before it answered {method}")

    def _send(self, message: Mapping[str, object]) -> None:
        print(json.dumps({"jsonrpc": "2.0", **message}), file=self._server.stdin, flush=True)
