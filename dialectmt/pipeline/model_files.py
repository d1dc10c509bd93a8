"""A model as a folder of JSON and safetensors."""

import json
import zlib
from dataclasses import asdict
from pathlib import Path
from typing import Any

from dialectmt import __version__
from dialectmt.clustering.identifier import Identifier
from dialectmt.corpus.prepared_files import settings_from_json
from dialectmt.files import atomic_folder, write_json
from dialectmt.nmt.engine import Engine
from dialectmt.nmt.lexicon import Lexicon
from dialectmt.nmt.settings import ModelSettings
from dialectmt.nmt.storage import dump_weights, load_weights
from dialectmt.nmt.vocabulary import Vocabulary
from dialectmt.pipeline.alphabet import Alphabet
from dialectmt.pipeline.job import DIRECTIONS
from dialectmt.pipeline.model import Model
from dialectmt.pipeline.run_folder import FORMAT, MANIFEST, damaged, model_folder, read_checked, read_manifest

WEIGHTS, VOCABULARY = "weights.safetensors", "vocabulary.json"
PARTS = ("lexicon", "usage", "spelling", "boundaries")  # each is a JSON file
OPTIONAL_PARTS = ("phrases",)


def save_model(model: Model, folder: Path) -> None:
    files = {VOCABULARY: _pack(asdict(model.engine.vocabulary)), WEIGHTS: dump_weights(model.engine)}
    files |= {f"{name}.json": _pack(model.part(name)) for name in model.parts}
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


def _load(folder: Path, manifest: dict[str, Any], device: str) -> Model:
    names = [*PARTS, *(name for name in OPTIONAL_PARTS if f"{name}.json" in manifest["checksums"])]
    parts: dict[str, Any] = {name: read_checked(folder, f"{name}.json", manifest) for name in names}
    parts["lexicon"] = json.loads(parts["lexicon"])
    vocabulary = Vocabulary(**json.loads(read_checked(folder, VOCABULARY, manifest)))
    settings = ModelSettings(**manifest["model"])
    engine = Engine(settings, vocabulary, Lexicon(parts["lexicon"], vocabulary.labels, settings.has_labels), device)
    load_weights(engine, read_checked(folder, WEIGHTS, manifest))

    text, direction = settings_from_json(manifest["text"]), manifest["direction"]
    if not text.styles.keys() >= set(vocabulary.labels) or direction not in DIRECTIONS:
        raise ValueError("its dialects or its direction are wrong")
    shared: dict[Alphabet, Alphabet] = {}  # equal alphabets share one cache
    alphabets = {label: Alphabet(**manifest["alphabets"][label]) for label in vocabulary.labels}
    alphabets = {label: shared.setdefault(alphabet, alphabet) for label, alphabet in alphabets.items()}
    rescoring = {side: dict(tuned) for side, tuned in manifest["rescoring"].items()}
    return Model(engine, direction, text, alphabets, manifest["split"], Identifier.load(folder), parts, rescoring)


def _pack(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode(errors="surrogatepass")
