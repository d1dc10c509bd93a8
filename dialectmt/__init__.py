"""Translate between Japanese dialects and standard Japanese, and measure how dialects relate."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from dialectmt.errors import UserError
    from dialectmt.pipeline.evaluation import evaluate
    from dialectmt.pipeline.job import preset
    from dialectmt.pipeline.training import train
    from dialectmt.pipeline.translator import Translator

__version__ = "0.1.0"
__all__ = ["Translator", "UserError", "evaluate", "preset", "train"]

# Imported on first use, so that commands which need no torch start at once.
_HOMES = {
    "Translator": "pipeline.translator",
    "UserError": "errors",
    "evaluate": "pipeline.evaluation",
    "preset": "pipeline.job",
    "train": "pipeline.training",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'dialectmt' has no attribute {name!r}")
    return getattr(import_module(f"dialectmt.{_HOMES[name]}"), name)
