from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from docweft.language.numbers import find_numbers


@pytest.mark.parametrize(
    ("language", "text", "values"),
    [
        ("en", "1,234.5 or 1,500", ["1234.5", "1500"]),
        ("de", "1.234,5 oder 1,500", ["1234.5", "1.5"]),
        ("fr", "1\u202f234,5 ou 12 000 000", ["1234.5", "12000000"]),
        ("de", "1'000 Franken", ["1000"]),
        ("en", "2.5 billion", ["2.5e9"]),
        ("es", "2.500 millones o 3 mil millones", ["2.5e9", "3e9"]),
        ("de", "das 3-Millionen-Projekt", ["3e6"]),
        ("en", "two hundred and twenty-five thousand", ["225000"]),
        ("en", "between ten and twenty", ["10", "20"]),
        ("fr", "quatre-vingt-dix-sept, soixante et onze", ["97", "71"]),
        ("es", "doscientas treinta y cinco, dos mil millones", ["235", "2e9"]),
        ("de", "dreihunderteinundzwanzig", ["321"]),
        ("it", "duemilaventitré", ["2023"]),
        ("ar", "٣٠", ["30"]),
        ("en", "The tenant has one tent.", []),
    ],
)
def test_values(language, text, values):
    exact = [number.value for number in find_numbers(text, language) if number.form != "loose"]
    assert exact == list(map(Decimal, values))


@given(st.integers(0, 10**12), st.sampled_from([("en", ","), ("de", "."), ("fr", "\u00a0"), ("es", ".")]))
def test_grouped_digits_are_read_back(value, locale):
    language, mark = locale
    [number] = find_numbers(f"({value:,})".replace(",", mark), language)
    assert number.value == value


@given(st.text("0123456789.,: -hmIVXſİ٣²", max_size=60), st.sampled_from(["en", "de", "zh"]))
def test_any_text_gives_spans_inside_it(text, language):
    assert all(0 <= each.span.start < each.span.end <= len(text) for each in find_numbers(text, language))
