"""What the pipeline relies on, for every engine."""

import shutil

import pytest

from docweft.document import LanguagePair
from docweft.engines.loading import load_engine
from docweft.engines.neural.pivot import PivotEngine
from docweft.engines.protocol import Ability, Candidate, Request
from docweft.server.settings import Settings
from tests.engines.servers import SERVERS
from tests.server.conftest import Phrasebook, running

REQUESTS = [Request("The house is very old."), Request("Water"), Request("The house is very old.")]


class Copier(Phrasebook):
    def translate(self, requests, n_best=1):
        return [[Candidate(request.text)] for request in requests]


@pytest.fixture(params=["neural", "pivot", "command", "chat", *SERVERS, "docweft serve"])
def engine(request, t5, serving):
    if request.param == "pivot":
        return PivotEngine(Copier(), t5("fr"))
    if request.param in SERVERS:
        return load_engine(serving(SERVERS[request.param]).engine, LanguagePair("en", "fr"))
    if request.param == "docweft serve":
        server = running(Settings(engine=Phrasebook(), key=SERVERS["libretranslate"].key))
        url = server.__enter__().base_url
        request.addfinalizer(lambda: server.__exit__(None, None, None))
        return load_engine(f"libretranslate:{url}", LanguagePair("en", "fr"))
    if request.param == "neural":
        return t5("fr")
    if request.param == "chat":
        server = request.getfixturevalue("chat_server")
        return load_engine(server.url, LanguagePair("en", "fr"), model="tiny")
    if not shutil.which("apertium"):
        pytest.skip("needs Apertium")
    return load_engine("cmd:apertium -u eng-spa", LanguagePair("en", "es"))


def test_one_reply_for_each_request_in_order(engine):
    texts = [candidates[0].text for candidates in engine.translate(REQUESTS)]
    assert texts[0] == texts[2] != REQUESTS[0].text
    assert len(texts[1]) < len(texts[0])


def test_no_requests(engine):
    assert engine.translate([]) == []


def test_the_same_requests_get_the_same_replies(engine):
    assert engine.translate(REQUESTS) == engine.translate(REQUESTS)
    assert engine.fingerprint


def test_it_does_what_it_declares(engine):
    best, *others = engine.translate(REQUESTS[:1], 3)[0]
    assert len(others) == (2 if Ability.N_BEST in engine.abilities else 0)
    if Ability.SCORE in engine.abilities:
        good, bad = engine.score(REQUESTS[::2], [best.text, " ".join(reversed(best.text.split()))])
        assert bad.log_probability < good.log_probability < 0
    if Ability.PREFIX in engine.abilities:
        [[forced]] = engine.translate([Request(REQUESTS[0].text, prefix="Le bâtiment")])
        assert forced.text.startswith("Le bâtiment est")
        assert forced.score is None
