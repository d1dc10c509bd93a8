"""Where the bundled configs and the sample corpus are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries conf/ and data/ inside the package; a checkout has them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "conf").is_dir() else _PACKAGE.parent

CONF = _ROOT / "conf"
SAMPLE = _ROOT / "data" / "sample.tsv"
EVERYDAY = _ROOT / "data" / "everyday.txt"
