import json
import os
import shutil
import subprocess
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
USE = """<script>
const steps = [];
const lines = () => all("article:not([hidden]) .line").map(each => each.innerText);
const look = () => steps.push([lines(), all(".lane a").length]);
look();
document.querySelector("[value=omission]").click();
look();
document.querySelector("[data-term]").click();
look();
document.querySelector(".dismiss input").click();
const colours = all("article p[lang=es] [data-colour]").map(mark => mark.dataset.colour);
const fits = document.documentElement.scrollWidth <= innerWidth;
document.title = JSON.stringify([steps, colours, document.getElementById("command").innerText, fits]);
</script>"""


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


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_filters_terms_and_dismissing_in_a_browser(result, tmp_path):
    page = tmp_path / "report.html"
    page.write_text(findings_page(result).replace("</body>", f"{USE}</body>"), encoding="utf-8")
    flags = [
        "--headless",
        "--disable-background-networking",
        "--disable-component-update",
        "--window-size=500,800",
    ]
    flags += ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
    browser = ["chromium", *flags, f"--user-data-dir={tmp_path / 'profile'}", "--dump-dom", page.as_uri()]
    drawn = subprocess.run(browser, capture_output=True, check=True, timeout=120).stdout
    steps, colours, command, fits = json.loads(lxml.html.fromstring(drawn).findtext(".//title"))
    assert steps == [[["3", "5"], 2], [["3"], 1], [["1", "2", "3", "4"], 1]]
    assert colours == ["0", "0", "1", "0"]
    assert command == f"--dismiss {result.findings[0].id}"
    assert fits
