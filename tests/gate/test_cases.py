"""The acceptance cases in ../shared, through the command line. One that has passed must go on passing."""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

PASSING = set(Path(__file__).with_name("passing.txt").read_text(encoding="utf-8").split())


@pytest.mark.parametrize("name", ["cases", "field"])
def test_no_case_that_passed_fails(shared, name):
    file = shared / "cases" / f"{name}.jsonl"
    environment = os.environ | {"DOCWEFT": shlex.join([sys.executable, "-m", "docweft"])}
    run = subprocess.run(
        [sys.executable, shared / "run-cases", file], capture_output=True, encoding="utf-8", env=environment
    )
    *failures, summary = run.stdout.splitlines() or [run.stderr]
    cases = {json.loads(line)["id"] for line in file.read_text(encoding="utf-8").split("\n") if line}
    assert f"/{len(cases)} pass" in summary
    assert cases & PASSING
    assert [line for line in failures if line.partition(": ")[0] in PASSING] == []
