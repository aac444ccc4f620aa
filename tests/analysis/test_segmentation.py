"""The segmentations here are made up for the tests; no annotator wrote them."""

import json
import random
import warnings
from itertools import combinations, pairwise
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from docweft.analysis.segmentation.grouping import by_granularity
from docweft.api.analysing.segmentation import analyze_segmentation

with warnings.catch_warnings(action="ignore"):
    import segeval


def line(cuts, mass):
    return " | ".join(" ".join(["w"] * size) for size in masses(cuts, mass))


def masses(cuts, mass):
    return tuple(end - start for start, end in pairwise([0, *sorted(cuts), mass]))


def analysed(annotators, **options):
    return analyze_segmentation(annotators, phrases=False, **options)


@pytest.fixture
def files(tmp_path):
    def write(*texts):
        paths = [tmp_path / f"{number}.txt" for number in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return paths

    return write


@given(st.lists(st.sets(st.integers(1, 11), min_size=1), min_size=2, max_size=4))
def test_similarity_is_segevals(annotators):
    pairs = combinations([masses(cuts, 12) for cuts in annotators], 2)
    expected = fmean(float(segeval.segmentation_similarity(*pair)) for pair in pairs)
    assert analysed([[line(cuts, 12)] for cuts in annotators]).similarity == pytest.approx(expected)


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [({2, 5}, {2, 5}, 1), ({2, 5}, {2, 4}, 0.95), ({2, 5}, {5}, 0.9), ((), range(1, 11), 0), ((), (), 1)],
)
def test_the_papers_three_kinds_of_error(first, second, expected):
    assert analysed([[line(first, 11)], [line(second, 11)]]).similarity == pytest.approx(expected)


def test_no_near_miss_crosses_paragraphs():
    study = analysed([["a b | c", "d e f"], ["a b c", "d | e f"]])
    assert (study.similarity, study.votes) == (0.5, [0, 0, 1, 0, 1, 0])


def test_chinese_is_measured_in_characters():
    study = analysed([["人人 有权 | 享有 生命"], ["人人有权享｜有生命"]])
    assert (study.language, study.mass_unit, study.agreement) == ("zh", "characters", 1)
    assert study.similarity == pytest.approx(1 - 0.5 / 7)


def test_two_annotators_agree_only_on_what_both_marked():
    annotators = [["a | b | c d"], ["a b | c | d"]]
    assert [one.text for one in analysed(annotators).agreed] == ["a b", "c d"]
    assert len(analysed(annotators, agreement=0.5).agreed) == 4
    assert analysed([["人人 | 有权"]] * 10).agreement == 0.3


def test_the_language_is_told_from_the_words():
    text = ["Cuando terminó la tormenta, | los agricultores cansados caminaron | hasta la orilla del río."]
    assert analysed([text, text]).language == "es"


def test_groups_baselines_and_outliers():
    chance = random.Random(0)
    coarse, fine = (
        [[line(chance.sample(range(4, 400, 4), size + n % 5), 400)] for n in range(10)] for size in (35, 90)
    )
    annotators = [*coarse, *fine, [line([7], 400)], [line(range(1, 400), 400)]]
    study = analysed(annotators, drop_outliers=True)
    assert study.outliers == ["annotator 21", "annotator 22"]
    assert [(one.name, one.mean_units) for one in study.groups] == [("all", 65.5), ("G1", 38), ("G2", 93)]
    assert all(one.similarity > one.baseline for one in (*study.groups, *study.across))
    assert (
        study == analysed(annotators, drop_outliers=True) != analysed(annotators, drop_outliers=True, seed=1)
    )
    assert len(analysed(annotators).groups[0].annotators) == 22


@pytest.mark.parametrize(
    ("words", "units", "expected"), [(580, 85, 0.796), (542, 85, 0.790), (586, 52, 0.848), (586, 132, 0.742)]
)
def test_the_papers_random_baselines(words, units, expected):
    """Tables 1 to 3. The paper's paragraphs and draws are unknown, so the match cannot be exact."""
    annotator = [line(range(1, units), words)]
    assert analysed([annotator] * 2).groups[0].baseline == pytest.approx(expected, abs=0.02)


def test_normal_counts_stay_one_group():
    assert len(by_granularity(dict(zip("abcdefghij", [5, 7, 8, 9, 9, 10, 10, 11, 12, 14], strict=True)))) == 1


def test_command(command, files, tmp_path):
    paths = files(
        "The old man | opened the door | with a <b>key</b>\n\nWe left | because it was late\n",
        "The old man | opened the door |with a <b>key</b> |\r\nWe left | because it was late\r\n".encode(
            "utf-16"
        ),
        "The old man opened | the door with a <b>key</b>\nWe left because it was late",
    )
    status, output, _ = command("analyze", "segmentation", *paths, "--json", "--report", tmp_path / "r.html")
    result = json.loads(output)
    assert (status, result["similarity"]) == (0, pytest.approx(1 - 2 * 2.5 / 3 / 13))
    assert [unit["phrase_type"] for unit in result["agreed"]] == ["NP", "VP", "PP", "Clause", "Clause"]
    page = (tmp_path / "r.html").read_text("utf-8")
    assert page.count("<svg") == 2
    assert "<b>" not in page
    assert "1.000" in command("analyze", "segmentation", paths[0], paths[0], "--no-phrases")[1]


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        (["a | b"], "at least two"),
        (["a | b", "\n"], "1.txt has no text"),
        (["a | b", "\na | c"], "1.txt, line 2: “c” where"),
        (["a | b", "a | b\nc"], "has 2 paragraphs"),
        (["a\nb", "a\nb"], "no place for a boundary"),
    ],
)
def test_bad_input(command, files, texts, message):
    status, _, error = command("analyze", "segmentation", *files(*texts))
    assert status == 2
    assert message in error
