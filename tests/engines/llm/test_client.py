"""The protocol's faults, against a server of our own."""

import logging
import time
from email.utils import formatdate
from threading import Lock

import pytest

from docweft.document import LanguagePair
from docweft.engines.loading import load_engine
from docweft.engines.protocol import Context, Request
from docweft.errors import EngineError, InputError
from tests.engines.servers import ChatServer

EN_FR = LanguagePair("en", "fr")


def water(server, url=None):
    return load_engine(url or server.url, EN_FR, model="tiny").translate([Request("Water")])[0][0].text


def in_turn(server, *answers):
    waiting = list(answers)
    server.answer = lambda *_: waiting.pop(0) if waiting else "Eau"


def gemini_limit(delay, quota="GenerateRequestsPerMinutePerProjectPerModel"):
    details = [
        {"@type": "type.googleapis.com/google.rpc.QuotaFailure", "violations": [{"quotaId": quota}]},
        {"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": delay},
    ]
    return 429, [{"error": {"code": 429, "message": "You exceeded your quota.", "details": details}}], {}


def refusal(message, **fields):
    return 400, {"error": {"message": message, "type": "invalid_request_error", "param": None, **fields}}, {}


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


@pytest.mark.parametrize(
    "limit",
    [
        lambda: (429, {}, {"Retry-After": "1"}),
        lambda: (429, {}, {"Retry-After": formatdate(time.time() + 2, usegmt=True)}),
        lambda: gemini_limit("1s"),
    ],
)
def test_a_pause_that_is_asked_for_is_made(chat_server, limit):
    times = []

    def answer(*_):
        times.append(time.monotonic())
        return "Eau" if len(times) > 1 else limit()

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
        ((400, [{"error": {"code": 400, "message": "no such region"}}], {}), 1, "400: no such region"),
        (gemini_limit("3s", "GenerateRequestsPerDayPerProjectPerModel"), 1, "429: You exceeded"),
        (gemini_limit("900s"), 1, "pause of 900 s"),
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
    assert [call.headers["Authorization"] for call in chat_server.calls[:2]] == [None, "Bearer sesame"]
    assert "cannot look up" in caplog.text
    assert "sesame" not in f"{caplog.text} {raised.value}"


def test_a_reasoning_model_gets_the_parameters_and_the_room_that_it_needs(chat_server):
    refusals = [(400, {"error": {"param": name}}, {}) for name in ("max_tokens", "temperature")]
    in_turn(chat_server, *refusals, chat_server.completion("<think>Hm", "length"), "<think>Hm.</think> Eau")
    assert water(chat_server) == "Eau"
    assert chat_server.bodies[-1]["max_completion_tokens"] > 8000
    assert not chat_server.bodies[-1].keys() & {"max_tokens", "temperature"}


def test_a_refusal_of_the_temperature_needs_no_param(chat_server):
    in_turn(chat_server, refusal("`temperature` is deprecated for this model."))
    assert water(chat_server) == "Eau"
    assert "temperature" not in chat_server.bodies[-1]


@pytest.mark.parametrize(
    "short_of_tokens",
    [
        ChatServer.completion("<translation>E", "length"),
        ChatServer.completion("Okay, the user wants me to translate a word. Let me" * 9, "length"),
        (200, {"choices": [{"finish_reason": "length"}]}, {}),
        refusal("Could not finish the message because max_tokens or model output limit was reached."),
    ],
)
def test_a_model_that_thinks_unseen_gets_room_from_then_on(chat_server, short_of_tokens):
    thought = "It could be <translation>Onde</translation>.\n</think>\n<translation>Eau</translation>"
    chat_server.answer = lambda *_: (
        thought if chat_server.bodies[-1]["max_tokens"] > 8000 else short_of_tokens
    )
    engine = load_engine(chat_server.url, EN_FR, model="tiny")
    assert [engine.translate([Request("Water")])[0][0].text for _ in range(2)] == ["Eau", "Eau"]
    assert len(chat_server.bodies) == 3


@pytest.mark.parametrize(
    "message",
    [
        "This model's maximum context length is 4096 tokens. However, you requested 8400 tokens.",
        "'max_tokens' or 'max_completion_tokens' is too large: 8266. The maximum context length is 4096",
        "max_tokens=8266 cannot be greater than max_model_len=4096",
    ],
)
def test_a_limit_that_a_small_context_has_no_room_for_is_left_out(chat_server, message):
    too_large = 400, {"object": "error", "message": message, "param": None, "code": 400}, {}
    in_turn(chat_server, chat_server.completion("<think>Hm", "length"), too_large)
    assert water(chat_server) == "Eau"
    assert not chat_server.bodies[-1].keys() & {"max_tokens", "max_completion_tokens"}


def test_a_model_that_rambles_gets_no_more_tokens(chat_server):
    in_turn(chat_server, chat_server.completion("Water is a drink. " * 20, "length"))
    assert water(chat_server) == "Eau"
    assert max(body["max_tokens"] for body in chat_server.bodies) < 100


def test_azure_openai_gets_its_version_and_its_header(chat_server, monkeypatch):
    monkeypatch.setenv("DOCWEFT_LLM_KEY", "sesame")
    path = "/openai/deployments/mine/chat/completions"
    engine = load_engine(f"{chat_server.address}{path}?api-version=2024-10-21", EN_FR)
    engine.translate([Request("Water")])
    [call] = chat_server.calls
    assert (call.path, call.query, call.headers["api-key"]) == (path, {"api-version": "2024-10-21"}, "sesame")
    with pytest.raises(InputError, match="a key goes into DOCWEFT_LLM_KEY"):
        load_engine(f"{chat_server.url}?key=sesame", EN_FR)


def test_a_prompt_that_the_server_cut_short_is_not_trusted(chat_server, caplog):
    chat_server.answer = lambda *_: chat_server.completion("Eau", prompt_tokens=2050)
    request = Request("Water", context=Context(style="Be brief and plain. " * 1000))
    [[candidate]] = load_engine(chat_server.url, EN_FR).translate([request])
    assert not candidate.complete
    assert "OLLAMA_CONTEXT_LENGTH" in caplog.text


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
