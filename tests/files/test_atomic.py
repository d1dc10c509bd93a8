import os
import subprocess
import sys

import pytest

from dialectmt.errors import UserError
from dialectmt.files import atomic_file, atomic_folder, read_lines, write_lines


def run(code, *arguments, **keys):
    prelude = "import os, resource, signal, sys\nfrom dialectmt.files import *\n"
    keys.setdefault("stdout", subprocess.PIPE)
    return subprocess.run([sys.executable, "-c", prelude + code, *arguments], stderr=subprocess.PIPE, text=True, **keys)


@pytest.fixture
def old(tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/a.txt").write_text("old\n")
    return tmp_path / "out/a.txt"


@pytest.mark.parametrize(
    "code",
    [
        "write_lines(sys.argv[1], ('new' if n < 99999 else os.kill(os.getpid(), 9) for n in range(100000)))",
        "with atomic_folder(os.path.dirname(sys.argv[1])) as new:\n"
        "    (new / 'a.txt').write_text('new'); os.kill(os.getpid(), 9)",
    ],
)
def test_a_killed_writer_leaves_the_old_output(old, code):
    assert run(code, old).returncode == -9
    assert old.read_text() == "old\n"


@pytest.mark.parametrize("name", ["a.txt", "a.tsv.gz", "a.xlsx"])
def test_a_full_disk_is_a_message_and_leaves_the_old_output(old, name):
    path = old.rename(old.with_name(name))
    result = run(
        "resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))\n"
        "sys.excepthook = lambda kind, error, _: print(kind.__name__, error)\n"
        "write_table(sys.argv[1], ['text'], ({'text': os.urandom(50).hex()} for _ in range(500)))",
        path,
    )
    assert result.stdout.startswith(f"UserError {path}: cannot be written")
    assert "Traceback" not in result.stderr
    assert list(path.parent.iterdir()) == [path]
    assert path.read_text() == "old\n"


def test_output_may_be_the_input(old):
    write_lines(old, map(str, range(50_000)))
    write_lines(old, (line + "!" for line in read_lines(old)))
    assert list(read_lines(old)) == [f"{number}!" for number in range(50_000)]


def test_permissions_are_the_usual_or_the_old_ones(old):
    with atomic_file(old.parent / "deep/new.bin") as draft:
        draft.touch(0o600)
    assert (old.parent / "deep/new.bin").stat().st_mode == old.stat().st_mode
    old.chmod(0o640)
    write_lines(old, ["new"])
    assert old.stat().st_mode & 0o777 == 0o640


def test_a_link_is_written_through(old):
    (link := old.with_name("link.txt")).symlink_to(old)
    write_lines(link, ["new"])
    assert link.is_symlink()
    assert old.read_text() == "new\n"


def test_a_pipe_is_written_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_lines(pipe, ["a"])
        with atomic_file(pipe) as draft:
            draft.write_text("b")
        assert reader.read() == b"a\nb"
    assert pipe.is_fifo()


def test_dev_stdout_adds_to_a_redirected_file(old):
    with old.open("a") as file:
        run("write_lines('/dev/stdout', ['new'])", stdout=file)
    assert old.read_text() == "old\nnew\n"


@pytest.mark.parametrize(("keep_others", "left"), [(True, ["a.txt", "mine.txt"]), (False, ["a.txt"])])
def test_a_folder_keeps_the_users_files_unless_it_is_the_programs(old, keep_others, left):
    old.with_name("mine.txt").touch()
    with atomic_folder(old.parent, keep_others=keep_others) as draft:
        (draft / "a.txt").write_text("new")
    assert old.read_text() == "new"
    assert sorted(file.name for file in old.parent.iterdir()) == left
    assert list(old.parent.parent.iterdir()) == [old.parent]


def test_a_file_and_a_folder_never_replace_each_other(old):
    with pytest.raises(UserError, match="is a folder"):
        write_lines(old.parent, [])
    with pytest.raises(UserError, match="is a file"), atomic_folder(old):
        pass
