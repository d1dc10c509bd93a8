"""Bytes to lines of text, streamed."""

import codecs
import gzip
import io
import json
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import nullcontext
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, cast

from dialectmt.errors import UserError
from dialectmt.files import limits
from dialectmt.files.paths import display, explained, is_gzip, is_stream, local, refuse_documents

_BLOCK = 1 << 16
_BEYOND_ASCII_TEXT = re.compile(rb"[^\t-\r -~]")
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp932"]


def read_blocks(path: str | Path) -> Iterator[bytes]:
    """A file's unpacked bytes, each block as soon as it arrives."""
    if is_gzip(path) and not is_stream(path):
        # A gzip file's own record of its size can be wrong, so a first pass measures it before anything is kept.
        for _ in _blocks(path):
            pass
    return _blocks(path)


def _blocks(path: str | Path) -> Iterator[bytes]:
    packed, size = is_gzip(path), 0
    with (
        explained(path, "read", "Check the name and its permissions."),
        nullcontext(sys.stdin.buffer) if str(path) == "-" else local(path).open("rb") as file,
    ):
        source = cast(io.BufferedIOBase, gzip.GzipFile(fileobj=file) if packed else file)
        try:
            for block in iter(partial(source.read if packed else source.read1, _BLOCK), b""):
                size += len(block)
                if packed and size > limits.GZIP_BYTES:
                    raise limits.too_large(path, "bytes once unpacked", limits.GZIP_BYTES)
                yield block
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise UserError(f"{path}: not a complete gzip file ({error}). Copy or pack it again.") from error


def read_text(path: str | Path, encoding: str | None = None) -> Iterator[str]:
    """A file's text in blocks, with LF for each line end."""
    refuse_documents(path)
    name, decoder = display(path), _decoder(encoding or "ascii")
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    lines_done, is_settled = 0, bool(encoding)
    for block in chain(read_blocks(path), [b""]):
        # ASCII reads the same in UTF-8 and CP932, so the first block with anything else decides.
        if not is_settled and _BEYOND_ASCII_TEXT.search(block):
            encoding, is_settled = _detect(block, name), not block.isascii()
            decoder = _decoder(encoding)
        try:
            text = newlines.decode(decoder.decode(block, final=not block), final=not block)
        except UnicodeError as error:
            before = error.object[: error.start] if isinstance(error, UnicodeDecodeError) else b""
            line = lines_done + len((before + b".").splitlines())
            raise UserError(
                f"{name}, line {line}: cannot be read as {encoding}: a binary or damaged file, or another encoding. "
                "Save it as UTF-8, or name its encoding, as in encoding=euc-jp."
            ) from error
        yield text if lines_done else text.removeprefix("\ufeff")
        lines_done += text.count("\n")


def read_lines(path: str | Path, encoding: str | None = None) -> Iterator[str]:
    """The lines of a file without their ends, which are LF, CRLF and CR only."""
    done, rest = 0, ""
    for text in read_text(path, encoding):
        lines = (rest + text).split("\n")
        if len(lines[0]) > limits.LINE_CHARACTERS:  # the other lines are shorter than a block
            raise limits.too_large(f"{display(path)}, line {done + 1}", "characters in a line", limits.LINE_CHARACTERS)
        rest = lines.pop()
        done += len(lines)
        yield from lines
    if rest:
        yield rest


def _decoder(encoding: str) -> codecs.IncrementalDecoder:
    try:
        "".encode(encoding)  # refuses codecs that are not for text, too
    except LookupError:
        raise UserError(f"encoding={encoding} is unknown. Use a name such as utf-8, cp932 or euc-jp.") from None
    return codecs.getincrementaldecoder(encoding)()


def _detect(data: bytes, name: str) -> str:
    import chardet

    encoding = chardet.detect(data, include_encodings=_ENCODINGS, no_match_encoding="cp932")["encoding"]
    if encoding is None:
        raise UserError(
            f"{name}: a binary file, not text. Save it as UTF-8 text or, if it is text, name its encoding=."
        )
    return encoding


def parse_json(text: str | bytes, name: str, line: int = 1) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        place = f"{name}, line {line + error.lineno - 1}"
        raise UserError(f"{place}: damaged JSON ({error.msg}). Mend the file or write it again.") from error
    except (ValueError, RecursionError) as error:
        raise UserError(f"{name}, line {line}: damaged or too deeply nested JSON. Write the file again.") from error


def read_json(path: str | Path) -> Any:
    return parse_json(b"".join(read_blocks(path)), display(path))
