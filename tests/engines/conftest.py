import json
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

FRENCH = {
    "The house is very old.": "La maison est très vieille.",
    "Water": "Eau",
    "The shop opens at nine.": "Le magasin ouvre à neuf heures.",
    "Our dog sleeps in the garden.": "Notre chien dort dans le jardin.",
}


class ChatServer(ThreadingHTTPServer):
    """Speaks the chat protocol on loopback. `answer` gives a reply's text, or (status, body, headers)."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.french, self.models, self.bodies, self.keys = dict(FRENCH), ["tiny"], [], []

    def answer(self, sentence, background):
        return f"<translation>{self.french.get(sentence, '')}</translation>"

    @property
    def asked(self):
        return [body["messages"][-1]["content"] for body in self.bodies]

    @staticmethod
    def completion(text, reason="stop"):
        choice = {"message": {"role": "assistant", "content": text}, "finish_reason": reason}
        return 200, {"choices": [choice], "usage": {"prompt_tokens": 100, "completion_tokens": 7}}, {}

    def handle_error(self, request, client_address):
        """A client that timed out has gone."""


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.reply(200, {"data": [{"id": name} for name in self.server.models]}, {})

    def do_POST(self):
        assert self.path == "/v1/chat/completions"
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.bodies.append(body)
        self.server.keys.append(self.headers["Authorization"])
        _, *turns, last = (message["content"] for message in body["messages"])
        answer = self.server.answer(last, json.loads(turns[0]) if turns else {})
        self.reply(*(self.server.completion(answer) if isinstance(answer, str) else answer))

    def reply(self, status, body, headers):
        self.send_response(status)
        for header in headers.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def chat_server(monkeypatch):
    monkeypatch.setattr("docweft.engines.llm.client._FIRST_WAIT", 0.01)
    monkeypatch.delenv("DOCWEFT_LLM_KEY", raising=False)
    with ChatServer() as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()
