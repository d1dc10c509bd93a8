"""Everything that translation needs, and the folder in which it is kept."""

import json
import zlib
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from dialectmt import __version__
from dialectmt.clustering.identifier import Identifier
from dialectmt.corpus.prepare import TextSettings
from dialectmt.corpus.prepared_files import settings_from_json
from dialectmt.files import atomic_folder, write_json
from dialectmt.nmt.engine import Engine
from dialectmt.nmt.settings import ModelSettings
from dialectmt.nmt.storage import dump_weights, load_weights
from dialectmt.nmt.vocabulary import Vocabulary
from dialectmt.pipeline.alphabet import Alphabet
from dialectmt.pipeline.run_folder import FORMAT, MANIFEST, damaged, model_folder, read_checked, read_manifest
from dialectmt.text.boundaries import BoundaryModel
from dialectmt.text.speller import Speller

WEIGHTS = "weights.safetensors"
# JSON files that are parsed when first needed, since most translations need few of them.
PARTS = ("vocabulary", "lexicon", "spelling", "boundaries")
Built = TypeVar("Built")


def pack(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode(errors="surrogatepass")


@dataclass
class Model:
    engine: Engine
    direction: str
    text: TextSettings
    alphabets: dict[str, Alphabet]  # of each dialect and of the standard
    split: dict[str, Any]  # how the corpus was split, so that evaluation finds the same test rows
    identifier: Identifier
    parts: Mapping[str, bytes]
    _built: dict[tuple[str, str], Any] = field(default_factory=dict)

    def speller(self, name: str) -> Speller:
        """`name` is "standard", or "dialects" for all that are in ordinary spelling."""
        return self._build("spelling", name, Speller.from_json) or Speller.learn([])

    def boundaries(self, dialect: str) -> BoundaryModel | None:
        return self._build("boundaries", dialect, BoundaryModel.from_json)

    def part(self, name: str) -> Any:
        if (name, "") not in self._built:
            self._built[name, ""] = json.loads(self.parts[name])
        return self._built[name, ""]

    def _build(self, part: str, name: str, make: Callable[[Any], Built]) -> Built | None:
        if (part, name) not in self._built:
            self._built[part, name] = make(self.part(part)[name]) if name in self.part(part) else None
        built: Built | None = self._built[part, name]
        return built

    def save(self, folder: Path) -> None:
        parts = {**self.parts, "vocabulary": pack(asdict(self.engine.vocabulary))}
        files = {f"{name}.json": parts[name] for name in PARTS} | {WEIGHTS: dump_weights(self.engine)}
        manifest = {
            "format": FORMAT,
            "written_by": f"dialectmt {__version__}",
            "direction": self.direction,
            "model": asdict(self.engine.settings),
            "text": asdict(self.text),
            "alphabets": {label: asdict(alphabet) for label, alphabet in self.alphabets.items()},
            "split": self.split,
            "checksums": {name: zlib.crc32(content) for name, content in files.items()},
        }
        with atomic_folder(folder, keep_others=False) as draft:
            for name, content in files.items():
                (draft / name).write_bytes(content)
            self.identifier.save(draft)
            write_json(draft / MANIFEST, manifest)

    @classmethod
    def load(cls, run: str | Path, device: str = "auto") -> "Model":
        folder = model_folder(run)
        manifest = read_manifest(folder)
        try:
            parts = {name: read_checked(folder, f"{name}.json", manifest) for name in PARTS}
            engine = Engine(ModelSettings(**manifest["model"]), Vocabulary(**json.loads(parts["vocabulary"])), device)
            load_weights(engine, read_checked(folder, WEIGHTS, manifest))
            text = settings_from_json(manifest["text"])
            shared: dict[Alphabet, Alphabet] = {}  # equal alphabets share one cache
            alphabets = {label: Alphabet(**manifest["alphabets"][label]) for label in engine.vocabulary.labels}
            alphabets = {label: shared.setdefault(alphabet, alphabet) for label, alphabet in alphabets.items()}
            if not text.styles.keys() >= alphabets.keys():
                raise ValueError("a dialect has no style")
            return cls(
                engine, manifest["direction"], text, alphabets, manifest["split"], Identifier.load(folder), parts
            )
        except (KeyError, TypeError, ValueError, AttributeError) as error:
            raise damaged(folder, f"{MANIFEST} does not describe it ({type(error).__name__}: {error})") from None
