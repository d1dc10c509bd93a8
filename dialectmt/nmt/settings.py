"""Every choice about a model and its training. The presets in conf/model/ change some of these defaults."""

from dataclasses import dataclass, fields, replace
from typing import Any

from dialectmt.errors import UserError, check_choice

# The label tokens before and after the text (Table 1 of Abe et al.): 0 is the source label, 1 the target label.
LABEL_ORDERS: dict[str, tuple[tuple[int, ...], tuple[int, ...]]] = {
    "a": ((0,), ()),
    "b": ((1,), ()),
    "c": ((0, 1), ()),
    "d": ((0,), (1,)),
    "none": ((), ()),
}
CHOICES = {
    "network": ("context", "paper"),
    "label_order": (*LABEL_ORDERS, "auto"),
    "unit": ("chunk", "sentence"),
    "tokens": ("characters", "sentencepiece"),
    "optimizer": ("adamw", "sgd", "muon"),
    "schedule": ("linear", "halving"),
    "precision": ("auto", "float32", "bfloat16"),
}
# What a trained network's weights depend on.
ARCHITECTURE = (
    "network",
    "label_order",
    "unit",
    "tokens",
    "embedding_size",
    "hidden_size",
    "layers",
    "bidirectional",
    "lexicon",
    "members",
)
SHARES = ("standard_copies", "dropout", "masking", "hint_dropout", "label_smoothing", "sure")
MAY_BE_ZERO = ("weight_decay", *SHARES)


@dataclass
class ModelSettings:
    network: str = "context"
    label_order: str = "d"  # auto is the paper's choice: d into the standard, c into a dialect
    unit: str = "chunk"
    tokens: str = "characters"
    sentencepiece_size: int = 1000
    layers: int = 2
    bidirectional: bool = True  # of the paper's network; the context network always is
    lexicon: bool = True  # the context network is shown how similar chunks were translated
    shortcut: bool = True  # with the lexicon: common chunks are translated without the network
    hint_dropout: float = 0.15  # the share of chunks trained without hints, so that the network can do without
    members: int = 1  # more than one makes an ensemble

    # None suits the size of the corpus: see `suited_to`.
    hidden_size: int | None = None
    embedding_size: int | None = None
    epochs: int | None = None
    batch_size: int | None = None  # characters for the context network, chunks for the paper's
    dropout: float | None = None
    masking: float | None = None  # the share of input characters that are hidden in training
    sure: float | None = None  # how sure the shortcut must be to settle a chunk
    beam: int | None = None
    beam_margin: float | None = None  # hypotheses this many nats behind the best are dropped

    effort: float = 1.0  # multiplies the number of epochs that suits the corpus
    optimizer: str = "muon"
    learning_rate: float = 0.012
    schedule: str = "linear"
    weight_decay: float = 0.1
    gradient_norm: float = 1.0
    label_smoothing: float = 0.0
    oversample: bool = False
    standard_copies: float = 0.1  # the share of standard sentences that are also taught as their own translation
    precision: str = "auto"  # of training; translation is always float32

    rescore: bool = True
    phrases: bool | None = None  # a phrase-based second opinion in rescoring; None: if most words are rare

    @property
    def has_labels(self) -> bool:
        return self.label_order != "none"

    @property
    def has_hints(self) -> bool:
        return self.lexicon and self.network == "context"

    @property
    def has_shortcut(self) -> bool:
        return self.shortcut and self.has_hints

    @property
    def sizes(self) -> tuple[int, int]:
        assert self.embedding_size and self.hidden_size, "the settings must have been suited to the corpus"
        return self.embedding_size, self.hidden_size

    def suited_to(self, characters: int, into_dialects: bool = False) -> "ModelSettings":
        """A small corpus needs many passes, small batches, noise and a wide search. A large one fills more units."""
        smallness = 500_000 / characters
        epochs = max(3, min(14, 7.5 * smallness**0.65), min(30, smallness))
        dropout = round(min(0.25, max(0.03, 0.07 * (self.effort * smallness) ** 0.8)), 2)
        # The network carries the translation where few words are familiar, and into a dialect. With very many
        # familiar words it outdoes the shortcut.
        is_small, is_large = characters < 200_000, characters > 600_000 or into_dialects
        hidden = self.hidden_size or (128 if is_small else 192 if is_large else 96)
        suited = {
            "hidden_size": hidden,
            "embedding_size": hidden // 2,
            "epochs": max(1, round(self.effort * epochs)),
            "batch_size": min(4000, max(300, round(2000 / smallness**0.5))) if self.network == "context" else 64,
            "dropout": dropout,
            "masking": round(0.35 * dropout, 2),
            "sure": 0.9 if is_small else 0.8 if is_large else 0.55,
            "beam": 8 if is_small else 4,
            "beam_margin": 5.0 if is_small else 3.0 if is_large else 2.3,
        }
        changes: dict[str, Any] = {name: value for name, value in suited.items() if getattr(self, name) is None}
        return replace(self, **changes)

    def __post_init__(self) -> None:
        for name, choices in CHOICES.items():
            check_choice(f"model.{name}", getattr(self, name), choices)
        for field in fields(self):
            value = getattr(self, field.name)
            if isinstance(value, bool) or not isinstance(value, int | float):
                continue
            if field.name in SHARES and not 0 <= value < 1:
                raise UserError(f"model.{field.name}={value} must be at least 0 and below 1.")
            if not (value > 0 or (value == 0 and field.name in MAY_BE_ZERO)):
                raise UserError(f"model.{field.name}={value} must be positive.")
        if (self.hidden_size or 0) % 2:
            raise UserError(f"model.hidden_size={self.hidden_size} must be even: each direction takes half.")
