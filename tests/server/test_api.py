import io
import os
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from threading import Event

import pytest
from libretranslatepy import LibreTranslateAPI

from docweft.document import LanguagePair
from docweft.server.store import Store

EN_FR = {"source": "en", "target": "fr"}
GLOSSARY = {"q": "The shop is old.", "translation": "La boutique est vieille.", **EN_FR}


def test_libretranslates_own_client(start):
    client = LibreTranslateAPI(str(start(key="sesame").base_url), "sesame")
    assert client.translate("The house is old.\n\nWater", "en", "fr") == "La maison est vieille.\n\nEau"
    assert client.translate("The house is old.", "auto", "fr") == "La maison est vieille."
    assert client.detect("Nous habitons ici depuis longtemps.")[0]["language"] == "fr"
    assert {"code": "fr", "name": "French", "targets": ["en"]} in client.languages()


def test_health_and_libretranslates_own_codes(start):
    pairs = LanguagePair("en", "zh-Hant"), LanguagePair("en", "pt-BR")
    client = start(pairs=pairs)
    assert client.get("/health").json() == {"status": "ok"}
    assert client.get("/languages").json()[0]["targets"] == ["zh-Hant", "pt-BR"]
    for source, target, status in [
        ("en", "zt", 200),
        ("en", "pb", 200),
        ("en", "de", 400),
        ("zh", "zt", 400),
    ]:
        assert (
            client.post("/translate", json={"q": "12 m", "source": source, "target": target}).status_code
            == status
        )


def test_batches_html_and_detection(client):
    asked = {"q": ["<p>The house <b>is old</b>.</p>", "", "12"], "source": "auto", "target": "fr"}
    answer = client.post("/translate", json={**asked, "format": "html", "alternatives": 3}).json()
    assert answer["translatedText"] == ["<p>La maison <b>est vieille</b>.</p>", "", "12"]
    assert answer["detectedLanguage"][0]["language"] == "en"
    assert answer["alternatives"] == [[], [], []]
    assert client.post("/translate", params={"q": "Water", **EN_FR}).json() == {"translatedText": "Eau"}


@pytest.mark.parametrize(
    ("text", "code"), [("Hello", "en"), ("Bonjour", "fr"), ("Ciao, come stai oggi?", "it")]
)
def test_a_few_words_are_detected(client, text, code):
    assert client.post("/detect", data={"q": text}).json()[0]["language"] == code


def test_a_file_comes_back_in_its_format_under_its_plain_name(client, tmp_path):
    files = {"file": ("../../été #1.md", b"# Water\n\nThe house is old.\n")}
    download = client.get(client.post("/translate_file", data=EN_FR, files=files).json()["translatedFileUrl"])
    assert download.text == "# Eau\n\nLa maison est vieille.\n"
    assert [path.name for path in tmp_path.rglob("*.md")] == ["été #1.md"]
    assert client.get(f"/download_file/{'0' * 32}/x.md").status_code == 404


def test_check_and_fix(client):
    asked = {**GLOSSARY, "glossary": {"shop": "magasin"}}
    assert [one["text"] for one in client.post("/check", json=asked).json()["findings"]] == ["boutique"]
    assert client.post("/check", json=asked | {"rules": "term=off"}).json()["findings"] == []
    fixed = client.post("/fix", json=asked).json()
    assert (fixed["fixedText"], fixed["findings"]) == ("Le magasin est vieux.", [])
    files = {
        "file": ("a.md", b"The shop is old.\n"),
        "translation": ("a.md", b"La *boutique* est vieille.\n"),
        "glossary": ("terms.tsv", b"shop\tmagasin\n"),
    }
    [finding] = client.post("/check_file", data=EN_FR, files=files).json()["findings"]
    assert (finding["file"], finding["document"], finding["line"]) == ("a.md", "a.md", 1)
    assert client.post("/fix_file", data=EN_FR, files=files).text == "Le *magasin* est vieux.\n"


def test_a_path_is_only_text(client, tmp_path):
    (path := tmp_path / "terms.tsv").write_text("Water\tprivate\n")
    asked = {"q": str(path), "translation": str(path), **EN_FR}
    assert client.post("/fix", json=asked).json()["fixedText"] == str(path)
    assert client.post("/translate", json={**asked, "glossary": str(path)}).status_code == 400
    assert client.post("/translate_file", data={"file": str(path), **EN_FR}).status_code == 400


