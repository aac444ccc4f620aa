import pytest

from docweft.search.formulas import ambiguous, impurity, ovix, q_term


def test_only_the_weighted_form_finds_desk_more_ambiguous_than_house():
    """The 2014 paper's example: desk is rendered 2, 2 and 3 times, and house 5 and 3 times."""
    assert ambiguous(7, 3) / 7 == ambiguous(8, 2) / 8 == 1
    assert (impurity(7, 4 + 4 + 9), impurity(8, 25 + 9)) == pytest.approx((32 / 7, 30 / 8))


def test_a_word_with_one_rendering_is_not_ambiguous():
    assert ambiguous(5, 1) == impurity(5, 25) == 0


def test_a_pair_loses_q_value_to_the_other_partners_of_either_word():
    assert (q_term(3, 1, 1), q_term(3, 2, 2), q_term(0, 0, 0)) == (9 / 2, 9 / 4, 0)


def test_ovix():
    assert ovix(10, 100) == pytest.approx(4.60517 / 0.405465, rel=1e-5)
    assert ovix(5, 5) == float("inf")
