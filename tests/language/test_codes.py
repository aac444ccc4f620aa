import pytest

from docweft.errors import InputError
from docweft.language.codes import language_code, language_pair


@pytest.mark.parametrize("name", ["fr", "FR", "fra", "fr-CA", "fr_FR", " fr "])
def test_spellings_of_one_language(name):
    assert language_code(name) == "fr"


@pytest.mark.parametrize("name", ["", "xx", "klingonese", "e n", "und"])
def test_unknown_languages(name):
    with pytest.raises(InputError, match="unknown language"):
        language_code(name)


def test_a_pair_needs_two_languages():
    with pytest.raises(InputError, match="both en"):
        language_pair("en-GB", "en-US")
