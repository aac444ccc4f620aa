"""Servers on loopback that follow the documents of the chat protocol and of the four services."""

import html
import json
import re
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

from lxml import etree

FRENCH = {
    "The house is very old.": "La maison est très vieille.",
    "Water": "Eau",
    "The shop opens at nine.": "Le magasin ouvre à neuf heures.",
    "Our dog sleeps in the garden.": "Notre chien dort dans le jardin.",
}


class Call(NamedTuple):
    method: str
    path: str
    query: dict
    headers: object
    body: object
    size: int


class Server(ThreadingHTTPServer):
    """`respond` gives (status, body, headers). The `faults` are given first, one to each POST."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.address = f"http://127.0.0.1:{self.server_port}"
        self.french, self.calls, self.faults = dict(FRENCH), [], []

    def handle_error(self, request, client_address):
        """A client that timed out has gone."""


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        data, url = self.rfile.read(int(self.headers["Content-Length"] or 0)), urlsplit(self.path)
        query = dict(parse_qsl(url.query))
        call = Call(self.command, url.path, query, self.headers, data and json.loads(data), len(data))
        self.server.calls.append(call)
        is_faulty = self.server.faults and self.command == "POST"
        status, body, headers = self.server.faults.pop(0) if is_faulty else self.server.respond(call)
        self.send_response(status)
        for header in headers.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(b"" if body is None else json.dumps(body).encode())

    do_GET = do_DELETE = do_POST

    def log_message(self, *_):
        pass


@contextmanager
def running(server):
    with server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


class ChatServer(Server):
    """`answer` gives a sentence's translation, or (status, body, headers); in a passage, each segment's."""

    def __init__(self):
        super().__init__()
        self.url, self.models = f"{self.address}/v1", ["tiny"]

    def answer(self, sentence, background):
        return self.french.get(sentence, "")

    def answer_passage(self, segments, message):
        answers = [self.answer(segment, message) for segment in segments]
        whole = next((one for one in answers if not isinstance(one, str)), None)
        return whole or "\n".join(f"<{number}>{one}</{number}>" for number, one in enumerate(answers, 1))

    def respond(self, call):
        if call.method == "GET":
            return 200, {"data": [{"id": name} for name in self.models]}, {}
        assert call.path.endswith("/chat/completions")
        _, *turns, last = (message["content"] for message in call.body["messages"])
        if segments := segments_of(last):
            answer = self.answer_passage(segments, last)
        else:
            answer = self.answer(last, json.loads(turns[0]) if turns else {})
        return self.completion(answer) if isinstance(answer, str) else answer

    @property
    def bodies(self):
        return [call.body for call in self.calls if call.body]

    @property
    def messages(self):
        return [body["messages"][-1]["content"] for body in self.bodies]

    @property
    def asked(self):
        """For each request, its sentences."""
        return [segments_of(message) or [message] for message in self.messages]

    @staticmethod
    def completion(text, reason="stop", prompt_tokens=100):
        choice = {"message": {"role": "assistant", "content": text}, "finish_reason": reason}
        return (
            200,
            {"choices": [choice], "usage": {"prompt_tokens": prompt_tokens, "completion_tokens": 7}},
            {},
        )


def segments_of(message):
    return re.findall(r"^<\d+>(.*)</\d+>$", message, re.MULTILINE)


class ServiceServer(Server):
    """Translates by its phrasebook, and spoils each code such as X1 that the markup does not protect."""

    key = "sesame"
    protected = r'<span class="notranslate">.*?</span>'

    def __init__(self):
        super().__init__()
        self.engine, self.batches = f"{self.name}:{self.address}", []

    def translated(self, texts):
        self.batches.append(texts)
        return ["".join(map(self._piece, re.split(f"({self.protected})", text))) for text in texts]

    def _piece(self, markup):
        if re.fullmatch(self.protected, markup):
            return markup
        text = re.sub(r"X\d", "Y", html.unescape(markup))
        for english, french in self.french.items():
            text = text.replace(english, french)
        return html.escape(text)


class DeepLServer(ServiceServer):
    name, variable, protected = "deepl", "DEEPL_AUTH_KEY", "<x>.*?</x>"
    targets = (
        "DE",
        "EN-GB",
        "EN-US",
        "ES",
        "ES-419",
        "FR",
        "NB",
        "PT-BR",
        "PT-PT",
        "SV",
        "ZH-HANS",
        "ZH-HANT",
    )

    def __init__(self):
        super().__init__()
        self.glossaries, self.most_glossaries = {}, 1

    def respond(self, call):
        if call.headers["Authorization"] != f"DeepL-Auth-Key {self.key}":
            return 403, {"message": "Invalid or missing API key."}, {}
        if call.method == "DELETE":
            del self.glossaries[call.path.removeprefix("/v3/glossaries/")]
            return 204, None, {}
        if call.path == "/v3/glossaries":
            if len(self.glossaries) >= self.most_glossaries:
                return 456, {"message": "Too many glossaries"}, {}
            [self.glossaries["g1"]] = call.body["dictionaries"]
            return 201, {"glossary_id": "g1"}, {}
        body = call.body
        assert call.path == "/v2/translate" and (body["tag_handling"], body["ignore_tags"]) == ("xml", ["x"])
        if call.size > 128 * 1024 or len(body["text"]) > 50:
            return 413, {"message": "Payload too large."}, {}
        if body["target_lang"] not in self.targets or "-" in body["source_lang"]:
            return 400, {"message": "Value for 'target_lang' not supported."}, {}
        if body.get("formality") in ("more", "less") or body.get("glossary_id") not in (
            None,
            *self.glossaries,
        ):
            return 400, {"message": "Bad request."}, {}
        for text in body["text"]:
            etree.fromstring(f"<text>{text}</text>")
        return 200, {"translations": [{"text": text} for text in self.translated(body["text"])]}, {}


class GoogleServer(ServiceServer):
    name, variable = "google", "GOOGLE_TRANSLATE_API_KEY"

    def respond(self, call):
        assert call.path == "/language/translate/v2" and call.body["format"] == "html"
        if call.headers["X-goog-api-key"] != self.key:
            return self.error(400, "API key not valid. Please pass a valid API key.")
        if len(call.body["q"]) > 128 or call.size > 100_000:
            return self.error(400, "Too many text segments")
        texts = (text.replace("</span>.", "</span> .") for text in self.translated(call.body["q"]))
        return 200, {"data": {"translations": [{"translatedText": text} for text in texts]}}, {}

    @staticmethod
    def error(status, message):
        return status, {"error": {"code": status, "message": message}}, {}


class AzureServer(ServiceServer):
    name, variable, region = "azure", "AZURE_TRANSLATOR_KEY", None

    def respond(self, call):
        assert call.path == "/translate" and (call.query["api-version"], call.query["textType"]) == (
            "3.0",
            "html",
        )
        given = call.headers["Ocp-Apim-Subscription-Key"], call.headers["Ocp-Apim-Subscription-Region"]
        if given != (self.key, self.region):
            return self.error(
                401001, "The request is not authorized because credentials are missing or invalid."
            )
        texts = [element["Text"] for element in call.body]
        if len(texts) > 1000 or sum(map(len, texts)) > 50_000:
            return self.error(400077, "The maximum request size has been exceeded.")
        entry = r'<mstrans:dictionary translation="(.*?)">.*?</mstrans:dictionary>'
        texts = self.translated([re.sub(entry, r"\1", text) for text in texts])
        return 200, [{"translations": [{"text": text, "to": call.query["to"]}]} for text in texts], {}

    @staticmethod
    def error(code, message):
        return code // 1000, {"error": {"code": code, "message": message}}, {}


class LibreTranslateServer(ServiceServer):
    name, variable = "libretranslate", "LIBRETRANSLATE_API_KEY"
    codes, batch_limit, char_limit = ("en", "fr", "pt", "pb", "zh", "zt", "nb", "tl"), 100, -1

    def respond(self, call):
        if call.path == "/languages":
            return 200, [{"code": code, "name": code, "targets": self.codes} for code in self.codes], {}
        if call.path == "/frontend/settings":
            return 200, {"charLimit": self.char_limit}, {}
        texts = call.body["q"]
        assert call.path == "/translate" and call.body["format"] == "text"
        if call.body.get("api_key") != self.key:
            return 403, {"error": "Invalid API key"}, {}
        for size, limit in [
            (len(texts), self.batch_limit),
            *((len(text), self.char_limit) for text in texts),
        ]:
            if size > limit != -1:
                return 400, {"error": f"Invalid request: request ({size}) exceeds text limit ({limit})"}, {}
        if call.body["target"] not in self.codes:
            return 400, {"error": f"{call.body['target']} is not supported"}, {}
        return 200, {"translatedText": self.translated(texts)}, {}

    def _piece(self, text):
        for english, french in self.french.items():
            text = text.replace(english, french)
        return text


SERVERS = {server.name: server for server in (DeepLServer, GoogleServer, AzureServer, LibreTranslateServer)}
