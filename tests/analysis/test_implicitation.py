import json

import pytest
from lxml import html

import docweft

SOURCE = [
    "We stayed at home because it was raining.",
    "If it rains, we stay <b>inside</b>.",
    "The shop is closed. We wait.",
    "She works as a nurse.",
]
HUMAN = [
    "Nous sommes restés à la maison : il pleuvait.",
    "En cas de pluie, nous restons <b>dedans</b>.",
    "Le magasin est fermé. Nous attendons donc.",
    "Elle travaille comme infirmière.",
]
MACHINE = [
    "Nous sommes restés à la maison parce qu'il pleuvait.",
    "S'il pleut, nous restons <b>dedans</b>.",
    "Le magasin est fermé. Nous attendons.",
    "Elle travaille comme infirmière.",
]


@pytest.fixture
def files(tmp_path):
    for name, lines in (("source.en", SOURCE), ("human.fr", HUMAN), ("machine.fr", MACHINE)):
        (tmp_path / name).write_text("\n".join(lines) + "\n", encoding="utf-8")
    return tmp_path / "source.en", tmp_path / "machine.fr", "--ref", tmp_path / "human.fr"


def test_counts_what_is_left_out_and_added(command, files):
    status, out, _ = command("analyze", "implicitation", *files, "--to", "fr", "--json")
    human, machine = json.loads(out)["translations"]
    assert status == 0
    assert [(one["connectives"], one["implicit"], one["added"]) for one in (human, machine)] == [
        (2, 1, 1),
        (2, 0, 0),
    ]
    assert [
        (one["segment"], one["outcome"], one["relation"], one["connective"]) for one in human["cases"]
    ] == [
        (1, "zero", "Cause", "because"),
        (3, "added", "Cause", "donc"),
    ]


def test_every_match_counts_other_uses_too():
    study = docweft.analyze_implicitation(SOURCE, reference=HUMAN, target_language="fr", every_match=True)
    assert study.translations[0].count(None, "Synchrony") == 1


def test_a_dictionary_adds_a_paraphrase(tmp_path):
    (tmp_path / "own.tsv").write_text("because\tla faute à\n", encoding="utf-8")
    texts = ["We stayed because it rained."], [["Nous sommes restés, la faute à la pluie."]]
    counts = [
        docweft.analyze_implicitation(*texts, target_language="fr", dictionaries=own)
        .translations[0]
        .count("paraphrase")
        for own in ([], [tmp_path / "own.tsv"])
    ]
    assert counts == [0, 1]


def test_the_report_has_bars_and_keeps_text_as_text(command, files, tmp_path):
    files[0].write_text(
        "\n".join(["<i>We</i> stayed at home because it was raining.", *SOURCE[1:]]), encoding="utf-8"
    )
    _, out, _ = command(
        "analyze", "implicitation", *files, "--to", "fr", "--cases", "--report", tmp_path / "r.html"
    )
    page = html.fromstring((tmp_path / "r.html").read_bytes())
    assert "reference, Cause: 1 of 1 (100.0%)" in page.xpath("//rect/title/text()")
    assert page.xpath("//mark/text()") == ["because", "donc"]
    assert not page.xpath("//i")
    assert "at home [because] it was" in out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [([], "--to"), (["--to", "sv"], "--dictionary"), (["--to", "fr", "--from", "de"], "English only")],
)
def test_bad_usage_gets_one_line(command, files, arguments, cause):
    status, out, error = command("analyze", "implicitation", *files, *arguments)
    assert (status, out, error.count("\n")) == (2, "", 1)
    assert cause in error


def test_the_report_never_replaces_an_input(command, files):
    assert command("analyze", "implicitation", *files, "--to", "fr", "--report", files[1])[0] == 2
