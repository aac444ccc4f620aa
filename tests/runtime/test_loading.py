from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from docweft.errors import ModelError
from docweft.runtime.loading import Loader


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("DOCWEFT_CACHE", str(tmp_path))
    (tmp_path / "built").mkdir()


def test_threads_share_the_model_that_was_begun():
    started, loads = Event(), []
    loader = Loader(lambda: loads.append(started.set()) or object(), "built")
    loader.begin()
    assert started.wait(60)
    with ThreadPoolExecutor(4) as threads:
        assert len(set(threads.map(lambda _: loader(), range(8)))) == 1
    assert len(loads) == 1


def test_a_model_that_is_not_in_the_cache_is_not_begun(monkeypatch):
    monkeypatch.setattr("docweft.runtime.loading.Thread", None)
    loader = Loader(object, "absent")
    loader.begin()
    assert loader.loaded is None


def test_a_failure_ahead_of_use_reaches_the_caller():
    tried = Event()

    def load():
        tried.set()
        raise ModelError("cannot build it")

    loader = Loader(load, "built")
    loader.begin()
    assert tried.wait(60)
    with pytest.raises(ModelError, match="cannot build it"):
        loader()
