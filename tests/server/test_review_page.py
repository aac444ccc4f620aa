"""The review page in Chromium, by keys, with the download held against the screen."""

import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

from docweft.server.review_folder import OpenReview
from tests.server.driving import another_tab, downloaded, go, opened, press, saved
from tests.server.samples import read_again

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
SOURCE = (
    "# The shop\n\nThe shop is old. Read the [user guide](https://example.org/g) first.\n\n"
    "Type `reset` to erase the memory.\n\n## Hours\n\n"
    "We are open from Monday to Friday, and closed on public holidays. Come early.\n\n"
    "## Prices\n\n- It costs 25 euros.\n- The white house is big.\n"
)
TARGET = (
    "# Le magasin\n\nLe magasin est vieux. Lisez d'abord le [guide](https://example.org/g).\n\n"
    "Tapez pour effacer la mémoire.\n\n## Horaires\n\n"
    "## Prix\n\n- Cela coûte 52 euros.\n- Le maison blanche est grande.\n"
)
GUIDE = {"file": ("en.md", SOURCE), "translation": ("fr.md", TARGET)}
CATALOGUE = """msgid ""
msgstr "Language: fr\\nContent-Type: text/plain; charset=UTF-8\\n"

# Ask Ana.
#. On the toolbar
#, fuzzy, c-format
msgctxt "menu"
msgid "The folder %s is empty."
msgstr "Le dossier est vide."

msgid "Print the page.\\nClose the window."
msgstr ""
"""


@pytest.fixture
def slow_server(monkeypatch):
    take = OpenReview.take
    monkeypatch.setattr(OpenReview, "take", lambda *arguments: time.sleep(0.4) or take(*arguments))


def test_tokens_are_moved_removed_and_put_back(page, client):
    opened(page, client, GUIDE)
    go(page, 3, "e", "Control+a", "=Consultez le manuel", "Enter")
    assert "vieux. Consultez le manuel\n" in downloaded(page).decode()
    go(page, 3, "e", "Control+Shift+ArrowLeft", "F8", "=.", "Enter")
    assert "Consultez le [manuel](https://example.org/g).\n" in downloaded(page).decode()
    go(page, 3, "e", "ArrowLeft", "Shift+ArrowLeft", "Control+x", "Home", "Control+v", "Enter")
    expect(page.locator(".editor .refusal")).to_contain_text("does not close")
    press(page, "Escape", "e", "ArrowLeft", "ArrowLeft", *["Backspace"] * 6, "Enter")
    go(page, 4, "e", "Home", "Control+ArrowRight", "= reset", "Enter")
    expect(page.locator(".row.current .token").nth(1)).to_have_text("reset")
    text = downloaded(page).decode()
    assert "Consultez le .\n\nTapez `reset` pour" in text


def test_a_missing_paragraph_is_written_as_one(page, client):
    opened(page, client, GUIDE)
    go(page, 7, "e", "=Venez tôt.", "Enter")
    go(page, 6, "e", "=Nous ouvrons en semaine.", "Enter")
    assert downloaded(page).decode() == TARGET.replace(
        "## Prix", "Nous ouvrons en semaine. Venez tôt.\n\n## Prix"
    )


def test_a_catalogue_gets_its_words_states_and_notes(page, client):
    opened(page, client, {"file": ("fr.po", CATALOGUE)})
    expect(page.locator("#unit")).to_contain_text("contextmenucommentOn the toolbar Ask Ana.")
    expect(page.locator("#state")).to_have_value("draft")
    press(page, "e", "Home", *["ArrowRight"] * 10, "= ", "F8", "Control+Enter")
    press(page, "e", "=Imprimez la page.", "F8", "=Fermez la fenêtre.", "Enter", "n", "=à relire", "Enter")
    expect(page.locator("#summary")).to_contain_text("1 of 2 confirmed")
    assert downloaded(page).decode() == (
        CATALOGUE.replace("fuzzy, ", "")
        .replace("dossier est", "dossier %s est")
        .replace('msgid "Print', '# à relire\nmsgid "Print')
        .replace('msgstr ""\n', 'msgstr ""\n"Imprimez la page.\\n"\n"Fermez la fenêtre."\n')
    )


def test_a_tab_neither_overwrites_nor_undoes_another(page, client):
    other = another_tab(opened(page, client, GUIDE))
    go(other, 2, "e", "Control+a", "=Du second.")
    go(page, 2, "e", "Control+a", "=Du premier.", "Enter")
    saved(page)
    press(other, "Enter")
    expect(other.locator(".editor .refusal")).to_contain_text("Another tab changed this to “Du premier.”")
    expect(other.locator(".box")).to_have_text("Du second.")
    press(other, "Escape", "u")
    assert b"Du premier." in downloaded(other)
    go(other, 2, "e", "= Et du second.", "Enter")
    saved(other)
    press(page, "u")
    expect(page.locator("#error")).to_contain_text("another tab")
    assert b"Du premier. Et du second." in downloaded(page)


