"""`attention`."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from dialectmt.api.keys import Place, from_keys
from dialectmt.errors import check_choice
from dialectmt.pipeline.run_folder import model_folder

if TYPE_CHECKING:
    from dialectmt.pipeline.attention import Attention


@dataclass(kw_only=True)
class AttentionKeys:
    run: str
    text: str
    source: str = "auto"
    target: str = "standard"
    output: str = "attention.png"
    script: str = "kana"
    device: str = "auto"


def attention(run: Place, text: str, output: Place | None = None, **keys: Any) -> "Attention":
    """One line's translation and attention weights, which are drawn if there is an `output`."""
    options = from_keys(AttentionKeys, run=run, text=text, **keys)
    check_choice("script", options.script, ("kana", "romaji"))
    model_folder(run)  # a wrong folder is refused before torch loads
    from dialectmt.pipeline.attention import attention as attend
    from dialectmt.reports.attention_files import attention_file, write_attention

    file = None if output is None else attention_file(output)
    found = attend(run, text, options.source, options.target, options.device)
    if file:
        write_attention(found, file, options.script)
    return found
