import pytest

from docweft.search.formulas import ovix, tally

DESK = [("desk", "escritorio")] * 2 + [("desk", "mesa")] * 2 + [("desk", "mostrador")] * 3
HOUSE = [("house", "cámara")] * 5 + [("house", "casa")] * 3


def test_only_the_weighted_form_finds_desk_more_ambiguous_than_house():
    desk, house = tally(DESK), tally(HOUSE)
    assert desk.ambiguous / desk.pairs == house.ambiguous / house.pairs == 1
    assert (desk.impurity, house.impurity) == pytest.approx((32 / 7, 30 / 8))


def test_a_word_with_one_rendering_is_not_ambiguous():
    counts = tally([*HOUSE, ("home", "casa"), ("home", "casa")])
    assert (counts.ambiguous, counts.minority, counts.target_types) == (8, 3, 2)
    assert counts.q_sum == pytest.approx(25 / 3 + 9 / 4 + 4 / 3)


def test_ovix():
    assert ovix(10, 100) == pytest.approx(4.60517 / 0.405465, rel=1e-5)
    assert ovix(5, 5) == float("inf")
