import pytest

from docweft.language.judge.proofreader import misfits

CLEAR = 4
"""In log odds. Processors differ by a few tenths."""


@pytest.mark.parametrize(
    ("sentence", "wrong", "right"),
    [
        ("Ieri abbiamo comprato una macchina {} .", "rosso", "rossa"),
        ("Теперь мы живём в {} городе .", "большая", "большом"),
        ("We hebben {} huis aan een vriend verkocht .", "de", "het"),
        ("The invoices {} ready .", "is", "are"),
    ],
)
def test_a_wrong_form_stands_out_from_the_right_one_and_from_its_neighbours(sentence, wrong, right):
    at, places = sentence.split().index("{}"), range(len(sentence.split()))
    broken, sound = misfits([(sentence.format(form).split(), places) for form in (wrong, right)])
    assert broken[at] > max(sound.values()) + CLEAR
    assert max(broken, key=broken.get) == at


def test_each_place_of_a_text_longer_than_the_models_view_is_read():
    words = ("La casa rossa è molto bella e " * 150).split()
    words[702] = "rosso"
    [odds] = misfits([(words, range(len(words)))])
    assert list(odds) == list(range(len(words)))
    assert max(odds, key=odds.get) == 702


def test_odd_words_are_read_and_a_sentence_with_no_place_is_not():
    words = ["\u200b", "x" * 5000, "😀", "la", "casa"]
    found = misfits([([], []), (words, [3]), (words, [])])
    assert [list(odds) for odds in found] == [[], [3], []]
