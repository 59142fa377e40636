"""A file's words, without the markup that opens every file of its kind alike."""

import codecs
import email
import email.policy
import itertools
import json
import logging
import re
from pathlib import Path
from typing import Any

import docx
import lxml.etree
import lxml.html
import pypdf
from docx.oxml.ns import qn
from striprtf.striprtf import rtf_to_text

from jurybox.intake.text import check_unpacked_size

_MOST_BYTES = 1_000_000
# Other files that are not Unicode are taken for pictures and the like, and are no failure.
_TEXT_ENDINGS = (".txt", ".text", ".md", ".markdown", ".html", ".htm")
_PAGE = re.compile(r"\s*<(!doctype html|html)", re.IGNORECASE)
_WORDS = "//text()[not(ancestor::*[local-name() = 'script' or local-name() = 'style'])]"


def opening_text(file: Path) -> str:
    """Return at least the first words, or nothing for a kind of file that has none to read."""
    ending = file.suffix.lower()
    match ending:
        case ".pdf":
            # pypdf tries the empty password, with which many "protected" files open.
            logging.getLogger("pypdf").setLevel(logging.CRITICAL)
            with file.open("rb") as stream:
                return " ".join(page.extract_text() for page in pypdf.PdfReader(stream).pages[:2])
        case ".docx":
            check_unpacked_size(file)
            return _word_text(docx.Document(str(file)))
        case ".ipynb":
            cells = json.loads(file.read_bytes())["cells"]
            return " ".join("".join(cell["source"]) for cell in cells)
    with file.open("rb") as stream:
        start = stream.read(_MOST_BYTES)
    # Told by content, since programs also save RTF and web pages as .doc or .xls.
    if start.startswith(rb"{\rtf"):
        return _rich_text(start)
    if ending in (".eml", ".mht", ".mhtml"):
        return _mail_text(start.removeprefix(codecs.BOM_UTF8))
    is_utf16 = start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    decoder = codecs.getincrementaldecoder("utf-16" if is_utf16 else "utf-8-sig")
    text = decoder("replace").decode(start)
    if ending in (".html", ".htm", ".xhtml") and text.startswith("<?xml") and "\ufffd" not in text:
        return _page_text(text)
    if ending in (".xml", ".xhtml", ".svg") or text.startswith("<?xml"):
        parser = lxml.etree.XMLParser(recover=True, resolve_entities=False)
        return " ".join(lxml.etree.fromstring(start, parser).xpath(_WORDS))
    try:
        decoder().decode(start[:8192])
    except UnicodeError:
        if ending in _TEXT_ENDINGS:
            raise
        return ""
    if ending in (".html", ".htm") or _PAGE.match(text):
        return _page_text(text)
    return "" if "\0" in text[:4000] else text[:4000]


def _rich_text(markup: bytes) -> str:
    text: str = rtf_to_text(markup.decode("cp1252", "replace"), errors="replace")  # type: ignore[no-untyped-call]
    return text


def _word_text(document: Any) -> str:
    """Return the first page's headers, then the paragraphs in order, those inside tables among them."""
    headers = [
        header.part.element
        for section in document.sections[:1]
        for header in (section.first_page_header, section.header)
        if not header.is_linked_to_previous
    ]
    # Runs rather than `paragraph.text`, which skips those in form fields and tracked insertions.
    run, paragraph = qn("w:r"), qn("w:p")
    nodes = (
        each for part in (*headers, document.element.body) for each in part.iter(run, paragraph)
    )
    return "".join(node.text if node.tag == run else " " for node in itertools.islice(nodes, 5000))


def _page_text(markup: str) -> str:
    page = lxml.html.document_fromstring(markup.encode(), lxml.html.HTMLParser(encoding="utf-8"))
    return " ".join(page.xpath(_WORDS))


def _mail_text(content: bytes) -> str:
    message = email.message_from_bytes(content, policy=email.policy.default)
    plain, page = (message.get_body((kind,)) for kind in ("plain", "html"))
    text = plain.get_content().strip() if plain else ""
    if not text and page and page.get_content().strip():
        text = _page_text(page.get_content())
    return f"{message.get('subject', '')} {message.get('from', '')} {text}"
