"""Translate between Japanese dialects and standard Japanese, and measure how dialects relate."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from dialectmt.api.atlas import atlas as atlas
    from dialectmt.api.attention import attention as attention
    from dialectmt.api.cluster import cluster as cluster
    from dialectmt.api.embeddings import embeddings as embeddings
    from dialectmt.api.evaluate import compare as compare
    from dialectmt.api.evaluate import evaluate as evaluate
    from dialectmt.api.experiment import experiment as experiment
    from dialectmt.api.identify import identify as identify
    from dialectmt.api.prepare import prepare as prepare
    from dialectmt.api.segment import segment as segment
    from dialectmt.api.train import train as train
    from dialectmt.api.translate import translate as translate
    from dialectmt.errors import UserError as UserError
    from dialectmt.pipeline.learning.job import preset as preset
    from dialectmt.pipeline.translator import Translator as Translator

__version__ = "0.1.0"

# Imported on first use, so that commands which need no torch start at once.
_HOMES = {
    "Translator": "pipeline.translator",
    "UserError": "errors",
    "atlas": "api.atlas",
    "attention": "api.attention",
    "cluster": "api.cluster",
    "compare": "api.evaluate",
    "embeddings": "api.embeddings",
    "evaluate": "api.evaluate",
    "experiment": "api.experiment",
    "identify": "api.identify",
    "prepare": "api.prepare",
    "preset": "pipeline.learning.job",
    "segment": "api.segment",
    "train": "api.train",
    "translate": "api.translate",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'dialectmt' has no attribute {name!r}")
    return getattr(import_module(f"dialectmt.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*_HOMES, "__version__"]
