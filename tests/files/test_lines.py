import gzip
import io
import os
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dialectmt.errors import UserError
from dialectmt.files import expand_inputs, read_json, read_lines, write_json, write_lines

LINES = ["明日は学校に行かへん。", "", "ハヨー　ミズン　髙橋"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("name", ["方言 データ,1.txt", "a.txt.gz"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding, end, name):
    data = end.join(LINES).encode(encoding)
    (tmp_path / name).write_bytes(gzip.compress(data) if name.endswith(".gz") else data)
    assert list(read_lines(tmp_path / name)) == LINES


@pytest.mark.parametrize("encoding", ["utf-8", "cp932"])
def test_japanese_may_begin_after_much_ascii(tmp_path, encoding):
    lines = ["plain"] * 50_000 + LINES
    (tmp_path / "a.txt").write_text("\n".join(lines), encoding)
    assert list(read_lines(tmp_path / "a.txt")) == lines


@given(st.lists(st.text(st.characters(codec="utf-8", exclude_characters="\r\n\ufeff"))))
def test_lines_end_only_at_line_ends(tmp_path_factory, lines):
    path = tmp_path_factory.getbasetemp() / "lines.txt"
    write_lines(path, lines)
    assert list(read_lines(path, "utf-8")) == lines


@pytest.mark.parametrize("line", ["ä", "あ", "あ\0い", "😀", "ア" * 30_000])
def test_a_single_line_of_utf8_is_recognised(tmp_path, line):
    write_lines(tmp_path / "a.txt", [line])
    assert list(read_lines(tmp_path / "a.txt")) == [line]


def test_stdin_yields_each_line_as_it_arrives(monkeypatch):
    reader, writer = os.pipe()
    with os.fdopen(reader, "rb") as source, os.fdopen(writer, "wb", buffering=0) as sink:
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(source))
        lines = read_lines("-")
        for line in ["", "ok", *LINES]:
            sink.write(f"{line}\n".encode())
            assert next(lines) == line


def test_another_encoding_is_named_by_a_key(tmp_path):
    path = tmp_path / "a.txt"
    path.write_text("ok\nminä olen\n", "cp1252")
    with pytest.raises(UserError, match=r"a\.txt, line 2.*encoding="):
        list(read_lines(path))
    assert list(read_lines(path, "cp1252")) == ["ok", "minä olen"]
    with pytest.raises(UserError, match="encoding=rot13 is unknown"):
        list(read_lines(path, "rot13"))


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.txt", bytes(range(256)), "binary"),
        ("a.gz", b"plain", "gzip"),
        ("a.gz", gzip.compress(b"line\n" * 99)[:-9], "gzip"),
    ],
)
def test_a_binary_or_damaged_file_is_refused_before_its_first_line(tmp_path, name, data, cause):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(UserError, match=cause):
        next(read_lines(tmp_path / name))


def test_json_comes_back_and_damage_names_its_line(tmp_path):
    write_json(tmp_path / "a.json", {"大阪": [1, None]})
    assert read_json(tmp_path / "a.json") == {"大阪": [1, None]}
    for damaged, cause in [('{\n"a": ', "line 2"), ("[" * 100_000, "nested")]:
        (tmp_path / "a.json").write_text(damaged)
        with pytest.raises(UserError, match=cause):
            read_json(tmp_path / "a.json")


def test_inputs_are_a_file_a_folder_or_a_glob(tmp_path):
    for name in ["a[1].txt", "a1.txt", "b.tsv", ".DS_Store", "~$b.xlsx"]:
        (tmp_path / name).touch()
    assert [file.name for file in expand_inputs(tmp_path)] == ["a1.txt", "a[1].txt", "b.tsv"]
    assert [file.name for file in expand_inputs(tmp_path / "*.txt")] == ["a1.txt", "a[1].txt"]
    assert [file.name for file in expand_inputs(tmp_path / "a[1].txt")] == ["a[1].txt"]
    with pytest.raises(UserError, match="no such file"):
        expand_inputs(tmp_path / "*.csv")
