import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from docweft.api.units import meaning_units
from docweft.language.tagging import tag
from docweft.language.units import split_units, strongest_pause

LONG = (
    "When the storm finally ended, the tired farmers walked to the edge of the river "
    "and counted the animals that had survived the flood."
)
CLAUSES = [
    "When the storm finally ended,",
    "the tired farmers walked to the edge of the river",
    "and counted the animals",
    "that had survived the flood.",
]


def units(text, language="en", **options):
    [segment] = meaning_units([text], source_language=language, **options)
    return [unit.text for unit in segment.source]


def test_clauses_with_and_without_punctuation():
    assert units(LONG) == CLAUSES
    assert units(LONG.replace(",", "").replace(".", "")) == [clause.strip(",.") for clause in CLAUSES]


def test_granularity():
    assert len(units(LONG, granularity="fine")) > len(CLAUSES) > len(units(LONG, granularity=20))


def test_chinese():
    clauses = ["因为今天的天气不好，", "我们决定在家里看电影，", "而不是去公园散步。"]
    found = units("".join(clauses), "zh", granularity="fine")
    assert (found[0], "".join(found[1:-1]), found[-1]) == tuple(clauses)
    assert units("".join(clause[:-1] for clause in clauses), "zh", granularity="fine")[0] == clauses[0][:-1]


def test_without_a_parser_punctuation_decides():
    clauses = ["Když bouře konečně skončila a vyšlo slunce;", "unavení farmáři šli pomalu k řece."]
    assert units(" ".join(clauses), "cs") == clauses


@given(st.lists(st.sampled_from([*LONG.split(), *'"(«»)—', " ", "isn't", "a-b", "中文"]), max_size=30))
def test_units_cover_the_text_and_cut_no_word(words):
    [doc] = tag([" ".join(words)], "en")
    found = split_units(doc, 3)
    assert not found or " ".join(unit.text for unit in found).split() == doc.text.split()


def test_one_cut_falls_between_clauses():
    text = "the farmers walked slowly to the edge of the river because they wanted to count the animals"
    spaces = [at + 1 for at in range(20, 70) if text[at] == " "]
    assert text[strongest_pause(text, "en", spaces, 40) :].startswith("because")


def test_label_command(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "en").write_text("We stayed in the old house because it was raining very hard.\n", "utf-8")
    (tmp_path / "de").write_text("Weil es sehr stark regnete, blieben wir in dem alten Haus.\n", "utf-8")

    def label(options):
        return command("label", "en", "--with", "units", *options.split())[1]

    assert label("--as bars") == "We stayed in the old house | because it was raining very hard.\n"
    assert [one["value"] for one in json.loads(label("--json"))["segments"][0]["labels"]] == ["Clause"] * 2
    assert label("--granularity 30").count("Units=") == 1
    assert label("--translation de --to de").splitlines() == [
        "1\tWe stayed in the old house\tblieben wir in dem alten Haus.",
        "1\tbecause it was raining very hard.\tWeil es sehr stark regnete,",
    ]


@pytest.mark.parametrize(
    "options", ["--with units --granularity tiny", "--with units --granularity nan", "--as bars"]
)
def test_bad_options(command, tmp_path, options):
    (tmp_path / "en").write_text(LONG)
    status, _, error = command("label", tmp_path / "en", *options.split())
    assert status == 2
    assert options.split()[-2] in error
