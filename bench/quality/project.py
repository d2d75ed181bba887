"""Hides a tenth of each real catalog's translations, syncs, and scores against the hidden ones.

Usage: project.py NAME=BINARY..., with CATALOGS_DIR, APPS_DIR and LIBRETRANSLATE_URL set.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import corpus
import strings
from corpus import Catalog, Pair
from sacrebleu.metrics.chrf import CHRF


@dataclass(frozen=True)
class Result:
    hidden: Pair
    # Empty where the sync wrote nothing.
    written: str

    def stays_english(self) -> bool:
        """A string that the project's own people left in English is rightly so."""
        texts = [self.hidden.english, self.written, self.hidden.translation]
        english, written, translation = ("".join(text.lower().split()) for text in texts)
        return written == english != translation


@dataclass(frozen=True)
class Run:
    catalog: Catalog
    results: list[Result]
    seconds: float


def sync(binary: str, catalog: Catalog) -> Run:
    hidden = catalog.hidden()
    pairs = dict(enumerate(catalog.pairs))
    files = {
        "en.json": {f"k{at}": pair.english for at, pair in pairs.items()},
        f"{catalog.language}.json": {
            f"k{at}": pair.translation for at, pair in pairs.items() if at not in hidden
        },
        "translations.config.json": {
            "sourceLocale": "en",
            "targetLocales": [catalog.language],
            "format": catalog.format,
            "files": {"pattern": "{locale}.json"},
        },
    }
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for file, content in files.items():
            (folder / file).write_text(json.dumps(content, indent=2), encoding="utf-8")
        start = time.monotonic()
        # A string that fails makes the exit code 1, and scores as empty.
        ended = subprocess.run([binary, "sync"], cwd=folder, capture_output=True, check=False)
        seconds = time.monotonic() - start
        written = json.loads((folder / f"{catalog.language}.json").read_bytes())
    results = [Result(pairs[at], written.get(f"k{at}", "")) for at in hidden]
    if not any(result.written for result in results):
        sys.exit(f"{binary} translated nothing of {catalog.name}: {ended.stderr.decode()}")
    return Run(catalog, results, seconds)


def row(title: str, name: str, runs: list[Run]) -> str:
    results = [result for run in runs for result in run.results]
    references = [result.hidden.translation for result in results]
    chrf = CHRF().corpus_score([result.written for result in results], [references]).score
    english = sum(result.stays_english() for result in results) / len(results)
    intact = sum(strings.is_intact(r.hidden.english, r.written) for r in results) / len(results)
    seconds = sum(run.seconds for run in runs)
    cells = [title, len(results), name, f"{chrf:.1f}", f"{english:.1%}", f"{intact:.1%}"]
    return f"| {' | '.join(map(str, cells))} | {seconds:.0f} s |"


def main(arguments: list[str]) -> None:
    binaries = dict(argument.split("=", 1) for argument in arguments)
    catalogs = corpus.load(Path(os.environ["CATALOGS_DIR"]), Path(os.environ["APPS_DIR"]))
    runs: dict[str, list[Run]] = {name: [] for name in binaries}
    print("| Catalogs | Hidden | Binary | chrF | Still English | Tokens intact | Time |")
    print("|---|---|---|---|---|---|---|")
    for catalog in catalogs:
        for name, binary in binaries.items():
            run = sync(binary, catalog)
            runs[name].append(run)
            print(row(f"{catalog.name}, {catalog.language}", name, [run]), flush=True)
    for is_for_tuning, title in [(True, "Tuned on"), (False, "Held out")]:
        for language in ["de", "fr"]:
            for name, all_runs in runs.items():
                chosen = [
                    run
                    for run in all_runs
                    if (run.catalog.is_for_tuning, run.catalog.language)
                    == (is_for_tuning, language)
                ]
                print(row(f"{title}, {language}", name, chosen))


if __name__ == "__main__":
    main(sys.argv[1:])
