"""The pages, in Chromium."""

import json
from threading import Event

import pytest
from playwright.sync_api import expect
from scipy.stats import binomtest

import docweft

SOURCE = (
    "# The shop 🚲\n\nThe shop is old. We like the small shops.\n\n"
    "It costs 25 euros. Type `<img src=x>` now.\n"
)
TARGET = (
    "# Le magasin 🚲\n\nLe magasin est vieux. Nous aimons les petits magasins.\n\n"
    "Cela coûte 52 euros. Tapez `<img src=x>` maintenant.\n\n"
)


def upload(page, field, name, text):
    page.set_input_files(f"[name={field}]", {"name": name, "mimeType": "text/plain", "buffer": text.encode()})


def downloaded(page):
    with page.expect_download() as download:
        page.click("#download")
    return download.value.suggested_filename, download.value.path().read_text(encoding="utf-8")


def test_a_pair_is_reviewed_by_keyboard_and_outlives_a_reload_and_a_restart(page, start):
    page.goto("/")
    upload(page, "file", "shop.md", f"{SOURCE}\nThe white house is big.\n")
    upload(page, "translation", "magasin.md", f"{TARGET}La maison blanc est grande.\n")
    page.click("text=Start")
    summary, current = page.locator("#summary"), page.locator("#findings [aria-current=true]")
    expect(summary).to_contain_text("en → fr · 2 open")
    page.keyboard.press("j")
    expect(current).to_contain_text("La maison blanche est grande.")
    page.keyboard.press("a")
    expect(summary).to_contain_text("1 open · 1 changed")
    page.keyboard.press("d")
    expect(summary).to_contain_text("0 open")
    page.keyboard.press("u")
    expect(current).to_contain_text("52")
    page.keyboard.press("e")
    page.keyboard.type("25")  # the words at fault are selected
    page.keyboard.press("Enter")
    expect(summary).to_contain_text("0 open · 2 changed")
    page.get_by_label("Another rendering of shop").fill("boutique")
    page.keyboard.press("Enter")
    expect(page.locator("#preview")).to_contain_text("change 3 sentences")
    page.keyboard.press("Enter")
    expect(page.locator("#rows")).to_contain_text("les petites boutiques")
    expect(page.locator(".row:visible")).to_have_count(3)
    page.keyboard.press("Escape")
    expect(page.locator(".row:visible")).to_have_count(6)
    page.dblclick(".row >> text=The white house")
    page.keyboard.type("never mind")
    page.keyboard.press("Escape")
    page.keyboard.press("ArrowUp")
    expect(page.locator(".row.current")).to_contain_text("Tapez")
    assert not page.locator("#rows img").count()

    expect(page.locator("#error")).to_be_hidden()
    page.reload()
    expect(summary).to_contain_text("0 open · 5 changed")
    expected = (
        "# La boutique 🚲\n\nLa boutique est vieille. Nous aimons les petites boutiques.\n\n"
        "Cela coûte 25 euros. Tapez `<img src=x>` maintenant.\n\nLa maison blanche est grande.\n"
    )
    assert downloaded(page) == ("magasin.md", expected)
    assert start().get(f"/reviews/{page.url.partition('#')[2]}/file").text == expected


def test_a_dropped_source_is_translated_and_can_be_deleted(page, engine, tmp_path):
    translate, may_finish = engine.translate, Event()
    engine.translate = lambda *arguments: may_finish.wait(120) and translate(*arguments)
    page.goto("/")
    transfer = page.evaluate_handle(
        "() => { const t = new DataTransfer();"
        " t.items.add(new File(['The house is old.'], 'a.txt')); return t }"
    )
    page.dispatch_event("h1", "drop", {"dataTransfer": transfer})
    page.click("text=Start")
    expect(page.locator("#error")).to_have_text("Choose under “To” which language to translate it into")
    page.select_option("[name=target]", label="French")
    page.dblclick("text=Start")
    expect(page.locator("#waiting progress")).to_be_visible()
    page.go_back()
    expect(page.locator("#reviews tbody tr")).to_contain_text(["…"])
    may_finish.set()
    page.click("#reviews >> text=a.fr.txt")
    expect(page.locator("#rows")).to_contain_text("La maison est vieille.")
    assert downloaded(page) == ("a.fr.txt", "La maison est vieille.")
    page.on("dialog", lambda dialog: dialog.accept())
    page.click("#delete")
    expect(page.locator("#start")).to_be_visible()
    assert not list(tmp_path.rglob("*.txt"))


