"""Hard documents, made as their own libraries make them."""

import io
import zipfile
from pathlib import Path

import docx
import pptx
import xlsxwriter
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from PIL import Image
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE
from pptx.util import Inches

NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:v="urn:schemas-microsoft-com:vml"'
)
REVISION = 'w:author="Ann" w:date="2020-01-01T00:00:00Z"'
RAISED = '<w:rPr><w:vertAlign w:val="superscript"/></w:rPr>'
BOLD = "<w:rPr><w:b/></w:rPr>"


def run(text: str, properties: str = "") -> str:
    return f'<w:r>{properties}<w:t xml:space="preserve">{text}</w:t></w:r>'


def field(instruction: str, result: str) -> str:
    begin, separate, end = (
        f'<w:r><w:fldChar w:fldCharType="{mark}"/></w:r>' for mark in ("begin", "separate", "end")
    )
    return f"{begin}<w:r><w:instrText>{instruction}</w:instrText></w:r>{separate}{result}{end}"


PARAGRAPHS = [
    run("Dear {{first")
    + run("_name}}, your pay")
    + '<w:proofErr w:type="spellStart"/><w:bookmarkStart w:id="7" w:name="_GoBack"/>'
    + '<w:bookmarkEnd w:id="7"/>'
    + run("ment of 1,250.00 has arrived. Please write to help_desk@example.com with questions."),
    run("You must ")
    + run("not ", BOLD)
    + run("sign the contract before Friday.")
    + f'<w:r>{RAISED}<w:footnoteReference w:id="1"/></w:r>'
    + run(" Read ")
    + field(
        'HYPERLINK "https://example.com"', run("our terms", '<w:rPr><w:u w:val="single"/></w:rPr>')
    )
    + run(" first."),
    run("The house has a ")
    + f'<w:del w:id="8" {REVISION}><w:r><w:delText>small</w:delText></w:r></w:del>'
    + f'<w:ins w:id="9" {REVISION}>{run("large")}</w:ins>'
    + run(" garden of 400 m")
    + run("2", RAISED)
    + run("."),
    '<w:r><w:pict><v:shape type="#_x0000_t202" style="width:300pt;height:30pt"><v:textbox>'
    + f"<w:txbxContent><w:p>{run('Keep this letter in a safe place.')}</w:p></w:txbxContent>"
    + "</v:textbox></v:shape></w:pict></w:r>",
]


def picture() -> io.BytesIO:
    png = io.BytesIO()
    Image.new("RGB", (120, 40), "steelblue").save(png, "PNG")
    return png


def letter(path: Path) -> Path:
    document = docx.Document()
    section = document.sections[0]
    section.header.paragraphs[0].text = "Information for our customers"
    section.footer.paragraphs[0].text = "This is page "
    section.footer.paragraphs[0]._p.extend(
        parse_xml(f"<w:p {NAMESPACES}>{field('PAGE', run('1'))}</w:p>")
    )
    document.add_heading("Your new contract", 1)
    for xml in PARAGRAPHS:
        document.add_paragraph()._p.extend(parse_xml(f"<w:p {NAMESPACES}>{xml}</w:p>"))
    item = document.add_paragraph("Bring your ", style="List Bullet")
    item.add_run("passport").italic = True
    item.add_run(" to the meeting.")
    document.add_comment(item.runs[1], "Is a copy enough?", author="Ann")
    table = document.add_table(2, 2, style="Light Grid Accent 1")
    texts = ["The service", "The price", "Cleaning of the windows", "12.50"]
    for cell, text in zip(table._cells, texts, strict=True):
        cell.text = text
    document.add_picture(picture())._inline.docPr.set("descr", "A blue door")
    note = f"<w:r>{RAISED}<w:footnoteRef/></w:r>{run(' The office is closed on Monday.')}"
    notes = f'<w:footnote w:id="1"><w:p>{note}</w:p></w:footnote>'
    notes = f"<w:footnotes {NAMESPACES}>{notes}</w:footnotes>"
    name, package = PackURI("/word/footnotes.xml"), document.part.package
    part = Part(name, CONTENT_TYPE.WML_FOOTNOTES, notes.encode(), package)
    document.part.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)
    document.save(str(path))
    return path


