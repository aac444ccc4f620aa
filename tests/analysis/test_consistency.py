import json

import pytest

from docweft.analysis.consistency import means
from docweft.api.analysing.consistency import analyze_consistency
from docweft.discourse.consistency import hhi
from docweft.errors import InputError
from docweft.language.verb_frequency import VerbBands, verb_bands
from docweft.reports.consistency import as_json, sections
from docweft.reports.study import as_text

SOURCE, HUMAN, MACHINE = zip(
    ("The driver has a red car.", "Der Fahrer hat ein rotes Auto.", "Der Fahrer hat ein rotes Auto."),
    ("He likes Berlin.", "Er mag Berlin.", "Er mag Berlin."),
    (
        "The driver sold the red car.",
        "Der Fahrer verkaufte den roten Wagen.",
        "Der Fahrer verkaufte das rote Auto.",
    ),
    ("We live in Berlin.", "Wir wohnen in Berlin.", "Wir wohnen in Berlin."),
    ("They verify the car.", "Sie prüfen das Auto.", "Sie prüfen das Auto."),
    ("We verify the bill.", "Wir kontrollieren die Rechnung.", "Wir prüfen die Rechnung."),
    strict=True,
)
DOCIDS = "aaaabb"


@pytest.mark.parametrize(
    ("counts", "expected"),
    # The paper gives 0.82 for 80% and 20%, but works it out from 90% and 10%.
    [((5, 5), 0.5), ((9, 1), 0.82), ((8, 2), 0.68), ((1, 1, 1), 1 / 3), ((13,), 1)],
)
def test_the_papers_examples(counts, expected):
    assert hhi(counts) == pytest.approx(expected)


def test_the_papers_most_frequent_words():
    """Tables 3 and 4 give only the totals of *Count*, *horses* and *verifying*; these splits fit them."""
    assert [round(hhi(counts), 4) for counts in ((32, 1), (19, 1), (12, 6))] == [0.9412, 0.905, 0.5556]


WORDNET = {
    "data.noun": """  1 A licence.
1 03 n 01 entity 0 001 ~ 2 n 0000 | the root
2 03 n 01 object 0 001 @ 1 n 0000 | a thing
3 06 n 01 vehicle 0 001 @ 2 n 0000 | a thing that moves
4 06 n 02 car 0 auto 0 002 @ 3 n 0000 @i 2 n 0000 | two ways up
""",
    "index.noun": "car n 2 1 @ 2 1 4 2  \nobject n 1 1 @ 1 0 2\n",
}


@pytest.mark.parametrize("is_from_english", [True, False])
def test_the_nouns_of_an_adjective_get_their_depth(tmp_path, is_from_english):
    for name, text in WORDNET.items():
        (tmp_path / name).write_text(text, "utf-8")
    (one, source), (other, target) = [("en", SOURCE), ("de", HUMAN)][:: 1 if is_from_english else -1]
    source, target = ([lines[0], lines[0]] for lines in (source, target))
    study = analyze_consistency(
        source, [target], source_language=one, target_language=other, wordnet=tmp_path
    )
    found = json.loads(as_json(study))["translations"][0]["wordnet"]
    assert found["mean"] == {"least": 1.25, "most": 1.5}
    [red] = found["adjectives"]
    assert (red["depths"], red["light"]) == ({"car": {"least": 2, "most": 3}}, 0)
    assert "car 2" in as_text(sections(study))


def test_a_folder_that_is_no_wordnet_is_refused(tmp_path):
    for name in WORDNET:
        (tmp_path / name).write_text("some words\n", "utf-8")
    with pytest.raises(InputError, match="does not hold WordNet"):
        analyze_consistency(SOURCE, [HUMAN], target_language="de", wordnet=tmp_path)


def test_verb_bands():
    bands = VerbBands({f"v{count}": count for count in range(1, 41)})
    found = [bands.band(f"v{count}") for count in (0, 2, 3, 38, 39)]
    assert found == ["rare", "rare", "mid-range", "mid-range", "light"]
    assert [verb_bands("en").band(verb) for verb in ("make", "select", "obfuscate")] == [
        "light",
        "mid-range",
        "rare",
    ]


def test_human_and_machine_side_by_side():
    study = analyze_consistency(
        SOURCE, {"mt": MACHINE}, reference=HUMAN, target_language="de", docids=list(DOCIDS), genres=["x", "y"]
    )
    words = {word.word: word for word in study.translations["reference"]}
    assert {name: (word.hhi, word.lemma_hhi, word.subclass) for name, word in words.items()} == {
        "driver": (1, 1, "noun in a chain"),
        "red": (0.5, 1, None),
        "car": (0.5, 0.5, "other noun"),
        "verify": (0.5, 0.5, "rare verb"),
    }
    assert words["car"].forms == {"auto": 1, "wagen": 1}
    assert study.passed_through == {"reference": 2, "mt": 2}
    assert [means(own)["noun"] for own in study.translations.values()] == [(2, 0.75, 0.75), (2, 1, 1)]


@pytest.fixture
def run(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {"en": SOURCE, "de": HUMAN, "ids": DOCIDS, "genres": "xxxxyy", "verbs": ["verify 9", "go 1"]}
    for name, lines in files.items():
        (tmp_path / name).write_text("\n".join(lines) + "\n", "utf-8")
    return lambda options: command("analyze", "consistency", "en", "de", "--to", "de", *options.split())


def test_command(run, tmp_path):
    status, output, _ = run("--docids ids --genres genres --verb-counts verbs --json --report r.html")
    [translation] = json.loads(output)["translations"]
    assert status == 0
    assert translation["genres"]["y"]["light verb"] == {"words": 1, "hhi": 0.5, "lemma_hhi": 0.5}
    assert translation["documents"][0]["classes"]["verb"]["hhi"] is None
    assert (tmp_path / "r.html").read_text("utf-8").count("<svg") == 2
    assert "auto 1, wagen 1" in run("--docids ids")[1]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--genres verbs", "one for each segment (6) or document (1)"),
        ("--genres genres", "several genres"),
        ("--verb-counts en", "en, line 1: expected a verb and its count"),
        ("--report de", "also an input"),
    ],
)
def test_bad_input(run, options, message):
    status, _, error = run(options)
    assert status == 2
    assert message in error
