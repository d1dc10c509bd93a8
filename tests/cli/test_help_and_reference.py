import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from dialectmt.cli import keys, reference
from dialectmt.cli.main import COMMANDS, load_command

ROOT = Path(__file__).parents[2]


def all_keys(command):
    return [key for group in keys.keys_by_group(command, load_command(command).Config).values() for key in group]


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_an_example_and_names_every_key(cli, command):
    short, full = cli("help", command), cli(command, "--help", "all")
    assert (short.status, short) == (0, cli(command, "--help"))
    assert f"dialectmt {command} " in short.out
    for key in all_keys(command):
        assert key.meaning, f"Describe {key.name} in dialectmt/cli/keys.toml"
        assert key.name in short.out
        assert f"  {key.name}=" in full.out


def test_no_description_outlives_its_key():
    described = tomllib.loads((ROOT / "dialectmt/cli/keys.toml").read_text("utf-8"))
    names = {command: {key.name for key in all_keys(command)} for command in COMMANDS}
    for command, meanings in described["commands"].items():
        assert meanings.keys() <= names[command]
    for meanings in described["groups"].values():
        assert meanings.keys() <= set().union(*names.values())


def test_the_config_reference_is_current():
    written = (ROOT / "docs/config.md").read_text("utf-8")
    assert written == "\n".join(reference.reference_lines()) + "\n", "Run `make reference`"


def test_help_loads_nothing_heavy_and_survives_a_latin_pipe():
    program = (
        "import sys; from dialectmt.cli.main import COMMANDS, main\n"
        "for name in COMMANDS: main([name, '--help'])\n"
        "sys.exit(' '.join({'torch', 'hydra', 'sklearn', 'matplotlib', 'scipy', 'openpyxl'} & set(sys.modules)) or 0)"
    )
    latin = os.environ | {"PYTHONIOENCODING": "cp1252"}
    subprocess.run([sys.executable, "-c", program], env=latin, stdout=subprocess.DEVNULL, check=True)
