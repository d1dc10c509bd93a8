"""What a path names: a format, a stream or several files."""

import glob
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from difflib import get_close_matches
from itertools import islice
from pathlib import Path

from dialectmt.errors import UserError

TABLE_EXTENSIONS = (".tsv", ".csv", ".xlsx", ".jsonl")
_FILE_LIKE = (*TABLE_EXTENSIONS, ".html", ".json", ".pdf", ".png", ".svg", ".txt")
_DOCUMENTS = {
    **dict.fromkeys([".xls", ".xlsm", ".xlsb", ".ods", ".numbers"], ".xlsx or .csv"),
    **dict.fromkeys([".doc", ".docx", ".odt", ".rtf", ".jtd", ".pdf"], "plain text (.txt)"),
}
_MOST_NEIGHBOURS = 2000
_DESCRIPTOR = re.compile(r"-|/dev/std(in|out|err)|/dev/fd/\d+|/proc/\w+/fd/\d+")


def local(path: str | Path) -> Path:
    """The path with `~` expanded, which not every shell does after `key=`."""
    return Path(path).expanduser() if Path(path).parts[:1] == ("~",) else Path(path)


def is_gzip(path: str | Path) -> bool:
    return Path(path).suffix.lower() == ".gz"


def _unpacked_name(path: str | Path) -> Path:
    return Path(Path(path).stem if is_gzip(path) else Path(path).name)


def extension(path: str | Path) -> str:
    """The extension in lower case, looking through `.gz`."""
    return _unpacked_name(path).suffix.lower()


def stem(path: str | Path) -> str:
    """The file's name without its extension and `.gz`."""
    return _unpacked_name(path).stem


def is_table(path: str | Path) -> bool:
    return extension(path) in TABLE_EXTENSIONS


def is_stream(path: str | Path) -> bool:
    """Whether this is a pipe, a device or an open descriptor, which can be neither reread nor replaced."""
    file = local(path)
    return bool(_DESCRIPTOR.fullmatch(str(path))) or (file.exists() and not file.is_file() and not file.is_dir())


def display(path: str | Path) -> str:
    """The name of an input in messages."""
    return "stdin" if str(path) == "-" else str(path)


def similar_name(path: str | Path) -> str:
    """A sentence that proposes a neighbour of a path that does not exist, with a leading space, or nothing."""
    folder, name = Path(path).parent, Path(path).name
    with suppress(OSError):
        names = [
            entry.name for entry in islice(local(folder).iterdir(), _MOST_NEIGHBOURS) if not _is_hidden(entry.name)
        ]
        # Windows hides extensions, so people often give the wrong one or none.
        same_stem = sorted(other for other in names if stem(other) == stem(name))
        if close := same_stem or get_close_matches(name, names, n=1, cutoff=0.75):
            return f" Did you mean {folder / close[0]}?"
    return ""


def refuse_documents(path: str | Path) -> None:
    """These would otherwise pass for plain text, and be garbled when read or unreadable when written."""
    if usable := _DOCUMENTS.get(extension(path)):
        raise UserError(f"{path}: {extension(path)} files are neither read nor written. Use {usable} instead.")


def check_folder(output: str | Path, contents: str) -> None:
    if is_stream(output) or local(output).is_file() or (extension(output) in _FILE_LIKE and not local(output).is_dir()):
        raise UserError(f"output={output} is not a folder. Name a folder for {contents}.")


@contextmanager
def explained(path: str | Path, action: str, remedy: str) -> Iterator[None]:
    """Report the system's refusals as the user's to mend. A closed pipe is no mistake, and passes."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        hint = similar_name(path) if isinstance(error, FileNotFoundError) and action == "read" else ""
        raise UserError(f"{path}: cannot be {action}: {error.strerror or error}.{hint} {remedy}") from error


def _is_hidden(name: str) -> bool:
    """Hidden files, Office's lock files and macOS's archive litter are never data."""
    return name.startswith((".", "~$", "__MACOSX"))


def expand_inputs(pattern: str | Path, *, recursive: bool = False) -> list[Path]:
    """The files that a name, a folder or a glob stands for, sorted. An existing name is never taken for a glob."""
    path = local(pattern)
    with explained(pattern, "read", "Check the name and its permissions."):
        if str(pattern) == "-" or (path.exists() and not path.is_dir()):
            return [path]
        if path.is_dir():
            within = path.rglob("*") if recursive else path.iterdir()
            found = [file for file in within if not any(map(_is_hidden, file.relative_to(path).parts))]
        else:
            matches = map(Path, glob.glob(str(path), recursive=True))  # noqa: PTH207 (the pattern may be absolute)
            found = [file for file in matches if not _is_hidden(file.name)]
        files = sorted(file for file in found if file.is_file())
    if not files:
        cause = "the folder holds no files." if path.is_dir() else f"no such file.{similar_name(pattern)}"
        raise UserError(f"{pattern}: {cause} Name a file, a folder or a pattern such as 'texts/*.txt'.")
    return files
