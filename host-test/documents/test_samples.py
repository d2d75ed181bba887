"""Our own hard documents, translated and then read by each format's own tools."""

import re
import zipfile
from xml.etree import ElementTree

import docx
import openpyxl
import pptx
import pytest

import samples
from programs import convert, epubcheck, translate
from upstream import OPENING, english_in

KEPT_IN_LETTER = {"first", "name", "help", "desk", "example", "com", "m"}


def words_in(path, part, pattern):
    """The text of the elements whose local names match, in a part of the archive."""
    root = ElementTree.fromstring(zipfile.ZipFile(path).read(part))
    found = [
        element for element in root.iter() if re.fullmatch(pattern, element.tag.split("}")[-1])
    ]
    assert found
    return " ".join("".join(element.itertext()) for element in found)


def test_a_word_file(tmp_path, url):
    source = samples.letter(tmp_path / "letter.docx")
    output = translate(source, url)
    document = docx.Document(output)
    assert document.paragraphs[1].text.startswith(
        f"{OPENING}üDear {{{{first_name}}}}, üyour üpayment üof 1,250.00 ühas üarrived."
    )
    assert [run.text for run in document.paragraphs[2].runs if run.bold] == ["ünot"]
    assert not english_in(document.inline_shapes[0]._inline.docPr.get("descr"))
    for part in ["document", "header1", "footer1", "footnotes", "comments"]:
        assert set(english_in(words_in(output, f"word/{part}.xml", "t"))) <= KEPT_IN_LETTER
    kept = "instrText|delText"
    assert words_in(output, "word/document.xml", kept) == words_in(
        source, "word/document.xml", kept
    )
    before, after = zipfile.ZipFile(source), zipfile.ZipFile(output)
    changed = {name for name in before.namelist() if before.read(name) != after.read(name)}
    with_text = ["comments", "document", "footer1", "footnotes", "header1", "styles"]
    assert changed == {f"word/{name}.xml" for name in with_text}
    assert "üMonday" in words_in(
        convert([output], "odt", tmp_path / "opened")[0], "content.xml", "note"
    )


def test_a_deck(tmp_path, url):
    output = translate(samples.deck(tmp_path / "deck.pptx"), url)
    first, second = pptx.Presentation(output).slides
    runs = first.placeholders[1].text_frame.paragraphs[0].runs
    assert [(run.text, run.font.bold) for run in runs] == [
        (f"{OPENING}üWe üwill ", None),
        ("ünot", True),
        (" üclose üthe üold üfactory.", None),
    ]
    assert first.notes_slide.notes_text_frame.text == f"{OPENING}üSpeak üslowly ühere."
    _, table, chart = second.shapes
    assert [cell.text for cell in table.table.rows[1].cells] == [f"{OPENING}üGermany", "1,250.00"]
    assert not english_in(" ".join(chart.chart.plots[0].categories))
    convert([output], "odp", tmp_path / "opened")


def test_a_workbook(tmp_path, url):
    output = translate(samples.workbook(tmp_path / "orders.xlsx"), url)
    sheet = openpyxl.load_workbook(output)["Orders"]
    headers = [cell.value for cell in sheet[1][:3]]
    assert headers == sheet.tables["Sales"].column_names
    assert headers == [f"{OPENING}üThing", f"{OPENING}üState", "Price"]
    assert [cell.value for cell in sheet[2][:3]] == [f"{OPENING}üA üred üdoor", "Paid", 120]
    formulas = [cell.coordinate for row in sheet for cell in row if cell.data_type == "f"]
    assert formulas == ["E1", "E2", "E3"]
    assert not english_in(sheet["A2"].comment.text + " " + sheet["A6"].value)
    # openpyxl saves no results of formulas, so these are the ones that LibreOffice calculates.
    sheet.parent.save(output)
    calculated = convert([output], "xlsx", tmp_path / "opened")[0]
    results = openpyxl.load_workbook(calculated, data_only=True)["Orders"]["E"][:3]
    assert [cell.value for cell in results] == [204.5, 2, 240]


@pytest.mark.parametrize(
    ("make", "office", "opendocument", "kept"),
    [
        (samples.letter, "docx", "odt", KEPT_IN_LETTER | {"small"}),
        (samples.deck, "pptx", "odp", {"help", "desk", "example", "com", "number"}),
        (samples.workbook, "xlsx", "ods", {"Paid", "Open"}),
    ],
)
def test_what_libreoffice_saves(tmp_path, url, make, office, opendocument, kept):
    saved = convert([make(tmp_path / f"first.{office}")], opendocument, tmp_path / "saved")[0]
    again = convert([saved], office, tmp_path / "saved")[0].rename(tmp_path / f"again.{office}")
    outputs = [translate(saved, url), translate(again, url)]
    for opened in convert(outputs, opendocument, tmp_path / "opened"):
        root = ElementTree.fromstring(zipfile.ZipFile(opened).read("content.xml"))
        paragraphs = [element for element in root.iter() if re.search("}[ph]$", element.tag)]
        text = " ".join(" ".join(paragraph.itertext()) for paragraph in paragraphs)
        assert "ünot" in text
        # The author and the date of a comment stand inside its paragraph.
        assert set(english_in(text)) <= kept | {"Ann", "T"}


def test_a_book(tmp_path, url):
    output = translate(samples.book(tmp_path / "garden.epub"), url)
    assert epubcheck(output) == []
    assert not english_in(words_in(output, "a/toc.ncx", "text"))
    assert words_in(output, "a/book.opf", "title|language") == f"{OPENING}üThe ügarden de"
    assert "üNobody üclimbs" in zipfile.ZipFile(output).read("a/one.xhtml").decode()


def test_a_book_that_libreoffice_exports(tmp_path, url):
    """It is an EPUB 3, and has faults of its own. The translation must add none."""
    source = convert([samples.letter(tmp_path / "letter.docx")], "epub", tmp_path / "saved")[0]
    output = translate(source, url)
    assert epubcheck(output) == epubcheck(source)
    assert "ücontract" in words_in(output, "OEBPS/sections/section0001.xhtml", "p")
