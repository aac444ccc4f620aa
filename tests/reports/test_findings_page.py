from dataclasses import replace

import lxml.html
import pytest

import docweft
from docweft.reports.findings_page import findings_page

ATTACK = "<img src=x onerror=alert(1)></script>"
SOURCE = [
    "The computer is old.",
    "Turn off the computer.",
    "The computer is fast.",
    "I cleaned the computer.",
    f"Wait 30 days. {ATTACK}",
]
TARGET = [
    "El ordenador es viejo.",
    "Apague el ordenador.",
    "La computadora es rápida.",
    "Limpié el ordenador.",
    f"Espere 13 días. {ATTACK}",
]


@pytest.fixture(scope="module")
def result():
    return docweft.check(SOURCE, TARGET, target_language="es", kinds=["term", "omission"])


def test_the_page_is_self_contained_and_text_stays_text(result):
    sentences = [replace(sentence, file=ATTACK) for sentence in result.sentences]
    page = lxml.html.fromstring(findings_page(replace(result, sentences=sentences)))
    assert not page.xpath("//img | //*[@src]")
    assert all(link.startswith(("#", "data:")) for link in page.xpath("//@href"))
    assert " ".join(side.text_content() for side in page.xpath("//article/p[@lang='es']")) == " ".join(TARGET)
    assert [each.text_content().split() for each in page.xpath("//*[@id='terms']//span")] == [
        ["ordenador", "×3", "1", "2", "4"],
        ["computadora", "×1", "3"],
    ]


def test_ticks_outlive_a_reload_counts_follow_filters_and_a_term_is_gone_to(result, browser, tmp_path):
    findings = [replace(one, severity="note" if one.kind == "term" else "error") for one in result.findings]
    (path := tmp_path / "report.html").write_text(findings_page(replace(result, findings=findings)), "utf-8")
    page = browser.new_page(viewport={"width": 900, "height": 300})
    page.goto(path.as_uri())
    assert page.inner_text("label:has([value=term])").split() == ["term", "0", "of", "1"]
    page.locator(".dismiss input:visible").check()
    page.reload()
    assert page.inner_text("#command") == f"--dismiss {findings[1].id}"
    page.check("[value=note]")
    page.click("[data-term]")
    assert 0 < page.locator("article:visible").first.bounding_box()["y"] < 150
    assert "term (1)" in page.inner_text("#chart")
    page.close()


def test_a_report_repeats_the_terminals_warnings(command, tmp_path):
    (source := tmp_path / "a.txt").write_text("The house is old and small.")
    (target := tmp_path / "b.txt").write_bytes("La casa es vieja y pequeña.".encode("cp1252"))
    _, _, said = command("check", source, target, "--to", "es", "--report", tmp_path / "r.html")
    page = lxml.html.fromstring((tmp_path / "r.html").read_bytes())
    [warning] = page.xpath("//*[@class='warnings']//li/text()")
    assert "not UTF-8" in warning
    assert warning in said


def test_filters_terms_and_dismissing_in_a_browser(result, browser):
    page = browser.new_page(viewport={"width": 500, "height": 800})
    page.set_content(findings_page(result))

    def shown():
        return page.locator("article:not([hidden]) .line").all_inner_texts(), page.locator(".lane a").count()

    assert shown() == (["3", "5"], 2)
    page.locator("[value=omission]").click()
    assert shown() == (["3"], 1)
    page.locator("[data-term]").first.click()
    assert shown() == (["1", "2", "3", "4"], 1)
    marks = page.locator("article p[lang=es] [data-colour]").all()
    assert [mark.get_attribute("data-colour") for mark in marks] == ["0", "0", "1", "0"]
    page.locator("article:not([hidden]) .dismiss input").first.click()
    assert page.inner_text("#command") == f"--dismiss {result.findings[0].id}"
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
