"""XML within the limits."""

from collections.abc import Iterable
from pathlib import Path
from typing import Protocol
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from dialectmt.errors import UserError
from dialectmt.files import limits
from dialectmt.files.lines import read_text


class Listener(Protocol):
    def start(self, tag: str, attributes: dict[str, str], /) -> object: ...
    def data(self, text: str, /) -> object: ...
    def end(self, tag: str, /) -> object: ...


def scan_xml(blocks: Iterable[bytes] | Iterable[str], place: str, listener: Listener) -> None:
    """Pass XML to a listener, unless it is damaged, too large or too deep, or declares entities."""
    parser = expat.ParserCreate()
    depth = size = text_size = 0

    def here() -> str:
        return f"{place}, line {parser.CurrentLineNumber}"

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth, text_size
        depth, text_size = depth + 1, 0
        if depth > limits.XML_DEPTH:
            raise limits.too_large(here(), "levels of XML nesting", limits.XML_DEPTH)
        listener.start(tag, attributes)

    def end(tag: str) -> None:
        nonlocal depth
        depth -= 1
        listener.end(tag)

    def text(data: str) -> None:
        nonlocal text_size
        text_size += len(data)
        if text_size > limits.LINE_CHARACTERS:
            raise limits.too_large(here(), "characters in one text", limits.LINE_CHARACTERS)
        listener.data(data)

    def entity(*declaration: object) -> None:
        raise UserError(f"{here()}: declares XML entities, which are not read. Save the file again from its program.")

    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.EntityDeclHandler = text, entity
    try:
        for block in blocks:
            size += len(block)
            if size > limits.XML_BYTES:
                raise limits.too_large(place, "bytes of XML", limits.XML_BYTES)
            parser.Parse(block, False)
            if size - parser.CurrentByteIndex > 4 * limits.LINE_CHARACTERS:  # no handler sees a tag until it ends
                raise limits.too_large(here(), "characters in one tag", limits.LINE_CHARACTERS)
        parser.Parse(b"", True)
    except expat.ExpatError as error:
        cause = expat.ErrorString(error.code)
        raise UserError(f"{here()}: damaged XML ({cause}). Save the file again from its program.") from error


def read_xml(path: str | Path, encoding: str | None = None) -> Element:
    builder = TreeBuilder()
    scan_xml(read_text(path, encoding), str(path), builder)
    return builder.close()
