"""Other people's documents, from the folder that SITES_DIR names."""

import os
import shutil
from pathlib import Path

import docx
import nbformat
import pptx
import pysubs2
import pytest

from programs import convert, translate
from upstream import MARK

pytestmark = pytest.mark.skipif(
    not os.environ.get("SITES_DIR"), reason="THESE CHECKS DID NOT RUN: SITES_DIR is not set"
)


def translated_pairs(ending, folder, url):
    found = sorted(Path(os.environ["SITES_DIR"]).glob(f"*/*.{ending}"))
    assert found
    copies = [
        Path(shutil.copyfile(path, folder / f"{path.parent.name}-{path.name}")) for path in found
    ]
    return [(copy, translate(copy, url)) for copy in copies]


def assert_translated(before, after):
    for source, translation in zip(before, after, strict=True):
        has_words = any(word.isalpha() and len(word) > 1 for word in source.split())
        assert MARK in translation.lower() or not has_words, source


def test_word_files(tmp_path, url):
    pairs = translated_pairs("docx", tmp_path, url)
    for pair in pairs:
        assert_translated(*([p.text for p in docx.Document(path).paragraphs] for path in pair))
    convert([output for _, output in pairs], "odt", tmp_path / "opened")


def test_decks(tmp_path, url):
    def texts(path):
        shapes = (shape for slide in pptx.Presentation(path).slides for shape in slide.shapes)
        return [shape.text for shape in shapes if shape.has_text_frame]

    pairs = translated_pairs("pptx", tmp_path, url)
    for source, output in pairs:
        assert_translated(texts(source), texts(output))
    convert([output for _, output in pairs], "odp", tmp_path / "opened")


def test_notebooks(tmp_path, url):
    for pair in translated_pairs("ipynb", tmp_path, url):
        before, after = (nbformat.read(path, as_version=4) for path in pair)
        nbformat.validate(after)
        assert before != after
        for notebook in (before, after):
            for cell in notebook.cells:
                if cell.cell_type == "markdown":
                    cell.source = ""
        assert before == after


@pytest.mark.parametrize("ending", ["srt", "ass"])
def test_subtitles(tmp_path, url, ending):
    for pair in translated_pairs(ending, tmp_path, url):
        before, after = (pysubs2.load(path, encoding="utf-8-sig") for path in pair)
        for source, cue in zip(before, after, strict=True):
            assert (cue.start, cue.end, cue.style) == (source.start, source.end, source.style)
            assert bool(cue.plaintext.strip()) == bool(source.plaintext.strip())
            assert cue.text != source.text or len(source.plaintext.split()) < 3
