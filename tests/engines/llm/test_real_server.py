"""The protocol against `transformers serve`. The model is too small to translate, so no wording is judged."""

import socket
import subprocess
import sys
import time
from importlib.util import find_spec

import pytest

from docweft.document import LanguagePair
from docweft.engines.llm.client import ChatClient
from docweft.engines.loading import load_engine
from docweft.engines.protocol import Context, Request

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


@pytest.fixture
def url(tmp_path):
    if not all(map(find_spec, ("transformers", "accelerate", "openai"))):
        pytest.skip("needs transformers[serving]")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [sys.executable, "-m", "transformers.cli.transformers", "serve", MODEL]
    command += ["--host", "127.0.0.1", "--port", str(port), "--device", "cpu", "--dtype", "float32"]
    log = tmp_path / "server.log"
    with log.open("wb") as output, subprocess.Popen(command, stdout=output, stderr=output) as server:
        try:
            deadline = time.monotonic() + 300
            while b"Uvicorn running" not in log.read_bytes():
                assert server.poll() is None and time.monotonic() < deadline, log.read_text()
                time.sleep(0.5)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            server.kill()


def test_replies_cut_offs_and_token_counts(url):
    client = ChatClient(url, MODEL)
    reply = client.complete([{"role": "user", "content": "Tell me a long story."}], 4)
    assert reply.text and reply.fault == "cut off"
    assert client.usage.completion_tokens == 4 < client.usage.prompt_tokens

    engine = load_engine(url, LanguagePair("en", "fr"), model=MODEL)
    [[candidate]] = engine.translate([Request("Water", context=Context(before=("I am thirsty.",)))])
    assert candidate.complete == bool(candidate.text)
    assert engine.usage.requests >= 1 and engine.usage.prompt_tokens > 100