def test_empty_and_swapped_files_are_named_and_a_file_can_be_removed(page):
    page.goto("/")
    page.select_option("[name=target]", "fr")
    upload(page, "file", "magasin.md", TARGET)
    for text, message in ((" \n", "shop.md is empty"), (SOURCE, "seem to be swapped")):
        upload(page, "translation", "shop.md", text)
        page.click("text=Start")
        expect(page.locator("#error")).to_contain_text(message)
    page.get_by_label("Remove the file: Translation").last.click()
    upload(page, "file", "a.notes", "Water.")
    page.click("text=Start")
    expect(page.locator("#error")).to_contain_text("choose “text” under “Read as”")


def test_meaning_units_are_saved_as_the_study_reads_them(page):
    page.goto("/units")
    upload(page, "file", "text.txt", "When it rains, we stay at home.\r\n\r\nThen | we <b>read</b>.\r\n")
    page.fill("[name=annotator]", "ana")
    page.click("button:text-is('Start')")
    other = page.context.new_page()
    page.get_by_label("rains,").check()
    other.goto("/units")
    other.get_by_label("stay").check()
    expect(page.get_by_label("stay")).to_be_checked()
    page.get_by_label("stay").uncheck()
    page.reload()
    name, text = downloaded(page)
    assert (name, text) == ("ana.txt", "When it rains, | we stay at home.\nThen | we <b>read</b>.\n")
    other = ["When it rains, we stay | at home.", "Then | we <b>read</b>."]
    assert docweft.analyze_segmentation({"ana": text.splitlines(), "ben": other}, phrases=False)


@pytest.mark.parametrize(
    ("text", "language"), [("わたしはりんごをたべます。", "ja"), ("ฉันชอบกินข้าวที่บ้าน", "th")]
)
def test_a_text_is_pasted_after_a_file_and_studied_in_its_own_script(page, text, language):
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto("/units")
    upload(page, "file", "text.txt", "When it rains.")
    page.fill("[name=annotator]", "ana")
    page.click("button:text-is('Start')")
    page.click("#clear")
    page.fill("[name=text]", text)
    page.click("button:text-is('Start')")
    page.locator("#paragraphs input").nth(3).check()
    study = docweft.analyze_segmentation([downloaded(page)[1].splitlines(), [text]], phrases=False)
    assert (study.language, list(study.units.values())) == (language, [2, 1])


def judge(page, key):
    page.wait_for_timeout(450)
    page.keyboard.press(key)


def test_judging_is_blind_and_ends_in_a_sign_test(page):
    def catalogue(word):
        entries = (f'msgid "Line {at}"\nmsgstr "{word if at else "pareil"}"\n\n' for at in range(7))
        return "".join(entries)

    page.goto("/judge")
    for field, word in (("source", "autre"), ("baseline", "mauvais"), ("system", "bon")):
        upload(page, field, "fr.po", catalogue(word))
    page.click("button:text-is('Start')")
    expect(page.locator("#source")).to_contain_text("Line")
    page.wait_for_timeout(450)
    page.dblclick("#equal")
    page.wait_for_timeout(450)
    for _ in range(3):
        page.keyboard.down("1" if page.inner_text("#left mark") == "mauvais" else "3")
    page.keyboard.up("1"), page.keyboard.up("3")
    other = page.context.new_page()
    other.goto("/judge")
    for number, tab in enumerate([other, page, other, page], start=3):
        expect(tab.locator("#position")).to_have_text(f"{number} of 6")
        assert "fr.po" not in tab.inner_text("#work")
        judge(tab, "1" if tab.inner_text("#left mark") == "bon" else "3")
    page.reload()
    page.context.set_offline(True)
    page.click("#reveal")
    page.keyboard.press("u")
    expect(page.locator("#result")).to_contain_text(
        "fr.po (other system) is better in 4, equal in 1 and worse in 1"
    )
    result = json.loads(downloaded(page)[1])
    assert result["p"] == pytest.approx(binomtest(4, 5).pvalue)
    assert sorted(one["segment"] for one in result["judgements"]) == [2, 3, 4, 5, 6, 7]


def test_the_key_is_asked_for_once(browser, start):
    page, asked = browser.new_page(), []
    page.on("dialog", lambda dialog: asked.append(dialog.message) or dialog.accept("sesame"))
    page.goto(f"{start(key='sesame').base_url}/judge")
    for field in ("source", "baseline", "system"):
        upload(page, field, "a.txt", field)
    page.click("button:text-is('Start')")
    expect(page.locator("#position")).to_have_text("1 of 1")
    page.reload()
    judge(page, "2")
    page.click("#reveal")
    expect(page.locator("#test")).to_contain_text("p = 1")
    assert len(asked) == 1
    page.close()
