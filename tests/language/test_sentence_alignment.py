import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from docweft.language import sentence_alignment
from docweft.language.sentence_alignment import Meanings, align_sentences


def test_drops_splits_and_joins():
    source = [
        "The museum opens at nine.",
        "Dogs must wait outside in the courtyard, where there is water for them.",
        "Tickets cost ten euros, and children enter for free.",
        "The café is upstairs.",
        "It sells cake.",
    ]
    target = [
        "El museo abre a las nueve.",
        "Las entradas cuestan diez euros.",
        "Los niños entran gratis.",
        "La cafetería está arriba y vende tarta.",
    ]
    [beads] = align_sentences([(source, target)], 1.09)
    assert [tuple(map(list, bead)) for bead in beads] == [([0], [0]), ([1], []), ([2], [1, 2]), ([3, 4], [3])]


@settings(max_examples=15)
@given(*[st.lists(st.sampled_from(["Yes.", "The cat sleeps all day.", "?", ""]), max_size=7)] * 2)
def test_beads_cover_both_texts_in_order(source, target):
    [beads] = align_sentences([(source, target)], 1.0)
    assert [i for bead in beads for i in bead[0]] == list(range(len(source)))
    assert [j for bead in beads for j in bead[1]] == list(range(len(target)))


def test_the_band_follows_a_long_gap():
    chance = np.random.default_rng(1)
    source = Meanings(
        chance.normal(size=(900, 64)).astype(np.float32), chance.uniform(40, 200, 900).astype(np.float32)
    )
    kept = [*range(200), *range(500, 900)]
    path = sentence_alignment._path(source, Meanings(source.vectors[kept], source.lengths[kept]))
    assert {(i, j) for j, i in enumerate(kept)} <= set(path)
