"""A phrase book in the place of Argos's models, for scripts that the test model does not know.

The book is a JSON list of phrases, each an object from a language's code to its words. A `#`
stands for a marker. As with a real model, an answer has the target's own case and punctuation,
and all that happens to it afterwards is LibreTranslate's own code.
"""

from __future__ import annotations

import json
import re
from pathlib import Path

from argostranslate import translate

MARKER = re.compile(r"[Xx]\d+[Xx]|\d{4}")
SENTENCE = re.compile(r".+?(?:[.?!;؟।](?=\s)|[。？！]|$)\s*")
UNSPACED_CODES = {"ja", "zh"}

Phrase = dict[str, str]


def lookup_key(text: str) -> str:
    """The letters and markers of a text, whatever its case, spacing and punctuation."""
    return re.sub(r"[^\w#]", "", MARKER.sub("#", text).casefold())


class PhraseBook:
    def __init__(self, phrases: list[Phrase], source: str, to_lang: translate.Language) -> None:
        self.to_lang = to_lang
        self.answers = {lookup_key(phrase[source]): phrase[to_lang.code] for phrase in phrases}

    def answer(self, sentence: str) -> str:
        markers = iter(MARKER.findall(sentence))
        known = self.answers.get(lookup_key(sentence))
        return sentence.strip() if known is None else re.sub("#", lambda _: next(markers), known)

    def hypotheses(self, text: str, count: int) -> list[translate.Hypothesis]:
        gap = "" if self.to_lang.code in UNSPACED_CODES else " "
        answer = gap.join(self.answer(sentence) for sentence in SENTENCE.findall(text))
        return [translate.Hypothesis(answer, 0)] * count


def install(path: Path) -> None:
    phrases: list[Phrase] = json.loads(path.read_bytes())
    languages = [translate.Language(code, code) for code in phrases[0]]
    for source in languages:
        source.translations_from = [PhraseBook(phrases, source.code, to) for to in languages]
    translate.get_installed_languages = lambda: languages