def test_keys_during_a_save_are_neither_lost_nor_skip_a_finding(page, client, slow_server):
    opened(page, client, GUIDE)
    go(page, 9, "e", "=25", "Enter", "e", "= Enfin.", "Enter", "j")
    saved(page)
    expect(page.locator("#findings [aria-current=true]")).to_contain_text("La maison blanche")
    press(page, "a")
    assert "- Cela coûte 25 euros. Enfin.\n- La maison blanche" in downloaded(page).decode()


def test_an_open_edit_and_the_place_outlive_reload_and_back(page, client):
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto("/")
    opened(page, client, GUIDE)
    press(page, "/", "=magasin", "Enter", "ArrowDown")
    expect(page.locator("#sought")).to_have_text("2 of 10 sentences")
    go(page, 2, "e", "Control+a", "=Presque fini")
    page.reload()
    expect(page.locator(".row.current .box")).to_have_text("Presque fini")
    expect(page.locator(".row")).to_have_count(2)
    page.go_back()
    expect(page.locator("#reviews")).to_contain_text("fr.mdEnglish → French")
    page.go_forward()
    expect(page.locator(".row.current")).to_contain_text("Presque fini")
    expect(page.locator("#error")).to_be_hidden()
    assert b"Presque fini" in downloaded(page)


def test_a_chosen_term_is_previewed_and_joins_the_glossary(page, client):
    opened(page, client, GUIDE)
    box = page.get_by_label("Another rendering of shop")
    box.focus()
    press(page, "=jade", "Escape")
    expect(box).to_have_value("")
    box.focus()
    press(page, "=boutique", "Enter")
    expect(page.locator("#preview")).to_contain_text("La boutique est vieille.")
    press(page, "Escape")
    assert downloaded(page).decode() == TARGET
    box.focus()
    press(page, "Enter")
    page.locator("#preview [type=checkbox]").first.uncheck()
    page.click("text=Apply")
    expect(page.locator(".row")).to_have_count(2)
    assert "# Le magasin\n\nLa boutique est vieille." in downloaded(page).decode()
    assert downloaded(page, "#glossary").decode().split() == ["source", "target", "shop", "boutique"]


def test_a_long_review_is_checked_at_once_near_an_edit_and_as_a_whole_in_a_pause(page, client, monkeypatch):
    monkeypatch.setattr("docweft.server.reviews._PAUSE", 0.1)
    monkeypatch.setattr("docweft.pipeline.review.workbench.SHORT", 5)
    source, target = (
        "".join(f"{words} {at}.\n\n" for at in range(11))
        for words in ("The car is in lot", "La voiture est sur la place")
    )
    opened(page, client, {"file": ("a.txt", source), "translation": ("a.txt", target)})
    go(page, 8, "e", "Control+a", "=Le véhicule est sur la place 7.", "Enter")
    expect(page.locator("#findings")).to_contain_text("“car” is “véhicule” here")
    expect(page.locator("#terms")).to_contain_text("véhicule ×1")
    page.get_by_label("Another rendering of car").fill("auto")
    press(page, "Enter")
    expect(page.locator("#preview li").first).to_contain_text(
        "Sentence 8 · “véhicule” stands for it only here"
    )
    press(page, "Enter")
    expect(page.locator("#summary")).to_contain_text("11 changed")
    text = downloaded(page).decode()
    assert (text.count("L'auto"), text.count("Le véhicule")) == (10, 1)


def test_dismissed_findings_filters_redo_and_the_memory(page, client):
    opened(page, client, GUIDE)
    page.select_option("#kind", "agreement")
    expect(page.locator("#findings li")).to_have_count(1)
    press(page, "d", "u", "r")
    page.click("text=Dismissed (1)")
    page.click("text=Restore")
    expect(page.locator("#findings li")).to_have_count(1)
    go(page, 1, "c", "c")
    expect(page.locator("#summary")).to_contain_text("2 of 10 confirmed")
    page.select_option("#shown", "open")
    expect(page.locator(".row")).to_have_count(8)
    memory = downloaded(page, "#memory")
    assert read_again({"file": ("a.tmx", "")}, memory) == "Le magasin Le magasin est vieux."


def test_an_accessibility_scan_finds_nothing_serious(page, client):
    if not AXE.exists():
        pytest.skip("needs axe-core: npm install --no-save axe-core")

    def scan():
        page.evaluate(AXE.read_text("utf-8"))
        found = page.evaluate("axe.run()")["violations"]
        assert not [
            (one["id"], one["nodes"][0]["html"]) for one in found if one["impact"] in ("serious", "critical")
        ]

    opened(page, client, GUIDE)
    go(page, 3, "e")
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        scan()
    page.get_by_label("Another rendering of shop").fill("boutique")
    press(page, "Enter")
    expect(page.locator("#preview")).to_be_visible()
    scan()
    for path, shown in (("/", "#reviews"), ("/units", "#start"), ("/judge", "#start")):
        page.goto(path)
        expect(page.locator(shown)).to_be_visible()
        scan()
