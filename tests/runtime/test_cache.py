import os
import subprocess
import sys
from pathlib import Path

import pytest

from docweft.runtime.cache import built_once


def test_an_interrupted_build_is_redone_and_a_finished_one_is_not(tmp_path, monkeypatch):
    monkeypatch.setenv("DOCWEFT_CACHE", str(tmp_path))

    def interrupted(folder):
        (folder / "half").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        built_once("models/a", interrupted)
    folder = built_once("models/a", lambda folder: (folder / "whole").touch())
    assert built_once("models/a", interrupted) == folder
    assert [file.name for file in folder.glob("[!.]*")] == ["whole"]


def test_a_failed_build_leaves_nothing_under_its_name(tmp_path, monkeypatch):
    monkeypatch.setenv("DOCWEFT_CACHE", str(tmp_path))
    with pytest.raises(ZeroDivisionError):
        built_once("models/refused", lambda folder: 1 / 0)
    assert not list(tmp_path.rglob("refused*"))


@pytest.mark.parametrize(
    "damage", [Path.unlink, lambda path: path.write_text("w"), lambda path: path.write_text("wrong")]
)
def test_a_damaged_folder_is_built_again_and_a_touched_one_is_not(tmp_path, monkeypatch, damage):
    monkeypatch.setenv("DOCWEFT_CACHE", str(tmp_path))

    def build(folder):
        (folder / "model").write_text("whole")

    model = built_once("models/a", build) / "model"
    os.utime(model, (1, 1))
    built_once("models/a", lambda folder: 1 / 0)
    damage(model)
    assert (built_once("models/a", build) / "model").read_text() == "whole"


def test_damaged_compiled_code_is_compiled_again(tmp_path):
    (tmp_path / "twice.py").write_text(
        "from docweft.runtime.jit import compiled\nprint(compiled(lambda number: 2 * number)(2))\n"
    )
    for _ in range(2):
        assert subprocess.check_output([sys.executable, tmp_path / "twice.py"]).strip() == b"4"
        [code] = tmp_path.rglob("*.nbc")
        code.write_bytes(code.read_bytes()[:100])
