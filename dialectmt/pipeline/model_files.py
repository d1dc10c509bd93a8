"""A model as a folder of JSON and safetensors."""

import json
import zlib
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

from safetensors.numpy import load, save

from dialectmt import __version__
from dialectmt.clustering.identifier import Identifier
from dialectmt.corpus.prepared_files import settings_from_json
from dialectmt.files import atomic_folder, write_json
from dialectmt.nmt.encoding.vocabulary import Vocabulary
from dialectmt.nmt.engine import engine_on
from dialectmt.nmt.lookup.lexicon import Lexicon
from dialectmt.nmt.lookup.shortcut import Shortcut
from dialectmt.nmt.settings import ModelSettings
from dialectmt.pipeline.lines.alphabet import Alphabet
from dialectmt.pipeline.model import Model
from dialectmt.pipeline.routes import DIRECTIONS
from dialectmt.pipeline.run_folder import FORMAT, MANIFEST, damaged, model_folder, read_checked, read_manifest
from dialectmt.ragged import Arrays

WEIGHTS, VOCABULARY = "weights.safetensors", "vocabulary.json"
JSON_PARTS = ("pairs", "spelling", "boundaries")
ARRAY_PARTS = ("usage", "phrases")  # a model may lack these
LEXICON, SHORTCUT = "lexicon.safetensors", "shortcut.safetensors"


def save_model(model: Model, weights: Arrays, folder: Path) -> None:
    engine = model.engine
    files = {
        VOCABULARY: _pack(asdict(engine.vocabulary)),
        WEIGHTS: save(weights),
        LEXICON: save(engine.lexicon.arrays),
    }
    if engine.shortcut:
        files[SHORTCUT] = save({"weights": engine.shortcut.weights})
    files |= {f"{name}.json": _pack(model.part(name)) for name in JSON_PARTS}
    files |= {f"{name}.safetensors": save(model.part(name)) for name in ARRAY_PARTS if name in model.parts}
    manifest = {
        "format": FORMAT,
        "written_by": f"dialectmt {__version__}",
        "direction": model.direction,
        "model": asdict(model.engine.settings),
        "text": asdict(model.text),
        "alphabets": {label: asdict(alphabet) for label, alphabet in model.alphabets.items()},
        "split": model.split,
        "rescoring": model.rescoring,
        "checksums": {name: zlib.crc32(content) for name, content in files.items()},
    }
    with atomic_folder(folder, keep_others=False) as draft:
        for name, content in files.items():
            (draft / name).write_bytes(content)
        model.identifier.save(draft)
        write_json(draft / MANIFEST, manifest)


def load_model(run: str | Path, device: str = "auto") -> Model:
    folder = model_folder(run)
    try:
        return _load(folder, read_manifest(folder), device)
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        raise damaged(folder, f"{MANIFEST} does not describe it ({type(error).__name__}: {error})") from None


def load_weights(run: str | Path) -> Arrays:
    folder = model_folder(run)
    return load(read_checked(folder, WEIGHTS, read_manifest(folder)))


def _load(folder: Path, manifest: dict[str, Any], device: str) -> Model:
    def read(name: str) -> bytes:
        return read_checked(folder, name, manifest)

    parts: dict[str, Any] = {name: partial(json.loads, read(f"{name}.json")) for name in JSON_PARTS}
    for name in ARRAY_PARTS:
        if f"{name}.safetensors" in manifest["checksums"]:
            parts[name] = partial(load, read(f"{name}.safetensors"))
    vocabulary, settings = Vocabulary(**json.loads(read(VOCABULARY))), ModelSettings(**manifest["model"])
    lexicon = Lexicon(load(read(LEXICON)), vocabulary.labels, settings.has_labels)
    shortcut = Shortcut(**load(read(SHORTCUT))) if settings.has_shortcut else None
    engine = engine_on(device, settings, vocabulary, lexicon, shortcut, load(read(WEIGHTS)))

    text, direction = settings_from_json(manifest["text"]), manifest["direction"]
    if not text.styles.keys() >= set(vocabulary.labels) or direction not in DIRECTIONS:
        raise ValueError("its dialects or its direction are wrong")
    shared: dict[Alphabet, Alphabet] = {}  # equal alphabets share one cache
    alphabets = {label: Alphabet(**manifest["alphabets"][label]) for label in vocabulary.labels}
    alphabets = {label: shared.setdefault(alphabet, alphabet) for label, alphabet in alphabets.items()}
    rescoring = {side: dict(tuned) for side, tuned in manifest["rescoring"].items()}
    return Model(
        engine,
        direction,
        text,
        alphabets,
        manifest["split"],
        Identifier.load(folder),
        parts,
        rescoring,
        folder.absolute(),
    )


def _pack(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode(errors="surrogatepass")