@pytest.mark.parametrize(
    ("change", "status", "message"),
    [
        ({"q": None}, 400, "missing q parameter"),
        ({"q": {"a": 1}}, 400, "Invalid request: q"),
        ({"q": "x" * 101}, 413, "the limit is 100"),
        ({"target": "../fr"}, 400, "unknown language"),
        ({"target": "de"}, 400, "this server translates en-fr"),
        ({"format": "mmax"}, 400, "format"),
        ({"engine": "cmd:cat"}, 400, "cannot name an engine"),
        ({"padding": "x" * 2**20}, 413, "limit of 1 MB"),
    ],
)
def test_bad_requests_are_told_why(start, change, status, message):
    client = start(max_characters=100, max_megabytes=1, pairs=(LanguagePair("en", "fr"),))
    response = client.post("/translate", json={"q": "Water", **EN_FR, **change})
    assert response.status_code == status
    assert message in response.json()["error"]


def test_broken_bodies_and_files(start):
    client, json = start(max_megabytes=1), {"Content-Type": "application/json"}
    for body in (b"{", b"[1]", b'"ab"', b'{"q": "a\\ud800", "source": "en", "target": "fr"}'):
        assert client.post("/translate", content=body, headers=json).status_code == 400
    assert client.post("/translate", content=iter([b" " * 2**20, b"{}"]), headers=json).status_code == 413
    response = client.post("/translate_file", data=EN_FR, files={"file": ("a.docx", io.BytesIO(b"no zip"))})
    assert response.status_code == 400
    assert response.json()["error"].startswith("a.docx")


def test_the_key_guards_all_work(start):
    client = start(key="sesame")
    for path, methods in client.get("/openapi.json").json()["paths"].items():
        for method in methods:
            is_public = path.startswith(("/languages", "/health", "/frontend", "/download_file"))
            assert (client.request(method, path, params={"api_key": "wrong"}).status_code != 403) == is_public
    assert client.post("/detect", json={"q": "Water"}, headers={"Authorization": "Bearer sesame"}).is_success


def test_without_a_key_other_sites_pages_are_refused(client):
    own = str(client.base_url)
    assert client.get("/languages", headers={"Origin": own}).is_success
    for headers in ({"Origin": "https://example.org"}, {"Origin": "null"}, {"Host": "example.org"}):
        assert client.get("/languages", headers=headers).status_code == 403


def test_clients_at_once_get_their_own_answers(client):
    def ask(number):
        return client.post("/translate", json={"q": f"Room {number}", **EN_FR}).json()["translatedText"]

    with ThreadPoolExecutor(20) as pool:
        assert list(pool.map(ask, range(40))) == [f"Salle {number}" for number in range(40)]


def test_a_full_queue_refuses_at_once_and_recovers(start, engine):
    client, released, translate = start(max_queue=2), Event(), engine.translate
    engine.translate = lambda *arguments: released.wait(120) and translate(*arguments)
    with ThreadPoolExecutor(3) as pool:
        asked = [pool.submit(client.post, "/translate", json={"q": "Water", **EN_FR}) for _ in range(3)]
        first = next(as_completed(asked)).result()
        released.set()
    assert (first.status_code, first.headers["Retry-After"]) == (429, "5")
    assert sorted(one.result().status_code for one in asked) == [200, 200, 429]
    assert client.post("/translate", json={"q": "Water", **EN_FR}).is_success


def test_idle_files_are_swept(start):
    store = Store("downloads", kept_seconds=60, most=10)
    old, new = store.new(), store.new()
    os.utime(old, (time.time() - 61,) * 2)
    store.sweep()
    assert (old.exists(), new.exists()) == (False, True)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--host", "0.0.0.0", "--port", "70000"], "DOCWEFT_SERVER_KEY"),
        (["--pairs", "fr"], "write them as en-fr"),
        (["--port", "70000"], "cannot listen"),
        (["--port", "0", "--pairs", "en-fr", "--engine", "./missing"], "does not exist"),
    ],
)
def test_the_command_refuses_to_start(command, monkeypatch, options, message):
    monkeypatch.delenv("DOCWEFT_SERVER_KEY", raising=False)
    status, _, error = command("serve", *options)
    assert status == 2
    assert message in error
