"""Each limit is met under a memory cap far below what the input would take."""

import gzip
import subprocess
import sys
import zipfile

import pytest

from dialectmt.files import limits

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on memory")

CAPPED = """
import resource, sys
import dialectmt.files.workbooks.reading
from dialectmt.corpus.reading import read_corpus
from dialectmt.errors import UserError
from dialectmt.files import open_table
cap = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize() + 60_000_000
resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
try:
    print(sum(1 for _ in open_table(sys.argv[1]).rows) if sys.argv[2:] else read_corpus(sys.argv[1]))
except UserError as error:
    print(error)
"""


def capped(*arguments):
    return subprocess.run([sys.executable, "-c", CAPPED, *arguments], capture_output=True, text=True, check=True).stdout


def test_an_endless_line(tmp_path):
    (path := tmp_path / "a.tsv.gz").write_bytes(gzip.compress(b"a" * 1_000_000) * 100)
    assert "line 1: more than the limit of 1,000,000 characters" in capped(path)


def test_a_gzip_that_unpacks_too_far(tmp_path):
    rows = gzip.compress(b"a\tb\n" * 250_000)
    (path := tmp_path / "a.tsv.gz").write_bytes(gzip.compress(b"text\tstandard\n") + rows * 5_000)
    assert f"{limits.GZIP_BYTES:,} bytes once unpacked" in capped(path)


@pytest.mark.parametrize(
    ("start", "block", "count", "cause"),
    [
        (b"", b" " * 1_000_000, 201, "bytes once unpacked"),
        (b"", b"<a>" * 300_000, 10, "levels of XML nesting"),
        (b"<a b='", b"x" * 1_000_000, 10, "characters in one tag"),
    ],
    ids=["size", "depth", "tag"],
)
def test_a_workbook_past_a_limit(tmp_path, start, block, count, cause):
    with (
        zipfile.ZipFile(tmp_path / "a.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("xl/sharedStrings.xml", "w") as part,
    ):
        part.writelines([start, *[block] * count])
    assert cause in capped(tmp_path / "a.xlsx")


@pytest.mark.parametrize(
    ("xml", "cause"),
    [("<a>" * 3_000_000, "levels of XML nesting"), ('<!DOCTYPE a [<!ENTITY x "y">]><a>&x;</a>', "entities")],
    ids=["depth", "entities"],
)
def test_an_elan_file_past_a_limit(tmp_path, xml, cause):
    (tmp_path / "a.eaf").write_text(xml)
    assert cause in capped(tmp_path / "a.eaf")


def test_a_table_larger_than_the_memory_streams(tmp_path):
    rows = gzip.compress((b"a\t" + b"b" * 997 + b"\n") * 1_000)
    (path := tmp_path / "a.tsv.gz").write_bytes(gzip.compress(b'text\tstandard\n"a\tb\n') + rows * 100)
    assert capped(path, "count") == "100001\n"