def deck(path: Path) -> Path:
    presentation = pptx.Presentation()
    slide = presentation.slides.add_slide(presentation.slide_layouts[1])
    slide.shapes.title.text = "Our plans for next year"
    body = slide.placeholders[1].text_frame
    for text, is_bold in [
        ("We will ", None),
        ("not", True),
        (" close the old fac", None),
        ("tory.", None),
    ]:
        added = body.paragraphs[0].add_run()
        added.text, added.font.bold = text, is_bold
    body.add_paragraph().text = "Send your questions to help_desk@example.com today."
    slide.notes_slide.notes_text_frame.text = "Speak slowly here."

    slide = presentation.slides.add_slide(presentation.slide_layouts[5])
    slide.shapes.title.text = "The results are good"
    table = slide.shapes.add_table(2, 2, Inches(1), Inches(1.5), Inches(8), Inches(1)).table
    texts = ["The country", "The profit", "Germany", "1,250.00"]
    for cell, text in zip(table.iter_cells(), texts, strict=True):
        cell.text = text
    data = CategoryChartData()
    data.categories = ["Last year", "This year"]
    data.add_series("New customers", [3, 5])
    place = (Inches(1), Inches(3), Inches(8), Inches(4))
    slide.shapes.add_chart(XL_CHART_TYPE.COLUMN_CLUSTERED, *place, data)
    presentation.save(str(path))
    return path


def workbook(path: Path) -> Path:
    book = xlsxwriter.Workbook(str(path))
    sheet = book.add_worksheet("Orders")
    rows = [["A red door", "Paid", 120], ["A small window", "Open", 80.5], ["A key", "Paid", 4]]
    columns = [{"header": header} for header in ["Thing", "State", "Price"]]
    sheet.add_table("A1:C4", {"name": "Sales", "data": rows, "columns": columns})
    sheet.write_formula("E1", "=SUM(Sales[Price])", None, 204.5)
    sheet.write_formula("E2", '=COUNTIF(B2:B4,"Paid")', None, 2)
    sheet.write_formula("E3", "=Orders!C2*Rate", None, 240)
    book.define_name("Rate", "=2")
    sheet.write_rich_string("A6", "You must ", book.add_format({"bold": True}), "not", " sign it.")
    sheet.write_comment("A2", "Ask about the colour.")
    choices = {"validate": "list", "source": ["Paid", "Open"], "input_message": "Choose one."}
    sheet.data_validation("B2:B4", choices)
    sheet.set_header("&LOur orders&RPage &P")
    book.close()
    return path


def book(path: Path) -> Path:
    """An EPUB 2, with the entities and the empty tags that XHTML allows."""
    parts = {
        "mimetype": "application/epub+zip",
        "META-INF/container.xml": """<container version="1.0"
            xmlns="urn:oasis:names:tc:opendocument:xmlns:container"><rootfiles><rootfile
            full-path="a/book.opf" media-type="application/oebps-package+xml"/>
            </rootfiles></container>""",
        "a/book.opf": """<package xmlns="http://www.idpf.org/2007/opf" version="2.0"
            unique-identifier="id">
            <metadata xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>The garden</dc:title>
            <dc:identifier id="id">garden</dc:identifier><dc:language>en</dc:language></metadata>
            <manifest><item id="one" href="one.xhtml" media-type="application/xhtml+xml"/>
            <item id="toc" href="toc.ncx" media-type="application/x-dtbncx+xml"/></manifest>
            <spine toc="toc"><itemref idref="one"/></spine></package>""",
        "a/toc.ncx": """<ncx xmlns="http://www.daisy.org/z3986/2005/ncx/" version="2005-1">
            <head><meta name="dtb:uid" content="garden"/></head>
            <docTitle><text>The garden</text></docTitle>
            <navMap><navPoint id="a" playOrder="1">
            <navLabel><text>Trees &amp; flowers</text></navLabel>
            <content src="one.xhtml#trees"/></navPoint></navMap></ncx>""",
        "a/one.xhtml": """<?xml version="1.0" encoding="utf-8"?>
            <!DOCTYPE html PUBLIC "-//W3C//DTD XHTML 1.1//EN"
            "http://www.w3.org/TR/xhtml11/DTD/xhtml11.dtd">
            <html xmlns="http://www.w3.org/1999/xhtml"><head><title/></head><body>
            <h1><a id="trees"/>Trees &amp; flowers</h1>
            <p>The&nbsp;oak is <em>very</em> old &mdash; older than us.<br/>Nobody climbs it.</p>
            </body></html>""",
    }
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return path
