import os
import subprocess
import sys

import pytest

from dialectmt import Translator, UserError
from dialectmt.files import read_lines, write_lines, write_table
from dialectmt.pipeline import requests, workers


@pytest.mark.parametrize("can_fork", sorted({False, workers.CAN_FORK}))
def test_several_processes_give_what_one_does(toy, toy_run, monkeypatch, can_fork):
    lines = [row["text"] for row in toy.rows(120, seed=5)]
    expected = Translator.load(toy_run, processes=1).translate_in_detail(lines, "west", alternatives=0)
    monkeypatch.setattr(requests, "BLOCK_CHARACTERS", 300)
    monkeypatch.setattr(workers, "CAN_FORK", can_fork)
    assert Translator.load(toy_run, processes=2).translate_in_detail(lines, "west", alternatives=0) == expected


def process_of(_):
    return os.getpid()


def test_processes_start_only_for_a_full_block_and_read_only_a_little_ahead():
    assert list(workers.in_order(process_of, [(0, False), (1, False)], 2)) == [os.getpid()] * 2
    blocks = ((number, number < 99) for number in range(100))
    results = workers.in_order(process_of, blocks, 2)
    assert next(results) != os.getpid()
    assert next(blocks)[0] < 10
    results.close()


def test_a_dead_worker_is_one_message():
    with pytest.raises(UserError, match="processes=1"):
        list(workers.in_order(os._exit, [(1, True), (1, False)], 2))


def test_translating_loads_no_pytorch(toy_run):
    script = f"import sys, dialectmt; dialectmt.translate({str(toy_run)!r}, ['gimo']); sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


@pytest.mark.parametrize("name", ["out.txt", "out.tsv.gz"])
def test_the_shards_of_a_file_join_to_the_whole(cli, toy, toy_run, tmp_path, name):
    write_table(source := tmp_path / "in.tsv", ["dialect", "text"], toy.rows(7, seed=5))
    for shard in ("null", "1/3", "2/3", "3/3"):
        assert cli("translate", run=toy_run, input=source, output=tmp_path / name, shard=shard).status == 0
    header = int("tsv" in name)
    parts = [list(read_lines(tmp_path / name.replace("out", f"out.{number}-of-3")))[header:] for number in (1, 2, 3)]
    assert list(map(len, parts)) == [2, 2, 3]
    assert [line for part in parts for line in part] == list(read_lines(tmp_path / name))[header:]


def test_the_shards_of_a_folder_share_out_its_files(cli, toy_run, tmp_path):
    for name in "abc":
        write_lines(tmp_path / "in" / f"{name}.txt", ["gimo"])
    written = []
    for shard in ("2/2", "1/2"):
        cli("translate", run=toy_run, input=tmp_path / "in", output=tmp_path / "out", shard=shard)
        written.append(sorted(path.stem for path in (tmp_path / "out").iterdir()))
    assert written == [["b"], ["a", "b", "c"]]


@pytest.mark.parametrize(
    ("shard", "cause"), [("0/4", "from 1/8"), ("5/4", "from 1/8"), ("2", "from 1/8"), ("1/2", "stream")]
)
def test_a_wrong_shard_is_refused(cli, toy_run, shard, cause):
    result = cli("translate", run=toy_run, shard=shard)
    assert (result.status, cause in result.err) == (2, True)
