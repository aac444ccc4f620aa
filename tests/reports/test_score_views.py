import csv
import io
import json
import re
from math import nan

import lxml.html
import pytest
from hypothesis import given
from hypothesis import strategies as st

import docweft
from docweft.metrics.comparison import Comparison, MetricInfo, SystemScores
from docweft.metrics.significance import Significance
from docweft.reports.charts import Axis
from docweft.reports.score_page import as_html
from docweft.reports.score_tables import as_csv, as_json, as_latex, as_text

ODD_NAME = "=a_b & <i>50%</i>"


@pytest.fixture
def comparison():
    baseline = SystemScores(
        "base",
        scores={"ter": 60.0, "hhi": nan},
        documents={"ter": [50.0, 70.0], "hhi": [nan, nan]},
        intervals={"ter": (55.0, 65.0), "hhi": (nan, nan)},
    )
    tuned = SystemScores(
        ODD_NAME,
        scores={"ter": 51.0, "hhi": 0.75},
        documents={"ter": [52.0, 50.0], "hhi": [0.75, nan]},
        runs={"ter": [50.0, 52.0], "hhi": [0.5, 1.0]},
        deviations={"ter": 1.414, "hhi": 0.354},
        intervals={"ter": (48.0, 54.0), "hhi": (0.7, 0.8)},
        p_values={"ter": 0.01, "hhi": nan},
    )
    metrics = [MetricInfo("ter", False, "nrefs:1"), MetricInfo("hhi", True, "lang:en-es")]
    return Comparison([baseline, tuned], ["d1", "d2"], 9, Significance("bootstrap", 1000, 0), metrics)


def test_text(comparison):
    lines = [" ".join(line.split()) for line in as_text(comparison, per_document=True).splitlines()]
    assert lines[:6] == [
        "system TER HHI",
        "base 60.00 n/a",
        "[55.00, 65.00]",
        f"{ODD_NAME} 51.00 ± 1.41 0.7500 ± 0.3540",
        "[48.00, 54.00] [0.7000, 0.8000]",
        "* p = 0.0100 p = n/a",
    ]
    assert {"d2 base 70.00 n/a", "TER nrefs:1"} <= set(lines)


def test_json_has_null_where_nothing_was_measured(comparison):
    result = json.loads(as_json(comparison, per_document=True), parse_constant=pytest.fail)
    assert result["systems"][0]["scores"] == {"ter": 60, "hhi": None}
    assert result["systems"][1]["documents"][1] == {"id": "d2", "scores": {"ter": 50, "hhi": None}}
    assert result["signatures"] == {"ter": "nrefs:1", "hhi": "lang:en-es"}
    assert result["significance"]["unit"] == "document"


def test_csv_has_one_row_a_score_and_no_formula(comparison):
    rows = list(csv.reader(io.StringIO(as_csv(comparison, per_document=True))))
    assert len(rows) == 1 + 2 * 2 * 3
    assert [f"'{ODD_NAME}", "", "ter", "51.0", "1.414", "48.0", "54.0", "0.01", "nrefs:1"] in rows
    assert ["base", "d1", "hhi", "", "", "", "", "", "lang:en-es"] in rows


def test_latex_escapes_names_and_marks_the_lowest_error_rate(comparison):
    name = r"=a\_b \& \textless{}i\textgreater{}50\%\textless{}/i\textgreater{}"
    assert name + r" & \textbf{51.00} $\pm$ 1.41\rlap{$^{*}$} & " in as_latex(comparison)


def test_page_keeps_names_as_text_and_loads_nothing(comparison):
    page = lxml.html.fromstring(as_html(comparison))
    assert ODD_NAME in page.xpath("//td/text()")
    assert not page.xpath("//i | //*[@src] | //*[@href and not(starts-with(@href, 'data:'))]")


def test_plots_show_which_documents_got_better(comparison):
    page = lxml.html.fromstring(as_html(comparison))
    assert page.xpath("//circle[@class='better']/title/text()") == ["d2: -20.00"]
    assert page.xpath("//circle[@class='worse']/title/text()") == ["d1: +2.00"]
    assert "nan" not in " ".join(page.xpath("//svg//@*"))


@given(st.lists(st.floats(-1000, 1000), min_size=1))
def test_an_axis_holds_its_values(values):
    axis = Axis(values, 0, 100, 4)
    assert all(0 <= axis.place(value) <= 100 for value in values)
    assert 2 <= len(axis.ticks()) <= 7


def test_a_browser_draws_the_dots_in_order_and_within_the_window(comparison, browser):
    page = browser.new_page(viewport={"width": 500, "height": 800})
    page.set_content(as_html(comparison))
    baseline, tuned, _ = (dot.bounding_box()["x"] for dot in page.locator("circle.score").all())
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert 0 < tuned < baseline < 500


def test_the_page_says_whether_the_best_beats_the_runner_up():
    reference = [f"the cat number {at} sat on the mat" for at in range(30)]
    good = [line.replace("mat", "rug") for line in reference]
    systems = {"poor": ["the dog"] * 30, "good": good, "lucky": [reference[0], *good[1:]]}

    def page(**more):
        return as_html(docweft.score(systems | more, [reference], metrics="chrf", significance="bootstrap"))

    assert re.search(r"lucky leads good by [\d.]+, which may be chance", page())
    assert "best beats lucky" in page(best=reference)
