import random
from collections import Counter
from types import SimpleNamespace

import pytest

from docweft.discourse.brief import Brief
from docweft.discourse.phenomenon import Candidate, Change
from docweft.discourse.tightness import Tightness, tightness_feature
from docweft.discourse.tightness_profiles import profile_of
from docweft.document import Edit, LanguagePair, Span
from docweft.language.pairs import Pair
from docweft.language.pmi import PmiStore
from docweft.language.pmi.counting import write_store
from docweft.language.pmi.words import ContentWords
from docweft.pipeline.choosing import Choices, best_state, default_weights
from docweft.pipeline.weighing.weigher import Verdict


def store_of(paragraphs, folder):
    write_store(paragraphs, ContentWords("en", frozenset({"the"})), folder)
    return PmiStore(folder)


def test_the_tracker_follows_the_measure(tmp_path):
    chance, words = random.Random(0), [letter * 2 for letter in "abcdefghijkl"]
    store = store_of([chance.sample(words[:-1], 3) for _ in range(20)], tmp_path)
    options = [Counter(chance.choices(words, k=chance.randrange(4))) for _ in range(15)]
    tracker, state, value = tightness_feature(store, options, 1).tracker(), {}, 0
    for _ in range(200):
        changes = {chance.randrange(3): chance.sample(range(15), 2) for _ in range(2)}
        used = frozenset(word for row in (state | changes).values() for one in row for word in options[one])
        profile, gain = profile_of(used, store), tracker.propose(changes)
        assert value + gain == pytest.approx(profile.tightness if profile.seen else 0, abs=2e-3)
        if chance.random() < 0.5:
            tracker.commit()
            state, value = state | changes, value + gain


@pytest.mark.parametrize(("given", "expected"), [(True, "the hitting rookie"), (False, "the stern rookie")])
def test_the_search_prefers_the_associated_word(tmp_path, given, expected):
    store_of([["hitting", "rookie"], ["stern", "rookie"], *[["stern", "judge"]] * 4], tmp_path)
    phenomenon = Tightness(Brief(LanguagePair("fr", "en"), pmi=tmp_path if given else None))
    bitext = [Pair(None, SimpleNamespace(text="the stern rookie"), [])]
    other = Candidate(
        "term", "split-term", "", 0, Span(4, 9), changes=(Change(0, Edit(Span(4, 9), "hitting")),)
    )
    choices = Choices.among(bitext, [[Verdict(other, {}, -0.5)]])
    features = list(phenomenon.features(bitext, [one and one.candidate for one in choices.options]))
    problem = choices.problem(0.5, features, default_weights([phenomenon]))
    assert problem.render(best_state(problem)) == [expected]
