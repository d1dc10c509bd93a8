"""Replacing files and folders so that a crash leaves the old or the new, never half of either."""

import ctypes
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import BinaryIO

from dialectmt.errors import UserError
from dialectmt.files.paths import explained, is_stream, local


def writing(path: str | Path) -> AbstractContextManager[None]:
    return explained(path, "written", "Close it if Excel has it open; check the permissions and the free space.")


@contextmanager
def open_stream(path: str | Path) -> Iterator[BinaryIO]:
    if str(path) in ("-", "/dev/stdout"):
        sys.stdout.flush()
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    else:
        with local(path).open("ab") as stream:
            yield stream


@contextmanager
def _workshop(target: Path) -> Iterator[Path]:
    """A hidden folder on the target's file system. Within it a file has its final name and normal permissions."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".unfinished-", dir=target.parent, ignore_cleanup_errors=True) as folder:
        yield Path(folder)


def _settle(file: Path, mode: int) -> None:
    with file.open("rb+") as written:
        os.fsync(written.fileno())
    file.chmod(mode)


def _usual_mode(workshop: Path) -> int:
    """The permissions of a new file here. Some libraries write theirs for the owner alone."""
    probe = workshop / ".mode"
    probe.touch()
    return probe.stat().st_mode


@contextmanager
def atomic_file(path: str | Path) -> Iterator[Path]:
    """A temporary path that replaces `path` on success. A pipe or device is sent the finished file instead."""
    with writing(path):
        if is_stream(path):
            with tempfile.TemporaryDirectory() as folder:
                yield (draft := Path(folder) / Path(path).name)
                with draft.open("rb") as finished, open_stream(path) as stream:
                    shutil.copyfileobj(finished, stream)
            return
        target = local(path).resolve()  # a link keeps pointing at the file
        if target.is_dir():
            raise UserError(f"{path}: is a folder. Name a file to write.")
        with _workshop(target) as workshop:
            mode = target.stat().st_mode if target.exists() else _usual_mode(workshop)
            yield (draft := workshop / Path(path).name)
            _settle(draft, mode)
            draft.replace(target)


@contextmanager
def atomic_folder(path: str | Path, *, keep_others: bool = True) -> Iterator[Path]:
    """A temporary folder that replaces `path` on success.

    Whatever else the old folder holds may be the user's, so it stays, and the new files then move in one by one.
    A folder that is wholly the program's passes `keep_others=False`.
    """
    with writing(path):
        target = local(path).resolve()
        if target.exists() and not target.is_dir():
            raise UserError(f"{path}: is a file. Name a folder to write.")
        is_cwd = target == Path.cwd()
        with _workshop(target / "new" if is_cwd else target) as workshop:
            (draft := workshop / "new").mkdir()
            yield draft
            mode = _usual_mode(workshop)
            names = {entry.relative_to(draft) for entry in draft.rglob("*")}
            files = sorted(name for name in names if (draft / name).is_file())
            for name in files:
                _settle(draft / name, mode)
            if not target.exists():
                draft.rename(target)
            elif is_cwd or (keep_others and any(old.relative_to(target) not in names for old in target.rglob("*"))):
                for name in files:
                    (target / name).parent.mkdir(parents=True, exist_ok=True)
                    (draft / name).replace(target / name)
            else:
                shutil.copymode(target, draft)
                _swap(draft, target)


def _swap(new: Path, old: Path) -> None:
    """Put one folder in another's place: in one step on Linux and macOS, which Python has no call for."""
    library = None if os.name == "nt" else ctypes.CDLL(None)
    here, exchange = -100, 2  # AT_FDCWD; RENAME_EXCHANGE and RENAME_SWAP
    if (
        library
        and hasattr(library, "renameat2")
        and library.renameat2(here, bytes(new), here, bytes(old), exchange) == 0
    ):
        return
    if library and hasattr(library, "renamex_np") and library.renamex_np(bytes(new), bytes(old), exchange) == 0:
        return
    aside = old.rename(new.with_name("old"))
    try:
        new.rename(old)
    except BaseException:
        aside.rename(old)
        raise
