"""Two tabs take random steps in each format. Then the download, read again, is what each tab shows.

`DOCWEFT_WALKS=5` takes five walks in every format, in the browser too.
"""

import os
import random

import pytest
from playwright.sync_api import expect

from tests.server.driving import another_tab, downloaded, go, opened, press, saved
from tests.server.samples import SAMPLES, as_shown, read_again

WALKS = int(os.environ.get("DOCWEFT_WALKS", 0))
EVERY_FORMAT = [(format, seed) for format in SAMPLES for seed in range(WALKS or 1)]
WORDS = [
    "é",
    "a*b",
    "& c",
    "<",
    '"l\'eau"',
    "#",
    "1.",
    "-",
    "_x_",
    "[y]",
    "a\\b",
    "50 %",
    "k=v",
    "d: e",
    "🚲",
    "`",
]
STROKES = ["=é ", "= a*b & <c ", '="l\'eau" ', "Home", "End", "F8", "Backspace", "Control+ArrowLeft"]
STROKES += ["Control+Shift+ArrowLeft", "Control+x", "Control+v"]
ON_SCREEN = """() => [...document.querySelectorAll('.row > :last-child')].map((cell) => [...cell.childNodes]
    .map((node) => ({ open: '‹', close: '›', break: '', boundary: '', mark: '' })[node.dataset?.kind]
        ?? node.textContent)
    .join('')).filter(Boolean).join(' ')"""


def reworded(row, chance):
    """Its words and tags, with some lost, some added, and perhaps its pairs of tags around other words."""
    pieces, position = [], 0
    for token in (one for one in row["tokens"] if "key" in one):
        pieces += [*row["target"][position : token["at"]].split(), {"tag": token["key"]}]
        position = token["at"] + token["length"]
    pieces += row["target"][position:].split()
    pieces = [one for one in pieces if isinstance(one, dict) or chance.random() > 0.2]
    for word in ("mot", *chance.sample(WORDS, 2)):
        pieces.insert(chance.randint(0, len(pieces)), word)
    halves = [{"tag": one["key"]} for one in row["palette"] if one["kind"] in ("open", "close")]
    if chance.random() < 0.5:
        pieces = [one for one in pieces if one not in halves]
        places = sorted(chance.choices(range(len(pieces) + 1), k=len(halves)))
        for at, half in reversed(list(zip(places, halves, strict=True))):
            pieces.insert(at, half)
    return [each for one in pieces for each in (one, " ")]


def next_step(rows, chance):
    row = chance.choice(list(rows.values()))
    proposed = [one["id"] for row in rows.values() for one in row["findings"] if one["proposal"] is not None]
    action = chance.choice(
        ["reword"] * 5 + ["undo", "redo", "state", "note"] + ["accept"] * 2 * bool(proposed)
    )
    return {"action": action, "sentence": row["sentence"], "base": row["base"], "text": "a & <b>"} | {
        "pieces": reworded(row, chance),
        "finding": chance.choice(proposed or [""]),
    }


@pytest.mark.parametrize(("format", "seed"), EVERY_FORMAT)
def test_by_requests(client, format, seed):
    chance, files = random.Random(f"{format} {seed}"), SAMPLES[format]
    name = client.post("/reviews", files=files, data={"source": "en", "target": "fr"}).json()["id"]
    address, tabs = f"/reviews/{name}", {tab: {"rows": {}, "since": ""} for tab in "ab"}
    given = client.get(f"{address}/file").content

    def send(tab, step=None):
        fields = {"tab": tab, "since": tabs[tab]["since"]}
        answer = client.post(address, json=step | fields) if step else client.get(address, params=fields)
        assert answer.status_code in (200, 400, 409)
        if answer.is_success:
            tabs[tab]["since"] = answer.json()["version"]
            tabs[tab]["rows"] |= {row["sentence"]: row for row in answer.json()["rows"]}

    for tab in chance.choices("ab", k=10):
        if not tabs[tab]["rows"] or chance.random() < 0.1:
            tabs[tab] = {"rows": {}, "since": ""}
            send(tab)
        send(tab, next_step(tabs[tab]["rows"], chance))
    data = client.get(f"{address}/file").content
    assert data != given
    for tab in tabs:
        send(tab)
        assert read_again(files, data) == as_shown(tabs[tab]["rows"].values())


@pytest.mark.parametrize(("format", "seed"), EVERY_FORMAT if WALKS else [("markdown", 0)])
def test_by_keys(page, client, format, seed):
    chance, files = random.Random(f"{format} {seed}"), SAMPLES[format]
    tabs = [opened(page, client, files), another_tab(page)]
    count, given = page.locator(".row").count(), page.evaluate(ON_SCREEN)

    def settle(tab):
        expect(tab.locator("#saved")).not_to_have_text("Saving…")
        if tab.inner_text("#saved") == "Not saved":  # it was refused, or the other tab was quicker
            press(tab, "Escape")
        saved(tab)

    for number, words in ((1, "= Voilà."), (4, "=Nous répondons.")):
        go(page, number, "e", "End", words, "Enter")
        settle(page)
    for _ in range(12):
        tab, move = chance.choice(tabs), chance.choice("eeeeaaucr!")
        if move == "e":
            go(tab, chance.randint(1, count), "e", *chance.choices(STROKES, k=4), "Enter")
        elif move == "!":
            tab.reload()
            saved(tab)
        else:
            press(tab, *["j"] * (move == "a"), move)
        settle(tab)
    for tab in tabs:
        assert read_again(files, downloaded(tab)) == tab.evaluate(ON_SCREEN) != given
