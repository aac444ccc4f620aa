"""The protocol's faults, against a server of our own."""

import logging
import time
from email.utils import formatdate
from threading import Lock

import pytest

from docweft.document import LanguagePair
from docweft.engines.loading import load_engine
from docweft.engines.protocol import Request
from docweft.errors import EngineError, InputError

EN_FR = LanguagePair("en", "fr")


def water(server, url=None):
    return load_engine(url or server.url, EN_FR, model="tiny").translate([Request("Water")])[0][0].text


def in_turn(server, *answers):
    waiting = list(answers)
    server.answer = lambda *_: waiting.pop(0) if waiting else "Eau"


@pytest.mark.parametrize("ending", ["", "/", "/v1/", "/v1/chat/completions"])
def test_the_url_may_be_typed_in_any_usual_way(chat_server, ending):
    assert water(chat_server, chat_server.url.removesuffix("/v1") + ending) == "Eau"


def test_the_model_need_not_be_named_where_there_is_one(chat_server):
    assert load_engine(chat_server.url, EN_FR).name.startswith("tiny at ")
    chat_server.models = ["small", "large"]
    with pytest.raises(InputError, match="--model; it has small, large"):
        load_engine(chat_server.url, EN_FR)
    with pytest.raises(InputError, match="--model goes with"):
        load_engine(None, EN_FR, model="tiny")


@pytest.mark.parametrize("header", [lambda: "1", lambda: formatdate(time.time() + 2, usegmt=True)])
def test_retry_after_is_honoured(chat_server, header):
    times = []

    def answer(*_):
        times.append(time.monotonic())
        return "Eau" if len(times) > 1 else (429, {}, {"Retry-After": header()})

    chat_server.answer = answer
    assert water(chat_server) == "Eau"
    assert times[1] - times[0] >= 0.99


def test_passing_faults_and_time_outs_are_retried(chat_server, monkeypatch):
    monkeypatch.setenv("DOCWEFT_LLM_TIMEOUT", "1")
    answers = [lambda: (503, "busy", {}), lambda: time.sleep(1.5) or "Late"]
    chat_server.answer = lambda *_: answers.pop(0)() if answers else "Eau"
    assert water(chat_server) == "Eau"


@pytest.mark.parametrize(
    ("answer", "tries", "message"),
    [
        ((500, {"error": {"message": "out of\nmemory"}}, {}), 6, "500: out of memory"),
        ((404, {"error": "no such model"}, {}), 1, "404: no such model"),
        ((401, {}, {}), 1, "set DOCWEFT_LLM_KEY"),
        ((429, {}, {"Retry-After": "3600"}), 1, "pause of 3600 s"),
        ((429, {"error": {"code": "insufficient_quota", "message": "no credit"}}, {}), 1, "no credit"),
        ((307, {}, {"Location": "/elsewhere"}), 1, "307"),
        ((200, {"choices": []}, {}), 1, "does not answer as an OpenAI-compatible"),
    ],
)
def test_lasting_faults_stop_the_job_with_their_cause(chat_server, answer, tries, message):
    chat_server.answer = lambda *_: answer
    with pytest.raises(EngineError, match=message):
        water(chat_server)
    assert len(chat_server.bodies) == tries


def test_the_key_is_sent_and_never_shown(chat_server, monkeypatch, caplog):
    monkeypatch.setenv("OPENAI_API_KEY", "for-another-server")
    water(chat_server)
    monkeypatch.setenv("DOCWEFT_LLM_KEY", "sesame\n")
    chat_server.answer = lambda *_: (500, {"error": "cannot look up sesame"}, {})
    with caplog.at_level(logging.DEBUG, "docweft"), pytest.raises(EngineError) as raised:
        water(chat_server)
    assert chat_server.keys[:2] == [None, "Bearer sesame"]
    assert "cannot look up" in caplog.text
    assert "sesame" not in f"{caplog.text} {raised.value}"


def test_a_reasoning_model_gets_the_parameters_and_the_room_that_it_needs(chat_server):
    refusals = [(400, {"error": {"param": name}}, {}) for name in ("max_tokens", "temperature")]
    in_turn(chat_server, *refusals, chat_server.completion("<think>Hm", "length"), "<think>Hm.</think> Eau")
    assert water(chat_server) == "Eau"
    assert chat_server.bodies[-1]["max_completion_tokens"] > 8000
    assert not chat_server.bodies[-1].keys() & {"max_tokens", "temperature"}


def test_concurrency_is_bounded_and_replies_keep_their_places(chat_server, monkeypatch):
    monkeypatch.setenv("DOCWEFT_LLM_CONCURRENCY", "3")
    lock, active = Lock(), [0]

    def answer(sentence, _):
        with lock:
            active.append(active[-1] + 1)
        time.sleep(0.3 if sentence.endswith("0") else 0.05)
        with lock:
            active.append(active[-1] - 1)
        return sentence.replace("Room", "Salle")

    chat_server.answer = answer
    engine = load_engine(chat_server.url, EN_FR)
    replies = engine.translate([Request(f"Room {number}") for number in range(12)])
    assert [reply.text for [reply] in replies] == [f"Salle {number}" for number in range(12)]
    assert 1 < max(active) <= 3
    assert str(engine.usage) == "12 requests to the model, with 1,200 tokens in and 84 out"
