"""Runs each side in turn on the same cores, and prints their ratio with the character error rate of each.

python -m benchmarks.peers CORPORA PEER_PYTHON [--only RACE ...] [--keep FOLDER]
"""

import argparse
import compileall
import tempfile
from pathlib import Path

import torch

import dialectmt
from benchmarks.peers.races import Races

ON_CPU = "finnish", "japonic", "norwegian", "paper"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("peer_python")
    parser.add_argument("--only", nargs="+", choices=(*ON_CPU, "gpu"), default=(*ON_CPU, "gpu"))
    parser.add_argument("--keep", type=Path, help="a new folder in which the models stay")
    arguments = parser.parse_args()
    compileall.compile_dir(Path(dialectmt.__file__).parent, quiet=1)  # as installing does

    print("| Work | Peer | Its time | Its CER | dialectmt | Its CER | Ratio | Target | Met |")
    print("| --- | --- | ---: | ---: | ---: | ---: | ---: | ---: | --- |", flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        races = Races(arguments.corpora.absolute(), arguments.peer_python, arguments.keep or Path(scratch))
        for name in arguments.only:
            if name == "gpu" and not torch.cuda.is_available():
                print("| Training and translation on a GPU | OpenNMT-py | | | | | | 5 | not measured: no GPU |")
                continue
            for row in getattr(races, name)():
                print(row, flush=True)


if __name__ == "__main__":
    main()
