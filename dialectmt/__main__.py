"""`python -m dialectmt`."""

from dialectmt.cli.main import program

program()
