"""Where the program's messages go."""

import logging
import sys


def log_to_stderr() -> None:
    log = logging.getLogger("dialectmt")
    log.handlers = [logging.StreamHandler(sys.stderr)]
    log.setLevel(logging.INFO)
    log.propagate = False
