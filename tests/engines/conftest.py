from contextlib import ExitStack

import pytest

from tests.engines.servers import SERVERS, ChatServer, running


@pytest.fixture
def serving(monkeypatch):
    """Starts a server on loopback. Retries hardly wait, and the user's own keys are out of reach."""
    monkeypatch.setattr("docweft.engines.web._FIRST_WAIT", 0.01)
    monkeypatch.setattr("docweft.engines.web._LIMIT_WAIT", 0.02)
    for name in ("DOCWEFT_LLM_KEY", "DEEPL_API_KEY", "AZURE_TRANSLATOR_REGION"):
        monkeypatch.delenv(name, raising=False)
    for server in SERVERS.values():
        monkeypatch.setenv(server.variable, server.key)
    with ExitStack() as stack:
        yield lambda kind: stack.enter_context(running(kind()))


@pytest.fixture
def chat_server(serving):
    return serving(ChatServer)
