"""Finds and checks the model in a run folder, without loading the network."""

import glob
import zlib
from pathlib import Path
from typing import Any

from dialectmt.errors import UserError, check_format
from dialectmt.files import local, read_json
from dialectmt.files.paths import similar_name

FORMAT = 1
MODEL, MANIFEST, JOB = "model", "manifest.json", "job.json"


def model_folder(run: str | Path) -> Path:
    """`run` is a run folder, or a model folder that was moved out of one."""
    folder = local(run)
    for place in (folder / MODEL, folder):
        if (place / MANIFEST).is_file():
            read_manifest(place)
            return place
    if (folder / MODEL).is_dir():
        raise damaged(folder / MODEL, f"{MANIFEST} is missing")
    if (folder / JOB).is_file():
        raise UserError(f"{run}: training has not finished. Go on with `dialectmt train run={run} resume=true`.")
    if within := find_runs(run):
        raise UserError(f"{run}: is not a run, but holds {len(within)}. Name one, as in run={within[0]}")
    if folder.is_file():
        raise UserError(f"{run}: is a file. Give the folder that `dialectmt train` wrote as its run=.")
    cause = "holds no model." if folder.exists() else f"no such folder.{similar_name(run)}"
    raise UserError(f"{run}: {cause} Give the folder that `dialectmt train` wrote as its run=.")


def find_runs(place: str | Path) -> list[Path]:
    """The finished runs that a folder holds or a glob matches. A run itself holds none."""
    folder = local(place)
    if _is_run(folder):
        return []
    within = folder.iterdir() if folder.is_dir() else map(Path, glob.glob(str(folder)))  # noqa: PTH207 (may be absolute)
    return sorted(filter(_is_run, within))


def _is_run(folder: Path) -> bool:
    return any((place / MANIFEST).is_file() for place in (folder / MODEL, folder))


def read_manifest(folder: Path) -> dict[str, Any]:
    try:
        manifest: dict[str, Any] = read_json(folder / MANIFEST)
    except UserError:
        raise damaged(folder, f"{MANIFEST} cannot be read") from None
    check_format(folder / MANIFEST, manifest, FORMAT)
    return manifest


def read_checked(folder: Path, name: str, manifest: dict[str, Any]) -> bytes:
    try:
        content = (folder / name).read_bytes()
    except FileNotFoundError:
        raise damaged(folder, f"{name} is missing") from None
    if zlib.crc32(content) != manifest["checksums"][name]:
        raise damaged(folder, f"{name} does not match its checksum")
    return content


def damaged(folder: Path, cause: str) -> UserError:
    return UserError(f"{folder}: the model is damaged, as {cause}. Copy it again, or train it anew.")
