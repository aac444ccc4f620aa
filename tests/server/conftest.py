import socket
from contextlib import ExitStack, contextmanager
from threading import Thread

import httpx2
import pytest
import uvicorn

from docweft.engines.protocol import Candidate
from docweft.server.app import create_app
from docweft.server.settings import Settings


class Phrasebook:
    """Word for word, so that each answer shows which request it belongs to."""

    name = fingerprint = "phrasebook"
    abilities = frozenset()
    words = (("The house", "La maison"), ("is old", "est vieille"), ("Room", "Salle"), ("Water", "Eau"))

    def can_copy(self, text):
        return True

    def translate(self, requests, n_best=1):
        texts = [request.text for request in requests]
        for english, french in self.words:
            texts = [text.replace(english, french) for text in texts]
        return [[Candidate(text)] for text in texts]


@contextmanager
def running(settings):
    server = uvicorn.Server(uvicorn.Config(create_app(settings), log_config=None))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread = Thread(target=server.run, args=[[listener]])
        thread.start()
        try:
            with httpx2.Client(base_url=url, timeout=300, trust_env=False) as client:
                yield client
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture
def engine():
    return Phrasebook()


@pytest.fixture
def start(engine, monkeypatch, tmp_path):
    """Starts a real server on loopback, and gives a client for it."""
    monkeypatch.setattr("docweft.server.store.cache_folder", lambda: tmp_path / "cache")
    monkeypatch.setenv("DOCWEFT_DATA", str(tmp_path / "data"))
    with ExitStack() as stack:
        yield lambda **settings: stack.enter_context(running(Settings(**{"engine": engine, **settings})))


@pytest.fixture
def client(start):
    return start()


@pytest.fixture
def page(browser, client):
    """Fails if the page throws, or asks anything of another host."""
    context = browser.new_context(base_url=str(client.base_url))
    context.set_default_timeout(120_000)
    page, problems = context.new_page(), []
    context.on("weberror", lambda error: problems.append(error.error))
    context.on("request", lambda one: str(client.base_url) in one.url or problems.append(one.url))
    yield page
    context.close()
    assert not problems
