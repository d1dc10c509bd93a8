"""Named vectors in the formats that other tools read."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from dialectmt.errors import UserError
from dialectmt.files import atomic_file, atomic_folder, extension, is_table, write_lines, write_table
from dialectmt.files.paths import is_gzip, is_stream, local
from dialectmt.ragged import Floats

_PROJECTOR_CONFIG = """embeddings {
  tensor_name: "dialects"
  tensor_path: "vectors.tsv"
  metadata_path: "metadata.tsv"
}"""


def vector_format(path: str | Path) -> str:
    """table, npz, vec, or projector for a folder."""
    if local(path).is_dir() or str(path).endswith("/") or not (extension(path) or is_stream(path)):
        return "projector"
    if is_table(path) or is_stream(path):
        return "table"
    if extension(path) == ".vec" or (extension(path) == ".npz" and not is_gzip(path)):
        return extension(path)[1:]
    raise UserError(
        f"output={path}: vectors are not written in that format. "
        "Use .tsv, .csv, .xlsx, .jsonl, .npz or .vec, or name a folder for TensorBoard's projector."
    )


def write_vectors(path: str | Path, names: Sequence[str], vectors: Floats, regions: Sequence[str]) -> None:
    single = vectors.astype(np.float32)
    # A float32's own text is the shortest that reads back the same.
    rows = [[float(str(value)) for value in vector] for vector in single]
    kind = vector_format(path)
    if kind == "table":
        columns = ["dialect", *(f"d{number}" for number in range(1, single.shape[1] + 1))]
        named = (dict(zip(columns, [name, *row], strict=True)) for name, row in zip(names, rows, strict=True))
        write_table(path, columns, named)
    elif kind == "npz":
        with atomic_file(path) as temporary, temporary.open("wb") as file:
            np.savez(file, names=np.array(names), vectors=single)
    elif kind == "vec":
        lines = (" ".join(map(str, [word, *row])) for word, row in zip(_words(names), rows, strict=True))
        write_lines(path, [f"{len(names)} {single.shape[1]}", *lines])
    else:
        with atomic_folder(path) as folder:
            write_lines(folder / "vectors.tsv", ("\t".join(map(str, row)) for row in rows))
            labels = ({"dialect": name, "region": region or "-"} for name, region in zip(names, regions, strict=True))
            write_table(folder / "metadata.tsv", ["dialect", "region"], labels)
            write_lines(folder / "projector_config.pbtxt", [_PROJECTOR_CONFIG])


def _words(names: Sequence[str]) -> list[str]:
    """word2vec ends a name at the first space."""
    words = ["_".join(name.split()) for name in names]
    if clashes := [word for word in words if words.count(word) > 1]:
        raise UserError(f"Two dialects would both be called {clashes[0]} in a .vec file. Export to .tsv or .npz.")
    return words
