"""Reviews are people's work, and requests are read as they were meant."""

import json
import os
import shutil
from pathlib import Path

import pytest

from docweft.server.store import ReviewStore

FIRST_RELEASE = Path(__file__).with_name("first_release")
"""Reviews that 0.1.0 stored, each with the `download` that it gave. Every one is cut otherwise now."""
PAIR = {
    "file": ("a.txt", "Water.\n\nThe house is old.\n"),
    "translation": ("a.txt", "Eau.\n\nLa maison est vieille.\n"),
}


def edited(client):
    name = client.post("/reviews", files=PAIR, data={"source": "en", "target": "fr"}).json()["id"]
    step = {"action": "reword", "sentence": 1, "text": "La demeure est vieille."}
    client.post(f"/reviews/{name}", json=step).raise_for_status()
    return name


def test_an_edited_review_outlives_the_cache_its_age_and_the_limit(start, tmp_path):
    name = edited(start())
    shutil.rmtree(tmp_path / "cache", ignore_errors=True)
    store = ReviewStore(kept_seconds=60, most=1)
    unedited = store.new()
    for folder in (unedited, store.find(name)):
        os.utime(folder, (1, 1))
    store.sweep()
    assert not unedited.exists()
    assert "demeure" in start().get(f"/reviews/{name}/file").text


def test_edits_follow_their_sentences_when_others_are_cut_differently(start, tmp_path):
    name = edited(start())
    for path in (tmp_path / "data/reviews" / name).glob("*/a.txt"):
        path.write_text(f"Room.\n\n{path.read_text()}")
    assert start().get(f"/reviews/{name}/file").text == "Room.\n\nEau.\n\nLa demeure est vieille.\n"


def test_the_reviews_of_0_1_0_come_over_whole(start, shared, tmp_path):
    old = shutil.copytree(shared / "released/0.1.0/reviews", tmp_path / "cache/server/reviews")
    client = start()
    for folder in sorted(old.iterdir()):
        answer = client.get(f"/reviews/{folder.name}/file")
        assert answer.status_code == 200, answer.text
        edits = json.loads((folder / "review.json").read_bytes())["decisions"]["edits"]
        for edit in (edit for own in edits.values() for edit in own):
            assert edit["replacement"] in " ".join(answer.text.replace("\\", "").replace("&", "").split())
        client.delete(f"/reviews/{folder.name}")
        assert start().get(f"/reviews/{folder.name}").status_code == 404


def stored_by_0_1_0(name, tmp_path):
    folder = shutil.copytree(
        FIRST_RELEASE / name, tmp_path / "cache/server/reviews" / name.encode().hex().zfill(32)
    )
    return folder, f"/reviews/{folder.name}"


def test_the_edits_of_0_1_0_are_carried_to_the_sentences_as_they_are_cut_now(start, tmp_path):
    reviews = [stored_by_0_1_0(one.name, tmp_path) for one in sorted(FIRST_RELEASE.iterdir())]
    for client in (start(), start()):  # the second reads what the first has carried over
        for folder, address in reviews:
            # 0.1.0 kept what was typed into an empty unit, but left it out of its download.
            expected = (folder / "download").read_bytes().replace(b'msgstr ""', b'msgstr "Imprimer la page"')
            assert client.get(f"{address}/file").content == expected
            assert not any(row["note"] for row in client.get(address).json()["rows"])


def test_an_edit_that_fits_no_sentence_becomes_a_note(start, tmp_path):
    folder, address = stored_by_0_1_0("keys", tmp_path)
    state = json.loads((folder / "review.json").read_bytes()) | {"sentences": "of an unknown cut"}
    state["decisions"]["edits"]["1"][0]["span"] = [13, 16]
    (folder / "review.json").write_text(json.dumps(state))
    client = start()
    assert client.get(f"{address}/file").text.split()[3::6] == ["MAGASIN.", "soir."]
    view = client.get(address).json()
    assert view["rows"][1]["note"] == "Earlier edit: “SOIR”"
    assert "see the notes on 2" in view["remarks"][1]


def test_a_browser_extension_needs_the_key(start):
    origin = {"origin": "chrome-extension://abcdef"}
    assert start().get("/languages", headers=origin).status_code == 403
    assert start(key="secret").get("/languages", headers=origin).status_code == 200


@pytest.mark.parametrize("body", ["q=Le café+à+Noël", "q=Le%20caf%C3%A9+à+No%C3%ABl"])
def test_a_form_is_utf_8_whether_or_not_it_is_escaped(client, body):
    form = {"content-type": "application/x-www-form-urlencoded"}
    answer = client.post("/translate", content=f"{body}&source=fr&target=fr".encode(), headers=form)
    assert answer.json()["translatedText"] == "Le café à Noël"
    assert "UTF-8" in client.post("/translate", content=b"q=caf%E9&target=fr", headers=form).json()["error"]


def test_an_upload_takes_a_format_an_encoding_and_a_region(start):
    client, fields = start(), {"source": "en", "target": "fr_CA"}
    files = {"file": ("a.notes", "The house is old, Zoë.".encode("cp850"))}
    assert "does not know .notes" in client.post("/translate_file", files=files, data=fields).json()["error"]
    answer = client.post(
        "/translate_file", files=files, data=fields | {"format": "text", "encoding": "cp850"}
    )
    assert "Zoë" in client.get(answer.json()["translatedFileUrl"]).text
    answer = client.post("/translate_file", files=files, data=fields | {"format": "text"})
    assert answer.json()["remarks"][0].startswith("a.notes is not UTF-8")
