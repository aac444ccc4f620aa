"""Against what Moses and Docent recorded on the same model."""

import csv
import re
from dataclasses import replace
from itertools import groupby

import pytest

from docweft.engines.markup import parse_markup
from docweft.engines.phrase import features, load_phrase_engine
from docweft.engines.phrase.derivations import state_of
from docweft.engines.protocol import Request
from docweft.search import evaluate, search
from docweft.search.starts import random_state
from tests.engines.phrase.toy import LANGUAGES

DOCENT_COLUMNS = {
    "distortion": "d_0",
    "limit_violations": "d_1",
    "word_penalty": "w",
    "phrase_penalty": "pp",
    "oov": "oov",
    "lm": "lm",
    **{f"tm{index}": f"tm_{index}" for index in range(4)},
}
DOCUMENT_COLUMNS = {"type_token": "ttr", "ovix": "ovix", "q_phrase": "qp", "q_word": "qw", "parity": "parity"}


@pytest.fixture(scope="module")
def moses(shared):
    return load_phrase_engine(shared / "peers/moses.ini", LANGUAGES)


@pytest.fixture(scope="module")
def docent(shared):
    engine = load_phrase_engine(shared / "peers/docent-docfeatures.xml", LANGUAGES)
    return engine.with_feature(features.parity("parity"), 0)


@pytest.fixture(scope="module")
def requests(shared):
    return list(map(Request, lines(shared / "peers/test.en")))


def lines(path):
    return path.read_text(encoding="utf-8").removesuffix("\n").split("\n")


def numbers(line):
    """The values on an n-best line, with the total as one more."""
    _, _, values, total, *_ = line.split(" ||| ")
    groups = re.findall(r"(\S+)=((?: [-\d.e+]+)+)", f"{values} total= {total}")
    return {(name, index): float(n) for name, group in groups for index, n in enumerate(group.split())}


def assert_as_recorded(derivation, line):
    recorded, ours = numbers(line), numbers(derivation.n_best_line(0))
    assert derivation.text == line.split(" ||| ")[1].strip()
    # Moses prints six digits, which for large totals is coarser than a thousandth.
    assert {key: ours[key] for key in recorded} == pytest.approx(recorded, abs=1e-3, rel=5e-6)


def test_feature_values_equal_those_of_moses(shared, moses, requests):
    phrases = moses.phrases(requests)
    state = state_of(phrases, lines(shared / "peers/moses/stack200.trace"))
    scored = moses.derivations(phrases, moses.problem(phrases, state), [[row] for row in state])
    for [derivation], line in zip(scored, lines(shared / "peers/moses/stack200.nbest"), strict=True):
        assert_as_recorded(derivation, line)


@pytest.mark.parametrize("mode", ["exclusive", "inclusive"])
def test_markup_gives_what_it_gives_in_moses(shared, moses, mode):
    marked = map(parse_markup, lines(shared / "peers/moses/xml-input.en"))
    replies = moses.changed(markup=mode).decode([Request(one.text, one.suggestions) for one in marked])
    for [best], line in zip(replies, lines(shared / f"peers/moses/xml-{mode}.nbest"), strict=True):
        assert_as_recorded(best, line)


def test_the_beam_decoder_finds_translations_as_good_as_those_of_moses(moses, requests):
    assert sum(best.score for [best] in moses.decode(requests[:148])) >= -38_981.0


def test_feature_values_equal_those_of_docent(shared, docent, requests):
    def rows(name):
        return list(
            csv.DictReader(lines(shared / "peers/docent" / name), delimiter="\t", quoting=csv.QUOTE_NONE)
        )

    documents = {(row["state"], row["docid"]): row for row in rows("states.documents.tsv")}
    for key, group in groupby(rows("states.sentences.tsv"), lambda row: (row["state"], row["docid"])):
        sentences, recorded = list(group), documents.pop(key)
        phrases = docent.phrases([requests[int(row["line"])] for row in sentences])
        state = state_of(phrases, [row["trace"] for row in sentences])
        problem = docent.problem(phrases, state)
        for [ours], row in zip(
            docent.derivations(phrases, problem, [[r] for r in state]), sentences, strict=True
        ):
            expected = {name: float(row[column]) for column, name in DOCENT_COLUMNS.items()}
            assert ours.values == pytest.approx(expected, abs=1e-3)
        values = evaluate(problem, state).values
        for column, name in DOCUMENT_COLUMNS.items():
            assert values[name] == pytest.approx(float(recorded[column]), abs=1e-3)
    assert not documents


def test_the_running_score_stays_true_and_the_limit_holds_through_a_long_search(docent, requests):
    problem = docent.problem(docent.phrases(requests[:16]))
    result = search(replace(problem, start=random_state(problem.options, 0)))
    assert result.steps > 50_000
    assert result.values == pytest.approx(evaluate(problem, result.state).values, abs=1e-6)
    assert result.values["d_1"] == 0
