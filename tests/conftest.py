import contextlib
import io
from typing import NamedTuple

import pytest
from hypothesis import settings

from dialectmt.cli.main import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


class Result(NamedTuple):
    status: int
    out: str
    err: str


def run_cli(*arguments, **keys):
    out, err = (io.TextIOWrapper(io.BytesIO(), encoding="utf-8", write_through=True) for _ in range(2))
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        status = main([*arguments, *(f"{key}={value}" for key, value in keys.items())])
    return Result(status, out.buffer.getvalue().decode(), err.buffer.getvalue().decode())


@pytest.fixture(scope="session")
def cli():
    """Runs a command in this process: cli("segment", input=path)."""
    return run_cli
