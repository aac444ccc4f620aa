import json
import sys
from math import log2
from pathlib import Path

import pytest

from docweft.api.analysing.pmi import build_pmi
from docweft.api.analysing.tightness import analyze_tightness

CORPUS = [
    *["The rookie is a baseman."] * 3,
    "The rookie is a player.",
    *["The player has a piano."] * 4,
]
FILES = {
    "corpus": CORPUS,
    "ref": ["A rookie baseman.", "The baseman is a rookie and a player.", "A piano player."],
    "loose": ["A rookie player.", "The player is a rookie and a player.", "A piano player and a rookie."],
    "ids": "abc",
    "human.csv": [
        "System;Segment;Score",
        "loose;1;1,5",
        "loose;2;1,5",
        "loose;3;4",
        "loose;3;None",
        "other;1;9",
    ],
    "bad.csv": ["system,document,score", "loose,z,1"],
}
ROOKIE_BASEMAN, ROOKIE_PLAYER, PIANO_PLAYER = log2(3 * 8 / 4 / 3), log2(8 / 4 / 5), log2(4 * 8 / 4 / 5)


@pytest.fixture(autouse=True)
def run(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, lines in FILES.items():
        Path(name).write_text("\n".join(lines) + "\n", "utf-8")
    assert command("analyze", "pmi", "corpus", "--language", "en", "-o", "store")[0] == 0
    return lambda arguments: command(*arguments.split())


def test_reference_against_a_system_with_human_scores(run):
    status, output, _ = run(
        "analyze tightness loose --ref ref --pmi store --docids ids --human-scores human.csv"
        " --json --report r.html"
    )
    result = json.loads(output)
    reference, system = result["texts"]
    assert status == 0
    # The corpus never has *baseman* with *player*, so that pair is left out.
    expected = [ROOKIE_BASEMAN, (ROOKIE_BASEMAN + ROOKIE_PLAYER) / 2, PIANO_PLAYER]
    assert [one["tightness"] for one in reference["documents"]] == pytest.approx(expected)
    assert reference["coverage"] == 4 / 5
    assert system["t_test"]["statistic"] < 0
    assert system["documents"][0]["lost"] == [{"pmi": ROOKIE_BASEMAN, "partner": "rookie", "lost": "baseman"}]
    assert result["correlations"]["translation"]["statistic"] == pytest.approx(1)
    assert Path("r.html").read_text("utf-8").count("<svg") == 2


def test_repetitions_and_function_words_do_not_count():
    study = analyze_tightness([["rookie baseman"], ["The Rookie is a rookie baseman"]], pmi="store")
    assert [one.tightness for one in study.versions] == [ROOKIE_BASEMAN] * 2


def test_a_text_without_known_pairs(run):
    status, output, _ = run("analyze tightness ids --pmi store --report r.html")
    assert status == 0
    assert "n/a" in output


def test_back_translation():
    def engine(name, old, new):
        Path(name).write_text(
            f"import sys\nfor line in sys.stdin: print(line.strip().replace({old!r}, {new!r}))"
        )
        return f'cmd:"{Path(sys.executable).as_posix()}" {name}'

    there, back = engine("there.py", "baseman", "joueur"), engine("back.py", "joueur", "player")
    study = analyze_tightness([["A rookie baseman."]], pmi="store", via="fr", engine=there, back_engine=back)
    assert [one.tightness for one in study.versions] == pytest.approx([ROOKIE_BASEMAN, ROOKIE_PLAYER])


def test_as_a_metric(run):
    [system] = json.loads(run("score loose --docids ids --pmi store --metrics tightness --json")[1])[
        "systems"
    ]
    expected = (2 * ROOKIE_PLAYER + (ROOKIE_PLAYER + PIANO_PLAYER) / 2) / 3
    assert system["scores"] == pytest.approx({"tightness": expected, "pmi_coverage": 80})


def test_paragraphs():
    Path("turns").write_text("\n".join("11122222"))
    ways = [{"lines": 3}, {"docids": "turns"}, {"docids": "turns", "lines": 3}, {"tag_all": True}]
    stores = [build_pmi("corpus", str(number), language="en", **way) for number, way in enumerate(ways)]
    assert [store.paragraphs for store in stores] == [3, 2, 3, 8]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("analyze pmi corpus --language en -o store", "already exists"),
        ("analyze pmi ids --language en -o new", "no paragraph"),
        ("analyze pmi corpus --docids ids --language en -o new", "ids has no line 4"),
        ("analyze pmi corpus absent --language en -o new", "cannot read absent"),
        ("analyze tightness loose --pmi corpus", "not a PMI store"),
        ("analyze tightness loose --ref corpus --pmi store", "loose has 3 lines"),
        ("analyze tightness loose ref --via fr --pmi store", "one original"),
        ("analyze tightness loose --pmi store --human-scores ref", "column names"),
        ("analyze tightness loose --pmi store --human-scores bad.csv", "line 2: there is no document 'z'"),
        ("score loose --metrics tightness", "give --pmi"),
        ("score loose --to fr --pmi store", "is for en, not for fr"),
    ],
)
def test_bad_input_leaves_nothing_behind(run, arguments, message):
    status, _, error = run(arguments)
    assert status == 2
    assert message in error
    assert {path.name for path in Path().iterdir()} == {*FILES, "store"}
