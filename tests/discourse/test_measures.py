"""Consistency and readability on documents whose tags and alignment are given."""

from math import isnan, log

import pytest
from hypothesis import given
from hypothesis import strategies as st
from spacy.lang.en import English
from spacy.lang.es import Spanish
from spacy.tokens import Doc

from docweft.discourse.brief import Brief
from docweft.discourse.consistency import Consistency
from docweft.discourse.rates import share
from docweft.discourse.readability import Readability, ovix_statistics, type_token_statistics
from docweft.document import LanguagePair
from docweft.language.pairs import Pair

BRIEF = Brief(LanguagePair("en", "es"))
ENGLISH, SPANISH = English().vocab, Spanish().vocab


def pair(source, target, links=None):
    """Every word is a noun. Without `links`, words align in order."""

    def doc(vocabulary, words):
        return Doc(vocabulary, words, pos=["NOUN"] * len(words), lemmas=[w.removesuffix("s") for w in words])

    source, target = doc(ENGLISH, source.split()), doc(SPANISH, target.split())
    return Pair(source, target, links or [(i, i) for i in range(min(len(source), len(target)))])


def rendered(word, **counts):
    return [pair(word, rendering) for rendering, count in counts.items() for _ in range(count)]


def measured(name, bitext, reference=None):
    measures = [*Consistency(BRIEF).measures(), *Readability(BRIEF).measures()]
    [measure] = [measure for measure in measures if measure.name == name]
    return measure.formula(measure.statistics(bitext, reference))


DESK = rendered("desk", escritorio=2, mesa=2, mostrador=3)
HOUSE = rendered("house", cámara=5, casa=3)
DOG = rendered("dog", perro=3, perros=2)


def test_f_amb_is_the_share_of_words_with_several_renderings():
    assert measured("f_amb", DESK + HOUSE + DOG) == 15 / 20


def test_weighted_f_amb_finds_the_papers_desk_more_ambiguous_than_its_house():
    assert measured("f_amb", DESK) == measured("f_amb", HOUSE)
    assert measured("f_amb_weighted", DESK) == pytest.approx(1 - 17 / 49)
    assert measured("f_amb_weighted", HOUSE) == pytest.approx(1 - 34 / 64)


@pytest.mark.parametrize(("counts", "expected"), [((1, 1, 0), 0.5), ((9, 1, 0), 0.82), ((2, 2, 2), 1 / 3)])
def test_hhi_on_guillous_examples(counts, expected):
    bitext = rendered("desk", **dict(zip(["mesa", "escritorio", "mostrador"], counts, strict=True)))
    assert measured("hhi", bitext) == pytest.approx(expected)


def test_hhi_is_a_mean_over_repeated_words():
    assert measured("hhi", DESK + DOG + rendered("cat", gato=1)) == pytest.approx((17 / 49 + 1) / 2)


def test_ltcr_sums_pairs_over_terms():
    assert measured("ltcr", DESK + HOUSE) == pytest.approx(100 * (5 + 13) / (21 + 28))


def test_only_terms_that_the_reference_holds_to_can_be_split():
    reference = rendered("desk", mesa=7) + HOUSE + DOG
    assert measured("split_terms", DESK + HOUSE + DOG, reference) == 50


@pytest.mark.parametrize("name", ["hhi", "ltcr", "split_terms"])
def test_without_a_repeated_word_there_is_nothing_to_measure(name):
    bitext = [*rendered("desk", mesa=1), pair("desk", "")]
    assert isnan(measured(name, bitext, bitext))


def test_q_value_of_words():
    bitext = rendered("desk", mesa=2, escritorio=1) + rendered("table", mesa=1)
    values = [2 / (2 + 2), 2 / (2 + 2), 1 / (2 + 1), 1 / (1 + 2)]
    assert measured("q_word", bitext) == pytest.approx(sum(values) / 4)


def test_q_value_of_phrases_counts_those_that_the_alignment_supports():
    # Each word, "red house" and all three; "big red" would enclose "casa".
    crossed = pair("big red house", "gran casa roja", [(0, 0), (1, 2), (2, 1)])
    assert measured("q_phrase", [crossed, pair("house", "casa")]) == pytest.approx((4 * 0.5 + 2 * 1) / 6)


def test_ttr_and_ovix_by_the_papers_formulas():
    texts = ["La casa, la mesa.", "¡LA casa!"]
    assert share(type_token_statistics(texts)) == 3 / 6
    assert share(ovix_statistics(texts)) == pytest.approx(log(6) / log(2 - log(3) / log(6)))
    assert isnan(share(ovix_statistics(["Una casa."])))


def test_words_in_other_scripts():
    assert type_token_statistics(["हिन्दी भाषा हिन्दी", "中文中"]) == (4, 6)


@given(st.lists(st.tuples(st.sampled_from(["desk", "house"]), st.sampled_from(["mesa", "casa"])), min_size=1))
def test_weighting_never_raises_f_amb_and_order_does_not_matter(words):
    bitext = [pair(*both) for both in words]
    assert 0 <= measured("f_amb_weighted", bitext) <= measured("f_amb", bitext) <= 1
    assert measured("f_amb_weighted", bitext[::-1]) == pytest.approx(measured("f_amb_weighted", bitext))
