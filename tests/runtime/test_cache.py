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
    assert [file.name for file in folder.iterdir()] == ["whole"]


def test_a_failed_build_leaves_nothing_under_its_name(tmp_path, monkeypatch):
    monkeypatch.setenv("DOCWEFT_CACHE", str(tmp_path))
    with pytest.raises(ZeroDivisionError):
        built_once("models/refused", lambda folder: 1 / 0)
    assert not list(tmp_path.rglob("refused*"))
