"""Run LibreTranslate's own entry point, on Argos's models or on the test model."""

import logging
import re
import sys
import urllib.request
from http.client import HTTPException
from pathlib import Path

import phrase_book
from argostranslate import package, settings, tokenizer, translate

TEST_MODEL_FLAG = "--test-model"
PHRASE_BOOK_FLAG = "--phrase-book"
# The index is one small file, so a longer wait means a blocked network.
INDEX_TIMEOUT_SECONDS = 5


class PunctuationSentences:
    """Stands in for MiniSBD, whose models are a separate download."""

    def __init__(self, _package: package.Package) -> None:
        pass

    def split_sentences(self, text: str) -> list[str]:
        return [s for s in re.split(r"(?<=[.!?])\s+(?=[A-Z])", text) if s.strip()]


class TaskTokenizer(tokenizer.SentencePieceTokenizer):  # type: ignore[misc]  # Argos has no types.
    """T5 learns the language pair from a phrase in front of each sentence."""

    def encode(self, sentence: str) -> list[str]:
        target = package.Package(self.model_file.parent).to_name
        tokens: list[str] = super().encode(f"translate English to {target}: {sentence}")
        return tokens


def need_argos_models() -> None:
    """Offline, LibreTranslate would ask for the index until its stack ran out, then start empty."""
    if package.get_installed_packages():
        return
    index = settings.remote_package_index
    try:
        urllib.request.urlopen(index, timeout=INDEX_TIMEOUT_SECONDS).close()
    except (OSError, HTTPException) as error:
        sys.exit(
            f"error: Argos's models cannot be fetched from {index}: {error}. "
            f"Check the network, or pass {TEST_MODEL_FLAG}."
        )


if __name__ == "__main__":
    if TEST_MODEL_FLAG in sys.argv:
        sys.argv.remove(TEST_MODEL_FLAG)
        translate.MiniSBDSentencizer = PunctuationSentences
        package.SentencePieceTokenizer = TaskTokenizer
    else:
        need_argos_models()
    if PHRASE_BOOK_FLAG in sys.argv:
        at = sys.argv.index(PHRASE_BOOK_FLAG)
        phrase_book.install(Path(sys.argv[at + 1]))
        del sys.argv[at : at + 2]
    # Argos would log every text that it translates.
    logging.getLogger("argostranslate.utils").setLevel(logging.WARNING)

    from libretranslate.main import main

    main()
